//! The bodies of the targets in `fuzz/`. Each panics on a fault. Not a supported interface.

use std::sync::{Arc, LazyLock};

use crate::content::{self, File};
use crate::game::Needs;
use crate::game::view::View;
use crate::prover;
use crate::render::{self, Profile};
use crate::rules::character::Build;
use crate::rules::text::clean;
use crate::scheduler::table::Table;
use crate::world::World;

/// A pack with every mechanism.
const WORKSHOP: &str = include_str!("../web/tests/packs/workshop.json");

/// The workshop, begun from each of its rooms.
static STARTS: LazyLock<Vec<Arc<World>>> = LazyLock::new(|| {
    let pack: serde_json::Value = serde_json::from_str(WORKSHOP).expect("plain JSON");
    let begun_in = |room: &serde_json::Value| {
        let mut pack = pack.clone();
        pack["dungeon"]["start"] = room["id"].clone();
        let reading = content::load(&[File::new("workshop.json", pack.to_string())]);
        Arc::new(World::new(reading.loaded.dungeon))
    };
    pack["rooms"].as_array().expect("rooms").iter().map(begun_in).collect()
});

/// Bytes from a telnet client. The first sets the size of each read.
pub fn telnet(bytes: &[u8]) {
    let [read_size, bytes @ ..] = bytes else { return };
    crate::net::telnet::rig::check_any_bytes(bytes, (*read_size).into());
}

/// Lines from two players in turn. The first byte picks the room, and a blank line lets time pass.
pub fn commands(bytes: &[u8]) {
    let [room, typed @ ..] = bytes else { return };
    let world = STARTS[usize::from(*room) % STARTS.len()].clone();
    play(world, String::from_utf8_lossy(typed).lines());
}

/// A pack in one file. One that passes the check must also reopen, and bear being played.
pub fn pack(bytes: &[u8]) {
    let verdict = prover::judge(&[File::new("pack.json", bytes)]);
    let report = verdict.report.drawings();
    if verdict.report.errors() > 0 {
        return assert!(!report.is_empty());
    }
    content::from_canonical(&verdict.compiled.canonical).expect("a stored pack reopens");
    let world = verdict.compiled.world;
    let steps = prover::walkthrough(&world, Build::Scholar).unwrap_or_default();
    play(world, steps.iter().take(30).map(String::as_str).chain(["map", "journal"]));
}

fn play<'a>(world: Arc<World>, lines: impl Iterator<Item = &'a str>) {
    let players = [("Ada", Build::Scholar), ("Bo", Build::Warrior)];
    let mut table = Table::new(world, 1);
    for (name, build) in players {
        table.join(name, build);
    }
    table.set_needs("Bo", Needs { panels: true, patches: true, ..Needs::default() });
    for (line, (name, _)) in lines.zip(players.into_iter().cycle()) {
        match clean(line).as_str() {
            "" => table.pass_turns(3),
            line => table.play(name, line).iter().for_each(check_text),
        }
    }
    table.restart();
}

fn check_text(view: &View) {
    let narrow = Profile { width: Some(20), unicode: false, ..Profile::PLAIN };
    for profile in [narrow, Profile { reader: true, ..Profile::PLAIN }] {
        let text = render::text(view, profile);
        assert!(profile.unicode || text.is_ascii(), "{text:?}");
        assert!(text.chars().all(|c| c == '\n' || !c.is_control()), "{text:?}");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_target_runs() {
        telnet(b"\x03\xff\xfd\x56look\r\n\xff\xfe\x56");
        pack(WORKSHOP.as_bytes());
        for room in 0..STARTS.len() as u8 {
            commands(&[&[room], "look\n\nhint\nsay \u{1b}é\ntrial\ntap a1".as_bytes()].concat());
        }
    }
}
