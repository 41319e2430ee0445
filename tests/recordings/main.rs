//! What a release said to its players, every later version must still say.
//!
//! `tests/fixtures/recordings/README.md` tells how to record a release and accept a difference.

mod accepted;
#[path = "../common/mod.rs"]
mod common;
mod connection;
mod difference;
mod recording;
mod script;
mod session;

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use accepted::Changes;
use recording::{Finding, Recording};

/// The folder of scripts and recordings: `RECORDINGS` if it is set.
fn folder() -> PathBuf {
    let ours = || common::project("tests/fixtures/recordings");
    std::env::var_os("RECORDINGS").map_or_else(ours, PathBuf::from)
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = folder.read_dir().unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort();
    paths
}

fn name_of(path: &Path) -> &str {
    path.file_prefix().and_then(OsStr::to_str).unwrap()
}

/// Does `work` on a few files at a time, since each spends most of its time waiting for a server.
fn on_each<T: Send>(files: &[PathBuf], work: impl Fn(&Path) -> T + Sync) -> Vec<T> {
    assert!(!files.is_empty(), "there is nothing to play in {}", folder().display());
    std::thread::scope(|scope| {
        let work = &work;
        let spawn = |files: &'_ [PathBuf]| {
            let files = files.to_vec();
            scope.spawn(move || files.iter().map(|file| work(file)).collect::<Vec<_>>())
        };
        let threads: Vec<_> = files.chunks(files.len().div_ceil(4)).map(spawn).collect();
        threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect()
    })
}

#[test]
#[ignore = "writes into the project"]
fn record_this_release() {
    let version = common::runehold().arg("--version").output().unwrap().stdout;
    let version = String::from_utf8(version).unwrap();
    let out = folder().join("releases").join(version.split_whitespace().last().unwrap());
    std::fs::create_dir_all(&out).unwrap();
    on_each(&entries(&folder().join("scripts")), |script| {
        let recording = Recording::make(std::fs::read_to_string(script).unwrap(), &folder());
        recording.save(&out.join(format!("{}.json.gz", name_of(script))));
    });
}

#[test]
fn players_are_told_what_every_release_told_them() {
    let releases = entries(&folder().join("releases"));
    let files: Vec<_> = releases.iter().flat_map(|release| entries(release)).collect();
    let changes = Changes::load(&folder().join("accepted.toml"));
    let replay = |file: &Path| {
        let version = file.parent().and_then(Path::file_name).and_then(OsStr::to_str).unwrap();
        Recording::load(file).replay(&version.to_owned().into(), name_of(file), &folder(), &changes)
    };
    let mut findings: Vec<_> = on_each(&files, replay).into_iter().flatten().collect();

    let accepted = changes.difference;
    let unused = accepted.iter().filter(|it| !findings.iter().any(|finding| it.covers(finding)));
    let unused: Vec<_> = unused.map(|it| &it.reason).collect();
    findings.retain(|finding| !accepted.iter().any(|it| it.covers(finding)));
    assert!(findings.is_empty(), "{}", report(&findings));
    assert!(unused.is_empty(), "accepted.toml lists differences that there are not: {unused:#?}");
}

/// One changed roll or state changes all that follows, so each script's first difference leads.
fn report(findings: &[Finding]) -> String {
    let mut report = format!("{} differences.\n\n== The first in each script\n", findings.len());
    for of_script in findings.chunk_by(|a, b| a.script == b.script) {
        writeln!(report, "{}  ({} in this script)", of_script[0], of_script.len()).unwrap();
    }
    let mut kinds = BTreeMap::<_, Vec<_>>::new();
    for finding in findings {
        kinds.entry(finding.difference.kind()).or_default().push(finding);
    }
    let mut kinds = Vec::from_iter(kinds);
    kinds.sort_by_key(|(_, alike)| std::cmp::Reverse(alike.len()));
    writeln!(report, "\n== {} kinds, each with its earliest example", kinds.len()).unwrap();
    for (kind, alike) in kinds {
        let earliest = alike.iter().min_by_key(|finding| finding.line).unwrap();
        writeln!(report, "-- {} x {kind}\n{earliest}", alike.len()).unwrap();
    }
    report
}
