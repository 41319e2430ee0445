//! Pictures and sounds. Each is stored with the first content that uses it, and goes with the last.

use std::ops::Range;

use super::value::values;
use super::{ContentHash, Error, Store, Write};
use crate::content::media::{MediaDigest, MediaFile, MediaKey};

const PART_BYTES: usize = 128 * 1024;

pub struct StoredMedia<'a>(pub(super) &'a Store);

impl StoredMedia<'_> {
    pub async fn key(&self) -> Result<MediaKey, Error> {
        let sql = "SELECT value FROM settings WHERE key = 'media_key'";
        let row = self.0.first::<(String,)>(sql, values![]).await?;
        let (secret,) = row.ok_or_else(|| Error::Data("the key for media is missing".into()))?;
        Ok(MediaKey::new(&secret))
    }

    pub async fn type_and_size(&self, file: MediaDigest) -> Result<Option<(String, u64)>, Error> {
        self.0.first("SELECT type, size FROM media WHERE digest = ?", values![file]).await
    }

    /// As many of the first bytes of `range` as one part holds, which is at least one.
    pub async fn part(&self, file: MediaDigest, range: Range<u64>) -> Result<Vec<u8>, Error> {
        let sql = "SELECT substr(bytes, ?2 - start + 1, ?3 - ?2) FROM media_parts \
            WHERE digest = ?1 AND start <= ?2 ORDER BY start DESC LIMIT 1";
        let row = self.0.first::<(Vec<u8>,)>(sql, values![file, range.start, range.end]).await?;
        let bytes = row.map(|(bytes,)| bytes).filter(|bytes| !bytes.is_empty());
        bytes.ok_or_else(|| Error::Data("a picture or a sound is missing".into()))
    }
}

impl Write {
    pub(super) fn media(content: ContentHash, file: &MediaFile) -> Vec<Self> {
        let MediaFile { digest, content_type, ref bytes } = *file;
        let whole = "INSERT INTO media VALUES (?, ?, ?) ON CONFLICT DO NOTHING";
        let used = "INSERT INTO media_uses VALUES (?, ?) ON CONFLICT DO NOTHING";
        let part = "INSERT INTO media_parts VALUES (?, ?, ?) ON CONFLICT DO NOTHING";
        let mut writes = vec![
            Self::statement(whole, values![digest, content_type, bytes.len() as u64]),
            Self::statement(used, values![content, digest]),
        ];
        writes.extend(bytes.chunks(PART_BYTES).enumerate().map(|(nth, chunk)| {
            Self::statement(
                part,
                values![digest, (nth * PART_BYTES) as u64, bytes.slice_ref(chunk)],
            )
        }));
        writes
    }
}
