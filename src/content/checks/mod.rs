//! Checks each entry against the others: references, and fields that must agree.

mod approaches;
mod conditions;
mod endings;
mod interactions;
mod lapses;
mod patrols;
mod puzzles;
mod rooms;
mod texts;
mod things;

use std::collections::HashSet;

use indexmap::IndexMap;
#[cfg(test)]
pub use interactions::{RESERVED_VERBS, SHARED_VERBS};
pub use texts::texts;

use super::format::RiddleDef;
use super::read::Unread;
use super::report::{Place, Report, Section};
use super::{Dungeon, limits};
use crate::rules::Id;
use crate::rules::spelling::nearest;

/// What a prerequisite may name.
const SOLVABLE: &[Section] = &[Section::Puzzle, Section::Keeper, Section::MultiPart];

/// Looking for a likely slip reads every id, so only this many problems get a suggestion.
const SUGGESTIONS: usize = 100;

struct Checker<'a> {
    dungeon: &'a Dungeon,
    riddles: IndexMap<&'a str, &'a RiddleDef>,
    unread: &'a Unread,
    report: &'a mut Report,
    /// The ways of meeting the conditions seen so far, beyond the first of each.
    ways: u64,
}

pub fn run(dungeon: &Dungeon, riddles: &[RiddleDef], unread: &Unread, report: &mut Report) {
    let riddles = riddles.iter().map(|riddle| (riddle.id.as_str(), riddle)).collect();

    let mut checker = Checker { dungeon, riddles, unread, report, ways: 0 };
    checker.header();
    checker.rooms();
    checker.puzzles();
    checker.things();
    checker.interactions();
    checker.patrols();
    checker.conditions();
    checker.lapses();
    checker.untold_endings();
}

impl<'a> Checker<'a> {
    fn has(&self, section: Section, id: &str) -> bool {
        let dungeon = self.dungeon;
        match section {
            Section::Header => false,
            Section::Room => dungeon.rooms.contains_key(id),
            Section::Puzzle | Section::Keeper => {
                dungeon.puzzles.get(id).is_some_and(|puzzle| Place::of(puzzle).section == section)
            }
            Section::Riddle => self.riddles.contains_key(id),
            Section::MultiPart => dungeon.multi_part(id).is_some(),
            Section::Item => dungeon.items.contains_key(id),
            Section::Reward => dungeon.rewards.contains_key(id),
            Section::LootTable => dungeon.loot_tables.contains_key(id),
            Section::Object => dungeon.objects.contains_key(id),
            Section::Trap => dungeon.traps.contains_key(id),
            Section::Hazard => dungeon.hazards.contains_key(id),
            Section::Interaction => dungeon.interactions.contains_key(id),
            Section::Patrol => dungeon.patrols.contains_key(id),
        }
    }

    fn ids(&self, section: Section) -> Vec<&'a str> {
        fn keys<T>(map: &crate::rules::ById<T>) -> Vec<&str> {
            map.keys().map(String::as_str).collect()
        }
        let dungeon = self.dungeon;
        match section {
            Section::Header => Vec::new(),
            Section::Room => keys(&dungeon.rooms),
            Section::Puzzle | Section::Keeper => keys(&dungeon.puzzles),
            Section::Riddle => self.riddles.keys().copied().collect(),
            Section::MultiPart => keys(&dungeon.multi_parts),
            Section::Item => keys(&dungeon.items),
            Section::Reward => keys(&dungeon.rewards),
            Section::LootTable => keys(&dungeon.loot_tables),
            Section::Object => keys(&dungeon.objects),
            Section::Trap => keys(&dungeon.traps),
            Section::Hazard => keys(&dungeon.hazards),
            Section::Interaction => keys(&dungeon.interactions),
            Section::Patrol => keys(&dungeon.patrols),
        }
    }

    /// What is wrong with `id` as a reference to one of `wanted`, the first being the usual one.
    fn dangling(&self, id: &str, wanted: &[Section]) -> Option<String> {
        if wanted.iter().any(|&section| self.has(section, id)) || self.unread.contains(id) {
            return None;
        }
        let (noun, key) = wanted.first().map(|usual| (usual.noun(), usual.key()))?;

        let elsewhere = Section::ALL.iter().find(|(section, ..)| self.has(*section, id));
        let advice = match (elsewhere, self.likely(id, wanted)) {
            (Some((_, other, _)), _) => {
                format!("that id is in `{other}`, which cannot be named here")
            }
            (None, Some(likely)) => format!("did you mean \"{likely}\"? If not, add it to `{key}`"),
            (None, None) => format!("add it to `{key}`, or name one that is there"),
        };
        Some(format!("the {noun} \"{id}\" is not defined; {advice}"))
    }

    /// The id that this may be a slip for.
    fn likely(&self, id: &str, wanted: &[Section]) -> Option<&'a str> {
        let suggest = self.report.errors() + self.report.warnings() < SUGGESTIONS;
        let candidates = wanted.iter().filter(|_| suggest).flat_map(|&section| self.ids(section));
        nearest(&deunicode::deunicode(id), candidates)
    }

    fn refer(&mut self, place: &Place, id: &str, wanted: &[Section]) {
        if let Some(message) = self.dangling(id, wanted) {
            self.report.error(place, message);
        }
    }

    fn refer_if(&mut self, owner: &Place, field: &str, id: &Option<Id>, wanted: &[Section]) {
        if let Some(id) = id {
            self.refer(&owner.field(field), id, wanted);
        }
    }

    fn refer_all(&mut self, owner: &Place, field: &str, ids: &[Id], wanted: &[Section]) {
        for (index, id) in ids.iter().enumerate() {
            self.refer(&owner.nth(field, index), id, wanted);
        }
    }

    fn no_repeats(&mut self, owner: &Place, field: &str, ids: &[Id]) {
        let mut seen = HashSet::new();
        for (index, id) in ids.iter().enumerate().filter(|(_, id)| !seen.insert(*id)) {
            self.report
                .error(&owner.nth(field, index), format!("\"{id}\" is listed twice; keep one"));
        }
    }

    /// Players type ids and names.
    fn typeable(&mut self, place: &Place, text: &str) {
        if text.trim().is_empty() {
            self.report.error(place, "this is empty; write something that players can type");
        } else if text.chars().count() > limits::NAME || text.contains('\n') {
            let most = limits::NAME;
            self.report.error(place, format!("keep this to one line of at most {most} characters"));
        }
    }

    fn named(&mut self, entry: &Place, name: &str) {
        self.typeable(&entry.field("id"), &entry.id);
        self.typeable(&entry.field("name"), name);
    }

    /// Warns of something that players can never meet.
    fn in_no_room(&mut self, entry: &Place, field: &str) {
        if !self.dungeon.rooms.is_empty() && !self.unread.contains(&entry.id) {
            self.report.warn(entry, format!("it is in no room; add its id to a room's `{field}`"));
        }
    }
}
