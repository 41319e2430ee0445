//! A room never opens on a ledger that lacks its own facts. The disk panics at a fact numbered twice.

use super::*;
use crate::scheduler::Request;
use crate::scheduler::table::{Actor, Mishap};

fn at_the_vault() -> Party {
    let lever = json!({"id": "lever", "name": "Lever", "type": "Lever"});
    Party::in_hall(json!({"puzzles": [lock("vault", json!({}))], "objects": [lever]}))
}

/// Ada opens the vault, while the store meets these mishaps in turn.
fn solve_despite(party: &mut Party, mishaps: &[Mishap]) {
    party.ask(Table::id("Ada"), Request::Line("input 4231".into()));
    let mut mishaps = mishaps.iter().copied();
    while let Some(next) = party.transit.parcels.front() {
        let mishap = if next.to == Actor::Store { mishaps.next() } else { None };
        party.deliver(0, mishap);
    }
}

#[track_caller]
fn assert_both_are_stored(mut party: Party) {
    party.restart();
    party.ada("look").has("Vault Lock (solved)").has("Lever (pulled)");
}

#[test]
fn a_room_reopens_while_the_coordinator_is_down() {
    let mut party = at_the_vault();
    party.bo("south");
    party.sabotage();
    party.ada("pull lever; south; north; input 4231").has("[PUZZLE SOLVED]");
    assert!(!party.coordinator.as_ref().unwrap().is_playing());
    assert_both_are_stored(party);
}

#[test]
fn a_room_reloads_while_the_coordinator_lags() {
    let mut party = at_the_vault();
    party.send("Ada", "input 4231");
    party.send("Bo", "@panic");
    party.send("Bo", "pull lever");
    party.settle();
    assert_both_are_stored(party);
}

#[test]
fn a_commit_that_fails_and_yet_reaches_the_disk_stands() {
    let mut party = at_the_vault();
    solve_despite(&mut party, &[Mishap::FailsAfterApplying]);
    party.saw("Bo").lacks("[PUZZLE SOLVED]");
    party.bo("pull lever; north").has("Yard");
    assert_both_are_stored(party);
}

#[test]
fn the_party_learns_of_such_a_commit_even_if_its_room_cannot_be_read() {
    let mut party = at_the_vault();
    party.bo("south");
    solve_despite(&mut party, &[Mishap::FailsAfterApplying, Mishap::Fails]);
    assert!(!party.is_visiting(Table::id("Ada")));
    party.pass_turns(1);
    party.bo("journal").has("Vault Lock, by Ada");
    party.join("Ada", Build::Warrior);
    party.ada("pull lever");
    assert_both_are_stored(party);
}

#[test]
fn a_journey_ends_where_the_store_has_the_traveller() {
    for (mishap, room) in [(Mishap::Fails, "hall"), (Mishap::FailsAfterApplying, "cellar")] {
        let mut party = at_the_vault();
        party.ada("east; west; south");
        party.ask(Table::id("Ada"), Request::Line("go to cellar".into()));
        // She comes into the hall and leaves it in one write.
        let (hall, mut mishap) = (Actor::Room("hall".into()), Some(mishap));
        while let Some(next) = party.transit.parcels.front() {
            let mishap = mishap.take_if(|_| next.from == hall && next.to == Actor::Store);
            party.deliver(0, mishap);
        }
        assert_eq!(party.room_of("Ada"), room);
        party.ada("look").has(&crate::rules::text::capitalise(room));
        assert_eq!(party.bo("look").0.contains("Ada"), room == "hall");
    }
}
