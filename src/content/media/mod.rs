//! Reads and checks the pictures and sounds that a pack names.

mod address;
mod kinds;
mod svg;

use std::collections::BTreeMap;

use bytes::Bytes;
use data_encoding::HEXLOWER;
use sha2::{Digest, Sha256};

pub use address::MediaKey;

use super::format::{Media, Pack};
use super::limits;
use super::read::{Origin, path_within};
use super::report::{Place, Report, Section};
use kinds::{Kind, Slot};

pub type MediaDigest = [u8; 32];

/// A picture or a sound that has passed its checks.
#[derive(Clone)]
pub struct MediaFile {
    pub digest: MediaDigest,
    pub content_type: &'static str,
    pub bytes: Bytes,
}

/// Each path that the pack names, with its file or what is wrong with that.
#[derive(Default)]
pub struct MediaFiles(BTreeMap<String, Result<MediaFile, String>>);

impl MediaFiles {
    /// Even of those that could not be read.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    pub fn files(&self) -> impl Iterator<Item = (&str, &MediaFile)> {
        self.0.iter().filter_map(|(path, file)| Some((path.as_str(), file.as_ref().ok()?)))
    }
}

/// Writes each file's digest into the pack, so that a changed picture makes a changed pack. A pack
/// that is only text in memory has no `origin`, and only its fields are checked.
pub(super) fn gather(pack: &mut Pack, origin: Option<&Origin>, report: &mut Report) -> MediaFiles {
    let mut reader = Reader { origin, found: MediaFiles::default(), bytes_read: 0 };
    for (owner, image, sound) in owners(pack) {
        for (slot, media) in [(Slot::Image, image), (Slot::Sound, sound)] {
            let Some(media) = media else { continue };
            let place = owner.field(slot.field());
            if media.alt.trim().is_empty() {
                let advice = "this is empty; say what the file shows or plays, with any clue in \
                              it, since a terminal or a screen reader gets nothing else";
                report.error(&place.field("alt"), advice);
            }
            if let Err(fault) = reader.take(slot, media) {
                report.error(&place.field("file"), fault);
            }
        }
    }
    reader.found
}

/// Everything that may have an image and a sound.
fn owners(pack: &mut Pack) -> Vec<(Place, &mut Option<Media>, &mut Option<Media>)> {
    let header = Section::Header.at(&pack.dungeon.id);
    let endings = pack.dungeon.endings.iter_mut().enumerate();
    let mut all: Vec<_> = endings
        .map(|(nth, it)| (header.nth("endings", nth), &mut it.image, &mut it.sound))
        .collect();
    macro_rules! add {
        ($($list:ident: $section:ident),*) => {$(
            let entries = pack.$list.iter_mut();
            all.extend(entries.map(|it| (Section::$section.at(&it.id), &mut it.image, &mut it.sound)));
        )*};
    }
    add!(rooms: Room, objects: Object, items: Item, puzzles: Puzzle, riddle_npcs: Keeper);
    add!(interactions: Interaction);
    all
}

struct Reader<'a> {
    origin: Option<&'a Origin>,
    found: MediaFiles,
    /// Bad files count too, which bounds the work that any pack can cause.
    bytes_read: usize,
}

impl Reader<'_> {
    fn take(&mut self, slot: Slot, media: &mut Media) -> Result<(), String> {
        media.file = path_within(&media.file).map_err(|fault| {
            format!("{fault}; put the file in the pack's folder, and write its path from there")
        })?;
        let (path, kind) = (&media.file, Kind::named(&media.file, slot)?);
        let Some(origin) = self.origin else { return Ok(()) };
        if !self.found.0.contains_key(path) {
            if self.bytes_read > limits::MEDIA_BYTES {
                return Ok(());
            }
            if self.found.0.len() == limits::MEDIA_FILES {
                self.bytes_read = usize::MAX;
                let most = limits::MEDIA_FILES;
                return Err(format!("a pack may have {most} pictures and sounds; use fewer"));
            }
            let file = self.read(origin, path, kind);
            self.found.0.insert(path.clone(), file);
        }
        media.digest = HEXLOWER.encode(&self.found.0[path].as_ref()?.digest);
        Ok(())
    }

    fn read(&mut self, origin: &Origin, path: &str, kind: &Kind) -> Result<MediaFile, String> {
        let bytes = origin.read(path, kind.most_bytes, &mut self.bytes_read);
        if self.bytes_read > limits::MEDIA_BYTES {
            return Err(format!(
                "with \"{path}\" the pictures and sounds are too large; they may total {} MiB, so \
                 make some smaller",
                limits::MEDIA_BYTES >> 20
            ));
        }
        let bytes = bytes?;
        kind.check(&bytes).map_err(|fault| format!("\"{path}\" {fault}"))?;
        let digest = Sha256::digest(&bytes).into();
        Ok(MediaFile { digest, content_type: kind.content_type, bytes })
    }
}
