//! Logging in, taking over, tokens and the host's switches.

use serde_json::json;

use crate::common::client::PASSWORD;
use crate::common::host::Setup;
use crate::common::{Client, Host, assert_has, assert_lacks, project};
use crate::support::{Database, is_stored_in};

#[test]
fn a_newcomer_is_led_from_a_name_to_the_room() {
    let host = Host::start();
    for (mut player, name) in [(host.telnet(), "Ann"), (host.websocket(), "Bob")] {
        player.expect("Name:");
        player.ask(name, "New password:");
        player.ask(PASSWORD, "again:");
        player.ask(PASSWORD, "Build:");
        player.ask("ranger", "Toll Porch");
        player.ask("score", &format!("{name}, Ranger"));
        assert_lacks(player.transcript(), PASSWORD);
    }
    assert!(!is_stored_in(&host.setup.data(), PASSWORD));
}

#[test]
fn an_account_is_nobody_elses() {
    let host = Host::start();
    let mut ann = host.telnet().create("Ann", "tank");
    let mut other = host.websocket();
    other.ask("connect ann not-the-password", "Wrong password");
    other.ask("guest ANN", "taken");
    other.ask("create aNN another-password", "taken");
    ann.ring_bells();
}

#[test]
fn a_second_login_takes_over_unseen() {
    let host = Host::start();
    let mut first = host.telnet().create("Ann", "tank");
    let mut bob = host.telnet().guest("Bob");
    first.ask("take wire", "You take");
    bob.catch_up();

    let mut second = host.websocket().connect("Ann", "Toll Porch");
    assert_has(&first.expect_closed(), "logged in from somewhere else");
    second.ask("inventory", "Copper Wire (2)");
    assert_lacks(&bob.catch_up(), "Ann");
    bob.ask("who", "2 players online");
}

#[test]
fn a_guest_becomes_an_account_and_keeps_everything() {
    let mut host = Host::start();
    let mut ann = host.telnet().guest("Ann");
    ann.ask("take wire", "You take");
    ann.reach_the_sluice();
    ann.ask(&format!("register {PASSWORD}"), "is now your account");

    host.restart();
    host.telnet().ask("guest Ann", "taken");
    let mut ann = host.websocket().connect("Ann", "Sluice Hall");
    ann.ask("inventory", "Copper Wire (2)");
    ann.ask("score", "Legend: 90 ");
}

#[test]
fn an_account_can_be_deleted() {
    let host = Host::start();
    let mut ann = host.telnet().create("Ann", "tank");
    ann.ring_bells();
    ann.ask("unregister", "type your name");
    ann.ask("Ann", "password:");
    ann.ask(PASSWORD, "has been deleted");
    host.telnet().ask(&format!("connect Ann {PASSWORD}"), "no account called Ann");
    assert_eq!(host.database().run("SELECT name FROM characters"), [""; 0]);
}

#[test]
fn a_server_password_comes_first() {
    let host = Host::with(&["access.password=open sesame"]);
    for (mut player, name) in [(host.telnet(), "Ann"), (host.websocket(), "Bob")] {
        player.ask("guest Eve", "not this server's password");
        player.ask("open sesame", "Name:");
        player.guest(name);
    }
}

#[test]
fn guests_and_registration_can_each_be_switched_off() {
    let host = Host::with(&["access.guests=false"]);
    host.telnet().ask("guest Ann", "takes no guests");
    host.telnet().create("Ann", "tank");

    let host = Host::with(&["access.registration=false"]);
    host.telnet().ask(&format!("create Ann {PASSWORD}"), "not making new accounts");
    host.telnet().guest("Ann").ask(&format!("register {PASSWORD}"), "not making new accounts");
}

fn token_for(host: &Host, name: &str) -> String {
    let mut browser = host.websocket();
    browser.send_json(&json!({"type": "hello"}));
    browser.create(name, "tank").expect_frame("loggedIn")["token"].as_str().unwrap().into()
}

fn resume(host: &Host, token: &str) -> Client {
    let mut browser = host.websocket();
    browser.send_json(&json!({"type": "resume", "token": token}));
    browser
}

#[test]
fn a_token_outlives_a_restart_and_is_stored_only_as_a_hash() {
    let mut host = Host::start();
    let token = token_for(&host, "Ann");
    host.restart();
    resume(&host, &token).expect("Welcome back, Ann");
    resume(&host, "0123456789abcdef").expect_frame("resumeFailed");
    assert!(!is_stored_in(&host.setup.data(), &token));
}

#[test]
fn a_token_ends_with_its_time_or_with_quit() {
    let host = Host::start();
    let token = token_for(&host, "Ann");
    host.database().run("UPDATE tokens SET expires = unixepoch() - 1");
    resume(&host, &token).expect_frame("resumeFailed");

    let token = token_for(&host, "Bob");
    resume(&host, &token).ask("quit", "Farewell");
    resume(&host, &token).expect_frame("resumeFailed");
}

#[test]
fn a_token_needs_each_new_server_password_once() {
    let mut host = Host::start();
    let token = token_for(&host, "Ann");
    for (password, old) in [("first words", "guest Ann"), ("second words", "first words")] {
        host.setup = host.setup.clone().set(&format!("access.password={password}"));
        host.restart();
        let mut ann = resume(&host, &token);
        ann.expect_frame("resumeNeedsPassword");
        ann.ask(old, "not this server's password");
        assert_lacks(ann.transcript(), "Toll Porch");
        ann.ask(password, "Welcome back, Ann");
        ann.ask("set reader off", "is now");

        host.restart();
        resume(&host, &token).expect("Welcome back, Ann");
        assert!(!is_stored_in(&host.setup.data(), password));
    }
    host.setup = host.setup.clone().set("access.password=");
    host.restart();
    resume(&host, &token).expect("Welcome back, Ann");
}

#[test]
fn a_token_that_the_first_release_stored_still_works() {
    use sha2::{Digest, Sha256};

    let setup = Setup::new().set("expiry.guest_days=0").set("expiry.delve_days=0");
    let path = setup.data().join("runehold.db");
    std::fs::create_dir(setup.data()).unwrap();
    std::fs::copy(project("tests/fixtures/0.1.0.db"), &path).unwrap();
    let hash: String = Sha256::digest("old").iter().map(|byte| format!("{byte:02x}")).collect();
    let store = format!(
        "INSERT INTO tokens SELECT x'{hash}', id, unixepoch() + 3600 FROM characters WHERE name = 'Ann'"
    );
    Database::open(&path).run(store.leak());

    let mut host = setup.dungeon("gatehouse").start();
    resume(&host, "old").expect("Welcome back, Ann");
    host.setup = host.setup.clone().set("access.password=open sesame");
    host.restart();
    let mut ann = resume(&host, "old");
    ann.expect_frame("resumeNeedsPassword");
    ann.ask("open sesame", "Sluice Hall");
}
