//! What the game offers to do next must be there to be done.

use serde_json::json;

use super::{Party, approach, gate, item, lock};
use crate::game::Leaving;

#[test]
fn what_now_has_a_gathering_and_a_verb_that_the_tip_names() {
    let mut party = Party::in_hall(json!({
        "hall": {"tips": [{"text": "Try to `sing`."}], "exits": {"north": {"to": "yard", "gate": ["song", "jig", "all"]}}},
        "interactions": [
            {"id": "song", "on": {"verb": "sing", "room": "hall"}, "text": "La."},
            {"id": "jig", "on": {"verb": "caper", "room": "hall"}, "text": "Hop."},
            {"id": "all", "on": {"everyoneIn": "cellar"}, "text": "Clunk."},
        ],
    }));
    party.ada("what now").has("still to do here (\"sing\")").lacks("caper").lacks("everyone");
    party.ada("sing; east; what now").has("needs everyone here").lacks("still to do");
    party.bo("what now").has("needs everyone in Cellar");
    party.bo("east; what now").lacks("needs everyone");
}

#[test]
fn nobody_is_told_to_ask_someone_who_is_not_connected() {
    let secret = json!({"id": "it", "on": {"verb": "peep"}, "text": "4231", "shownTo": "Doer"});
    let mut party = Party::in_hall(json!({"interactions": [secret]}));
    party.ada("peep");
    party.bo("peep").has("Ask them");
    party.leave("Ada", Leaving::Dropped);
    party.bo("peep").has("will soon pass").lacks("Ask them");
}

#[test]
fn the_recap_counts_what_it_leaves_out_and_offers_nothing_after_the_end() {
    let locks = ["a", "b", "c", "d", "e"].map(|id| lock(id, json!({})));
    let endings = json!([{"room": "cellar", "text": "Out."}]);
    let mut party = Party::in_hall(json!({"puzzles": locks, "dungeon": {"endings": endings}}));
    party.ada("recap").has("D Lock and 1 more.");
    party.bo("east");
    party.ada("recap").has("complete").lacks("Still open").lacks("regroup");
}

#[test]
fn retry_is_not_offered_once_its_material_is_gone() {
    let needs = json!({"requiredItem": "wire", "fumbleSeverity": "Moderate"});
    let mut party = Party::in_hall(json!({
        "hall": {"items": ["wire"]},
        "items": [item("wire", json!({}))],
        "puzzles": [gate(vec![approach("splice", "JuryRig", 5, needs)])],
    }));
    party
        .rolling(1)
        .ada("take wire; rig gate")
        .has("FUMBLE")
        .has("cannot be tried again")
        .lacks("retry");
}

#[test]
fn a_patterns_full_stops_are_no_chain() {
    let data = json!({"targetPattern": "..X...X.XX......", "gridWidth": 4, "gridHeight": 4, "elements": ["X", "."]});
    let grid = json!({"id": "grid", "name": "Grid", "type": "Pattern", "patternData": data});
    let mut party = Party::in_hall(json!({"puzzles": [grid]}));
    party.ada("pattern ..X. ..X. XX..").has("12 cells").lacks("rest of that line");
    party.ada("pattern X . X . X").lacks("rest of that line");
    party.ada("pattern ..X. ..X. XX.. ..... north").has("SOLVED").has("Yard");
}

#[test]
fn someone_who_begins_alone_is_told_who_is_not_in() {
    let mut party = Party::in_hall(json!({
        "hall": {"tips": [{"text": "Each of you `solve`."}]},
        "puzzles": [{"id": "maze", "name": "Maze", "type": "Pilot", "pilotData": {}}],
    }));
    party.ada("begin").has("Bo has not joined").has("begin afresh");
    party.ada("look").lacks("Each of you");
    party.bo("look").has("Each of you");
    party.ada("wait").has("lantern at");
    party.bo("solve");
    party.ada("begin afresh").lacks("not joined");
}
