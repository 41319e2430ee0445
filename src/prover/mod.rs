//! The proof that nobody can get stuck, the walkthrough and the lock map.

mod advice;
mod builds;
mod causes;
mod closure;
mod coverage;
mod departures;
mod dominators;
mod graph;
mod legibility;
mod map;
mod proof;
mod route;
mod run;
mod spending;
mod steps;
#[cfg(test)]
mod tests;
mod traps;
mod walkthrough;
mod ways;
mod wording;

pub use coverage::Coverage;
pub use map::{cells, map};
pub use walkthrough::{for_crew, walkthrough};

use std::sync::Arc;

use crate::content::media::MediaFiles;
use crate::content::{self, File, Reading, Report};
use crate::world::{Compiled, World};

/// What `check` finds.
pub struct Judgement {
    /// Fit to play only if the report has no errors.
    pub compiled: Compiled,
    pub media: MediaFiles,
    pub report: Report,
    /// `None` if the pack is too broken to prove.
    pub coverage: Option<Coverage>,
}

/// A pack with no errors.
pub struct Playable {
    pub world: Arc<World>,
    /// The text that a delve keeps of it.
    pub canonical: String,
    pub media: MediaFiles,
}

impl Judgement {
    /// The error is the whole report.
    pub fn playable(self, name: &str) -> Result<Playable, String> {
        let Self { compiled: Compiled { world, canonical }, media, report, .. } = self;
        if report.errors() > 0 {
            return Err(format!("{name} cannot be played.\n{report}"));
        }
        Ok(Playable { world, canonical, media })
    }
}

/// Loads, compiles and proves a pack.
pub fn judge(files: &[File]) -> Judgement {
    let Reading { loaded, media, mut report } = content::load(files);
    let compiled = Compiled::from(loaded);
    let coverage = proof::prove(&compiled.world, &mut report);
    Judgement { compiled, media, report, coverage }
}

/// Judges a built-in pack, or the folder, file or zip at a path. The error is the whole report.
pub fn open(id_or_path: &str) -> Result<Playable, String> {
    judge(&content::pack_files(id_or_path)?).playable(id_or_path)
}
