//! Deeds for several players, where an exit has no way back.

use serde_json::{Value, json};

use super::Party;
use crate::rules::character::Build;
use crate::world::fixture;

/// The Left Lever opens a chute from the hall to the pit. Each has a way out that waits for `win`.
fn chute(on: Value) -> Party {
    let lever = |id: &str| json!({"id": id, "name": format!("{id} Lever"), "type": "Lever"});
    let out = json!({"to": "out", "gate": "win"});
    let pack = json!({
        "dungeon": {"id": "chute", "name": "Chute", "start": "hall", "goal": "out"},
        "rooms": [
            {"id": "hall", "name": "Hall", "objects": ["Left", "Spare"],
             "exits": {"north": out, "down": {"to": "pit", "gate": "Left"}, "east": "nook"}},
            {"id": "nook", "name": "Nook", "exits": {"west": "hall"}},
            {"id": "pit", "name": "Pit", "objects": ["Right"], "exits": {"north": out}},
            {"id": "out", "name": "Out"},
        ],
        "objects": [lever("Left"), lever("Spare"), lever("Right")],
        "interactions": [{"id": "win", "on": on, "text": "Clunk."}],
    });
    Party::at_start(fixture(&pack.to_string()))
}

#[test]
fn a_lever_that_nobody_can_get_back_to_need_only_have_been_worked() {
    let mut party = chute(json!({"together": ["Left", "Right"], "withinSeconds": 5}));
    party.ada("pull left; down").has("different players");
    party.wait(3);
    party.ada("pull right").lacks("Clunk");
    party.wait(3);
    party.bo("down; pull right").once("Clunk");
}

#[test]
fn as_many_levers_are_needed_as_different_players_can_reach() {
    let mut party = chute(json!({"together": ["Left", "Spare", "Right"], "withinSeconds": 5}));
    party.join("Cy", Build::Mystic);
    party.ada("pull left; pull spare; down");
    party.bo("down");
    party.wait(3);
    party.ada("pull right").has("2 of them").lacks("Clunk");
    party.types("Cy", "pull spare").once("Clunk");
}

#[test]
fn someone_who_cannot_walk_to_a_gathering_is_told_how_to_join_it() {
    let mut party = chute(json!({"everyoneIn": "nook"}));
    party.ada("east").has("waits for Bo");
    party.saw("Bo").once("waits for you").has("regroup Ada");
    party.ada("look; west; east");
    party.saw("Bo").lacks("needs everyone");
    party.bo("pull left; down").once("no open way").has("regroup Ada");
    party.bo("regroup Ada").once("Clunk");
}

#[test]
fn exits_tells_shut_ways_from_open_ones() {
    let mut party = chute(json!({"together": ["Left", "Right"]}));
    party.ada("exits").has("The way down is shut by").has("You can go \"east\".");
    party.ada("pull left; exits").has("\"down\" or \"east\". The way north is shut");
    party.ada("west").has("\"down\" or \"east\". The way north is shut");
}
