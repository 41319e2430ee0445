//! The ways out of a room, and what shuts them.

use std::collections::VecDeque;

use indexmap::IndexMap;

use super::{Here, puzzles};
use crate::content::format::Direction;
use crate::game::event::Ways;
use crate::game::state::Leg;
use crate::rules::character::CharacterId;
use crate::world::{Flag, PuzzleId, RoomId, Sight, Thing, Trigger};

/// The exits of any room that the party knows of, and where each leads.
pub fn exits(here: Here<'_>, room: RoomId) -> impl Iterator<Item = (Direction, RoomId)> {
    let known = here.world[room].exits.iter();
    let known = known.filter(move |(way, _)| here.shows(None, Sight::Exit(room, **way)));
    known.filter_map(|(&way, exit)| Some((way, here.world.find(&exit.to)?)))
}

pub fn is_visited(here: Here, room: RoomId) -> bool {
    here.is_set(None, Flag::Visited(room))
}

/// This room's exits to rooms that the party has not seen.
pub fn unexplored(here: Here) -> Vec<Direction> {
    exits(here, here.id).filter(|&(_, to)| !is_visited(here, to)).map(|(way, _)| way).collect()
}

/// The first thing that keeps an exit shut.
pub fn barrier(here: Here, room: RoomId, direction: Direction) -> Option<Thing> {
    here.unmet(Trigger::Walk(room, direction))?.first().map(|flag| flag.subject())
}

/// Whether a way is open only because this player is holding something.
pub fn shuts_on_letting_go(here: Here, who: CharacterId, direction: Direction) -> bool {
    let own = here.player(who).visit.holding.map(Flag::Held);
    let without = |flag| Some(flag) != own && here.is_set(None, flag);
    let walk = here.world.rule(Trigger::Walk(here.id, direction));
    walk.is_some_and(|walk| !walk.condition.holds(&without))
}

/// Where the side ways from this room lead.
pub fn side_ways(here: Here) -> Vec<RoomId> {
    side_ways_from(here, here.id)
}

pub(super) fn side_ways_from(here: Here, room: RoomId) -> Vec<RoomId> {
    let room = &here.world[room];
    let is_own = |puzzle| room.puzzles.contains(puzzle) || room.npcs.contains(puzzle);
    let ways = here.progress().ways.iter().filter(|(puzzle, _)| is_own(puzzle));
    ways.filter_map(|(_, to)| here.world.find(to)).collect()
}

/// The shortest walk to `goal` by open ways through rooms that the party has seen, last leg first.
pub fn route(here: Here, goal: RoomId) -> Option<Vec<Leg>> {
    let came_by = explore(here, Some(goal));
    let legs = std::iter::successors(Some(came_by.get(&goal)?), |(from, _)| came_by.get(from));
    Some(legs.map(|&(_, leg)| leg).collect())
}

/// This room, then every other that such a walk reaches, nearest first.
pub fn within_reach(here: Here) -> Vec<RoomId> {
    std::iter::once(here.id).chain(explore(here, None).into_keys()).collect()
}

/// How each room is first reached, as far as `goal`.
fn explore(here: Here, goal: Option<RoomId>) -> IndexMap<RoomId, (RoomId, Leg)> {
    let (mut came_by, mut queue) = (IndexMap::new(), VecDeque::from([here.id]));
    while goal.is_none_or(|goal| !came_by.contains_key(&goal))
        && let Some(room) = queue.pop_front()
    {
        let open = exits(here, room).filter(|&(way, _)| barrier(here, room, way).is_none());
        let side = side_ways_from(here, room).into_iter().map(|to| (Leg::SideWay(to), to));
        for (leg, to) in open.map(|(way, to)| (Leg::Exit(way), to)).chain(side) {
            if to != here.id && is_visited(here, to) && !came_by.contains_key(&to) {
                came_by.insert(to, (room, leg));
                queue.push_back(to);
            }
        }
    }
    came_by
}

/// What is shut at one moment, to compare with a later one.
pub struct Closures {
    locked: Vec<PuzzleId>,
    shut: Vec<Direction>,
    has_light: bool,
}

impl Closures {
    pub fn of(here: Here) -> Self {
        let mut locked = puzzles::unsolved(here);
        locked.retain(|&puzzle| puzzles::is_locked(here, puzzle));
        let shut = here.room.exits.keys().filter(|&&way| barrier(here, here.id, way).is_some());
        Self { locked, shut: shut.copied().collect(), has_light: here.has_light() }
    }

    /// What has opened and shut since.
    pub fn changes(&self, here: Here) -> Ways {
        let (before, now) = (self, Self::of(here));
        let only_in = |these: &Self, those: &Self| {
            let known = exits(here, here.id).map(|(way, _)| way);
            let ways = known.filter(|way| these.shut.contains(way) && !those.shut.contains(way));
            let locks = these.locked.iter().copied().filter(|&puzzle| {
                !those.locked.contains(&puzzle) && !puzzles::is_solved(here, puzzle)
            });
            (ways.collect(), locks.collect())
        };
        let ((opened, unlocked), (shut, locked)) = (only_in(before, &now), only_in(&now, before));
        let is_newly_lit = now.has_light && !before.has_light;
        Ways {
            opened,
            shut,
            unlocked,
            locked: if is_newly_lit { Vec::new() } else { locked },
            is_newly_lit,
        }
    }
}
