use super::*;

fn hall_with(approaches: Vec<Value>) -> Party {
    let mut party = Party::in_hall(json!({
        "puzzles": [merged(gate(approaches), json!({"rewardId": "hoard"}))],
        "rewards": [{"id": "hoard", "items": ["gem"]}],
        "items": [item("wire", json!({})), item("gem", json!({})), item("felt", json!({"insulates": true})), item("bar", json!({"tool": true}))],
        "hall": {"items": [{"id": "wire", "quantity": 3}, "felt", "bar"]},
    }));
    party.ada("take all");
    party
}

/// A door with one approach of each of the five usual kinds.
fn five_ways() -> Party {
    hall_with(vec![
        approach(
            "heave",
            "Force",
            5,
            json!({"timeCost": 3, "noiseLevel": 8, "riskWarning": "May jam", "discoveryHint": "It has a lip."}),
        ),
        approach("rewire", "Finesse", 4, json!({"requiredItem": "wire", "noiseLevel": 2})),
        approach("scout", "Intellect", 3, json!({"resultType": "RevealAlternate"})),
        approach(
            "vent",
            "Finesse",
            4,
            json!({"name": "Squeeze Through Vent", "resultType": "BypassPuzzle"}),
        ),
        approach(
            "override",
            "Bypass",
            3,
            json!({"requiredSpecialization": "Scrap-Tinker", "resourceCosts": {"toolkit_charge": 1}}),
        ),
    ])
}

#[test]
fn the_menu_shows_exact_chances_and_leaves_other_commands_working() {
    let mut party = five_ways();
    party.ada("examine gate").has("It has a lip.");
    party
        .ada("interact gate")
        .has("MIGHT")
        .has("DC 5")
        .has("63%")
        .has("May jam")
        .has("Wire x1")
        .lacks("Override");
    party.bo("interact gate").has("Override").has("87%").has("You need Wire");
    party.bo("say hm; 9; 2").has("hm").has("from 1 to 5").has("You need Wire");
    party.bo("back; 1").has("step back").has("No menu is open");
    party.bo("interact gate; e").has("Cellar");
}

#[test]
fn each_of_the_five_ways_gets_through() {
    for (name, lines) in [
        ("Ada", "force gate"),
        ("Ada", "interact gate; 2"),
        ("Bo", "analyze gate"),
        ("Bo", "bypass gate"),
    ] {
        let mut party = five_ways();
        party
            .rolling(9)
            .types(name, &format!("{lines}; retry"))
            .once("[PUZZLE SOLVED]")
            .has("[+25 Legend]")
            .has("Gem");
        party.ada("north").has("Yard");
    }
}

#[test]
fn a_bypass_takes_one_through_who_opens_it_from_the_far_side() {
    let mut party = five_ways();
    party.rolling(9).bo("squeeze gate").has("Yard").has("opens from this side").lacks("SOLVED");
    party.ada("north").has("shut by");
    party.restart();
    party.bo("open gate").once("[PUZZLE SOLVED]");
    party.saw("Ada").once("[PUZZLE SOLVED]").once("[+25 Legend]").has("Gem");
    party.ada("north").has("Yard");
}

#[test]
fn near_side_and_far_side_at_once_pay_once() {
    let mut party = five_ways();
    party.rolling(9).bo("squeeze vent");
    party.send("Bo", "open gate");
    party.send("Ada", "force gate");
    party.settle();
    party.saw("Ada").once("Legend]").once("You receive Gem");
    party.ada("look").lacks("Gem");
}

#[test]
fn a_tally_is_shared_stored_and_halved_after_three_rolls() {
    let mut party = five_ways();
    party.dice.load([9, 9, 5, 5, 5, 5]);
    party.ada("force gate").lacks("Alert");
    party.saw("Bo").has("Ada").has("2 in all");
    party.restart();
    party.dice.load([9, 5, 5, 5, 5, 5, 5, 5]);
    party.bo("force gate").has("3 in all");
    party.ada("heave gate").has("keeps 1").once("[Alert Level: +1]");
    party.ada("score").has("3 min");
}

#[test]
fn a_failed_try_makes_that_character_wait() {
    let mut party = five_ways().with_waits();
    party.rolling(5).ada("force gate; retry").has("again in 1 second");
    party.wait(1);
    party.rolling(1).ada("retry; analyze gate").has("again in 9 seconds");
    party.rolling(9).bo("analyze gate").has("[PUZZLE SOLVED]");
}

#[test]
fn a_catastrophic_force_fumble_is_stored_capped_and_repairable() {
    let mut party = five_ways();
    party
        .rolling(1)
        .ada("force gate")
        .has("[FUMBLE]")
        .has("DC 9 (was 5)")
        .once("[Alert Level: +2]");
    party.saw("Bo").has("[FUMBLE]").has("Ada").has("[Alert Level: +2]");
    party.restart();
    party.ada("reset gate; interact gate").has("DC 9").has("6%");
    party.ada("1").has("DC 10 (was 9)");
    party.ada("repair gate; i").has("DC 7 (was 10)").has("Wire (2)");
    party.bo("repair gate").has("toolkit charge").has("DC 5 (was 7)");
}

#[test]
fn each_severity_has_its_cost() {
    for (severity, expected) in [
        ("Minor", "loses 1 HP"),
        ("Moderate", "loses 2 HP"),
        ("Severe", "loses 3 HP"),
        ("Severe", "DC 5 (was 3)"),
    ] {
        let mut party =
            hall_with(vec![approach("shove", "Force", 3, json!({"fumbleSeverity": severity}))]);
        party.rolling(1).ada("force gate").has("[FUMBLE]").has(expected).lacks("Alert");
    }
    hall_with(vec![approach("think", "Intellect", 3, json!({}))])
        .rolling(1)
        .ada("study gate")
        .has("[FUMBLE]")
        .lacks("loses")
        .lacks("was");
}

fn risky(archetype: &str, more: Value) -> Value {
    approach("risk", archetype, 3, merged(json!({"fumbleConsequence": "Crack."}), more))
}

#[test]
fn a_broken_pick_eases_force_and_can_reveal_a_hidden_way() {
    let hinges = approach("hinges", "Endurance", 2, json!({"visibility": "Hidden"}));
    let mut party = hall_with(vec![
        hinges,
        risky("Finesse", json!({"fumbleReveals": "hinges"})),
        approach("shove", "Force", 5, json!({})),
    ]);
    party.ada("search; interact gate; endure gate").lacks("Hinges");
    party
        .rolling(1)
        .ada("pick gate")
        .has("Crack.")
        .has("Risk is now DC 6")
        .has("Shove is now DC 4")
        .has("A new way");
    party.restart();
    party.rolling(9).bo("interact gate 3").has("Hinges").has("[PUZZLE SOLVED]");
}

#[test]
fn a_shorted_rig_shocks_until_insulated_and_materials_go_on_fumble_or_success() {
    let mut party = hall_with(vec![risky(
        "JuryRig",
        json!({"requiredItem": "wire", "resourceCosts": {"bar": 1}}),
    )]);
    party.rolling(1).ada("rig gate").has("shorted").has("Used up: Wire.");
    party.ada("retry").has("loses 2 HP");
    party.bo("insulate gate").has("sparks die");
    party
        .rolling(9)
        .ada("retry; i")
        .has("[PUZZLE SOLVED]")
        .lacks("loses")
        .has("Bar")
        .has("Bar, Felt, Gem.");
}

#[test]
fn an_approach_whose_material_the_pack_does_not_define_cannot_be_used() {
    let mut party = hall_with(vec![
        approach("heave", "Force", 5, json!({})),
        approach("splice", "JuryRig", 5, json!({"requiredItem": "moonbeam"})),
    ]);
    party.ada("interact gate").has("moonbeam x1");
    party.rolling(9).ada("rig gate").has("You need moonbeam.").lacks("[PUZZLE SOLVED]");
}

#[test]
fn an_overloaded_toolkit_is_mended_at_a_sanctuary() {
    let mut party = hall_with(vec![risky(
        "Bypass",
        json!({"requiredSpecialization": "scrap tinker", "resourceCosts": {"toolkit_charge": 1}}),
    )]);
    party
        .rolling(1)
        .bo("bypass gate; retry; repair toolkit")
        .has("overloads")
        .has("toolkit is broken")
        .has("only at a sanctuary");
    party.rolling(9).bo("south; north; bypass gate").has("mend and refill").has("[PUZZLE SOLVED]");
}

#[test]
fn any_build_may_take_any_specialisation() {
    let mut party = five_ways();
    party.ada("specialise tinker").has("only at a sanctuary");
    party.ada("south; specialise tinker; north; interact gate").has("Override").has("66%");
}

#[test]
fn destruction_always_gets_there_loudly_and_may_spoil_the_loot() {
    let mut party = hall_with(vec![approach(
        "wreck",
        "Destruction",
        1,
        json!({"hitPoints": 3, "noiseLevel": 10, "spoilsLoot": true}),
    )]);
    party
        .rolling(1)
        .ada("destroy gate; attack gate")
        .has("2 of 3")
        .has("[Alert Level: +2]")
        .has("loses 1 HP")
        .lacks("FUMBLE");
    party.restart();
    party.bo("destroy gate").has("[PUZZLE SOLVED]").has("ruined").lacks("Gem");
    five_ways().ada("destroy gate").has("will not yield that way");
}

#[test]
fn conditional_and_hidden_approaches_show_when_they_should() {
    let mut party = Party::in_hall(json!({
        "puzzles": [merged(gate(vec![
            approach("lever", "JuryRig", 2, json!({"visibility": "Conditional", "requiredItem": "bar"})),
            approach("crawl", "Finesse", 2, json!({"visibility": "Hidden"})),
            approach("chant", "Intellect", 2, json!({"visibility": "Hidden", "revealedBy": "plan"})),
            approach("kick", "Force", 2, json!({"visibility": "Hidden"})),
        ]), json!({"hints": [{"text": "Low down.", "revealsSolution": "kick"}]}))],
        "items": [item("bar", json!({}))], "objects": [{"id": "plan", "name": "Plan"}], "cellar": {"items": ["bar"], "objects": ["plan"]},
    }));
    party.ada("interact gate").lacks("Lever").lacks("Crawl").lacks("Chant").lacks("Kick");
    party.ada("search; hint; east; take bar; x plan; west");
    party.ada("interact gate").has("Lever").has("Crawl").has("Chant").has("Kick");
    party.bo("interact gate").lacks("Lever").has("Chant");
}

#[test]
fn beside_a_mechanism_intellect_gives_a_clue_and_a_way_round_pays_half() {
    let ways = json!([
        approach("shove", "Force", 5, json!({"noiseLevel": 8})),
        approach("ponder", "Intellect", 1, json!({})),
        approach("weaken", "Finesse", 1, json!({"resultType": "ReduceDC", "dcBonus": 2}))
    ]);
    let mut party = Party::in_hall(
        json!({"puzzles": [lock("vault", json!({"solutions": ways, "hints": [{"text": "It starts with 4."}]}))]}),
    );
    party
        .rolling(9)
        .bo("decode vault; retry")
        .has("[HINT REVEALED] It starts with 4.")
        .has("nothing more to learn")
        .lacks("SOLVED");
    party.bo("weaken vault; retry").has("Shove is now DC 3 (was 5)").has("nothing more to learn");
    party.ada("force vault; north; north").has("[+12 Legend]").has("gone round");
}

#[test]
fn a_timed_crossing_is_lost_when_time_runs_out() {
    let mut party =
        hall_with(vec![approach("dash", "Endurance", 4, json!({"timeLimit": 2, "damage": 3}))]);
    party.dice.load([9, 9, 5, 5, 5]);
    party.ada("endure gate").has("loses 3 HP").has("2 turns");
    party.wait(2).has("Time runs out on Dash");
    party.dice.load([9, 9, 5, 5, 5]);
    party.ada("retry").has("2 in all").lacks("SOLVED");
}

#[test]
fn a_side_way_can_lead_somewhere_else() {
    let mut party = hall_with(vec![approach(
        "scout",
        "Intellect",
        1,
        json!({"resultType": "RevealAlternate", "leadsTo": "garden"}),
    )]);
    party.rolling(9).bo("analyze gate");
    party.ada("look; enter way").has("Side Way to Garden").has("[DUNGEON COMPLETE]");
}

#[test]
fn scripts_hear_all_six_events() {
    let hinges = approach("hinges", "Force", 1, json!({"visibility": "Hidden"}));
    let ways = vec![risky("Force", json!({"fumbleReveals": "hinges"})), hinges];
    let mut party = Party::at_start(corridor(json!({"puzzles": [gate(ways)]})));
    let mut views = party.play("Ada", "north");
    views.extend(party.rolling(1).play("Ada", "force gate"));
    views.extend(party.rolling(9).play("Ada", "force hinges"));
    let events = views
        .into_iter()
        .flat_map(|view| if let View::Note(note) = view { note.events } else { Vec::new() });
    let expected = json!([
        {"event": "puzzleDiscovered", "puzzle": "gate", "room": "hall"},
        {"event": "puzzleFumbled", "puzzle": "gate", "solution": "risk"},
        {"event": "solutionPenalized", "puzzle": "gate", "solution": "risk", "dc": 7},
        {"event": "solutionRevealed", "puzzle": "gate", "solution": "hinges"},
        {"event": "puzzleAttempted", "puzzle": "gate", "solution": "risk", "success": false},
        {"event": "puzzleAttempted", "puzzle": "gate", "solution": "hinges", "success": true},
        {"event": "puzzleSolved", "puzzle": "gate", "solution": "hinges", "legend": 25},
    ]);
    assert_eq!(json!(events.collect::<Vec<_>>()), expected);
}
