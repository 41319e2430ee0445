//! The types of file that every browser shows or plays, and telling one by its content.

use infer::{audio, image};

use super::svg;
use crate::content::limits;
use crate::rules::text::list;

/// The field that names a file.
#[derive(Clone, Copy, PartialEq)]
pub enum Slot {
    Image,
    Sound,
}

impl Slot {
    pub fn field(self) -> &'static str {
        if self == Self::Image { "image" } else { "sound" }
    }

    fn noun(self) -> &'static str {
        if self == Self::Image { "picture" } else { "sound" }
    }
}

pub struct Kind {
    slot: Slot,
    name: &'static str,
    /// The usual one first.
    extensions: &'static [&'static str],
    pub content_type: &'static str,
    pub most_bytes: usize,
    /// SVG has none, and is parsed.
    signature: Option<fn(&[u8]) -> bool>,
}

const fn kind(
    slot: Slot,
    name: &'static str,
    extensions: &'static [&'static str],
    content_type: &'static str,
    signature: Option<fn(&[u8]) -> bool>,
) -> Kind {
    let most_bytes = if signature.is_some() { limits::MEDIA_FILE_BYTES } else { limits::SVG_BYTES };
    Kind { slot, name, extensions, content_type, most_bytes, signature }
}

static KINDS: [Kind; 9] = [
    kind(Slot::Image, "SVG", &["svg"], "image/svg+xml", None),
    kind(Slot::Image, "PNG", &["png"], "image/png", Some(image::is_png)),
    kind(Slot::Image, "JPEG", &["jpg", "jpeg"], "image/jpeg", Some(image::is_jpeg)),
    kind(Slot::Image, "GIF", &["gif"], "image/gif", Some(image::is_gif)),
    kind(Slot::Image, "WebP", &["webp"], "image/webp", Some(image::is_webp)),
    kind(Slot::Sound, "MP3", &["mp3"], "audio/mpeg", Some(is_mp3)),
    kind(Slot::Sound, "OGG", &["ogg", "oga"], "audio/ogg", Some(audio::is_ogg)),
    kind(Slot::Sound, "WAV", &["wav"], "audio/wav", Some(audio::is_wav)),
    kind(Slot::Sound, "M4A", &["m4a"], "audio/mp4", Some(is_m4a)),
];

/// `infer` misses frames with a checksum, and the low rates that speech is saved at.
fn is_mp3(bytes: &[u8]) -> bool {
    audio::is_mp3(bytes) || matches!(bytes, [0xFF, 0xFA | 0xE2 | 0xE3, _, ..])
}

/// Phones' recorders give their files the brand of any MP4.
fn is_m4a(bytes: &[u8]) -> bool {
    audio::is_m4a(bytes) || infer::video::is_mp4(bytes) || bytes.get(4..11) == Some(b"ftyp3gp")
}

impl Kind {
    /// What a path's extension says that it is.
    pub fn named(path: &str, slot: Slot) -> Result<&'static Self, String> {
        let extension = path.rsplit_once('.').map_or("", |(_, it)| it).to_lowercase();
        match KINDS.iter().find(|kind| kind.extensions.contains(&extension.as_str())) {
            Some(kind) if kind.slot == slot => Ok(kind),
            Some(Self { slot: right, .. }) => Err(format!(
                "\"{path}\" is a {}, not a {}; move it to `{}`",
                right.noun(),
                slot.noun(),
                right.field()
            )),
            None => {
                let fitting = KINDS.iter().filter(|kind| kind.slot == slot);
                let endings: Vec<_> = fitting.map(|it| format!(".{}", it.extensions[0])).collect();
                let (noun, endings) = (slot.noun(), list(&endings, "or"));
                Err(format!("\"{path}\" is not a supported type of {noun}; save it as {endings}"))
            }
        }
    }

    /// The error continues a sentence that begins with the file's name.
    pub fn check(&self, bytes: &[u8]) -> Result<(), String> {
        let fits = |kind: &Self| kind.signature.is_some_and(|is_it| is_it(bytes));
        let name = self.name;
        match KINDS.iter().find(|kind| fits(kind)) {
            _ if fits(self) => Ok(()),
            _ if bytes.is_empty() => Err("is empty; save it again".into()),
            Some(real) => Err(format!(
                "holds {}, not {name}; rename it to end in .{}, or save it as {name}",
                real.name, real.extensions[0]
            )),
            None if self.signature.is_none() => svg::check(bytes),
            None => Err(format!("does not hold {name}, whatever its name says; save it as {name}")),
        }
    }
}
