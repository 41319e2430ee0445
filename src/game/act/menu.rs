//! The `interact` menu. It only remembers what the numbers mean, so every command still works.

use crate::content::Puzzle;
use crate::game::naming::{Fit, Target, best};
use crate::game::scene::{Done, Scene, Seat, refuse};
use crate::game::view::{Note, Tone, View};
use crate::rules::Id;
use crate::rules::mechanism::Verb;

impl<'a> Scene<'a> {
    /// `interact gate` opens the menu, and `interact gate 2` goes straight to an approach.
    pub fn interact(&mut self, seat: Seat, text: &str) -> Done {
        let puzzles = self.puzzle_candidates(self.puzzles());
        let (name, last) = text.rsplit_once(' ').unwrap_or(("", text));
        let named_whole = best(&puzzles, text).is_some_and(|(fit, _)| fit >= Fit::WholeName);
        let number = last.parse::<usize>().ok().filter(|_| !named_whole);
        let name = if number.is_some() { name } else { text };
        if !name.is_empty()
            && self.matching(seat, &puzzles, name).is_empty()
            && self.is_operable(seat, name)
        {
            return self.operate(seat, name);
        }
        let puzzle = self.find_puzzle(seat, name)?;
        self.check_open(puzzle)?;
        let Some(number) = number else { return self.open_menu(seat, puzzle) };
        self.remember_menu(seat, puzzle);
        self.pick(seat, number)
    }

    fn remember_menu(&mut self, seat: Seat, puzzle: &'a Puzzle) {
        let numbered = self
            .approaches(seat, puzzle)
            .iter()
            .map(|approach| approach.solution_id.clone())
            .collect();
        let mind = self.mind(seat);
        (mind.menu, mind.past_menu) = (Some((puzzle.def.id.clone(), numbered)), false);
    }

    pub fn open_menu(&mut self, seat: Seat, puzzle: &'a Puzzle) -> Done {
        if self.approaches(seat, puzzle).is_empty() {
            return self.examine_puzzle(seat, &puzzle.def.id);
        }
        self.remember_menu(seat, puzzle);
        self.mind(seat).it = Some(Target::Puzzle(puzzle.def.id.clone()));
        self.tell(seat, View::Menu(Box::new(self.puzzle_view(seat, puzzle))));
        Ok(())
    }

    /// A bare number.
    pub fn pick(&mut self, seat: Seat, number: usize) -> Done {
        let Some((puzzle, numbered)) = self.player(seat).mind.menu.clone() else {
            let advice = match () {
                () if self.has_open(Verb::Input) => "To try it as a code, type `input CODE`.",
                () if self.has_open(Verb::Answer) => "To give it as an answer, type `answer TEXT`.",
                () => "`interact THING` opens one.",
            };
            return Err(Note::refusal("No menu is open.").line(Tone::Hint, advice));
        };
        match number.checked_sub(1).and_then(|index| numbered.get(index)) {
            Some(approach) => self.attempt_by_id(seat, &puzzle, approach),
            None if numbered.is_empty() => refuse("That has no approaches to choose from."),
            None => {
                refuse(format!("Choose a number from 1 to {}, or type `back`.", numbered.len()))
            }
        }
    }

    fn attempt_by_id(&mut self, seat: Seat, puzzle: &Id, approach: &Id) -> Done {
        let puzzle = &self.dungeon.puzzles[puzzle];
        puzzle.approach(approach).map_or(Ok(()), |approach| self.attempt(seat, puzzle, approach))
    }

    pub fn retry(&mut self, seat: Seat, _: &str) -> Done {
        match self.player(seat).mind.last_try.clone() {
            Some((puzzle, approach)) => self.attempt_by_id(seat, &puzzle, &approach),
            None => refuse(
                "You have tried nothing here yet. `interact THING` shows the ways at a puzzle.",
            ),
        }
    }

    /// From a roll to its menu, and from the menu to the room.
    pub fn back(&mut self, seat: Seat, _: &str) -> Done {
        let mind = &self.player(seat).mind;
        let rolled =
            mind.last_try.as_ref().filter(|(puzzle, _)| mind.past_menu && !self.is_solved(puzzle));
        if let Some((puzzle, _)) = rolled {
            return self.open_menu(seat, &self.dungeon.puzzles[puzzle]);
        }
        let Some((puzzle, _)) = self.mind(seat).menu.take() else {
            return refuse("No menu is open. To walk back the way you came, type `go back`.");
        };
        self.tell(
            seat,
            Note::plain(format!(
                "You step back from {}.",
                self.dungeon.the(self.dungeon.puzzle_name(&puzzle))
            )),
        );
        Ok(())
    }
}
