//! The pack format, loading and diagnostics.

mod dungeon;
pub mod format;

pub use dungeon::{Dungeon, Puzzle};

/// A pack that parsed and whose references all hold.
pub struct Loaded {
    pub dungeon: std::sync::Arc<Dungeon>,
    /// The whole pack as one JSON text, which a delve keeps.
    pub canonical: String,
}

/// Reopens a `canonical` text. It runs no checks, so what an earlier release stored still opens.
pub fn from_canonical(text: &str) -> Result<Dungeon, serde_json::Error> {
    serde_json::from_str(text).map(Dungeon::new)
}
