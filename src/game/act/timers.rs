//! Everything that happens because a turn has come.

use crate::content::Puzzle;
use crate::content::format::Consequence;
use crate::game::scene::{Scene, Stir};
use crate::game::view::{Note, Tone};
use crate::rules::Turn;
use crate::rules::mechanism::{Nudge, Rules};
use crate::rules::text::capitalise;

use super::guesses::consequence;
use super::rolls::noise_of;

impl Scene<'_> {
    /// Runs whatever has come due, before any input is looked at.
    pub fn catch_up(&mut self) {
        let turn = self.now.turn;
        if self.live.deadline.is_none_or(|deadline| turn < deadline) {
            return;
        }
        self.stir(Stir::Everything);
        for puzzle in self.unsolved() {
            self.run_timers(puzzle);
        }
        for seat in self.seats() {
            if self.member(seat).wakes.is_some_and(|wakes| wakes <= turn) {
                self.wake(seat);
            }
            if (1..=turn).contains(&self.member(seat).cursed_until) {
                self.member_mut(seat).cursed_until = 0;
                self.tell(seat, Note::new(Tone::Good, "The keeper's curse lifts."));
            }
        }
        if turn > self.live.turn {
            self.strike();
        }
    }

    fn run_timers(&mut self, puzzle: &Puzzle) {
        let (id, turn) = (&puzzle.def.id, self.now.turn);
        let due = |deadline: Option<Turn>| deadline.is_some_and(|deadline| deadline <= turn);
        if due(self.puzzle_state(id).failure.as_ref().and_then(|failure| failure.until)) {
            self.recover(puzzle);
            let news = match consequence(puzzle) {
                None => "resets",
                Some(Consequence::BecomeHostile) => "grows calm, and will listen again",
                Some(Consequence::Disappear) => "returns",
                Some(_) => "will listen again",
            };
            let note = Note::new(
                Tone::Good,
                format!("{} {news}.", capitalise(&self.dungeon.the(&puzzle.def.name))),
            );
            self.tell_room(self.with_attempts(puzzle, note));
        }
        if due(self.mechanism_deadline(puzzle)) {
            self.nudge(puzzle, Nudge::TimePassed);
        }
        for approach in &puzzle.def.solutions {
            if due(self.approach_state(id, &approach.solution_id).ends) {
                let state = self.approach_mut(id, &approach.solution_id);
                (state.tally, state.ends) = (Default::default(), None);
                self.spend_minutes(approach.time_cost);
                let note = Note::new(
                    Tone::Bad,
                    format!("Time runs out on {}, and the tally is lost.", approach.name),
                );
                let cause = format!(
                    "{} on {} ran out of time",
                    approach.name,
                    self.dungeon.the(&puzzle.def.name)
                );
                let note = self.make_noise(noise_of(approach), false, cause, note);
                self.tell_room(note);
            }
        }
    }

    fn mechanism_deadline(&self, puzzle: &Puzzle) -> Option<Turn> {
        puzzle.mechanism.as_ref()?.deadline(self.puzzle_state(&puzzle.def.id).mechanism.as_ref()?)
    }

    pub fn next_deadline(&self) -> Option<Turn> {
        let puzzles = self.unsolved().into_iter().flat_map(|puzzle| {
            let state = self.puzzle_state(&puzzle.def.id);
            // A mechanism that waits for `reset` changes what it says after one turn.
            let failure = state
                .failure
                .as_ref()
                .and_then(|f| f.until.or((f.since >= self.now.turn).then_some(f.since + 1)));
            state
                .approaches
                .values()
                .map(|approach| approach.ends)
                .chain([failure, self.mechanism_deadline(puzzle)])
        });
        let players = self.live.players.values().flat_map(|player| {
            [player.member.wakes, Some(player.member.cursed_until).filter(|&until| until > 0)]
        });
        let danger = (!self.foes().is_empty() || !self.hazards().is_empty()).then_some(0);
        let soonest = puzzles.chain(players).chain([danger]).flatten().min()?;
        Some(soonest.max(self.now.turn + 1))
    }
}
