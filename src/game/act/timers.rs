//! Everything that happens because a turn has come.

use super::transaction::Transaction;
use super::{dangers::strike, effort, guesses, interactions, reactions, recovery, stealth};
use crate::game::event::{Danger, Rolling, Solving};
use crate::game::query::{Here, approaches, crews, dangers, patrols, puzzles};
use crate::game::state::NoiseCause;
use crate::mechanisms::Nudge;
use crate::rules::Turn;
use crate::world::{ApproachId, PuzzleId};

/// Runs whatever has come due, before any input is looked at.
pub fn catch_up(tx: &mut Transaction) {
    let Some(last_turn) = tx.take_due() else { return };
    let turn = tx.now.turn;
    puzzles::unsolved(tx.here()).into_iter().for_each(|puzzle| run_timers(tx, puzzle));
    for who in tx.players() {
        if tx.player(who).member.wakes.is_some_and(|wakes| wakes <= turn) {
            recovery::wake(tx, who);
        }
        if (1..=turn).contains(&tx.player(who).member.cursed_until) {
            tx.member(who).cursed_until = 0;
            tx.emit(Danger::CurseLifted { who });
        }
    }
    stealth::keep_all_posted(tx);
    if turn > last_turn {
        strike(tx);
    }
}

fn run_timers(tx: &mut Transaction, puzzle: PuzzleId) {
    let turn = tx.now.turn;
    let is_due = |deadline: Option<Turn>| deadline.is_some_and(|deadline| deadline <= turn);
    if is_due(tx.here().puzzle_state(puzzle).failure.as_ref().and_then(|failure| failure.until)) {
        guesses::recover(tx, puzzle);
        tx.emit(Solving::Recovered { puzzle, attempts: puzzles::attempts(tx.here(), puzzle) });
    }
    if is_due(puzzles::mechanism_deadline(tx.here(), puzzle)) {
        reactions::nudge(tx, puzzle, Nudge::TimePassed);
    }
    for approach in tx.world.approach_ids(puzzle) {
        if is_due(tx.here().approach_state(approach).ends) {
            time_out(tx, approach);
        }
    }
}

fn time_out(tx: &mut Transaction, id: ApproachId) {
    let (puzzle, approach) = tx.world.approach(id);
    let state = tx.approach(id);
    (state.tally, state.ends) = (Default::default(), None);
    effort::spend_minutes(tx, approach.time_cost);
    let (puzzle, solution) = (puzzle.def.id.clone(), approach.solution_id.clone());
    let cause = NoiseCause::TimedOut { puzzle, approach: Some(solution) };
    let noise = effort::make_noise(tx, None, approaches::noise(approach), cause);
    tx.emit(Rolling::TimedOut { approach: id, noise });
}

pub fn next_deadline(here: Here) -> Option<Turn> {
    let turn = here.now.turn;
    let puzzles = puzzles::unsolved(here).into_iter().flat_map(|puzzle| {
        let state = here.puzzle_state(puzzle);
        // A mechanism that waits for `reset` changes what it says after one turn.
        let failure = state.failure.as_ref();
        let failure =
            failure.and_then(|it| it.until.or((it.since >= turn).then_some(it.since + 1)));
        let crossings = state.approaches.values().map(|approach| approach.ends);
        crossings.chain([failure, puzzles::mechanism_deadline(here, puzzle)])
    });
    let players = here.players().map(|player| &player.member);
    let players = players.flat_map(|it| {
        let wanted = Some(it.wanted_until).filter(|&until| until > turn);
        [it.wakes, Some(it.cursed_until).filter(|&until| until > 0), wanted]
    });
    let danger = dangers::is_pressing(here).then_some(0);
    let soonest = puzzles
        .chain(players)
        .chain([
            danger,
            patrols::deadline(here),
            crews::deadline(here),
            interactions::deadline(here),
        ])
        .flatten()
        .min()?;
    Some(soonest.max(turn + 1))
}
