//! What in a room can hurt: traps, hazards, wardens and hostile keepers.

use super::{Here, patrols, puzzles};
use crate::content::format::{Consequence, Direction};
use crate::game::event::Foe;
use crate::game::state::{Player, TrapState};
use crate::rules::Turn;
use crate::rules::character::CharacterId;
use crate::world::{HazardId, PuzzleId, RoomId, TrapId};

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

/// Those that still hurt. Nothing does once the dungeon is complete.
pub fn live_hazards(here: Here) -> Vec<HazardId> {
    if here.shared().is_finished() { Vec::new() } else { hazards(here) }
}

/// The wardens here that the alert has brought.
pub fn hunters(here: Here<'_>) -> impl Iterator<Item = Foe> {
    here.shared().wardens_in(&here.room.id).map(|warden| Foe::Warden(warden.id))
}

pub fn wardens(here: Here<'_>) -> impl Iterator<Item = Foe> {
    hunters(here).chain(patrols::standing_in(here, &here.room.id).into_iter().map(Foe::Patrol))
}

/// Of any room.
pub fn has_warden(here: Here, room: RoomId) -> bool {
    let room = here.world.written(room);
    here.shared().wardens_in(room).next().is_some() || !patrols::standing_in(here, room).is_empty()
}

pub fn hostile_keepers(here: Here<'_>) -> impl Iterator<Item = PuzzleId> {
    puzzles::all(here).filter(move |&keeper| {
        puzzles::consequence(&here.world[keeper]) == Some(Consequence::BecomeHostile)
            && here.puzzle_state(keeper).failure.as_ref().is_some_and(|failure| !failure.cowed)
            && !puzzles::is_solved(here, keeper)
            && !here.shared().is_finished()
    })
}

pub fn foes(here: Here) -> Vec<Foe> {
    wardens(here).chain(hostile_keepers(here).map(Foe::Keeper)).collect()
}

/// Whose racket in another room a warden is on its way to. It then heeds nobody else.
pub fn lured_by(here: Here, foe: Foe) -> Option<CharacterId> {
    let lure = patrols::lure(here).filter(|_| patrols::is_noise_drowned(here))?;
    let has_heard = match foe {
        Foe::Warden(_) => true,
        Foe::Patrol(patrol) => lure.patrols.contains(&patrols::get(here, patrol).id),
        Foe::Keeper(_) => false,
    };
    has_heard.then_some(lure.by)
}

/// The wardens here that no lure has drawn off.
pub fn watchful(here: Here<'_>) -> impl Iterator<Item = Foe> {
    wardens(here).filter(move |&warden| lured_by(here, warden).is_none())
}

pub fn threats(here: Here) -> Vec<Foe> {
    watchful(here).chain(hostile_keepers(here).map(Foe::Keeper)).collect()
}

/// Whether a foe strikes at a player each turn. A warden has no quarrel with the quiet.
pub fn is_after(here: Here, foe: Foe, player: &Player) -> bool {
    !player.member.hidden
        && (matches!(foe, Foe::Keeper(_)) || player.is_wanted(here.now.turn))
        && lured_by(here, foe).is_none()
}

/// Whether the next turn will hurt anyone.
pub fn is_pressing(here: Here) -> bool {
    let has_prey = |&foe: &Foe| here.players().any(|player| is_after(here, foe, player));
    !live_hazards(here).is_empty() || foes(here).iter().any(has_prey)
}

pub fn is_dangerous(here: Here) -> bool {
    !foes(here).is_empty() || !live_hazards(here).is_empty()
}
