//! Starting, and refusing to.

use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::process::Stdio;

use crate::common::host::Setup;
use crate::common::{Client, Host, assert_has, assert_lacks, eventually, runehold};
use crate::support::{copy_gatehouse, edit, run_in};

#[track_caller]
fn refused_with_nothing_made(setup: &Setup) -> String {
    let said = setup.refusal();
    assert!(!setup.data().exists(), "a data folder was made:\n{said}");
    said
}

/// Ends its process when the test does.
struct Running(std::process::Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
fn it_serves_the_tutorial_from_an_empty_folder_whatever_becomes_of_its_output() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = runehold();
    command.env("RUNEHOLD_TELNET", "0").env("RUNEHOLD_WEB", "0").current_dir(folder.path());
    let mut server =
        Running(command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap());
    drop(server.0.stderr.take());
    let lines = BufReader::new(server.0.stdout.take().unwrap()).lines();
    let lines: Vec<_> = lines.take(2).map(Result::unwrap).collect();
    assert!(lines[1].starts_with("http://127.0.0.1:"), "{lines:?}");

    let mut ann = Client::telnet(lines[0].strip_prefix("telnet://").unwrap().parse().unwrap());
    ann.ask("guest Ann", "Exits:");
    ann.ask("delves", "Doorkeeper");
    assert!(folder.path().join("runehold-data/runehold.db").exists());
}

#[test]
fn a_bad_setting_is_named_with_its_source() {
    let setup = Setup::new().arg("--config").arg("host.toml");
    assert_has(&refused_with_nothing_made(&setup), "cannot read the settings file host.toml");
    std::fs::write(setup.folder().join("host.toml"), "[game]\nturn_second = 3").unwrap();
    let said = refused_with_nothing_made(&setup);
    assert_has(&said, "host.toml, line 2");
    assert_has(&said, "did you mean game.turn_seconds?");
    assert_has(&refused_with_nothing_made(&Setup::new().arg("--seed").arg("x")), "--seed");
}

#[test]
fn the_printed_settings_can_be_edited_and_used() {
    let setup = Setup::new().arg("--config").arg("host.toml");
    let printed = run_in(setup.folder(), &["settings"]).unwrap();
    let edited = printed.replace("#name = \"Runehold\"", "name = \"Mossgate\"");
    std::fs::write(setup.folder().join("host.toml"), edited).unwrap();
    setup.start().telnet().expect("Welcome to Mossgate");
}

#[test]
fn a_bad_pack_is_refused_with_its_file_line_and_id() {
    let setup = Setup::new().dungeon("gatehouse");
    let pack = copy_gatehouse(setup.folder());
    edit(&pack.join("dungeon.json"), "\"north\": \"sluice-hall\"", "\"north\": \"sluice-hal\"");
    let said = refused_with_nothing_made(&setup.dungeon(pack));
    assert_has(&said, "dungeon.json:31");
    assert_has(&said, "sluice-hal");
}

#[test]
fn an_unknown_dungeon_is_refused() {
    assert_has(&refused_with_nothing_made(&Setup::new().dungeon("tutoriel")), "tutorial");
}

#[test]
fn a_port_in_use_is_refused() {
    let holder = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = holder.local_addr().unwrap().to_string();
    for flag in ["--telnet", "--web"] {
        let said = refused_with_nothing_made(&Setup::new().arg(flag).arg(&address));
        assert_has(&said, &format!("{address}: the port is already in use"));
        assert_has(&said, flag);
    }
}

#[test]
fn a_data_folder_that_another_server_holds_is_refused() {
    let host = Host::start();
    let mut ann = host.telnet().guest("Ann");
    assert_has(&host.setup.refusal(), "in use by another Runehold server");
    ann.ring_bells();
}

#[test]
fn a_file_that_is_no_database_is_refused_and_left_alone() {
    let setup = Setup::new();
    let file = setup.data().join("runehold.db");
    std::fs::create_dir(setup.data()).unwrap();
    std::fs::write(&file, "eggs, flour, lamp oil\n".repeat(100)).unwrap();
    assert_has(&setup.refusal(), "runehold.db");
    assert_eq!(std::fs::read_to_string(file).unwrap(), "eggs, flour, lamp oil\n".repeat(100));
}

#[test]
fn a_seed_fixes_the_dice() {
    let rolls = |seed: &str| {
        let host = Setup::new().arg("--seed").arg(seed).start();
        let mut ann = host.telnet().guest("Ann tank");
        ann.reach_the_sluice();
        ann.expect("Exits:");
        ann.ask("force gate", "(8 or more)")
    };
    assert_eq!(rolls("7"), rolls("7"));
    assert_ne!(rolls("7"), rolls("8"));
}

#[test]
fn json_logs_are_one_object_a_line_and_hold_no_password() {
    let host = Host::with(&["log.format=json", "log.level=trace"]);
    host.websocket().create("Ann", "tank").ask("quit", "Farewell");
    host.expect_log("\"left\"");
    let log = host.log();
    let entries: Vec<serde_json::Value> =
        log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(
        entries.iter().any(|entry| entry["message"] == "logged in" && entry["player"] == "Ann")
    );
    assert_lacks(&log, crate::common::client::PASSWORD);
}

#[test]
fn health_is_public_and_metrics_are_not() {
    let mut host = Host::with(&["network.metrics=0"]);
    let _ann = host.telnet().guest("Ann");
    assert_has(&host.get("/healthz"), "200 OK");
    assert_has(&host.get("/metrics"), "404");
    eventually("Ann is counted", || (host.metric("players") == 1.0).then_some(()));
    let checked = run_in(host.setup.folder(), &["health", "--web", &host.web.to_string()]);
    assert_eq!(checked.as_deref(), Ok("healthy\n"));
}

#[test]
fn solves_and_wrong_guesses_are_counted() {
    let mut host = Host::with(&["network.metrics=0"]);
    let mut ann = host.telnet().guest("Ann");
    ann.ring_bells();
    ann.ask("north", "Counting House");
    ann.ask("input 1111", "[Attempts:");
    ann.reply("input 11");
    ann.ask("input 7142", "[PUZZLE SOLVED]");
    assert_eq!((host.metric("solves_total"), host.metric("wrong_guesses_total")), (2.0, 1.0));
}

/// `cargo install --git` refuses to choose among packages, and looks in all but hidden folders.
#[test]
fn the_repository_shows_cargo_one_package() {
    let (mut folders, mut manifests) = (vec![crate::common::project("")], Vec::new());
    while let Some(folder) = folders.pop() {
        for entry in folder.read_dir().unwrap().map(Result::unwrap) {
            match &*entry.file_name().to_string_lossy() {
                "Cargo.toml" => manifests.push(entry.path()),
                "target" | "node_modules" => {}
                name if name.starts_with('.') || !entry.file_type().unwrap().is_dir() => {}
                _ => folders.push(entry.path()),
            }
        }
    }
    assert_eq!(manifests.len(), 1, "{manifests:?}");
}
