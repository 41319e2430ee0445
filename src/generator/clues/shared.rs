//! What the maker of each mechanism returns, and the helpers that they share.

use crate::content::format::PuzzleDef;
use crate::mechanisms::Kind;
use crate::mechanisms::logic::Logic;
use crate::rules::dice::Dice;

/// A mechanism that has yet to be given a name and a place.
pub struct BareMechanism {
    /// Its type and data.
    pub data: PuzzleDef,
    /// Its parts, for its description.
    pub things: Vec<String>,
    /// Sentences to leave about the dungeon: none, or at least two.
    pub clues: Vec<String>,
    /// A nudge, the method and the answer.
    pub hints: Vec<String>,
}

impl BareMechanism {
    pub fn without_clues(data: PuzzleDef) -> Self {
        Self { data, things: Vec::new(), clues: Vec::new(), hints: Vec::new() }
    }
}

pub fn of_kind(kind: Kind) -> PuzzleDef {
    PuzzleDef { r#type: Some(kind), ..PuzzleDef::default() }
}

pub fn logic(form: Logic) -> PuzzleDef {
    PuzzleDef { logic_data: Some(form), ..of_kind(Kind::Logic) }
}

/// `count` of the names, in a random order.
pub fn some_of(dice: &mut Dice, names: &[String], count: usize) -> Vec<String> {
    let mut names = names.to_vec();
    dice.shuffle(&mut names);
    names.truncate(count);
    names
}

pub fn joined<T: ToString>(values: impl IntoIterator<Item = T>, between: &str) -> String {
    values.into_iter().map(|value| value.to_string()).collect::<Vec<_>>().join(between)
}

pub fn in_words(count: usize) -> &'static str {
    ["no", "one", "two", "three", "four", "five", "six"].get(count).unwrap_or(&"many")
}
