//! Telling a room of the ways and puzzles that have just opened or shut.

use crate::content::format::{Direction, Effect, EffectType};
use crate::game::scene::Scene;
use crate::game::view::{Choice, Note, Tone};
use crate::rules::Id;
use crate::rules::text::{capitalise, list};

/// What is shut at one moment, to compare with a later one.
pub struct Closures<'a> {
    locked: Vec<&'a Id>,
    shut: Vec<Direction>,
}

impl<'a> Scene<'a> {
    pub fn closures(&self) -> Closures<'a> {
        let locked =
            self.unsolved().into_iter().filter(|puzzle| self.lock_reason(puzzle).is_some());
        let shut = self.here.exits.keys().filter(|&&way| self.barrier(self.here, way).is_some());
        Closures {
            locked: locked.map(|puzzle| &puzzle.def.id).collect(),
            shut: shut.copied().collect(),
        }
    }

    /// Adds each effect's description to `note`, and sends it to the rooms where it happens.
    pub fn describe_effects(&mut self, effects: &[Effect], mut note: Note) -> Note {
        for effect in effects {
            let rooms = match effect.r#type {
                EffectType::SpawnItem => effect.room_id.as_slice(),
                _ => self.dungeon.homes(&effect.target_id),
            };
            self.tell_nearby(rooms, Note::plain(&effect.description));
            note = note.line(Tone::Plain, &effect.description);
        }
        note
    }

    pub fn tell_of_openings(&mut self, Closures { locked, shut }: &Closures) {
        let Closures { locked: locked_now, shut: shut_now } = self.closures();
        let known: Vec<_> = self.exits_of(self.here).into_iter().map(|(way, _)| way).collect();
        let opened: Vec<_> =
            known.iter().filter(|way| shut.contains(way) && !shut_now.contains(way)).collect();
        let mut note = Note::default();
        if !opened.is_empty() {
            let ways: Vec<_> = opened.iter().map(|way| format!("`{way}`")).collect();
            let (noun, verb) = if ways.len() == 1 { ("way", "is") } else { ("ways", "are") };
            note = note.line(Tone::Good, format!("The {noun} {} {verb} open.", list(&ways, "and")));
            note.choices =
                opened.iter().map(|way| Choice::new(format!("Go {way}"), way.name())).collect();
        }
        for way in shut_now.iter().filter(|way| !shut.contains(way) && known.contains(way)) {
            note = note.line(Tone::Warning, format!("The way {way} shuts again."));
        }
        let name = |id: &Id| capitalise(&self.dungeon.the(self.dungeon.puzzle_name(id)));
        for id in locked.iter().filter(|id| !locked_now.contains(id) && !self.is_solved(id)) {
            note = note.line(Tone::Good, format!("{} is no longer locked.", name(id)));
        }
        for id in locked_now.iter().filter(|id| !locked.contains(id)) {
            note = note.line(Tone::Warning, format!("{} locks again.", name(id)));
        }
        self.tell_room(note);
    }
}
