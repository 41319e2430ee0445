//! The prover, the walkthrough and the generator.

use crate::content::Loaded;
use crate::content::format::Biome;

/// The ids of the packs under `content/`.
pub fn built_in_ids() -> Vec<String> {
    todo!()
}

/// Loads and proves a built-in pack, or the folder or file at a path. The error is the whole report.
pub fn open(_id_or_path: &str) -> Result<Loaded, String> {
    todo!()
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
