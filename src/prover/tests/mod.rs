mod escape_rooms;
mod findings;
mod oracle;
mod replay;
mod sketch;
mod slips;

use serde_json::{Value, json};

use super::{Judgement, judge, map};
use crate::content::{File, built_in_ids, pack_files, starter};

fn verdict(pack: &Value) -> Judgement {
    judge(&[File::new("p.json", format!("{pack:#}"))])
}

#[test]
fn the_built_in_packs_have_no_warnings() {
    assert_eq!(built_in_ids(), ["campaign", "echo", "tutorial", "unclaimed"]);
    for id in built_in_ids() {
        let Judgement { compiled, report, .. } = judge(&pack_files(&id).unwrap());
        assert_eq!(report.lines(), [""; 0]);
        assert_eq!(compiled.world.dungeon.header.id, id);
    }
}

#[test]
fn a_new_pack_has_no_warnings_whatever_its_folder_is_called() {
    let names = [
        ("Old \"Mill\"", "old-mill"),
        ("Þórs_höll", "thors-holl"),
        ("...", "dungeon"),
        ("tutorial", "my-tutorial"),
    ];
    for (folder, id) in names {
        let [(name, text), _] = starter(folder);
        let Judgement { compiled, report, .. } = judge(&[File::new(name, text)]);
        assert_eq!(report.lines(), [""; 0]);
        assert_eq!(compiled.world.dungeon.header.id, id);
    }
}

#[test]
fn a_map_shows_every_room_and_lock_and_keeps_names_as_text() {
    let mut pack = findings::corridor();
    pack["rooms"][1]["name"] = "<b>&".into();
    let svg = map(&verdict(&pack).compiled.world);
    for shown in [
        "start, porch",
        "&lt;b&gt;&amp;",
        "goal, vault",
        "combination: Lock",
        "<title>Lock</title>",
    ] {
        assert!(svg.contains(shown), "{shown} in {svg}");
    }
}

#[test]
fn a_map_is_the_same_by_either_id_of_a_multi_part_puzzle() {
    let drawn = |prerequisite: &str| {
        let mut first = findings::lock("first");
        first["prerequisitePuzzleId"] = prerequisite.into();
        let pack = json!({
            "dungeon": {"id": "d", "name": "D", "start": "porch", "goal": "vault"},
            "rooms": [
                {"id": "porch", "name": "Porch", "puzzles": ["first", "part"],
                 "exits": {"north": {"to": "hall", "gate": "first"}}},
                {"id": "hall", "name": "Hall", "exits": {"north": {"to": "vault", "gate": "seal"}}},
                {"id": "vault", "name": "Vault"},
            ],
            "puzzles": [first, findings::lock("part")],
            "multiPartPuzzles": [{"id": "seal", "name": "Seal", "masterPuzzleId": "master",
                                  "componentPuzzleIds": ["part"]}],
        });
        map(&verdict(&pack).compiled.world)
    };
    assert_eq!(drawn("master"), drawn("seal"));
}
