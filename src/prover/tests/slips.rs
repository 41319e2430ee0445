//! Packs that can be played, but not as their author meant.

use serde_json::{Value, json};

use super::verdict;

fn pack() -> Value {
    json!({
        "dungeon": {"id": "d", "name": "D", "theme": "plain", "start": "hall", "goal": "out",
                    "timeLimitMinutes": 5},
        "rooms": [
            {"id": "hall", "name": "Hall", "objects": ["sign"], "exits": {"north": {"to": "out"}}},
            {"id": "out", "name": "Out"},
        ],
        "objects": [{"id": "sign", "name": "Sign"}],
        "items": [{"id": "gem", "name": "Gem"}],
        "interactions": [{"id": "song", "on": {"verb": "sing"}, "text": "La, {name} and {party}."}],
    })
}

fn problems(mut pack: Value, at: &str, field: &str, value: Value) -> Vec<String> {
    pack.pointer_mut(at).unwrap()[field] = value;
    verdict(&pack).report.lines()
}

#[test]
fn each_slip_is_named_with_its_mending() {
    let wide = format!("```\n{}\n```", "ab ".repeat(30));
    let hidden = json!([{"when": "song", "text": "A."}, {"text": "B."}]);
    let picture = json!({"file": "none.png", "alt": "{name} waves."});
    for (at, field, value, wanted) in [
        (
            "/dungeon",
            "intro",
            json!("Hi {player}"),
            "{player} is shown as it is written; write {name}",
        ),
        ("/rooms/0", "description", json!("Hi {Name}"), "write {name}"),
        ("/interactions/0", "text", json!("Hi {names}"), "write {party}"),
        ("/rooms/0", "image", picture, "no name is put into an `alt`"),
        ("/rooms/0", "description", json!(wide), "89 columns wide"),
        ("/rooms/0", "description", json!("```\na b"), "has no partner"),
        ("/dungeon", "endings", json!([{"when": "gem", "text": "A."}]), "get to \"gem\""),
        ("/dungeon", "endings", hidden, "endings[1] has no `when`"),
        ("/dungeon", "clockStarts", json!(["song", "out"]), "the clock never runs"),
        (
            "/interactions/0",
            "when",
            json!("sgin"),
            ": \"sgin\" is not defined; did you mean \"sign\"",
        ),
        ("/rooms/0/exits/north", "when", json!("song"), "is its `gate`"),
        ("/rooms/0", "image", json!("hall.png"), "`file` and `alt`"),
    ] {
        let found = problems(pack(), at, field, value);
        assert!(found.iter().any(|it| it.contains(wanted)), "{wanted} in {found:?}");
    }
}

#[test]
fn what_works_is_not_warned_of() {
    let endings = json!([{"text": "A."}, {"when": ["song", "sign"], "text": "B."}, {"overtime": true, "text": "C."}]);
    assert_eq!(problems(pack(), "/dungeon", "endings", endings), [""; 0]);
    assert_eq!(
        problems(pack(), "/dungeon", "clockStarts", json!({"any": ["song", "out"]})),
        [""; 0]
    );
    let first_format = json!({
        "dungeon": {"id": "d", "name": "D", "start": "hall", "goal": "out"},
        "rooms": [{"id": "hall", "name": "Hall", "exits": {"north": "out"}}, {"id": "out", "name": "Out"}],
    });
    let text = format!("{{player}}   {}\na   b", "x".repeat(80));
    assert_eq!(problems(first_format, "/rooms/0", "description", json!(text)), [""; 0]);
}
