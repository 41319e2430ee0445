//! An author's scenes: each is told once, in its place, to those whom it is for.

use serde_json::{Value, json};

use super::{Party, Screen, lock, merged};
use crate::rules::character::Build;

impl Screen {
    #[track_caller]
    fn in_order(&self, texts: &[&str]) {
        let places = texts.iter().map(|text| self.once(text).0.find(text));
        assert!(places.is_sorted(), "expected {texts:?} in order in:\n{}", self.0);
    }
}

fn scene(on: Value, more: Value) -> Value {
    merged(json!({"id": "scene", "on": on, "text": "A bell tolls."}), more)
}

fn after_the_lock(interaction: Value) -> Party {
    Party::in_hall(json!({
        "puzzles": [lock("gate", json!({}))],
        "hall": {"tips": [{"when": "gate", "text": "Now walk on."}]},
        "cellar": {"tips": [{"text": "Mind the step."}]},
        "interactions": [interaction],
    }))
}

#[test]
fn a_scene_comes_before_the_advice_on_what_to_do_next() {
    let mut party = after_the_lock(scene(json!({"after": "gate"}), json!({})));
    party.bo("south");
    party.ada("input 4231").in_order(&[
        "PUZZLE SOLVED",
        "A bell tolls.",
        "is open",
        "Now walk on.",
    ]);
    party.saw("Bo").once("A bell tolls.");
    party.restart();
    party.wait(2).lacks("bell");

    for on in [json!({"after": "cellar"}), json!({"enter": "cellar"})] {
        after_the_lock(scene(on, json!({}))).ada("east").in_order(&[
            "Exits",
            "A bell tolls.",
            "Mind the step.",
        ]);
    }
}

#[test]
fn a_secret_for_the_doer_goes_to_whoever_caused_it() {
    for on in [json!({"after": "gate"}), json!({"after": "gate", "afterSeconds": 6})] {
        for (doer, other) in [("Ada", "Bo"), ("Bo", "Ada")] {
            let mut party = after_the_lock(scene(on.clone(), json!({"shownTo": "Doer"})));
            party.types(doer, "input 4231");
            party.restart();
            party.pass_turns(1);
            party.types(doer, "secrets").has("A bell tolls.");
            party.types(other, "secrets").lacks("bell");
        }
    }
}

#[test]
fn only_the_last_welcome_that_applies_is_told() {
    let mut party = Party::in_hall(json!({"interactions": [
        {"id": "first", "on": {"enter": "cellar"}, "text": "It is cold."},
        {"id": "later", "on": {"enter": "cellar"}, "when": "yard", "text": "It has thawed."},
    ]}));
    party.ada("east").once("It is cold.");
    party.ada("west; north");
    party.bo("east").once("It has thawed.").lacks("cold");
    party.join("Cy", Build::Mystic);
    party.types("Cy", "north; east").once("It has thawed.").lacks("cold");
}

#[test]
fn words_with_an_until_lapse() {
    let lapsing = |on| after_the_lock(scene(on, json!({"until": "gate", "otherwise": "Not yet."})));
    lapsing(json!({"afterSeconds": 60})).wait(10).once("A bell tolls.");
    lapsing(json!({"verb": "toll"})).ada("toll").once("A bell tolls.");
    for on in [
        json!({"afterSeconds": 60}),
        json!({"after": "cellar"}),
        json!({"enter": "cellar"}),
        json!({"everyoneIn": "cellar"}),
        json!({"verb": "toll"}),
    ] {
        let mut party = lapsing(on);
        party.ada("input 4231; toll; east").lacks("bell").lacks("Not yet");
        party.bo("east").lacks("bell");
        party.wait(20).lacks("bell");
    }
}

#[test]
fn a_deed_is_seen_once_however_much_it_sets_off() {
    let on = |id: &str, verb, target| {
        let effects = json!([{"type": "Message", "description": format!("{id}!")}]);
        json!({"id": id, "on": {"verb": verb, "target": target}, "text": "You get wet.", "shownTo": "Party", "effects": effects})
    };
    let mut party = Party::in_hall(json!({
        "objects": [{"id": "bung", "name": "Bung"}, {"id": "box", "name": "Box", "type": "Container"}],
        "interactions": [on("Glug", "unplug", "bung"), on("Splash", "unplug", "bung"), on("Creak", "open", "box")],
    }));
    party.join("Cy", Build::Mystic);
    party.ada("unplug bung; open box").once("You unplug");
    for name in ["Bo", "Cy"] {
        let seen = party.saw(name);
        seen.once("Ada unplugs the Bung.")
            .once("Ada opens the Box.")
            .once("Splash!")
            .lacks("You get wet");
    }
}

#[test]
fn the_journal_places_a_scene_and_keeps_its_title_in_view() {
    let mut all = vec![scene(json!({"after": "cellar"}), json!({"name": "The Bell"}))];
    let timed = |nth| json!({"id": format!("t{nth}"), "on": {"afterSeconds": 6}, "name": format!("Chime {nth}"), "text": "Ding."});
    all.extend((0..10).map(timed));
    let mut party = Party::in_hall(json!({"interactions": all}));
    party.ada("east; journal").has("The Bell, in Cellar: A bell tolls.");
    party.wait(1);
    party
        .ada("journal")
        .has("Chime 9: Ding.")
        .has("Earlier scenes: The Bell,")
        .lacks("tolls")
        .lacks("Corridor");
    party.ada("journal the bell").has("A bell tolls.");
}

#[test]
fn the_ending_is_told_once_to_each_player() {
    let mut party = Party::in_hall(json!({}));
    party.ada("north; north").once("DUNGEON COMPLETE");
    party.saw("Bo").once("DUNGEON COMPLETE");
    party.bo("north; north").has("Garden").lacks("DUNGEON COMPLETE");
    party.join("Cy", Build::Mystic);
    party.types("Cy", "north; north; north; south; north").once("DUNGEON COMPLETE");
}

#[test]
fn a_puzzles_description_changes() {
    let changes = json!({"description": "Shut fast.", "changes": [{"when": "gate", "text": "It hangs open."}]});
    let mut party = Party::in_hall(json!({"puzzles": [lock("gate", changes)]}));
    party.ada("x gate").has("Shut fast.");
    party.ada("input 4231; x gate").has("It hangs open.").lacks("Shut fast.");
}
