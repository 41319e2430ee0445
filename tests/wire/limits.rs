//! Peers that send too much, too slowly, or never read.

use std::io::Write;

use serde_json::json;

use crate::common::client::dial;
use crate::common::host::Setup;
use crate::common::{Host, assert_has, eventually};

#[test]
fn a_full_server_says_so_on_both_transports_and_lets_people_in_again() {
    let host = Host::with(&["limits.max_connections=1"]);
    let mut ada = host.telnet().guest("Ada");
    for mut late in [host.telnet(), host.websocket()] {
        late.send("guest Late");
        assert_has(&late.expect_closed(), "full");
    }
    assert_has(&host.get("/healthz"), "200 OK");
    ada.send("quit");
    ada.expect_closed();
    drop(ada);
    eventually("there is room", || host.telnet().try_expect_any(&["Name"]).ok());
}

#[test]
fn a_long_line_is_refused_and_the_game_goes_on() {
    let host = Host::start();
    for mut player in [host.telnet().guest("Ada"), host.websocket().guest("Bo")] {
        player.ask(&format!("say {}", "x".repeat(100_000)), "too long");
        player.ask("look", "Toll Porch");
    }
}

#[test]
fn a_few_lines_in_one_write_all_run_and_thousands_get_one_notice() {
    let host = Host::with(&["limits.rate_limits=true"]);
    let (mut ada, mut bo) = (host.telnet().guest("Ada"), host.telnet().guest("Bo"));
    ada.send_raw(b"activate tin\r\nactivate silver\r\nactivate lead\r\n");
    ada.expect("[PUZZLE SOLVED]");
    ada.send_raw(b"n\r\ns\r\nn\r\n");
    for room in ["Counting House", "Toll Porch", "Counting House"] {
        ada.expect(room);
    }
    ada.send_raw(&b"look\r\n".repeat(5000));
    ada.expect("too many lines");
    bo.ask("look", "Toll Porch");
    for _ in 0..100 {
        ada.expect("Counting House");
    }
    assert_eq!(ada.transcript().matches("too many lines").count(), 1);
}

#[test]
fn a_client_that_never_reads_is_dropped_and_nobody_else_notices() {
    let host = Host::with(&["limits.queued_messages=64"]);
    let mut deaf = [host.telnet().guest("Deaf"), host.websocket().guest("Deafer")];
    let (mut ada, mut bo) = (host.telnet().guest("Ada"), host.websocket().guest("Bo"));
    let filler = "murmur ".repeat(50);
    for round in 0.. {
        let words = format!("{filler}line{round}.");
        ada.ask(&format!("say {words}"), &words);
        bo.expect(&words);
        if round % 100 == 0 && !ada.reply("look").contains("Deaf") {
            break;
        }
        assert!(round < 20_000, "they were never dropped");
    }
    for client in &mut deaf {
        client.expect_closed();
    }
}

#[test]
fn fifty_players_saving_at_once_lose_nothing() {
    let mut host = Host::with(&["game.private_delves=true"]);
    let mut players: Vec<_> = (0..50).map(|_| host.websocket()).collect();
    for (index, player) in players.iter_mut().enumerate() {
        player.send_json(&json!({"type": "hello"}));
        player.send(&format!("guest P{index}"));
        player.send("take wire");
    }
    for player in &mut players {
        player.expect("You take");
    }
    host.restart();
    for player in &mut players {
        let mut again = host.websocket();
        again.send_json(
            &json!({"type": "resume", "token": player.expect_frame("loggedIn")["token"]}),
        );
        again.ask("drop wire", "You drop");
    }
}

#[cfg(unix)]
#[test]
fn requests_that_never_finish_give_way_when_descriptors_run_out() {
    let host = Setup::new().after_shell("ulimit -n 128").start();
    let mut ada = host.telnet().guest("Ada");
    let dawdle = |_| {
        let mut socket = dial(host.web);
        socket.write_all(b"GET / HTTP/1.1\r\nHost: h").unwrap();
        socket
    };
    let _dawdlers: Vec<_> = (0..160).map(dawdle).collect();
    host.expect_log("cannot accept connections");
    ada.ask("look", "Toll Porch");
    eventually("a newcomer gets in", || {
        let mut newcomer = host.telnet();
        (newcomer.expect_any(&["Name", "The server is full"]) == 0).then_some(())
    });
}
