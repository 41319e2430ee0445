//! Mechanisms: the part of a puzzle that a player solves by thinking.
//!
//! Each is one file or folder that implements [`Rules`], and one line in the registry below.
//! Attempts, repeated guesses, locks, rewards and saving live outside, in `game`.

pub mod arrow;
pub mod circuit;
pub mod combination;
pub mod crew;
pub mod crew_gauges;
pub mod deduction;
pub mod gauges;
pub mod jigsaw;
pub mod lamps;
pub mod logic;
pub mod manual;
pub mod minefield;
pub mod oracles;
pub mod pattern;
pub mod pilot;
pub mod punctuation;
pub mod riddle;
pub mod sequence;
pub mod spiral;
#[cfg(test)]
pub mod sums;
pub mod towers;

/// Hands every mechanism to the macro `$then`. A line gives the `type` that packs write, the data
/// behind it, and the puzzle's field that holds that data (`in`) or its id (`by`).
macro_rules! registry {
    ($then:ident) => {
        $crate::mechanisms::and_those_of_tests! { $then:
            Sequence = "Sequence", sequence::Sequence, in sequence_data;
            Combination = "Combination", combination::Combination, in combination_data;
            Pattern = "Pattern", pattern::Pattern, in pattern_data;
            Riddle = "Riddle", riddle::Riddle, by riddle_id;
            Logic = "Logic", logic::Logic, in logic_data;
            Gauges = "Gauges" | "Gauge" | "Pressure", gauges::Gauges, in gauges_data;
            Arrow = "Arrow" | "ArrowPuzzle", arrow::Arrow, in arrow_data;
            Spiral = "Spiral" | "SpiralTwist", spiral::Spiral, in spiral_data;
            Jigsaw = "Jigsaw" | "RectangleJigsaw", jigsaw::Jigsaw, in jigsaw_data;
            Pilot = "Pilot", pilot::Pilot, in pilot_data;
            Manual = "Manual", manual::Manual, in manual_data;
            Oracles = "Oracles", oracles::Oracles, in oracles_data;
            CrewGauges = "CrewGauges", crew_gauges::CrewGauges, in crew_gauges_data;
            Circuit = "Circuit", circuit::Circuit, in circuit_data;
            Minefield = "Minefield", minefield::Minefield, in minefield_data;
            Towers = "Towers", towers::Towers, in towers_data;
            Lamps = "Lamps", lamps::Lamps, in lamps_data;
        }
    };
}

#[cfg(test)]
macro_rules! and_those_of_tests {
    ($then:ident: $($lines:tt)+) => {
        $then! {
            $($lines)+
            Sums = "Sums", sums::Sums, in sums_data;
        }
    };
}

#[cfg(not(test))]
macro_rules! and_those_of_tests {
    ($then:ident: $($lines:tt)+) => { $then! { $($lines)+ } };
}

pub(crate) use {and_those_of_tests, registry};

mod answers;
mod any;
mod board;
pub mod describe;
mod flaws;
pub mod grid;
mod interface;
pub mod ladder;
mod names;
mod numbers;
mod outcome;
mod paraphrase;
mod shapes;
#[cfg(test)]
pub mod tests;
mod timers;
mod verb;
mod wording;

pub use any::*;
pub use board::*;
pub use flaws::Flaw;
pub use interface::*;
pub use numbers::digit;
pub use outcome::*;
pub use timers::Moment;
pub use verb::*;
pub use wording::*;
