//! Pictures and sounds: who can fetch them, how they are served, and how long they are kept.

use std::fs;
use std::io::{Read, Write};
use std::path::PathBuf;

use crate::common::client::dial;
use crate::common::host::Setup;
use crate::common::{Client, Host, assert_has, assert_lacks, eventually};
use crate::museum::{self, svg, wav};
use crate::support::run_in;

fn start() -> (Host, PathBuf) {
    let setup = Setup::new();
    let pack = museum::write(&setup.folder().join("museum"), &museum::pack("museum"));
    (setup.dungeon(&pack).start(), pack)
}

fn visitor(host: &Host, name: &str) -> Client {
    let mut client = host.websocket();
    client.ask(&format!("guest {name}"), "Foyer");
    client
}

/// The address that came last with this `alt`.
#[track_caller]
fn url(client: &mut Client, alt: &str) -> String {
    client.catch_up();
    let frames = serde_json::to_string(&client.frames).unwrap();
    let (before, _) = frames.rsplit_once(&format!("\",\"alt\":\"{alt}\"")).expect(&frames);
    before.rsplit('"').next().unwrap().into()
}

/// The head of the response, and its body.
fn request(host: &Host, method: &str, path: &str, header: &str) -> (String, Vec<u8>) {
    let mut socket = dial(host.web);
    let header = if header.is_empty() { String::new() } else { format!("{header}\r\n") };
    write!(socket, "{method} {path} HTTP/1.1\r\nHost: a\r\n{header}Connection: close\r\n\r\n")
        .unwrap();
    let mut response = Vec::new();
    socket.read_to_end(&mut response).unwrap();
    let body = response.split_off(memchr::memmem::find(&response, b"\r\n\r\n").unwrap() + 4);
    (String::from_utf8(response).unwrap(), body)
}

fn stored(host: &Host) -> String {
    host.database().run("SELECT count(*) || '' FROM media").remove(0)
}

#[test]
fn a_picture_is_served_as_it_is_and_can_run_nothing() {
    let (host, _) = start();
    let foyer = url(&mut visitor(&host, "Ann"), "A foyer.");
    let (head, body) = request(&host, "GET", &foyer, "");
    assert_eq!(body, svg("<title>foyer</title>").as_bytes());
    for wanted in ["200 OK", "type: image/svg+xml", "nosniff", "; sandbox", "immutable"] {
        assert_has(&head, wanted);
    }
    assert_lacks(&head, "script-src");
    let tag = head.lines().find_map(|line| line.strip_prefix("etag: ")).unwrap();
    let (head, body) = request(&host, "GET", &foyer, &format!("If-None-Match: {tag}"));
    assert!(head.contains("304 Not Modified") && body.is_empty(), "{head}");
    for allowed in ["img-src 'self'", "media-src 'self'"] {
        assert_has(&host.get("/"), allowed);
    }
}

#[test]
fn a_sound_is_served_whole_or_by_range() {
    let (host, _) = start();
    let (hum, whole) = (url(&mut visitor(&host, "Ann"), "A hum."), wav());
    let size = whole.len();
    for ignored in ["", "Range: bytes=0-1,5-6", "Range: lines=1", "Range: bytes=9-1"] {
        let (head, body) = request(&host, "GET", &hum, ignored);
        assert!(head.contains("200 OK") && head.contains("audio/wav") && body == whole, "{head}");
    }
    for (asked, range) in [
        ("0-1", 0..2),
        ("131071-262144", 131_071..262_145),
        ("200000-", 200_000..size),
        ("-7", size - 7..size),
        ("5-99999999", 5..size),
    ] {
        let (head, body) = request(&host, "GET", &hum, &format!("Range: bytes={asked}"));
        assert_has(&head, "206 Partial");
        assert_has(&head, &format!("range: bytes {}-{}/{size}", range.start, range.end - 1));
        assert!(body == whole[range], "{asked}");
    }
    let (head, _) = request(&host, "GET", &hum, &format!("Range: bytes={size}-"));
    assert!(head.contains(" 416 ") && head.contains(&format!("bytes */{size}")), "{head}");
    let (head, body) = request(&host, "HEAD", &hum, "");
    assert!(head.contains(&format!("content-length: {size}")) && body.is_empty(), "{head}");
}

#[test]
fn having_the_pack_is_no_help_in_fetching_what_has_not_been_seen() {
    let ((host, _), (own_server, _)) = (start(), start());
    let mut at_home = visitor(&own_server, "Ann");
    at_home.ask("input 314;north", "Bare walls");
    let elsewhere = url(&mut at_home, "A gallery.");
    let (unsigned, _) = elsewhere.split_once('-').unwrap();

    let mut ann = host.websocket();
    ann.send_json(&serde_json::json!({"type": "hello", "panels": true}));
    ann.ask("guest Ann", "Foyer");
    ann.reply("map;journal;input 314");
    let foyer = url(&mut ann, "A foyer.");
    assert_lacks(&serde_json::to_string(&ann.frames).unwrap(), unsigned);
    let borrowed = format!("{unsigned}-{}", foyer.split_once('-').unwrap().1);
    let named = ["/media/gallery.svg", "/media/media/gallery.svg", "/media/-"];
    for guess in named.into_iter().chain([&*elsewhere, unsigned, &borrowed]) {
        assert_has(&host.get(guess), "404 Not Found");
    }
    ann.ask("north", "Bare walls");
    assert_has(&host.get(&url(&mut ann, "A gallery.")), "<title>gallery");
}

#[test]
fn media_outlives_the_packs_files_and_comes_back_from_a_backup() {
    let (mut host, pack) = start();
    let foyer = url(&mut visitor(&host, "Ann"), "A foyer.");
    let folder = host.setup.folder().to_owned();
    run_in(&folder, &["backup", "--data", "data", "--out", "copy.db"]).unwrap();
    host.kill();
    fs::remove_dir_all(pack).unwrap();
    fs::remove_dir_all(host.setup.data()).unwrap();
    run_in(&folder, &["restore", "--data", "data", "--from", "copy.db"]).unwrap();
    host.setup = host.setup.clone().dungeon("museum");
    host.restart();
    let mut bob = visitor(&host, "Bob");
    bob.frames.clear();
    bob.ask("delve new museum", "You lead");
    assert_eq!(url(&mut bob, "A foyer."), foyer);
    assert_has(&host.get(&foyer), "<title>foyer");
}

#[test]
fn a_changed_picture_is_a_new_version_and_goes_when_nothing_uses_it() {
    let (host, pack) = start();
    let mut hild = visitor(&host, "Hild");
    hild.reply("register lantern-oil-7");
    hild.ask(&format!("host {}", host.host_code()), "You are now the host");
    let mut repaint = |title: &str| {
        fs::write(pack.join("media/foyer.svg"), svg(&format!("<title>{title}</title>"))).unwrap();
        hild.ask("reload", "new version");
    };
    repaint("draft");
    assert_eq!(stored(&host), "4");
    repaint("second");
    assert_eq!(stored(&host), "4");

    let mut ann = visitor(&host, "Ann");
    let first = url(&mut ann, "A foyer.");
    ann.ask("delve new museum", "You lead");
    let second = url(&mut ann, "A foyer.");
    repaint("third");
    assert_has(&host.get(&first), "<title>foyer");
    assert_has(&host.get(&second), "<title>second");
    ann.send("unregister");
    ann.ask("Ann", "has been deleted");
    eventually("her delve's picture has gone", || (stored(&host) == "4").then_some(()));
    assert_has(&host.get(&second), "404 Not Found");
    let parts = "SELECT count(DISTINCT digest) || '' FROM media_parts";
    assert_eq!(host.database().run(parts), ["4"]);
    host.database().assert_sound();
}
