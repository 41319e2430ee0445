//! The rooms that the party has seen, on a grid, with who is where.

use std::collections::VecDeque;
use std::sync::{Arc, PoisonError};

use super::patrols;
use crate::game::query::{Here, puzzles, ways};
use crate::game::state::{DrawnMap, MapSheet, Player};
use crate::game::view::{MapExit, MapRoom, MapView};
use crate::rules::{QuickMap, QuickSet};
use crate::world::{ObjectId, RoomId};

const ROOMS_SHOWN: usize = 150;
/// A panel shows a larger map round the middle of the viewer's block of cells, which is this wide, so
/// that most steps leave it as it was. Fewer than `ROOMS_SHOWN` cells are as near as their own.
const BLOCK: i32 = 4;
const SHEETS_KEPT: usize = 128;
const PEOPLE_NAMED: usize = 8;

type Position = [i32; 3];

pub fn panel(here: Here) -> MapView {
    marked(here, drawn(here).to_vec())
}

/// A terminal centres it on the viewer, so it is drawn round their own cell.
pub fn view(here: Here) -> MapView {
    marked(here, drawn_round_block(here, 1).to_vec())
}

/// The delve's map, with this room marked. A room knows its own people better than the
/// coordinator does.
fn marked(here: Here, mut rooms: Vec<Arc<MapRoom>>) -> MapView {
    if let Some(own) = rooms.iter_mut().find(|room| room.id == here.room.id) {
        let staying = here.players().filter(|player| !player.is_departing());
        let people = staying.take(PEOPLE_NAMED).map(|player| player.name().into()).collect();
        *own = Arc::new(MapRoom { here: true, people, ..MapRoom::clone(own) });
    }
    // Patrols move with the turn, so they are no part of the drawing that rooms share.
    let patrols = patrols::views(here, &rooms);
    for room in &mut rooms {
        if patrols.iter().any(|patrol| patrol.at.as_deref() == Some(&room.id)) {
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
    drawn_round_block(here, BLOCK)
}

fn drawn_round_block(here: Here, width: i32) -> Arc<[Arc<MapRoom>]> {
    let (shared, held) = (here.shared(), held(here));
    let mut kept = shared.drawn.map.lock().unwrap_or_else(PoisonError::into_inner);
    let outdated =
        kept.take_if(|it| !it.ledger.has_the_same_ways(here.ledger()) || it.held != held);
    let map = kept.get_or_insert_with(|| lay_out(here, held));
    let centre = match map.places.get(&here.id).filter(|_| map.layout.len() > ROOMS_SHOWN) {
        Some(&[x, y, z]) => {
            [x - x.rem_euclid(width) + width / 2, y - y.rem_euclid(width) + width / 2, z]
        }
        None => Position::default(),
    };
    let mut rooms = match map.sheets.get(&centre) {
        Some(last)
            if Arc::ptr_eq(&last.roster, &shared.party)
                && Arc::ptr_eq(&last.wardens, &shared.wardens) =>
        {
            return last.rooms.clone();
        }
        Some(last) => last.rooms.to_vec(),
        None => {
            let last = outdated.as_ref().and_then(|it| it.sheets.get(&centre));
            chart(here, nearest(&map.layout, centre), last.map_or(&[], |it| &it.rooms))
        }
    };
    people(here, &mut rooms);
    if map.sheets.len() == SHEETS_KEPT {
        map.sheets.clear();
    }
    let (roster, wardens, rooms) = (shared.party.clone(), shared.wardens.clone(), Arc::from(rooms));
    map.sheets.insert(centre, MapSheet { roster, wardens, rooms: Arc::clone(&rooms) });
    rooms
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
    let mut whereabouts = QuickMap::<&str, Vec<&str>>::default();
    for companion in here.shared().online() {
        whereabouts.entry(&companion.room).or_default().push(&companion.name);
    }
    for room in rooms {
        let people = whereabouts.get(room.id.as_str()).into_iter().flatten().take(PEOPLE_NAMED);
        let warden = here.shared().wardens_in(&room.id).next().is_some();
        if room.warden != warden || !people.clone().eq(&room.people) {
            let people = people.map(|&name| name.into()).collect();
            *room = Arc::new(MapRoom { people, warden, ..MapRoom::clone(room) });
        }
    }
}

/// The rooms nearest to `centre`, in the order of the layout.
fn nearest(layout: &[(RoomId, Position)], centre: Position) -> Vec<(RoomId, Position)> {
    let mut shown: Vec<_> = (0..layout.len()).collect();
    if shown.len() > ROOMS_SHOWN {
        let apart =
            |cell: Position| (0..3).map(|axis| cell[axis].abs_diff(centre[axis])).sum::<u32>();
        shown.select_nth_unstable_by_key(ROOMS_SHOWN, |&nth| (apart(layout[nth].1), nth));
        shown.truncate(ROOMS_SHOWN);
        shown.sort_unstable();
    }
    shown.into_iter().map(|nth| layout[nth]).collect()
}

/// These rooms with their exits and puzzles. Those that are as they were in `last` are kept.
fn chart(here: Here, rooms: Vec<(RoomId, Position)>, last: &[Arc<MapRoom>]) -> Vec<Arc<MapRoom>> {
    let last: QuickMap<_, _> = last.iter().map(|room| (room.id.as_str(), room)).collect();
    let dungeon = &here.world.dungeon;
    let draw = |(id, [x, y, z]): (RoomId, Position)| {
        let (room, before) = (&here.world[id], last.get(here.world.written(id).as_str()).copied());
        let exit = |(direction, to)| MapExit {
            direction,
            to: ways::is_visited(here, to).then(|| here.world.written(to).into()),
            shut: ways::barrier(here, id, direction).is_some(),
        };
        let unsolved = puzzles::known_in(here, room)
            .filter(|it| !here.progress().is_solved(dungeon, &it.def.id));
        let drawn = MapRoom {
            id: room.id.as_str().into(),
            name: room.name.as_str().into(),
            x,
            y,
            z,
            biome: dungeon.biome(room),
            here: false,
            sanctuary: dungeon.is_sanctuary(&room.id) && !dungeon.is_plain(),
            unsolved: unsolved.map(|puzzle| puzzle.def.name.as_str().into()).collect(),
            people: before.map(|it| it.people.clone()).unwrap_or_default(),
            warden: before.is_some_and(|it| it.warden),
            exits: ways::exits(here, id).map(exit).collect(),
        };
        before.filter(|before| ***before == drawn).cloned().unwrap_or_else(|| Arc::new(drawn))
    };
    rooms.into_iter().map(draw).collect()
}

/// Follows exits from the start. A room whose cell is taken moves on in the same direction, and
/// one that no seen exit leads to begins a new patch to the east.
fn lay_out(here: Here, held: Vec<ObjectId>) -> DrawnMap {
    let visited = &here.ledger().visited;
    let roots = visited.get(&here.world.dungeon.header.start).into_iter().chain(visited.iter());
    let roots: Vec<RoomId> = roots.filter_map(|id| here.world.find(id)).collect();
    let mut unplaced: QuickSet<_> = roots.iter().copied().collect();
    let (mut layout, mut taken, mut queue) = (Vec::new(), QuickSet::default(), VecDeque::new());
    let mut east_edge = -2;
    for root in roots {
        queue.push_back((root, [east_edge + 1, 0, 0], [1, 0, 0]));
        while let Some((room, mut cell, step)) = queue.pop_front() {
            if !unplaced.remove(&room) {
                continue;
            }
            loop {
                cell = [0, 1, 2].map(|axis| cell[axis] + step[axis]);
                if taken.insert(cell) {
                    break;
                }
            }
            layout.push((room, cell));
            east_edge = east_edge.max(cell[0]);
            queue.extend(ways::exits(here, room).map(|(way, to)| (to, cell, way.offset())));
        }
    }
    let (ledger, places) = (here.ledger().clone(), layout.iter().copied().collect());
    DrawnMap { ledger, held, layout, places, sheets: QuickMap::default() }
}
