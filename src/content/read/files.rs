//! Finds a pack's files and decodes them as editors save them.

use std::collections::HashSet;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use super::archive;
use super::origin::Origin;
use crate::content::limits;
use crate::content::source::{Source, Span};

pub struct File {
    /// As messages name it.
    pub name: String,
    /// Its path from the pack's folder.
    pub within: String,
    /// Its bytes, or why they could not be had.
    bytes: Result<Vec<u8>, String>,
    /// Where the pictures and sounds that it names are.
    origin: Option<Arc<Origin>>,
}

/// Why a file cannot be read any further.
pub struct Unreadable {
    /// `None` if it is the file as a whole.
    pub span: Option<Span>,
    pub message: String,
}

impl File {
    pub fn new(name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), within: name.into(), bytes: Ok(bytes.into()), origin: None }
    }

    pub(in crate::content) fn found(
        name: String,
        within: String,
        bytes: Result<Vec<u8>, String>,
        origin: &Arc<Origin>,
    ) -> Self {
        Self { name, within, bytes, origin: Some(origin.clone()) }
    }

    pub(in crate::content) fn origin(&self) -> Option<&Origin> {
        self.origin.as_deref()
    }

    pub fn bytes(&self) -> &[u8] {
        self.bytes.as_deref().unwrap_or_default()
    }

    /// Whether a file of this name, found in a pack's folder, is part of the pack.
    pub fn belongs(name: &str) -> bool {
        let name = name.to_lowercase();
        let json = name.ends_with(".json") || name.ends_with(".jsonc");
        json && !is_dropping(&name) && !name.ends_with(".schema.json")
    }

    pub(super) fn size(&self) -> usize {
        self.bytes().len()
    }

    /// As much of its text as can be made out, with `\n` for every kind of line end, and whether
    /// that is all of it.
    pub fn decode(&self) -> (Source, Result<(), Unreadable>) {
        let bytes = self.bytes();
        // A byte-order mark outranks this.
        let unmarked = match bytes {
            [_, 0, ..] => UTF_16LE,
            [0, ..] => UTF_16BE,
            _ => UTF_8,
        };
        let (text, encoding, is_damaged) = unmarked.decode(bytes);
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let whole = |message: &str| Err(Unreadable { span: None, message: message.to_owned() });
        let outcome = match &self.bytes {
            Err(cause) => whole(cause),
            _ if is_damaged && encoding == UTF_8 => Err(Unreadable {
                span: text.find(char::REPLACEMENT_CHARACTER).map(|at| at..at),
                message: "this line is not UTF-8; the file may be in Windows-1252 or Latin-1, so \
                          save it again with the encoding UTF-8"
                    .to_owned(),
            }),
            _ if is_damaged || text.chars().take(2).any(|letter| letter == '\0') => {
                whole("this is UTF-32, damaged UTF-16, or not text at all; save it as UTF-8")
            }
            _ => Ok(()),
        };
        (Source::new(&self.name, text), outcome)
    }
}

impl Unreadable {
    pub(super) fn at(span: Span, message: String) -> Self {
        Self { span: Some(span), message }
    }
}

/// What editors, archivers and version control leave in a folder.
pub fn is_dropping(name: &str) -> bool {
    name.starts_with(['.', '#', '~']) || name.eq_ignore_ascii_case("__MACOSX")
}

/// The folder that the paths in a pack start from, unless it is a zip.
fn folder_of(pack: &Path) -> &Path {
    let parent = pack.parent().filter(|parent| !parent.as_os_str().is_empty());
    if pack.is_dir() { pack } else { parent.unwrap_or(Path::new(".")) }
}

/// The file at `path`, or the JSON files at any depth of that folder or zip, in order of name.
pub fn files_at(path: &Path) -> Result<Vec<File>, String> {
    let shown = path.display();
    let kind = fs::metadata(path).map_err(|error| format!("cannot open {shown}: {error}"))?;
    if !kind.is_dir() && archive::is_zip(path) {
        return archive::files_in(path);
    }
    let root = folder_of(path);
    let origin = Arc::new(Origin::Folder(root.to_owned()));
    let paths = if kind.is_dir() { walk(path)? } else { vec![path.to_owned()] };
    if paths.is_empty() {
        return Err(format!("{shown} holds no .json file; `runehold new FOLDER` starts a pack"));
    }
    let mut room = limits::BYTES;
    let mut files = Vec::new();
    for path in paths {
        let bytes = read_at_most(&path, room + 1);
        let bytes = bytes.map_err(|error| format!("this file cannot be read: {error}"));
        let within = path.strip_prefix(root).unwrap_or(&path).to_string_lossy().replace('\\', "/");
        let file = File::found(path.to_string_lossy().into(), within, bytes, &origin);
        room =
            room.checked_sub(file.size()).ok_or_else(|| format!("{}: {}", file.name, too_big()))?;
        files.push(file);
    }
    Ok(files)
}

/// Whether a folder has JSON files, or cannot be searched for them.
pub fn may_hold_a_pack(folder: &Path) -> bool {
    !walk(folder).is_ok_and(|paths| paths.is_empty())
}

/// Every path whose change may change a pack that names this media.
pub fn paths_of(pack: &Path, media: &[String]) -> Vec<PathBuf> {
    let mut paths = if pack.is_dir() { walk(pack).unwrap_or_default() } else { vec![pack.into()] };
    paths.extend(media.iter().map(|path| folder_of(pack).join(path)));
    paths
}

pub(super) fn too_big() -> String {
    format!("the pack is too large; its files may total {} MiB", limits::BYTES >> 20)
}

fn read_at_most(path: &Path, most: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    fs::File::open(path)?.take(most as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn walk(root: &Path) -> Result<Vec<PathBuf>, String> {
    let (mut folders, mut found, mut looked_at) = (vec![root.to_owned()], Vec::new(), 0);
    // Links may lead to one place twice, or in a circle.
    let mut seen = HashSet::new();
    let mut is_new = |path: &Path| seen.insert(path.canonicalize().unwrap_or(path.to_owned()));
    while let Some(folder) = folders.pop() {
        if !is_new(&folder) {
            continue;
        }
        let unreadable = |error| format!("cannot read {}: {error}", folder.display());
        let listing = fs::read_dir(&folder).map_err(unreadable)?.take(limits::FILES + 1);
        let paths: io::Result<Vec<_>> = listing.map(|entry| Ok(entry?.path())).collect();
        let mut paths = paths.map_err(unreadable)?;
        looked_at += paths.len();
        if looked_at > limits::FILES {
            let (root, most) = (root.display(), limits::FILES);
            return Err(format!("{root} holds more than {most} files; name the pack's own folder"));
        }
        paths.sort();
        for path in paths {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if path.is_dir() && !is_dropping(&name) {
                folders.push(path);
            } else if File::belongs(&name) && (path.is_file() || !path.exists()) && is_new(&path) {
                found.push(path);
            }
        }
    }
    found.sort();
    Ok(found)
}
