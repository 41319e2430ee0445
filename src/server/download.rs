//! Handing out a picture or a sound to someone who has its address.

use std::ops::Range;
use std::sync::Arc;

use futures_util::Stream;
use futures_util::stream::try_unfold;

use super::hub::Hub;
use crate::content::media::MediaDigest;
use crate::store::Error;

pub struct Download {
    hub: Arc<Hub>,
    digest: MediaDigest,
    pub content_type: String,
    pub size: u64,
}

impl Download {
    /// `name` is the last part of an address that a view gave out.
    pub(super) async fn find(hub: Arc<Hub>, name: &str) -> Result<Option<Self>, Error> {
        let Some(digest) = hub.stage.media_key().verify(name) else { return Ok(None) };
        let found = hub.store().media().type_and_size(digest).await?;
        Ok(found.map(|(content_type, size)| Self { hub, digest, content_type, size }))
    }

    /// Each part is read only when the last has been taken.
    pub fn read(self, range: Range<u64>) -> impl Stream<Item = Result<Vec<u8>, Error>> {
        try_unfold((self, range), async |(file, range)| {
            if range.is_empty() {
                return Ok(None);
            }
            let part = file.hub.store().media().part(file.digest, range.clone()).await?;
            let rest = range.start + part.len() as u64..range.end;
            Ok(Some((part, (file, rest))))
        })
    }
}
