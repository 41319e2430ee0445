//! The prover, the walkthrough and the generator.

mod generate;
mod packs;

pub use generate::{Recipe, generate, generate_pack};
pub use packs::built_in_ids;

use crate::content::Loaded;

/// Loads and proves a built-in pack, or the folder or file at a path. The error is the whole report.
pub fn open(id_or_path: &str) -> Result<Loaded, String> {
    let reading = crate::content::load(&packs::files(id_or_path)?);
    if reading.report.errors() > 0 { Err(reading.report.to_string()) } else { Ok(reading.loaded) }
}
