//! Views drawn for a terminal. What is too wide to draw is told in sentences instead.

mod boards;
mod drawing;
mod figures;
mod grid;
mod map;
mod mural;
mod puzzle;
mod room;
mod table;

pub use boards::{after_move, cells};
pub use map::map;
pub use puzzle::{menu, puzzle, roll};
pub use room::room;
pub use table::{ladder, listing};
