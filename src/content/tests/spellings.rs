//! Other ways of writing the same pack.

use super::*;

fn with_puzzle(puzzle: Value) -> Reading {
    let mut pack = sound();
    pack["puzzles"] = Value::Null;
    load(&[File::new("a.json", pack.to_string()), File::new("b.json", puzzle.to_string())])
}

#[test]
fn other_names_cases_and_nulls_mean_the_same() {
    let usual = with_puzzle(json!({
        "id": "lock", "name": "Lock", "type": "Pattern", "hints": [{"text": "Look."}],
        "patternData": {"targetPattern": "xo", "gridWidth": 2, "gridHeight": 1, "elements": ["x", "o"]},
        "solutions": [{
            "solutionId": "rig", "archetype": "JuryRig", "name": "Rig", "dc": 3, "timeCost": 2,
            "requiredCheck": "WITS",
        }],
    }));
    let other = with_puzzle(json!({
        "$schema": "x", "puzzleId": "lock", "name": "Lock", "type": "PATTERN", "hints": ["Look."],
        "state": "Unsolved", "attemptCount": 0, "rewardId": null, "keywords": null,
        "patternData": {"targetPattern": "xo", "gridWidth": 2.0, "gridHeight": 1, "patternElements": ["x", "o"]},
        "solutions": [null, {
            "solutionId": "rig", "archetype": "jury-rig", "name": "Rig", "baseDC": 3, "timeCostMinutes": 2,
            "skillCheck": "intelligence", "isPenalized": false,
        }],
        "validation": {"minSolutions": 3},
    }));
    assert_problems(&other, &[]);
    assert_eq!(other.loaded.canonical, usual.loaded.canonical);
}

#[test]
fn an_undefined_material_is_only_a_warning() {
    let reading = with_puzzle(json!({
        "puzzleId": "lock", "name": "Hatch", "category": "Security",
        "solutions": [
            {"solutionId": "mend", "archetype": "Finesse", "name": "Mend", "dc": 4, "requiredItem": "wire"},
            {"solutionId": "duct", "archetype": "Intellect", "name": "Duct", "dc": 3, "resultType": "RevealAlternate"},
            {"solutionId": "trick", "archetype": "Bypass", "name": "Trick", "dc": 3,
             "requiredSpecialization": "Scrap-Tinker", "resourceCosts": {"toolkit_charge": 1}},
        ],
    }));
    assert_problems(
        &reading,
        &["warning: puzzle \"lock\", solutions[0].requiredItem: nobody can use"],
    );
}

#[test]
fn a_master_puzzle_describes_the_whole_and_parts_stand_where_they_are_said_to() {
    let mut pack = sound();
    pack["rooms"][0]["puzzles"] = json!([]);
    pack["rooms"][0]["exits"]["up"]["gate"] = json!("all");
    pack["rewards"] = json!([{"id": "purse"}]);
    pack["puzzles"]
        .as_array_mut()
        .unwrap()
        .push(json!({"id": "all", "name": "All", "rewardId": "purse"}));
    pack["multiPartPuzzles"] = json!([{"id": "both", "masterPuzzleId": "all", "componentPuzzleIds": ["lock"], "componentRooms": {"lock": "yard"}}]);
    let reading = read(pack.to_string());
    assert_problems(&reading, &[]);
    let dungeon = reading.loaded.dungeon;
    assert_eq!(dungeon.multi_part("all").unwrap().reward_id.as_deref(), Some("purse"));
    assert_eq!(dungeon.puzzles["lock"].room.as_deref(), Some("yard"));
}

#[test]
fn stars_are_clamped_and_control_characters_dropped() {
    let mut pack = sound();
    pack["puzzles"][0]["difficulty"] = json!(9);
    pack["puzzles"][0]["description"] = json!("Rød\u{1b}[2J.\n  Next.");
    let reading = read(format!("{pack:#}"));
    assert_problems(&reading, &["9 is taken as 5", "control or invisible characters"]);
    let def = &reading.loaded.dungeon.puzzles["lock"].def;
    assert_eq!((def.difficulty, def.description.as_str()), (Some(5), "Rød.\n  Next."));
}
