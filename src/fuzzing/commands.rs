//! Whatever players might type.

use std::sync::{Arc, LazyLock};

use super::players::Players;
use crate::content::{self, File};
use crate::game::{Opening, without_courtesy};
use crate::rules::text::clean;
use crate::world::World;

/// One has the mechanisms, and the other crews, interactions and timers. `fuzz/seed.py` lists them too.
const PACKS: [&str; 2] = [
    include_str!("../../web/tests/packs/workshop.json"),
    include_str!("../../tests/packs/fairground.json"),
];
/// Many short runs find more than a few long ones.
const MOST_LINES: usize = 12;
const WITH_PANELS: u8 = 0x40;
const WITH_A_RESTART: u8 = 0x80;

/// Each pack, begun from each of its rooms.
static STARTS: LazyLock<Vec<Arc<World>>> = LazyLock::new(|| {
    let starts = |text: &str| {
        let pack: serde_json::Value = serde_json::from_str(text).expect("plain JSON");
        let begun_in = |room: &serde_json::Value| {
            let mut pack = pack.clone();
            pack["dungeon"]["start"] = room["id"].clone();
            let reading = content::load(&[File::new("pack.json", pack.to_string())]);
            Arc::new(World::new(reading.loaded.dungeon))
        };
        pack["rooms"].as_array().expect("rooms").iter().map(begun_in).collect::<Vec<_>>()
    };
    PACKS.into_iter().flat_map(starts).collect()
});

/// The first byte picks the room, and its top bits turn on what is costly. The rest is lines.
pub fn commands(bytes: &[u8]) {
    play(bytes);
}

fn play(bytes: &[u8]) -> Option<Players> {
    let (&first, typed) = bytes.split_first()?;
    let start = usize::from(first & !(WITH_PANELS | WITH_A_RESTART)) % STARTS.len();
    let mut players = Players::new(STARTS[start].clone(), first & WITH_PANELS != 0);
    for line in String::from_utf8_lossy(typed).lines().take(MOST_LINES) {
        check_opening(&clean(line));
        players.play(line);
    }
    if first & WITH_A_RESTART != 0 {
        players.restart();
    }
    Some(players)
}

/// The server routes a line by its opening, and finds an alias by it.
fn check_opening(line: &str) {
    for Opening { verb, rest, line: from_verb, is_set_phrase } in
        [Opening::of(line), Opening::as_typed(line)]
    {
        assert!(line.ends_with(from_verb), "{from_verb:?} is not the end of {line:?}");
        assert!(is_set_phrase || line.contains(rest), "{rest:?} is not in {line:?}");
        assert!(!verb.contains(|c: char| c.is_ascii_uppercase()), "{verb:?} would miss its route");
        assert!(!without_courtesy(rest).contains(char::is_control), "{rest:?}");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_runs_from_every_start() {
        for start in 0..STARTS.len() as u8 {
            let first = start | WITH_PANELS | WITH_A_RESTART;
            let typed = "look\n\n\thint\nsay \u{1b}é\ntrial\n\ttap a1";
            let players = play(&[&[first], typed.as_bytes()].concat()).unwrap();
            assert_eq!(players.table.transit.counts.commands, 5);
        }
    }

    #[test]
    fn it_reaches_chains_interactions_timers_and_crews() {
        let start = STARTS.iter().position(|it| it.dungeon.header.id == "fairground").unwrap();
        let typed = "lift barrel; give token to barker\n\n\nsolve lantern\nbegin\nsteer wait";
        let table = play(&[&[start as u8], typed.as_bytes()].concat()).unwrap().table;
        let happened = format!("{:?}", table.disk.facts);
        for interaction in ["find", "trade", "organ"] {
            assert!(
                happened.contains(&format!("Did {{ interaction: {interaction:?}")),
                "{interaction}"
            );
        }
        assert_eq!(table.transit.counts.crew_moves, 1);
    }
}
