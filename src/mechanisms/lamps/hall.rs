//! A hall's walls, and what some lamps make of it.

use crate::mechanisms::deduction::Sheet;
use crate::mechanisms::grid::{CellSet, Grid, SIDES, members, set_of};

/// The only entry, and the only mark.
pub const LAMP: u8 = 1;
pub const NO_LAMP: u8 = 1;

#[derive(Clone, Debug, PartialEq)]
pub struct Hall {
    pub(super) grid: Grid,
    pub(super) floor: CellSet,
    /// Walls, and how many lamps stand beside each.
    pub(super) numbers: Vec<(usize, u32)>,
    /// By cell: the floor on its four sides, and the floor that a lamp there would shine on.
    pub(super) beside: Vec<CellSet>,
    pub(super) sight: Vec<CellSet>,
}

#[derive(Clone, Copy)]
pub struct Light {
    pub lamps: CellSet,
    pub dark: CellSet,
    /// Dark, unmarked, and beside no wall that has all its lamps.
    pub open: CellSet,
}

/// Why no more lamps could finish it, with the cell at fault.
#[derive(Clone, Copy)]
pub enum Flaw {
    Dazzled(usize),
    Crowded(usize),
    Short(usize),
    Unlightable(usize),
}

impl Hall {
    pub(super) fn new(grid: Grid, walls: CellSet) -> Self {
        let floor = grid.all_where(|cell| walls & 1 << cell == 0);
        let within = |cell: usize, reach: usize| {
            let ray =
                |way| std::iter::successors(grid.next(cell, way), move |&it| grid.next(it, way));
            set_of(
                SIDES
                    .into_iter()
                    .flat_map(|way| ray(way).take_while(|it| floor & 1 << it != 0).take(reach)),
            )
        };
        let [beside, sight] =
            [1, usize::MAX].map(|reach| (0..grid.area()).map(|it| within(it, reach)).collect());
        Self { grid, floor, numbers: Vec::new(), beside, sight }
    }

    pub(super) fn is_wall(&self, cell: usize) -> bool {
        self.floor & 1 << cell == 0
    }

    pub(super) fn number(&self, cell: usize) -> Option<u32> {
        self.numbers.iter().find(|(wall, _)| *wall == cell).map(|&(_, number)| number)
    }

    pub(super) fn character(&self, cell: usize) -> char {
        let digit = self.number(cell).and_then(|it| char::from_digit(it, 10));
        digit.unwrap_or(if self.is_wall(cell) { '#' } else { '.' })
    }

    pub(super) fn lit(&self, lamps: CellSet) -> CellSet {
        members(lamps).fold(lamps, |lit, lamp| lit | self.sight[lamp])
    }

    pub(super) fn light(&self, sheet: &Sheet) -> Light {
        let open = self.floor & self.grid.all_where(|it| sheet.marks[it] != NO_LAMP);
        self.with(
            Light { lamps: 0, dark: self.floor, open },
            self.grid.all_where(|it| sheet.entries[it] == LAMP),
        )
    }

    pub(super) fn with(&self, light: Light, more: CellSet) -> Light {
        let (lamps, dark) = (light.lamps | more, light.dark & !self.lit(more));
        let full = self
            .numbers
            .iter()
            .filter(|(wall, number)| (self.beside[*wall] & lamps).count_ones() >= *number);
        Light {
            lamps,
            dark,
            open: full.fold(light.open & dark, |open, (wall, _)| open & !self.beside[*wall]),
        }
    }

    /// The cells from which a dark one could still be lit.
    pub(super) fn sources(&self, light: &Light, cell: usize) -> CellSet {
        (self.sight[cell] | 1 << cell) & light.open
    }

    pub(super) fn flaws(&self, light: &Light) -> impl Iterator<Item = Flaw> {
        let dazzled = members(light.lamps).filter(|&it| self.sight[it] & light.lamps != 0);
        let walls = self.numbers.iter().filter_map(|&(wall, number)| {
            let [has, may] =
                [light.lamps, light.open].map(|it| (self.beside[wall] & it).count_ones());
            (has > number)
                .then_some(Flaw::Crowded(wall))
                .or((has + may < number).then_some(Flaw::Short(wall)))
        });
        let unlightable = members(light.dark).filter(|&it| self.sources(light, it) == 0);
        dazzled.map(Flaw::Dazzled).chain(walls).chain(unlightable.map(Flaw::Unlightable))
    }

    pub(super) fn flaw(&self, light: &Light) -> Option<Flaw> {
        self.flaws(light).next()
    }

    /// To follow "then".
    pub(super) fn tell(&self, flaw: Flaw) -> String {
        let name = |cell| self.grid.cell(cell);
        match flaw {
            Flaw::Dazzled(lamp) => format!("the lamp at {} shines on another", name(lamp)),
            Flaw::Crowded(wall) => {
                format!("the {} at {} has too many lamps", self.character(wall), name(wall))
            }
            Flaw::Short(wall) => {
                format!("the {} at {} has too few places left", self.character(wall), name(wall))
            }
            Flaw::Unlightable(cell) => format!("nothing can light {}", name(cell)),
        }
    }
}
