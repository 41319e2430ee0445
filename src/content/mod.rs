//! The pack format, loading and diagnostics.

mod built_in;
mod checks;
pub mod clues;
mod dungeon;
pub mod format;
pub mod limits;
pub mod media;
mod par;
mod plain;
mod read;
mod report;
mod schema;
mod settle;
mod source;
mod starter;
#[cfg(test)]
mod tests;

pub use built_in::{built_in_ids, is_built_in, pack_files};
#[cfg(test)]
pub use checks::{RESERVED_VERBS, SHARED_VERBS};
pub use dungeon::{Dungeon, Puzzle};
pub use par::par;
pub use read::{File, files_at, is_dropping, may_hold_a_pack, paths_of, zipped};
pub use report::{Place, Report, Section};
pub use schema::schema;
pub use source::Source;
pub use starter::{escape_starter, starter};

/// A pack that parsed and whose references all hold.
pub struct Loaded {
    pub dungeon: Dungeon,
    /// The whole pack as one JSON text, which a delve keeps.
    pub canonical: String,
}

impl Loaded {
    /// Runs no checks.
    pub fn new(pack: format::Pack) -> Self {
        let canonical = serde_json::to_string(&pack).expect("every map in a pack has text keys");
        Self { dungeon: Dungeon::new(pack), canonical }
    }
}

/// As much of a pack as could be read, and everything wrong with it.
pub struct Reading {
    /// Fit to play only if the report has no errors.
    pub loaded: Loaded,
    pub media: media::MediaFiles,
    pub report: Report,
}

/// Reads a pack and checks its fields and references. Proving it is the job of `prover`.
pub fn load(files: &[File]) -> Reading {
    let mut report = Report::default();
    let (mut pack, unread) = read::join(files, &mut report);
    settle::settle(&mut pack, &mut report);
    plain::strip(&mut pack, &mut report);
    let media = media::gather(&mut pack, files.first().and_then(File::origin), &mut report);
    checks::texts(&pack, &mut report);
    let riddles = pack.riddles.clone();
    let loaded = Loaded::new(pack);
    checks::run(&loaded.dungeon, &riddles, &unread, &mut report);
    Reading { loaded, media, report }
}

/// Reopens a `canonical` text. It runs no checks, so what an earlier release stored still opens.
pub fn from_canonical(text: &str) -> Result<Dungeon, serde_json::Error> {
    // The loader's own reader: another for the whole format would lengthen the build.
    let pack = serde_path_to_error::deserialize(&serde_json::from_str::<serde_json::Value>(text)?);
    pack.map(Dungeon::new).map_err(|error| error.into_inner())
}

/// A one-file pack, loaded but not proved.
#[cfg(test)]
pub fn fixture(json: &str) -> Dungeon {
    playable(&[File::new("fixture.json", json)])
}

#[cfg(test)]
pub fn gatehouse() -> Dungeon {
    playable(
        &files_at(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/packs/gatehouse").as_ref()).unwrap(),
    )
}

#[cfg(test)]
fn playable(files: &[File]) -> Dungeon {
    let Reading { loaded, report, .. } = load(files);
    assert_eq!(report.errors(), 0, "\n{report}");
    loaded.dungeon
}
