//! Files as editors save them, folders as people keep them, and the limits.

use std::fs;

use super::*;
use crate::content::{files_at, from_canonical, limits};

#[test]
fn every_way_of_saving_a_file_loads_the_same() {
    let mut pack = sound();
    pack["rooms"][0]["name"] = json!("Gård 𐌰");
    let text = format!("// notes\n{pack:#} /* the end */\n").replace("\"12\"", "\"12\",");
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let saved = [
        marked.clone().into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(&text, u16::to_le_bytes),
        utf16(&text, u16::to_be_bytes),
    ];
    for bytes in saved {
        let reading = read(bytes);
        assert_problems(&reading, &[]);
        assert_eq!(reading.loaded.canonical, read(pack.to_string()).loaded.canonical);
    }
}

#[test]
fn a_file_that_cannot_be_read_names_the_cause() {
    let deep = format!("{{\"rooms\": {}", "[".repeat(100_000));
    let crowded = format!("{{\"rooms\": [{}]}}", "{},".repeat(limits::ROOMS + 1));
    let cases: [(&[u8], &str); 10] = [
        (b"{\n\"a\": \"G\xe5rd\"}", "p.json:2: error: this line is not UTF-8"),
        (b"\xff\xfe\0\0{\0\0\0", "UTF-32"),
        (b"\xff\xfe{\0}", "damaged UTF-16"),
        ("{\n“rooms”: []}".as_bytes(), "use straight quotes"),
        (b"{\"rooms\": []\n\"items\": []}", "expected comma"),
        (b"```json\n{}\n```", "delete the ``` lines"),
        (b"{\"a\": NaN}", "write a number in digits"),
        (b"[]", "a file is one object"),
        (deep.as_bytes(), "the limit is 32 levels"),
        (crowded.as_bytes(), "the limit is 20000"),
    ];
    for (bytes, cause) in cases {
        assert_problems(&read(bytes), &[cause]);
    }
    assert_problems(&read(vec![b' '; limits::BYTES + 1]), &["may total 64 MiB"]);
}

#[test]
fn a_problem_is_drawn_under_its_line() {
    let mut pack = sound();
    pack["rooms"][1]["exits"]["down"] = json!("yård");
    let drawn = read(format!("{pack:#}")).report.drawings().remove(0);
    let (headline, quote) = drawn.split_once('\n').unwrap();
    assert!(headline.starts_with("p.json:26: error: room \"loft\", exits.down"), "{headline}");
    assert_eq!(quote, "   |\n26 |         \"down\": \"yård\"\n   |         ^^^^^^^^^^^^^^");
}

#[test]
fn a_quotation_is_short_and_cannot_steer_a_terminal() {
    let wide = "é".repeat(5000);
    let text = format!("{{\"a\": \"{wide}\u{1b}[2J\u{9b}\u{202e}\" \"\u{7}{wide}\"}}");
    let drawn = read(text).report.drawings().remove(0);
    assert!(drawn.contains('^') && drawn.len() < 1000, "{drawn}");
    assert!(!drawn.contains(['\u{1b}', '\u{9b}', '\u{7}', '\u{202e}']), "{drawn:?}");
}

#[test]
fn what_a_broken_file_defines_is_not_called_missing() {
    let mut pack = sound();
    pack["puzzles"][0]["rewardId"] = json!("purse");
    pack["puzzles"][0]["clues"] = json!(["cellar"]);
    let files = [
        File::new("a.json", pack.to_string()),
        File::new("b.json", r#"{"rewards": [{"id": "purse"}"#),
    ];
    assert_problems(
        &load(&files),
        &["\"cellar\" is not defined", "b.json:1: error: not valid JSON"],
    );
}

#[test]
fn a_folder_is_its_json_files_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    let mut pack = sound();
    let puzzles = pack["puzzles"].take();
    fs::create_dir(at("deeper")).unwrap();
    fs::write(at("a.json"), pack.to_string()).unwrap();
    fs::write(at("deeper/LOCK.JSON"), puzzles[0].to_string()).unwrap();
    for dropping in
        ["a.json~", ".#a.json", "._a.json", "a.json.bak", "notes.txt", "pack.schema.json"]
    {
        fs::write(at(dropping), "junk").unwrap();
    }
    #[cfg(unix)]
    for (target, link) in [("", "deeper/loop"), ("a.json", "twin.json")] {
        std::os::unix::fs::symlink(at(target), at(link)).unwrap();
    }
    let reading = load(&files_at(folder.path()).unwrap());
    assert_problems(&reading, &[]);
    assert_eq!(reading.loaded.canonical, read(sound().to_string()).loaded.canonical);
}

#[test]
fn the_canonical_text_reopens_and_reloads_as_it_was() {
    for pack in
        ["tutorial", "campaign", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/packs/gatehouse")]
    {
        let loaded = load(&crate::content::pack_files(pack).unwrap()).loaded;
        let reopened = from_canonical(&loaded.canonical).unwrap();
        assert_eq!(reopened.rooms, loaded.dungeon.rooms);
        assert_eq!(format!("{:?}", reopened.puzzles), format!("{:?}", loaded.dungeon.puzzles));
        assert_eq!(read(loaded.canonical.clone()).loaded.canonical, loaded.canonical);
    }
}
