//! The versions of packs that delves keep, and the packs that are on offer.

use std::sync::Arc;

use sha2::{Digest, Sha256};

use super::value::{Blob, values};
use super::{Error, Store, Write};
use crate::content::media::MediaFile;

pub type ContentHash = [u8; 32];

/// One version of a pack, as delves keep it.
#[derive(Clone)]
pub struct Content {
    pub hash: ContentHash,
    /// Its text and its media. There are none once its row in `packs` keeps them stored.
    body: Option<(Arc<str>, Arc<[MediaFile]>)>,
}

impl Content {
    pub fn new(pack: String) -> Self {
        Self::with_media(pack, [])
    }

    /// `pack` holds the digest of each file, so its hash covers them.
    pub fn with_media(pack: String, media: impl IntoIterator<Item = MediaFile>) -> Self {
        let hash = Sha256::digest(&pack).into();
        Self { hash, body: Some((pack.into(), media.into_iter().collect())) }
    }

    pub fn stored(hash: ContentHash) -> Self {
        Self { hash, body: None }
    }
}

/// Where a pack came from, and the version last read there.
#[derive(Clone, PartialEq)]
pub struct PackSource {
    /// Absolute.
    pub path: String,
    pub hash: ContentHash,
    /// It was found in the folder of packs, and not named by a setting.
    pub in_folder: bool,
}

pub struct Packs<'a>(pub(super) &'a Store);

impl Packs<'_> {
    pub async fn text(&self, hash: ContentHash) -> Result<String, Error> {
        let row = self.0.first("SELECT pack FROM contents WHERE hash = ?", values![hash]).await?;
        let (pack,) = row.ok_or_else(|| Error::Data("a delve's dungeon is missing".into()))?;
        Ok(pack)
    }

    /// Each pack that is not built in, by its id.
    pub async fn offered(&self) -> Result<Vec<(String, PackSource)>, Error> {
        let sql = "SELECT id, path, content, in_folder FROM packs ORDER BY id";
        let pack = |(id, path, hash, in_folder): (_, _, Blob<32>, _)| {
            (id, PackSource { path, hash: hash.0, in_folder })
        };
        Ok(self.0.all(sql, values![]).await?.into_iter().map(pack).collect())
    }
}

impl Write {
    pub(super) fn content(content: &Content) -> Vec<Self> {
        let Some((pack, media)) = &content.body else { return Vec::new() };
        let sql = "INSERT INTO contents (hash, pack) VALUES (?, ?) ON CONFLICT DO NOTHING";
        let mut writes = vec![Self::statement(sql, values![content.hash, pack.clone()])];
        writes.extend(media.iter().flat_map(|file| Self::media(content.hash, file)));
        writes
    }

    pub fn pack(id: &str, source: &PackSource, content: &Content) -> Vec<Self> {
        let sql = "INSERT OR REPLACE INTO packs (id, path, content, in_folder) VALUES (?, ?, ?, ?)";
        let mut writes = Self::content(content);
        writes
            .push(Self::statement(sql, values![id, &*source.path, source.hash, source.in_folder]));
        writes
    }

    pub fn withdraw_pack(id: &str) -> Self {
        Self::statement("DELETE FROM packs WHERE id = ?", values![id])
    }

    /// Deletes a version, with the media that only it has, unless a delve, a week or an offer uses it.
    pub fn free_content(hash: ContentHash) -> Self {
        let sql = "DELETE FROM contents WHERE hash = ?1 \
            AND NOT EXISTS (SELECT 1 FROM delves WHERE content = ?1) \
            AND NOT EXISTS (SELECT 1 FROM weekly_dungeons WHERE content = ?1) \
            AND NOT EXISTS (SELECT 1 FROM contests WHERE content = ?1) \
            AND NOT EXISTS (SELECT 1 FROM packs WHERE content = ?1)";
        Self::statement(sql, values![hash])
    }
}
