//! Circuit: turn tiles of wire until the source powers them all.

mod techniques;
mod view;
mod wiring;

use wiring::{SETTLED, WAYS, Wiring, turned, turnings};

use super::deduction::{
    Balk, Clues, Deduction, MARK, Sheet, Stroke, Technique, UNDO, WIPE, solver,
};
use super::grid::{Grid, GridView};
use super::{Difficulty, Instruction, Kind, Verb};
use crate::rules::dice::Dice;
use crate::rules::text::list;

pub type Circuit = Deduction<Wiring>;

const SPIN: Verb = Verb {
    name: "spin",
    aliases: &[],
    arguments: "CELL [WAYS]",
    help: "Turns tiles of a circuit a quarter clockwise; or `left`, `twice`, or to face some ways, as in `spin b2 north east`.",
};

/// As authors draw them, each with one of its turnings.
const SHAPES: [(char, u8); 5] =
    [('O', 0b0001), ('I', 0b0101), ('L', 0b0011), ('T', 0b0111), ('+', 0b1111)];

impl Clues for Wiring {
    const KIND: Kind = Kind::Circuit;
    const SUMMARY: &'static str = "Turn tiles of wire until every one is powered.";
    const RULES: &'static str = "Turn the tiles until the source powers them all. Powered wire is drawn thick. In the end no wire is loose, and there is no loop.";
    const USAGE: &'static str = "Type `spin b2`, `spin b2 left` or `spin b2 north east`. `mark b2` holds a tile that is right, and `wipe b2` frees it.";
    const VERBS: &'static [Verb] = &[SPIN, MARK, WIPE, UNDO];
    const SYNONYMS: &'static [(&'static str, Verb)] = &[
        ("turn", SPIN),
        ("rotate", SPIN),
        ("twist", SPIN),
        ("tap", SPIN),
        ("lock", MARK),
        ("hold", MARK),
        ("unlock", WIPE),
    ];
    const TECHNIQUES: &'static [Technique<Self>] = techniques::ALL;

    fn draft(dice: &mut Dice, grade: Difficulty) -> Option<Self> {
        Self::grow(dice, [Grid::new(5, 4), Grid::new(5, 5), Grid::new(6, 5)][grade as usize])
    }

    fn from_drawing(grid: Grid, drawing: &[char]) -> Result<Self, String> {
        let tile = |drawn: &char| {
            let shape = SHAPES.iter().find(|(it, _)| it == drawn).map(|&(_, wires)| wires);
            let wires = shape.or_else(|| Some(view::THIN.iter().position(|it| it == drawn)? as u8));
            wires.ok_or_else(|| format!("the board has {drawn:?}; use O for an end, I for a straight, L for a bend, T for a tee and + for a cross"))
        };
        let tiles = drawing.iter().map(tile).collect::<Result<Vec<_>, _>>()?;
        let (ends, needed) =
            (tiles.iter().map(|it| it.count_ones() as usize).sum::<usize>(), 2 * grid.area() - 2);
        if ends != needed {
            return Err(format!(
                "the board has no solution: its tiles have {ends} wire ends, and joining them with no loop takes {needed}; change a tile"
            ));
        }
        Ok(Self { grid, tiles })
    }

    fn drawing(&self) -> Vec<String> {
        let shape = |wires: u8| SHAPES.iter().find(|(_, it)| turnings(*it).any(|it| it == wires));
        self.grid.drawn(|cell| shape(self.tiles[cell]).map_or('?', |it| it.0))
    }

    fn grid(&self) -> Grid {
        self.grid
    }

    fn start(&self, dice: &mut Dice) -> Sheet {
        let mut sheet = Sheet::unmarked(
            self.tiles.iter().map(|&it| turned(it, dice.below(4) as u32)).collect(),
        );
        if self.is_won(&sheet) {
            sheet.entries[0] = turned(sheet.entries[0], 1);
        }
        sheet
    }

    /// There is just enough wire, so none is then loose.
    fn is_won(&self, sheet: &Sheet) -> bool {
        self.powered(sheet).count_ones() as usize == self.tiles.len()
    }

    fn is_worked_out(&self, sheet: &Sheet) -> bool {
        !sheet.marks.contains(&0)
    }

    fn solutions(&self, stuck: &Sheet) -> Option<Vec<Vec<String>>> {
        let drawn = |sheet: Sheet| self.grid.drawn(|it| view::THIN[usize::from(sheet.entries[it])]);
        Some(
            solver::search(self, stuck, |sheet| techniques::guesses(self, sheet))?
                .into_iter()
                .map(drawn)
                .collect(),
        )
    }

    fn is_mistake(&self, sheet: &Sheet, answer: &Sheet, cell: usize) -> bool {
        sheet.marks[cell] == SETTLED && sheet.entries[cell] != answer.entries[cell]
    }

    fn stroke(
        &self,
        sheet: &Sheet,
        verb: Verb,
        cell: usize,
        words: &[&str],
    ) -> Result<Stroke, Balk> {
        let (wires, is_settled) = (sheet.entries[cell], sheet.marks[cell] == SETTLED);
        let wanted = match words {
            [_, ..] if verb != SPIN => return Err(Balk::Unclear),
            [] | ["right" | "clockwise" | "cw" | "once" | "1" | "+1"] => turned(wires, 1),
            ["twice" | "half" | "2" | "+2" | "-2"] => turned(wires, 2),
            [
                "left" | "anticlockwise" | "counterclockwise" | "ccw" | "back" | "3" | "+3" | "-1",
            ] => turned(wires, 3),
            _ => words
                .iter()
                .try_fold(0, |all, word| Some(all | ways(word)?))
                .ok_or(Balk::Unclear)?,
        };
        match is_settled {
            true if verb == WIPE => Ok(Stroke::Mark(cell, 0)),
            true => Balk::rule("is marked as right, until you `wipe` it"),
            false if verb == WIPE => Balk::rule("has no mark"),
            false if verb == MARK => Ok(Stroke::Mark(cell, SETTLED)),
            false if wanted == wires => Balk::rule("faces that way already"),
            false if turnings(wires).any(|it| it == wanted) => Ok(Stroke::Put(cell, wanted)),
            false => Balk::rule(format!("is {}, and cannot face that way", wiring::shape(wires))),
        }
    }

    fn instruction(stroke: Stroke, cell: &str) -> Instruction {
        match stroke {
            Stroke::Put(_, wires) => {
                SPIN.with(format!("{cell} {}", wiring::facing(wires).join(" ")))
            }
            Stroke::Mark(_, SETTLED) => MARK.with(cell),
            Stroke::Mark(..) => WIPE.with(cell),
        }
    }

    fn deed(stroke: Stroke, cell: &str) -> (&'static str, String) {
        match stroke {
            Stroke::Put(_, wires) => {
                ("turn", format!("{cell} to face {}", list(&wiring::facing(wires), "and")))
            }
            Stroke::Mark(_, SETTLED) => ("mark", format!("{cell} as right")),
            Stroke::Mark(..) => ("free", cell.to_owned()),
        }
    }

    fn view(&self, sheet: &Sheet) -> GridView {
        view::of(self, sheet)
    }
}

/// "north", "up", "north-east" or "nes".
fn ways(word: &str) -> Option<u8> {
    let word = WAYS
        .iter()
        .fold(word.replace("up", "n").replace("down", "s"), |it, way| it.replace(way, &way[..1]));
    word.chars()
        .filter(|it| *it != '-')
        .try_fold(0, |all, letter| Some(all | 1 << "nesw".find(letter)?))
}
