//! The folder that the host drops packs into.

use std::fs;
use std::path::PathBuf;

use crate::common::host::Setup;
use crate::common::{Host, assert_has, assert_lacks};
use crate::museum::{self, pack};
use crate::support::{edit, run_in};

fn packs(setup: &Setup) -> PathBuf {
    setup.data().join("packs")
}

#[test]
fn a_reload_takes_up_folders_zips_and_single_files() {
    let host = Host::start();
    let (mut hild, folder) = (host.hild(), packs(&host.setup));
    assert!(folder.is_dir());
    museum::write(&folder.join("My Museum"), &pack("loose"));
    museum::write(&folder, &pack("single"));
    museum::write(&host.setup.folder().join("elsewhere"), &pack("zipped"));
    run_in(host.setup.folder(), &["pack", "elsewhere", "--out", "data/packs/A.ZIP"]).unwrap();
    for junk in [".DS_Store", "._A.ZIP", "notes.txt", "b.zip.part", "pack.schema.json"] {
        fs::write(folder.join(junk), "junk").unwrap();
    }
    let said = hild.reply("reload");
    assert_lacks(&said, "refused");
    for id in ["loose", "single", "zipped"] {
        assert_has(&said, &format!("\"{id}\" is now on offer"));
        hild.ask(&format!("delve new {id}"), "Marble underfoot");
    }
    hild.ask("reload", "No pack has changed");
    assert_eq!(host.database().run("SELECT count(*) || '' FROM media"), ["3"]);
}

#[test]
fn running_delves_keep_a_pack_that_is_changed_or_removed() {
    let setup = Setup::new();
    let museum = museum::write(&packs(&setup).join("museum"), &pack("museum"));
    let mut host = setup.start();
    let (mut hild, mut ann) = (host.hild(), host.telnet().guest("Ann"));
    ann.ask("delve new museum", "Marble underfoot");
    edit(&museum.join("dungeon.json"), "Marble", "Carpet");
    hild.ask("reload", "new version");
    hild.ask("delve new museum", "Carpet underfoot");
    fs::remove_dir_all(museum).unwrap();
    hild.ask("reload", "\"museum\" is no longer on offer");
    hild.ask("delve new museum", "There is no dungeon");
    ann.catch_up();
    ann.ask("look", "Marble underfoot");

    host.restart();
    let mut hild = host.telnet().connect("Hild", "Carpet underfoot");
    assert_lacks(&hild.reply("dungeons"), "museum");
}

#[test]
fn a_pack_that_nobody_played_leaves_nothing_behind() {
    let setup = Setup::new();
    let museum = museum::write(&packs(&setup).join("museum"), &pack("museum"));
    let mut host = setup.start();
    edit(&museum.join("dungeon.json"), "\"museum\"", "\"renamed\"");
    let said = host.hild().reply("reload");
    assert_has(&said, "\"renamed\" is now on offer");
    assert_has(&said, "\"museum\" is no longer on offer");
    fs::remove_dir_all(museum).unwrap();
    host.restart();
    let counts =
        "SELECT count(*) || '' FROM contents UNION ALL SELECT count(*) || '' FROM media_parts";
    assert_eq!(host.database().run(counts), ["1", "0"]);
}

#[test]
fn a_broken_pack_is_reported_and_harms_no_other() {
    let setup = Setup::new();
    let folder = packs(&setup);
    let old = museum::write(&folder.join("old"), &pack("old"));
    let mut host = setup.start();
    let mut hild = host.hild();
    edit(&old.join("dungeon.json"), "\"goal\": \"street\"", "\"goal\": \"nowhere\"");
    for half_copied in ["a.zip", "b.rar"] {
        fs::write(folder.join(half_copied), "PK").unwrap();
    }
    museum::write(&folder.join("new"), &pack("new"));
    let said = hild.reply("reload");
    let causes = ["nowhere", "not a whole zip", "only a zip is opened"];
    for wanted in causes.iter().chain(&["\"new\" is now on offer", "so \"old\" stays as it was"]) {
        assert_has(&said, wanted);
    }
    host.restart();
    causes.iter().for_each(|cause| host.expect_log(cause));
    host.telnet().guest("Ann").ask("delve new old", "Marble underfoot");
}

#[test]
fn an_id_stays_with_the_pack_that_has_it_until_that_goes() {
    let setup = Setup::new();
    let folder = packs(&setup);
    let first = museum::write(&folder.join("m"), &pack("museum"));
    let host = setup.start();
    let mut hild = host.hild();
    for (name, id) in [("a", "museum"), ("b", "tutorial"), ("c", "gatehouse"), ("z", "museum")] {
        edit(&museum::write(&folder.join(name), &pack(id)).join("dungeon.json"), "Marble", name);
    }
    assert_eq!(hild.reply("reload").matches("both have the id").count(), 4);
    hild.ask("delve new museum", "Marble underfoot");
    fs::remove_dir_all(first).unwrap();
    hild.ask("reload", "\"museum\" use its new version");
    hild.ask("delve new museum", " a underfoot");
}

#[test]
fn newcomers_may_begin_in_a_pack_of_the_folder_even_once_it_has_gone() {
    let setup = Setup::new().set("game.pack_folder=shelf").dungeon("museum");
    let museum = museum::write(&setup.folder().join("shelf/m"), &pack("museum"));
    assert_has(&setup.clone().dungeon("muesum").refusal(), "museum");
    let mut host = setup.start();
    fs::remove_dir_all(museum).unwrap();
    host.restart();
    host.expect_log("stays while newcomers begin there");
    host.telnet().ask("guest Ann", "Marble underfoot");
}

#[test]
fn a_folder_that_cannot_be_read_withdraws_nothing() {
    let setup = Setup::new().set("game.pack_folder=shelf");
    let shelf = setup.folder().join("shelf");
    museum::write(&shelf.join("m"), &pack("museum"));
    let host = setup.start();
    fs::remove_dir_all(shelf).unwrap();
    let mut hild = host.hild();
    hild.ask("reload", "Its packs stay as they were");
    hild.ask("delve new museum", "Marble underfoot");
}

#[cfg(unix)]
#[test]
fn sighup_takes_up_the_folder_and_logs_what_it_refuses() {
    let host = Host::start();
    let mut ann = host.telnet().guest("Ann");
    museum::write(&packs(&host.setup).join("m"), &pack("museum"));
    fs::write(packs(&host.setup).join("half.json"), "{").unwrap();
    host.signal("HUP");
    host.expect_log("half.json was refused");
    ann.ask("delve new museum", "Marble underfoot");
}

#[test]
fn the_author_version_and_licence_are_shown() {
    let (setup, mut credited) = (Setup::new(), pack("museum"));
    for (field, value) in [("author", "Ada"), ("version", "1.2"), ("license", "CC0.")] {
        credited["dungeon"][field] = value.into();
    }
    let credits = "By Ada. Version 1.2. Licence: CC0.";
    assert_has(&museum::check(&museum::write(&packs(&setup).join("m"), &credited)).1, credits);
    let host = setup.start();
    assert_has(&host.telnet().guest("Ann").reply("dungeons"), credits);
}
