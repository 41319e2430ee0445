//! The files of a new pack.

use super::built_in::built_in_ids;
use super::schema::schema;
use crate::rules::spelling::squash;
use crate::rules::text::capitalise;

/// Each file's name and text, for a pack named after its folder.
pub fn starter(folder: &str) -> [(&'static str, String); 2] {
    named_after(folder, include_str!("../../content/starter.json"))
}

/// The same, for an escape room.
pub fn escape_starter(folder: &str) -> [(&'static str, String); 2] {
    named_after(folder, include_str!("../../content/starter-escape.json"))
}

fn named_after(folder: &str, dungeon: &str) -> [(&'static str, String); 2] {
    let words = folder.split(|c: char| !c.is_alphanumeric()).map(squash);
    let mut words: Vec<_> = words.filter(|word| (1..=15).contains(&word.len())).take(5).collect();
    if words.is_empty() {
        words.push("dungeon".to_owned());
    }
    if built_in_ids().contains(&words.join("-")) {
        words.insert(0, "my".to_owned());
    }
    let name: Vec<_> = words.iter().map(|word| capitalise(word)).collect();
    let dungeon =
        dungeon.replace("PACK-ID", &words.join("-")).replace("PACK-NAME", &name.join(" "));
    [("dungeon.json", dungeon), ("pack.schema.json", schema())]
}
