//! From a typed line to an [`Intent`]. It changes nothing: what the line leaves in the player's
//! attention comes back beside the result.
//!
//! A line is cut into commands (`chain`), and the first is split into its verb and the rest
//! (`opening`). `command` finds the verb's row in `table`, or hands the line to `loose`. What
//! comes to nothing gets `second_thoughts`. A pack's own commands (`authored`) are tried first.

mod access;
mod approaches;
mod authored;
mod candidates;
pub mod catalogue;
mod chain;
mod codes;
mod command;
mod company;
mod conversation;
mod crews;
mod everyday;
mod finding;
mod intent;
mod items;
mod line;
mod looking;
mod loose;
mod movement;
mod moves;
mod names;
mod objects;
mod opening;
mod order;
mod parser;
mod puzzles;
mod second_thoughts;
mod sharing;
mod shopping;
mod speedwalk;
mod suggestions;
mod table;
mod trials;
mod using;
mod verbs;

pub use intent::{Intent, Power};
pub use line::line;
pub use names::{same_word, words};
pub use opening::{Opening, without_courtesy};
pub use order::{Order, order};
pub use parser::Parsed;
pub use table::commands;
