//! The addresses of media. Each is signed, so having the pack is no help in guessing one.

use std::sync::Arc;

use data_encoding::HEXLOWER;
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

use super::MediaDigest;
use crate::content::format::Media;

/// One database's secret.
#[derive(Clone, Default)]
pub struct MediaKey(Arc<str>);

impl MediaKey {
    pub fn new(secret: &str) -> Self {
        Self(secret.into())
    }

    pub fn url(&self, media: &Media) -> String {
        let tag = self.sign(&media.digest).finalize().into_bytes();
        format!("/media/{}-{}", media.digest, HEXLOWER.encode(&tag))
    }

    /// The file that the last part of a [`Self::url`] stands for, if this key made it.
    pub fn verify(&self, name: &str) -> Option<MediaDigest> {
        let (digest, tag) = name.split_once('-')?;
        self.sign(digest).verify_slice(&HEXLOWER.decode(tag.as_bytes()).ok()?).ok()?;
        HEXLOWER.decode(digest.as_bytes()).ok()?.try_into().ok()
    }

    fn sign(&self, digest: &str) -> Hmac<Sha256> {
        let mac = Hmac::new_from_slice(self.0.as_bytes()).expect("HMAC takes any length of key");
        Mac::chain_update(mac, digest)
    }
}

impl std::fmt::Debug for MediaKey {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("MediaKey")
    }
}
