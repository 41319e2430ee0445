//! Minefield: cross a live floor to its plates. Each tile that is trodden counts the mines round it.

mod floor;
mod techniques;
mod view;

use floor::{BLOWN, FLAG, Floor, TRODDEN};

use super::deduction::{
    Balk, Clues, Deduction, MARK, Sheet, Stroke, Technique, UNDO, WIPE, solver,
};
use super::grid::{Grid, GridView, members, set_of};
use super::{Backlash, Difficulty, Instruction, Kind, Verb};
use crate::rules::dice::{Dice, Formula};
use crate::rules::text::count;

pub type Minefield = Deduction<Floor>;

const STRIDE: Verb = Verb {
    name: "stride",
    aliases: &[],
    arguments: "CELL...",
    help: "Steps on tiles of a minefield, each touching one that has been trodden. It stops at a mine, which hurts and is loud.",
};

const BLAST: Backlash = Backlash { damage: Formula::new(2, 6), noise: 7 };

impl Clues for Floor {
    const KIND: Kind = Kind::Minefield;
    const SUMMARY: &'static str = "Cross a live floor, from the counts of the mines round you.";
    const RULES: &'static str = "Reach every plate. Step on any tile that touches a trodden one, corners included. It then shows how many of the eight round it are mines. You never have to guess.";
    const USAGE: &'static str = "Type `stride b2`, `mark b2` for a mine, or `wipe b2`.";
    const VERBS: &'static [Verb] = &[STRIDE, MARK, WIPE, UNDO];
    const SYNONYMS: &'static [(&'static str, Verb)] = &[
        ("step", STRIDE),
        ("tread", STRIDE),
        ("walk", STRIDE),
        ("go", STRIDE),
        ("move", STRIDE),
        ("tap", STRIDE),
        ("dig", STRIDE),
        ("open", STRIDE),
        ("reveal", STRIDE),
        ("flag", MARK),
        ("unflag", WIPE),
        ("erase", WIPE),
    ];
    const TECHNIQUES: &'static [Technique<Self>] = techniques::ALL;
    const MENDINGS: [&'static str; 2] =
        ["move or remove a mine", "remove a mine, to open a way to each plate"];
    const ENTRIES_ARE_FINAL: bool = true;

    /// The plates are the far corners, and the way in has no mine round it.
    fn draft(dice: &mut Dice, grade: Difficulty) -> Option<Self> {
        let (grid, mines) =
            [(Grid::new(6, 6), 8), (Grid::new(7, 6), 10), (Grid::new(7, 7), 12)][grade as usize];
        let (start, plates) =
            (grid.width * (2 + dice.below(2)), set_of([grid.width - 1, grid.area() - 1]));
        let mut floor = Self::new(grid, start, plates, 0);
        let mut free: Vec<_> =
            members(grid.all_where(|it| it != start) & !plates & !floor.round[start]).collect();
        dice.shuffle(&mut free);
        floor.mines = set_of(free.into_iter().take(mines));
        let opened = floor.start(dice).entries.into_iter().filter(|&it| it == TRODDEN).count();
        (opened <= 10 && solver::finishes(&floor, grade)).then_some(floor)
    }

    fn from_drawing(grid: Grid, drawing: &[char]) -> Result<Self, String> {
        if let Some(stray) = drawing.iter().find(|it| !".*SP".contains(**it)) {
            return Err(format!(
                "the board has {stray:?}; use . for a tile, * for a mine, S for the start and P for a plate"
            ));
        }
        let [starts, plates, mines] =
            ['S', 'P', '*'].map(|wanted| grid.all_where(|it| drawing[it] == wanted));
        match (starts.count_ones(), plates) {
            (1, 1..) => Ok(Self::new(grid, starts.trailing_zeros() as usize, plates, mines)),
            _ => Err(
                "a minefield needs one S, for the start, and at least one P, for a plate to reach"
                    .into(),
            ),
        }
    }

    fn drawing(&self) -> Vec<String> {
        self.drawn_with(self.mines)
    }

    fn grid(&self) -> Grid {
        self.grid
    }

    fn start(&self, _: &mut Dice) -> Sheet {
        let mut sheet = Sheet::unmarked(vec![0; self.grid.area()]);
        self.write(&mut sheet, Stroke::Put(self.start, TRODDEN));
        sheet
    }

    fn is_won(&self, sheet: &Sheet) -> bool {
        self.plates & !self.survey(sheet).trodden == 0
    }

    fn is_worked_out(&self, sheet: &Sheet) -> bool {
        self.survey(sheet).unknown == 0
    }

    fn solutions(&self, stuck: &Sheet) -> Option<Vec<Vec<String>>> {
        if !self.can_be_crossed() {
            return Some(Vec::new());
        }
        let layouts = [self.mines].into_iter().chain(self.rival(&self.survey(stuck))?);
        Some(layouts.map(|mines| self.drawn_with(mines)).collect())
    }

    fn is_mistake(&self, sheet: &Sheet, _: &Sheet, cell: usize) -> bool {
        sheet.marks[cell] == FLAG && self.mines & 1 << cell == 0
    }

    fn stroke(
        &self,
        sheet: &Sheet,
        verb: Verb,
        cell: usize,
        words: &[&str],
    ) -> Result<Stroke, Balk> {
        let is_flagged = sheet.marks[cell] == FLAG;
        match sheet.entries[cell] {
            _ if !words.is_empty() => Err(Balk::Unclear),
            TRODDEN => Balk::rule("has been trodden"),
            BLOWN => Balk::rule("is a crater"),
            _ if verb == WIPE && is_flagged => Ok(Stroke::Mark(cell, 0)),
            _ if verb == WIPE => Balk::rule("has no mark"),
            _ if is_flagged => Balk::rule("is marked as a mine, until you `wipe` it"),
            _ if verb == MARK && self.plates & 1 << cell != 0 => {
                Balk::rule("is a plate, and no mine")
            }
            _ if verb == MARK => Ok(Stroke::Mark(cell, FLAG)),
            _ if self.round[cell] & self.survey(sheet).trodden == 0 => {
                Balk::rule("touches no trodden tile")
            }
            _ => Ok(Stroke::Put(cell, TRODDEN)),
        }
    }

    /// A tile with no mine round it opens those that touch it.
    fn write(&self, sheet: &mut Sheet, stroke: Stroke) {
        let Stroke::Put(cell, _) = stroke else { return sheet.write(stroke) };
        let is_mine = self.mines & 1 << cell != 0;
        sheet.write(Stroke::Put(cell, if is_mine { BLOWN } else { TRODDEN }));
        for next in members(self.round[cell]).filter(|_| !is_mine && self.count(cell) == 0) {
            if sheet.entries[next] == 0 {
                self.write(sheet, Stroke::Put(next, TRODDEN));
            }
        }
    }

    fn remark(
        &self,
        before: &Sheet,
        after: &Sheet,
        stroke: Stroke,
    ) -> Option<(String, Option<Backlash>)> {
        let Stroke::Put(cell, _) = stroke else { return None };
        let name = |cell| self.grid.cell(cell);
        if after.entries[cell] == BLOWN {
            return Some((
                format!("A mine goes off at {}! Its crater still counts as one.", name(cell)),
                Some(BLAST),
            ));
        }
        let opened = self.survey(after).trodden & !self.survey(before).trodden & !(1 << cell);
        let shown: Vec<_> =
            members(opened).map(|it| format!("{} {}", name(it), self.count(it))).collect();
        let more =
            if opened == 0 { String::new() } else { format!(", which opens {}", shown.join(", ")) };
        Some((format!("Round {}: {}{more}.", name(cell), count(self.count(cell), "mine")), None))
    }

    fn instruction(stroke: Stroke, cell: &str) -> Instruction {
        match stroke {
            Stroke::Put(..) => STRIDE.with(cell),
            Stroke::Mark(_, FLAG) => MARK.with(cell),
            Stroke::Mark(..) => WIPE.with(cell),
        }
    }

    fn deed(stroke: Stroke, cell: &str) -> (&'static str, String) {
        match stroke {
            Stroke::Put(..) => ("step", format!("on {cell}")),
            Stroke::Mark(_, FLAG) => ("mark", format!("a mine at {cell}")),
            Stroke::Mark(..) => ("wipe", cell.to_owned()),
        }
    }

    fn view(&self, sheet: &Sheet) -> GridView {
        view::of(self, sheet)
    }
}
