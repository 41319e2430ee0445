//! A small pack with pictures and a sound, which tests write and then change.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::common::runehold;

pub fn svg(inside: &str) -> String {
    format!("<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 9 9\">{inside}</svg>")
}

/// Long enough to be stored in several parts, and with no stretch that repeats one's start.
pub fn wav() -> Vec<u8> {
    let samples = (0..300_000_u32).map(|nth| (nth % 251) as u8);
    b"RIFF\0\0\0\0WAVE".iter().copied().chain(samples).collect()
}

pub fn pack(id: &str) -> Value {
    json!({
        "dungeon": {"id": id, "name": "Museum", "start": "foyer", "goal": "street"},
        "rooms": [
            {"id": "foyer", "name": "Foyer", "description": "Marble underfoot.", "puzzles": ["lock"],
             "image": {"file": "media/foyer.svg", "alt": "A foyer."},
             "sound": {"file": "media/hum.wav", "alt": "A hum."},
             "items": ["ticket"], "exits": {"north": {"to": "gallery", "gate": "lock"}}},
            {"id": "gallery", "name": "Gallery", "description": "Bare walls.",
             "image": {"file": "media/gallery.svg", "alt": "A gallery."},
             "exits": {"south": "foyer", "north": "street"}},
            {"id": "street", "name": "Street"},
        ],
        "items": [{"id": "ticket", "name": "Ticket"}],
        "puzzles": [{"id": "lock", "name": "Lock", "description": "It says 314.", "teaching": true,
            "combinationData": {"solution": "314"}}],
    })
}

pub fn files(pack: &Value) -> Vec<(&'static str, Vec<u8>)> {
    vec![
        ("dungeon.json", format!("{pack:#}").into()),
        ("media/foyer.svg", svg("<title>foyer</title>").into()),
        ("media/gallery.svg", svg("<title>gallery</title>").into()),
        ("media/hum.wav", wav()),
    ]
}

pub fn write(folder: &Path, pack: &Value) -> PathBuf {
    fs::create_dir_all(folder.join("media")).unwrap();
    files(pack).into_iter().for_each(|(path, bytes)| fs::write(folder.join(path), bytes).unwrap());
    folder.to_owned()
}

/// Whether `runehold check` passes it, and all that it prints.
pub fn check(pack: &Path) -> (bool, String) {
    let output = runehold().arg("check").arg(pack).output().unwrap();
    assert!(matches!(output.status.code(), Some(0 | 1)), "{output:?}");
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}
