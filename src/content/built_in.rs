//! The packs compiled into the binary, and finding a pack by id or path.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use super::read::{File, Origin, files_at};
use crate::rules::text::list;

#[derive(rust_embed::Embed)]
#[folder = "content/"]
pub(super) struct Embedded;

/// Every folder of `content/` but this one is a pack.
const NOT_A_PACK: &str = "generator";

/// The ids of the packs under `content/`.
pub fn built_in_ids() -> Vec<String> {
    let folders = Embedded::iter().filter_map(|path| Some(path.split_once('/')?.0.to_owned()));
    folders.filter(|id| id != NOT_A_PACK).collect::<BTreeSet<_>>().into_iter().collect()
}

pub fn is_built_in(id_or_path: &str) -> bool {
    built_in_ids().iter().any(|id| id.eq_ignore_ascii_case(id_or_path))
}

/// A built-in id wins, so that a server means the same in every folder; `./ID` names a path.
pub fn pack_files(id_or_path: &str) -> Result<Vec<File>, String> {
    let ids = built_in_ids();
    if let Some(id) = ids.iter().find(|id| id.eq_ignore_ascii_case(id_or_path)) {
        return Ok(built_in(id));
    }
    let path = Path::new(id_or_path);
    if matches!(path.try_exists(), Ok(false)) {
        let ids = list(&ids, "or");
        return Err(format!("there is no pack at \"{id_or_path}\"; name a folder, a file, {ids}"));
    }
    files_at(path)
}

fn built_in(id: &str) -> Vec<File> {
    let ours = |path: &str| {
        path.split('/').next() == Some(id) && path.rsplit('/').next().is_some_and(File::belongs)
    };
    let paths: BTreeSet<_> = Embedded::iter().filter(|path| ours(path)).collect();
    let origin = Arc::new(Origin::BuiltIn(id.to_owned()));
    let file = |path: &str| {
        let (within, bytes) = (path.split_once('/')?.1, Embedded::get(path)?.data);
        Some(File::found(path.into(), within.into(), Ok(bytes.into()), &origin))
    };
    paths.iter().filter_map(|path| file(path)).collect()
}
