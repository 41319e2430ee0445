//! Where a pack's files are, and reading one by its path within the pack.

use std::borrow::Cow;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use bytes::Bytes;
use unicode_normalization::UnicodeNormalization;

use super::archive::Archive;
use crate::content::built_in::Embedded;
use crate::content::limits;
use crate::rules::spelling::nearest;

pub enum Origin {
    Folder(PathBuf),
    Zip(Archive),
    /// Its id.
    BuiltIn(String),
}

/// Why a file's bytes cannot be had.
pub(super) enum Unavailable {
    Missing,
    TooLarge,
    Outside,
    Unreadable(String),
}

impl From<io::Error> for Unavailable {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => Self::Missing,
            _ => Self::Unreadable(error.to_string()),
        }
    }
}

/// One spelling for a path however it was written: `/` between its names, and no `.` or `..`.
pub fn path_within(written: &str) -> Result<String, String> {
    let path: String = written.trim().replace('\\', "/").nfc().collect();
    let scheme = path.split('/').next().and_then(|first| first.split_once(':'));
    if scheme.is_some_and(|(scheme, _)| scheme.len() > 1) {
        return Err(format!("\"{written}\" is a URL, and nothing is fetched from elsewhere"));
    }
    if scheme.is_some() || path.starts_with('/') || path.starts_with("~/") {
        return Err(format!("\"{written}\" is an absolute path, which only one computer has"));
    }
    let mut names = Vec::new();
    for name in path.split('/').filter(|name| !matches!(*name, "" | ".")) {
        if name != ".." {
            names.push(name);
        } else if names.pop().is_none() {
            return Err(format!("\"{written}\" is outside the pack"));
        }
    }
    if names.is_empty() { Err("this names no file".into()) } else { Ok(names.join("/")) }
}

/// Reads nothing if the size that is `claimed` is too much, and never trusts it further than that.
pub(super) fn read_capped(
    from: impl Read,
    claimed: u64,
    most: usize,
    tally: &mut usize,
) -> Result<Bytes, Unavailable> {
    if claimed > most as u64 {
        return Err(Unavailable::TooLarge);
    }
    let mut bytes = Vec::new();
    let outcome = from.take(most as u64 + 1).read_to_end(&mut bytes);
    *tally += bytes.len();
    if outcome? > most { Err(Unavailable::TooLarge) } else { Ok(bytes.into()) }
}

impl Origin {
    /// `path` is from [`path_within`]. What was read is added to `tally`, even if it was no use.
    pub fn read(&self, path: &str, most: usize, tally: &mut usize) -> Result<Bytes, String> {
        let bytes = match self {
            Self::Folder(root) => read_in_folder(root, path, most, tally),
            Self::Zip(archive) => archive.read(path, most, tally),
            Self::BuiltIn(id) => read_built_in(&format!("{id}/{path}"), most, tally),
        };
        bytes.map_err(|why| match why {
            Unavailable::Missing => match self.likely(path) {
                Some(other) => format!("the file \"{path}\" is missing; did you mean \"{other}\"?"),
                None => format!(
                    "the file \"{path}\" is missing; add it, or write its path from the pack's folder"
                ),
            },
            Unavailable::TooLarge => format!(
                "\"{path}\" is too large; the limit is {} MiB, so shrink or compress it",
                most >> 20
            ),
            Unavailable::Outside => {
                format!("\"{path}\" is a link that leads outside the pack; copy the file in")
            }
            Unavailable::Unreadable(cause) => format!("\"{path}\" cannot be read: {cause}"),
        })
    }

    /// A file beside where `path` would be, that it may be a slip for.
    fn likely(&self, path: &str) -> Option<String> {
        let (folder, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
        let names: Vec<String> = match self {
            Self::Folder(root) => {
                let entries = fs::read_dir(root.join(folder)).ok()?.take(limits::MEDIA_FILES);
                entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok()).collect()
            }
            Self::Zip(archive) => archive.names_in(folder).take(limits::MEDIA_FILES).collect(),
            Self::BuiltIn(_) => Vec::new(),
        };
        let others = names.iter().map(String::as_str).filter(|other| *other != name);
        let others = others.filter(|other| other.len() <= limits::NAME);
        nearest(name, others).map(|other| format!("{folder}{other}"))
    }
}

fn read_in_folder(
    root: &Path,
    path: &str,
    most: usize,
    tally: &mut usize,
) -> Result<Bytes, Unavailable> {
    // Files that were named on a Mac have their accents apart from their letters.
    let decomposed = |_| root.join(path.nfd().collect::<String>()).canonicalize();
    let file = root.join(path).canonicalize().or_else(decomposed)?;
    if !file.starts_with(root.canonicalize()?) {
        return Err(Unavailable::Outside);
    }
    let facts = file.metadata()?;
    if !facts.is_file() {
        return Err(Unavailable::Unreadable("it is not a file; name one".into()));
    }
    read_capped(fs::File::open(file)?, facts.len(), most, tally)
}

fn read_built_in(path: &str, most: usize, tally: &mut usize) -> Result<Bytes, Unavailable> {
    let bytes = match Embedded::get(path).ok_or(Unavailable::Missing)?.data {
        Cow::Borrowed(bytes) => Bytes::from_static(bytes),
        Cow::Owned(bytes) => bytes.into(),
    };
    *tally += bytes.len();
    if bytes.len() > most { Err(Unavailable::TooLarge) } else { Ok(bytes) }
}
