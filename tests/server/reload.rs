//! Packs that change while their delves run.

use std::path::PathBuf;

use crate::common::host::Setup;
use crate::common::{Host, assert_has};
use crate::support::{copy_gatehouse, edit};

/// A server on its own copy of the gatehouse, and that copy's file of rooms.
fn editable() -> (Host, PathBuf) {
    let setup = Setup::new();
    let pack = copy_gatehouse(setup.folder());
    (setup.dungeon(&pack).start(), pack.join("dungeon.json"))
}

#[test]
fn new_delves_get_the_new_version_and_running_ones_keep_theirs() {
    let (host, rooms) = editable();
    let (mut hild, mut bob) = (host.hild(), host.websocket().guest("Bob"));
    edit(&rooms, "Rain drums", "Snow settles");
    hild.ask("reload", "new version");
    hild.ask("delve new gatehouse", "Snow settles");
    bob.catch_up();
    bob.ask("look", "Rain drums");
}

#[test]
fn a_bad_pack_is_refused_and_changes_nothing() {
    let (host, rooms) = editable();
    let mut hild = host.hild();
    edit(&rooms, "Rain drums", "Snow settles");
    edit(&rooms, "\"goal\": \"strongroom\"", "\"goal\": \"nowhere\"");
    let said = hild.reply("reload");
    assert_has(&said, "nothing has changed");
    assert_has(&said, "nowhere");
    hild.ask("delve new gatehouse", "Rain drums");
}

#[cfg(unix)]
#[test]
fn sighup_reloads_and_drops_nobody() {
    let (host, rooms) = editable();
    let mut ann = host.telnet().guest("Ann");
    edit(&rooms, "\"Rain drums", "Snow settles");
    host.signal("HUP");
    host.expect_log("the reload was refused");
    edit(&rooms, "Snow settles", "\"Snow settles");
    host.signal("HUP");
    host.expect_log("reloaded the packs");
    ann.ask("delve new gatehouse", "Snow settles");
}

#[test]
fn a_start_says_that_the_pack_has_changed_and_how_to_begin_again() {
    let (mut host, rooms) = editable();
    host.telnet().guest("Ann").ring_bells();
    edit(&rooms, "Rain drums", "Snow settles");
    host.restart();
    host.expect_log("afresh");
    host.telnet().guest("Ann").expect("Rain drums");
}

#[test]
fn a_pack_is_known_by_its_id_even_once_its_files_have_gone() {
    let (mut host, rooms) = editable();
    host.telnet().guest("Ann").ring_bells();
    std::fs::remove_dir_all(rooms.parent().unwrap()).unwrap();
    host.setup = host.setup.clone().dungeon("gatehouse");
    host.restart();
    host.telnet().guest("Bob").expect("Bell Frame (solved)");
}
