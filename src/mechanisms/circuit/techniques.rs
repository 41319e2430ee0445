//! How a circuit is worked out: each technique knows more of a tile's four sides than the last.

use super::wiring::{SETTLED, Wiring, facing, opposite, points, shape, turnings};
use crate::mechanisms::Difficulty::{Easy, Hard, Normal};
use crate::mechanisms::deduction::{Finding, Sheet, Stroke, Technique};
use crate::mechanisms::grid::{CellSet, Part, members};
use crate::rules::text::list;

pub const ALL: &[Technique<Wiring>] = &[
    Technique {
        name: "Only fit",
        sentence: "a tile must meet each wire that is known to point at it, and no wall or known blank.",
        grade: Easy,
        find: |wiring, sheet, cell| {
            Lens { wiring, sheet, neighbours: false, loops: false }.find(cell, false)
        },
    },
    Technique {
        name: "Either way",
        sentence: "a neighbour that could still face several ways may point here in all of them, or in none.",
        grade: Normal,
        find: |wiring, sheet, cell| {
            Lens { wiring, sheet, neighbours: true, loops: false }.find(cell, false)
        },
    },
    Technique {
        name: "No loops",
        sentence: "two tiles that are joined already are never joined again.",
        grade: Hard,
        find: |wiring, sheet, cell| {
            Lens { wiring, sheet, neighbours: true, loops: true }.find(cell, false)
        },
    },
    Technique {
        name: "No islands",
        sentence: "a tile never faces so as to close some tiles off from the rest.",
        grade: Hard,
        find: |wiring, sheet, cell| {
            Lens { wiring, sheet, neighbours: true, loops: true }.find(cell, true)
        },
    },
];

/// What one technique takes into account.
#[derive(Clone, Copy)]
struct Lens<'a> {
    wiring: &'a Wiring,
    sheet: &'a Sheet,
    neighbours: bool,
    loops: bool,
}

/// How it is known whether a side has a wire.
#[derive(Clone, Copy)]
enum Cause {
    Wall,
    Settled,
    TwoEnds,
    EitherWay,
    Loop,
}

impl<'a> Lens<'a> {
    fn is_settled(self, cell: usize) -> bool {
        self.sheet.marks[cell] == SETTLED
    }

    /// Whether a settled tile on either hand has a wire across this side.
    fn is_wired(self, cell: usize, side: usize, next: usize) -> bool {
        let sends =
            |cell: usize, side| self.is_settled(cell) && points(self.sheet.entries[cell], side);
        sends(cell, side) || sends(next, opposite(side))
    }

    fn side(self, cell: usize, side: usize) -> Option<(bool, Cause)> {
        let Some(next) = self.wiring.beyond(cell, side) else { return Some((false, Cause::Wall)) };
        if self.is_settled(next) {
            return Some((points(self.sheet.entries[next], opposite(side)), Cause::Settled));
        }
        if [cell, next].iter().all(|&it| self.wiring.tiles[it].count_ones() == 1) {
            return Some((false, Cause::TwoEnds));
        }
        if self.loops
            && self.wiring.reach(cell, |a, side, b| self.is_wired(a, side, b)) & 1 << next != 0
        {
            return Some((false, Cause::Loop));
        }
        let theirs = self.neighbours.then(|| Self { neighbours: false, ..self }.options(next))?;
        let mut answers = theirs.map(|wires| points(wires, opposite(side)));
        let first = answers.next()?;
        answers.all(|it| it == first).then_some((first, Cause::EitherWay))
    }

    fn options(self, cell: usize) -> impl Iterator<Item = u8> + use<> {
        let known = [0, 1, 2, 3].map(|side| self.side(cell, side));
        let fits = move |&wires: &u8| {
            (0..4).all(|side| known[side].is_none_or(|it| it.0 == points(wires, side)))
        };
        turnings(self.wiring.tiles[cell]).filter(fits)
    }

    /// The tiles that this turning would close off, with every one of their wires used up.
    fn island(self, cell: usize, wires: u8) -> Option<CellSet> {
        let joined = |from: usize, side: usize, to: usize| match () {
            () if from == cell => points(wires, side),
            () if to == cell => points(wires, opposite(side)),
            () => self.is_wired(from, side, to),
        };
        let is_spent = |it: usize| {
            let used = (0..4).filter(|&side| {
                self.wiring.beyond(it, side).is_some_and(|to| joined(it, side, to))
            });
            used.count() as u32 == self.wiring.tiles[it].count_ones()
        };
        let group = self.wiring.reach(cell, joined);
        ((group.count_ones() as usize) < self.wiring.tiles.len() && members(group).all(is_spent))
            .then_some(group)
    }

    fn find(self, cell: usize, islands: bool) -> Option<Finding<'a>> {
        let options = (!self.is_settled(cell)).then(|| self.options(cell))?;
        let mut options = options.filter(|&wires| !islands || self.island(cell, wires).is_none());
        let wires = options.next().filter(|_| options.next().is_none())?;
        Finding::of(Part::Cell(self.wiring.grid.cell(cell)), settle(cell, wires), move || {
            self.tell(cell, wires)
        })
    }

    fn tell(self, cell: usize, right: u8) -> String {
        let grid = self.wiring.grid;
        let fact = |side: usize| {
            let (way, next) = (facing(1 << side)[0], self.wiring.beyond(cell, side));
            let next = next.map(|it| grid.cell(it).to_string()).unwrap_or_default();
            Some(match self.side(cell, side)? {
                (_, Cause::Wall) => format!("to the {way} is the wall"),
                (true, Cause::Settled) => {
                    format!("{next} is certain as it stands, and points at it")
                }
                (false, Cause::Settled) => {
                    format!("{next} is certain as it stands, and does not point at it")
                }
                (_, Cause::TwoEnds) => {
                    format!("{next} is an end too, and the two would be cut off")
                }
                (true, Cause::EitherWay) => {
                    format!("{next} points at it whichever way it can face")
                }
                (false, Cause::EitherWay) => format!("{next} cannot be turned to point at it"),
                (_, Cause::Loop) => format!("a wire to {next} would make a loop"),
            })
        };
        let cut_off = self.options(cell).filter(|&it| it != right).filter_map(|wires| {
            let group = grid.names(self.island(cell, wires)?);
            Some(format!("facing {}, it would close off {group}", list(&facing(wires), "and")))
        });
        let facts: Vec<_> = (0..4).filter_map(fact).chain(cut_off).collect();
        format!("Cell {} is {}: {}.", grid.cell(cell), shape(right), facts.join("; "))
    }
}

fn settle(cell: usize, wires: u8) -> Vec<Stroke> {
    vec![Stroke::Put(cell, wires), Stroke::Mark(cell, SETTLED)]
}

/// Each way that the tile with the fewest could face.
pub fn guesses(wiring: &Wiring, sheet: &Sheet) -> Vec<Vec<Stroke>> {
    let lens = Lens { wiring, sheet, neighbours: true, loops: true };
    let open = (0..wiring.tiles.len()).filter(|&it| !lens.is_settled(it));
    let cell = open.min_by_key(|&it| lens.options(it).count());
    cell.into_iter()
        .flat_map(|cell| lens.options(cell).map(move |wires| settle(cell, wires)))
        .collect()
}
