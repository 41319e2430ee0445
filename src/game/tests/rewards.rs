use super::*;

fn seal(ordered: bool) -> Party {
    Party::in_hall(json!({
        "puzzles": [lock("red", json!({})), lock("blue", json!({}))],
        "multiPartPuzzles": [{"id": "seal", "name": "Great Seal", "masterPuzzleId": "master", "componentPuzzleIds": ["red", "blue"],
            "requiresOrder": ordered, "rewardId": "hoard"}],
        "rewards": [{"id": "hoard", "legend": 100, "items": ["gem"]}],
        "items": [item("gem", json!({}))],
        "cellar": {"puzzles": ["blue"]},
        "hall": {"exits": {"north": {"to": "yard", "gate": "master"}}},
    }))
}

fn gems(party: &Party) -> u32 {
    ["Ada", "Bo"]
        .iter()
        .map(|name| party.disk.member(Table::id(name)).unwrap().items.count("gem"))
        .sum()
}

#[test]
fn two_parts_solved_in_one_instant_complete_the_whole_once() {
    let mut party = seal(false);
    party.bo("east");
    party.send("Ada", "input 4231");
    party.send("Bo", "input 4231");
    party.settle();
    for name in ["Ada", "Bo"] {
        party.saw(name).has("1/2 parts").once("[MULTI-PART PUZZLE COMPLETE]").once("[+100 Legend]");
    }
    party.restart();
    party.ada("north").has("Yard").lacks("Legend");
    assert_eq!(gems(&party), 1);
}

#[test]
fn a_crash_before_the_coordinator_hears_loses_nothing() {
    let mut party = seal(false);
    party.bo("east; input 4231");
    party.send("Ada", "input 4231");
    party.restart();
    // The coordinator completes it on opening, before anyone has come back in.
    party.saw("Bo").once("[+100 Legend] Great Seal");
    assert_eq!(party.disk.character(Table::id("Bo")).legend, 150);
    assert_eq!(gems(&party), 1);
}

#[test]
fn later_parts_of_an_ordered_whole_wait_their_turn() {
    let mut party = seal(true);
    party.ada("examine seal").has("Blue Lock (not found yet)");
    party.bo("east; input 4231").has("Solve the Red Lock first");
    party.ada("input 4231; north").has("shut by the Great Seal");
    party.bo("input 4231").has("[MULTI-PART PUZZLE COMPLETE]");
    party.saw("Ada").has("The way \"north\" is open");
    party.ada("recap").has("The latest was Great Seal");
}

#[test]
fn loot_drops_once_and_legend_goes_to_all_present_once() {
    let mut party = Party::in_hall(json!({
        "puzzles": [lock("vault", json!({"rewardId": "hoard"}))],
        "rewards": [{"id": "hoard", "legend": 500, "currency": 7, "items": ["key"], "lootTableId": "t"}],
        "lootTables": [{"id": "t", "rolls": 2, "entries": [{"itemId": "gem"}]}],
        "items": [item("gem", json!({})), item("key", json!({"key": true}))],
    }));
    party.send("Ada", "input 4231");
    party.send("Bo", "input 4231");
    party.settle();
    party
        .saw("Ada")
        .has("You receive Gem x2 and 7 coins")
        .has("party pack gains the Key")
        .has("milestone");
    party.saw("Bo").has("solved already").once("[+500 Legend]");
    party.join("Cy", Build::Tank);
    party.saw("Cy").lacks("Legend");
    party.types("Cy", "inventory").has("Key");
    party.bo("raise will; raise will").has("WILL is now 5").has("next milestone comes at 1100");
    assert_eq!(gems(&party), 2);
}

#[test]
fn effects_reach_other_rooms_whether_or_not_anyone_is_there() {
    let effect =
        |kind, target, text| json!({"type": kind, "targetId": target, "description": text});
    let effects = json!([
        effect("OpenDoor", "hatch", "A hatch bangs."),
        effect("RevealSecret", "niche", ""),
        effect("DisableTrap", "dart", ""),
        effect("DisableHazard", "steam", ""),
        merged(effect("SpawnItem", "gem", ""), json!({"roomId": "cellar"}))
    ]);
    for watched in [false, true] {
        let mut party = Party::in_hall(json!({
            "puzzles": [lock("vault", json!({"completionEffects": effects}))],
            "objects": [{"id": "hatch", "name": "Hatch", "type": "Door", "locked": true}, {"id": "niche", "name": "Niche", "hidden": true}],
            "traps": [{"id": "dart", "name": "Dart"}], "hazards": [{"id": "steam", "name": "Steam", "everyTurns": 1}],
            "items": [item("gem", json!({}))],
            "cellar": {"objects": ["hatch", "niche"], "traps": ["dart"], "hazards": ["steam"], "exits": {"down": {"to": "yard", "door": "hatch"}}},
        }));
        party.bo("east; open hatch").has("will not move").has("Steam").lacks("Niche");
        if !watched {
            party.bo("west");
        }
        party.ada("input 4231").has("A hatch bangs.");
        party.saw("Bo").has("A hatch bangs.");
        party.restart();
        party.bo("east; look").has("Niche").has("Gem").lacks("Steam");
        party.rolling(1).bo("take gem; down").has("Yard").lacks("Dart");
        party.restart();
        party.ada("east").lacks("Gem");
    }
}
