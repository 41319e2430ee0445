//! Tiles to swap until the letters on their edges match.

use super::grid::{Cell, Grid};
use super::shapes::{authored, is_default, stored};
use super::{
    Controls, Difficulty, Flaw, Instruction, Misread, Moment, MoveOutcome, Rules, Verb, Verdict,
    Viewer, Wording,
};
use crate::rules::Turn;
use crate::rules::dice::Dice;
use crate::rules::mural::{self, Mural};
use crate::rules::wire;

authored! {
    /// Tiles of a picture to swap into place.
    #[derive(Default)]
    pub struct Jigsaw {
        /// Easy is 3 by 2, normal 4 by 3 and hard 6 by 5. Default: easy.
        #[serde(default, skip_serializing_if = "is_default")]
        pub difficulty: Option<Difficulty>,
    }
}

wire! {
    pub struct JigsawView {
        pub width: u32,
        pub height: u32,
        /// As they lie, row by row.
        pub tiles: Vec<TileView>,
        pub frame: FrameView,
        /// Tiles locked, of `total`.
        pub done: u32,
        pub total: u32,
        pub moves: u32,
        /// The picture as it stands: each tile's piece lies where the tile does.
        pub mural: Mural,
    }

    /// In its place, each edge's letter matches the tile or frame that it touches.
    #[derive(Copy)]
    pub struct TileView {
        pub top: char,
        pub right: char,
        pub bottom: char,
        pub left: char,
        pub locked: bool,
    }

    /// A letter for each column or row, left to right and top to bottom.
    pub struct FrameView {
        pub top: String,
        pub right: String,
        pub bottom: String,
        pub left: String,
    }
}

stored! {
    pub struct JigsawState {
        width: usize,
        /// Each tile's letters clockwise from the top, in the order of the solved board.
        tiles: Vec<Edges>,
        /// The tile that lies in each cell.
        lying: Vec<usize>,
        moves: u32,
        seed: u64,
    }
}

pub const SWAP: Verb = Verb {
    name: "swap",
    aliases: &[],
    arguments: "CELL CELL",
    help: "Swaps two tiles of a jigsaw.",
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Swapped {
    cells: [Cell; 2],
    locked: [bool; 2],
}

type Edges = [char; 4];
const TOP: usize = 0;
const RIGHT: usize = 1;
const BOTTOM: usize = 2;
const LEFT: usize = 3;
/// None names a column, and no two look or sound alike.
const LETTERS: [char; 10] = ['O', 'X', 'H', 'S', 'L', 'W', 'R', 'K', 'T', 'U'];
const FORM: &str = "Type `swap CELL CELL`.";

/// Cuts tiles of which no two share a corner's pair of letters. So any two known sides that
/// meet pick out exactly one tile, and the board has one solution that needs no guess.
fn cut(grid: Grid, letters: &[char], dice: &mut Dice) -> Option<Vec<Edges>> {
    const TRIES: usize = 40;
    let mut tiles: Vec<Edges> = Vec::new();
    for cell in grid.cells() {
        let beside =
            |way, side: usize| grid.step(cell, way).map(|other| tiles[grid.index(other)][side]);
        let set = [beside((0, -1), BOTTOM), None, None, beside((-1, 0), RIGHT)];
        let next_top = grid.step(cell, (1, -1)).map(|other| tiles[grid.index(other)][BOTTOM]);
        let unique = |tile: &Edges| {
            tiles
                .iter()
                .chain([tile])
                .all(|other| Some(other[TOP]) != next_top || other[LEFT] != tile[RIGHT])
                && tiles.iter().all(|other| {
                    (0..4).all(|side| {
                        tile[side] != other[side] || tile[(side + 1) % 4] != other[(side + 1) % 4]
                    })
                })
        };
        let mut drawn = (0..TRIES)
            .map(|_| set.map(|edge| edge.unwrap_or_else(|| letters[dice.below(letters.len())])));
        let tile = drawn.find(unique)?;
        tiles.push(tile);
    }
    Some(tiles)
}

impl JigsawState {
    fn grid(&self) -> Grid {
        Grid::new(self.width, self.lying.len() / self.width.max(1))
    }

    fn is_locked(&self, index: usize) -> bool {
        self.lying.get(index).is_none_or(|&tile| tile == index)
    }

    fn locked(&self) -> usize {
        (0..self.lying.len()).filter(|&index| self.is_locked(index)).count()
    }

    fn frame(&self) -> FrameView {
        let grid = self.grid();
        let edge = |side: usize, way| {
            let outermost =
                grid.cells().zip(&self.tiles).filter(|(cell, _)| grid.step(*cell, way).is_none());
            outermost.map(|(_, tile)| tile[side]).collect()
        };
        FrameView {
            top: edge(TOP, (0, -1)),
            right: edge(RIGHT, (1, 0)),
            bottom: edge(BOTTOM, (0, 1)),
            left: edge(LEFT, (-1, 0)),
        }
    }

    fn mural(&self) -> Mural {
        let whole = Mural::new(self.seed);
        if self.locked() == self.lying.len() {
            return whole;
        }
        let grid = self.grid();
        let (across, down) =
            ((mural::WIDTH / grid.width).max(1), (mural::HEIGHT / grid.height).max(1));
        whole.rearranged(|x, y| {
            let tile = self.lying.get(grid.index(Cell { column: x / across, row: y / down }));
            let home = grid.cell(tile.copied().unwrap_or_default());
            (home.column * across + x % across, home.row * down + y % down)
        })
    }
}

impl Rules for Jigsaw {
    type State = JigsawState;
    type Move = [Cell; 2];
    type Detail = Swapped;
    type Change = ();
    type View = JigsawView;

    const VERBS: &'static [Verb] = &[SWAP];
    const IS_BOARD: bool = true;

    fn from_difficulty(difficulty: Difficulty) -> Option<Self> {
        Some(Self { difficulty: Some(difficulty) })
    }

    fn validate(&self) -> Vec<Flaw> {
        Vec::new()
    }

    fn deal(&self, seed: u64) -> JigsawState {
        let (grid, letters) = match self.difficulty {
            None | Some(Difficulty::Easy) => (Grid::new(3, 2), 5),
            Some(Difficulty::Normal) => (Grid::new(4, 3), 7),
            Some(Difficulty::Hard | Difficulty::Expert) => (Grid::new(6, 5), 10),
        };
        let dice = &mut Dice::new(seed);
        let tiles = loop {
            if let Some(tiles) = cut(grid, &LETTERS[..letters], dice) {
                break tiles;
            }
        };
        // Sattolo's shuffle, which leaves no tile in its place.
        let mut lying: Vec<_> = (0..grid.area()).collect();
        for last in (1..lying.len()).rev() {
            lying.swap(last, dice.below(last));
        }
        JigsawState { width: grid.width, tiles, lying, moves: 0, seed }
    }

    fn read(&self, state: &JigsawState, _: Verb, text: &str) -> Result<[Cell; 2], Misread> {
        let grid = state.grid();
        let cells = <[Cell; 2]>::try_from(grid.read(text, FORM)?).ok().filter(|[a, b]| a != b);
        let cells =
            cells.ok_or_else(|| Misread::new(format!("Name two different cells. {FORM}")))?;
        match cells.iter().find(|&&cell| state.is_locked(grid.index(cell))) {
            Some(cell) => Err(Misread::new(format!(
                "The tile at {cell} is locked in its place. Swap two loose tiles."
            ))),
            None => Ok(cells),
        }
    }

    fn apply(
        &self,
        state: &mut JigsawState,
        &cells: &[Cell; 2],
        _: Moment,
    ) -> MoveOutcome<Swapped> {
        let [a, b] = cells.map(|cell| state.grid().index(cell));
        state.lying.swap(a, b);
        state.moves = state.moves.saturating_add(1);
        let locked = [a, b].map(|index| state.is_locked(index));
        let verdict = Verdict::progress(state.locked() == state.lying.len());
        MoveOutcome::new(verdict, Swapped { cells, locked })
    }

    fn word(&self, outcome: &MoveOutcome<Swapped>, _: Viewer) -> Wording {
        let Swapped { cells: [a, b], locked } = outcome.detail;
        Wording::new("swap", format!("{a} and {b}")).line(match locked {
            [true, true] => "Both tiles lock into place.".to_owned(),
            [true, false] => format!("The tile at {a} locks into place."),
            [false, true] => format!("The tile at {b} locks into place."),
            [false, false] => "Neither tile locks.".to_owned(),
        })
    }

    fn solution(&self, state: &JigsawState) -> Vec<Instruction> {
        let (grid, mut lying) = (state.grid(), state.lying.clone());
        let fetch = |home: usize| {
            let found =
                lying.iter().position(|&tile| tile == home).filter(|&found| found != home)?;
            lying.swap(home, found);
            Some(SWAP.with(format!("{} {}", grid.cell(home), grid.cell(found))))
        };
        (0..state.lying.len()).filter_map(fetch).collect()
    }

    fn view(&self, state: &JigsawState, _: Viewer, _: Turn) -> JigsawView {
        let grid = state.grid();
        let tile = |(index, &tile): (usize, &usize)| {
            let &[top, right, bottom, left] = state.tiles.get(tile)?;
            Some(TileView { top, right, bottom, left, locked: tile == index })
        };
        JigsawView {
            width: grid.width as u32,
            height: grid.height as u32,
            tiles: state.lying.iter().enumerate().filter_map(tile).collect(),
            frame: state.frame(),
            done: state.locked() as u32,
            total: state.lying.len() as u32,
            moves: state.moves,
            mural: state.mural(),
        }
    }

    fn controls(&self) -> Controls {
        let usage = format!(
            "A tile locks where the letters on its edges match the frame and the locked tiles beside it, so start in a corner. {FORM}"
        );
        Controls::new(usage)
    }
}
