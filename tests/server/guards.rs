//! Limits: a quick, clear refusal for whoever passes one, and nothing for anyone else.

use crate::common::client::PASSWORD;
use crate::common::{Host, assert_has, assert_lacks, eventually};

const LIMITED: &str = "limits.rate_limits=true";

#[test]
fn a_household_behind_one_router_plays_freely() {
    let host = Host::with(&[LIMITED]);
    let mut family: Vec<_> = (0..12).map(|n| host.websocket().guest(&format!("Kin{n}"))).collect();
    for (number, member) in family.iter_mut().enumerate() {
        *member = host.telnet().guest(&format!("Kin{number}"));
        for _ in 0..10 {
            member.ask("look", "Toll Porch");
        }
        assert_lacks(member.transcript(), "Too many");
    }
}

#[test]
fn a_full_server_says_so_until_someone_leaves() {
    for (limit, refusal) in [
        ("limits.max_connections=2", "The server is full"),
        ("limits.connections_per_address=2", "Too many connections from your address"),
    ] {
        let host = Host::with(&[LIMITED, limit]);
        let (mut ann, bob) = (host.telnet().guest("Ann"), host.websocket().guest("Bob"));
        assert_has(&host.telnet().expect_closed(), refusal);
        assert_has(&host.websocket().expect_closed(), refusal);
        ann.ring_bells();
        drop(bob);
        eventually("there is room", || host.telnet().try_expect_any(&["Name:"]).ok());
    }
}

#[cfg(unix)]
#[test]
fn the_connection_limit_follows_the_descriptor_limit() {
    let host = crate::common::host::Setup::new().after_shell("ulimit -n 100").start();
    host.expect_log("allows 50 connections");
    let mut callers: Vec<_> = (0..50).map(|_| host.telnet()).collect();
    callers.iter_mut().for_each(|caller| drop(caller.expect("Name:")));
    assert_has(&host.telnet().expect_closed(), "The server is full");
}

#[test]
fn a_long_line_is_dropped_whole() {
    let host = Host::start();
    let (mut ann, mut bob) = host.party();
    for player in [&mut ann, &mut bob] {
        player.ask(&format!("say {}", "spill ".repeat(2000)), "too long");
    }
    assert_lacks(&ann.catch_up(), "spill");
    assert_lacks(&bob.catch_up(), "spill");
}

#[test]
fn a_flood_of_lines_gets_one_notice_and_delays_nobody() {
    let pace = ["limits.command_burst=20", "limits.commands_per_second=5"];
    let host = Host::with(&[LIMITED, pace[0], pace[1]]);
    let (mut flooder, mut bob) = host.party();
    flooder.send(&"score\n".repeat(5000));
    flooder.expect("too many lines at once");
    bob.ring_bells();
    flooder.expect("[PUZZLE SOLVED]");
    assert_eq!(flooder.transcript().matches("too many lines").count(), 1);
    assert!(flooder.transcript().matches("Attributes").count() < 1000);
}

#[test]
fn wrong_passwords_are_limited_and_the_owner_plays_on() {
    let host = Host::with(&[LIMITED, "limits.failures_per_minute=2"]);
    let mut ann = host.telnet().create("Ann", "tank");
    for _ in 0..2 {
        host.telnet().ask("connect Ann a-wrong-one", "Wrong password");
    }
    host.websocket().ask(&format!("connect Ann {PASSWORD}"), "Too many wrong tries");
    ann.ring_bells();
}

#[test]
fn new_characters_and_new_delves_are_limited() {
    let host = Host::with(&[LIMITED, "limits.characters_per_hour=1", "limits.delves_per_hour=1"]);
    let mut ann = host.telnet().guest("Ann").lead();
    ann.ask("delve new gatehouse", "Too many new delves");
    host.telnet().ask("guest Bob", "Too many new characters");
}

#[test]
fn an_address_has_one_allowance_of_delves_however_many_characters_it_makes() {
    let host = Host::with(&[LIMITED, "limits.delves_per_address_per_hour=2"]);
    host.telnet().guest("Ann").lead();
    host.telnet().guest("Bob").ask("tutorial", "Exits");
    let mut cat = host.telnet().guest("Cat");
    for line in ["delve new gatehouse", "tutorial", "delve new random size 6"] {
        cat.ask(line, "Too many new delves from here");
    }
}

#[test]
fn an_address_has_one_allowance_of_random_rooms_unless_limits_are_lifted() {
    let mut host = Host::with(&[LIMITED, "limits.rooms_per_address_per_day=20"]);
    let (mut ann, mut bob) = (host.telnet().guest("Ann"), host.telnet().guest("Bob"));
    // What is refused for another reason costs nothing.
    ann.ask("delve new random size 12 tier 9", "tier");
    ann.ask("delve new random size 12", "You lead");
    ann.ask("unregister\nAnn", "has been deleted");
    bob.ask("delve new random size 12", "Too many random dungeons from here");
    bob.ask("delve new random size 8", "You lead");
    bob.lead();

    host.setup = host.setup.clone().set("limits.rate_limits=false");
    host.restart();
    let mut cat = host.telnet().guest("Cat");
    (0..3).for_each(|_| drop(cat.ask("delve new random size 12", "You lead")));
}
