//! A pack's people: how they greet, take gifts and leave.

use serde_json::{Value, json};

use super::{Party, item, merged};

fn kennel(dog: Value) -> Party {
    let mut party = Party::in_hall(json!({
        "hall": {"items": ["bone", "hat"]},
        "cellar": {"puzzles": ["poser"]},
        "items": [item("bone", json!({"name": "Old Bone"})), item("hat", json!({}))],
        "objects": [merged(json!({"id": "dog", "name": "Dog", "type": "Person"}), dog)],
        "puzzles": [{"id": "poser", "name": "Poser", "type": "Riddle", "riddleId": "r"}],
        "riddles": [{"id": "r", "question": "What falls white?", "acceptedAnswers": ["snow"]}],
        "interactions": [{"id": "fed", "on": {"verb": "give", "item": "bone", "target": "dog"}, "text": "Crunch."}],
    }));
    party.ada("take all");
    party
}

#[test]
fn a_greeting_can_be_narration_and_moves_on_with_the_story() {
    let mut party = kennel(json!({
        "narrated": true, "greetingMessage": "He growls.", "otherwise": "He yawns.",
        "greetings": [{"when": "fed", "text": "He wags."}],
    }));
    party
        .ada("talk dog; ask dog about cats")
        .has("He growls.")
        .has("He yawns.")
        .lacks("says")
        .lacks("\"He");
    party.ada("give bone to dog; talk dog").has("He wags.").lacks("growls");
    kennel(json!({"greetingMessage": "Woof."})).ada("talk dog").has("says:").has("\"Woof.\"");
}

#[test]
fn a_person_leaves_for_good() {
    let mut party = kennel(json!({"until": "fed", "hidden": true, "searchDC": 0}));
    party.ada("search; give bone to dog").has("Crunch.");
    party.restart();
    party.bo("look; search").lacks("Dog");
    party.bo("talk dog").has("Nobody of that name is here.");
}

#[test]
fn a_gift_goes_to_the_only_one_who_could_take_it() {
    for line in ["give bone", "give the old bone", "offer bone please"] {
        kennel(json!({})).ada(line).once("Crunch.");
    }
    let mut party = kennel(json!({}));
    party.ada("give hat").has("Give what to whom?");
    party.bo("south");
    party.ada("give hat").has("no use for the Hat");
}

#[test]
fn someone_in_another_room_is_not_here() {
    let mut party = kennel(json!({}));
    party.ada("east");
    for line in ["ask dog about fish", "talk to the dog", "ask dog fish"] {
        party.ada(line).has("The Dog is not here.").lacks("falls white");
    }
}

#[test]
fn the_campaigns_people_are_where_its_ending_leaves_them() {
    use crate::rules::character::Build;
    let world = crate::prover::open("campaign").unwrap().world;
    let route = crate::prover::walkthrough(&world, Build::Warrior).unwrap();
    let mut party = Party::at_start(world);
    party.leave("Bo", crate::game::Leaving::Quit);
    party.pass_turns(3);
    route.iter().for_each(|line| _ = party.play("Ada", line));
    party.ada("look; talk embla").has("Embla is here").has("That is three");
    party.ada("go to stairhead; talk thokk").has("Stairhead").lacks("Down you go");
    party.ada("go to menja's rest; talk menja").has("clean place").lacks("good to be tired");
    party.ada("north; talk menja").has("sixty years to catch up");
    party.ada("go to mimir's pool; look").has("its mind on the garden").lacks("to the crown");
}
