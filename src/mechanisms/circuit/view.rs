//! A circuit on the general grid. Powered wire is drawn doubled.

use super::SPIN;
use super::wiring::{SETTLED, Wiring, facing, meet, opposite, points};
use crate::mechanisms::Kind;
use crate::mechanisms::deduction::{MARK, Sheet, WIPE};
use crate::mechanisms::grid::{Cell, Face, FaceState, GridView, Tally, Tap, Tool};

/// By wires.
pub const THIN: [char; 16] =
    [' ', '╵', '╶', '└', '╷', '│', '┌', '├', '╴', '┘', '─', '┴', '┐', '┤', '┬', '┼'];
const THICK: [char; 16] =
    [' ', '╹', '╺', '┗', '╻', '┃', '┏', '┣', '╸', '┛', '━', '┻', '┓', '┫', '┳', '╋'];
/// The tint of whatever is powered.
const LIVE: u8 = 1;

pub fn of(wiring: &Wiring, sheet: &Sheet) -> GridView {
    let (grid, powered) = (wiring.grid, wiring.powered(sheet));
    let is_settled = |cell: usize| sheet.marks[cell] == SETTLED;
    let sides = |cell: usize| (0..4).filter(move |&side| points(sheet.entries[cell], side));
    let is_loose = |cell: usize, side| {
        wiring
            .beyond(cell, side)
            .is_none_or(|next| is_settled(next) && !points(sheet.entries[next], opposite(side)))
    };
    let is_in_loop = |cell: usize, side| {
        wiring.beyond(cell, side).filter(|&next| meet(sheet, cell, side, next)).is_some_and(
            |next| {
                wiring.reach(cell, |from, side, to| {
                    (from, to) != (cell, next) && meet(sheet, from, side, to)
                }) & 1 << next
                    != 0
            },
        )
    };
    let loose =
        grid.all_where(|cell| is_settled(cell) && sides(cell).any(|side| is_loose(cell, side)));
    let looped = grid.all_where(|cell| sides(cell).any(|side| is_in_loop(cell, side)));
    let face = |at: Cell| {
        let cell = grid.index(at);
        let state = match () {
            () if (loose | looped) & 1 << cell != 0 => FaceState::Broken,
            () if is_settled(cell) => FaceState::Fixed,
            () => FaceState::Plain,
        };
        let tap = if is_settled(cell) { Tap::Send(WIPE.with(at).to_string()) } else { Tap::Tool };
        Face {
            state,
            tap,
            ..tile(sheet.entries[cell], powered & 1 << cell != 0, cell == wiring.source())
        }
    };
    let faults = [
        (looped, "There is a loop through"),
        (loose, "A marked tile has a wire that can meet nothing:"),
    ];
    let faults = faults.into_iter().filter(|(cells, _)| *cells != 0);
    let unpowered = grid.names(grid.all_where(|it| powered & 1 << it == 0));
    GridView {
        tools: vec![
            Tool { repeats: true, ..Tool::new("Turn", SPIN) },
            Tool::new("Mark as right", MARK),
        ],
        notes: faults.map(|(cells, what)| format!("{what} {}.", grid.names(cells))).collect(),
        caption: format!("Tiles of wire, powered from {}", grid.cell(wiring.source())).into(),
        remaining: format!("Not powered: {unpowered}."),
        tally: Tally {
            done: powered.count_ones(),
            total: grid.area() as u32,
            what: "tiles powered".into(),
            ..Tally::default()
        },
        ..GridView::new(Kind::Circuit, "", grid, face)
    }
}

fn tile(wires: u8, is_live: bool, is_source: bool) -> Face {
    let [north, east, south, west] = [0, 1, 2, 3].map(|side| points(wires, side));
    let arm = |is_there, wire| if is_there { wire } else { ' ' };
    let (glyphs, wire, middles) = match is_live {
        true => (THICK, '=', ['=', '"', ';', 'H']),
        false => (THIN, '-', ['-', '\'', ',', '|']),
    };
    let (bar, middle) = (glyphs[0b1010], middles[usize::from(north) + 2 * usize::from(south)]);
    let middle = if wires.count_ones() == 1 && (east || west) { 'o' } else { middle };
    let arms =
        [(north, "V0"), (east, "H24"), (south, "V24"), (west, "H0")].into_iter().filter(|it| it.0);
    let hub = match () {
        () if is_source => "M7 7h10v10H7z",
        () if wires.count_ones() == 1 => "M9 12a3 3 0 1 0 6 0 3 3 0 1 0-6 0",
        () => "",
    };
    let power = if is_source {
        " source"
    } else if is_live {
        " powered"
    } else {
        ""
    };
    Face {
        text: String::from_iter([arm(west, bar), glyphs[usize::from(wires)], arm(east, bar)])
            .into(),
        path: Some(
            (arms.map(|(_, line)| format!("M12 12{line}")).collect::<String>() + hub).into(),
        ),
        tint: is_live.then_some(LIVE),
        ..Face::new(
            String::from_iter([arm(west, wire), middle, arm(east, wire)]),
            facing(wires).join("-") + power,
        )
    }
}
