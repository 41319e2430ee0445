//! Lines are taken as they were meant, and advice is given only where it applies.

use std::sync::Arc;

use serde_json::{Value, json};

use super::crews::door;
use super::{Party, item, lock};
use crate::game::{OtherCommand, Takes};

fn riddle(interactions: Value) -> Party {
    Party::in_hall(json!({
        "puzzles": [{"id": "poser", "name": "Poser", "type": "Riddle", "riddleId": "r"}],
        "riddles": [{"id": "r", "question": "What falls white?", "acceptedAnswers": ["snow"]}],
        "interactions": interactions,
    }))
}

fn workshop() -> Party {
    let mut party = Party::in_hall(json!({
        "hall": {"items": ["spanner", "fish"], "exits": {"east": {"to": "cellar", "gate": "pop"}}},
        "items": [item("spanner", json!({})), item("fish", json!({}))],
        "objects": [{"id": "tap", "name": "Tap"}, {"id": "jar", "name": "Jar"}],
        "puzzles": [{"id": "control", "name": "Control"}],
        "interactions": [
            {"id": "twist", "on": {"verb": "turn", "target": "tap"}, "text": "It is too stiff."},
            {"id": "wrench", "on": {"verb": "use", "item": "spanner", "target": "tap"}, "text": "It gushes.",
             "effects": [{"type": "SolvePuzzle", "targetId": "control"}]},
            {"id": "pop", "on": {"verb": "uncork", "target": "jar"}, "text": "Pop.", "again": "It is empty."},
        ],
    }));
    party.ada("take all");
    party
}

#[test]
fn a_line_that_names_an_item_goes_to_what_uses_it() {
    let mut party = workshop();
    party.ada("turn tap with fish").has("too stiff");
    party.ada("turn tap with spanner").has("It gushes.").lacks("too stiff");
}

#[test]
fn a_puzzle_with_no_mechanism_offers_no_ways_at_it() {
    workshop()
        .ada("x control; open control; force control; lick control")
        .lacks("Commands")
        .lacks("ways at it");
}

#[test]
fn a_spent_verb_is_not_suggested() {
    let mut party = workshop();
    party.ada("x jar").has("uncork jar");
    party.ada("uncork jar");
    party.ada("x jar").lacks("uncork");
}

#[test]
fn a_way_that_waits_for_a_deed_has_no_lock() {
    workshop().ada("look; x east").has("It is shut by something unseen.").lacks("lock");
}

#[test]
fn a_password_is_not_only_talk() {
    let effects = json!([{"type": "SolvePuzzle", "targetId": "poser"}]);
    let word = json!([{"id": "word", "on": {"verb": "say", "phrase": "snow"}, "effects": effects}]);
    riddle(word.clone()).ada("x poser; say snow").has("SOLVED").lacks("only talk");
    riddle(word).ada("x poser; say rain").has("only talk");
}

#[test]
fn input_answers_a_riddle() {
    for line in ["input snow", "input snow on poser"] {
        riddle(json!([])).ada(line).has("RIDDLE SOLVED");
    }
}

#[test]
fn a_locked_puzzle_gives_no_advice_on_its_moves() {
    let mut parts = door("Pilot", json!({}));
    parts["puzzles"][0]["prerequisitePuzzleId"] = "far".into();
    parts["puzzles"].as_array_mut().unwrap().push(lock("far", json!({})));
    parts["cellar"] = json!({"puzzles": ["far"]});
    let mut party = Party::in_hall(parts);
    party.ada("solve; x door; xyzzyx; input 12; pull cord").has("locked").lacks("steer");
    party.ada("east; input 4231; west; xyzzyx").has("steer");
}

#[test]
fn a_crew_is_credited_everywhere() {
    let mut party = Party::crew_of(2, door("Pilot", json!({})));
    for _ in 0..500 {
        let (name, line) = party.next_move("hall").unwrap_or(("Ada".into(), "begin".into()));
        party.types(&name, &line);
        if party.is_solved("door") {
            break;
        }
    }
    party.restart();
    for line in ["journal all", "recap", "x door", "north; north"] {
        party.ada(line).has("y Ada and Bo");
    }
}

#[test]
fn a_power_is_offered_only_for_a_line_that_it_can_take() {
    let mut party = Party::in_hall(json!({}));
    let powers = [("pause", Takes::Nothing), ("calm", Takes::Nothing), ("bench", Takes::Player)];
    let powers = powers.map(|(name, takes)| OtherCommand { name, takes });
    Arc::make_mut(&mut party.tuning).other_commands.extend(powers);
    party.restart();
    party.ada("praise horn; call nabbi; belch loudly").lacks("pause").lacks("calm").lacks("bench");
    party.ada("puase; bnech bo").has("pause").has("bench");
}

#[test]
fn going_on_looks_only_to_ways_not_yet_taken() {
    let mut party = Party::in_hall(json!({}));
    party.ada("go on").has("Which way?").has("north").has("east").lacks("south");
    party.ada("east; west; go on").has("Yard");
}

#[test]
fn a_hidden_dungeon_is_never_suggested() {
    let offer = |command| json!({"text": "Next.", "command": command});
    let hidden = [offer("daily"), offer("delve new campaign")];
    for (offers, left) in
        [(json!(hidden), "dungeons"), (json!([hidden[1], offer("trial")]), "trial")]
    {
        let mut party = Party::in_hall(json!({"dungeon": {"offers": offers}}));
        Arc::make_mut(&mut party.tuning).hidden = vec!["daily".into(), "campaign".into()];
        party.restart();
        party.ada("north; north").has(left).lacks("daily").lacks("campaign");
        party.ada("what now").lacks("daily");
    }
}
