//! Conditions, clues, and the passages that conditions choose.

use super::Checker;
use crate::content::format::{Condition, ObjectType, Passage};
use crate::content::report::{Place, Section};
use crate::content::{Puzzle, clues, limits};
use crate::rules::Id;
use crate::rules::text::list;

/// What a condition may name.
const NAMED: &[Section] = &[
    Section::Puzzle,
    Section::Keeper,
    Section::MultiPart,
    Section::Object,
    Section::Item,
    Section::Interaction,
    Section::Room,
];
const CLUES: &[Section] = &[
    Section::Room,
    Section::Item,
    Section::Object,
    Section::Puzzle,
    Section::Keeper,
    Section::Trap,
    Section::Hazard,
    Section::Interaction,
];

/// Each id, and where it stands.
fn places<'c>(place: &Place, condition: &'c Condition) -> Vec<(Place, &'c Id)> {
    let (field, parts) = match condition {
        Condition::Id(id) => return vec![(place.clone(), id)],
        Condition::All(parts) => ("", parts),
        Condition::AtLeast(1, parts) => (".any", parts),
        Condition::AtLeast(_, parts) => (".of", parts),
    };
    let nth = |nth| Place { path: format!("{}{field}[{nth}]", place.path), ..place.clone() };
    parts.iter().enumerate().flat_map(|(index, part)| places(&nth(index), part)).collect()
}

impl Checker<'_> {
    pub(super) fn conditions(&mut self) {
        for (place, condition) in self.dungeon.conditions() {
            self.named_in(&place, condition);
            self.count_ways(&place, condition);
            for (place, id) in places(&place, condition) {
                self.one_meaning(&place, id);
            }
        }
        let lights = self
            .dungeon
            .lights()
            .iter()
            .take(limits::WAYS as usize + 1)
            .cloned()
            .map(Condition::Id);
        let any_light = Condition::AtLeast(1, lights.collect());
        for room in self.dungeon.rooms.values().filter(|it| it.dark && it.lit_by.is_none()) {
            self.count_ways(&Section::Room.at(&room.id).field("dark"), &any_light);
        }
        for (section, id, changes) in self.dungeon.changing().filter(|it| !it.2.is_empty()) {
            self.passages(&section.at(id), "changes", changes);
        }
    }

    fn named_in(&mut self, place: &Place, condition: &Condition) {
        for (place, id) in places(place, condition) {
            let is_unknown = !Section::ALL.iter().any(|&(section, ..)| self.has(section, id));
            // A gate is most often a puzzle.
            if !is_unknown || place.path.contains(".gate") || self.unread.contains(id) {
                self.refer(&place, id, NAMED);
                continue;
            }
            let likely =
                self.likely(id, NAMED).map(|it| format!("did you mean \"{it}\"? If not, "));
            let message = format!(
                "\"{id}\" is not defined; {}name a puzzle, an object, an item, an interaction or a room",
                likely.unwrap_or_default()
            );
            self.report.error(&place, message);
        }
    }

    /// A gate has always meant a puzzle, whatever else has its id.
    fn one_meaning(&mut self, place: &Place, id: &str) {
        let meanings: Vec<_> = self.dungeon.meanings(id).collect();
        let is_solvable = matches!(meanings.first(), Some(Section::Puzzle | Section::MultiPart));
        if meanings.len() > 1 && !(is_solvable && place.path.contains(".gate")) {
            let arrays: Vec<_> = meanings.iter().map(|it| format!("`{}`", it.key())).collect();
            let (arrays, taken) = (list(&arrays, "and"), meanings[0].noun());
            let message =
                format!("\"{id}\" is in {arrays}, and is taken as the {taken}; rename one");
            self.report.warn(place, message);
        }
    }

    fn count_ways(&mut self, place: &Place, condition: &Condition) {
        let objects = &self.dungeon.objects;
        let is_hold = |id: &Id| objects.get(id).is_some_and(|it| it.r#type == ObjectType::Hold);
        let ways = condition.ways(&|id| 1 + u64::from(is_hold(id)));
        let before = self.ways;
        self.ways = before.saturating_add(ways.min(limits::WAYS).saturating_sub(1));
        let limit = match () {
            () if ways > limits::WAYS => format!("more than {} ways to meet this", limits::WAYS),
            () if before <= limits::WAYS_IN_ALL && self.ways > limits::WAYS_IN_ALL => {
                format!("more than {} ways to meet the pack's conditions", limits::WAYS_IN_ALL)
            }
            () => return,
        };
        let mend = "make a part of it an interaction with `after`, and name that";
        self.report.error(place, format!("there are {limit}, which is too many to prove; {mend}"));
    }

    pub(super) fn passages(&mut self, entry: &Place, field: &str, passages: &[Passage]) {
        for (index, passage) in passages.iter().enumerate() {
            for (name, condition) in [("when", &passage.when), ("until", &passage.until)] {
                let place = entry.nth(field, index).field(name);
                condition.iter().for_each(|condition| self.named_in(&place, condition));
            }
            // A passage that a clue can name is proved to show.
            if let Some(when) = passage.when.as_ref().filter(|_| passage.id.is_some()) {
                self.count_ways(&entry.nth(field, index).field("when"), when);
            }
        }
    }

    pub(super) fn clues(&mut self, entry: &Place, puzzle: &Puzzle) {
        let place = entry.field("clues");
        self.count_ways(&place, &puzzle.def.clues);
        for (place, id) in places(&place, &puzzle.def.clues) {
            match &clues::locate(self.dungeon, puzzle, id)[..] {
                [] if self.dangling(id, CLUES).is_none() => {}
                [] => {
                    let likely =
                        self.likely(id, CLUES).map(|it| format!("did you mean \"{it}\"? If not, "));
                    let message = format!(
                        "the clue \"{id}\" is not defined; {}name the room, thing, detail, passage or \
                         interaction whose text has the clue",
                        likely.unwrap_or_default()
                    );
                    self.report.error(&place, message);
                }
                [_] => {}
                several => {
                    let owners =
                        several.iter().take(5).map(|it| it.section.at(&it.owner).to_string());
                    let owners = list(&owners.collect::<Vec<_>>(), "and");
                    let message = format!("\"{id}\" is in {owners}; give one of them another name");
                    self.report.error(&place, message);
                }
            }
        }
    }
}
