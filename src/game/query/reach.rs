//! Where the party can still walk, so that no deed for several players waits for the impossible.

use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};

use super::{Here, company, ways};
use crate::rules::Id;
use crate::world::{RoomId, Trigger};

/// The most levers that one interaction may have.
const MOST_LEVERS: usize = 6;

/// This room, then those that ways open for good lead to. A way that is only held open may shut.
fn rooms_from(here: Here<'_>, start: RoomId) -> impl Iterator<Item = RoomId> {
    let (mut seen, mut queue) = (HashSet::from([start]), VecDeque::from([start]));
    std::iter::from_fn(move || {
        let room = queue.pop_front()?;
        let is_set = |flag| here.ledger().is_set(here.world, flag);
        let open = ways::exits(here, room)
            .filter(|&(way, _)| here.world.condition(Trigger::Walk(room, way)).holds(&is_set));
        let onward = open.map(|(_, to)| to).chain(ways::side_ways_from(here, room));
        queue.extend(onward.filter(|&to| seen.insert(to)));
        Some(room)
    })
}

pub fn can_walk(here: Here, from: &Id, to: RoomId) -> bool {
    here.world.find(from).is_some_and(|from| rooms_from(here, from).any(|room| room == to))
}

/// One bit for each lever that can be reached. One that nobody has worked yet counts: nothing
/// happens until somebody has got to it.
fn levers_from(here: Here, from: &Id, levers: &[Id]) -> u8 {
    let bits = |has: &dyn Fn(&Id) -> bool| {
        levers.iter().rev().fold(0, |bits, lever| bits << 1 | u8::from(has(lever)))
    };
    let (all, mut found) = (bits(&|_| true), bits(&|it| !here.progress().worked.contains(it)));
    for room in here.world.find(from).into_iter().flat_map(|from| rooms_from(here, from)) {
        found |= bits(&|it| here.world.dungeon.homes(it).contains(here.world.written(room)));
        if found == all {
            break;
        }
    }
    found
}

/// The most of these levers at which different players of the party that is present could stand.
pub fn levers_manned(here: Here, levers: &[Id]) -> usize {
    let levers = &levers[..levers.len().min(MOST_LEVERS)];
    let (mut by_room, mut manned, mut most) = (HashMap::new(), BTreeSet::from([0u8]), 0);
    for player in company::at_hand(here) {
        let own =
            *by_room.entry(player.room).or_insert_with_key(|it| levers_from(here, it, levers));
        let choices = (0..levers.len()).map(|nth| own & (1 << nth));
        manned = manned.iter().flat_map(|set| choices.clone().map(move |it| set | it)).collect();
        most = manned.iter().map(|set| set.count_ones() as usize).max().unwrap_or(0);
        if most == levers.len() {
            break;
        }
    }
    most
}
