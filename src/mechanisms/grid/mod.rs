//! What grid mechanisms share: naming cells, and one view that every client knows how to show.

mod cells;
mod part;
mod set;
mod spoken;
mod view;

pub use cells::*;
pub use part::*;
pub use set::*;
pub use view::*;
