//! Choosing a puzzle, and looking into it without making a move.

use crate::content::Puzzle;
use crate::game::naming::{Target, handle, split_at_word};
use crate::game::scene::{Done, Scene, Seat, refuse};
use crate::game::view::{Note, Tone, View};
use crate::rules::Id;
use crate::rules::mechanism::{Nudge, Rules, Slice, Verb};
use crate::rules::text::capitalise;

use super::moves::takes_verb;

impl<'a> Scene<'a> {
    /// The puzzle among `options` that `text` names; with no text, the one in focus or the only one.
    pub fn choose_puzzle(
        &mut self,
        seat: Seat,
        options: Vec<&'a Puzzle>,
        text: &str,
        missing: &str,
    ) -> Done<&'a Puzzle> {
        let mut candidates = self.puzzle_candidates(options.iter().copied());
        for (candidate, puzzle) in candidates.iter_mut().zip(&options) {
            let parts = puzzle.mechanism.iter().flat_map(|mechanism| mechanism.controls().parts);
            candidate.keywords.extend(parts);
        }
        let focus =
            self.player(seat).mind.focus.clone().map(Target::Puzzle).filter(|_| text.is_empty());
        if candidates.iter().any(|candidate| Some(&candidate.target) == focus.as_ref()) {
            candidates.retain(|candidate| Some(&candidate.target) == focus.as_ref());
        }
        match self.find(seat, &candidates, text, missing)? {
            Target::Puzzle(id) => {
                let puzzle = &self.dungeon.puzzles[&id];
                self.mind(seat).focus = Some(id);
                Ok(puzzle)
            }
            _ => refuse(missing),
        }
    }

    /// A puzzle of this room; with no text, unsolved ones come first.
    pub fn find_puzzle(&mut self, seat: Seat, text: &str) -> Done<&'a Puzzle> {
        let unsolved = self.unsolved();
        let open = text.is_empty() && !unsolved.is_empty();
        let options = if open { unsolved } else { self.puzzles().collect() };
        let missing = if options.is_empty() {
            "There is no puzzle in this room."
        } else {
            "No puzzle here goes by that name. `look` shows them."
        };
        self.choose_puzzle(seat, options, text, missing)
    }

    pub fn examine_puzzle(&mut self, seat: Seat, id: &Id) -> Done {
        let puzzle = &self.dungeon.puzzles[id];
        self.mind(seat).focus = Some(id.clone());
        if self.is_playable(puzzle) {
            self.nudge(puzzle, Nudge::Examined);
        }
        self.tell(seat, View::Puzzle(Box::new(self.puzzle_view(seat, puzzle))));
        Ok(())
    }

    /// `solve`: begins work on a mechanism, or opens an obstacle's menu.
    pub fn study(&mut self, seat: Seat, text: &str) -> Done {
        if self.trial_of(seat).is_some() && ["", "trial"].contains(&text) {
            return self.show_trial(seat);
        }
        let puzzle = self.find_puzzle(seat, text)?;
        self.check_open(puzzle)?;
        if puzzle.mechanism.is_none() {
            return self.open_menu(seat, puzzle);
        }
        if self.is_playable(puzzle) {
            if !self.puzzle_state(&puzzle.def.id).begun {
                self.puzzle_mut(&puzzle.def.id).begun = true;
                self.narrate(
                    seat,
                    "set",
                    &format!("to work on {}", self.dungeon.the(&puzzle.def.name)),
                    Note::default(),
                );
            }
            self.nudge(puzzle, Nudge::Studied);
        }
        self.tell(seat, View::Puzzle(Box::new(self.puzzle_view(seat, puzzle))));
        Ok(())
    }

    pub fn talk(&mut self, seat: Seat, text: &str) -> Done {
        let text = split_at_word(text, "about").map_or(text, |(keeper, _)| keeper);
        let keepers: Vec<_> =
            self.puzzles().filter(|puzzle| takes_verb(puzzle, Verb::Answer)).collect();
        let is_keeper =
            !self.matching(seat, &self.puzzle_candidates(keepers.clone()), text).is_empty();
        let others = self.matching(seat, &self.all_candidates(seat, text), text);
        // Scenery has no conversation, but what it would say is in its description.
        if !is_keeper
            && !text.is_empty()
            && others.iter().any(|other| !matches!(other.target, Target::Person(_)))
        {
            return self.examine(seat, text);
        }
        let puzzle = self.choose_puzzle(
            seat,
            keepers,
            text,
            "There is no keeper like that to talk to. To speak to players, `say TEXT`.",
        )?;
        let Some(keeper) = &puzzle.keeper else { return self.examine_puzzle(seat, &puzzle.def.id) };
        let name = capitalise(&self.dungeon.the(&keeper.name));
        if self.is_solved(&keeper.id) {
            let words = keeper.solved_message.as_deref().unwrap_or("I have nothing more to ask.");
            self.tell(seat, Note::plain(format!("{name} says:")).speech(words));
            return Ok(());
        }
        self.check_open(puzzle)?;
        self.check_not_failed(puzzle)?;
        let mut note = Note::plain(format!("{name} says:"))
            .speech(keeper.greeting_message.as_deref().unwrap_or_default());
        if let Some(riddle) = puzzle.riddle() {
            note = note.speech(&riddle.question);
        }
        let hint = if self.hints_left(puzzle) > 0 {
            format!(", or `hint {}` for help", handle(&keeper.name, &keeper.id))
        } else {
            String::new()
        };
        let note =
            self.with_attempts(puzzle, note).line(Tone::Hint, format!("Type `answer TEXT`{hint}."));
        self.tell(seat, note.choice("Answer", "answer "));
        self.tell_others(
            seat,
            Note::plain(format!(
                "{} talks to {}.",
                self.name(seat),
                self.dungeon.the(&keeper.name)
            )),
        );
        Ok(())
    }

    /// `row 2`, `column b`, `ring 3`, `cell b2`.
    pub fn describe_slice(&mut self, seat: Seat, slice: Slice, text: &str) -> Done {
        let (text, aim) = self.split_aim(seat, text);
        let focus = match aim {
            Some(Target::Puzzle(id)) => Some(id),
            _ if self.trial_of(seat).is_some() => None,
            _ => self.player(seat).mind.focus.clone(),
        };
        let mut puzzles = self.unsolved();
        puzzles.sort_by_key(|puzzle| Some(&puzzle.def.id) != focus.as_ref());
        let trial = self.trial_board(seat).filter(|_| focus.is_none());
        let boards =
            trial.into_iter().chain(puzzles.into_iter().filter_map(|puzzle| self.board_of(puzzle)));
        let mut answers: Vec<_> = boards.map(|board| board.describe(slice, text)).collect();
        answers.sort_by_key(Result::is_err);
        match answers.into_iter().next() {
            Some(Ok(answer)) => self.tell(seat, Note::plain(answer)),
            Some(Err(refusal)) => return refuse(refusal.message),
            None => return refuse("There is no board here to ask about."),
        }
        Ok(())
    }
}
