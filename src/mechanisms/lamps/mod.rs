//! Lamps: light every cell, with no lamp shining on another and each numbered wall beside as many.

mod hall;
mod techniques;
mod view;

use hall::{Hall, LAMP, NO_LAMP};

use super::deduction::{
    Balk, Clues, Deduction, MARK, Sheet, Stroke, Technique, UNDO, WIPE, solver,
};
use super::grid::{Grid, GridView, members};
use super::{Difficulty, Instruction, Kind, Verb};
use crate::rules::dice::Dice;

pub type Lamps = Deduction<Hall>;

const PLACE: Verb = Verb {
    name: "lamp",
    aliases: &["lamps"],
    arguments: "CELL...",
    help: "Places lamps on a Lamps board.",
};

impl Clues for Hall {
    const KIND: Kind = Kind::Lamps;
    const SUMMARY: &'static str = "Light every cell, with no lamp shining on another.";
    const RULES: &'static str = "Light every cell. A lamp shines along its row and column as far as a wall, and must not shine on another. A number is how many lamps stand on its four sides.";
    const USAGE: &'static str = "Type `lamp b2`, `mark b2` where there is none, or `wipe b2`.";
    const VERBS: &'static [Verb] = &[PLACE, MARK, WIPE, UNDO];
    const SYNONYMS: &'static [(&'static str, Verb)] = &[
        ("light", PLACE),
        ("place", PLACE),
        ("put", PLACE),
        ("tap", PLACE),
        ("cross", MARK),
        ("remove", WIPE),
        ("clear", WIPE),
        ("erase", WIPE),
    ];
    const TECHNIQUES: &'static [Technique<Self>] = techniques::ALL;

    /// Lamps are set at random, every wall is numbered, and then numbers are taken away.
    fn draft(dice: &mut Dice, grade: Difficulty) -> Option<Self> {
        let grid = Grid::new(7, 7);
        let mut cells: Vec<_> = (0..grid.area()).collect();
        dice.shuffle(&mut cells);
        let walls =
            cells[..6].iter().fold(0, |set, cell| set | 1 << cell | 1 << (grid.area() - 1 - cell));
        let mut hall = Hall::new(grid, walls);
        let lamps =
            cells.iter().fold(0, |lamps, cell| lamps | !(hall.lit(lamps) | walls) & 1 << cell);
        hall.numbers =
            members(walls).map(|it| (it, (hall.beside[it] & lamps).count_ones())).collect();
        if lamps.count_ones() < 12 || !solver::finishes(&hall, grade) {
            return None;
        }
        dice.shuffle(&mut hall.numbers);
        for place in (0..hall.numbers.len()).rev() {
            let number = hall.numbers.swap_remove(place);
            if !solver::finishes(&hall, grade) {
                hall.numbers.push(number);
            }
        }
        Some(hall)
    }

    fn from_drawing(grid: Grid, drawing: &[char]) -> Result<Self, String> {
        if let Some(stray) = drawing.iter().find(|it| !".#01234".contains(**it)) {
            return Err(format!(
                "the board has {stray:?}; use . for a cell, # for a wall, and 0 to 4 for a numbered wall"
            ));
        }
        let numbers =
            drawing.iter().enumerate().filter_map(|(cell, it)| Some((cell, it.to_digit(10)?)));
        Ok(Self {
            numbers: numbers.collect(),
            ..Self::new(grid, grid.all_where(|it| drawing[it] != '.'))
        })
    }

    fn drawing(&self) -> Vec<String> {
        self.grid.drawn(|cell| self.character(cell))
    }

    fn grid(&self) -> Grid {
        self.grid
    }

    fn start(&self, _: &mut Dice) -> Sheet {
        Sheet::unmarked(vec![0; self.grid.area()])
    }

    fn is_won(&self, sheet: &Sheet) -> bool {
        let light = self.light(sheet);
        light.dark == 0 && self.flaw(&light).is_none()
    }

    fn solutions(&self, stuck: &Sheet) -> Option<Vec<Vec<String>>> {
        let guesses = |sheet: &Sheet| {
            let light = self.light(sheet);
            let cell = members(light.open).next().filter(|_| self.flaw(&light).is_none());
            cell.map(|it| vec![vec![Stroke::Mark(it, NO_LAMP)], vec![Stroke::Put(it, LAMP)]])
                .unwrap_or_default()
        };
        let drawn = |sheet: Sheet| {
            self.grid.drawn(|it| if sheet.entries[it] == LAMP { 'L' } else { self.character(it) })
        };
        Some(solver::search(self, stuck, guesses)?.into_iter().map(drawn).collect())
    }

    fn is_mistake(&self, sheet: &Sheet, answer: &Sheet, cell: usize) -> bool {
        if answer.entries[cell] == LAMP {
            sheet.marks[cell] == NO_LAMP
        } else {
            sheet.entries[cell] == LAMP
        }
    }

    fn stroke(
        &self,
        sheet: &Sheet,
        verb: Verb,
        cell: usize,
        words: &[&str],
    ) -> Result<Stroke, Balk> {
        let (has_lamp, has_mark) = (sheet.entries[cell] == LAMP, sheet.marks[cell] == NO_LAMP);
        match () {
            () if !words.is_empty() => Err(Balk::Unclear),
            () if self.is_wall(cell) => Balk::rule("is a wall"),
            () if verb == WIPE && (has_lamp || has_mark) => Ok(Stroke::Put(cell, 0)),
            () if verb == WIPE => Balk::rule("has nothing to wipe"),
            () if has_lamp => Balk::rule("has a lamp already, which `wipe` takes away"),
            () if verb == PLACE => Ok(Stroke::Put(cell, LAMP)),
            () if has_mark => Balk::rule("is marked already"),
            () => Ok(Stroke::Mark(cell, NO_LAMP)),
        }
    }

    fn instruction(stroke: Stroke, cell: &str) -> Instruction {
        match stroke {
            Stroke::Put(_, LAMP) => PLACE.with(cell),
            Stroke::Put(..) => WIPE.with(cell),
            Stroke::Mark(..) => MARK.with(cell),
        }
    }

    fn deed(stroke: Stroke, cell: &str) -> (&'static str, String) {
        match stroke {
            Stroke::Put(_, LAMP) => ("place", format!("a lamp at {cell}")),
            Stroke::Put(..) => ("wipe", cell.to_owned()),
            Stroke::Mark(..) => ("mark", format!("no lamp at {cell}")),
        }
    }

    fn view(&self, sheet: &Sheet) -> GridView {
        view::of(self, sheet)
    }
}
