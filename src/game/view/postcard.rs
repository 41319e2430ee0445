//! A few lines about a finished run, to paste to friends. They name no room and no puzzle.

use crate::rules::wire;

wire! {
    pub struct Postcard {
        /// The name of the dungeon whose ending it goes with.
        pub dungeon: String,
        /// The lines above the marks.
        pub head: Vec<String>,
        /// In the dungeon's own order, so that two parties' rows can be compared.
        pub marks: Vec<PuzzleMark>,
        /// The lines below them.
        pub foot: Vec<String>,
        /// The player asked for it. Otherwise it follows an ending.
        pub asked: bool,
    }

    /// How a puzzle with a mechanism went.
    #[derive(Copy)]
    pub enum PuzzleMark {
        Unaided,
        Hinted,
        GoneRound,
        Skipped,
        Unsolved,
    }
}

impl PuzzleMark {
    pub const ALL: [Self; 5] =
        [Self::Unaided, Self::Hinted, Self::GoneRound, Self::Skipped, Self::Unsolved];

    /// As it is stored.
    pub fn letter(self) -> char {
        match self {
            Self::Unaided => 'u',
            Self::Hinted => 'h',
            Self::GoneRound => 'r',
            Self::Skipped => 's',
            Self::Unsolved => 'n',
        }
    }

    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|mark| mark.letter() == letter)
    }
}
