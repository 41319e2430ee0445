//! A pack as one zip. Nothing is ever unpacked onto the disk.

use std::collections::BTreeMap;
use std::fs;
use std::io::{BufReader, Cursor, Read, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use bytes::Bytes;
use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::files::{File, is_dropping, too_big};
use super::origin::{Origin, Unavailable, path_within, read_capped};
use crate::content::limits;
use crate::rules::text::clean;

pub struct Archive {
    zip: Mutex<ZipArchive<BufReader<fs::File>>>,
    /// The number of each file in the zip, by its path there.
    entries: BTreeMap<String, usize>,
    /// The deepest folder that holds all the JSON files, with its last `/`.
    top: String,
}

/// By its name or by its first bytes.
pub fn is_zip(path: &Path) -> bool {
    let mut start = [0; 4];
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
        || path.is_file()
            && fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && infer::archive::is_zip(&start)
}

/// The JSON files in a zip, in order of name.
pub fn files_in(path: &Path) -> Result<Vec<File>, String> {
    let shown = path.display();
    let archive = Archive::open(path).map_err(|fault| format!("{shown} {fault}"))?;
    let (mut files, mut tally) = (Vec::new(), 0);
    for entry in archive.json_paths() {
        let (name, within) = (clean(&format!("{shown}/{entry}")), &entry[archive.top.len()..]);
        let bytes = match archive.read(within, limits::BYTES.saturating_sub(tally), &mut tally) {
            Ok(bytes) => bytes.into(),
            Err(Unavailable::Unreadable(cause)) => {
                return Err(format!("{name} cannot be read: {cause}"));
            }
            Err(_) => return Err(format!("{name}: {}", too_big())),
        };
        files.push((name, within.to_owned(), bytes));
    }
    if files.is_empty() {
        return Err(format!("{shown} holds no .json file; zip the pack's own folder"));
    }
    let origin = Arc::new(Origin::Zip(archive));
    let file = |(name, within, bytes)| File::found(name, within, Ok(bytes), &origin);
    Ok(files.into_iter().map(file).collect())
}

/// The same files always give the same bytes.
pub fn zipped<'a>(
    files: impl IntoIterator<Item = (&'a str, &'a [u8])>,
) -> Result<Vec<u8>, ZipError> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(path, SimpleFileOptions::default())?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

impl Archive {
    /// The error continues a sentence that begins with the zip's name.
    fn open(path: &Path) -> Result<Self, String> {
        let file = fs::File::open(path).map_err(|error| format!("cannot be opened: {error}"))?;
        if file.metadata().is_ok_and(|facts| facts.len() > limits::ZIP_BYTES) {
            let most = limits::ZIP_BYTES >> 20;
            return Err(format!(
                "is too large; a zip may be {most} MiB, so leave out what is unused"
            ));
        }
        let damaged = |error| format!("is not a whole zip ({error}); make it or copy it again");
        let mut zip = ZipArchive::new(BufReader::new(file)).map_err(damaged)?;
        if zip.len() > limits::FILES {
            return Err(format!("holds more than {} files; zip the pack alone", limits::FILES));
        }
        let mut entries = BTreeMap::new();
        for number in 0..zip.len() {
            let entry = zip.by_index_raw(number).map_err(damaged)?;
            // Macs write UTF-8 without saying so.
            let name = match str::from_utf8(entry.name_raw()) {
                Ok(name) => name.to_owned(),
                Err(_) => entry.name().map_err(damaged)?.to_string(),
            };
            if entry.is_symlink() || name.ends_with(['/', '\\']) {
                continue;
            }
            let path = path_within(&name).map_err(|fault| {
                format!("cannot be used: {}; zip the pack's own folder", clean(&fault))
            })?;
            entries.insert(path, number);
        }
        let mut archive = Self { zip: Mutex::new(zip), entries, top: String::new() };
        let folders = archive.json_paths().map(folder_of);
        archive.top = folders.reduce(shared_folder).unwrap_or_default().to_owned();
        Ok(archive)
    }

    fn json_paths(&self) -> impl Iterator<Item = &str> {
        let paths = self.entries.keys().map(String::as_str);
        paths.filter(|path| File::belongs(path) && !path.split('/').any(is_dropping))
    }

    /// Where the pack's folder may be. Its JSON files may all lie in a folder of their own.
    fn roots(&self) -> impl Iterator<Item = &str> {
        self.top.rmatch_indices('/').map(|(slash, _)| &self.top[..=slash]).chain([""])
    }

    pub(super) fn read(
        &self,
        path: &str,
        most: usize,
        tally: &mut usize,
    ) -> Result<Bytes, Unavailable> {
        let number = self.roots().find_map(|root| self.entries.get(&format!("{root}{path}")));
        let mut zip = self.zip.lock().unwrap_or_else(PoisonError::into_inner);
        let unreadable = |cause: String| {
            Unavailable::Unreadable(format!(
                "{cause}; zip it again with ordinary compression and no password"
            ))
        };
        let entry = zip.by_index(*number.ok_or(Unavailable::Missing)?);
        let entry = entry.map_err(|error| unreadable(error.to_string()))?;
        let claimed = entry.size();
        read_capped(entry, claimed, most, tally).map_err(|why| match why {
            Unavailable::Unreadable(cause) => unreadable(cause),
            other => other,
        })
    }

    /// `folder` has its last `/`.
    pub(super) fn names_in(&self, folder: &str) -> impl Iterator<Item = String> {
        let folder = format!("{}{folder}", self.top);
        self.entries.keys().filter_map(move |path| Some(path.strip_prefix(&folder)?.to_owned()))
    }
}

fn folder_of(path: &str) -> &str {
    &path[..path.rfind('/').map_or(0, |slash| slash + 1)]
}

fn shared_folder<'a>(first: &'a str, second: &'a str) -> &'a str {
    let pairs = first.split_inclusive('/').zip(second.split_inclusive('/'));
    &first[..pairs.take_while(|(a, b)| a == b).map(|(name, _)| name.len()).sum()]
}
