//! Hints: in order, shared with the party, free or behind a check.

use crate::content::Puzzle;
use crate::game::scene::{Done, Scene, Seat, refuse};
use crate::game::state::Fact;
use crate::game::view::{Note, Tone};
use crate::rules::character::Attribute;

impl Scene<'_> {
    pub fn hints_left(&self, puzzle: &Puzzle) -> usize {
        puzzle.hints.len().saturating_sub(self.puzzle_state(&puzzle.def.id).hints)
    }

    pub fn hint(&mut self, seat: Seat, text: &str) -> Done {
        if text.is_empty() && self.trial_of(seat).is_some() {
            return refuse("Boards have no hints: all that you need is on the board.");
        }
        if text.is_empty() && self.unsolved().is_empty() {
            let tip = self.tip(seat).map_or(
                "The `journal` lists what is open, and the `map` shows where.",
                |(_, tip)| tip,
            );
            return Err(Note::refusal("Nothing here needs solving.").line(Tone::Hint, tip));
        }
        let puzzle = self.find_puzzle(seat, text)?;
        self.check_open(puzzle)?;
        let id = &puzzle.def.id;
        let state = self.puzzle_state(id);
        let Some(hint) = puzzle.hints.get(state.hints) else {
            return Err(self.no_more_hints(puzzle));
        };
        let mut then = Note::default();
        if hint.reveal_dc > 0 {
            if self.now.turn < state.hint_retry {
                return refuse("Give it a moment: you can try for that hint again next turn.");
            }
            let attribute = hint.reveal_attribute.unwrap_or(Attribute::Wits);
            let (passed, roll) = self.check(seat, attribute, state.hint_misses, hint.reveal_dc);
            then = then.line(Tone::Plain, roll);
            if !passed {
                let retry = self.now.turn + 1;
                let state = self.puzzle_mut(id);
                (state.hint_misses, state.hint_retry) = (state.hint_misses + 1, retry);
                let then = then.line(
                    Tone::Bad,
                    "Nothing comes of it. The next try, a turn from now, is 1 easier.",
                );
                self.narrate(seat, "study", &self.dungeon.the(&puzzle.def.name), then);
                return Ok(());
            }
        }
        let then = self.reveal_hint(puzzle, then);
        self.narrate(seat, "study", &self.dungeon.the(&puzzle.def.name), then);
        Ok(())
    }

    fn no_more_hints(&self, puzzle: &Puzzle) -> Note {
        let known = self.ledger().journal.hints(&puzzle.def.id);
        let refusal = match &puzzle.mechanism {
            _ if !known.is_empty() => "There are no more hints for this. The party knows:",
            Some(mechanism) if mechanism.kind().is_board() => {
                "Boards have no hints: all that you need is on the board."
            }
            Some(_) => {
                "There are no hints for this. Read the room again, and `examine` what it names."
            }
            None => "There are no hints for this. `interact` shows the ways at it.",
        };
        known.iter().fold(Note::refusal(refusal), |note, hint| note.line(Tone::Hint, hint))
    }

    pub fn reveal_hint(&mut self, puzzle: &Puzzle, note: Note) -> Note {
        let Some(hint) = puzzle.hints.get(self.puzzle_state(&puzzle.def.id).hints) else {
            return note;
        };
        let state = self.puzzle_mut(&puzzle.def.id);
        (state.hints, state.hint_misses) = (state.hints + 1, 0);
        let note = self.share_clue(puzzle, &hint.text, note);
        match &hint.reveals_solution {
            Some(approach) => self.reveal_approach(puzzle, approach, note),
            None => note,
        }
    }

    pub fn share_clue(&mut self, puzzle: &Puzzle, text: &str, note: Note) -> Note {
        self.record(Fact::Hinted { puzzle: puzzle.def.id.clone(), text: text.to_owned() });
        note.tag(Tone::Hint, "HINT REVEALED", text)
    }
}
