//! Answers, and the clues and hints that lead to them. No clue states an answer, and together a
//! puzzle's clues allow exactly one.

mod code;
mod deduction;
mod gauges;
mod order;
mod series;
#[cfg(test)]
mod tests;

pub use code::cipher;

use super::library::{Control, Form, Tier};
use crate::content::format::PuzzleDef;
use crate::rules::dice::Dice;
use crate::rules::mechanism::{Kind, arrow::Arrow, jigsaw::Jigsaw, spiral::Spiral};

/// A mechanism that has yet to be given a name and a place.
pub struct Enigma {
    /// Its type and data.
    pub data: PuzzleDef,
    /// Its parts, for its description.
    pub things: Vec<String>,
    /// Sentences to leave about the dungeon: none, or at least two.
    pub clues: Vec<String>,
    /// A nudge, the method and the answer.
    pub hints: Vec<String>,
}

impl Enigma {
    pub fn bare(data: PuzzleDef) -> Self {
        Self { data, things: Vec::new(), clues: Vec::new(), hints: Vec::new() }
    }
}

pub fn of_kind(kind: Kind) -> PuzzleDef {
    PuzzleDef { r#type: Some(kind), ..PuzzleDef::default() }
}

/// Any mechanism but a cipher or a riddle, which need words from a deck.
pub fn make(dice: &mut Dice, tier: &Tier, form: Form, control: &Control) -> Enigma {
    let difficulty = Some(tier.board);
    match form {
        Form::Sequence => order::sequence(dice, tier, control),
        Form::Arrangement => order::arrangement(dice, tier, control),
        Form::Matching => order::matching(dice, tier, control),
        Form::Combination => code::combination(dice, tier, control),
        Form::Pattern => code::pattern(dice, tier, control),
        Form::Series => series::series(dice, tier),
        Form::Gauges => gauges::gauges(dice, tier, control),
        Form::Arrow => Enigma::bare(PuzzleDef {
            arrow_data: Some(Arrow { difficulty, ..Arrow::default() }),
            ..of_kind(Kind::Arrow)
        }),
        Form::Spiral => Enigma::bare(PuzzleDef {
            spiral_data: Some(Spiral { difficulty }),
            ..of_kind(Kind::Spiral)
        }),
        Form::Jigsaw => Enigma::bare(PuzzleDef {
            jigsaw_data: Some(Jigsaw { difficulty }),
            ..of_kind(Kind::Jigsaw)
        }),
        Form::Cipher | Form::Riddle | Form::Obstacle => Enigma::bare(PuzzleDef::default()),
    }
}

/// `count` of the names, in a random order.
fn some_of(dice: &mut Dice, names: &[String], count: usize) -> Vec<String> {
    let mut names = names.to_vec();
    dice.shuffle(&mut names);
    names.truncate(count);
    names
}

fn joined<T: ToString>(values: impl IntoIterator<Item = T>, between: &str) -> String {
    values.into_iter().map(|value| value.to_string()).collect::<Vec<_>>().join(between)
}

pub fn in_words(count: usize) -> &'static str {
    ["no", "one", "two", "three", "four", "five", "six"].get(count).unwrap_or(&"many")
}
