//! Whoever is kicked or banned is out by the time of the reply, whatever they were doing.

use std::time::Duration;

use crate::common::client::PASSWORD;
use crate::common::{Host, assert_has, assert_lacks};

#[test]
fn a_kick_reaches_someone_at_any_prompt_and_leaves_them_to_answer_it() {
    let host = Host::start();
    let (mut ann, mut bob) = host.party();
    let code = ann.invitation();
    let (new, host_code) =
        (format!("{PASSWORD}\n{PASSWORD}"), format!("host {}", host.host_code()));
    for (command, prompt, answers, outcome) in [
        ("unregister", "type your name", "no", "Nothing has been deleted"),
        (&host_code, "New password", "a\nb\nc", "No password was set"),
        ("register", "New password", &new, "now your account"),
        ("password", "present password", "a-wrong-one", "Wrong password"),
    ] {
        bob.ask(command, prompt);
        assert_has(&ann.ask("kick bob\nsay between us", "between us"), "Bob leaves");
        answers.lines().for_each(|answer| bob.send(answer));
        bob.expect(outcome);
        bob.ask("say still here", "still here");
        assert_lacks(bob.transcript(), "between us");
        assert_lacks(&ann.ask("readmit bob", "may come back"), "still here");
        bob.ask(&format!("join {code}"), "With you: Ann");
    }
}

#[test]
fn a_kick_that_races_a_join_or_a_login_always_wins() {
    let host = Host::start();
    let (mut ann, mut bob) = host.party();
    let join = format!("join {}", ann.invitation());
    bob.ask("delve leave", "Your place");
    for round in 0..60 {
        match round % 3 {
            0 => {
                bob.ask(&join, "With you: Ann");
                bob.ask("quit", "Farewell");
                bob = host.websocket();
                bob.send("guest Bob");
            }
            _ => bob.send(&join),
        }
        std::thread::sleep(Duration::from_micros(round * round * 3));
        ann.ask("kick bob\nsay between us", "between us");
        let mark = format!("round {round} over");
        bob.ask(&format!("say {mark}"), &mark);
        assert_lacks(bob.transcript(), "between us");
        assert_lacks(bob.transcript(), "a fault");
        assert_lacks(&ann.ask("readmit bob", "may come back"), &mark);
    }
}

#[test]
fn a_hosts_powers_disconnect_someone_at_a_prompt_before_they_hear_more() {
    let host = Host::start();
    let mut hild = host.hild();
    for (power, name) in [("kick", "Ann"), ("ban", "Bob"), ("newpassword", "Cat")] {
        let mut pest = host.websocket().guest(name);
        pest.ask("register", "New password");
        hild.ask(&format!("{power} {name}\nsay between us"), "between us");
        assert_lacks(&pest.expect_closed(), "between us");
    }
}

#[test]
fn banning_an_address_disconnects_everyone_there_but_hosts() {
    let host = Host::behind_a_proxy(&[]);
    let mut hild = host.telnet_from(1).create("Hild", "tank");
    hild.ask(&format!("host {}", host.host_code()), "now the host");
    let pests = [host.telnet_from(1).guest("Bob"), host.telnet_from(1).create("Rob", "tank")];
    let (mut ann, mut halfway) = (host.telnet_from(2).guest("Ann"), host.telnet_from(1));
    halfway.ask("Robin\nguest", "Build:");

    hild.ask("ban bob address", "also disconnected 1 player");
    for mut pest in pests {
        assert_has(&pest.expect_closed(), "You are banned");
    }
    halfway.ask("tank", "You are banned");
    ann.ring_bells();
    host.telnet_from(2).connect("Rob", "Toll Porch");
    hild.ask("unban bob", "may log in again");
    host.telnet_from(1).guest("Robin");
}
