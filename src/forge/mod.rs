//! The prover, the walkthrough and the generator.

mod generate;
mod map;
mod packs;
mod prover;
mod starter;
#[cfg(test)]
mod tests;

pub use generate::{Recipe, generate, generate_pack};
pub use map::map;

pub use packs::{built_in_ids, pack_files};
pub use prover::{Coverage, walkthrough};
pub use starter::starter;

use crate::content::{self, File, Loaded, Reading, Report};

/// What `check` finds.
pub struct Verdict {
    /// Fit to play only if the report has no errors.
    pub loaded: Loaded,
    pub report: Report,
    /// `None` if the pack is too broken to prove.
    pub coverage: Option<Coverage>,
}

/// Loads and proves a pack.
pub fn judge(files: &[File]) -> Verdict {
    let Reading { loaded, mut report } = content::load(files);
    let coverage = prover::prove(&loaded.dungeon, &mut report);
    Verdict { loaded, report, coverage }
}

/// Loads and proves a built-in pack, or the folder or file at a path. The error is the whole report.
pub fn open(id_or_path: &str) -> Result<Loaded, String> {
    let Verdict { loaded, report, .. } = judge(&pack_files(id_or_path)?);
    if report.errors() > 0 {
        Err(format!("{id_or_path} cannot be played.\n{report}"))
    } else {
        Ok(loaded)
    }
}
