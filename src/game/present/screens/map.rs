//! The rooms that the party has seen, on a grid, with who is where.

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::{Arc, PoisonError};

use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::patrols;
use crate::game::query::{Here, puzzles, ways};
use crate::game::state::{DrawnMap, Player};
use crate::game::view::{MapExit, MapRoom, MapView};
use crate::world::{ObjectId, RoomId};

const ROOMS_SHOWN: usize = 150;
const PEOPLE_NAMED: usize = 8;

type Position = [i32; 3];

/// The delve's map, with this room marked. A room knows its own people better than the
/// coordinator does.
pub fn view(here: Here) -> MapView {
    let mut rooms = drawn(here).to_vec();
    let mut centre = Position::default();
    if let Some(own) = rooms.iter_mut().find(|room| room.id == here.room.id) {
        let staying = here.players().filter(|player| !player.is_departing());
        let people = staying.take(PEOPLE_NAMED).map(|player| player.name().to_owned()).collect();
        centre = [own.x, own.y, own.z];
        *own = Arc::new(MapRoom { here: true, people, ..MapRoom::clone(own) });
    }
    if rooms.len() > ROOMS_SHOWN {
        let [x, y, z] = centre;
        rooms.sort_by_key(|room| (room.x - x).abs() + (room.y - y).abs() + (room.z - z).abs());
        rooms.truncate(ROOMS_SHOWN);
    }
    // Patrols move with the turn, so they are no part of the drawing that rooms share.
    let patrols = patrols::views(here, &rooms);
    for room in &mut rooms {
        if patrols.iter().any(|patrol| patrol.at.as_ref() == Some(&room.id)) {
            Arc::make_mut(room).warden = true;
        }
    }
    MapView {
        dungeon: here.world.dungeon.header.name.clone(),
        rooms,
        patrols,
        plain: here.is_plain(),
    }
}

/// The map that the delve's rooms share, drawn again only as far as it has changed. Its rooms keep
/// their `Arc`s while they stay the same, which is what makes two maps quick to compare.
pub fn drawn(here: Here) -> Arc<[Arc<MapRoom>]> {
    let (shared, held) = (here.shared(), held(here));
    let mut kept = shared.drawn.map.lock().unwrap_or_else(PoisonError::into_inner);
    let charted =
        kept.as_ref().filter(|it| it.ledger.has_the_same_ways(here.ledger()) && it.held == held);
    let mut rooms = match charted {
        Some(last)
            if Arc::ptr_eq(&last.roster, &shared.party)
                && Arc::ptr_eq(&last.wardens, &shared.wardens) =>
        {
            return last.rooms.clone();
        }
        Some(last) => last.rooms.to_vec(),
        None => chart(here, kept.as_ref().map_or(&[], |last| &last.rooms)),
    };
    people(here, &mut rooms);
    let (ledger, roster, wardens) =
        (here.ledger().clone(), shared.party.clone(), shared.wardens.clone());
    kept.insert(DrawnMap { ledger, held, roster, wardens, rooms: rooms.into() }).rooms.clone()
}

/// What is being held, and so may keep a way open.
fn held(here: Here) -> Vec<ObjectId> {
    let far = here.shared().holders.iter().filter(|other| other.room != here.room.id);
    let near = here.players().filter_map(|player: &Player| player.visit.holding);
    let mut held: Vec<_> = far.filter_map(|other| other.holding).chain(near).collect();
    held.sort_unstable();
    held
}

fn people(here: Here, rooms: &mut [Arc<MapRoom>]) {
    let mut whereabouts = HashMap::<&str, Vec<&str>, RandomState>::default();
    for companion in here.shared().online() {
        whereabouts.entry(&companion.room).or_default().push(&companion.name);
    }
    for room in rooms {
        let people = whereabouts.get(room.id.as_str()).into_iter().flatten().take(PEOPLE_NAMED);
        let warden = here.shared().wardens_in(&room.id).next().is_some();
        if room.warden != warden || !people.clone().eq(&room.people) {
            let people = people.map(|&name| name.to_owned()).collect();
            *room = Arc::new(MapRoom { people, warden, ..MapRoom::clone(room) });
        }
    }
}

/// Every seen room with its exits and puzzles. Those that are as they were in `last` are kept.
fn chart(here: Here, last: &[Arc<MapRoom>]) -> Vec<Arc<MapRoom>> {
    let last: HashMap<_, _> = last.iter().map(|room| (&room.id, room)).collect();
    let dungeon = &here.world.dungeon;
    let draw = |(id, [x, y, z]): (RoomId, Position)| {
        let (room, before) = (&here.world[id], last.get(here.world.written(id)).copied());
        let exit = |(direction, to)| MapExit {
            direction,
            to: ways::is_visited(here, to).then(|| here.world.written(to).clone()),
            shut: ways::barrier(here, id, direction).is_some(),
        };
        let unsolved = puzzles::known_in(here, room)
            .filter(|it| !here.progress().is_solved(dungeon, &it.def.id));
        let drawn = MapRoom {
            id: room.id.clone(),
            name: room.name.clone(),
            x,
            y,
            z,
            biome: dungeon.biome(room),
            here: false,
            sanctuary: dungeon.is_sanctuary(&room.id) && !dungeon.is_plain(),
            unsolved: unsolved.map(|puzzle| puzzle.def.name.clone()).collect(),
            people: before.map(|it| it.people.clone()).unwrap_or_default(),
            warden: before.is_some_and(|it| it.warden),
            exits: ways::exits(here, id).map(exit).collect(),
        };
        before.filter(|before| ***before == drawn).cloned().unwrap_or_else(|| Arc::new(drawn))
    };
    lay_out(here).into_iter().map(draw).collect()
}

/// Follows exits from the start. A room whose cell is taken moves on in the same direction, and
/// one that no seen exit leads to begins a new patch to the east.
fn lay_out(here: Here) -> IndexMap<RoomId, Position> {
    let visited = &here.ledger().visited;
    let roots = visited.get(&here.world.dungeon.header.start).into_iter().chain(visited.iter());
    let (mut cells, mut taken) = (IndexMap::new(), HashSet::new());
    let mut east_edge = -2;
    for root in roots.filter_map(|id| here.world.find(id)) {
        let mut queue = VecDeque::from([(root, [east_edge + 1, 0, 0], [1, 0, 0])]);
        while let Some((room, mut cell, step)) = queue.pop_front() {
            if cells.contains_key(&room) {
                continue;
            }
            loop {
                cell = [0, 1, 2].map(|axis| cell[axis] + step[axis]);
                if taken.insert(cell) {
                    break;
                }
            }
            cells.insert(room, cell);
            east_edge = east_edge.max(cell[0]);
            let onward = ways::exits(here, room).filter(|&(_, to)| ways::is_visited(here, to));
            queue.extend(onward.map(|(way, to)| (to, cell, way.offset())));
        }
    }
    cells
}
