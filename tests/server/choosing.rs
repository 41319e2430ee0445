//! Choosing where to play: invitations, offers, and the lists with their controls.

use serde_json::{Value, json};

use crate::common::host::Setup;
use crate::common::{Client, Host, assert_has, assert_lacks};

fn listing(player: &mut Client, line: &str) -> Value {
    player.frames.clear();
    player.send(line);
    player.expect_frame("listing")
}

fn commands(choices: &Value) -> Vec<&str> {
    choices.as_array().unwrap().iter().map(|it| it["command"].as_str().unwrap()).collect()
}

#[test]
fn someone_invited_never_sets_foot_in_the_shared_delve() {
    let host = Host::start();
    let mut stranger = host.telnet().guest("Stranger");
    let mut ann = host.telnet().guest("Ann").lead();
    let code = ann.invitation();

    let mut bob = host.websocket();
    bob.send_json(&json!({"type": "invited", "code": code}));
    bob.ask("guest Bob", "With you: Ann");
    let mut cy = host.telnet();
    cy.ask(&format!("join {code}"), "Now type your name");
    cy.ask("guest Cy", "With you: Ann");
    assert_eq!(cy.transcript().matches("Exits").count(), 1);
    stranger.catch_up();
    ["Bob", "Cy"].iter().for_each(|name| assert_lacks(stranger.transcript(), name));

    stranger.ask("join Nobody", "Nobody has that name either");
    assert_lacks(&stranger.reply("join http://localhost/?join=NOSUCH"), "that name");

    let mut late = host.telnet();
    late.ask("join NOSUCH", "No delve has that code");
    late.ask(&format!("join {code}"), "Now type your name");
    ann.ask("invite revoke", "cancelled");
    assert_has(&late.ask("guest Di", "With you: Stranger"), "No delve has that code");
}

#[test]
fn a_newcomer_to_a_half_done_tutorial_is_offered_a_fresh_one_first() {
    let host = Setup::new().dungeon("tutorial").start();
    let mut ann = host.telnet();
    assert_lacks(&ann.ask("guest Ann", "Exits"), "fresh");
    let walkthrough =
        crate::support::run_in(host.setup.folder(), &["walkthrough", "tutorial"]).unwrap();
    walkthrough.lines().find(|line| ann.reply(line).contains("SOLVED]")).unwrap();
    let told = host.telnet().ask("guest Bob", "So far the party");
    assert_has(&told, "Others have begun this tutorial");
}

#[test]
fn a_dungeon_that_is_under_way_offers_to_continue_and_its_copies_differ() {
    let host = Host::start();
    let mut ann = host.websocket().guest("Ann").lead();
    let _bob = host.telnet().guest("Bob").join(&ann.invitation());
    ann.ring_bells();
    ann.ask("delve new gatehouse", "delve resume 2");
    let delves = listing(&mut ann, "delves");
    assert_has(delves["rows"][1][4].as_str().unwrap(), "with Bob, 1 solved");
    assert_has(delves["rows"][2][4].as_str().unwrap(), "now, 0 solved");

    ann.ask("tutorial", "Exits");
    let dungeons = listing(&mut ann, "dungeons");
    let row =
        dungeons["rows"].as_array().unwrap().iter().position(|row| row[0] == "gatehouse").unwrap();
    assert_eq!(commands(&dungeons["actions"][row]), ["delve resume 3", "delve new gatehouse"]);
}

#[test]
fn nobody_is_followed_who_has_come_back() {
    let host = Host::start();
    let (mut ann, mut bob) = host.party();
    ann.send("delve new gatehouse");
    bob.expect("follow Ann");
    ann.send("delve resume");
    bob.expect("Ann joins");
    bob.ask("follow", "has come back");
    bob.ask("follow Ann", "from room to room");
}

#[test]
fn powers_offers_only_what_would_work() {
    let host = Host::start();
    let mut ann = host.websocket().guest("Ann").lead();
    let mut bob = host.telnet().guest("Bob").join(&ann.invitation());
    bob.ask("powers", "Only this delve's leader");
    let powers = listing(&mut ann, "powers");
    assert_eq!(
        commands(&powers["actions"][0]),
        ["mute Bob", "bench Bob", "kick Bob", "leader Bob"]
    );
    assert_eq!(
        commands(&powers["choices"]),
        ["pause", "skip ", "restore ", "announce ", "invite revoke", "host "]
    );

    for line in ["mute Bob", "pause", "skip"] {
        ann.reply(line);
    }
    let powers = listing(&mut ann, "powers");
    assert_eq!(
        (&powers["rows"][0][1], commands(&powers["actions"][0])[0]),
        (&json!("here, muted"), "unmute Bob")
    );
    assert_eq!(commands(&powers["choices"])[..2], ["unpause", "announce "]);
    ann.ask("kick Bob", "is out of");
    assert_eq!(commands(&listing(&mut ann, "powers")["actions"][0]), ["readmit Bob"]);
}

#[test]
fn records_reach_expert_where_a_level_has_it() {
    let host = Host::start();
    let mut ann = host.websocket().guest("Ann");
    for (level, has_expert) in [(3, true), (1, false)] {
        ann.frames.clear();
        ann.ask(&format!("best {level}"), "nobody has solved it");
        let offered = commands(&ann.frames.last().unwrap()["choices"]).join(",");
        assert_eq!(offered.contains("expert"), has_expert, "{offered}");
    }
}
