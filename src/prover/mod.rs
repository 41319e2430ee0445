//! The proof that nobody can get stuck, the walkthrough and the lock map.

mod advice;
mod builds;
mod causes;
mod closure;
mod coverage;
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
pub use map::map;
pub use walkthrough::{for_crew, walkthrough};

use crate::content::{self, File, Reading, Report};
use crate::world::Compiled;

/// What `check` finds.
pub struct Judgement {
    /// Fit to play only if the report has no errors.
    pub compiled: Compiled,
    pub report: Report,
    /// `None` if the pack is too broken to prove.
    pub coverage: Option<Coverage>,
}

/// Loads, compiles and proves a pack.
pub fn judge(files: &[File]) -> Judgement {
    let Reading { loaded, mut report } = content::load(files);
    let compiled = Compiled::from(loaded);
    let coverage = proof::prove(&compiled.world, &mut report);
    Judgement { compiled, report, coverage }
}

/// Judges a built-in pack, or the folder or file at a path. The error is the whole report.
pub fn open(id_or_path: &str) -> Result<Compiled, String> {
    let Judgement { compiled, report, .. } = judge(&content::pack_files(id_or_path)?);
    if report.errors() > 0 {
        Err(format!("{id_or_path} cannot be played.\n{report}"))
    } else {
        Ok(compiled)
    }
}
