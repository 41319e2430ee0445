//! From a typed line to an [`Intent`]. It changes nothing: what the line leaves in the player's
//! attention comes back beside the result.

mod approaches;
mod candidates;
pub mod catalogue;
mod company;
mod finding;
mod intent;
mod items;
mod line;
mod looking;
mod movement;
mod moves;
mod names;
mod objects;
mod order;
mod parser;
mod puzzles;
mod table;
mod trials;

pub use intent::{Intent, Power};
pub use line::line;
pub use names::words;
pub use order::{Order, order};
pub use parser::Parsed;
pub use table::commands;
