//! Whatever an author might hand the loader: one JSON file, or a zip.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::accepted_media::check_accepted;
use super::players::Players;
use crate::content::{self, File, limits};
use crate::prover::{self, Judgement};
use crate::rules::character::Build;

/// Between the entries of a zip that the target makes. It is in no UTF-8.
const BETWEEN_ENTRIES: u8 = 0xFF;

/// A pack in one file.
pub fn pack(bytes: &[u8]) {
    play_if_sound(prover::judge(&[File::new("pack.json", bytes)]));
}

/// After an even byte, a zip as it is. After an odd one, entries to be zipped with the right
/// checksums, each a name on a line of its own and then the content.
pub fn zip(bytes: &[u8]) {
    judge_as_told(bytes).into_iter().for_each(play_if_sound);
}

fn judge_as_told(bytes: &[u8]) -> Option<Judgement> {
    let (first, rest) = bytes.split_first()?;
    if first % 2 == 0 {
        return judge_zip(rest);
    }
    let entries = rest.split(|&byte| byte == BETWEEN_ENTRIES).filter_map(|entry| {
        let (name, content) = entry.split_at(entry.iter().position(|&byte| byte == b'\n')?);
        Some((str::from_utf8(name).ok()?, &content[1..]))
    });
    judge_zip(&stored(entries)?)
}

/// A zip with no compression, which would take most of a run. `None` if a name comes twice.
pub fn stored<'a>(entries: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Option<Vec<u8>> {
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in entries {
        zip.start_file(name, options).ok()?;
        zip.write_all(content).ok()?;
    }
    Some(zip.finish().ok()?.into_inner())
}

/// `None` if it is refused as a zip. Nothing that is taken from it may lie outside it or pass a limit.
pub fn judge_zip(bytes: &[u8]) -> Option<Judgement> {
    let mut zip = tempfile::Builder::new().suffix(".zip").tempfile().expect("a scratch file");
    zip.write_all(bytes).expect("room for a scratch file");
    let files = content::files_at(zip.path()).ok()?;
    assert!(files.iter().map(|file| file.bytes().len()).sum::<usize>() <= limits::BYTES);
    let verdict = prover::judge(&files);
    for path in files.iter().map(|file| file.within.as_str()).chain(verdict.media.paths()) {
        let leads_out = path.split(['/', '\\']).any(|name| matches!(name, "" | ".."));
        assert!(!leads_out, "{path:?} was taken from a zip");
    }
    verdict.media.files().for_each(|(path, file)| check_accepted(path, file));
    Some(verdict)
}

/// A pack that passes the check must also reopen, and bear being played.
fn play_if_sound(verdict: Judgement) {
    let report = verdict.report.drawings();
    if verdict.report.errors() > 0 {
        return assert!(!report.is_empty());
    }
    content::from_canonical(&verdict.compiled.canonical).expect("a stored pack reopens");
    let world = verdict.compiled.world;
    let steps = prover::walkthrough(&world, Build::Scholar).unwrap_or_default();
    let mut players = Players::new(world, true);
    let steps = steps.iter().take(30).map(String::as_str);
    for line in ["\tlook"].into_iter().chain(steps).chain(["map", "\tjournal"]) {
        players.play(line);
    }
    players.restart();
}

#[cfg(test)]
mod tests {
    use super::*;

    const FAIRGROUND: &[u8] = include_bytes!("../../tests/packs/fairground.json");

    #[test]
    fn a_sound_pack_gets_through_however_it_comes() {
        pack(FAIRGROUND);
        let raw = [&[0], &content::zipped([("fair/pack.json", FAIRGROUND)]).unwrap()[..]].concat();
        let entries = [b"\x01notes.txt\nhello\xfffair/pack.json\n", FAIRGROUND].concat();
        for bytes in [raw, entries] {
            assert_eq!(judge_as_told(&bytes).unwrap().report.errors(), 0);
            zip(&bytes);
        }
    }

    #[test]
    fn an_entry_that_leads_outside_reaches_the_loader_and_is_refused() {
        assert!(stored([("../pack.json", FAIRGROUND)]).is_some());
        assert!(judge_as_told(&[b"\x01../pack.json\n", FAIRGROUND].concat()).is_none());
    }
}
