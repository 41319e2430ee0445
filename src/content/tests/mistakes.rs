//! Each mistake gets one message, and one run finds them all.

use super::*;

#[test]
fn one_run_finds_every_mistake_with_its_line_and_id() {
    let text = r#"{
        "dungeon": {"id": "shed", "name": "Shed", "start": "yard", "goal": "lotf"},
        "rooms": [
            {"id": "yard", "name": "Yard", "descripton": "", "puzzles": ["lock"],
             "exits": {"upp": "loft", "n": "loft",
                       "north": "yard"}},
            {"id": "loft", "sanctuary": "yes"},
            {"id": "loft", "name": "Twin"}
        ],
        "puzzles": [{"id": "lock", "name": "Lock",
            "maxAttempts": 0,
            "solutions": [{"solutionId": "a", "archetype": "Forse", "name": "A",
                           "dc": 14, "damage": "lots",
                           "dc": 3}]}]
    }"#;
    assert_problems(
        &read(text),
        &[
            r#"p.json:2: error: dungeon "shed", goal: the room "lotf" is not defined; did you mean "loft"?"#,
            r#"p.json:4: warning: room "yard": unknown field `descripton` is ignored; did you mean `description`?"#,
            r#"p.json:5: error: room "yard", exits: "upp" is not a direction; use one of north,"#,
            r#"p.json:6: error: room "yard", exits: duplicate key: `north` is already given as `n` on line 5"#,
            r#"p.json:7: error: room "loft", sanctuary: found the text "yes"; write true or false"#,
            r#"p.json:7: error: room "loft": `name` is missing"#,
            r#"p.json:8: error: room "loft": duplicate id: the room at p.json:7"#,
            r#"p.json:11: error: puzzle "lock", maxAttempts: 0 allows no attempt"#,
            r#"p.json:12: error: puzzle "lock", solutions[0].archetype: "Forse" is not an archetype"#,
            r#"p.json:13: error: puzzle "lock", solutions[0].dc: found the number 14"#,
            r#"p.json:13: error: puzzle "lock", solutions[0].damage: "lots" is not dice"#,
            r#"p.json:14: error: puzzle "lock", solutions[0]: duplicate key: `dc`"#,
        ],
    );
}

#[test]
fn each_mistake_gets_one_message() {
    let keeper = json!([{"id": "lock", "name": "Imp", "riddleId": "r"}]);
    let effect = json!([{"type": "OpenDoor", "targetId": "loft"}]);
    let cases = [
        ("/puzzles/0", "combinationData", Value::Null, "no solution data; add \"combinationData\""),
        ("/puzzles/0", "combinationData", json!(12), "write an object"),
        ("/puzzles/0", "combinationData", json!({}), "`solution` is missing"),
        ("/puzzles/0", "combinationData", json!({"solution": [1]}), "text or a number"),
        ("/puzzles/0", "combinationData", json!({"solution": "1x"}), "combinationData.solution: "),
        ("/puzzles/0", "type", json!("Combo"), "is not a puzzle type"),
        (
            "/puzzles/0",
            "rewardId",
            json!("purse"),
            "reward \"purse\" is not defined; add it to `rewards`",
        ),
        ("/puzzles/0", "completionEffects", effect, "that id is in `rooms`"),
        ("/puzzles/0", "resetDelay", json!(-2), "from -1 to 1000"),
        ("/puzzles/0", "resetDelay", json!("3"), "without quotes"),
        ("/dungeon", "start", json!("ｙａｒｄ"), "did you mean \"yard\"?"),
        ("/puzzles/0", "arrowData", json!({}), "a Combination puzzle ignores this"),
        ("/puzzles/0", "name", json!(" "), "this is empty"),
        ("/puzzles/0", "description", json!("x".repeat(10_001)), "too long"),
        ("/rooms/1", "puzzles", json!(["lock"]), "already stands in room \"yard\""),
        ("/rooms/0", "puzzles", json!([]), "warning: puzzle \"lock\": it is in no room"),
        ("/rooms/0", "items", json!([{"quantity": 1}]), "`id` is missing"),
        ("/rooms/0/exits/up", "to", Value::Null, "`to` is missing"),
        ("/dungeon", "id", json!("my shed"), "as one word"),
        ("", "dungeon", Value::Null, "no file has a `dungeon` header"),
        ("", "riddleNpcs", keeper, "duplicate id: the puzzle at"),
        ("", "items", json!([{"name": "Pin"}]), "item \"#1\": `id` is missing"),
        ("", "items", json!([7]), "found the number 7"),
        ("", "item", json!([]), "did you mean `items`?"),
    ];
    for (owner, field, value, message) in cases {
        let mut pack = sound();
        pack.pointer_mut(owner).unwrap()[field] = value;
        assert_problems(&read(pack.to_string()), &[message]);
    }
}

#[test]
fn a_file_with_no_header_still_gets_its_other_messages() {
    let text = r#"{"puzzles": [
        {"id": "gongs", "name": "Gongs", "type": "Sequence", "maxAttempts": -1, "hasHints": true},
        {"id": "tiles", "name": "Tiles", "type": "Pattern", "patternData":
            {"targetPattern": "xoxoxoxo", "gridWidth": 3, "gridHeight": 3, "elements": ["x", "o"]}},
        {"id": "wall", "name": "Wall"},
        {"id": "signs", "name": "Signs", "type": "Arrow", "hints": ["Edges first."]},
        {"id": "jam", "name": "Jam", "arrowData": {"rows": ["><"]}}
    ]}"#;
    assert_problems(
        &read(text),
        &[
            "no file has a `dungeon` header",
            "2: error: puzzle \"gongs\", type: this Sequence puzzle has no solution data",
            "4: error: puzzle \"tiles\", patternData.targetPattern: ",
            "5: error: puzzle \"wall\": there is no way to solve it",
            "6: warning: puzzle \"signs\", hints: a board takes no authored hints",
            "7: error: puzzle \"jam\", arrowData.rows: ",
        ],
    );
}

#[test]
fn a_code_that_begins_with_0_is_told_to_go_in_quotes() {
    for (written, code) in [("0451", "0451"), (" 007 ", "007"), ("[1, 00]", "00")] {
        let text = sound().to_string().replace("\"12\"", written);
        assert_problems(&read(text), &[&format!("put it in quotes, as \"{code}\"")]);
    }
    assert_problems(&read(sound().to_string().replace("\"12\"", "[0 451]")), &["add one"]);
}

#[test]
fn an_unknown_field_is_offered_another_only_if_that_is_near() {
    for (owner, field, advice) in [
        ("", "version", "it belongs inside `dungeon`"),
        ("", "license", "it belongs inside `dungeon`"),
        ("", "timeLimit", "did you mean `timeLimitMinutes`, inside `dungeon`?"),
        ("", "npcs", "did you mean `riddleNpcs`?"),
        ("", "recipes", "delete it"),
        ("/dungeon", "timeLimit", "did you mean `timeLimitMinutes`?"),
        ("/dungeon", "time_limit", "did you mean `timeLimitMinutes`?"),
        ("/dungeon", "language", "delete it"),
        ("/dungeon", "items", "it belongs beside `dungeon`"),
        ("/puzzles/0", "answer", "delete it"),
    ] {
        let mut pack = sound();
        pack.pointer_mut(owner).unwrap()[field] = 1.into();
        assert_problems(&read(pack.to_string()), &[&format!("`{field}` is ignored; {advice}")]);
    }
}

#[test]
fn a_patrol_needs_a_route_that_it_can_walk() {
    let with = |patrol: Value| {
        let mut pack = sound();
        let rooms = pack["rooms"].as_array_mut().unwrap();
        rooms.push(json!({"id": "roof", "name": "Roof", "exits": {"down": "loft"}}));
        rooms.push(json!({"id": "well", "name": "Well", "exits": {"up": "yard"}}));
        pack["patrols"] = json!([patrol]);
        pack
    };
    let sound = with(json!({"id": "p", "route": ["loft", "roof"]}));
    assert_problems(&read(sound.to_string()), &[]);
    for (route, turns, problem) in [
        (json!(["loft"]), 5, "route: list from 2 to 20 adjoining rooms"),
        (json!(["loft", "rooof"]), 5, r#"route[1]: the room "rooof" is not defined; did you mean"#),
        (json!(["loft", "yard"]), 5, r#"route[1]: "yard" is the start, and so a sanctuary"#),
        (json!(["loft", "well"]), 5, r#"route[1]: no exit joins "loft" and "well""#),
        (json!(["loft", "loft"]), 5, "raise `turns` for a longer stay"),
        (json!(["loft", "roof"]), 0, "turns: found the number 0"),
    ] {
        let pack = with(json!({"id": "p", "route": route, "turns": turns}));
        assert_problems(&read(pack.to_string()), &[problem]);
    }
    let mut plain = sound;
    plain["dungeon"]["theme"] = json!("plain");
    assert_problems(&read(plain.to_string()), &[r#"warning: patrol "p": this is left out"#]);
}
