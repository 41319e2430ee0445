//! What in a room can hurt: traps, hazards, wardens and hostile keepers.

use super::{Here, puzzles};
use crate::content::format::{Consequence, Direction};
use crate::game::event::Foe;
use crate::game::state::TrapState;
use crate::rules::Turn;
use crate::rules::character::CharacterId;
use crate::world::{HazardId, PuzzleId, TrapId};

/// How long someone lies downed before they wake at a sanctuary.
pub const DOWNED_TURNS: Turn = 5;

/// Traps that could still spring, found or not.
pub fn armed_traps(here: Here) -> Vec<TrapId> {
    let armed = here.room.traps.iter().filter(|id| {
        matches!(here.state().traps.get(*id), None | Some(TrapState::Found))
            && !here.progress().disabled.contains(*id)
    });
    armed.filter_map(|id| here.world.find(id)).collect()
}

pub fn is_found(here: Here, trap: TrapId) -> bool {
    let trap = &here.world[trap];
    trap.hidden == Some(false) || here.state().traps.contains_key(&trap.id)
}

/// Armed traps that the party knows of.
pub fn found_traps(here: Here<'_>) -> impl Iterator<Item = TrapId> {
    armed_traps(here).into_iter().filter(move |&trap| is_found(here, trap))
}

/// Whether it springs on this player leaving this way.
pub fn guards(here: Here, trap: TrapId, who: CharacterId, way: Direction) -> bool {
    let (trap, is_onward) =
        (&here.world[trap], here.player(who).member.came != Some(way.opposite()));
    trap.direction.map_or(is_onward && trap.object_id.is_none(), |guarded| guarded == way)
}

pub fn hazards(here: Here) -> Vec<HazardId> {
    let active = here.room.hazards.iter().filter(|id| !here.progress().disabled.contains(*id));
    active.filter_map(|id| here.world.find(id)).collect()
}

pub fn wardens(here: Here<'_>) -> impl Iterator<Item = u32> {
    here.shared().wardens_in(&here.room.id).map(|warden| warden.id)
}

pub fn hostile_keepers(here: Here<'_>) -> impl Iterator<Item = PuzzleId> {
    puzzles::all(here).filter(move |&keeper| {
        puzzles::consequence(&here.world[keeper]) == Some(Consequence::BecomeHostile)
            && here.puzzle_state(keeper).failure.as_ref().is_some_and(|failure| !failure.cowed)
            && !puzzles::is_solved(here, keeper)
    })
}

/// Those who strike each turn.
pub fn foes(here: Here) -> Vec<Foe> {
    wardens(here).map(Foe::Warden).chain(hostile_keepers(here).map(Foe::Keeper)).collect()
}

pub fn is_dangerous(here: Here) -> bool {
    !foes(here).is_empty() || !hazards(here).is_empty()
}
