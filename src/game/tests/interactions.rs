//! An author's own commands: using, giving, asking, passwords and verbs.

use serde_json::{Value, json};

use super::{Party, item, lock};
use crate::game::view::{Choice, View};

fn effect(kind: &str, id: &str) -> Value {
    json!({"type": kind, "targetId": id})
}

/// Both stand in the hall, with all that lay there in the party pack.
fn workshop() -> Party {
    let mut party = Party::in_hall(json!({
        "hall": {"items": ["oil", "bone", "torch", "batteries"]},
        "cellar": {"items": ["flint"]},
        "items": (["oil", "bone", "torch", "batteries", "flint", "lamp", "collar"].map(|id| item(id, json!({})))),
        "puzzles": [{"id": "seal", "name": "Wax Seal", "solvedMessage": "The wax cracks."}],
        "objects": [
            {"id": "lantern", "name": "Old Lantern", "description": "Dry.", "changes": [{"when": "lit", "text": "It burns."}]},
            {"id": "mat", "name": "Mat", "description": "It says WELCOME."},
            {"id": "clock", "name": "Clock"},
            {"id": "chest", "name": "Chest", "type": "Container", "contents": ["collar"]},
            {"id": "miller", "name": "Miller", "type": "Person", "greetingMessage": "Morning, {name}.", "otherwise": "Eh?"},
        ],
        "interactions": [
            {"id": "lit", "on": {"verb": "use", "item": "oil", "target": "lantern"}, "when": {"any": ["flint", "yard"]},
             "text": "{name} gets the lantern going.", "otherwise": "You have nothing to light it with.",
             "effects": [effect("TakeItem", "oil")]},
            {"id": "made", "on": {"verb": "use", "item": "batteries", "target": "torch"}, "text": "Click.",
             "effects": [effect("TakeItem", "batteries"), effect("TakeItem", "torch"), effect("GiveItem", "lamp")]},
            {"id": "traded", "on": {"verb": "give", "item": "bone", "target": "miller"}, "text": "For soup!",
             "effects": [effect("TakeItem", "bone")]},
            {"id": "ferry", "on": {"verb": "ask", "target": "miller", "topic": ["ferry", "boat"]}, "text": "It sank."},
            {"id": "ferry-again", "on": {"verb": "ask", "target": "miller", "topic": ["ferry"]}, "when": "lit", "text": "It is up again."},
            {"id": "soup", "on": {"verb": "ask", "target": "miller", "topic": "soup"}, "when": "traded", "text": "Say open up."},
            {"id": "word", "on": {"verb": "say", "phrase": ["open up"], "room": "hall"}, "effects": [effect("SolvePuzzle", "seal")]},
            {"id": "wound", "on": {"verb": ["wind", "wind up"], "target": "clock"}, "text": "You hear it tick."},
            {"id": "under", "on": {"verb": ["look under", "lift"], "target": "mat"}, "text": "A woodlouse."},
            {"id": "stare", "on": {"verb": "examine", "target": "clock"}, "text": "It stares back."},
            {"id": "creak", "on": {"verb": "open", "target": "chest"}, "text": "It creaks."},
            {"id": "song", "on": {"verb": "sing", "room": "hall"}, "text": "The hall rings."},
        ],
    }));
    party.ada("take all");
    party.seen("Bo");
    party
}

#[test]
fn one_thing_is_used_on_another_once_its_condition_holds() {
    let mut party = workshop();
    party.ada("use oil on lantern").has("nothing to light it with").lacks("going");
    party.saw("Bo").lacks("lantern");
    party.ada("use oil on mat").has("does nothing for the Mat");
    party.bo("east; take flint");
    party.ada("use oil on lantern").has("Ada gets the lantern going.").has("Used up: the Oil.");
    party.saw("Bo").has("Used up: the Oil.");
    party.restart();
    party.ada("inventory").lacks("Oil").has("Flint");
    party.ada("examine lantern").has("It burns.");
    party.ada("use oil on lantern").has("You carry nothing like that");
}

#[test]
fn a_command_is_understood_however_it_is_put() {
    let cases: [(&str, &[&str]); 8] = [
        (
            "nothing to light",
            &[
                "put the oil in the old lantern",
                "pour oil into lantern",
                "fill lantern with oil",
                "use lantern with oil",
                "USE OIL ON LANTERN.",
                "please use oil to fill the lantern",
                "apply oil to lantern",
                "use oil lantern",
            ],
        ),
        (
            "Click.",
            &[
                "use torch on batteries",
                "combine torch and batteries",
                "combine batteries with torch",
                "put batteries in torch",
                "attach torch to batteries",
            ],
        ),
        (
            "For soup!",
            &[
                "give bone to miller",
                "give miller the bone",
                "offer the bone to the miller",
                "use bone on miller",
                "hand miller bone",
            ],
        ),
        (
            "It sank.",
            &[
                "ask miller about the ferry",
                "ask about boats",
                "talk to the miller about ferry",
                "ask miller ferry",
                "miller, where is the boat?",
                "ask miller where the ferry is",
            ],
        ),
        (
            "[PUZZLE SOLVED]",
            &[
                "say open up",
                "'Open up!",
                "say is it open up?",
                "open up",
                "shout open up",
                "answer open up",
            ],
        ),
        (
            "hear it tick",
            &["wind clock", "wind up the clock", "wind the clock up", "x clock; wind it"],
        ),
        (
            "A woodlouse.",
            &[
                "look under mat",
                "look beneath the mat",
                "lift mat",
                "check under the mat",
                "search under mat",
            ],
        ),
        ("The hall rings.", &["sing", "sing a song"]),
    ];
    for (told, lines) in cases {
        for line in lines {
            let screen = workshop().ada(line);
            assert!(screen.0.matches(told).count() == 1, "{line}:\n{}", screen.0);
        }
    }
}

#[test]
fn looking_and_talking_set_nothing_else_off() {
    let mut party = workshop();
    party.ada("look at mat").has("WELCOME").lacks("woodlouse");
    party.ada("look under mat").lacks("WELCOME");
    party
        .ada("show bone to miller; say give bone to miller; say open the door, I give up")
        .lacks("soup")
        .lacks("SOLVED");
    party.ada("east; say open up; sing").lacks("SOLVED").lacks("rings");
}

#[test]
fn a_command_that_exists_does_its_usual_work_too() {
    let mut party = workshop();
    party.ada("x clock").has("Clock").once("It stares back.");
    party.ada("unlock chest").once("You open the Chest.").has("It creaks.").has("Collar");
    party.ada("wind clock");
    party.saw("Bo").has("Ada winds the Clock.").has("They hear it tick.");
}

#[test]
fn a_person_lists_the_topics_that_are_known_and_moves_on_with_the_story() {
    let mut party = workshop();
    party.bo("talk miller").has("Morning, Bo.").has("ask about: ferry.").lacks("soup");
    party.bo("ask miller about soup").has("Eh?").lacks("open up");
    party.bo("give oil to miller").has("no use for the Oil");
    party.bo("ask miller about ferry; give bone to miller; talk").has("ferry (asked) and soup");
    party.ada("journal").has("The Miller, on ferry").has("It sank.");
    party
        .ada("east; take flint; west; use oil on lantern; ask miller about ferry")
        .has("It is up again.")
        .lacks("It sank.");
}

#[test]
fn an_effect_solves_a_puzzle_once_and_a_second_try_says_who_did() {
    let mut party = workshop();
    party.ada("north").has("shut by the Wax Seal");
    party.ada("say open up").once("[PUZZLE SOLVED]").has("The wax cracks.").has("north");
    party.saw("Bo").once("[PUZZLE SOLVED]");
    party.bo("say open up").lacks("SOLVED");
    party.restart();
    party.bo("north").has("Yard");
}

#[test]
fn every_listed_interaction_has_a_button_that_works() {
    let commands = |choice: &Choice| match &choice.form {
        Some(form) => form.fields[0]
            .options
            .iter()
            .map(|it| format!("{} {}", choice.command, it.command))
            .collect(),
        None => vec![choice.command.to_string()],
    };
    let mut party = workshop();
    let (looked, pack) = (party.play("Ada", "look"), party.play("Ada", "inventory"));
    let ([View::Room(room)], [View::Inventory(pack)]) = (&looked[..], &pack[..]) else {
        panic!("{looked:?}")
    };
    let offered: Vec<_> = room
        .things
        .iter()
        .chain(&pack.party_pack)
        .flat_map(|it| &it.actions)
        .flat_map(commands)
        .collect();
    for (command, told) in [
        ("use oil on old lantern", "nothing to light"),
        ("use torch on batteries", "Click."),
        ("give bone to miller", "For soup!"),
        ("talk miller", "Morning"),
        ("wind clock", "tick"),
        ("look under mat", "woodlouse"),
    ] {
        assert!(offered.iter().any(|it| it == command), "{command} in {offered:?}");
        party.ada(command).has(told);
    }
}

#[test]
fn a_near_miss_at_a_code_has_its_reply_and_costs_nothing() {
    let data =
        json!({"solution": "1985", "replies": [{"answers": [5891, "85"], "text": "Backwards?"}]});
    let mut party = Party::in_hall(
        json!({"puzzles": [lock("year", json!({"combinationData": data, "maxAttempts": 2}))]}),
    );
    party.ada("input 5891; input 85").has("Backwards?").lacks("Attempts").lacks("not the code");
    party.ada("input 1111").has("[Attempts: 1/2 remaining]");
}

#[test]
fn things_of_one_name_are_asked_about() {
    let wind = |id: &str| json!({"id": format!("wind-{id}"), "on": {"verb": "wind", "target": id}, "text": format!("The {id} one ticks.")});
    let mut party = Party::in_hall(json!({
        "objects": [{"id": "red", "name": "Red Clock"}, {"id": "blue", "name": "Blue Clock"}],
        "interactions": [wind("red"), wind("blue")],
    }));
    party.ada("wind clock").has("Which one").lacks("ticks");
    party.ada("blue").has("The blue one ticks.").lacks("red");
}
