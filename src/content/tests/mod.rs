mod files;
mod mistakes;
mod spellings;

use serde_json::{Value, json};

use super::{File, Reading, load};

/// Two rooms and a lock, with nothing wrong.
fn sound() -> Value {
    json!({
        "dungeon": {"id": "shed", "name": "Shed", "start": "yard", "goal": "loft"},
        "rooms": [
            {"id": "yard", "name": "Yard", "puzzles": ["lock"], "exits": {"up": {"to": "loft", "gate": "lock"}}},
            {"id": "loft", "name": "Loft", "exits": {"down": "yard"}},
        ],
        "puzzles": [{"id": "lock", "name": "Lock", "type": "Combination", "combinationData": {"solution": "12"}}],
    })
}

fn read(text: impl Into<Vec<u8>>) -> Reading {
    load(&[File::new("p.json", text)])
}

/// Asserts that there is one line for each of `wanted`, holding its text.
#[track_caller]
fn assert_problems(reading: &Reading, wanted: &[&str]) {
    let lines = reading.report.lines();
    let fits = lines.len() == wanted.len()
        && lines.iter().zip(wanted).all(|(line, text)| line.contains(text));
    assert!(fits, "wanted {wanted:#?}\nfound {lines:#?}");
}
