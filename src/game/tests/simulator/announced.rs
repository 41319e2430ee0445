//! Whatever was announced is stored, and stays so.

use std::collections::BTreeSet;

use crate::game::state::Ledger;
use crate::game::view::{Panel, PuzzleEvent, Status, View};
use crate::rules::Id;
use crate::world::World;

/// All that anyone has ever been shown of what only grows.
#[derive(Default)]
pub struct Announced {
    solved: BTreeSet<Id>,
    visited: BTreeSet<Id>,
    hints: BTreeSet<(Id, String)>,
    keys: usize,
    minutes: u32,
}

impl Announced {
    pub fn note(&mut self, view: &View) {
        match view {
            View::Note(note) => {
                for event in &note.events {
                    if let PuzzleEvent::PuzzleSolved { puzzle, .. } = event {
                        self.solved.insert(puzzle.clone());
                    }
                }
            }
            View::Panel { panel } => self.note_panel(panel),
            _ => {}
        }
    }

    fn note_panel(&mut self, panel: &Panel) {
        match panel {
            Panel::Room(room) => _ = self.visited.insert(room.id.clone()),
            Panel::Inventory(inventory) => self.keys = self.keys.max(inventory.party_pack.len()),
            Panel::Status(status) => self.minutes = self.minutes.max(status.clock),
            Panel::Puzzles(puzzles) => {
                for puzzle in puzzles.iter().filter(|puzzle| puzzle.id != "trial") {
                    self.solved
                        .extend((puzzle.status == Status::Solved).then(|| puzzle.id.clone()));
                    self.hints
                        .extend(puzzle.hints.iter().map(|hint| (puzzle.id.clone(), hint.clone())));
                }
            }
            _ => {}
        }
    }

    pub fn assert_stored(&self, world: &World, stored: &Ledger) {
        let check = |is_stored: bool, what: &str, which: &str| {
            assert!(is_stored, "{what} {which} was announced, and is not stored");
        };
        for puzzle in &self.solved {
            check(stored.progress.is_solved(&world.dungeon, puzzle), "the solve of", puzzle);
        }
        for room in &self.visited {
            check(stored.visited.contains(room), "the visit to", room);
        }
        for (puzzle, hint) in &self.hints {
            check(stored.journal.hints(puzzle).contains(hint), "a hint for", puzzle);
        }
        check(stored.progress.keys.len() >= self.keys, "a key in", "the party pack");
        check(stored.minutes >= self.minutes, "time on", "the delve clock");
    }
}
