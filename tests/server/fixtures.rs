//! `tests/fixtures` holds a database from each release, and every later one must play on from it.
//!
//! When releasing, write the new one with `cargo test --test server -- --ignored write_fixture`.
//! Never change one that has been released. `tests/recordings` holds a release to what it said.

use crate::common::host::Setup;
use crate::common::{assert_has, project};
use crate::support::{copy_gatehouse, run_in};

#[test]
#[ignore = "writes into the project"]
fn write_fixture_for_this_release() {
    let setup = Setup::new();
    let pack = copy_gatehouse(setup.folder());
    let host = setup.dungeon(pack).start();

    let mut hild = host.hild();
    hild.ask("activate tin", "[Step 1/3 correct]");
    let mut ann = host.telnet().create("Ann", "mystic").lead();
    let mut bob = host.websocket().guest("Bob scholar").join(&ann.invitation());
    bob.ask("take wire", "You take");
    ann.reach_the_sluice();
    ann.roll_until("force gate", "[FUMBLE]");
    ann.ask("mute bob", "You mute");

    let mut cat = host.telnet().guest("Cat");
    cat.ask("set reader on", "reader");
    for dungeon in ["campaign", "random seed fixture", "tutorial"] {
        cat.ask(&format!("delve new {dungeon}"), "You lead this delve");
    }
    let mut dan = host.telnet().guest("Dan");
    dan.ask("trial", "twist");
    assert_has(&dan.reply("twist 3 +1"), "ring 3");

    let out = project(concat!("tests/fixtures/", env!("CARGO_PKG_VERSION"), ".db"));
    let back_up = ["backup", "--data", "data", "--out", out.to_str().unwrap()];
    run_in(host.setup.folder(), &back_up).unwrap();
}

#[test]
fn every_releases_database_opens_and_plays_on() {
    let paths = project("tests/fixtures").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let fixtures: Vec<_> = paths.filter(|path| path.is_file()).collect();
    assert!(!fixtures.is_empty());
    for fixture in fixtures {
        // The fixtures only get older.
        let setup = Setup::new().set("expiry.guest_days=0").set("expiry.delve_days=0");
        std::fs::create_dir(setup.data()).unwrap();
        std::fs::copy(fixture, setup.data().join("runehold.db")).unwrap();
        let host = setup.dungeon("gatehouse").start();

        let mut hild = host.websocket().connect("Hild", "Toll Porch");
        hild.ask("activate silver", "[Step 2/3 correct]");
        hild.ask("audit", "mute bob");

        let mut bob = host.telnet().guest("Bob");
        let mut ann = host.telnet().connect("Ann", "Sluice Hall");
        ann.ask("interact gate", "MIGHT DC 9");
        ann.ask("score", "Legend: 90 ");
        bob.ask("say hello", "You have been muted");
        ann.ask("unmute bob", "You unmute");
        bob.ask("inventory", "Copper Wire (2)");
        bob.ask("regroup", "Sluice Hall");
        bob.roll_until("analyze gate", "[PUZZLE SOLVED]");
        bob.ask("north", "[DUNGEON COMPLETE]");

        let mut cat = host.telnet();
        cat.ask("guest Cat", "Welcome back");
        for number in 2..=4 {
            cat.catch_up();
            cat.ask(&format!("delve resume {number}"), "Exits");
        }
        assert_has(&host.telnet().guest("Dan").reply("twist 3 -1"), "ring 3");
        host.database().assert_sound();
    }
}
