//! Two people, one on telnet and one in a browser, and the gatehouse.

use crate::common::{Client, Host, assert_has, assert_lacks};

/// One acts, and both see the result.
#[track_caller]
fn both_see(actor: &mut Client, watcher: &mut Client, line: &str, wanted: &str) {
    actor.ask(line, wanted);
    watcher.expect(wanted);
}

#[track_caller]
fn both_walk(first: &mut Client, second: &mut Client, way: &str, room: &str) {
    assert_has(&first.reply(way), room);
    assert_has(&second.reply(way), room);
    first.expect("arrives");
}

#[test]
fn two_players_finish_the_gatehouse_together() {
    let host = Host::start();
    let mut ann = host.telnet().create("Ann", "scholar");
    let mut bob = host.websocket().guest("Bob mystic");
    let (ann, bob) = (&mut ann, &mut bob);
    ann.expect("Bob joins");
    bob.expect("With you: Ann");
    ann.send("say well met");
    bob.expect("Ann says, \"well met\"");
    both_see(bob, ann, "emote bows", "Bob bows");
    assert_has(&ann.reply("who"), "Bob");

    assert_lacks(&ann.reply("north"), "ledger");
    both_see(ann, bob, "activate lead", "[Wrong step]");
    both_see(ann, bob, "activate tin", "[Step 1/3 correct]");
    both_see(bob, ann, "activate silver bell", "[Step 2/3 correct]");
    both_see(ann, bob, "activate lead", "[PUZZLE SOLVED]");
    bob.expect("[+25 Legend]");
    both_walk(ann, bob, "north", "Counting House");

    both_see(bob, ann, "input 7124", "[Feedback: 2 in place, 2 elsewhere]");
    both_see(ann, bob, "hint", "[HINT REVEALED]");
    both_see(ann, bob, "input 7-1-4-2", "[PUZZLE SOLVED]");
    both_walk(ann, bob, "e", "Footbridge");

    bob.ask("talk tollkeeper", "What am I?");
    both_see(bob, ann, "answer moths", "[Attempts: 2/3 remaining]");
    both_see(bob, ann, "answer rust", "[RIDDLE SOLVED]");
    both_walk(ann, bob, "north", "Sluice Hall");

    bob.roll_until("force gate", "[FUMBLE]");
    ann.expect("[FUMBLE] Bob");
    ann.expect("[Alert Level: +2]");
    ann.roll_until("analyze gate", "[PUZZLE SOLVED]");
    bob.expect("[PUZZLE SOLVED]");
    both_see(ann, bob, "north", "[DUNGEON COMPLETE]");

    assert_has(&host.telnet().guest("Cat").reply("look"), "Bell Frame (unsolved)");
}

/// Kills the server, and brings both back on the transport that the other had.
fn crash(host: &mut Host, room: &str) -> (Client, Client) {
    host.restart();
    let (ann, mut bob) = (host.websocket().connect("ann", room), host.telnet());
    bob.ask("guest BOB", room);
    (ann, bob)
}

#[test]
fn all_that_was_told_is_still_so_after_kill_9() {
    let mut host = Host::start();
    let mut ann = host.telnet().create("Ann", "scholar");
    let mut bob = host.websocket().guest("Bob mystic");
    ann.ask("take wire", "You take");
    ann.ask("give 1 wire to bob", "You give");
    bob.ask("activate tin", "[Step 1/3 correct]");

    let (mut ann, mut bob) = crash(&mut host, "Toll Porch");
    assert_lacks(&bob.reply("look"), "Copper Wire");
    assert_has(&ann.reply("inventory"), "You carry: Copper Wire.");
    assert_has(&bob.reply("inventory"), "You carry: Copper Wire.");
    ann.ask("activate silver", "[Step 2/3 correct]");
    ann.ask("activate lead", "[PUZZLE SOLVED]");
    both_walk(&mut ann, &mut bob, "north", "Counting House");
    bob.ask("input 1111", "[Attempts: 2/3 remaining]");

    let (mut ann, mut bob) = crash(&mut host, "Counting House");
    ann.ask("examine lock", "[Attempts: 2/3 remaining]");
    bob.ask("score", "Legend: 25 ");
    ann.ask("input 7142", "[PUZZLE SOLVED]");
    both_walk(&mut ann, &mut bob, "east", "Footbridge");
    ann.ask("answer moths", "[Attempts: 2/3 remaining]");
    bob.ask("answer time", "[Attempts: 1/3 remaining]");

    let (mut ann, mut bob) = crash(&mut host, "Footbridge");
    bob.ask("examine tollkeeper", "[Attempts: 1/3 remaining]");
    ann.ask("answer rust", "[RIDDLE SOLVED]");
    both_walk(&mut ann, &mut bob, "north", "Sluice Hall");
    assert_has(&bob.roll_until("force gate", "[FUMBLE]"), "now DC 9");

    let (mut ann, _bob) = crash(&mut host, "Sluice Hall");
    assert_has(&ann.reply("interact gate"), "MIGHT DC 9");
    assert_has(&ann.reply("inventory"), "Toll Penny (3)");
    assert_has(&ann.reply("score"), "2/10");
    ann.roll_until("analyze gate", "[PUZZLE SOLVED]");
    ann.ask("north", "[DUNGEON COMPLETE]");
}

#[test]
fn a_whole_game_can_be_typed_ahead_in_one_write() {
    let host = Host::start();
    let mut ann = host.telnet();
    ann.send("guest Ann\nactivate tin\nactivate silver\nactivate lead\nn\ninput 7142\ne\nanswer rust\nn\nquit");
    assert_has(&ann.expect_closed(), "Sluice Hall");
}

#[test]
fn legend_is_paid_once_however_many_delves_repeat_a_puzzle() {
    let host = Host::start();
    let mut ann = host.telnet().guest("Ann");
    ann.reach_the_sluice();
    let mut ann = ann.lead();
    ann.reach_the_sluice();
    ann.ask("score", "Legend: 90 ");
}
