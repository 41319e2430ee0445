//! A leader's or a host's powers. None of them shows an answer.

use crate::game::Order;
use crate::game::scene::{Done, Scene, Seat, refuse};
use crate::game::state::{Fact, Way};
use crate::game::view::{Note, Tone};

impl Scene<'_> {
    pub fn order(&mut self, seat: Seat, order: Order) -> Done {
        self.now.millis = self.ledger().after_orders(self.now.millis);
        let (fact, verb, rest) = match order {
            Order::Skip(text) => return self.skip(seat, &text),
            Order::Restore(text) => return self.restore(seat, &text),
            Order::Pause(on) if on == self.ledger().is_paused() => {
                return refuse(if on {
                    "The delve is paused already."
                } else {
                    "The delve is not paused."
                });
            }
            Order::Pause(true) => (
                Fact::Paused { on: true },
                "pause",
                "the delve. No turn passes, and talk is all that goes on".to_owned(),
            ),
            Order::Pause(false) => (Fact::Paused { on: false }, "resume", "the delve".to_owned()),
            Order::Calm => (Fact::Calmed, "lower", "the alert to 0".to_owned()),
            Order::Mute { who, name, on } => {
                (Fact::Muted { who, on }, if on { "mute" } else { "unmute" }, name)
            }
            Order::Bench { who, name, on: true } => {
                (Fact::Benched { who, on: true }, "bench", format!("{name} from puzzles"))
            }
            Order::Bench { who, name, on: false } => {
                (Fact::Benched { who, on: false }, "let", format!("{name} back at the puzzles"))
            }
        };
        self.record(fact);
        let [own, others] = self.deed(seat, verb, &rest, None, Note::default());
        self.tell(seat, own);
        self.tell_others(seat, others.clone());
        self.tell_elsewhere(others);
        Ok(())
    }

    fn skip(&mut self, seat: Seat, text: &str) -> Done {
        let puzzle =
            self.find_puzzle(seat, text).map_err(|note| self.without_question(seat, note))?;
        self.check_open(puzzle)?;
        self.conclude(seat, puzzle, Way::Skipped);
        Ok(())
    }

    fn restore(&mut self, seat: Seat, text: &str) -> Done {
        let puzzle =
            self.find_puzzle(seat, text).map_err(|note| self.without_question(seat, note))?;
        if self.is_solved(&puzzle.def.id) {
            return refuse("That is solved, and a solve is never undone.");
        }
        self.recover(puzzle);
        let state = self.puzzle_mut(&puzzle.def.id);
        state.fumbled = false;
        for approach in state.approaches.values_mut() {
            (approach.penalty, approach.shorted) = (0, false);
        }
        let then = self.with_attempts(puzzle, Note::new(Tone::Good, "It is as good as new."));
        self.narrate(seat, "restore", &self.dungeon.the(&puzzle.def.name), then);
        Ok(())
    }

    /// An order is not a line that the room can run again, so "which one?" cannot be answered in a word.
    fn without_question(&mut self, seat: Seat, mut note: Note) -> Note {
        if self.mind(seat).question.take().is_none() {
            return note;
        }
        note.choices.clear();
        note.line(Tone::Hint, "Give the order again with its name.")
    }
}
