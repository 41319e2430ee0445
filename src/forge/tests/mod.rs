mod findings;
mod oracle;
mod replay;

use serde_json::Value;

use super::{Verdict, built_in_ids, judge, map, pack_files, starter};
use crate::content::File;

fn verdict(pack: &Value) -> Verdict {
    judge(&[File::new("p.json", format!("{pack:#}"))])
}

#[test]
fn the_built_in_packs_have_no_warnings() {
    assert_eq!(built_in_ids(), ["campaign", "tutorial"]);
    for id in built_in_ids() {
        let Verdict { loaded, report, .. } = judge(&pack_files(&id).unwrap());
        assert_eq!(report.lines(), [""; 0]);
        assert_eq!(loaded.dungeon.header.id, id);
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
        let Verdict { loaded, report, .. } = judge(&[File::new(name, text)]);
        assert_eq!(report.lines(), [""; 0]);
        assert_eq!(loaded.dungeon.header.id, id);
    }
}

#[test]
fn a_map_shows_every_room_and_lock_and_keeps_names_as_text() {
    let mut pack = findings::corridor();
    pack["rooms"][1]["name"] = "<b>&".into();
    let svg = map(&verdict(&pack).loaded.dungeon);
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
