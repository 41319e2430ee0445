//! `tests/fixtures` holds a database from each release, and every later one must play on from it.
//!
//! When releasing, write the new one with `cargo test --test server -- --ignored write_fixture`.
//! Never change one that has been released. `tests/recordings` holds a release to what it said.

use std::path::PathBuf;

use crate::common::host::Setup;
use crate::common::{assert_has, project};
use crate::support::{copy_gatehouse, run_in};

/// A server's folder with each release's database in it.
fn releases() -> Vec<Setup> {
    let paths = project("tests/fixtures").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let set_up = |fixture: PathBuf| {
        // The fixtures only get older.
        let setup = Setup::new().set("expiry.guest_days=0").set("expiry.delve_days=0");
        std::fs::create_dir(setup.data()).unwrap();
        std::fs::copy(fixture, setup.data().join("runehold.db")).unwrap();
        setup.dungeon("gatehouse")
    };
    let setups: Vec<_> = paths.filter(|path| path.is_file()).map(set_up).collect();
    assert!(!setups.is_empty());
    setups
}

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
    for setup in releases() {
        let host = setup.start();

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

#[test]
fn what_each_release_generated_is_still_sound_and_its_delve_can_be_finished() {
    for setup in releases() {
        let host = setup.start();
        let generated = "SELECT pack FROM contents WHERE pack LIKE '%Its seed is _\"fixture_\"%'";
        let [pack] = &host.database().run(generated)[..] else { panic!("there should be one") };
        let folder = host.setup.folder();
        std::fs::write(folder.join("generated.json"), pack).unwrap();
        run_in(folder, &["check", "generated.json", "--strict"]).unwrap();

        let mut cat = host.telnet();
        cat.ask("guest Cat", "Welcome back");
        cat.catch_up();
        cat.ask("delve resume 3", "Exits");
        let walkthrough = run_in(folder, &["walkthrough", "generated.json"]).unwrap();
        let shown: String = walkthrough.lines().map(|line| cat.reply(line)).collect();
        assert_has(&shown, "[DUNGEON COMPLETE]");
    }
}
