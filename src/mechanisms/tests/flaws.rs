use super::*;

#[test]
fn each_mistake_names_its_field_and_its_mending() {
    let rule = |rule: Value| json!({"rules": [rule]});
    let stage = |target: Value| json!({"stages": [{"start": [1, 5], "target": target}]});
    let cases = [
        ("sequence", json!({"requiredSequence": []})),
        ("sequence", json!({"requiredSequence": ["Tin", "iron", " ", "a,b"]})),
        ("sequence", json!({"stepObjectIds": {"zinc": "z"}})),
        ("combination", json!({"solution": "RUNE", "alternateSolutions": [""]})),
        ("combination", json!({"length": 5, "separator": "0"})),
        ("pattern", json!({"targetPattern": r"/\/\/\/\"})),
        ("pattern", json!({"targetPattern": "x"})),
        ("pattern", json!({"gridWidth": 4_000_000_000u32, "elements": ["a b", "c", "c"]})),
        ("riddle", json!({"question": "", "acceptedAnswers": ["The gull", " "]})),
        ("series", json!({"terms": [1], "acceptedAnswers": []})),
        ("cipher", json!({"shift": 26, "given": "4"})),
        ("cipher", json!({"alphabet": "abc"})),
        ("matching", json!({"decoys": ["Gold"]})),
        ("arrangement", rule(json!({"item": "wolf", "is": "at", "place": 3}))),
        ("arrangement", rule(json!({"item": "wolf", "is": "before", "other": "hare"}))),
        ("arrangement", rule(json!({"item": "bear", "is": "at", "place": 1}))),
        ("arrangement", rule(json!({"item": "wolf", "is": "at"}))),
        ("gauges", stage(json!([2, 5]))),
        ("gauges", stage(json!([1, 5]))),
        ("gauges", json!({"scale": 4_000_000_000u32, "valves": [{"name": "a", "effects": [1]}]})),
        ("gauges", stage(json!([11]))),
        ("arrow", json!({"rows": [">>v", "^^<"]})),
        ("arrow", json!({"rows": ["^>.<"]})),
        ("arrow", json!({"rows": ["<<", "<", "x<"]})),
        ("arrow", json!({"rows": [".."]})),
    ];
    let mut report = String::new();
    for (name, changes) in cases {
        let flaws = varied(name, changes.clone()).validate();
        assert!(!flaws.is_empty(), "{name} {changes}");
        for Flaw { field, message } in flaws {
            report += &format!("{name}.{field}: {message}\n");
        }
    }
    insta::assert_snapshot!(report);
}

#[test]
fn the_examples_in_the_manual_are_sound() {
    let manual = include_str!("../../../docs/mechanisms.md");
    let examples: Vec<_> =
        manual.split("```json").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(examples.len() >= 10);
    for example in examples {
        let puzzle: Value = serde_json::from_str(&format!("{{{example}}}")).unwrap();
        let kind: Kind = from_value(puzzle["type"].clone()).unwrap();
        let data = puzzle[format!("{}Data", kind.name().to_lowercase())].clone();
        Table::dealt(mechanism(kind, data), 0).solve();
    }
}
