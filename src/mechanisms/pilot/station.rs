//! The maze as the holder of some of its layers sees it.

use super::field::{self, FIELD, Heading, has};
use super::maze::{DANGERS, Maze};
use crate::mechanisms::grid::{Cell, Face, FaceState, GridView, Tap};
use crate::mechanisms::{Kind, Viewer};
use crate::rules::text::list;
use crate::rules::wire;

const MOVES_TAUGHT: usize = 2;

wire! {
    pub struct PilotStation {
        /// The lantern, the gate and the viewer's own dangers, as they stand.
        pub grid: GridView,
        pub lantern: String,
        pub gate: String,
        /// The number of the next move, from 1, so that a crew can talk of later ones.
        pub next_move: u32,
        pub moves_left: u32,
        /// The moves that stay on the field and leave oil enough, safe or not.
        pub moves: Vec<PilotMove>,
        pub layers: Vec<PilotLayer>,
    }

    pub struct PilotMove {
        /// What follows `steer`.
        pub heading: String,
        pub to: String,
        /// Whether the viewer can make it.
        pub own: bool,
    }

    pub struct PilotLayer {
        /// "bats". The grid shows each by its first letter.
        pub name: String,
        pub cells: Vec<String>,
        /// Which way they shift with the next move, and with those after it that can be foreseen.
        pub shifts: Vec<String>,
        /// In a stage that teaches: which of `moves` they will close, by cell.
        pub closes: Option<Vec<String>>,
    }
}

pub fn of(maze: &Maze, viewer: Viewer, teaches: bool) -> PilotStation {
    let (made, lantern) = (maze.made(), maze.lantern());
    let own = || maze.layers.iter().enumerate().filter(|(share, _)| viewer.holds(*share));
    let steers = |heading: Heading| own().any(|(_, layer)| layer.headings.contains(&heading));
    let moves = maze.moves(lantern, made).map(|(heading, to)| PilotMove {
        heading: heading.name().to_owned(),
        to: field::name(to),
        own: steers(heading),
    });
    let in_reach = maze.moves(lantern, made).fold(0, |cells, (_, to)| cells | 1 << to);
    let layers = own().map(|(share, layer)| PilotLayer {
        name: DANGERS[share].to_owned(),
        cells: field::names(layer.after(made)),
        shifts: layer
            .shifts
            .iter()
            .skip(made)
            .take(maze.sight)
            .map(|it| it.name().into())
            .collect(),
        closes: (teaches && made < MOVES_TAUGHT)
            .then(|| field::names(layer.after(made + 1) & in_reach)),
    });
    let face = |cell: Cell| {
        let cell = FIELD.index(cell);
        let here = own().filter(|(_, layer)| has(layer.after(made), cell));
        face(cell == lantern, cell == maze.gate, &here.map(|(share, _)| share).collect::<Vec<_>>())
    };
    PilotStation {
        grid: GridView::new(Kind::Pilot, "The maze", FIELD, face),
        lantern: field::name(lantern),
        gate: field::name(maze.gate),
        next_move: made as u32 + 1,
        moves_left: (maze.oil - made) as u32,
        moves: moves.collect(),
        layers: layers.collect(),
    }
}

fn face(is_lantern: bool, is_gate: bool, dangers: &[usize]) -> Face {
    let marks = [(is_lantern, "@", "the lantern"), (is_gate, "#", "the gate")];
    let marks = marks.into_iter().filter(|(is_here, ..)| *is_here);
    let letters = dangers.iter().map(|&it| (DANGERS[it][..1].to_uppercase(), DANGERS[it]));
    let (text, words): (String, Vec<_>) =
        marks.map(|(_, mark, words)| (mark.to_owned(), words)).chain(letters).unzip();
    let face = match () {
        () if text.is_empty() => Face::empty("clear"),
        () => Face::new(text, list(&words, "and")),
    };
    Face {
        tint: dangers.first().map(|&share| share as u8),
        state: if is_lantern { FaceState::Current } else { face.state },
        tap: Tap::Nothing,
        ..face
    }
}
