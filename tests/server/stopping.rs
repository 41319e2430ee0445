//! Ctrl-C and SIGTERM.

use crate::common::{Host, assert_has};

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
