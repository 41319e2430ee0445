//! Wrong passwords and codes: few get a verdict, and they do not shut out those who are known.

use std::time::Instant;

use serde_json::json;

use crate::common::client::PASSWORD;
use crate::common::{Client, Host};

const LIMITED: &str = "limits.rate_limits=true";
const ONE_A_MINUTE: &str = "limits.failures_per_minute=1";

/// All send the line at once. No more may read `verdict` than ten, and one for each six seconds.
#[track_caller]
fn assert_few_are_judged(mut crowd: Vec<Client>, line: &str, verdict: &str) {
    let began = Instant::now();
    crowd.iter_mut().for_each(|client| client.send(line));
    let replies = crowd.iter_mut().map(|client| client.expect_any(&[verdict, "Too many wrong"]));
    let judged = replies.filter(|&reply| reply == 0).count() as u64;
    let most = 10 + began.elapsed().as_secs() / 6;
    assert!((10..=most).contains(&judged), "{judged} of `{line}` were judged");
}

fn waiting(mut client: Client, prompt: &str) -> Client {
    client.expect(prompt);
    client
}

#[test]
fn of_ninety_wrong_passwords_at_once_ten_are_judged() {
    let host = Host::behind_a_proxy(&[LIMITED]);
    host.telnet_from(1).create("Ann", "tank");
    host.telnet_from(1).create("Bob", "tank");
    let crowd = |address: fn(u8) -> u8| {
        (10..100).map(|n| waiting(host.telnet_from(address(n)), "Name:")).collect()
    };
    assert_few_are_judged(crowd(|each| each), "connect Ann a-wrong-one", "Wrong password");
    assert_few_are_judged(crowd(|_| 2), "connect Bob a-wrong-one", "Wrong password");
    host.telnet_from(1).connect("Ann", "Toll Porch");
    assert_few_are_judged(crowd(|_| 1), "connect Bob a-wrong-one", "Wrong password");
}

#[test]
fn the_same_goes_for_codes_and_the_servers_password() {
    for (line, verdict) in [("join WRONGCODE", "No delve has"), ("host WRONG", "not the host's")] {
        let host = Host::with(&[LIMITED]);
        let crowd = (0..40).map(|n| host.telnet().guest(&format!("Pest{n}"))).collect();
        assert_few_are_judged(crowd, line, verdict);
    }
    let host = Host::with(&[LIMITED, "access.password=open sesame"]);
    let crowd = (0..90).map(|_| waiting(host.telnet(), "password:")).collect();
    assert_few_are_judged(crowd, "open barley", "not this server's");
}

#[test]
fn a_class_that_is_right_all_at_once_is_all_let_in() {
    let host = Host::behind_a_proxy(&[LIMITED, ONE_A_MINUTE]);
    let code = host.telnet_from(1).guest("Teacher").lead().invitation();
    let names = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay"];
    for name in names {
        host.telnet_from(1).create(name, "tank");
    }
    let class = names.map(|name| {
        let mut pupil = host.telnet_from(2);
        pupil.send(&format!("connect {name} {PASSWORD}\njoin {code}\ndelves"));
        pupil
    });
    for mut pupil in class {
        pupil.expect("led by Teacher");
    }
}

#[test]
fn guesses_do_not_close_an_address_that_the_owner_has_used() {
    let mut host = Host::behind_a_proxy(&[LIMITED, ONE_A_MINUTE]);
    host.telnet_from(1).guest("Ann").ask(&format!("register {PASSWORD}"), "now your account");
    host.telnet_from(2).connect("Ann", "Toll Porch");
    host.restart();

    host.telnet_from(9).ask("connect Ann a-wrong-one", "Wrong password");
    host.telnet_from(8).ask(&format!("connect Ann {PASSWORD}"), "Too many wrong tries");
    // Nor do those of a neighbour at that address, at anything else.
    host.telnet_from(1).guest("Pest").ask("join WRONG\njoin WRONG", "Too many wrong tries");
    host.telnet_from(1).connect("Ann", "Toll Porch");
    let mut ann = host.telnet_from(2).connect("Ann", "Toll Porch");

    host.telnet_from(2).ask("connect Ann a-wrong-one", "Wrong password");
    ann.ask(&format!("password\n{PASSWORD}\nbetter-words\nbetter-words"), "has been changed");
}

#[test]
fn guesses_from_its_own_address_do_not_shut_out_a_browser() {
    let mut host = Host::with(&[LIMITED, ONE_A_MINUTE, "limits.logins_per_minute=1"]);
    let mut browser = host.websocket();
    browser.send_json(&json!({"type": "hello"}));
    let token = browser.create("Ann", "tank").expect_frame("loggedIn")["token"].clone();
    host.setup = host.setup.clone().set("access.password=open sesame");
    host.restart();

    host.telnet()
        .ask("open sesame\nconnect Ann wrong-one\nconnect Ann wrong-two", "Too many logins");
    host.telnet().ask("open barley\nopen barley", "Too many wrong tries");
    let mut browser = host.websocket();
    browser.send_json(&json!({"type": "resume", "token": token}));
    browser.ask("open sesame", "Welcome back, Ann");
}
