//! Any bytes as the picture or the sound of a pack that is otherwise sound.

use serde_json::json;

use super::packs::{judge_zip, stored};

/// An extension, its content type, and what gets a file past the first look at it. SVG comes first,
/// and `fuzz/seed.py` relies on that.
const KINDS: [(&str, &str, &[u8]); 9] = [
    (
        "svg",
        "image/svg+xml",
        br#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink">"#,
    ),
    ("png", "image/png", b"\x89PNG\r\n\x1a\n"),
    ("jpg", "image/jpeg", b"\xff\xd8\xff\xe0"),
    ("gif", "image/gif", b"GIF89a"),
    ("webp", "image/webp", b"RIFF\0\0\0\0WEBPVP8 "),
    ("mp3", "audio/mpeg", b"ID3\x04"),
    ("ogg", "audio/ogg", b"OggS\0"),
    ("wav", "audio/wav", b"RIFF\0\0\0\0WAVEfmt "),
    ("m4a", "audio/mp4", b"\0\0\0\x20ftypM4A \0"),
];
const AS_IT_IS: u8 = 0x80;

/// The first byte picks the type. Unless its top bit is set, the rest is given that type's opening.
pub fn media(bytes: &[u8]) {
    is_accepted(bytes);
}

fn is_accepted(bytes: &[u8]) -> bool {
    let [first, rest @ ..] = bytes else { return false };
    let (extension, content_type, opening) = KINDS[usize::from(first & !AS_IT_IS) % KINDS.len()];
    let is_dressed = first & AS_IT_IS == 0;
    let closing: &[u8] = if extension == "svg" { b"</svg>" } else { b"" };
    let content = if is_dressed { [opening, rest, closing].concat() } else { rest.into() };
    let path = format!("media/it.{extension}");
    let slot = if content_type.starts_with("image") { "image" } else { "sound" };
    let pack = json!({
        "dungeon": {"id": "d", "name": "D", "description": "D.", "start": "a", "goal": "b"},
        "rooms": [
            {"id": "a", "name": "A", "description": "A.", "exits": {"north": "b"}, slot: {"file": path, "alt": "It."}},
            {"id": "b", "name": "B", "description": "B."},
        ],
    })
    .to_string();
    let zip = stored([("pack.json", pack.as_bytes()), (&path, &content)]).expect("two names");
    let verdict = judge_zip(&zip).expect("a whole zip");

    let file = verdict.media.files().next().map(|(_, file)| file);
    assert_eq!(file.is_some(), verdict.report.errors() == 0, "{}", verdict.report);
    match file {
        Some(file) => {
            assert_eq!((&file.bytes[..], file.content_type), (&content[..], content_type))
        }
        None => {
            assert!(!is_dressed || extension == "svg", "{}", verdict.report);
            assert!(!verdict.report.drawings().is_empty());
        }
    }
    file.is_some()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fuzzing::accepted_media::danger_in;

    #[test]
    fn each_type_gets_past_its_signature_only_with_its_opening() {
        for kind in 0..KINDS.len() as u8 {
            assert!(is_accepted(&[kind, b'x']), "{kind}");
            assert!(!is_accepted(&[kind | AS_IT_IS, b'x']), "{kind}");
        }
    }

    #[test]
    fn what_the_loader_refuses_in_an_svg_would_be_caught_if_it_did_not() {
        for inside in [
            "<script>a()</script>",
            "<g onload='a()'/>",
            "<a x:href='java&#9;script:a()'/>",
            "<set attributeName='href'/>",
            "<p xmlns='http://www.w3.org/1999/xhtml'/>",
        ] {
            let opening = str::from_utf8(KINDS[0].2).unwrap();
            assert_eq!(danger_in(&format!("{opening}{inside}</svg>")).as_deref(), Some(inside));
            assert!(!is_accepted(&[&[0], inside.as_bytes()].concat()));
        }
    }
}
