//! Turns each field of a pack that opens, locks, gives or reveals something into rules.
//!
//! The rules keep the pack's order, by which the prover breaks ties.

mod clues;
mod effects;
mod interactions;
mod names;
mod objects;
mod passages;
mod puzzles;
mod rooms;

use indexmap::IndexSet;

use super::rule::Rule;
use crate::content::Dungeon;
use crate::rules::Id;
use names::Names;

/// The rules, and the names that the pack uses without defining them.
pub fn compile(dungeon: &Dungeon) -> (Vec<Rule>, IndexSet<Id>) {
    let (names, mut rules) = (&mut Names::new(dungeon), Vec::new());
    let beyond = rooms::compile(names, &mut rules);
    objects::compile(names, &mut rules);
    puzzles::compile(names, &beyond, &mut rules);
    objects::compile_items(names, &mut rules);
    interactions::compile(names, &mut rules);
    rules.shrink_to_fit();
    (rules, std::mem::take(&mut names.undefined))
}
