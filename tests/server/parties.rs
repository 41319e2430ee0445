//! Invitations, parties side by side, latecomers and dropping out.

use crate::common::{Host, assert_has, assert_lacks};

#[test]
fn parties_neither_see_nor_change_one_another() {
    let host = Host::start();
    let (mut ann, mut bob) = host.party();
    let mut cat = host.telnet().guest("Cat").lead();
    ann.ring_bells();
    ann.ask("north", "Counting House");
    ann.send("party over here");
    bob.expect("Ann tells the party, \"over here\"");
    ann.send("tell cat good luck");

    assert_lacks(&cat.expect("Ann tells you, \"good luck\""), "over here");
    cat.ask("look", "Bell Frame (unsolved)");
    assert_lacks(&bob.catch_up(), "good luck");
}

#[test]
fn an_invitation_has_a_link_survives_a_restart_and_can_be_revoked() {
    let mut host = Host::with(&["access.web_url=https://play.example/"]);
    let mut ann = host.telnet().guest("Ann").lead();
    let code = ann.invitation();
    assert!(code.len() >= 6 && code.chars().all(|letter| letter.is_ascii_alphanumeric()));
    ann.expect(&format!("https://play.example/?join={code}"));

    host.restart();
    let mut ann = host.telnet().guest("Ann");
    let mut bob = host.websocket().guest("Bob").join(&code.to_lowercase());
    bob.ask("invite revoke", "Only this delve's leader");
    ann.ask("invite revoke", "cancelled");
    host.telnet().guest("Cat").ask(&format!("join {code}"), "No delve has that code");
    assert_ne!(ann.invitation(), code);
    ann.ask("look", "With you: Bob");
}

#[test]
fn a_latecomer_gets_a_recap_and_goes_straight_to_the_party() {
    let host = Host::start();
    let mut ann = host.telnet().guest("Ann").lead();
    ann.reach_the_sluice();
    let mut late = host.websocket().guest("Late");
    late.catch_up();
    let recap = late.ask(&format!("join {}", ann.invitation()), "regroup");
    assert_has(&recap, "solved 3 puzzles");
    assert_lacks(&recap, "7142");
    late.ask("regroup", "Sluice Hall");
    ann.expect("Late slips in");
}

#[test]
fn dropping_out_holds_the_seat_and_blocks_nobody() {
    let host = Host::start();
    let (mut ann, mut bob) = host.party();
    ann.ask("take wire", "You take");
    ann.ask("activate tin", "[Step 1/3 correct]");
    drop(ann);
    bob.expect("Ann has lost the connection. Their seat is held.");
    bob.ask("activate silver", "[Step 2/3 correct]");
    bob.ask("activate lead", "[PUZZLE SOLVED]");
    bob.ask("north", "Counting House");

    let mut ann = host.websocket().guest("Ann");
    ann.ask("inventory", "Copper Wire (2)");
    ann.ask("north", "With you: Bob");
}

#[test]
fn a_delve_can_be_left_and_taken_up_another_day() {
    let mut host = Host::start();
    let mut ann = host.telnet().guest("Ann").lead();
    ann.reach_the_sluice();
    ann.ask("delve leave", "Bell Frame (unsolved)");

    host.restart();
    let mut ann = host.telnet().guest("Ann");
    ann.ask("dungeons", "gatehouse");
    ann.ask("delves", "led by Ann");
    ann.ask("delve resume", "Sluice Hall");
}

#[test]
fn a_public_server_can_give_each_newcomer_a_delve() {
    let host = Host::with(&["game.private_delves=true"]);
    let mut ann = host.telnet().guest("Ann");
    ann.ring_bells();
    let view = host.websocket().guest("Bob").catch_up();
    assert_has(&view, "Bell Frame (unsolved)");
    assert_lacks(&view, "Ann");
}

#[test]
fn a_pest_slows_only_themself_even_after_reconnecting() {
    let host = Host::with(&["limits.rate_limits=true", "game.turn_seconds=600"]);
    let (mut ann, mut pest) = host.party();
    ann.ring_bells();
    ann.ask("north", "Counting House");
    pest.ask("north", "Counting House");
    let mut guesses = (1111..1131).map(|code| pest.reply(&format!("input {code}")));
    assert!(guesses.any(|reply| reply.contains("you can guess again in")));

    let mut pest = host.telnet();
    pest.ask("guest Bob", "Counting House");
    pest.ask("input 2222", "you can guess again in");
    ann.ask("input 7142", "[PUZZLE SOLVED]");
}

#[test]
fn a_held_seat_is_given_up_by_logging_in_with_an_invitation_to_another_delve() {
    let host = Host::start();
    let (mut ann, bob) = host.party();
    let mut cat = host.telnet().guest("Cat");
    cat.ask("delve new gatehouse", "You lead this delve");
    let code = cat.invitation();
    drop(bob);
    ann.expect("Their seat is held");
    assert_has(&ann.ask("party", "regroup NAME"), "seat held");
    let mut bob = host.telnet();
    bob.ask(&format!("join {code}"), "That invitation is good");
    bob.ask("guest Bob", "With you: Cat");
    ann.expect("Bob leaves the delve.");
    // Talk to the party goes through the coordinator, so by its end the roster has come too.
    ann.ask("party anyone?", "anyone?");
    assert_lacks(&ann.ask("party", "regroup NAME"), "Bob");
}

#[test]
fn an_invitation_by_name_outlasts_a_lost_connection_and_a_restart() {
    let mut host = Host::start();
    let (mut ann, mut bob) = (host.telnet().guest("Ann"), host.telnet().guest("Bob"));
    ann.ask("delve new random biome The size 5", "\"the\" is not a biome");
    ann.ask("delve new random size 5 biome The Roots", "You lead this delve");
    ann.ask("invite Bob", "You have invited Bob");
    bob.expect("Ann invites you");
    drop(bob);
    host.restart();
    let mut ann = host.telnet();
    ann.ask("guest Ann", "Exits");
    let mut bob = host.telnet();
    bob.ask("guest Bob", "Ann invites you");
    bob.ask("join Ann", "With you: Ann");
}

#[test]
fn an_invitation_by_name_works_while_either_is_away() {
    let host = Host::start();
    let mut ann = host.telnet().guest("Ann").lead();
    let [mut bob, mut cat] = ["Bob", "Cat"].map(|name| host.telnet().guest(name));
    bob.ask("join Ann", "You have asked Ann");
    for player in [&mut bob, &mut cat] {
        player.send("quit");
        player.expect_closed();
    }
    ann.ask("invite Bob", "Your invitation will wait");
    ann.ask("invite Cat", "Cat is not online, so here is what to send");
    ann.send("quit");
    ann.expect_closed();
    host.telnet().guest("Cat").ask("join Ann", "Ann is not online");
    let mut bob = host.telnet();
    bob.ask("guest Bob", "Ann invites you");
    bob.send("join Ann");
    bob.catch_up();
    host.telnet().ask("guest Ann", "With you: Bob");
}

#[test]
fn nobody_is_reminded_of_an_invitation_from_someone_ignored_or_gone_elsewhere() {
    let host = Host::start();
    let mut bob = host.telnet().guest("Bob");
    let [mut ann, mut cat] = ["Ann", "Cat"].map(|name| host.telnet().guest(name).lead());
    ann.ask("invite Bob", "You have invited");
    cat.ask("invite Bob", "You have invited");
    ann.ask("delve new gatehouse", "You lead this delve");
    bob.ask("ignore Cat", "Cat");
    bob.catch_up();
    let mut bob = host.telnet().guest("Bob");
    bob.catch_up();
    assert_lacks(bob.transcript(), "invites you");
}

#[test]
fn a_request_to_join_outlasts_a_restart_and_is_asked_once() {
    let mut host = Host::start();
    let (mut ann, mut bob) = (host.telnet().guest("Ann").lead(), host.telnet().guest("Bob"));
    for _ in 0..2 {
        bob.ask("join Ann", "You have asked Ann");
    }
    ann.catch_up();
    assert_eq!(ann.transcript().matches("Bob asks to join").count(), 1);
    host.restart();
    let mut bob = host.telnet().guest("Bob");
    host.telnet().guest("Ann").ask("invite Bob", "You let Bob in");
    bob.expect("Ann lets you in");
}

#[test]
fn those_who_were_invited_by_name_and_have_not_come_hear_of_a_cancellation() {
    let host = Host::start();
    let mut ann = host.telnet().guest("Ann").lead();
    let [mut bob, mut cat, dan] = ["Bob", "Cat", "Dan"].map(|name| host.telnet().guest(name));
    for name in ["Bob", "Cat", "Dan"] {
        ann.ask(&format!("invite {name}"), "You have invited");
    }
    cat.send("quit");
    cat.expect_closed();
    let mut dan = dan.join(&ann.invitation());
    ann.ask("invite revoke", "cancelled");
    bob.expect("The invitation from Ann is cancelled");
    bob.ask("join Ann", "You have asked Ann");
    host.telnet().ask("guest Cat", "The invitation from Ann is cancelled");
    dan.catch_up();
    assert_lacks(dan.transcript(), "is cancelled");
}

#[test]
fn a_party_sees_someone_come_whose_last_session_was_still_open_elsewhere() {
    let host = Host::start();
    let (_ann, _bob) = host.party();
    let mut cat = host.telnet().guest("Cat");
    cat.ask("delve new gatehouse", "You lead this delve");
    let mut bob = host.telnet();
    bob.ask(&format!("join {}", cat.invitation()), "That invitation is good");
    bob.ask("guest Bob", "With you: Cat");
    cat.expect("Bob joins the delve");
}
