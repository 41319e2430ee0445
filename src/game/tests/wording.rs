//! An author's words: how they are heard, and how they are told.

use serde_json::{Value, json};

use super::{Party, lock};

fn with(on: Value, text: &str) -> Party {
    Party::in_hall(json!({
        "objects": [{"id": "gran", "name": "Gran", "type": "Person"}],
        "interactions": [{"id": "it", "on": on, "text": text}],
    }))
}

#[test]
fn a_phrase_or_a_topic_may_be_only_a_small_word() {
    for (phrase, right, wrong) in [
        ("A", "say A", "say I have a cat"),
        ("A", "say the note is a, please", "say B"),
        ("the", "say the", "say the end"),
        ("plan A", "say use plan a then", "say plan B"),
    ] {
        let mut party = with(json!({"verb": "say", "phrase": phrase}), "Clunk.");
        party.ada(wrong).lacks("Clunk");
        party.ada(right).once("Clunk");
    }
    let mut party = with(json!({"verb": "ask", "target": "gran", "topic": "A"}), "Clunk.");
    party.ada("ask gran about a cat; talk gran").lacks("Clunk");
    party.ada("ask gran about A").once("Clunk");
}

#[test]
fn a_password_counts_when_told_to_the_party_in_the_right_room() {
    let on = json!({"verb": "say", "phrase": ["open up", "party"], "room": "hall"});
    let mut party = with(on, "Clunk.");
    party.bo("south; party open up").lacks("Clunk");
    party.ada("party hello").lacks("Clunk");
    party.ada("party open up").has("You tell the party").once("Clunk");
}

#[test]
fn onlookers_read_they_unless_the_text_names_the_doer_or_quotes() {
    for (text, seen) in [
        ("You lose your voice.", "They lose their voice."),
        ("Happy birthday to you, from {name}.", "Happy birthday to you, from Ada."),
        ("\"Happy birthday to you.\"", "Happy birthday to you."),
    ] {
        for on in [json!({"verb": "warble"}), json!({"verb": "say", "phrase": "warble"})] {
            let mut party = with(on, text);
            party.ada("warble").lacks("They");
            party.saw("Bo").has(seen);
        }
    }
    let toolbox = lock("box", json!({"solvedMessage": "You take it."}));
    let mut party = Party::in_hall(json!({"puzzles": [toolbox]}));
    party.ada("input 4231").once("You take it.");
    party.saw("Bo").once("They take it.");
}

#[test]
fn a_name_beats_another_things_keyword() {
    let mut party = Party::in_hall(json!({"objects": [
        {"id": "post", "name": "Hollow Bollard", "keywords": ["yellow"]},
        {"id": "slip", "name": "Yellow Ticket", "description": "Route 11."},
    ]}));
    party.ada("x yellow").has("Route 11.");
}

#[test]
fn a_gift_is_news_only_once() {
    let gift = |verb| json!({"id": verb, "on": {"verb": verb}, "effects": [{"type": "GiveItem", "targetId": "gem"}]});
    let mut party = Party::in_hall(json!({
        "items": [{"id": "gem", "name": "Gem"}],
        "interactions": [gift("sing"), gift("caper")],
    }));
    party.ada("sing; caper").once("gains the Gem");
}

#[test]
fn a_verb_with_nothing_after_it_loses_its_preposition() {
    with(json!({"verb": ["knock on", "knock"]}), "Bong.").ada("knock").has("You knock.");
}
