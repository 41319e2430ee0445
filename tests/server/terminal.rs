//! A server in a terminal, which `script` provides, and which closes when that is killed.

use std::process::Command;
use std::time::Duration;

use crate::common::host::Setup;
use crate::common::{Host, assert_has, eventually};

/// `host` is the terminal, and `pid` the server.
struct InTerminal {
    host: Host,
    pid: String,
}

impl InTerminal {
    /// `line` is a shell command, in which `./serve` is the server. It logs to the file `log`.
    fn start(line: &str) -> Self {
        let prelude = format!(
            r#"printf '#!/bin/sh\necho $$ >pid\nexec' >serve; printf " '%s'" "$0" "$@" >>serve
            echo ' 2>log' >>serve; chmod +x serve
            SHELL=/bin/sh exec script -qfc 'stty -onlcr; {line}' /dev/null"#
        );
        let host = Setup::new().after_shell(&prelude).start();
        let pid = std::fs::read_to_string(host.setup.folder().join("pid")).unwrap();
        Self { host, pid }
    }

    fn signal(&self, name: &str) {
        Command::new("sh").args(["-c", &format!("kill -s {name} {}", self.pid)]).output().unwrap();
    }

    fn expect_log(&self, wanted: &str) {
        let log = || std::fs::read_to_string(self.host.setup.folder().join("log")).unwrap();
        eventually(&format!("the log has {wanted:?}"), || log().contains(wanted).then_some(()));
    }
}

impl Drop for InTerminal {
    fn drop(&mut self) {
        self.signal("KILL");
    }
}

#[test]
fn closing_the_terminal_stops_the_server_cleanly() {
    let mut server = InTerminal::start("exec ./serve");
    let mut ann = server.host.telnet().guest("Ann");
    server.signal("HUP");
    server.expect_log("reloaded the packs");
    ann.ask("look", "Toll Porch");

    server.host.kill();
    assert_has(&ann.expect_closed(), "The server is stopping");
    server.expect_log("INFO stopped");
    assert!(!server.host.setup.data().join("runehold.db-wal").exists());
}

#[test]
fn under_nohup_it_runs_on() {
    let mut server = InTerminal::start("touch nohup.out; tail -f nohup.out & exec nohup ./serve");
    let mut ann = server.host.telnet().guest("Ann");
    server.host.kill();
    server.expect_log("reloaded the packs");
    std::thread::sleep(Duration::from_secs(2));
    ann.ask("look", "Toll Porch");
}

#[test]
fn a_server_that_was_meant_to_outlive_its_terminal_still_reloads() {
    let mut server = InTerminal::start("setsid -f ./serve; exec sleep 600");
    let mut ann = server.host.telnet().guest("Ann");
    server.host.kill();
    server.expect_log("running on without");
    server.signal("HUP");
    server.expect_log("reloaded the packs");
    ann.ask("look", "Toll Porch");
}
