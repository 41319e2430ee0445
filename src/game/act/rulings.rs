//! What a room does about the rulings of an event's host.

use super::guesses;
use super::transaction::Transaction;
use crate::game::event::Solving;
use crate::game::query::{Here, puzzles};
use crate::mechanisms::{Detail, Move, MoveOutcome, Verdict};
use crate::world::PuzzleId;

/// Whether a move that the mechanism refused is one that the host has accepted.
pub fn accepts(here: Here, puzzle: PuzzleId, made: &Move, outcome: &MoveOutcome<Detail>) -> bool {
    let accepted = here.ledger().rulings.accepted.get(here.world.written(puzzle));
    let Some((accepted, (mechanism, state))) = accepted.zip(puzzles::mechanism(here, puzzle))
    else {
        return false;
    };
    let reads_alike = |text: &String| {
        mechanism
            .verbs()
            .iter()
            .any(|&verb| mechanism.read(state, verb, text).is_ok_and(|it| it == *made))
    };
    matches!(outcome.verdict, Verdict::Wrong | Verdict::Near)
        && accepted.iter().any(|text| outcome.guess.as_ref() == Some(text) || reads_alike(text))
}

/// Gives back the attempts at this room's puzzles that the host has cleared.
pub fn clear_lockouts(tx: &mut Transaction) {
    if tx.here().ledger().rulings.cleared.is_empty() {
        return;
    }
    for puzzle in puzzles::unsolved(tx.here()) {
        let (here, state) = (tx.here(), tx.here().puzzle_state(puzzle));
        let due = here.ledger().rulings.cleared.get(here.world.written(puzzle)).copied();
        let Some(due) = due.filter(|&due| due > state.cleared) else { continue };
        if state.failure.is_some() {
            guesses::recover(tx, puzzle);
        }
        let state = tx.puzzle(puzzle);
        (state.cleared, state.wrong) = (due, 0);
        for who in tx.players() {
            let member = tx.member(who);
            (member.wrong_streak, member.next_guess) = (0, 0);
        }
        tx.emit(Solving::Recovered { puzzle, attempts: puzzles::attempts(tx.here(), puzzle) });
    }
}
