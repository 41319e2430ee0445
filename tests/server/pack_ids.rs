//! One id means one dungeon, and the host hears of any pack that would take another's.

use std::path::{Path, PathBuf};

use crate::common::host::Setup;
use crate::common::{assert_has, assert_lacks};
use crate::support::{copy_gatehouse, edit};

/// A copy of the gatehouse, in a folder of this name and with this id.
fn pack(setup: &Setup, folder: &str, id: &str) -> PathBuf {
    let pack = setup.folder().join(folder);
    std::fs::rename(copy_gatehouse(setup.folder()), &pack).unwrap();
    rename(&pack, "gatehouse", id);
    pack
}

fn rename(pack: &Path, old: &str, new: &str) {
    edit(&pack.join("dungeon.json"), &format!("\"id\": \"{old}\""), &format!("\"id\": \"{new}\""));
}

fn offering(setup: &Setup, packs: &[&Path]) -> Setup {
    setup.clone().set(&format!("game.packs={packs:?}"))
}

#[test]
fn two_packs_with_one_id_are_refused_by_name() {
    let setup = Setup::new();
    let (first, second) = (pack(&setup, "first", "twin"), pack(&setup, "second", "twin"));
    for both in [offering(&setup, &[&first, &second]), offering(&setup, &[&first]).dungeon(&second)]
    {
        let said = both.refusal();
        for wanted in [first.to_str().unwrap(), second.to_str().unwrap(), "the id \"twin\""] {
            assert_has(&said, wanted);
        }
    }
    assert!(!setup.data().exists());
}

#[test]
fn one_pack_may_be_named_twice() {
    let setup = Setup::new();
    let only = pack(&setup, "only", "twin");
    offering(&setup, &[&only, Path::new("only/../only")])
        .dungeon("only")
        .start()
        .telnet()
        .guest("Ann");
}

#[test]
fn a_pack_takes_a_built_in_id_with_a_notice_unless_both_are_asked_for() {
    let setup = Setup::new();
    let mine = pack(&setup, "mine", "tutorial");
    let said = offering(&setup, &[&mine]).dungeon("tutorial").refusal();
    assert_has(&said, "mine and the built-in dungeon both have the id \"tutorial\"");

    let host = setup.dungeon(&mine).start();
    host.expect_log("mine, in place of the built-in dungeon");
    host.telnet().guest("Ann");
}

#[test]
fn a_pack_takes_the_id_of_one_from_an_earlier_start_with_a_notice() {
    let setup = Setup::new();
    let (first, second) = (pack(&setup, "first", "twin"), pack(&setup, "second", "twin"));
    drop(setup.clone().dungeon(&first).start());
    let host = setup.dungeon(&second).start();
    host.expect_log(&format!("second, in place of the pack at {}", first.display()));
}

#[test]
fn a_reload_refuses_a_pack_that_has_taken_anothers_id() {
    let setup = Setup::new();
    let (first, second) = (pack(&setup, "first", "one"), pack(&setup, "second", "two"));
    let mut host = offering(&setup, &[&first, &second]).start();
    let mut hild = host.hild();
    rename(&second, "two", "one");
    let said = hild.reply("reload");
    for wanted in ["nothing has changed", "first and the pack at", "second both have the id"] {
        assert_has(&said, wanted);
    }

    rename(&second, "one", "three");
    host.restart();
    host.telnet().connect("Hild", "Toll Porch").ask("reload", "so \"two\" stays as it was");
}

#[test]
fn a_host_withdraws_a_pack_that_is_no_longer_named_and_its_delves_go_on() {
    let setup = Setup::new();
    let (old, kept) = (pack(&setup, "old", "old-one"), pack(&setup, "kept", "kept-one"));
    std::fs::create_dir_all(setup.data().join("packs")).unwrap();
    pack(&setup, "data/packs/dropped", "dropped-one");
    let mut host = offering(&setup, &[&old, &kept]).start();
    host.telnet().create("Ann", "tank").ask("delve new old-one", "You lead");
    host.setup = offering(&setup, &[&kept]);
    host.restart();

    let mut hild = host.hild();
    hild.ask("help withdraw", "reload [without ID]");
    for (id, remedy) in [
        ("", "reload [without ID]"),
        ("old-on", "Did you mean old-one?"),
        ("gatehouse", "game.dungeon"),
        ("kept-one", "game.packs"),
        ("campaign", "game.hide"),
        ("Daily", "game.hide"),
        ("dropped-one", "the folder of packs"),
    ] {
        hild.ask(&format!("reload without {id}"), remedy);
    }
    host.telnet().guest("Bob").ask("reload without old-one", "Only the server's host");
    hild.ask("Reload Without Old One", "\"old-one\" is no longer on offer");
    hild.ask("audit", "reload without old-one");
    host.restart();
    let mut ann = host.telnet().connect("Ann", "Toll Porch");
    let listed = ann.reply("dungeons");
    assert_lacks(&listed, "old-one");
    ["kept-one", "dropped-one", "campaign"].iter().for_each(|id| assert_has(&listed, id));
}
