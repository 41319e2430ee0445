//! What the prover says about each way of breaking a dungeon.

use serde_json::{Value, json};

use super::verdict;

/// A porch, a hall with a lock, and the vault behind it.
pub fn corridor() -> Value {
    json!({
        "dungeon": {"id": "c", "name": "C", "start": "porch", "goal": "vault"},
        "rooms": [
            {"id": "porch", "name": "Porch", "description": "Eggs.", "exits": {"north": "hall"}},
            {"id": "hall", "name": "Hall", "puzzles": ["lock"],
             "exits": {"south": "porch", "north": {"to": "vault", "gate": "lock"}}},
            {"id": "vault", "name": "Vault", "exits": {"south": "hall"}},
        ],
        "puzzles": [lock("lock")],
        "items": [{"id": "key", "name": "Key"}],
    })
}

pub fn lock(id: &str) -> Value {
    json!({"id": id, "name": "Lock", "description": "A dozen.", "teaching": true, "combinationData": {"solution": "12"}})
}

pub fn approach(archetype: &str, dc: u32, more: Value) -> Value {
    let mut approach = json!({"solutionId": archetype, "archetype": archetype, "name": archetype, "dc": dc, "noiseLevel": 8});
    approach.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    approach
}

/// The corridor with values set by JSON pointer. An index past the end adds to its list.
pub fn changed(changes: Value) -> Value {
    let mut pack = corridor();
    for (pointer, value) in changes.as_object().unwrap().clone() {
        let (owner, field) = pointer.rsplit_once('/').unwrap();
        match pack.pointer_mut(owner).unwrap() {
            Value::Array(list) => list.push(value),
            owner => owner[field] = value,
        }
    }
    pack
}

#[track_caller]
pub fn assert_finds(changes: Value, wanted: &[&str]) {
    let lines = verdict(&changed(changes)).report.lines();
    let holds =
        |(line, parts): (&String, &&str)| parts.split(" … ").all(|part| line.contains(part));
    assert!(lines.len() == wanted.len() && lines.iter().zip(wanted).all(holds), "{lines:#?}");
}

fn obstacle(approach: Value) -> Value {
    json!({"/puzzles/0/combinationData": null, "/puzzles/0/solutions": [approach]})
}

#[test]
fn a_key_a_clue_or_a_part_behind_its_own_gate() {
    assert_finds(
        json!({
            "/objects": [{"id": "door", "name": "Door", "type": "Door", "key": "key"}],
            "/rooms/0/objects": ["door"], "/rooms/0/exits/north": {"to": "hall", "door": "door"},
            "/rooms/1/items": ["key"],
        }),
        &[
            r#"error: object "door": a key is behind its own lock: it needs item "key" (p.json: … is in room "hall""#,
        ],
    );
    assert_finds(
        json!({"/puzzles/0/clues": ["vault"]}),
        &[
            r#"error: puzzle "lock": a clue is behind its own gate: it needs the clue in room "vault""#,
        ],
    );
    assert_finds(
        json!({
            "/multiPartPuzzles": [{"id": "all", "name": "All", "componentPuzzleIds": ["lock"]}],
            "/rooms/0/exits/north": {"to": "hall", "gate": "all"},
        }),
        &[
            r#"error: multi-part puzzle "all": a part is behind its own gate: it needs its part puzzle "lock""#,
        ],
    );
}

#[test]
fn a_locked_lever_needs_its_key_as_a_door_does() {
    assert_finds(
        json!({
            "/objects": [{"id": "bar", "name": "Bar", "type": "Lever", "key": "key"}],
            "/rooms/0/objects": ["bar"], "/rooms/0/exits/north": {"to": "hall", "door": "bar"},
        }),
        &[r#"item "key": it is nowhere to be found, yet object "bar""#],
    );
}

#[test]
fn a_prerequisite_cycle_is_found_even_beside_a_loading_error() {
    assert_finds(
        json!({
            "/puzzles/1": lock("twin"), "/rooms/0/puzzles": ["twin"],
            "/puzzles/0/prerequisiteId": "twin", "/puzzles/1/prerequisiteId": "lock", "/puzzles/1/rewardId": "none",
        }),
        &[
            r#"prerequisite cycle: it must wait for puzzle "twin" … puzzle "lock""#,
            "\"none\" is not defined",
        ],
    );
}

#[test]
fn a_loading_error_is_not_reported_again_as_a_dead_end() {
    assert_finds(json!({"/rooms/0/exits/north": "hal"}), &["did you mean \"hall\"?"]);
}

#[test]
fn causes_one_behind_another_are_found_in_one_run() {
    assert_finds(
        json!({"/rooms/0/exits": {}, "/puzzles/0/clues": ["key"]}),
        &[r#"room "vault": this is the goal, but it cannot be reached"#],
    );
    assert_finds(
        json!({
            "/objects": [{"id": "door", "name": "Door", "type": "Door", "hidden": true}],
            "/rooms/0/objects": ["door"], "/rooms/0/exits/north": {"to": "hall", "door": "door"},
            "/puzzles/0/clues": ["key"],
        }),
        &[
            r#"item "key": it is nowhere to be found"#,
            r#"object "door": it is hidden and nothing reveals it"#,
        ],
    );
}

#[test]
fn only_some_approaches_are_a_sure_way() {
    let unsure = [
        (approach("Force", 5, json!({})), "for a Scholar, Mystic or Ranger … chance as low as 1%"),
        (
            approach("Force", 2, json!({"riskWarning": "Brittle"})),
            "any build … gets harder with a fumble",
        ),
        (approach("Finesse", 5, json!({"resultType": "BypassPuzzle"})), "Tank playing alone"),
        (approach("Force", 2, json!({"requiredItem": "key"})), "needs the item \"key\""),
        (
            approach("Bypass", 2, json!({"requiredSpecialization": "Tinker"})),
            "specialist-only gate",
        ),
        (
            approach("Force", 2, json!({"resourceCosts": {"toolkit_charge": 1}})),
            "needs the toolkit",
        ),
    ];
    for (approach, why) in unsure {
        assert_finds(
            obstacle(approach),
            &[&format!("error: puzzle \"lock\" … no sure way … {why}")],
        );
    }
    assert_finds(obstacle(approach("Force", 2, json!({}))), &[]);
    assert_finds(
        obstacle(approach("Destruction", 9, json!({}))),
        &["warning … only fair way is to destroy"],
    );
}

#[test]
fn one_way_moves_must_not_strand_anyone() {
    let pit = json!({"id": "pit", "name": "Pit"});
    assert_finds(
        json!({"/rooms/3": pit, "/rooms/1/exits/down": "pit"}),
        &[
            r#"error: room "hall", exits.down: one-way trap: a player who goes this way to room "pit""#,
        ],
    );
    let mut drop = json!({
        "/objects": [{"id": "note", "name": "Note"}], "/rooms/0/objects": ["note"],
        "/puzzles/0/clues": ["note"], "/rooms/1/exits/south": null,
    });
    assert_finds(
        drop.clone(),
        &[r#"exits.north: one-way trap … may have left behind object "note""#],
    );
    drop["/puzzles/0/clues"] = json!(["porch"]);
    assert_finds(drop, &[]);
}

#[test]
fn a_friend_or_a_bypass_can_lead_into_a_trap() {
    assert_finds(
        json!({
            "/objects": [{"id": "chain", "name": "Chain", "type": "Hold"}], "/rooms/0/objects": ["chain"],
            "/rooms/3": {"id": "cell", "name": "Cell", "exits": {"west": {"to": "porch", "door": "chain"}}},
            "/rooms/0/exits/east": {"to": "cell", "door": "chain"},
        }),
        &["one-way trap … while a friend holds it open"],
    );
    let vent = approach("Finesse", 5, json!({"resultType": "BypassPuzzle", "leadsTo": "pit"}));
    assert_finds(
        json!({"/rooms/3": {"id": "pit", "name": "Pit"}, "/puzzles/0/solutions": [vent]}),
        &[r#"puzzle "lock", solutions[0]: one-way trap"#],
    );
}

#[test]
fn lesser_faults_are_warnings() {
    assert_finds(json!({"/puzzles/0/teaching": false}), &["warning … only 1 way at it"]);
    let quiet = approach("Force", 6, json!({"noiseLevel": 1}));
    assert_finds(
        json!({"/puzzles/0/solutions": [quiet]}),
        &["warning … quietly", "warning … at most 5"],
    );
    assert_finds(
        json!({"/puzzles/0/clues": ["vault"], "/puzzles/0/solutions": [approach("Force", 2, json!({}))]}),
        &["warning … a clue is behind its own gate"],
    );
    assert_finds(
        json!({"/rooms/3": {"id": "isle", "name": "Isle"}}),
        &["warning … cannot be reached"],
    );
}

#[test]
fn a_long_dungeon_needs_no_deep_stack() {
    let room = |n: usize| json!({"id": format!("r{n}"), "name": "R", "exits": {"down": format!("r{}", (n + 1) % 5000)}});
    let header = json!({"id": "c", "name": "C", "start": "r0", "goal": "r4999"});
    let verdict =
        verdict(&json!({"dungeon": header, "rooms": (0..5000).map(room).collect::<Value>()}));
    assert_eq!(verdict.report.lines(), [""; 0]);
    let build = crate::rules::character::Build::Tank;
    assert_eq!(crate::prover::walkthrough(&verdict.compiled.world, build).unwrap().len(), 4999);
}
