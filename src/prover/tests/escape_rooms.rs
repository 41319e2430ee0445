//! What the prover says of interactions, darkness, endings, and clues that change.

use serde_json::{Value, json};

use super::findings::{approach, assert_finds, changed};
use super::verdict;
use crate::prover::{map, walkthrough};
use crate::rules::character::Build;

fn with(mut changes: Value, more: Value) -> Value {
    changes.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    changes
}

/// The key lies in the porch, where there are a slot and a hinge, and `gate` shuts the vault.
fn slots(gate: Value, slot: Value, hinge: Value) -> Value {
    let on = |target| json!({"verb": "use", "item": "key", "target": target});
    json!({
        "/rooms/0/items": ["key"], "/rooms/0/objects": ["slot", "hinge"], "/rooms/1/exits/north/gate": gate,
        "/objects": [{"id": "slot", "name": "Slot"}, {"id": "hinge", "name": "Hinge"}],
        "/interactions": [
            with(json!({"id": "fed", "on": on("slot"), "effects": [{"type": "TakeItem", "targetId": "key"}]}), slot),
            with(json!({"id": "oiled", "on": on("hinge")}), hinge),
        ],
    })
}

fn lines(changes: Value) -> Vec<String> {
    walkthrough(&verdict(&changed(changes)).compiled.world, Build::Warrior).unwrap()
}

#[test]
fn using_an_item_up_where_something_else_needs_it_names_both() {
    let (both, none) = (json!(["fed", "oiled"]), json!({}));
    assert_finds(
        slots(both.clone(), none.clone(), none.clone()),
        &[
            "error: interaction \"fed\": this uses up item \"key\", which interaction \"oiled\" (p.json: … may still need",
        ],
    );
    assert_finds(slots(both, json!({"when": "oiled"}), none.clone()), &[]);
    // Words that nothing depends on can be missed.
    assert_finds(slots(json!("fed"), none.clone(), none.clone()), &[]);
    let door = json!({"/objects/2": {"id": "box", "name": "Box", "type": "Container", "key": "key"}, "/rooms/1/objects": ["box"]});
    assert_finds(
        with(slots(json!("fed"), none.clone(), none.clone()), door),
        &["uses up … object \"box\""],
    );
    let clue = json!({"/puzzles/0/clues": ["key"], "/items/0/text": "12"});
    assert_finds(
        with(slots(json!(["fed", "lock"]), none.clone(), none), clue),
        &["uses up … puzzle \"lock\""],
    );
}

#[test]
fn a_light_must_be_found_outside_the_dark() {
    let dark = |room: &str| json!({"/rooms/1/dark": true, "/items/0/light": true, format!("/rooms/{room}/items"): ["key"]});
    assert_finds(dark("0"), &[]);
    assert_finds(dark("1"), &["error … the light is in the dark"]);
    let switch = |by_touch| {
        json!({"/rooms/1/dark": true, "/rooms/1/litBy": "cord", "/rooms/1/objects": ["cord"],
            "/objects": [{"id": "cord", "name": "Cord", "type": "Lever", "inTheDark": by_touch}]})
    };
    assert_finds(switch(true), &[]);
    assert_finds(switch(false), &["error … \"inTheDark\": true"]);
    assert_finds(json!({"/rooms/1/dark": true}), &["error … nothing can light it"]);
}

#[test]
fn a_clue_in_text_that_changes_counts_only_while_it_shows() {
    let wall = |first: &str, changes| {
        json!({"/puzzles/0/combinationData/solution": "8392", "/puzzles/0/clues": ["porch"], "/rooms/0/description": first,
            "/rooms/0/changes": changes, "/rooms/1/objects": ["tap"], "/objects": [{"id": "tap", "name": "Tap", "type": "Lever"}]})
    };
    let gone =
        "puzzle \"lock\", clues: the clue in room \"porch\" can be gone before this is solved";
    assert_finds(
        wall("Chalk says 8392.", json!([{"when": "tap", "text": "Clean."}])),
        &[&format!("warning … {gone}")],
    );
    assert_finds(
        wall("Eight crows, three...", json!([{"when": "tap", "text": "Clean."}])),
        &[gone],
    );
    assert_finds(
        wall("Chalk says 8392.", json!([{"when": ["tap", "lock"], "text": "Clean."}])),
        &[],
    );
    assert_finds(
        wall("Chalk says 8392.", json!([{"when": "tap", "text": "Wet chalk says 83-92."}])),
        &[],
    );
    assert_finds(
        wall("Eight crows, three...", json!([{"when": "lock", "text": "It was 8392."}])),
        &[],
    );
    assert_finds(
        wall("Dust.", json!([{"when": "vault", "text": "8392"}])),
        &["warning … stands only in"],
    );
    let named = |passage| {
        with(
            wall("Dust.", json!([with(json!({"id": "chalk", "text": "Hm."}), passage)])),
            json!({"/puzzles/0/clues": "chalk"}),
        )
    };
    assert_finds(named(json!({"when": "tap"})), &[]);
    assert!(lines(named(json!({"when": "tap"}))).join(";").contains("pull tap;south;look"));
    assert_finds(named(json!({"when": "vault"})), &["error … a clue is behind its own gate"]);
    assert_finds(
        named(json!({"until": "tap"})),
        &[&format!("error … {gone} … `changes[0].until`")],
    );
}

#[test]
fn a_lock_with_no_clue_or_a_long_lockout_is_not_strictly_sound() {
    assert_finds(
        json!({"/puzzles/0/description": null}),
        &["warning … nothing tells players the answer"],
    );
    assert_finds(json!({"/puzzles/0/clues": "hall"}), &["warning … room \"hall\" has no text"]);
    let lockout = |turns| json!({"/puzzles/0/maxAttempts": 1, "/puzzles/0/resetDelay": turns});
    assert_finds(lockout(1000), &["warning … resetDelay … 1000 turns (100 minutes)"]);
    assert_finds(lockout(50), &[]);
    let wait = json!({"/rooms/1/exits/north/gate": "dawn", "/interactions": [{"id": "dawn", "on": {"afterSeconds": 900}}]});
    assert_finds(wait.clone(), &["warning … the only way on is to wait 900 seconds"]);
    let or_think = with(wait, json!({"/rooms/1/exits/north/gate": {"any": ["dawn", "lock"]}}));
    assert_finds(or_think.clone(), &[]);
    assert_eq!(lines(or_think), ["north", "input 12", "north"]);
}

#[test]
fn a_lasting_tool_a_spare_clue_and_a_second_ending_are_fair() {
    let crowbar = |key| {
        let pry = approach("Force", 1, json!({"requiredItem": "key", "fumbleSeverity": "None"}));
        json!({"/puzzles/0/combinationData": null, "/puzzles/0/solutions": [pry], "/rooms/0/items": ["key"], "/items/0/tool": true, "/items/0/key": key})
    };
    assert_finds(crowbar(true), &[]);
    assert_eq!(lines(crowbar(true))[0], "take key");
    assert_finds(crowbar(false), &["error … may carry off unless it has \"key\": true"]);

    let clues = |clues| json!({"/puzzles/0/clues": clues, "/rooms/2/description": "12"});
    assert_finds(clues(json!(["porch", "vault"])), &["error … write them as {\"any\": [...]}"]);
    assert_finds(clues(json!({"any": ["vault", "porch"]})), &[]);

    let pit = json!({"/rooms/3": {"id": "pit", "name": "Pit"}, "/rooms/0/exits/down": "pit"});
    assert_finds(pit.clone(), &["error … one-way trap … `endings`"]);
    let ending = with(pit, json!({"/dungeon/endings": [{"room": "pit", "text": "Oops."}]}));
    assert_finds(ending.clone(), &[]);
    assert_eq!(lines(ending.clone()), ["north", "input 12", "north"]);
    assert_finds(
        with(ending, json!({"/puzzles/0/clues": "pit", "/rooms/3/description": "12"})),
        &["error"],
    );
}

#[test]
fn advice_fits_the_mistake() {
    assert_finds(
        json!({"/puzzles/0/clues": ["photo"], "/rooms/0/details": {"old print, photo": "12"}}),
        &[],
    );
    assert_finds(
        json!({"/puzzles/0/clues": ["phooto"]}),
        &["error … name the room, thing, detail"],
    );
    let statue = json!({"/rooms/1/exits/north": {"to": "vault", "door": "door"}, "/rooms/1/objects": ["door", "statue"], "/objects": [
        {"id": "door", "name": "Door", "type": "Door", "locked": true},
        {"id": "statue", "name": "Statue", "effects": [{"type": "OpenDoor", "targetId": "door"}]},
    ]});
    assert_finds(
        statue,
        &["error … its `type` cannot be worked", "warning … does nothing when `type` is Scenery"],
    );
    let one = |on: Value| json!({"/interactions": [{"id": "it", "on": on}], "/rooms/0/details": {"mat": "Flat."}});
    for (on, advice) in [
        (json!({}), "give exactly one of"),
        (json!({"verb": "sing", "enter": "hall"}), "give exactly one of"),
        (json!({"verb": "ask", "target": "lock"}), "\"ask\" needs `topic`"),
        (
            json!({"verb": "Tell", "target": "lock"}),
            "`tell` is a command that a pack cannot change",
        ),
        (json!({"verb": "lift", "target": "mat"}), "only a detail"),
        (json!({"verb": "wind", "target": "lock", "room": "porch"}), "is not in room"),
        (json!({"verb": 7}), "write a text, or a list of texts"),
        (json!({"after": {"not": "lock"}}), "there is no \"not\""),
        (json!({"after": {"atLeast": 3, "of": ["lock", "hall"]}}), "from 1 to 2"),
        (json!({"after": {"any": ["lock", "hal"]}}), "on.after.any[1] … did you mean \"hall\""),
        (json!({"after": {"atLeast": 20, "of": vec!["lock"; 40]}}), "more than 256 ways"),
    ] {
        let lines = verdict(&changed(one(on))).report.lines();
        let fits = |line: &String| {
            line.contains("error") && advice.split(" … ").all(|it| line.contains(it))
        };
        assert!(lines.iter().any(fits), "{advice}: {lines:#?}");
    }
}

#[test]
fn the_plain_theme_wants_no_three_ways_and_leaves_out_dice() {
    let plain = json!({"/dungeon/theme": "plain", "/puzzles/0/teaching": null});
    assert_finds(plain.clone(), &[]);
    let dice = json!({"/puzzles/0/solutions": [approach("Force", 2, json!({}))]});
    assert_finds(with(plain, dice), &["warning … solutions: this is left out"]);
}

#[test]
fn the_map_numbers_the_interactions_that_open_a_way() {
    let svg = map(&verdict(&changed(slots(json!("fed"), json!({}), json!({})))).compiled.world);
    for shown in ["use: fed", "key: Key", "clue: Slot"] {
        assert!(svg.contains(shown), "{shown} in {svg}");
    }
    assert!(!svg.contains("oiled"));
}

#[test]
fn a_puzzle_that_an_effect_solves_is_on_the_way() {
    for gate in ["lock", "word"] {
        let pack = changed(json!({
            "/puzzles": [{"id": "lock", "name": "Lock"}], "/rooms/1/exits/north/gate": gate,
            "/interactions": [{"id": "word", "on": {"verb": "sing"}, "effects": [{"type": "SolvePuzzle", "targetId": "lock"}]}],
        }));
        let table = verdict(&pack).coverage.unwrap().to_string();
        assert!(!table.contains("lock *"), "{table}");
    }
}

#[test]
fn a_command_is_typed_again_only_for_what_was_not_ready() {
    let songs = |when: Value| {
        let lines = lines(json!({
            "/rooms/1/exits/north/gate": ["one", "two"],
            "/interactions": [{"id": "one", "on": {"verb": "sing"}}, {"id": "two", "on": {"verb": "sing"}, "when": when}],
        }));
        lines.iter().filter(|it| *it == "sing").count()
    };
    assert_eq!((songs(json!([])), songs(json!("one"))), (1, 2));
}

#[test]
fn nothing_may_depend_on_an_interaction_that_lapses() {
    let nudge = |more| {
        let nudge =
            json!({"id": "nudge", "on": {"afterSeconds": 6}, "text": "Psst.", "until": "lock"});
        json!({"/interactions": [with(nudge, more)]})
    };
    assert_finds(nudge(json!({})), &[]);
    assert_finds(nudge(json!({"until": "lokc"})), &["error … until … did you mean \"lock\""]);
    let effects = json!({"effects": [{"type": "GiveItem", "targetId": "key"}]});
    assert_finds(nudge(effects), &["error … until … it has `effects`"]);
    for named in [
        json!({"/rooms/1/exits/north/gate": "nudge"}),
        json!({"/puzzles/0/clues": "nudge"}),
        json!({"/rooms/0/changes": [{"when": "nudge", "text": "Hm."}]}),
    ] {
        assert_finds(with(nudge(json!({})), named), &["error … until … it is named in"]);
    }
}

#[test]
fn a_person_leaves_only_after_all_that_needs_them() {
    let porter = |more: Value, gate: &str| {
        json!({
            "/rooms/0/objects": ["porter"], "/rooms/1/exits/north/gate": ["lock", gate],
            "/objects": [with(json!({"id": "porter", "name": "Porter", "type": "Person", "description": "Hm."}), more)],
            "/interactions": [{"id": "asked", "on": {"verb": "ask", "target": "porter", "topic": "door"}}],
        })
    };
    assert_finds(porter(json!({"until": "hall"}), "hall"), &[]);
    assert_finds(porter(json!({"until": "asked"}), "asked"), &[]);
    assert_finds(porter(json!({"until": "hall"}), "asked"), &["error … until … add \"asked\""]);
    assert_finds(porter(json!({"until": "hall"}), "porter"), &["error … to be examined"]);
    assert_finds(
        porter(json!({"until": "vault", "type": "Lever"}), "hall"),
        &["error … only a Person"],
    );
    let clue = |more| with(porter(more, "hall"), json!({"/puzzles/0/clues": "porter"}));
    assert_finds(clue(json!({"until": "lock"})), &[]);
    assert_finds(clue(json!({"until": "hall"})), &["error … add \"lock\""]);
    let greeting =
        |when| json!({"greetingMessage": "Twelve.", "greetings": [{"when": when, "text": "Bye."}]});
    assert_finds(clue(greeting("lock")), &[]);
    assert_finds(clue(greeting("hall")), &["error … can change before this is solved"]);
}

#[test]
fn a_keeper_may_leave_only_if_nothing_needs_their_topics() {
    let keeper = |gate: &str| {
        json!({
            "/rooms/0/npcs": ["sphinx"], "/rooms/1/exits/north/gate": ["lock", gate],
            "/riddles": [{"id": "legs", "question": "What has a bed and never sleeps?", "acceptedAnswers": ["river"]}],
            "/riddleNpcs": [{"id": "sphinx", "name": "Sphinx", "riddleId": "legs", "teaching": true, "until": "hall"}],
            "/interactions": [{"id": "asked", "on": {"verb": "ask", "target": "sphinx", "topic": "door"}}],
        })
    };
    assert_finds(keeper("sphinx"), &[]);
    assert_finds(keeper("asked"), &["error … until … could leave before interaction \"asked\""]);
}

#[test]
fn a_clue_in_a_puzzles_description_counts_only_while_it_shows() {
    let changing = |when| json!({"/puzzles/0/changes": [{"when": when, "text": "Blank."}]});
    assert_finds(changing("lock"), &[]);
    assert_finds(changing("porch"), &["the clue in puzzle \"lock\" can be gone"]);
    let named = |passage| json!({"/puzzles/0/clues": "mark", "/puzzles/0/changes": [with(json!({"id": "mark", "text": "Hm."}), passage)]});
    assert_finds(named(json!({"when": "hall"})), &[]);
    assert_finds(named(json!({"until": "hall"})), &["error … can be gone"]);
}
