//! A floor's mines, and what the players know of them.

use crate::mechanisms::deduction::Sheet;
use crate::mechanisms::grid::{CellSet, Grid, members, set_of};

/// The entries, and the only mark.
pub const TRODDEN: u8 = 1;
pub const BLOWN: u8 = 2;
pub const FLAG: u8 = 1;

/// The part layouts that a search for a rival may try.
const MOST_TRIED: u32 = 20_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Floor {
    pub(super) grid: Grid,
    pub(super) start: usize,
    pub(super) plates: CellSet,
    pub(super) mines: CellSet,
    /// By cell, those that touch it.
    pub(super) round: Vec<CellSet>,
}

pub struct Survey {
    pub trodden: CellSet,
    /// Marked or blown.
    pub found: CellSet,
    /// Neither, plates included.
    pub unknown: CellSet,
}

impl Floor {
    pub(super) fn new(grid: Grid, start: usize, plates: CellSet, mines: CellSet) -> Self {
        let ways =
            || (-1..=1).flat_map(|x| (-1..=1).map(move |y| (x, y))).filter(|&it| it != (0, 0));
        let round =
            (0..grid.area()).map(|cell| set_of(ways().filter_map(|way| grid.next(cell, way))));
        Self { grid, start, plates, mines, round: round.collect() }
    }

    pub(super) fn count(&self, cell: usize) -> u32 {
        (self.round[cell] & self.mines).count_ones()
    }

    pub(super) fn survey(&self, sheet: &Sheet) -> Survey {
        let trodden = self.grid.all_where(|it| sheet.entries[it] == TRODDEN);
        let found = self.grid.all_where(|it| sheet.entries[it] == BLOWN || sheet.marks[it] == FLAG);
        Survey {
            trodden,
            found,
            unknown: (CellSet::MAX >> (64 - self.grid.area())) & !trodden & !found,
        }
    }

    pub(super) fn drawn_with(&self, mines: CellSet) -> Vec<String> {
        let kinds = [(1 << self.start, 'S'), (self.plates, 'P'), (mines, '*')];
        self.grid
            .drawn(|cell| kinds.iter().find(|(set, _)| set & 1 << cell != 0).map_or('.', |it| it.1))
    }

    pub(super) fn can_be_crossed(&self) -> bool {
        let spread =
            |set: CellSet| members(set).fold(set, |all, it| all | self.round[it]) & !self.mines;
        self.plates & !(0..self.grid.area()).fold(1 << self.start, |set, _| spread(set)) == 0
    }

    /// Other mines that would show the same counts, if there are any. `None` if it gave up.
    pub(super) fn rival(&self, survey: &Survey) -> Option<Option<CellSet>> {
        let doubtful = survey.unknown & !self.plates;
        let near = doubtful & members(survey.trodden).fold(0, |near, it| near | self.round[it]);
        // One that differs beside a count shows where the players would have to guess.
        let mut open = vec![(survey.found, doubtful), (self.mines & !near, near)];
        for _ in 0..MOST_TRIED {
            let Some((mines, unset)) = open.pop() else { return Some(None) };
            let fits = |cell: usize| {
                let [has, may] = [mines, unset].map(|it| (self.round[cell] & it).count_ones());
                (has..=has + may).contains(&self.count(cell))
            };
            match members(unset).next() {
                _ if !members(survey.trodden).all(fits) => {}
                None if mines != self.mines => return Some(Some(mines)),
                None => {}
                Some(cell) => {
                    let (truth, rest) = (self.mines & 1 << cell, unset & !(1 << cell));
                    open.extend([(mines | (truth ^ 1 << cell), rest), (mines | truth, rest)]);
                }
            }
        }
        None
    }
}
