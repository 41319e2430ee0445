//! What a mechanism does of its own accord: when it is looked at, interrupted, or out of time.

use super::transaction::Transaction;
use super::{effort, harm};
use crate::game::event::{FollowUp, Solving};
use crate::game::query::puzzles;
use crate::game::state::NoiseCause;
use crate::mechanisms::{Backlash, Nudge};
use crate::rules::character::CharacterId;
use crate::world::PuzzleId;

pub fn nudge(tx: &mut Transaction, puzzle: PuzzleId, nudge: Nudge) {
    let Some((mechanism, state)) = puzzles::mechanism(tx.here(), puzzle) else { return };
    let mut state = state.clone();
    let Some(reaction) = mechanism.nudge(&mut state, nudge, puzzles::moment(tx.here())) else {
        return;
    };
    tx.puzzle(puzzle).mechanism = Some(state);
    let (players, mut then) = (tx.players(), Vec::new());
    if let Some(damage) = reaction.damage {
        let harms = players.iter().filter_map(|&who| harm::roll_damage(tx, who, damage));
        then.extend(harms.map(FollowUp::Hurt));
    }
    if !players.is_empty() {
        let cause =
            NoiseCause::TimedOut { puzzle: tx.world.written(puzzle).clone(), approach: None };
        then.extend(effort::make_noise(tx, None, reaction.noise, cause).map(FollowUp::Noise));
    }
    tx.emit(Solving::Reacted { puzzle, change: reaction.change, then });
}

/// Breaks the run of every sequence that must not be interrupted, except the one being played.
pub fn interrupt(tx: &mut Transaction, except: Option<PuzzleId>) {
    for puzzle in puzzles::unsolved(tx.here()) {
        if Some(puzzle) != except && tx.here().puzzle_state(puzzle).mechanism.is_some() {
            nudge(tx, puzzle, Nudge::Interrupted);
        }
    }
}

pub fn lash_back(tx: &mut Transaction, who: CharacterId, puzzle: PuzzleId, backlash: Backlash) {
    let (by, id) = (tx.player(who).name().to_owned(), tx.world.written(puzzle).clone());
    let noise =
        effort::make_noise(tx, Some(who), backlash.noise, NoiseCause::Misstep { by, puzzle: id });
    let hurt = harm::roll_damage(tx, who, backlash.damage).map(FollowUp::Hurt);
    tx.emit(Solving::LashedBack(hurt.into_iter().chain(noise.map(FollowUp::Noise)).collect()));
}
