//! What a wrong guess costs: attempts, failure and recovery, and the wait that slows a pest.

use super::effort;
use super::transaction::Transaction;
use crate::content::format::Consequence;
use crate::game::event::{Done, Refusal, Solving, Spent, Toll};
use crate::game::query::{Here, puzzles};
use crate::game::state::{Fact, Failure};
use crate::mechanisms::{Detail, MoveOutcome, Verdict};
use crate::rules::Turn;
use crate::rules::character::CharacterId;
use crate::world::PuzzleId;

/// Seconds to wait after each wrong guess in a row.
const WAITS: [u64; 7] = [0, 3, 6, 12, 24, 48, 90];
/// A streak is forgiven this long after its wait ends.
const FORGIVEN_MILLIS: u64 = 300_000;
const FREE_MISSTEPS: u32 = 2;
const FREE_NEAR_MISSES: u32 = 3;
const NEAR_MISS_WAIT_MILLIS: u64 = 3000;
const UNRESETTABLE_TURNS: Turn = 50;
const CURSE_TURNS: Turn = 20;

/// The wait for a wrong guess that follows this many others.
fn wait_millis(streak: u32) -> u64 {
    1000 * WAITS[(streak as usize).min(WAITS.len() - 1)]
}

/// Refuses a guess made too soon, or made before. A wait holds for right guesses too, or it
/// would tell them from wrong ones for free.
pub fn check(here: Here, who: CharacterId, puzzle: PuzzleId, made: &MoveOutcome<Detail>) -> Done {
    let member = &here.player(who).member;
    let longest =
        member.wrong_streak.checked_sub(1).map_or(0, wait_millis).max(NEAR_MISS_WAIT_MILLIS);
    let is_guess = made.is_guessable
        || made.guess.is_some()
        || matches!(made.verdict, Verdict::Wrong | Verdict::Near);
    if let Some(seconds) =
        effort::seconds_left(here, member.next_guess, longest).filter(|_| is_guess)
    {
        return Err(Refusal::GuessTooSoon { seconds });
    }
    let guess = made.guess.as_ref().filter(|_| made.verdict == Verdict::Wrong);
    match guess.and_then(|guess| here.ledger().journal.tried(here.world.written(puzzle), guess)) {
        Some(tried) => Err(Refusal::TriedAlready { feedback: tried.feedback.clone() }),
        None => Ok(()),
    }
}

/// Counts a move for or against the player and the puzzle. Only a wrong guess takes a toll.
pub fn judge(
    tx: &mut Transaction,
    who: CharacterId,
    puzzle: PuzzleId,
    made: &MoveOutcome<Detail>,
) -> Option<Toll> {
    keep_streaks(tx, who, made);
    if made.verdict != Verdict::Wrong {
        return None;
    }
    if let Some(guess) = made.guess.clone() {
        let (puzzle, feedback) = (tx.world.written(puzzle).clone(), made.feedback);
        let feedback = feedback.map(|feedback| feedback.to_string());
        tx.record(Fact::Guessed { puzzle, guess, feedback, by: Some(who) });
    }
    if tx.world[puzzle].def.riddle_id.is_some() {
        tx.character(who).record.wrong_answers += 1;
    }
    let state = tx.puzzle(puzzle);
    state.wrong = state.wrong.saturating_add(1);
    let attempts = puzzles::attempts(tx.here(), puzzle);
    let spent = attempts.filter(|attempts| attempts.left == 0).map(|_| fail(tx, who, puzzle));
    Some(Toll { attempts, spent })
}

fn keep_streaks(tx: &mut Transaction, who: CharacterId, made: &MoveOutcome<Detail>) {
    let (now, waits) = (tx.now.millis, tx.tuning.waits);
    let is_misstep = made.is_guessable && made.verdict == Verdict::Setback;
    match made.verdict {
        _ if waits && is_misstep && tx.player(who).member.missteps < FREE_MISSTEPS => {
            tx.member(who).missteps += 1;
        }
        verdict if waits && (is_misstep || verdict == Verdict::Wrong) => {
            let member = tx.member(who);
            let is_forgiven = now.abs_diff(member.next_guess) > FORGIVEN_MILLIS;
            // The free steps have taken the place of the first, free guess.
            let streak = if is_forgiven { 0 } else { member.wrong_streak }.max(is_misstep.into());
            (member.next_guess, member.wrong_streak) =
                (now + wait_millis(streak), streak.saturating_add(1));
        }
        Verdict::Near if waits => {
            let member = tx.member(who);
            member.near_streak = member.near_streak.saturating_add(1);
            if member.near_streak >= FREE_NEAR_MISSES {
                member.next_guess = now + NEAR_MISS_WAIT_MILLIS;
            }
        }
        Verdict::Solved => {
            let member = tx.member(who);
            (member.wrong_streak, member.near_streak, member.missteps, member.next_guess) =
                (0, 0, 0, 0);
        }
        Verdict::Wrong | Verdict::Near | Verdict::Progress | Verdict::Setback => {}
    }
}

fn fail(tx: &mut Transaction, who: CharacterId, id: PuzzleId) -> Spent {
    let (puzzle, since) = (&tx.world[id], tx.now.turn);
    let turns = match puzzles::consequence(puzzle) {
        Some(Consequence::ApplyPenalty) => {
            tx.member(who).cursed_until = since + CURSE_TURNS;
            recover(tx, id);
            return Spent::Cursed { turns: CURSE_TURNS };
        }
        Some(Consequence::BecomeHostile | Consequence::Disappear) => Some(10),
        Some(Consequence::Reset) => Some(5),
        None if puzzle.def.can_reset == Some(false) => Some(UNRESETTABLE_TURNS),
        None => puzzle.def.reset_delay.and_then(|delay| Turn::try_from(delay).ok()),
    };
    if turns == Some(0) {
        recover(tx, id);
        return Spent::ResetAtOnce;
    }
    let failure = Failure { since, until: turns.map(|turns| since + turns), cowed: false };
    Spent::Failed(tx.puzzle(id).failure.insert(failure).clone())
}

/// Gives a mechanism its attempts back. Penalties stay.
pub fn recover(tx: &mut Transaction, puzzle: PuzzleId) {
    let state = tx.puzzle(puzzle);
    (state.failure, state.wrong, state.mechanism, state.begun) = (None, 0, None, false);
}

pub fn reset(tx: &mut Transaction, who: CharacterId, puzzle: PuzzleId) -> Done {
    puzzles::check_open(tx.here(), puzzle)?;
    let failure = tx.here().puzzle_state(puzzle).failure.as_ref().ok_or(Refusal::NotFailed)?;
    if failure.until.is_some() || tx.now.turn <= failure.since {
        return Err(Refusal::Failed(puzzle));
    }
    recover(tx, puzzle);
    tx.emit(Solving::Reset { who, puzzle });
    Ok(())
}
