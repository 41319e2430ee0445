//! Puts rooms on a grid as their exits point. Stairs, and rooms that would overlap, begin a new sheet.

use std::collections::{HashSet, VecDeque};

use indexmap::IndexMap;

use crate::content::Dungeon;

/// A column and a row.
pub type MapCell = [i32; 2];

/// The cell of each room by its index in the pack, those nearest the start first.
pub fn cells(dungeon: &Dungeon) -> IndexMap<usize, MapCell> {
    let rooms = dungeon.rooms.len();
    let mut placed = vec![false; rooms];
    let mut seeds: VecDeque<_> =
        dungeon.rooms.get_index_of(&dungeon.header.start).into_iter().collect();
    let mut strays = 0..rooms;
    let mut shelf = Shelf { width: 7.max(2 * (rooms as i32).isqrt()), next: [0, 0], bottom: 0 };
    let mut cells = IndexMap::new();
    while let Some(seed) = seeds.pop_front().or_else(|| strays.next()) {
        if !placed[seed] {
            let sheet = sheet(dungeon, seed, &mut placed, &mut seeds);
            let [right, down] = shelf.make_room(&sheet);
            cells.extend(sheet.into_iter().map(|(room, [x, y])| (room, [x + right, y + down])));
        }
    }
    cells
}

fn sheet(
    dungeon: &Dungeon,
    seed: usize,
    placed: &mut [bool],
    seeds: &mut VecDeque<usize>,
) -> Vec<(usize, MapCell)> {
    let (mut sheet, mut taken, mut next) = (vec![(seed, [0, 0])], HashSet::from([[0, 0]]), 0);
    placed[seed] = true;
    while let Some(&(room, [x, y])) = sheet.get(next) {
        for (direction, exit) in &dungeon.rooms[room].exits {
            let Some(to) = dungeon.rooms.get_index_of(&exit.to).filter(|&to| !placed[to]) else {
                continue;
            };
            let [east, south, _] = direction.offset();
            if taken.insert([x + east, y + south]) {
                placed[to] = true;
                sheet.push((to, [x + east, y + south]));
            } else {
                seeds.push_back(to);
            }
        }
        next += 1;
    }
    sheet
}

/// Sheets stand side by side, in rows.
struct Shelf {
    width: i32,
    next: MapCell,
    bottom: i32,
}

impl Shelf {
    /// How far to move the sheet.
    fn make_room(&mut self, sheet: &[(usize, MapCell)]) -> MapCell {
        let span = |axis: usize| {
            sheet
                .iter()
                .fold((0, 0), |(low, high), (_, cell)| (cell[axis].min(low), cell[axis].max(high)))
        };
        let ((left, right), (top, bottom)) = (span(0), span(1));
        if self.next[0] > 0 && self.next[0] + right - left >= self.width {
            self.next = [0, self.bottom];
        }
        let [x, y] = self.next;
        self.next[0] += right - left + 1;
        self.bottom = self.bottom.max(y + bottom - top + 1);
        [x - left, y - top]
    }
}
