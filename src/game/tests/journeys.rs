//! `go to ROOM`, and what the page's standing notices and controls are made from.

use super::*;
use crate::game::Needs;
use crate::game::view::{Panel, PerilKind};

/// Ada has seen the yard and is back on the porch, with Bo in the hall between.
fn back_on_the_porch(parts: Value) -> Party {
    let mut party = Party::in_hall(parts);
    party.rolling(6).ada("north; south; south");
    party.seen("Bo");
    party
}

#[test]
fn a_far_room_is_walked_to_and_only_its_end_is_shown() {
    let mut party = back_on_the_porch(json!({}));
    party.ada("go to yard").once("Yard").lacks("A banner hangs here");
    party.saw("Bo").has("Ada arrives from the south").has("Ada goes north");
    party.ada("go to the Porch");
    assert_eq!(party.room_of("Ada"), "porch");
    party.ada("go to porch").has("You are there already");
    party.ada("go to garden").has("has seen no room of that name");
}

#[test]
fn a_walk_stops_at_danger_and_can_go_on() {
    let mut party = back_on_the_porch(json!({"hazards": [{"id": "steam", "name": "Steam Jet"}]}));
    party.ada("go to yard").has("A banner hangs here").has("You stop short of Yard");
    assert_eq!(party.room_of("Ada"), "hall");
    party.ada("go to yard");
    assert_eq!(party.room_of("Ada"), "yard");
}

#[test]
fn a_walk_takes_no_way_that_is_shut() {
    let mut party = Party::in_hall(json!({
        "objects": [{"id": "crank", "name": "Crank", "type": "Hold"}],
        "hall": {"exits": {"north": {"to": "yard", "door": "crank"}}},
    }));
    party.bo("hold crank; examine crank").has("release crank");
    party.ada("examine crank").has("wedge crank").lacks("release");
    party.ada("north; south; south");
    party.bo("release");
    party.ada("go to yard").has("No open way");
}

#[test]
fn a_walk_goes_round_a_shortcut_that_is_shut() {
    let mut party = Party::in_hall(json!({
        "objects": [{"id": "grating", "name": "Grating", "type": "Door"}],
        "cellar": {"name": "Northwest Store", "exits": {"northwest": {"to": "yard", "door": "grating"}}},
        "yard": {"name": "Drying Yard", "exits": {"southeast": {"to": "cellar", "door": "grating"}}},
    }));
    party.ada("north; south; east");
    for line in ["go northwest", "go to grating"] {
        party.ada(line).has("shut by the Grating");
    }
    party.ada("go to drying yard");
    assert_eq!(party.room_of("Ada"), "yard");
    party.ada("go northwest store");
    assert_eq!(party.room_of("Ada"), "cellar");
}

#[test]
fn a_blank_answer_with_an_aim_costs_nothing() {
    let mut party = Party::in_hall(json!({
        "riddles": [{"id": "r", "question": "What?", "acceptedAnswers": ["snow"]}],
        "riddleNpcs": [{"id": "thokk", "name": "Thokk", "riddleId": "r", "maxWrongAnswers": 3}],
    }));
    party.ada("answer on thokk").lacks("Attempts");
    party.ada("examine thokk").has("[Attempts: 3/3 remaining]");
}

#[test]
fn panels_tell_of_danger_and_of_who_is_down() {
    let jet =
        json!({"id": "jet", "name": "Steam Jet", "everyTurns": 1, "saveDC": 30, "damage": "80"});
    let mut party = Party::in_hall(json!({"hazards": [jet]}));
    let panels = |party: &mut Party, name| {
        party.set_needs(name, Needs { panels: true, ..Needs::default() });
        let panel = |view| if let View::Panel { panel } = view { Some(panel) } else { None };
        let (mut peril, mut companions) = (None, Vec::new());
        for panel in party.seen(name).into_iter().filter_map(panel) {
            match &*panel {
                Panel::Status(status) => peril = status.peril.clone(),
                Panel::Party(all) => companions = all.clone(),
                _ => {}
            }
        }
        (peril.unwrap(), companions)
    };
    party.pass_turns(1);
    let (peril, _) = panels(&mut party, "Bo");
    assert_eq!((peril.kind, peril.seconds_left), (PerilKind::Downed, Some(30)));
    let (peril, companions) = panels(&mut party, "Ada");
    assert_eq!(
        (peril.kind, &*peril.text),
        (PerilKind::Hazard, "The Steam Jet hurts those who linger.")
    );
    assert_eq!((companions[1].downed, &*companions[1].actions[0].command), (true, "revive Bo"));
}
