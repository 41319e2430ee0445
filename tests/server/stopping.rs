//! Ctrl-C and SIGTERM.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::sync::mpsc;

use crate::common::client::dial;
use crate::common::host::Setup;
use crate::common::{Host, PATIENCE, assert_has};

#[test]
fn a_signal_tells_everyone_saves_and_exits_cleanly() {
    for signal in ["TERM", "INT"] {
        let mut host = Host::start();
        let (mut ann, mut bob) = host.party();
        let mut newcomer = host.telnet();
        newcomer.expect("Name:");
        ann.ask("activate tin", "[Step 1/3 correct]");

        host.signal(signal);
        for player in [&mut ann, &mut bob, &mut newcomer] {
            assert_has(&player.expect_closed(), "The server is stopping");
        }
        assert_eq!(bob.expect_frame("farewell")["reason"], "stopping");
        assert!(host.wait().success());
        assert!(!host.setup.data().join("runehold.db-wal").exists(), "it closed the database");

        host.restart();
        host.telnet().guest("Bob").ask("activate silver", "[Step 2/3 correct]");
    }
}

#[test]
fn a_client_that_is_not_reading_does_not_hold_up_the_stop() {
    let mut host = Host::start();
    let _deaf = host.telnet().guest("Deaf");
    let mut ann = host.telnet().guest("Ann");
    for _ in 0..500 {
        ann.ask(&format!("say {}end", "long ".repeat(200)), "end");
    }
    host.signal("TERM");
    assert!(host.wait().success());
}

#[test]
fn a_log_that_nobody_reads_holds_up_neither_play_nor_the_stop() {
    let setup = Setup::new().set("log.level=debug").after_shell("mkfifo log; exec 2<>log");
    let mut host = setup.start();
    // Each is refused, and logged.
    let origin = format!("Origin: http://{}\r\n", "x".repeat(1000));
    let request = format!(
        "GET /ws HTTP/1.1\r\nHost: hold\r\nConnection: upgrade\r\nUpgrade: websocket\r\n{origin}\
         Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n"
    );
    let flood = || {
        for _ in 0..1500 {
            let mut socket = dial(host.web);
            socket.write_all(request.as_bytes()).unwrap();
            socket.read_exact(&mut [0]).unwrap();
        }
    };
    flood();
    host.telnet().guest("Ann").ring_bells();
    let log = BufReader::new(File::open(host.setup.folder().join("log")).unwrap());
    let (found, waiting) = mpsc::channel();
    std::thread::spawn(move || {
        found.send(log.lines().any(|line| line.unwrap().contains("dropped log lines")))
    });
    assert_eq!(waiting.recv_timeout(PATIENCE), Ok(true));

    flood();
    host.signal("TERM");
    assert!(host.wait().success());
}
