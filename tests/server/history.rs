//! Whoever returns gets what they missed, and nothing that was not for them.

use serde_json::json;

use crate::common::{Client, Host, assert_has, assert_lacks, eventually};

/// All that someone is told on logging in, up to their room.
fn returning(mut client: Client, name: &str) -> (Client, String) {
    let told = client.ask(&format!("guest {name}"), "Exits");
    (client, told)
}

fn stored(host: &Host) -> usize {
    host.database().run("SELECT words FROM talk").len()
}

#[test]
fn talk_and_tells_wait_for_a_dropped_player_on_either_transport() {
    for connect in [Host::telnet, Host::websocket] {
        let host = Host::start();
        let (mut ann, mut bob) = host.party();
        ann.send("say heard already");
        bob.expect("heard already");
        bob.reply("look");
        drop(bob);
        ann.expect("lost the connection");
        ann.ask("say in the porch", "in the porch");
        ann.ask("tell Bob between us", "will get that on coming back");
        ann.ring_bells();
        ann.ask("north", "Counting House");
        ann.ask("say out of earshot", "out of earshot");
        ann.ask("party to all of you", "to all of you");

        let (mut bob, told) = returning(connect(&host), "Bob");
        let at =
            ["Ann says, \"in the porch", "Ann tells you, \"between us", "to all of you", "So far"];
        let at =
            at.map(|wanted| told.find(wanted).unwrap_or_else(|| panic!("no {wanted} in {told}")));
        assert!(at.is_sorted(), "{told}");
        assert_lacks(&told, "heard already");
        assert_lacks(&told, "out of earshot");
        bob.send("reply got it");
        ann.expect("got it");

        bob.ask("north", "Counting House");
        let history = bob.reply("history");
        ["heard already", "in the porch", "between us", "got it"]
            .iter()
            .for_each(|it| assert_has(&history, it));
        assert_lacks(&history, "out of earshot");
        drop(bob);
        ann.expect("lost the connection");
        assert_lacks(&returning(connect(&host), "Bob").1, "between us");
    }
}

#[test]
fn what_went_into_a_dead_connection_is_told_again_with_the_ending() {
    let host = Host::start();
    // The server cannot tell this connection, which is never read, from one whose network is gone.
    let (mut ann, _dead) = host.party();
    ann.ask("tell Bob are you there", "are you there");
    ann.reach_the_sluice();
    ann.send("skip");
    ann.ask("north", "[DUNGEON COMPLETE]");
    let (_, told) = returning(host.telnet(), "Bob");
    for missed in ["are you there", "Before that came", "Bell Frame, by Ann", "[DUNGEON COMPLETE]"]
    {
        assert_has(&told, missed);
    }
}

#[test]
fn a_client_that_says_what_it_holds_gets_the_rest_whatever_it_has_sent_since() {
    let host = Host::start();
    let mut ann = host.telnet().guest("Ann");
    let mut bob = host.websocket();
    bob.send_json(&json!({"type": "guest", "name": "Bob", "build": ""}));
    let token = bob.expect_frame("loggedIn")["token"].clone();
    ann.expect("Bob joins");
    ann.send("say first");
    let heard = bob.expect_frame("chat")["at"].as_u64().unwrap();
    eventually("a later remark is made", || {
        ann.send("say second");
        (bob.expect_frame("chat")["at"].as_u64() > Some(heard)).then_some(())
    });
    bob.ask("score", "Legend");

    let mut bob = host.websocket();
    bob.send_json(&json!({"type": "resume", "token": token, "heard": heard}));
    let chat = bob.expect_frame("chat");
    assert_eq!((&chat["words"], chat["ago"].is_u64()), (&json!("second"), true));
}

#[test]
fn nothing_falls_between_catching_up_and_being_seated() {
    let host = Host::start();
    let (mut ann, mut bob) = host.party();
    bob.reply("look");
    drop(bob);
    ann.expect("lost the connection");
    let mut bob = host.telnet();
    for number in 0..90 {
        if number == 30 {
            bob.send("guest Bob");
        }
        ann.ask(&format!("say <{number}>"), &format!("<{number}>"));
    }
    bob.expect("Exits");
    bob.catch_up();
    for number in 0..90 {
        assert_has(bob.transcript(), &format!("<{number}>"));
    }
}

#[test]
fn talk_outlasts_a_kill_and_so_does_a_held_seat() {
    let mut host = Host::start();
    let (mut ann, _bob) = host.party();
    ann.send("party before the crash");
    eventually("it is stored", || {
        host.database().run("SELECT words FROM talk WHERE channel = 'party'").pop()
    });
    host.restart();
    let (mut ann, _) = returning(host.telnet(), "Ann");
    ann.ask("tell Bob after the crash", "will get that");
    host.restart();
    let (_, told) = returning(host.websocket(), "Bob");
    assert_has(&told, "before the crash");
    assert_has(&told, "after the crash");
}

#[test]
fn talk_does_not_wait_for_the_disk_and_is_stored_once_that_works() {
    let host = Host::start();
    let (mut ann, mut bob) = host.party();
    let mut outsider = host.database();
    outsider.run("BEGIN IMMEDIATE");
    ann.send("say through the lock");
    bob.expect("through the lock");
    host.expect_log("nothing can be saved");
    ann.ask("history", "cannot be told again just now");
    outsider.run("ROLLBACK");
    let sql = "SELECT words FROM talk WHERE words = 'through the lock'";
    eventually("it is stored", || outsider.run(sql).pop());
}

#[test]
fn outsiders_recall_nothing_of_what_was_said_without_them() {
    let host = Host::start();
    let (mut ann, mut bob) = host.party();
    ann.ask("kick Bob", "is out of this delve");
    ann.ask("party he is gone", "he is gone");
    ann.ask("history", "he is gone");
    let code = ann.invitation();
    ann.ask("readmit Bob", "may come back");
    bob.expect("Exits");
    for mut player in [bob.join(&code), host.telnet().guest("Cy").join(&code)] {
        player.reply("history");
        assert_lacks(player.transcript(), "he is gone");
    }
}

#[test]
fn a_tell_does_not_wait_for_someone_who_logged_out_or_who_ignores_it() {
    let host = Host::start();
    let (mut ann, mut bob) = host.party();
    ann.send("tell Bob for your eyes");
    bob.expect("for your eyes");
    bob.ask("ignore Ann", "no longer reach you");
    drop(bob);
    ann.expect("lost the connection");
    ann.ask("tell Bob hello", "not taking your tells");

    let (mut bob, _) = returning(host.telnet(), "Bob");
    bob.send("quit");
    bob.expect_closed();
    ann.ask("tell Bob hello", "Bob is not online.");
    // Anyone may come as a guest of that name.
    let (mut next, _) = returning(host.telnet(), "Bob");
    assert_lacks(&next.reply("history"), "for your eyes");
    ann.send("tell Bob hello again");
    next.expect("hello again");
}

#[test]
fn a_muted_players_earlier_words_are_not_told_again() {
    let host = Host::start();
    let (mut ann, mut bob) = host.party();
    bob.ask("party something rude", "something rude");
    ann.ask("mute Bob", "Bob");
    ann.catch_up();
    assert_lacks(&ann.reply("history"), "something rude");
}

#[test]
fn a_delves_talk_is_bounded_in_number_in_size_and_in_time() {
    let mut host = Host::start();
    let mut ann = host.telnet().guest("Ann");
    (0..600).for_each(|number| ann.send(&format!("say <{number}>")));
    ann.expect("<599>");
    let history = ann.reply("history 9999");
    assert_has(&history, "<400>");
    assert_lacks(&history, "<399>");
    assert!((200..=252).contains(&stored(&host)), "{}", stored(&host));

    (0..100).for_each(|_| drop(ann.reply(&format!("say {}", "long ".repeat(400)))));
    ann.reply("history 1");
    let bytes: usize = host.database().run("SELECT words FROM talk").iter().map(String::len).sum();
    assert!(bytes <= 80 * 1024, "{bytes}");

    host.kill();
    host.database().run("UPDATE uptime SET seconds = seconds + 15 * 86400");
    host.restart();
    eventually("old talk is deleted", || (stored(&host) == 0).then_some(()));
}

#[test]
fn walking_into_a_room_tells_nothing_of_what_was_said_there() {
    let host = Host::start();
    let (mut ann, mut bob) = host.party();
    bob.ring_bells();
    bob.ask("north", "Counting House");
    ann.ask("say about Bob", "about Bob");
    bob.ask("south", "Toll Porch");
    assert_lacks(&bob.reply("history"), "about Bob");
}

#[test]
fn no_flood_crowds_out_a_tell_or_a_word_to_the_party() {
    let host = Host::start();
    let (mut ann, bob) = host.party();
    drop(bob);
    ann.expect("lost the connection");
    host.telnet().guest("Cy").ask("tell Bob one that matters", "will get that");
    ann.send("party meet at the sluice");
    (0..300).for_each(|_| ann.send("say chatter"));
    (0..120).for_each(|_| ann.send("tell Bob chatter"));
    ann.catch_up();
    let (_, told) = returning(host.telnet(), "Bob");
    ["and earlier ones", "one that matters", "meet at the sluice"]
        .iter()
        .for_each(|it| assert_has(&told, it));
}

#[test]
fn a_reply_does_not_reach_whoever_takes_a_deleted_name() {
    let host = Host::start();
    let (mut ann, mut bob) = host.party();
    bob.send("tell Ann hello");
    ann.expect("hello");
    bob.send("unregister");
    bob.ask("Bob", "has been deleted");
    bob.expect_closed();
    let _other = host.telnet().guest("Bob");
    ann.ask("reply in confidence", "has left the server for good");
}

#[test]
fn someone_put_out_while_away_is_told_so() {
    let host = Host::start();
    let (mut ann, bob) = host.party();
    drop(bob);
    ann.expect("lost the connection");
    ann.ask("kick Bob", "is out of this delve");
    assert_has(&returning(host.telnet(), "Bob").1, "put out of your delve while you were away");
}
