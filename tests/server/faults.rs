//! Each fault gets a clear message, harms nobody else's game, and clears without a restart.

use std::time::Duration;

use crate::common::client::PASSWORD;
use crate::common::host::Setup;
use crate::common::{Client, Host, assert_has, assert_lacks, eventually, project};
use crate::support::run_in;

/// Plays through a spell in which nothing can be written.
fn ride_out<T>(begin: impl FnOnce(&Host) -> T, cause: &str, end: impl FnOnce(&Host, T)) {
    let mut host = Host::start();
    let (mut ann, mut bob) = host.party();
    ann.ask("activate tin", "[Step 1/3 correct]");
    bob.catch_up();

    let fault = begin(&host);
    ann.ask("activate silver", "That did not happen");
    ann.expect(cause);
    assert_lacks(&bob.catch_up(), "[Step 2/3");
    bob.ask("examine frame", "1/3 steps");
    host.telnet().ask("guest Cat", cause);
    host.expect_log(cause);
    let health = run_in(host.setup.folder(), &["health", "--web", &host.web.to_string()]);
    assert_has(&health.unwrap_err(), cause);

    end(&host, fault);
    eventually("it is well again", || host.get("/healthz").contains("200 OK").then_some(()));
    ann.ask("activate silver", "[Step 2/3 correct]");
    bob.expect("[Step 2/3 correct]");
    host.telnet().guest("Cat");

    host.restart();
    host.database().assert_sound();
    host.telnet().guest("Bob").ask("activate lead", "[PUZZLE SOLVED]");
}

#[test]
fn a_database_locked_by_another_program() {
    let lock = |host: &Host| {
        let mut other = host.database();
        other.run("BEGIN IMMEDIATE");
        other
    };
    ride_out(lock, "another program has locked the database", |_, other| drop(other));
}

#[test]
fn a_solve_made_while_the_coordinator_is_down_is_kept() {
    let setup = Setup::new().dungeon(project("tests/packs/lost-solve.json"));
    let mut host = setup.set("game.turn_seconds=0.3").start();
    let mut ann = host.telnet();
    ann.ask("guest Ann", "Porch");
    ann.reply("north\r\nsouth\r\nwedge red\r\nwedge blue\r\nwedge green\r\nwedge pink\r\nnorth");
    // The next write is the coordinator's, as the alert falls.
    let mut other = host.database();
    other.run("BEGIN IMMEDIATE");
    host.expect_log("nothing can be saved");
    drop(other);

    ann.ask("pull lever\r\nsouth\r\nnorth\r\ninput 4231", "[PUZZLE SOLVED]");
    ann.expect("+25 Legend");
    host.restart();
    assert_has(&host.telnet().reply("guest Ann\r\njournal"), "Vault, by Ann");
}

/// Lowers one of the running server's limits, and returns what it was.
#[cfg(target_os = "linux")]
fn limit(host: &Host, resource: rlimit::Resource, to: u64) -> u64 {
    let (pid, mut soft, mut hard) = (host.pid() as i32, 0, 0);
    rlimit::prlimit(pid, resource, None, Some((&mut soft, &mut hard))).unwrap();
    rlimit::prlimit(pid, resource, Some((to, hard)), None).unwrap();
    soft
}

#[cfg(target_os = "linux")]
#[test]
fn a_disk_that_takes_no_more() {
    let files = rlimit::Resource::FSIZE;
    ride_out(|host| limit(host, files, 0), "the disk", |host, was| _ = limit(host, files, was));
}

#[cfg(target_os = "linux")]
#[test]
fn running_out_of_descriptors() {
    let host = Host::start();
    let (mut ann, mut bob) = host.party();
    let open = std::fs::read_dir(format!("/proc/{}/fd", host.pid())).unwrap().count();
    limit(&host, rlimit::Resource::NOFILE, open as u64 + 5);

    let mut callers: Vec<_> = (0..20).map(|_| host.telnet()).collect();
    let answers = callers.iter_mut().map(|caller| caller.expect_any(&["Name:", "server is full"]));
    assert!(answers.sum::<usize>() >= 10);
    host.expect_log("raise the limit on open files");
    ann.reach_the_sluice();
    bob.ask("delve new gatehouse", "You lead this delve");

    drop(callers);
    eventually("there is room", || host.telnet().try_expect_any(&["Name:"]).ok());
}

#[test]
fn a_client_that_never_reads() {
    let mut host = Host::with(&["limits.queued_messages=64", "network.metrics=0"]);
    let _deaf = [host.telnet().guest("Deaf"), host.websocket().guest("Deafer")];
    let (mut ann, mut bob) = (host.telnet().guest("Ann"), host.websocket().guest("Bob"));
    let speech = format!("say {}end", "chatter ".repeat(200));
    eventually("both are dropped", || {
        for _ in 0..20 {
            ann.ask(&speech, "end");
            bob.expect("end");
        }
        (host.metric("dropped_clients_total") == 2.0).then_some(())
    });
    ann.ring_bells();
    bob.expect("[PUZZLE SOLVED]");
    host.telnet().guest("Deaf").expect("Bell Frame (solved)");
}

#[test]
fn a_client_that_trickles_bytes() {
    let host = Host::with(&["limits.login_seconds=2"]);
    let mut ann = host.telnet().guest("Ann");
    for byte in b"activate tin\r\n" {
        ann.send_raw(&[*byte]);
    }
    ann.expect("[Step 1/3 correct]");

    let mut trickler = host.telnet();
    let mut socket = trickler.socket().try_clone().unwrap();
    std::thread::spawn(move || {
        while std::io::Write::write_all(&mut socket, b"a").is_ok() {
            std::thread::sleep(Duration::from_millis(100));
        }
    });
    ann.ask("activate silver", "[Step 2/3 correct]");
    assert_has(&trickler.expect_closed(), "The time to log in has run out");
    ann.ask("activate lead", "[PUZZLE SOLVED]");
}

#[test]
fn a_login_storm() {
    let host = Host::with(&["game.private_delves=true"]);
    let mut ann = host.telnet().guest("Ann");
    let mut storm: Vec<Client> =
        (0..80).map(|n| if n % 2 == 0 { host.telnet() } else { host.websocket() }).collect();
    for (number, caller) in storm.iter_mut().enumerate() {
        caller.send(&format!("create Storm{number} {PASSWORD}"));
    }
    ann.reach_the_sluice();
    for caller in &mut storm {
        caller.expect_any(&["Toll Porch", "Try again"]);
    }
    host.telnet().create("Late", "tank");
}
