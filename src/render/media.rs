//! Pictures and sounds, as the text that stands for each.

use super::page::Page;
use crate::game::view::{MediaKind, MediaView};

impl Page {
    pub fn media(&mut self, media: &[MediaView]) -> &mut Self {
        for MediaView { kind, alt, .. } in media {
            let label = match kind {
                MediaKind::Image => "Picture",
                MediaKind::Sound => "Sound",
            };
            self.label(label).plain(alt).end();
        }
        self
    }
}
