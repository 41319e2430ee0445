//! A pack as one zip.

use std::fs;
use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use crate::common::assert_has;
use crate::common::host::Setup;
use crate::museum::{self, check};
use crate::support::run_in;

type Entries = Vec<(String, Vec<u8>)>;

fn zipped(entries: Entries) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        zip.start_file(name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        zip.write_all(&bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// The museum's files, renamed, and some junk.
fn museum(rename: impl Fn(&str) -> String, junk: &[&str]) -> Entries {
    let files = museum::files(&museum::pack("museum")).into_iter();
    let junk = junk.iter().map(|name| (name.to_string(), b"\0\x05junk".to_vec()));
    files.map(|(path, bytes)| (rename(path), bytes)).chain(junk).collect()
}

fn check_as(name: &str, bytes: &[u8]) -> (bool, String) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), bytes).unwrap();
    let verdict = check(&folder.path().join(name));
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    verdict
}

#[test]
fn a_zip_is_taken_as_people_make_them() {
    let from_a_mac = ["__MACOSX/Musée/._dungeon.json", "Musée/.DS_Store", "Musée/.git/a.json"];
    for (name, entries) in [
        ("a.zip", museum(str::to_owned, &["pack.schema.json"])),
        ("a.zip", museum(|path| format!("./{path}"), &[])),
        ("a.zip", museum(|path| format!("Musée/{path}"), &from_a_mac)),
        ("a.zip", museum(|path| format!("games/museum/{path}"), &["README.txt"])),
        ("a.zip", museum(|path| format!("top/{}", path.replace("dungeon", "text/dungeon")), &[])),
        ("A.ZIP", museum(|path| format!("top/{path}").replace('/', "\\"), &["top\\media\\"])),
        ("download", museum(str::to_owned, &[])),
    ] {
        let (passed, said) = check_as(name, &zipped(entries));
        assert!(passed && said.contains("0 warnings"), "{said}");
    }
}

#[test]
fn a_bad_zip_is_refused_with_its_cause() {
    let whole = zipped(museum(str::to_owned, &[]));
    let mut damaged = whole.clone();
    damaged[60..90].fill(0);
    let crowd = (0..10_001).map(|nth| (format!("{nth}.txt"), Vec::new())).collect();
    for (bytes, wanted) in [
        (whole[..whole.len() / 2].to_vec(), "a.zip is not a whole zip"),
        (b"a shopping list".to_vec(), "a.zip is not a whole zip"),
        (damaged, "a.zip/dungeon.json cannot be read"),
        (zipped(museum(str::to_owned, &["../a.json"])), "\"../a.json\" is outside the pack"),
        (zipped(museum(str::to_owned, &["/a.json"])), "is an absolute path"),
        (zipped(museum(|path| path.replace(".json", ".txt"), &[])), "holds no .json file"),
        (zipped(museum(|path| path.replace("hum", "Hum"), &[])), "did you mean \"media/Hum.wav\""),
        (
            zipped(museum(|path| format!("top/{path}"), &["top/b.json"])),
            "a.zip/top/b.json:1: error",
        ),
        (zipped(crowd), "more than 10000 files"),
    ] {
        let (passed, said) = check_as("a.zip", &bytes);
        assert!(!passed, "{said}");
        assert_has(&said, wanted);
    }
}

#[test]
fn what_is_unpacked_is_capped_whatever_size_it_claims() {
    let mut entries = museum(str::to_owned, &[]);
    entries.last_mut().unwrap().1.resize(11 << 20, 0);
    let mut bytes = zipped(entries);
    assert_has(&check_as("a.zip", &bytes).1, "the limit is 10 MiB");

    let last_entry = memchr::memmem::rfind(&bytes, b"PK\x01\x02").unwrap();
    bytes[last_entry + 24..][..4].copy_from_slice(&9_u32.to_le_bytes());
    let (passed, said) = check_as("a.zip", &bytes);
    assert!(!passed && said.contains("\"media/hum.wav\""), "{said}");

    let mut bytes = zipped(vec![("a.json".into(), b"{}".to_vec())]);
    let entry = memchr::memmem::rfind(&bytes, b"PK\x01\x02").unwrap();
    bytes[entry + 24..][..4].copy_from_slice(&(1_u32 << 30).to_le_bytes());
    assert_has(&check_as("a.zip", &bytes).1, "may total 64 MiB");
}

#[test]
fn pack_makes_a_zip_that_is_the_same_dungeon() {
    let setup = Setup::new().dungeon("museum");
    let folder = setup.folder().to_owned();
    let pack = museum::write(&folder.join("museum"), &museum::pack("museum"));
    fs::write(pack.join("answers.txt"), "314").unwrap();
    let made = run_in(&folder, &["pack", "museum", "--out", "museum.zip"]).unwrap();
    assert_eq!(made, "Wrote 4 files to museum.zip.\n");
    assert_has(&run_in(&folder, &["walkthrough", "museum.zip"]).unwrap(), "314");

    let mut host = setup.start();
    host.telnet().ask("guest Ann", "Foyer");
    host.setup = host.setup.clone().dungeon("museum.zip");
    host.restart();
    host.telnet().ask("guest Bob", "Foyer");
    assert_eq!(host.database().run("SELECT count(*) || '' FROM contents"), ["1"]);
}

#[test]
fn pack_refuses_a_pack_with_errors_and_a_name_that_is_no_zips() {
    let folder = tempfile::tempdir().unwrap();
    let pack = museum::write(&folder.path().join("museum"), &museum::pack("museum"));
    let refusal = |out| run_in(folder.path(), &["pack", "museum", "--out", out]).unwrap_err();
    assert_has(&refusal("museum/dungeon.json"), "ends in .zip");
    fs::remove_file(pack.join("media/hum.wav")).unwrap();
    assert_has(&refusal("museum.zip"), "\"media/hum.wav\" is missing");
    assert!(!folder.path().join("museum.zip").exists());
}
