//! Guests who belong to a browser, and those who come back by name.

use serde_json::{Value, json};

use crate::common::{Client, Host, assert_has, assert_lacks};

fn by_form(host: &Host, name: &str) -> Client {
    let mut page = host.websocket();
    page.send_json(&json!({"type": "guest", "name": name, "build": "Tank"}));
    page
}

/// Ada, who was made in the page, and her key.
fn bound_guest(host: &Host) -> (Client, String) {
    let mut ada = by_form(host, "Ada");
    let login = ada.expect_frame("loggedIn");
    assert_eq!(login["bound"], true);
    ada.expect("Toll Porch");
    (ada, login["token"].as_str().unwrap().into())
}

fn resumed(host: &Host, token: &str) -> Client {
    let mut page = host.websocket();
    page.send_json(&json!({"type": "resume", "token": token}));
    page
}

#[test]
fn a_name_alone_does_not_reach_a_browsers_guest() {
    let host = Host::start();
    let (mut ada, _) = bound_guest(&host);
    by_form(&host, "ADA").expect("in another browser");
    for line in ["guest ada", "Ada"] {
        host.telnet().ask(line, "is taken by a guest");
    }
    host.telnet().ask("connect Ada guessing", "not their key");
    assert_lacks(&ada.reply("look"), "somewhere else");
}

#[test]
fn the_key_outlasts_quitting_and_the_calendar_and_works_over_telnet() {
    let mut host = Host::with(&["access.web_url=https://hold.example/"]);
    let (mut ada, key) = bound_guest(&host);
    ada.ask("carry", &format!("https://hold.example/#guest={key}"));
    ada.send("quit");
    ada.expect_closed();
    host.kill();
    host.database().run("UPDATE tokens SET expires = 1, used = -99999999");
    host.restart();
    resumed(&host, &key).expect("Welcome back, Ada");
    host.telnet().ask(&format!("connect Ada {key}"), "Toll Porch");
}

#[test]
fn a_password_ends_the_key() {
    let host = Host::start();
    let (mut ada, key) = bound_guest(&host);
    ada.send("register a-long-secret");
    let login = ada.expect_frame("loggedIn");
    assert_eq!((&login["guest"], &login["bound"]), (&Value::Bool(false), &Value::Bool(false)));
    resumed(&host, &key).expect_frame("resumeFailed");
    resumed(&host, login["token"].as_str().unwrap()).expect("Welcome back, Ada");
}

#[test]
fn the_form_asks_before_it_takes_a_guest_who_comes_back_by_name() {
    let host = Host::start();
    let mut bob = host.telnet().guest("Bob");
    let mut page = by_form(&host, "bob");
    assert_has(&page.expect("Is that you?"), "is playing now");
    page.ask("no", "Choose another");
    assert_lacks(&bob.reply("look"), "somewhere else");

    let mut page = by_form(&host, "bob");
    page.expect("Is that you?");
    page.ask("yes", "Welcome back, Bob");
    assert_has(&bob.expect_closed(), "somewhere else");
    host.telnet().guest("Bob");
}
