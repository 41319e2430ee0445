//! Darkness, deeds for the whole party, secrets, the clock, endings and the plain theme.

use serde_json::{Value, json};

use super::{Party, corridor, item, lock, merged};
use crate::game::{Leaving, Needs, Order};
use crate::rules::character::Build;

/// The way north from the hall waits for the interaction `it`.
fn gated(interaction: Value, more: Value) -> Party {
    let parts = json!({
        "hall": {"exits": {"north": {"to": "yard", "gate": "it"}}},
        "interactions": [merged(json!({"id": "it", "text": "Clunk."}), interaction)],
    });
    Party::in_hall(merged(parts, more))
}

fn levers() -> Party {
    let lever = |id: &str| json!({"id": id, "name": format!("{id} Lever"), "type": "Lever"});
    let more = json!({"objects": [lever("Red"), lever("Blue")], "cellar": {"objects": ["Blue"]}});
    gated(json!({"on": {"together": ["Red", "Blue"], "withinSeconds": 5}}), more)
}

#[test]
fn nothing_is_read_or_taken_in_the_dark() {
    let mut party = Party::in_hall(json!({
        "hall": {"items": ["torch", "note"]},
        "cellar": {"dark": true, "description": "Jam jars.", "items": ["coin"], "objects": ["label"], "puzzles": ["safe"],
            "details": {"jars": "Plum."}},
        "items": [item("torch", json!({"light": true})), item("note", json!({"text": "Psst."})), item("coin", json!({}))],
        "objects": [{"id": "label", "name": "Label", "text": "4231"}],
        "puzzles": [lock("safe", json!({}))],
    }));
    party
        .ada("take note; east")
        .has("too dark")
        .has("west")
        .lacks("Jam")
        .lacks("Coin")
        .lacks("Label")
        .lacks("Safe");
    for line in [
        "read label",
        "take coin",
        "take all",
        "x jars",
        "read note",
        "search",
        "copy label",
        "show note to party",
        "solve safe",
    ] {
        party.ada(line).has("too dark");
    }
    party
        .ada("input 4231; journal; map; what now; where label")
        .lacks("SOLVED")
        .lacks("Safe")
        .lacks("Label");
    party.bo("take torch");
    party.saw("Ada").has("Jam jars.").has("Coin");
    party.restart();
    party.ada("read label; take coin").has("4231").has("You take the Coin");
}

#[test]
fn two_players_must_pull_two_levers_in_time() {
    let mut party = levers();
    party
        .ada("pull red; east; pull blue")
        .has("different players must work within 5 seconds")
        .lacks("Clunk");
    party.saw("Bo").has("Ada pulls the Blue Lever, in Cellar.");
    party.wait(1);
    party.bo("pull red").lacks("Clunk");
    party.restart();
    party.ada("pull blue").once("Clunk");
    party.saw("Bo").once("Clunk").has("north");
    party.bo("pull red").has("pulled already");
}

#[test]
fn the_levers_fit_themselves_to_whoever_is_left() {
    let absences: [fn(&mut Party); 4] = [
        |party| party.leave("Bo", Leaving::Quit),
        |party| {
            party.leave("Bo", Leaving::Dropped);
            party.pass_turns(2);
        },
        |party| party.set_needs("Bo", Needs { away: true, ..Needs::default() }),
        |party| party.pass_turns(30),
    ];
    for go in absences {
        let mut party = levers();
        go(&mut party);
        party.ada("pull red").has("stays put");
        party.wait(5);
        party.ada("east; pull blue").once("Clunk");
    }
}

#[test]
fn everyone_must_stand_in_the_room_unless_they_have_gone_quiet() {
    let mut party = gated(json!({"on": {"everyoneIn": "cellar"}}), json!({}));
    party.ada("east").has("waits for Bo").lacks("Clunk");
    party.restart();
    party.leave("Bo", Leaving::Dropped);
    party.wait(1).lacks("Clunk");
    party.join("Bo", Build::Scholar);
    party.wait(5).lacks("Clunk");
    party.bo("east").once("Clunk");

    let mut party = gated(json!({"on": {"everyoneIn": "cellar"}}), json!({}));
    party.ada("east");
    party.wait(29).lacks("Clunk");
    party.ada("look");
    party.wait(1).once("Clunk");
}

#[test]
fn the_journal_does_not_change_with_who_is_online() {
    let scene =
        json!({"name": "Ghost", "on": {"enter": "cellar"}, "text": "Boo, {name} and {party}!"});
    let mut party = gated(scene, json!({}));
    party.ada("east").has("Boo, Ada and Ada and Bo!");
    party.bo("journal").has("Boo, Ada and the party!");
}

#[test]
fn entering_greets_each_player_once_and_has_its_effects_once() {
    let mut party = gated(
        json!({"on": {"enter": "cellar"}, "text": "Boo, {name}! All of {party}!"}),
        json!({}),
    );
    party.ada("east; west; east").once("Boo, Ada! All of Ada and Bo!");
    party.bo("east").once("Boo, Bo!");
    party.restart();
    party.bo("west; east").lacks("Boo");

    let effects = json!([{"type": "SpawnItem", "targetId": "gem"}]);
    let entering = json!({"on": {"enter": "cellar"}, "when": "yard", "otherwise": "Hush.", "effects": effects});
    let mut party = gated(entering, json!({"items": [item("gem", json!({}))], "hall": {}}));
    party.ada("east").has("Hush.");
    party.bo("north");
    party.saw("Ada").once("Clunk").has("Gem");
    party.bo("south; east").lacks("Clunk").lacks("Hush");
}

#[test]
fn a_secret_is_one_players_until_they_go() {
    let secret = |to| {
        gated(json!({"on": {"verb": "peep"}, "text": "It is 4231.", "shownTo": to}), json!({}))
    };
    let mut party = secret("Doer");
    party.ada("peep").once("4231").has("[SECRET]");
    party.saw("Bo").has("Ada is shown something").lacks("4231");
    party.bo("peep; secrets; journal all; journal 4231").has("Only Ada").lacks("It is 4231");
    party.restart();
    party.ada("secrets").has("4231");
    party.leave("Ada", Leaving::Dropped);
    party.pass_turns(4);
    party.saw("Bo").lacks("4231");
    party.pass_turns(1);
    party.saw("Bo").has("passes to you").once("4231");

    let mut party = secret("Another");
    party.ada("peep").lacks("4231");
    party.saw("Bo").once("4231");
    party.leave("Bo", Leaving::Quit);
    party.saw("Ada").once("4231");
}

#[test]
fn timers_count_the_delves_turns_from_their_start() {
    let mut party = gated(json!({"on": {"afterSeconds": 60}}), json!({}));
    party.wait(9).lacks("Clunk");
    party.order("Ada", Order::Pause(true));
    party.wait(20).lacks("Clunk");
    party.order("Ada", Order::Pause(false));
    party.wait(1).once("Clunk").has("north");
    party.restart();
    party.wait(20).lacks("Clunk");

    let mut party = gated(json!({"on": {"after": "cellar", "afterSeconds": 12}}), json!({}));
    party.wait(10);
    party.bo("east");
    party.wait(1).lacks("Clunk");
    party.wait(1).once("Clunk");

    let mut party = gated(
        json!({"on": {"after": {"atLeast": 3, "of": ["porch", "hall", "cellar", "yard"]}}}),
        json!({}),
    );
    party.bo("east").once("Clunk");
    party.ada("north").has("Yard");
}

#[test]
fn two_holds_at_once_can_set_something_off() {
    let plate = |id| json!({"id": id, "name": id, "type": "Hold"});
    let mut party = gated(
        json!({"on": {"after": ["left", "right"]}}),
        json!({"objects": [plate("left"), plate("right")]}),
    );
    party.ada("hold left").lacks("Clunk");
    party.bo("hold right").once("Clunk");
    party.bo("north").has("Yard");
}

fn timed() -> Party {
    Party::at_start(corridor(json!({"dungeon": {
        "timeLimitMinutes": 6, "clockStarts": "hall", "losingEnding": "The bus leaves {party}.", "ending": "Home.",
        "endings": [
            {"name": "Thorough", "when": "cellar", "text": "{name} saw it all."},
            {"overtime": true, "text": "Better late."},
        ],
    }})))
}

#[test]
fn the_countdown_warns_runs_out_and_lets_the_party_play_on() {
    let mut party = timed();
    party.wait(100).lacks("TIME");
    party.ada("north").has("[CLOCK STARTED] You have 6 minutes.");
    party.wait(10).once("[TIME] 5 minutes left.");
    party.restart();
    party.wait(39).lacks("TIME");
    party.wait(1).once("1 minute left.");
    party
        .wait(10)
        .once("[TIME UP]")
        .has("The bus leaves Ada and Bo.")
        .has("overtime")
        .lacks("COMPLETE");
    party.restart();
    party.wait(20).lacks("TIME");
    party.ada("north; north").has("[DUNGEON COMPLETE]").has("Better late.");
}

#[test]
fn the_last_ending_that_applies_is_the_partys_for_good() {
    timed().ada("north; north; north").has("Home.");
    let mut party = timed();
    party.ada("north; east; west; north; north").has("Ada saw it all.").lacks("Home.");
    party.wait(100).lacks("TIME");
    party.restart();
    party.bo("ending").has("Ada saw it all.");

    let endings = json!([{"room": "cellar", "text": "Shut in for good."}]);
    let mut party = Party::in_hall(json!({"dungeon": {"endings": endings}}));
    party.ada("east").has("[DUNGEON COMPLETE]").has("Shut in for good.");
}

#[test]
fn the_plain_theme_has_no_legend_noise_or_builds() {
    let mut party = Party::at_start(corridor(json!({
        "dungeon": {"theme": "plain", "banner": "A  B"},
        "puzzles": [lock("desk", json!({}))],
        "objects": [{"id": "winch", "name": "Winch", "type": "Hold"}],
    })));
    party.join("Cy", Build::Mystic);
    party.saw("Cy").has("A  B");
    let lines = "x bo; party; score; rest; raise wits; trial; north; wedge winch; force desk; input 4231; journal; recap";
    let screen = party.ada(lines);
    for word in ["Legend", "HP", "Scholar", "Alert", "alert", "minutes", "dice", "toolkit"] {
        screen.lacks(word);
    }
    screen.has("[PUZZLE SOLVED]");
}

#[test]
fn a_gathering_does_not_name_someone_who_has_lost_the_connection() {
    let mut party = gated(json!({"on": {"everyoneIn": "cellar"}}), json!({}));
    party.leave("Bo", Leaving::Dropped);
    party.ada("east").lacks("waits for");
    party.wait(3).once("Clunk");
}

#[test]
fn a_named_or_long_scene_is_marked_for_all_who_are_told_it() {
    let long = json!({"text": "Clunk. ".repeat(30)});
    for (more, is_scene) in [(json!({"name": "Met"}), true), (long, true), (json!({}), false)] {
        let mut party = gated(merged(json!({"on": {"everyoneIn": "cellar"}}), more), json!({}));
        party.ada("east");
        for views in [party.play("Bo", "east"), party.seen("Ada")] {
            assert_eq!(
                views.iter().any(|it| matches!(it, super::View::Note(it) if it.scene)),
                is_scene
            );
        }
    }
}

#[test]
fn an_ending_names_all_who_had_a_seat_wherever_they_go_next() {
    let mut party = Party::in_hall(json!({"dungeon": {"ending": "Well done, {party}."}}));
    party.leave("Bo", crate::game::Leaving::Dropped);
    party.ada("north; north").has("Well done, Ada and Bo.");
    party.leave("Ada", crate::game::Leaving::Quit);
    party.restart();
    party.join("Bo", Build::Warrior);
    party.bo("ending").has("Well done, Ada and Bo.");
}
