//! What must hold of any picture or sound that the loader accepts.

use roxmltree::{Document, ParsingOptions};
use sha2::{Digest, Sha256};

use crate::content::limits;
use crate::content::media::MediaFile;

const SVG: &str = "http://www.w3.org/2000/svg";

pub fn check_accepted(path: &str, file: &MediaFile) {
    let is_svg = file.content_type == "image/svg+xml";
    let most = if is_svg { limits::SVG_BYTES } else { limits::MEDIA_FILE_BYTES };
    assert!((1..=most).contains(&file.bytes.len()), "{path} has {} bytes", file.bytes.len());
    assert_eq!(file.digest[..], Sha256::digest(&file.bytes)[..]);
    if is_svg {
        assert_eq!(danger_in(str::from_utf8(&file.bytes).expect("SVG is text")), None);
    }
}

/// Script, or a link that leaves the picture. It shares no rule with the loader's own check.
pub fn danger_in(svg: &str) -> Option<String> {
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(svg, options).expect("an accepted SVG is XML");
    let danger = document.descendants().find(|node| {
        let (name, space) = (node.tag_name().name(), node.tag_name().namespace());
        let is_live = |attribute: roxmltree::Attribute| {
            // Browsers drop white space from an address, even inside its scheme.
            let value = attribute.value().to_ascii_lowercase().replace(char::is_whitespace, "");
            let stays = value.is_empty() || value.starts_with('#') || value.starts_with("data:");
            match (attribute.name(), attribute.namespace()) {
                ("href", _) => {
                    !stays || value.starts_with("data:text") || value.starts_with("data:image/svg")
                }
                ("attributeName", None) => value == "href" || value.ends_with(":href"),
                (name, None) => name.starts_with("on"),
                _ => false,
            }
        };
        matches!(name, "script" | "foreignObject")
            || space == Some("http://www.w3.org/1999/xhtml")
            || space == Some(SVG) && node.attributes().any(is_live)
    });
    danger.map(|node| svg[node.range()].to_owned())
}
