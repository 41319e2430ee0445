//! `backup`, `restore` and the schedule.

use crate::common::{Host, assert_has, eventually};
use crate::support::{Database, run_in};

const BACK_UP: [&str; 5] = ["backup", "--data", "data", "--out", "copy.db"];
const RESTORE: [&str; 5] = ["restore", "--data", "data", "--from", "copy.db"];

#[test]
fn a_backup_made_during_play_brings_that_moment_back() {
    let mut host = Host::start();
    let folder = host.setup.folder().to_owned();
    let mut ann = host.telnet().create("Ann", "tank");
    ann.ring_bells();
    run_in(&folder, &BACK_UP).unwrap();
    Database::open(&folder.join("copy.db")).assert_sound();
    ann.ask("north", "Counting House");
    assert_has(&run_in(&folder, &RESTORE).unwrap_err(), "in use by another Runehold server");

    host.kill();
    assert_has(&run_in(&folder, &RESTORE).unwrap(), "is kept as");
    host.restart();
    host.telnet().connect("Ann", "Toll Porch").expect("Bell Frame (solved)");
}

#[test]
fn a_backup_moves_a_game_to_a_new_folder() {
    let mut host = Host::start();
    host.telnet().guest("Ann").reach_the_sluice();
    host.kill();
    run_in(host.setup.folder(), &BACK_UP).unwrap();
    std::fs::remove_dir_all(host.setup.data()).unwrap();
    run_in(host.setup.folder(), &RESTORE).unwrap();
    host.restart();
    host.telnet().ask("guest Ann", "Sluice Hall");
}

#[test]
fn a_bad_backup_is_refused_and_the_game_is_untouched() {
    let mut host = Host::start();
    let folder = host.setup.folder().to_owned();
    host.telnet().guest("Ann").reach_the_sluice();
    host.kill();
    assert_has(&run_in(&folder, &RESTORE).unwrap_err(), "no backup at copy.db");
    run_in(&folder, &BACK_UP).unwrap();
    let whole = std::fs::read(folder.join("copy.db")).unwrap();
    for bad in [&whole[..whole.len() / 2], b"a shopping list", b""] {
        std::fs::write(folder.join("copy.db"), bad).unwrap();
        assert_has(&run_in(&folder, &RESTORE).unwrap_err(), "copy.db");
    }
    host.restart();
    host.telnet().ask("guest Ann", "Sluice Hall");
}

#[test]
fn a_backup_overwrites_neither_the_database_nor_a_strangers_file() {
    let host = Host::start();
    let folder = host.setup.folder();
    std::fs::write(folder.join("notes.txt"), "mine").unwrap();
    for out in ["notes.txt", "data/runehold.db"] {
        run_in(folder, &["backup", "--data", "data", "--out", out]).unwrap_err();
    }
    assert_eq!(std::fs::read(folder.join("notes.txt")).unwrap(), b"mine");
    run_in(folder, &["backup", "--data", "elsewhere", "--out", "copy.db"]).unwrap_err();
    assert!(!folder.join("elsewhere").exists() && !folder.join("copy.db").exists());
}

#[test]
fn scheduled_backups_keep_only_the_newest() {
    let host = Host::with(&["backups.every_hours=0.0003", "backups.keep=2"]);
    let made = || host.log().matches("made a backup").count();
    eventually("three backups are made", || (made() >= 3).then_some(()));
    let folder = host.setup.data().join("backups");
    eventually("two are left", || (folder.read_dir().unwrap().count() == 2).then_some(()));
}

#[test]
fn what_a_killed_backup_left_is_cleared_by_the_next_start_or_backup() {
    let mut host = Host::start();
    let (folder, data) = (host.setup.folder().to_owned(), host.setup.data());
    let left = [data.join("backups"), data, folder.clone()].map(|it| it.join(".partial-x7Gq2a"));
    left.iter().for_each(|partial| std::fs::create_dir_all(partial).unwrap());
    host.restart();
    run_in(&folder, &BACK_UP).unwrap();
    assert_eq!(left.map(|partial| partial.exists()), [false; 3]);
}
