//! Lays the rooms that the party has seen on a grid.

use std::collections::{HashMap, HashSet, VecDeque};

use indexmap::IndexMap;

use crate::content::format::{Exit, Room};
use crate::game::scene::Scene;
use crate::game::view::{MapExit, MapRoom, MapView};
use crate::rules::Id;

const ROOMS_SHOWN: usize = 150;
const PEOPLE_NAMED: usize = 8;

type Cell = [i32; 3];

impl<'a> Scene<'a> {
    pub fn map_view(&self) -> MapView {
        let cells = self.lay_out();
        let centre = cells.get(&self.here.id).copied().unwrap_or_default();
        let distance =
            |cell: &Cell| (0..3).map(|axis| (cell[axis] - centre[axis]).abs()).sum::<i32>();
        let mut placed: Vec<_> = cells.into_iter().collect();
        if placed.len() > ROOMS_SHOWN {
            placed.sort_by_key(|(_, cell)| distance(cell));
            placed.truncate(ROOMS_SHOWN);
        }
        let mut people = self.whereabouts();
        let room = |(id, cell): (&Id, Cell)| {
            Some(self.map_room(
                self.dungeon.rooms.get(id)?,
                cell,
                people.remove(id).unwrap_or_default(),
            ))
        };
        MapView {
            dungeon: self.dungeon.header.name.clone(),
            rooms: placed.into_iter().filter_map(room).collect(),
        }
    }

    /// This room knows its own people better than the coordinator does.
    fn whereabouts(&self) -> HashMap<&Id, Vec<String>> {
        let away = self.live.shared.online().filter(|other| {
            !self.live.players.contains_key(&other.id) && other.room != self.here.id
        });
        let here = self.live.players.values().map(|player| (player.room(), player.name()));
        let mut people: HashMap<_, Vec<_>> = HashMap::new();
        for (room, name) in here.chain(away.map(|other| (&other.room, &*other.name))) {
            let names = people.entry(room).or_default();
            if names.len() < PEOPLE_NAMED {
                names.push(name.to_owned());
            }
        }
        people
    }

    fn map_room(&self, room: &'a Room, [x, y, z]: Cell, people: Vec<String>) -> MapRoom {
        let exit = |(direction, exit): (_, &Exit)| MapExit {
            direction,
            to: self.ledger().visited.contains(&exit.to).then(|| exit.to.clone()),
            shut: self.barrier(room, direction).is_some(),
        };
        let unsolved =
            self.dungeon.puzzles_in(room).filter(|puzzle| !self.is_solved(&puzzle.def.id));
        MapRoom {
            id: room.id.clone(),
            name: room.name.clone(),
            x,
            y,
            z,
            biome: self.dungeon.biome(room),
            here: room.id == self.here.id,
            sanctuary: self.dungeon.is_sanctuary(&room.id),
            unsolved: unsolved.map(|puzzle| puzzle.def.name.clone()).collect(),
            people,
            warden: self.live.shared.wardens_in(&room.id).next().is_some(),
            exits: self.exits_of(room).into_iter().map(exit).collect(),
        }
    }

    /// Follows exits from the start. A room whose cell is taken moves on in the same direction, and
    /// one that no seen exit leads to begins a new patch to the east.
    fn lay_out(&self) -> IndexMap<&Id, Cell> {
        let visited = &self.ledger().visited;
        let (mut cells, mut taken) = (IndexMap::<&Id, Cell>::new(), HashSet::new());
        let mut east_edge = -2;
        for root in visited.get(&self.dungeon.header.start).into_iter().chain(visited.iter()) {
            let mut queue = VecDeque::from([(root, [east_edge + 1, 0, 0], [1, 0, 0])]);
            while let Some((id, mut cell, step)) = queue.pop_front() {
                let Some(room) = self.dungeon.rooms.get(id).filter(|_| !cells.contains_key(id))
                else {
                    continue;
                };
                loop {
                    cell = [0, 1, 2].map(|axis| cell[axis] + step[axis]);
                    if taken.insert(cell) {
                        break;
                    }
                }
                cells.insert(id, cell);
                east_edge = east_edge.max(cell[0]);
                let onward = self
                    .exits_of(room)
                    .into_iter()
                    .filter_map(|(way, exit)| Some((visited.get(&exit.to)?, cell, way.offset())));
                queue.extend(onward);
            }
        }
        cells
    }
}
