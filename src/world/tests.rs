//! What packs compile to. Play and proof test the rules' meaning.

use serde_json::{Value, json};

use super::*;
use crate::content::format::Direction;
use crate::content::{self, File};

/// A hall and a yard, with `parts` added to the pack and `hall` to the hall. It need not be sound.
fn compiled(hall: Value, parts: Value) -> World {
    let mut pack = json!({
        "dungeon": {"id": "d", "name": "D", "start": "hall", "goal": "yard"},
        "rooms": [{"id": "hall", "name": "Hall"}, {"id": "yard", "name": "Yard"}],
    });
    pack["rooms"][0].as_object_mut().unwrap().extend(hall.as_object().unwrap().clone());
    pack.as_object_mut().unwrap().extend(parts.as_object().unwrap().clone());
    World::new(content::load(&[File::new("p.json", pack.to_string())]).loaded.dungeon)
}

fn id<T: TypedId>(world: &World, name: &str) -> T {
    world.find(name).unwrap()
}

fn lock(id: &str) -> Value {
    json!({"id": id, "name": id, "combinationData": {"solution": "12"}})
}

fn unmet(world: &World, trigger: Trigger, set: &[Flag]) -> Vec<Flag> {
    world.rule(trigger).unwrap().condition.unmet(&|flag| set.contains(&flag))
}

#[test]
fn an_exit_needs_its_gate_then_its_keeper_then_its_door() {
    let world = compiled(
        json!({"exits": {"north": {"to": "yard", "gate": "master", "door": "chain"}},
               "puzzles": ["part"], "npcs": ["troll"], "objects": ["chain"]}),
        json!({
            "puzzles": [lock("part")],
            "multiPartPuzzles": [{"id": "seal", "name": "Seal", "masterPuzzleId": "master",
                                  "componentPuzzleIds": ["part"]}],
            "riddleNpcs": [{"id": "troll", "name": "Troll", "riddleId": "r",
                            "blocksPassage": true, "blockedDirection": "north"}],
            "objects": [{"id": "chain", "name": "Chain", "type": "Hold"}],
        }),
    );
    let (seal, troll) = (Flag::Completed(id(&world, "seal")), Flag::Solved(id(&world, "troll")));
    let (held, wedged) = (Flag::Held(id(&world, "chain")), Flag::Worked(id(&world, "chain")));
    let north = Trigger::Walk(id(&world, "hall"), Direction::North);
    assert_eq!(unmet(&world, north, &[]), [seal, troll, held, wedged]);
    assert_eq!(unmet(&world, north, &[seal, held]), [troll]);
    assert_eq!(unmet(&world, north, &[seal, troll, wedged]), []);
    assert_eq!(world.destination(north), world.find("yard"));
}

#[test]
fn a_part_waits_for_its_prerequisite_and_for_the_part_before_it() {
    let mut second = lock("second");
    second["prerequisitePuzzleId"] = "other".into();
    let world = compiled(
        json!({"puzzles": ["first", "second", "other"]}),
        json!({
            "puzzles": [second, lock("first"), lock("other")],
            "multiPartPuzzles": [{"id": "seal", "name": "Seal", "requiresOrder": true,
                                  "componentPuzzleIds": ["first", "second"]}],
        }),
    );
    let solved = |name| Flag::Solved(id(&world, name));
    let waits = |name| unmet(&world, Trigger::Solve(id(&world, name)), &[]);
    assert_eq!(waits("second"), [solved("other"), solved("first")]);
    assert_eq!(waits("first"), []);
}

#[test]
fn spawns_have_the_names_that_rooms_have_stored() {
    let effects = json!([{"type": "Message"}, {"type": "SpawnItem", "targetId": "gem"}]);
    let mut part = lock("part");
    part["completionEffects"] = effects.clone();
    let world = compiled(
        json!({"puzzles": ["part"], "objects": ["box"]}),
        json!({
            "items": [{"id": "gem", "name": "Gem"}],
            "puzzles": [part],
            "objects": [{"id": "box", "name": "Box", "type": "Container", "contents": ["gem"],
                         "effects": effects}],
            "multiPartPuzzles": [{"id": "seal", "name": "Seal", "componentPuzzleIds": ["part"],
                                  "completionEffects": effects}],
        }),
    );
    let name = |effect: &Effect| match effect {
        Effect::Spawn(spawn) => Some(spawn.name.to_string()),
        _ => None,
    };
    let names: Vec<_> =
        world.rules.iter().flat_map(|rule| &rule.effects).filter_map(name).collect();
    assert_eq!(names, ["contents box 0", "object box 1", "puzzle part 1", "whole seal 1"]);
}

#[test]
fn what_a_pack_never_defines_keeps_its_name_and_stays_in_the_way() {
    let world = compiled(
        json!({"exits": {"up": {"to": "attic", "gate": "lokc", "door": "dor"}}}),
        json!({}),
    );
    let up = Trigger::Walk(id(&world, "hall"), Direction::Up);
    let lacking = unmet(&world, up, &[]).into_iter().map(|flag| world.name(flag.subject()));
    assert_eq!(lacking.collect::<Vec<_>>(), ["lokc", "dor"]);
    let attic = world.destination(up).unwrap();
    assert_eq!((world.get(attic), world.written(attic).as_str()), (None, "attic"));
}
