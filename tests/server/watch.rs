//! `runehold play --watch`, while its pack is edited.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc;

use serde_json::{Value, json};

use crate::common::{PATIENCE, assert_has, assert_lacks, runehold};
use crate::museum;
use crate::support::run_in;

struct Author {
    game: Child,
    lines: mpsc::Receiver<String>,
    folder: tempfile::TempDir,
    pack: Value,
}

impl Author {
    fn start(pack: Value) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut command = runehold();
        command.args(["play", "--watch"]).arg(museum::write(&folder.path().join("m"), &pack));
        command.env("TMPDIR", folder.path()).env("COLUMNS", "0");
        let mut game = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (output, (sender, lines)) =
            (BufReader::new(game.stdout.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|it| sender.send(it))
        });
        let mut author = Self { game, lines, folder, pack };
        author.reply("look");
        author
    }

    /// All that is shown up to the first line with `wanted`.
    #[track_caller]
    fn expect(&mut self, wanted: &str) -> String {
        let mut shown = String::new();
        while !shown.contains(wanted) {
            let Ok(line) = self.lines.recv_timeout(PATIENCE) else {
                panic!("no {wanted:?} in:\n{shown}")
            };
            shown += &format!("{line}\n");
        }
        shown
    }

    #[track_caller]
    fn reply(&mut self, line: &str) -> String {
        writeln!(self.game.stdin.as_ref().unwrap(), "{line}\nsay over").unwrap();
        self.expect("> say over")
    }

    fn save(&mut self, edit: impl FnOnce(&mut Value)) {
        edit(&mut self.pack);
        std::fs::write(self.folder.path().join("m/dungeon.json"), self.pack.to_string()).unwrap();
    }
}

impl Drop for Author {
    fn drop(&mut self) {
        let _ = self.game.kill();
        let _ = self.game.wait();
    }
}

#[test]
fn an_edit_comes_by_itself_and_keeps_the_room_the_solves_and_the_items() {
    let mut author = Author::start(museum::pack("museum"));
    author.reply("take ticket;input 314;north");
    author.save(|pack| {
        pack["rooms"][1]["description"] = "Paintings everywhere.".into();
        pack["rooms"][1]["items"] = json!(["map"]);
        pack["items"].as_array_mut().unwrap().push(json!({"id": "map", "name": "Floor Plan"}));
    });
    author.expect("Your edit is in play");
    author.expect("Paintings everywhere");
    author.reply("take floor plan");
    let carried = author.reply("inventory");
    assert!(carried.contains("Ticket") && carried.contains("Floor Plan"), "{carried}");
    let foyer = author.reply("south");
    assert!(foyer.contains("Lock (solved)") && !foyer.contains("Ticket"), "{foyer}");

    std::fs::write(author.folder.path().join("m/media/foyer.svg"), museum::svg("")).unwrap();
    author.expect("Your edit is in play");
    drop(author.game.stdin.take());
    assert!(author.game.wait().unwrap().success());
}

#[test]
fn errors_are_told_and_the_last_sound_version_plays_on() {
    let mut author = Author::start(museum::pack("museum"));
    author.save(|pack| {
        pack["rooms"][0]["description"] = "Carpet underfoot.".into();
        pack["rooms"][0]["image"]["file"] = "new.svg".into();
    });
    assert_has(&author.expect("You play on"), "\"new.svg\" is missing");
    let shown = author.reply("look");
    assert!(shown.contains("Marble") && !shown.contains("missing"), "{shown}");
    std::fs::write(author.folder.path().join("m/new.svg"), museum::svg("")).unwrap();
    assert_has(&author.reply("look"), "Carpet underfoot");
}

#[test]
fn what_is_removed_or_renamed_is_let_go_and_the_rest_is_kept() {
    let mut author = Author::start(museum::pack("museum"));
    author.reply("take ticket;input 314;north");
    author.save(|pack| {
        let text =
            pack.to_string().replace("\"gallery\"", "\"wing\"").replace("\"foyer\"", "\"lobby\"");
        *pack = serde_json::from_str(&text.replace("\"ticket\"", "\"stub\"")).unwrap();
        pack["dungeon"]["id"] = "renamed".into();
    });
    let shown = author.reply("journal;map");
    for wanted in ["Gallery has gone, so you are back in Foyer", "Ticket has gone", "Lock (solved)"]
    {
        assert_has(&shown, wanted);
    }
    author.save(|pack| {
        pack["puzzles"] = json!([]);
        pack["rooms"][0]["puzzles"] = json!([]);
        pack["rooms"][0]["exits"]["north"] = "wing".into();
    });
    assert_has(&author.reply("journal;north;north"), "COMPLETE");
}

#[test]
fn a_changed_puzzle_begins_again_unless_only_its_words_changed() {
    let mut pack = museum::pack("museum");
    pack["puzzles"][0]["combinationData"] = Value::Null;
    pack["puzzles"][0]["sequenceData"] = json!({"requiredSequence": ["red", "green", "blue"]});
    let mut author = Author::start(pack);
    assert_has(&author.reply("activate red"), "Step 1/3");
    author.save(|pack| pack["puzzles"][0]["description"] = "Red, green, blue.".into());
    assert_has(&author.reply("activate green"), "Step 2/3");
    author.save(|pack| {
        pack["puzzles"][0]["sequenceData"] = Value::Null;
        pack["puzzles"][0]["combinationData"] = json!({"solution": "27"});
    });
    let shown = author.reply("input 27");
    assert_has(&shown, "Lock has changed, so it begins again");
    assert_has(&shown, "SOLVED");
    author.save(|pack| pack["puzzles"][0]["combinationData"]["solution"] = "28".into());
    let shown = author.reply("north");
    assert_has(&shown, "Bare walls");
    assert_lacks(&shown, "begins again");
}

#[test]
fn an_item_is_kept_when_it_becomes_a_key_and_when_it_ceases_to_be_one() {
    let mut author = Author::start(museum::pack("museum"));
    author.reply("take ticket;input 314");
    author.save(|pack| pack["rooms"][0]["exits"]["north"]["gate"] = json!(["lock", "ticket"]));
    assert_has(&author.reply("north"), "Bare walls");
    author.save(|pack| pack["rooms"][0]["exits"]["north"]["gate"] = "lock".into());
    assert_has(&author.reply("inventory"), "Ticket");
}

#[test]
fn only_a_sound_pack_at_a_path_is_watched() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("half.json"), "{").unwrap();
    let refusal = |pack| run_in(folder.path(), &["play", pack, "--watch"]).unwrap_err();
    assert_has(&refusal("tutorial"), "--watch takes a path");
    assert_has(&refusal("half.json"), "not valid JSON");
}
