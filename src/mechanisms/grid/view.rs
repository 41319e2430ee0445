//! The general view of a grid. The terminal, the screen reader and the page each draw it once.

use std::borrow::Cow;

use super::{Cell, Grid};
use crate::mechanisms::{Instruction, Kind, Verb};
use crate::rules::wire;

/// Most of a grid's words are fixed, and a view is made at every move.
type Text = Cow<'static, str>;

wire! {
    /// Cells in rows and columns, with `a1` at top left.
    pub struct GridView {
        pub mechanism: Kind,
        /// What the cells hold, to begin a sentence: "Arrows, and the way each points".
        pub caption: Text,
        /// How it is played, for someone who taps and so needs no commands.
        pub rules: Text,
        pub width: u32,
        pub height: u32,
        /// Each different thing that a cell shows.
        pub faces: Vec<Face>,
        /// An index into `faces` for each cell, row by row.
        pub cells: Vec<u32>,
        pub clues: Vec<EdgeClue>,
        /// What choosing cells does. With several, the player picks one first.
        pub tools: Vec<Tool>,
        /// Moves that name no cell.
        pub buttons: Vec<GridButton>,
        /// Sentences on how it stands, such as which rule is broken. They follow every move.
        pub notes: Vec<String>,
        pub tally: Tally,
        /// What is still to do, for `remaining`. It may be empty.
        pub remaining: String,
        /// The steps so far of the hint in hand.
        pub hint: Vec<String>,
        #[serde(rename = "solved")]
        pub is_solved: bool,
    }

    /// What a cell or a clue shows.
    #[derive(Default)]
    pub struct Face {
        pub text: Text,
        /// In place of `text`, where there is only ASCII.
        pub ascii: Text,
        /// In place of `text`, on the page: an SVG path to stroke, in a box of 24 by 24.
        pub path: Option<Text>,
        /// How far clockwise the page turns the path.
        pub degrees: u16,
        /// A word or two, read after the cell's name: "left".
        pub spoken: Text,
        /// In place of `spoken`, when this cell alone is asked about: "an arrow pointing left".
        pub described: Option<Text>,
        pub state: FaceState,
        /// Tells like from like at a glance, and never carries a meaning alone.
        pub tint: Option<u8>,
        /// Pencil marks.
        pub marks: Vec<Text>,
        pub tap: Tap,
        /// The hint in hand says to look here.
        #[serde(rename = "pointedAt")]
        pub is_pointed_at: bool,
        /// Who wrote it, on a board that several have written on.
        pub by: Option<String>,
    }

    /// Each is shown by shape and said in words, as well as coloured.
    #[derive(Copy, Default, Eq)]
    pub enum FaceState {
        #[default]
        Plain,
        /// Nothing is there, so a spoken row passes over it.
        Empty,
        /// Given with the deal.
        Fixed,
        /// Powered, lit or satisfied.
        Lit,
        /// It breaks a rule.
        Broken,
        /// Where the players stand.
        Current,
    }

    /// What choosing a cell does.
    #[derive(Default)]
    pub enum Tap {
        #[default]
        Tool,
        Nothing,
        /// Sends this command, whatever the tool.
        Send(String),
    }

    pub struct EdgeClue {
        pub side: Side,
        /// Its column or row, from 0.
        pub line: u32,
        pub face: Face,
    }

    #[derive(Copy, Eq)]
    pub enum Side {
        Top,
        Right,
        Bottom,
        Left,
    }

    /// Sends its verb, then the chosen cells, then its value: `swap a1 b2`, or `chalk a1 3`.
    pub struct Tool {
        pub label: Text,
        pub verb: Text,
        /// How many cells make a move.
        pub cells: u32,
        pub value: Option<Text>,
        /// Whether quick taps on one cell are each meant, as in turning a tile.
        pub repeats: bool,
    }

    pub struct GridButton {
        pub label: Text,
        pub command: String,
    }

    /// Reads as "3 of 20 arrows cleared, 4 taps". With a `total` of 0 it is not shown.
    #[derive(Default)]
    pub struct Tally {
        pub done: u32,
        pub total: u32,
        /// "arrows cleared".
        pub what: Text,
        pub moves: u32,
        /// "tap".
        pub move_noun: Text,
    }
}

impl GridView {
    /// Cells alone: set the other fields with `..GridView::new(...)`.
    pub fn new(
        mechanism: Kind,
        caption: &'static str,
        grid: Grid,
        face_at: impl FnMut(Cell) -> Face,
    ) -> Self {
        let mut faces = Vec::new();
        let index = |face| {
            faces.iter().position(|known| *known == face).unwrap_or_else(|| {
                faces.push(face);
                faces.len() - 1
            }) as u32
        };
        let cells = grid.cells().map(face_at).map(index).collect();
        Self {
            mechanism,
            caption: caption.into(),
            rules: Text::default(),
            width: grid.width as u32,
            height: grid.height as u32,
            faces,
            cells,
            clues: Vec::new(),
            tools: Vec::new(),
            buttons: Vec::new(),
            notes: Vec::new(),
            tally: Tally::default(),
            remaining: String::new(),
            hint: Vec::new(),
            is_solved: false,
        }
    }

    pub fn grid(&self) -> Grid {
        Grid::new(self.width as usize, self.height as usize)
    }

    /// `cell` must be on the grid.
    pub fn face(&self, cell: Cell) -> &Face {
        &self.faces[self.cells[self.grid().index(cell)] as usize]
    }

    pub fn clue(&self, side: Side, line: usize) -> Option<&Face> {
        let clue = self.clues.iter().find(|clue| clue.side == side && clue.line as usize == line);
        clue.map(|clue| &clue.face)
    }
}

impl Face {
    /// For ASCII `text`, which shows the same everywhere.
    pub fn new(text: impl Into<Text>, spoken: impl Into<Text>) -> Self {
        let text = text.into();
        Self { ascii: text.clone(), text, spoken: spoken.into(), ..Self::default() }
    }

    pub fn empty(spoken: &'static str) -> Self {
        Self { text: "·".into(), state: FaceState::Empty, ..Self::new(".", spoken) }
    }
}

impl FaceState {
    /// `None` for the states that a face shows by itself.
    pub fn name(self) -> Option<&'static str> {
        match self {
            Self::Plain | Self::Empty => None,
            Self::Fixed => Some("fixed"),
            Self::Lit => Some("lit"),
            Self::Broken => Some("breaks a rule"),
            Self::Current => Some("you are here"),
        }
    }
}

impl Tool {
    /// Takes one cell, and no value.
    pub fn new(label: impl Into<Text>, verb: Verb) -> Self {
        Self { label: label.into(), verb: verb.name.into(), cells: 1, value: None, repeats: false }
    }
}

impl GridButton {
    pub fn new(label: &'static str, sends: &Instruction) -> Self {
        Self { label: label.into(), command: sends.to_string() }
    }
}
