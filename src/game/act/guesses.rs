//! What a wrong guess costs: attempts, failure and recovery, and the wait that slows a pest.

use crate::content::Puzzle;
use crate::content::format::Consequence;
use crate::game::naming::handle;
use crate::game::scene::{Done, Scene, Seat, refuse};
use crate::game::state::{Fact, Failure};
use crate::game::view::{Attempts, Note, Tone};
use crate::rules::Turn;
use crate::rules::mechanism::{Move, Verdict};
use crate::rules::text::{capitalise, count, list};

/// Seconds to wait after each wrong guess in a row.
const WAITS: [u64; 7] = [0, 3, 6, 12, 24, 48, 90];
/// A streak is forgiven this long after its wait ends.
const FORGIVEN_MILLIS: u64 = 300_000;
const FREE_NEAR_MISSES: u32 = 3;
const NEAR_MISS_WAIT_MILLIS: u64 = 3000;
const UNRESETTABLE_TURNS: Turn = 50;
const CURSE_TURNS: Turn = 20;

pub fn consequence(puzzle: &Puzzle) -> Option<Consequence> {
    puzzle.keeper.as_ref().map(|keeper| keeper.failure_consequence.unwrap_or(Consequence::Reset))
}

impl Scene<'_> {
    /// Why nothing can solve it yet.
    pub fn lock_reason(&self, puzzle: &Puzzle) -> Option<String> {
        let waiting = puzzle.after.iter().filter(|id| !self.is_solved(id));
        let waiting: Vec<_> =
            waiting.map(|id| self.dungeon.the(self.dungeon.puzzle_name(id))).collect();
        if !waiting.is_empty() {
            return Some(format!("Solve {} first.", list(&waiting, "and")));
        }
        let hold = self
            .dungeon
            .objects
            .get(puzzle.def.held_by.as_ref()?)
            .filter(|hold| !self.is_on(hold))?;
        Some(format!(
            "It works only while someone holds {}, or once that is wedged.",
            self.dungeon.the(&hold.name)
        ))
    }

    pub fn check_open(&self, puzzle: &Puzzle) -> Done {
        let name = || capitalise(&self.dungeon.the(&puzzle.def.name));
        if self.is_solved(&puzzle.def.id) {
            let state =
                if puzzle.keeper.is_some() { "needs no more answers" } else { "is solved already" };
            return refuse(format!("{} {state}.", name()));
        }
        self.lock_reason(puzzle)
            .map_or(Ok(()), |reason| refuse(format!("{} is locked. {reason}", name())))
    }

    pub fn check_not_failed(&self, puzzle: &Puzzle) -> Done {
        self.failure_reason(puzzle).map_or(Ok(()), refuse)
    }

    pub fn is_playable(&self, puzzle: &Puzzle) -> bool {
        self.check_open(puzzle).is_ok() && self.puzzle_state(&puzzle.def.id).failure.is_none()
    }

    /// How a failed mechanism stands, and when it recovers.
    pub fn failure_reason(&self, puzzle: &Puzzle) -> Option<String> {
        let failure = self.puzzle_state(&puzzle.def.id).failure.as_ref()?;
        let name = capitalise(&self.dungeon.the(&puzzle.def.name));
        let Some(until) = failure.until else {
            let command = format!("`reset {}`", handle(&puzzle.def.name, &puzzle.def.id));
            let when = if self.now.turn > failure.since { "now" } else { "after one turn" };
            return Some(format!("{name} has seized. You can {command} {when}."));
        };
        let left = self.turns_phrase(until.saturating_sub(self.now.turn).max(1));
        Some(match consequence(puzzle) {
            None => format!("{name} has seized. It resets in {left}."),
            Some(Consequence::BecomeHostile) => {
                format!("{name} is hostile, and will hear no answer for {left}.")
            }
            Some(Consequence::Disappear) => {
                format!("{name} has vanished for {left}, and the way stays shut.")
            }
            Some(_) => format!("{name} has fallen silent for {left}."),
        })
    }

    /// "5 turns (30 seconds)".
    pub fn turns_phrase(&self, turns: Turn) -> String {
        let seconds = (turns as f64 * self.tuning.turn_seconds).ceil() as u64;
        format!("{} ({})", count(turns, "turn"), count(seconds, "second"))
    }

    pub fn attempts(&self, puzzle: &Puzzle) -> Option<Attempts> {
        let most = puzzle.max_attempts().filter(|_| puzzle.mechanism.is_some())?;
        Some(Attempts { left: most.saturating_sub(self.puzzle_state(&puzzle.def.id).wrong), most })
    }

    pub fn with_attempts(&self, puzzle: &Puzzle, note: Note) -> Note {
        match self.attempts(puzzle) {
            Some(Attempts { left, most }) => {
                note.tag(Tone::Warning, format!("Attempts: {left}/{most} remaining"), "")
            }
            None => note,
        }
    }

    /// Seconds until a wall-clock time, if waits are on and it is still to come.
    pub fn wait_until(&self, millis: u64) -> Option<String> {
        let left = millis.saturating_sub(self.now.millis);
        (self.tuning.waits && left > 0).then(|| count(left.div_ceil(1000), "second"))
    }

    /// Refuses a guess made too soon, or made before. A wait holds for right guesses too, or it
    /// would tell them from wrong ones for free.
    pub fn check_guess(&self, seat: Seat, puzzle: &Puzzle, made: &Move) -> Done {
        let is_guess =
            made.guess.is_some() || matches!(made.verdict, Verdict::Wrong | Verdict::Near);
        if let Some(wait) = self.wait_until(self.member(seat).next_guess).filter(|_| is_guess) {
            return refuse(format!(
                "Think it over: you can guess again in {wait}. That cost no attempt."
            ));
        }
        let guess = made.guess.as_ref().filter(|_| made.verdict == Verdict::Wrong);
        match guess.and_then(|guess| self.ledger().journal.tried(&puzzle.def.id, guess)) {
            Some(tried) => {
                let feedback = tried
                    .feedback
                    .as_ref()
                    .map(|feedback| format!(" It gave {feedback}."))
                    .unwrap_or_default();
                refuse(format!(
                    "The party has tried that already, so it cost no attempt.{feedback}"
                ))
            }
            None => Ok(()),
        }
    }

    /// Counts a move for or against the player and the puzzle, and adds what came of it to `note`.
    pub fn judge_guess(&mut self, seat: Seat, puzzle: &Puzzle, made: &Move, note: Note) -> Note {
        let (id, now) = (&puzzle.def.id, self.now.millis);
        match made.verdict {
            Verdict::Wrong => {}
            Verdict::Near if self.tuning.waits => {
                let member = self.member_mut(seat);
                member.near_streak = member.near_streak.saturating_add(1);
                if member.near_streak >= FREE_NEAR_MISSES {
                    member.next_guess = now + NEAR_MISS_WAIT_MILLIS;
                }
                return note;
            }
            Verdict::Solved
                if self.member(seat).next_guess > 0 || self.member(seat).near_streak > 0 =>
            {
                let member = self.member_mut(seat);
                (member.wrong_streak, member.near_streak, member.next_guess) = (0, 0, 0);
                return note;
            }
            _ => return note,
        }
        if self.tuning.waits {
            let member = self.member_mut(seat);
            let streak =
                if now > member.next_guess + FORGIVEN_MILLIS { 0 } else { member.wrong_streak };
            member.next_guess = now + 1000 * WAITS[(streak as usize).min(WAITS.len() - 1)];
            member.wrong_streak = streak.saturating_add(1);
        }
        if let Some(guess) = made.guess.clone() {
            let feedback =
                made.tags.iter().find_map(|tag| tag.strip_prefix("Feedback: ")).map(str::to_owned);
            self.record(Fact::Guessed { puzzle: id.clone(), guess, feedback });
        }
        if puzzle.def.riddle_id.is_some() {
            self.character_mut(seat).record.wrong_answers += 1;
        }
        let state = self.puzzle_mut(id);
        state.wrong = state.wrong.saturating_add(1);
        let note = self.with_attempts(puzzle, note);
        if self.attempts(puzzle).is_some_and(|attempts| attempts.left == 0) {
            self.fail(seat, puzzle, note)
        } else {
            note
        }
    }

    fn fail(&mut self, seat: Seat, puzzle: &Puzzle, note: Note) -> Note {
        let (def, turn) = (&puzzle.def, self.now.turn);
        let turns = match consequence(puzzle) {
            Some(Consequence::ApplyPenalty) => {
                self.member_mut(seat).cursed_until = turn + CURSE_TURNS;
                self.recover(puzzle);
                let (keeper, name) = (capitalise(&self.dungeon.the(&def.name)), self.name(seat));
                let curse = format!(
                    "{keeper} curses {name}, who rolls one die fewer for {}. The count begins again.",
                    self.turns_phrase(CURSE_TURNS)
                );
                return note.tag(Tone::Bad, "PUZZLE FAILED", curse);
            }
            Some(Consequence::BecomeHostile | Consequence::Disappear) => Some(10),
            Some(Consequence::Reset) => Some(5),
            None if def.can_reset == Some(false) => Some(UNRESETTABLE_TURNS),
            None => def.reset_delay.and_then(|delay| Turn::try_from(delay).ok()),
        };
        if turns == Some(0) {
            self.recover(puzzle);
            return note.tag(Tone::Bad, "PUZZLE FAILED", "It resets at once.");
        }
        self.puzzle_mut(&def.id).failure =
            Some(Failure { since: turn, until: turns.map(|turns| turn + turns), cowed: false });
        let note =
            note.tag(Tone::Bad, "PUZZLE FAILED", self.failure_reason(puzzle).unwrap_or_default());
        match consequence(puzzle) {
            Some(Consequence::BecomeHostile) => {
                note.line(Tone::Hint, "You can `hide`, `attack` it, or leave.")
            }
            _ => note,
        }
    }

    /// Gives a mechanism its attempts back. Penalties stay.
    pub fn recover(&mut self, puzzle: &Puzzle) {
        let state = self.puzzle_mut(&puzzle.def.id);
        (state.failure, state.wrong, state.mechanism, state.begun) = (None, 0, None, false);
    }

    pub fn reset(&mut self, seat: Seat, text: &str) -> Done {
        let failed: Vec<_> = self
            .unsolved()
            .into_iter()
            .filter(|p| self.puzzle_state(&p.def.id).failure.is_some())
            .collect();
        let puzzle = if text.is_empty() && !failed.is_empty() {
            self.choose_puzzle(seat, failed, "", "")?
        } else {
            self.find_puzzle(seat, text)?
        };
        self.check_open(puzzle)?;
        match &self.puzzle_state(&puzzle.def.id).failure {
            None => refuse("Only a mechanism that has failed can be reset, and this one has not."),
            Some(Failure { until: None, since, .. }) if self.now.turn > *since => {
                self.recover(puzzle);
                let then = self.with_attempts(puzzle, Note::default());
                self.narrate(seat, "reset", &self.dungeon.the(&puzzle.def.name), then);
                Ok(())
            }
            Some(_) => self.check_not_failed(puzzle),
        }
    }
}
