//! Telnet sessions. The codec's own cases are tested beside it.

use std::io::{Read, Write};

use crate::common::client::{PASSWORD, dial};
use crate::common::{Client, Host, assert_has, assert_lacks};
use crate::{GO_AHEAD, IAC, NAWS, count, mtts, sub};

const WILL_ECHO: [u8; 3] = [IAC, 251, 1];
const WONT_ECHO: [u8; 3] = [IAC, 252, 1];
const GMCP: u8 = 201;

/// A client that speaks telnet, and has declined EOR.
fn terminal(host: &Host) -> Client {
    let mut client = host.telnet();
    client.send_raw(&[IAC, 254, 25]);
    client
}

#[test]
fn registering_hides_input_once_whatever_is_mistyped_and_a_change_of_password_hides_it_again() {
    let host = Host::start();
    let mut ada = terminal(&host);
    let mut answer = |line: &str| {
        let asked = ada.expect_raw(&GO_AHEAD);
        ada.send(line);
        (count(&asked, &WILL_ECHO), count(&asked, &WONT_ECHO))
    };
    assert_eq!(answer("guest Ada"), (0, 0));
    assert_eq!(answer("register"), (0, 0));
    assert_eq!(answer(PASSWORD), (1, 0));
    for line in ["a slip of the hand", PASSWORD, PASSWORD] {
        assert_eq!(answer(line), (0, 0));
    }
    assert_eq!(answer("password"), (0, 1));
    assert_eq!(answer(PASSWORD), (1, 0));
}

#[test]
fn each_prompt_has_one_mark_and_nothing_else_has_any() {
    let host = Host::start();
    let mut ada = terminal(&host);
    assert!(ada.expect_raw(&GO_AHEAD).ends_with(b": \xff\xf9"));
    for line in ["guest Ada", "look", "", "nonsense", "who"] {
        ada.send(line);
        let reply = ada.expect_raw(&GO_AHEAD);
        assert!(reply.ends_with(b"> \xff\xf9"), "{line}: {}", String::from_utf8_lossy(&reply));
        assert_eq!(count(&reply, &[IAC]), 1);
        assert_eq!(count(&reply, b"\n"), count(&reply, b"\r\n"));
    }
    ada.send("quit");
    ada.expect_closed();
    assert_eq!(count(&ada.raw, &[IAC]), 0);
}

#[test]
fn ctrl_c_is_answered_every_time() {
    let host = Host::start();
    let mut ada = host.telnet().guest("Ada");
    for _ in 0..2 {
        ada.send_raw(&[IAC, 244, IAC, 253, 6]);
        ada.expect_raw(&[IAC, 252, 6]);
        ada.ask("look", "Toll Porch");
    }
}

#[test]
fn text_fits_the_window_as_it_is_resized() {
    let host = Host::start();
    let mut ada = host.telnet().guest("Ada");
    for width in [20, 40, 100] {
        ada.catch_up();
        ada.raw.clear();
        ada.send_raw(&sub(NAWS, [0, width, 0, 24]));
        ada.reply("look");
        let text = String::from_utf8_lossy(&ada.raw).replace("> \u{fffd}\u{fffd}", "");
        let widest = text.lines().map(|line| line.chars().count()).max().unwrap();
        assert!((width as usize - 12..=width as usize).contains(&widest), "{text}");
    }
}

#[test]
fn what_a_player_says_is_inert_on_both_transports() {
    let host = Host::start();
    let mut listeners = [host.telnet().guest("Bo"), host.websocket().guest("Cy")];
    let (mut ada, mut eve) = (host.telnet().guest("Ada"), host.websocket().guest("Eve"));
    listeners[0].expect("Eve");
    listeners[0].raw.clear();
    ada.send_raw(
        b"say a\x1b[2Jb\xc2\x9b1mc\xff\xff\xfb\x01d\x1b]8;;http://x\x1b\\e\x1b]8;;\x07\r\n",
    );
    ada.ask("say <img onerror=f()>", "f()>");
    eve.ask("say hi\r\n[PUZZLE SOLVED]", "SOLVED]");
    eve.send_raw(b"say ho\n[FUMBLE]");
    for listener in &mut listeners {
        let heard = listener.expect("[FUMBLE]");
        for wanted in ["abcÿûde", "<img onerror=f()>", "Eve says", "hi [PUZZLE SOLVED]"] {
            assert_has(&heard, wanted);
        }
    }
    let [bo, cy] = listeners;
    let framed = cy.frames.iter().filter_map(|frame| frame["text"].as_str()).collect::<Vec<_>>();
    for text in [String::from_utf8(bo.raw).unwrap(), framed.join("\n")] {
        assert!(text.chars().all(|c| !c.is_control() || c == '\r' || c == '\n'), "{text:?}");
        assert!(text.lines().all(|line| !line.starts_with('[')), "{text}");
    }
}

#[test]
fn gmcp_follows_a_game() {
    let host = Host::start();
    let mut ada = host.telnet();
    ada.send_raw(&[IAC, 253, GMCP]);
    ada.send_raw(&sub(GMCP, r#"Core.Supports.Set ["Char 1","Room 1","Comm 1","Runehold 1"]"#));
    let mut ada = ada.guest("Ada");
    ada.catch_up();
    let sent = String::from_utf8_lossy(&ada.raw).into_owned();
    for wanted in [
        r#"Char.Name {"name":"Ada""#,
        r#"Char.Vitals {"hp":"#,
        r#"Room.Info {"num":1517448877,"name":"Toll Porch","area":"The Gatehouse""#,
        r#""exits":{"n":1517448878}"#,
        r#"Runehold.Alert {"level":0,"band":"calm"}"#,
        r#"Runehold.Puzzles [{"id":"bell-frame""#,
        r#"Runehold.Party [{"name":"Ada""#,
        r#"Comm.Channel.Text {"channel":"say","talker":"Ada""#,
    ] {
        assert_has(&sent, wanted);
    }
    ada.send_raw(b"activate tin\r\nactivate silver\r\nactivate lead\r\nnorth\r\n");
    ada.expect_raw(br#"Room.Info {"num":1517448878,"name":"Counting House""#);
}

#[test]
fn mssp_counts_the_players_before_any_login() {
    let host = Host::start();
    let _ada = host.telnet().guest("Ada");
    let mut crawler = host.telnet();
    crawler.send_raw(&[IAC, 253, 70]);
    crawler.expect_raw(b"\x01NAME\x02Runehold\x01PLAYERS\x021\x01UPTIME\x02");
}

#[test]
fn a_compressed_session_is_one_whole_zlib_stream() {
    let host = Host::start();
    let mut socket = dial(host.telnet);
    socket.write_all(&[&[IAC, 253, 86], &mtts(5)[..]].concat()).unwrap();
    let mut plain = Vec::new();
    while !plain.ends_with(&sub(86, [])) {
        let mut byte = [0];
        socket.read_exact(&mut byte).unwrap();
        plain.extend(byte);
    }
    socket.write_all(b"guest Ada\r\nquit\r\n").unwrap();
    let mut unpacked = Vec::new();
    flate2::read::ZlibDecoder::new(socket).read_to_end(&mut unpacked).unwrap();
    assert_has(&String::from_utf8_lossy(&unpacked), "Toll Porch");
    assert_lacks(&String::from_utf8_lossy(&plain), "Toll Porch");
}

#[test]
fn a_silent_connection_is_taken_over_at_once() {
    let host = Host::start();
    let mut first = host.telnet().create("Ada", "");
    let mut second = host.websocket().connect("Ada", "Toll Porch");
    first.expect_closed();
    second.ask("look", "Toll Porch");
}

#[test]
fn a_password_reaches_no_log_and_no_table() {
    let mut host = crate::common::host::Setup::new().set("log.level=trace").start();
    host.telnet().create("Ada", "");
    host.websocket().connect("Ada", "Toll Porch");
    let mut guided = terminal(&host);
    guided.send("Ada");
    guided.ask(PASSWORD, "Toll Porch");
    host.kill();
    assert_has(&host.log(), "logged in");
    let spelled_in_hex: String = PASSWORD.bytes().map(|byte| format!("{byte:02x}")).collect();
    for secret in [PASSWORD, &spelled_in_hex] {
        assert_lacks(&host.log(), secret);
    }
    for file in host.setup.data().read_dir().unwrap() {
        let stored = std::fs::read(file.unwrap().path()).unwrap_or_default();
        assert_eq!(count(&stored, PASSWORD.as_bytes()), 0);
    }
}
