//! What a leader and a host can do, and others cannot.

use crate::common::client::PASSWORD;
use crate::common::{Host, assert_has, assert_lacks};

#[test]
fn the_host_code_works_once_and_is_not_printed_again() {
    let mut host = Host::start();
    let mut bob = host.websocket().create("Bob", "tank");
    bob.ask("host AAAAAAAAAA", "not the host's code");
    host.hild();
    bob.ask(&format!("host {}", host.host_code()), "not the host's code");

    host.restart();
    host.telnet().connect("Hild", "Toll Porch").ask("audit", "Powers used");
    assert_lacks(&host.printed(), "type: host");
}

#[test]
fn every_power_is_checked_on_the_server() {
    let host = Host::start();
    let (mut ann, mut bob) = host.party();
    for power in [
        "pause",
        "mute ann",
        "bench ann",
        "kick ann",
        "leader bob",
        "skip",
        "restore",
        "calm",
        "announce hello",
    ] {
        bob.ask(power, "Only this delve's leader or the server's host");
    }
    for power in
        ["ban bob", "unban bob", "newpassword bob", "enrol Cat", "afresh", "reload", "audit"]
    {
        ann.ask(power, "Only the server's host");
    }
    host.telnet().guest("Cat").ask("skip", "only the server's host");
}

#[test]
fn a_leader_can_pause_mute_and_bench_and_it_outlasts_a_restart() {
    let mut host = Host::start();
    let (mut ann, _bob) = host.party();
    ann.ask("mute bob", "You mute Bob");
    ann.ask("bench bob", "You bench Bob");
    ann.ask("pause", "You pause");

    host.restart();
    let (mut ann, mut bob) = (host.telnet().guest("Ann"), host.websocket().guest("Bob"));
    ann.ask("activate tin", "The delve is paused");
    ann.ask("unpause", "You resume");
    bob.ask("activate tin", "You are benched");
    for talk in ["say boo", "party boo", "emote boo", "tell ann boo"] {
        bob.ask(talk, "You have been muted");
    }
    assert_lacks(&ann.catch_up(), "boo");
    ann.ask("unmute bob", "You unmute");
    ann.ask("unbench bob", "You let Bob back");
    bob.ring_bells();
}

#[test]
fn a_leader_can_skip_restore_and_calm_with_no_spoiler() {
    let host = Host::start();
    let mut ann = host.telnet().guest("Ann mystic").lead();
    ann.ask("skip", "[PUZZLE SOLVED]");
    ann.ask("north", "Counting House");
    ann.send("input 1111\ninput 2222\ninput 3333");
    ann.expect("[PUZZLE FAILED]");
    ann.ask("restore lock", "[Attempts: 3/3 remaining]");
    ann.send("skip lock\neast\nskip\nnorth");
    ann.expect("Sluice Hall");
    for answer in ["7142", "7-1-4-2", "rust"] {
        assert_lacks(ann.transcript(), answer);
    }
    ann.roll_until("force gate", "[FUMBLE]");
    ann.ask("restore gate", "You restore");
    ann.ask("interact gate", "MIGHT DC 5");
    ann.ask("calm", "You lower the alert");
    ann.ask("score", "0/10");
}

#[test]
fn someone_kicked_stays_out_until_readmitted() {
    let host = Host::start();
    let (mut ann, mut bob) = host.party();
    let code = ann.invitation();
    ann.ask("kick bob", "Bob leaves");
    bob.expect("put you out");
    bob.ask(&format!("join {code}"), "You have been put out of that delve");
    bob.ask("join Ann", "You have been put out of that delve");
    ann.ask("invite Bob", "readmit Bob");
    ann.ask("readmit bob", "may come back");
    bob.expect("Ann has let you back");
    bob.ask(&format!("join {code}"), "With you: Ann");
    bob.ask("delve leave", "Your place in the delve you left is kept");
    bob.ask("join Ann", "With you: Ann");
}

#[test]
fn someone_readmitted_while_away_is_told_once_even_after_a_restart() {
    let mut host = Host::start();
    let (mut ann, mut bob) = host.party();
    ann.ask("kick bob", "Bob leaves");
    bob.send("quit");
    bob.expect_closed();
    ann.ask("readmit bob", "may come back");
    host.restart();
    let mut bob = host.telnet();
    bob.ask("guest Bob", "Ann has let you back");
    bob.send("quit");
    bob.expect_closed();
    let mut bob = host.telnet().guest("Bob");
    bob.catch_up();
    assert_lacks(bob.transcript(), "Ann has let you back");
}

#[test]
fn someone_put_out_of_a_delve_that_they_are_not_in_is_told() {
    let host = Host::start();
    let (mut ann, mut bob) = host.party();
    bob.ask("delve leave", "Your place in the delve you left is kept");
    ann.ask("kick bob", "Bob is out of this delve");
    bob.expect("Ann has put you out of their delve");
}

#[test]
fn someone_kicked_goes_back_to_the_party_that_they_came_from() {
    let host = Host::start();
    let (mut ann, mut bob) = host.party();
    let mut cat = host.telnet().guest("Cat").lead();
    bob.ask(&format!("join {}", cat.invitation()), "With you: Cat");
    ann.catch_up();
    cat.ask("kick bob", "Bob is out of this delve");
    bob.expect("you are back in the one before");
    bob.ask("look", "With you: Ann");
}

#[test]
fn a_ban_disconnects_and_holds_until_it_is_lifted() {
    let mut host = Host::start();
    let (mut hild, mut bob) = (host.hild(), host.websocket().guest("Bob"));
    hild.ask("ban bob address", "Bob is banned");
    assert_has(&bob.expect_closed(), "You are banned");

    host.restart();
    host.telnet().ask("guest Bob", "You are banned");
    host.telnet().ask("guest Robert", "You are banned");
    host.telnet().connect("Hild", "Toll Porch").ask("unban bob", "may log in again");
    host.telnet().guest("Bob");
}

#[test]
fn a_host_resets_a_password() {
    let host = Host::start();
    let (mut hild, mut bob) = (host.hild(), host.websocket().create("Bob", "tank"));
    hild.send("newpassword bob");
    let fresh = hild.word_after("connect Bob ");
    assert_has(&bob.expect_closed(), "reset your password");
    host.telnet().ask(&format!("connect Bob {PASSWORD}"), "Wrong password");
    host.telnet().ask(&format!("connect Bob {fresh}"), "Toll Porch");
    assert_lacks(&host.log(), &fresh);
}

#[test]
fn a_host_is_heard_in_every_delve_and_each_power_is_logged() {
    let host = Host::start();
    let (mut ann, mut bob) = host.party();
    let mut hild = host.hild();
    ann.ask("bench bob", "You bench");
    hild.send("announce supper at eight");
    bob.expect("Hild announces, \"supper at eight\"");
    host.expect_log("action=\"bench bob\"");
    hild.ring_bells();
    assert_has(&hild.reply("audit"), "Ann bench bob");
}

#[test]
fn a_host_starts_the_shared_delve_afresh() {
    let host = Host::start();
    let (mut hild, mut bob) = (host.hild(), host.websocket().guest("Bob"));
    bob.ring_bells();
    hild.ask("afresh", "This is the new shared delve");
    bob.expect("started the shared delve afresh");
    bob.ask("north", "Counting House");
    host.telnet().guest("Cat").expect("Bell Frame (unsolved)");
}
