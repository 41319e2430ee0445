//! How a minefield is worked out. Only the counts of trodden tiles are ever read.

use super::floor::{FLAG, Floor, Survey, TRODDEN};
use crate::mechanisms::Difficulty::{Easy, Hard, Normal};
use crate::mechanisms::deduction::{Finding, Sheet, Stroke, Technique};
use crate::mechanisms::grid::{Cell, CellSet, Part, members};
use crate::rules::text::count;

pub const ALL: &[Technique<Floor>] = &[
    Technique { name: "Plate", sentence: "a plate is never a mine.", grade: Easy, find: plate },
    Technique {
        name: "All found",
        sentence: "once a count has all its mines, the other tiles round it are safe.",
        grade: Easy,
        find: all_found,
    },
    Technique {
        name: "No room to spare",
        sentence: "a count with only as many unknown tiles as it needs mines has one on each.",
        grade: Easy,
        find: no_room_to_spare,
    },
    Technique {
        name: "One inside another",
        sentence: "when all of one count's unknown tiles touch a second, the difference lies in the second's others.",
        grade: Normal,
        find: |floor, sheet, site| pair(floor, sheet, site, true),
    },
    Technique {
        name: "Overlap",
        sentence: "the tiles that two counts share hold no more mines than the lesser needs, so the greater must find the rest elsewhere.",
        grade: Hard,
        find: |floor, sheet, site| pair(floor, sheet, site, false),
    },
];

/// What a trodden tile still needs, and where.
#[derive(Clone, Copy)]
struct Want {
    at: Cell,
    shown: u32,
    mines: u32,
    among: CellSet,
}

impl Want {
    fn of(floor: &Floor, survey: &Survey, cell: usize) -> Option<Self> {
        let (shown, among) =
            (floor.count(cell), floor.round[cell] & survey.unknown & !floor.plates);
        let mines = shown.checked_sub((floor.round[cell] & survey.found).count_ones())?;
        (among != 0).then(|| Self { at: floor.grid.cell(cell), shown, mines, among })
    }

    fn tell(self, floor: &Floor) -> String {
        let (Self { at, shown, .. }, among) = (self, floor.grid.names(self.among));
        format!("The {shown} at {at} needs {} among {among}.", count(self.mines, "more mine"))
    }
}

/// Sites run from the right, where the plates of a dealt floor are, so that hints lead there.
fn want_at(floor: &Floor, sheet: &Sheet, site: usize) -> Option<(Want, Survey)> {
    let grid = floor.grid;
    let cell =
        grid.index(Cell { column: grid.width - 1 - site / grid.height, row: site % grid.height });
    let survey = (sheet.entries[cell] == TRODDEN).then(|| floor.survey(sheet))?;
    Some((Want::of(floor, &survey, cell)?, survey))
}

fn steps(cells: CellSet) -> Vec<Stroke> {
    members(cells).map(|it| Stroke::Put(it, TRODDEN)).collect()
}

fn flags(cells: CellSet) -> Vec<Stroke> {
    members(cells).map(|it| Stroke::Mark(it, FLAG)).collect()
}

fn plate<'a>(floor: &'a Floor, sheet: &'a Sheet, cell: usize) -> Option<Finding<'a>> {
    let is_due = floor.plates & 1 << cell != 0 && sheet.entries[cell] == 0;
    let at = (is_due && floor.round[cell] & floor.survey(sheet).trodden != 0)
        .then(|| floor.grid.cell(cell))?;
    Finding::of(Part::Cell(at), steps(1 << cell), move || {
        format!("The one at {at} is within reach.")
    })
}

fn all_found<'a>(floor: &'a Floor, sheet: &'a Sheet, site: usize) -> Option<Finding<'a>> {
    let (want, survey) = want_at(floor, sheet, site).filter(|(it, _)| it.mines == 0)?;
    Finding::of(Part::Cell(want.at), steps(want.among), move || {
        let found = floor.grid.names(floor.round[floor.grid.index(want.at)] & survey.found);
        format!("The {} at {} is met by {found}.", want.shown, want.at)
    })
}

fn no_room_to_spare<'a>(floor: &'a Floor, sheet: &'a Sheet, site: usize) -> Option<Finding<'a>> {
    let (want, _) =
        want_at(floor, sheet, site).filter(|(it, _)| it.mines == it.among.count_ones())?;
    Finding::of(Part::Cell(want.at), flags(want.among), move || want.tell(floor))
}

/// If the first needs as many more than the second as it has tiles of its own, those are mines, and
/// the second's own are safe.
fn pair<'a>(
    floor: &'a Floor,
    sheet: &'a Sheet,
    site: usize,
    is_nested: bool,
) -> Option<Finding<'a>> {
    let (first, survey) = want_at(floor, sheet, site)?;
    let near = members(first.among).fold(0, |near, it| near | floor.round[it]) & survey.trodden;
    members(near).filter_map(|cell| Want::of(floor, &survey, cell)).find_map(|second| {
        let (mined, safe) = (first.among & !second.among, second.among & !first.among);
        if first.mines != second.mines + mined.count_ones() || is_nested && mined != 0 && safe != 0
        {
            return None;
        }
        let strokes = if mined == 0 { steps(safe) } else { flags(mined) };
        Finding::of(Part::Cell(first.at), strokes, move || {
            let so = match mined {
                0 => format!("So the second has no mine left for {}.", floor.grid.names(safe)),
                _ => format!("So the first cannot do without {}.", floor.grid.names(mined)),
            };
            format!("{} {} {so}", first.tell(floor), second.tell(floor))
        })
    })
}
