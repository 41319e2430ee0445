//! How a Lamps board is worked out.

use super::hall::{Hall, LAMP, Light, NO_LAMP};
use crate::mechanisms::Difficulty::{Easy, Hard, Normal};
use crate::mechanisms::deduction::{Finding, Sheet, Stroke, Technique};
use crate::mechanisms::grid::{CellSet, Part, members};
use crate::rules::text::count;

pub const ALL: &[Technique<Hall>] = &[
    Technique {
        name: "No room to spare",
        sentence: "a wall with only as many free sides as it needs lamps has one on each.",
        grade: Easy,
        find: no_room_to_spare,
    },
    Technique {
        name: "Last light",
        sentence: "a dark cell that can be lit from only one place has its lamp there.",
        grade: Easy,
        find: last_light,
    },
    Technique {
        name: "Dead end",
        sentence: "no lamp stands where it would leave a wall short, or a cell that nothing can light.",
        grade: Normal,
        find: |hall, sheet, cell| suppose(hall, sheet, cell, 0),
    },
    Technique {
        name: "Knock-on",
        sentence: "no lamp stands where it would force others that then break a rule.",
        grade: Hard,
        find: |hall, sheet, cell| suppose(hall, sheet, cell, 1),
    },
];

/// The free sides of a wall that needs them all.
fn needed(hall: &Hall, light: &Light, wall: usize, number: u32) -> CellSet {
    let free = hall.beside[wall] & light.open;
    if (hall.beside[wall] & light.lamps | free).count_ones() == number { free } else { 0 }
}

fn no_room_to_spare<'a>(hall: &'a Hall, sheet: &'a Sheet, wall: usize) -> Option<Finding<'a>> {
    let (number, at) = (hall.number(wall)?, hall.grid.cell(wall));
    let free = needed(hall, &hall.light(sheet), wall, number);
    Finding::of(Part::Cell(at), members(free).map(|it| Stroke::Put(it, LAMP)), move || {
        let more = count(free.count_ones(), "more lamp");
        format!(
            "The {number} at {at} needs {more}, and can have one only at {}.",
            hall.grid.names(free)
        )
    })
}

fn last_light<'a>(hall: &'a Hall, sheet: &'a Sheet, cell: usize) -> Option<Finding<'a>> {
    let (light, at) = (hall.light(sheet), hall.grid.cell(cell));
    let source = Some(hall.sources(&light, cell))
        .filter(|it| light.dark & 1 << cell != 0 && it.count_ones() == 1)?;
    Finding::of(Part::Cell(at), members(source).map(|it| Stroke::Put(it, LAMP)), move || {
        format!(
            "Cell {at} is dark. Only {} can light it: every other cell in its sight is lit, marked, or beside a wall that has its lamps.",
            hall.grid.names(source)
        )
    })
}

/// Supposes a lamp, and then for some rounds all that it forces.
fn suppose<'a>(
    hall: &'a Hall,
    sheet: &'a Sheet,
    cell: usize,
    rounds: usize,
) -> Option<Finding<'a>> {
    let before = Some(hall.light(sheet)).filter(|it| it.open & 1 << cell != 0)?;
    let mut light = hall.with(before, 1 << cell);
    for _ in 0..rounds {
        let by_walls =
            hall.numbers.iter().map(|&(wall, number)| needed(hall, &light, wall, number));
        let by_dark = members(light.dark)
            .map(|it| hall.sources(&light, it))
            .filter(|it| it.count_ones() == 1);
        let forced = by_walls.chain(by_dark).fold(0, |all, it| all | it);
        light = hall.with(light, forced);
    }
    let (flaw, at) = (hall.flaw(&light)?, hall.grid.cell(cell));
    Finding::of(Part::Cell(at), [Stroke::Mark(cell, NO_LAMP)], move || {
        let forced = match light.lamps & !before.lamps & !(1 << cell) {
            0 => String::new(),
            forced => format!(
                " Then walls with no room to spare, and cells with one light left, force lamps at {}.",
                hall.grid.names(forced)
            ),
        };
        format!("Suppose a lamp at {at}.{forced} But then {}.", hall.tell(flaw))
    })
}
