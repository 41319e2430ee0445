//! The prover, the walkthrough and the generator.

mod packs;

pub use packs::built_in_ids;

use crate::content::Loaded;
use crate::content::format::Biome;

/// Loads and proves a built-in pack, or the folder or file at a path. The error is the whole report.
pub fn open(id_or_path: &str) -> Result<Loaded, String> {
    let reading = crate::content::load(&packs::files(id_or_path)?);
    if reading.report.errors() > 0 { Err(reading.report.to_string()) } else { Ok(reading.loaded) }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Recipe {
    pub seed: String,
    pub rooms: u32,
    pub tier: u32,
    /// `None` lets the seed choose.
    pub biome: Option<Biome>,
    /// In place of the id and name made from the seed, which must stay secret for the daily dungeon.
    pub identity: Option<(String, String)>,
}

/// The error says which part of the recipe is out of range.
pub fn generate(_recipe: &Recipe) -> Result<Loaded, String> {
    todo!()
}
