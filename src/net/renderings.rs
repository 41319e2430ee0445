//! Encodes a view once for all the viewers who need the same bytes.

use std::sync::PoisonError;

use bytes::Bytes;

use crate::game::Shown;
use crate::game::view::Renderings;
use crate::render::Profile;

/// A room keeps its view, and every window width would add to it.
const MOST_KEPT: usize = 64;

#[derive(Clone, Copy)]
pub enum Encoding {
    Telnet,
    Json,
    /// One of the messages that a view gives.
    Gmcp(u8),
}

/// Calls `take` with the view's bytes, which `encode` makes if nobody has yet.
pub fn with<T>(
    shown: &Shown,
    encoding: Encoding,
    profile: Profile,
    mut encode: impl FnMut() -> Vec<u8>,
    take: impl FnOnce(&Bytes) -> T,
) -> T {
    let (key, Renderings { first, others }) = (key(encoding, profile), &shown.renderings);
    let mut encode = || Bytes::from(encode().into_boxed_slice());
    let (first_key, bytes) = first.get_or_init(|| (key, encode()));
    if *first_key == key {
        return take(bytes);
    }
    let mut kept = others.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, bytes)) = kept.iter().find(|(found, _)| *found == key) {
        return take(bytes);
    }
    let bytes = encode();
    let taken = take(&bytes);
    kept.truncate(MOST_KEPT - 1);
    kept.reserve_exact(1);
    kept.push((key, bytes));
    taken
}

fn key(encoding: Encoding, profile: Profile) -> u64 {
    let Profile { width, colour, unicode, reader } = profile;
    let [high, low] = width.unwrap_or(0).to_be_bytes();
    let (kind, part) = match encoding {
        Encoding::Telnet => (1, 0),
        Encoding::Json => (2, 0),
        Encoding::Gmcp(topic) => (3, topic),
    };
    u64::from_be_bytes([kind, part, 0, colour.into(), unicode.into(), reader.into(), high, low])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::view::Note;

    #[test]
    fn each_distinct_rendering_is_made_once() {
        let shown = Shown::new(Note::plain("A bell rings."));
        let narrow = Profile { width: Some(40), ..Profile::PLAIN };
        let mut made = 0;
        let mut bytes = |encoding, profile| {
            let encode = || {
                made += 1;
                vec![made]
            };
            with(&shown, encoding, profile, encode, |bytes| bytes[0])
        };
        for _ in 0..3 {
            assert_eq!(bytes(Encoding::Telnet, Profile::PLAIN), 1);
            assert_eq!(bytes(Encoding::Telnet, narrow), 2);
            assert_eq!(bytes(Encoding::Json, Profile::PLAIN), 3);
        }
    }
}
