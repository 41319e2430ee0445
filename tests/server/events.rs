//! An event on real sockets: through a kill and a restore, its routes, and `runehold export`.

use std::io::{Read, Write};
use std::time::Duration;

use serde_json::Value;

use crate::common::client::dial;
use crate::common::{Client, Host, assert_has, assert_lacks};
use crate::support::run_in;

struct Occasion {
    server: Host,
    host: Client,
    code: String,
    key: String,
}

fn word_after(text: &str, start: &str) -> String {
    let (_, rest) = text.split_once(start).unwrap_or_else(|| panic!("no {start:?} in {text}"));
    rest.chars().take_while(char::is_ascii_alphanumeric).collect()
}

impl Occasion {
    /// Ann is `=1+1` over telnet, and Bob is Blue over a WebSocket.
    fn begun() -> (Self, Client, Client) {
        let server = Host::start();
        let mut host = server.hild();
        let reply = host.reply("event new gatehouse 30 minutes");
        let (code, key) = (word_after(&reply, "event join "), word_after(&reply, "console.html#"));
        let (mut ann, mut bob) = (server.telnet().guest("Ann"), server.websocket().guest("Bob"));
        ann.ask(&format!("event join {code} =1+1"), "The Lobby");
        bob.ask(&format!("event join {code} Blue"), "The Lobby");
        host.send("event start");
        ann.expect("You may be watched");
        bob.expect("You may be watched");
        (Self { server, host, code, key }, ann, bob)
    }

    /// The status and the body.
    fn request(&self, line: &str, key: &str, body: &str) -> (u16, String) {
        let mut socket = dial(self.server.web);
        let length = body.len();
        let head = format!(
            "Host: x\r\nAuthorization: Bearer {key}\r\nContent-Length: {length}\r\nConnection: close"
        );
        write!(socket, "{line} HTTP/1.1\r\n{head}\r\n\r\n{body}").unwrap();
        let mut response = String::new();
        socket.read_to_string(&mut response).unwrap();
        (response[9..12].parse().unwrap(), response.split_once("\r\n\r\n").unwrap().1.into())
    }

    fn console(&self) -> Value {
        serde_json::from_str(&self.request("GET /event/console", &self.key, "").1).unwrap()
    }

    fn millis_left(&self) -> u64 {
        self.console()["board"]["millisLeft"].as_u64().unwrap()
    }
}

fn reach_the_lock(player: &mut Client) {
    ["activate tin", "activate silver", "activate lead", "north"]
        .iter()
        .for_each(|it| player.send(it));
    player.ask("input 0451", "not the code");
}

#[test]
fn an_event_survives_a_kill_with_its_clock_right_and_is_in_backups() {
    let (mut it, mut ann, _bob) = Occasion::begun();
    reach_the_lock(&mut ann);
    it.host.ask("event accept tally-lock 9999", "You accepted");
    std::thread::sleep(Duration::from_millis(2500));
    let before = it.millis_left();
    it.server.kill();
    let stored = it.server.database().run("SELECT CAST(alive AS TEXT) FROM contests").remove(0);
    // A day's downtime, without waiting for it.
    it.server.database().run(
        "UPDATE contests SET alive = alive - 86400000; \
         UPDATE facts SET entry = json_set(entry, '$.millis', (entry ->> '$.millis') - 86400000); \
         UPDATE contest_log SET records = (SELECT json_group_array(json_set(value, '$.at', (value ->> '$.at') - 86400000)) \
            FROM json_each(records))",
    );
    it.server.restart();
    let after = it.millis_left();
    assert!(
        stored != "0" && after < 1_799_000 && after + 60_000 > before,
        "{before} became {after}"
    );
    let mut ann = it.server.telnet();
    ann.ask("guest Ann", "Your team is =1+1");
    ann.expect("[29:");
    ann.ask("input 9999", "SOLVED");

    let file = it.server.setup.folder().join("backup.db");
    run_in(
        it.server.setup.folder(),
        &["backup", "--data", "data", "--out", file.to_str().unwrap()],
    )
    .unwrap();
    let mut copy = Host::start();
    copy.kill();
    run_in(copy.setup.folder(), &["restore", "--data", "data", "--from", file.to_str().unwrap()])
        .unwrap();
    copy.restart();
    it.server = copy;
    let board = &it.console()["board"];
    assert_eq!((&board["phase"], &board["standings"][0]["solved"]), (&"running".into(), &2.into()));
}

#[test]
fn the_export_is_what_the_console_downloads_and_its_text_stays_text() {
    let (it, mut ann, _bob) = Occasion::begun();
    reach_the_lock(&mut ann);
    let folder = it.server.setup.folder();
    let export = |code: &str| {
        run_in(folder, &["export", "--data", "data", "--event", code, "--out", "out/results"])
    };
    assert_has(&export("NOPE").unwrap_err(), &it.code);
    export(&it.code.to_lowercase()).unwrap();
    let read = |name| std::fs::read_to_string(folder.join("out/results").join(name)).unwrap();
    for name in ["standings.csv", "guesses.csv", "puzzles.csv", "actions.csv"] {
        assert_eq!(
            it.request(&format!("GET /event/export/{name}"), &it.key, ""),
            (200, read(name))
        );
    }
    assert_has(&read("standings.csv"), "\n1,'=1+1,Ann,,1,");
    assert_has(&read("guesses.csv"), ",'=1+1,Ann,tally-lock,Tally Lock,'0451,wrong\n");
}

#[test]
fn nothing_but_the_board_can_be_reached_without_a_hosts_key() {
    let (it, mut ann, _bob) = Occasion::begun();
    reach_the_lock(&mut ann);
    let board = it.console()["boardKey"].as_str().unwrap().to_owned();
    for line in [
        "GET /event/console",
        "GET /event/replay/1",
        "GET /event/export/guesses.csv",
        "POST /event/command",
    ] {
        for key in ["", &it.code, &board] {
            assert_eq!(it.request(line, key, "").0, 403, "{line} with {key:?}");
        }
    }
    let (status, public) = it.request(&format!("GET /event/board/{board}"), "", "");
    assert_eq!(status, 200);
    assert_has(&public, "=1+1");
    ["0-4-5-1", "Tally", "tally"].iter().for_each(|spoiler| assert_lacks(&public, spoiler));
    assert_has(&it.request(&format!("GET /event/board/{board}/qr.svg"), "", "").1, "<svg");
    assert_eq!(it.request(&format!("GET /event/board/{}", it.code), "", "").0, 404);
    assert_eq!(it.request("GET /event/replay/3", &it.key, "").0, 404);

    assert_has(
        &it.request("POST /event/command", &it.key, "nudge #1 count\u{1b}[2J the marks").1,
        "\"done\":true",
    );
    assert_lacks(&ann.expect("the marks"), "\u{1b}[2J");
    assert_has(&it.request("POST /event/command", &it.key, "new gatehouse").1, "\"done\":false");
}
