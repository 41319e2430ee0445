//! `runehold play`, with a script on its standard input.

use std::io::Write;
use std::process::Stdio;

use crate::common::{assert_has, assert_lacks, runehold};
use crate::support::run_in;

#[test]
fn a_piped_walkthrough_finishes_the_dungeon_and_leaves_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    let walkthrough = run_in(folder.path(), &["walkthrough", "tutorial"]).unwrap();
    // A remark comes before each roll that may have to be repeated.
    let lines: Vec<_> = walkthrough.split_inclusive('\n').collect();
    let rest =
        lines.windows(2).map(|pair| pair[1].repeat(if pair[0].starts_with('#') { 20 } else { 1 }));
    let script = lines[0].to_owned() + &rest.collect::<String>();
    let mut command = runehold();
    command
        .args(["play", "tutorial", "--seed", "1"])
        .current_dir(folder.path())
        .env("TMPDIR", folder.path());
    let mut game = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    write!(game.stdin.take().unwrap(), "# a remark\r\n{script}").unwrap();

    let output = game.wait_with_output().unwrap();
    let shown = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success());
    assert_has(&shown, "[DUNGEON COMPLETE]");
    for unwanted in ["Name:", "a remark", "\x1b"] {
        assert_lacks(&shown, unwanted);
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_pack_that_is_not_there_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    assert_has(&run_in(folder.path(), &["play", "./lost-pack"]).unwrap_err(), "lost-pack");
}

#[test]
fn a_new_escape_room_is_sound_and_named_after_its_folder() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), &["new", "old-attic", "--escape"]).unwrap();
    run_in(folder.path(), &["check", "old-attic", "--strict"]).unwrap();
    let text = std::fs::read_to_string(folder.path().join("old-attic/dungeon.json")).unwrap();
    assert_has(&text, "\"Old Attic\"");
    assert_has(&text, "\"theme\"");
    assert_lacks(&text, "PACK-");
}
