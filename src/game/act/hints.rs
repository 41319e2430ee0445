//! Hints, in order and shared with the party, and the hidden approaches that come to light.

use super::effort;
use super::transaction::Transaction;
use crate::content::format::Visibility;
use crate::game::event::{Done, FollowUp, Refusal, Solving};
use crate::game::query::puzzles;
use crate::game::state::Fact;
use crate::rules::character::{Attribute, CharacterId};
use crate::world::{ApproachId, Effect, PuzzleId, Trigger};

pub fn hint(tx: &mut Transaction, who: CharacterId, puzzle: PuzzleId) -> Done {
    puzzles::check_open(tx.here(), puzzle)?;
    let (state, turn) = (tx.here().puzzle_state(puzzle), tx.now.turn);
    let hint = tx.world[puzzle].hints.get(state.hints).ok_or(Refusal::NoMoreHints(puzzle))?;
    let (is_free, misses) = (hint.reveal_dc == 0, state.hint_misses);
    if !is_free && turn < state.hint_retry {
        return Err(Refusal::HintTooSoon);
    }
    let attribute = hint.reveal_attribute.unwrap_or(Attribute::Wits);
    let check = (!is_free).then(|| effort::check(tx, who, attribute, misses, hint.reveal_dc));
    let mut then = Vec::new();
    if check.is_none_or(|check| check.passed()) {
        then = reveal_next(tx, puzzle);
    } else {
        let state = tx.puzzle(puzzle);
        (state.hint_misses, state.hint_retry) = (misses + 1, turn + 1);
    }
    tx.emit(Solving::Studied { who, puzzle, check, then });
    Ok(())
}

pub fn reveal_next(tx: &mut Transaction, puzzle: PuzzleId) -> Vec<FollowUp> {
    let number = tx.here().puzzle_state(puzzle).hints;
    let Some(hint) = tx.world[puzzle].hints.get(number) else { return Vec::new() };
    let state = tx.puzzle(puzzle);
    (state.hints, state.hint_misses) = (number + 1, 0);
    let mut learnt = vec![share_clue(tx, puzzle, &hint.text)];
    learnt.extend(discover(tx, Trigger::Hint(puzzle, number)));
    learnt
}

pub fn share_clue(tx: &mut Transaction, puzzle: PuzzleId, text: &str) -> FollowUp {
    tx.record(Fact::Hinted { puzzle: tx.world.written(puzzle).clone(), text: text.to_owned() });
    FollowUp::Clue(text.to_owned())
}

/// Brings to light whatever approaches the rule for `trigger` does.
pub fn discover(tx: &mut Transaction, trigger: Trigger) -> Vec<FollowUp> {
    let found = tx.world.effects(trigger).iter().filter_map(Effect::discovery);
    found.filter_map(|approach| reveal_approach(tx, approach)).collect()
}

pub fn reveal_approach(tx: &mut Transaction, approach: ApproachId) -> Option<FollowUp> {
    let is_hidden = tx.world[approach].visibility() == Visibility::Hidden;
    (is_hidden && !tx.here().approach_state(approach).revealed).then(|| {
        tx.approach(approach).revealed = true;
        FollowUp::Revealed(approach)
    })
}
