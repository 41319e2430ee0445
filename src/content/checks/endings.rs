//! Endings that could never be told, and a clock that could never run.

use super::Checker;
use crate::content::format::{Condition, Ending};
use crate::content::report::Section;

impl Checker<'_> {
    pub(super) fn untold_endings(&mut self) {
        let header = &self.dungeon.header;
        let entry = Section::Header.at(&header.id);
        let room = |it: &Ending| it.room.clone().unwrap_or_else(|| header.goal.clone());
        for (nth, ending) in header.endings.iter().enumerate() {
            let hides = |later: &Ending| {
                later.when.is_empty()
                    && (ending.overtime || !later.overtime)
                    && room(later) == room(ending)
            };
            if let Some(gap) = header.endings[nth + 1..].iter().position(hides) {
                let message = format!(
                    "this is never told: the last ending that applies is used, and endings[{}] \
                     has no `when`; put that one first",
                    nth + 1 + gap
                );
                self.report.warn(&entry.nth("endings", nth), message);
            }
        }
        if self.needs_the_end(&header.clock_starts) {
            let message = "this holds only once the dungeon is complete, so the clock never runs; \
                           name something near the start";
            self.report.warn(&entry.field("clockStarts"), message);
        }
    }

    fn needs_the_end(&self, condition: &Condition) -> bool {
        match condition {
            Condition::Id(id) => {
                self.dungeon.ends_in(id) && self.dungeon.meanings(id).next() == Some(Section::Room)
            }
            Condition::All(parts) => parts.iter().any(|it| self.needs_the_end(it)),
            Condition::AtLeast(least, parts) => {
                let sooner = parts.iter().filter(|it| !self.needs_the_end(it)).count();
                sooner < parts.len() && sooner < *least
            }
        }
    }
}
