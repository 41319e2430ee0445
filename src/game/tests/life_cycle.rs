use super::*;

#[test]
fn two_players_finish_the_gatehouse_and_each_sees_the_other() {
    let mut party = Party::in_gatehouse();
    party.ada("north").has("shut by the Bell Frame");
    party.ada("activate tin").has("[Step 1/3 correct]");
    party.saw("Bo").has("Ada").has("[Step 1/3 correct]");
    party.bo("activate lead").has("[Wrong step]");
    party.bo("ring tin bell; activate silver");
    party.restart();
    party.ada("pull lead").once("[PUZZLE SOLVED]").once("[+25 Legend]").has("north");
    party.saw("Bo").once("[PUZZLE SOLVED]").once("[+25 Legend]");
    party.ada("north; input 7 1 4 2; east; north").has("shut by the Iron Tollkeeper");
    party.saw("Bo").has("Tally Lock, solved by Ada").once("[+25 Legend]");
    party.ada("answer Is it rust?").has("[RIDDLE SOLVED]").has("Toll Penny x3").has("[+40 Legend]");
    party
        .rolling(9)
        .ada("north; force gate; north")
        .has("[Alert Level: +1]")
        .once("[DUNGEON COMPLETE]");
    party.saw("Bo").once("[DUNGEON COMPLETE]").has("Sluice Gate");
    assert_eq!(party.disk.character(Table::id("Bo")).legend, 115);
}

#[test]
fn mistakes_and_repeats_cost_no_attempt() {
    let mut party = Party::in_hall(json!({"puzzles": [lock("vault", json!({"maxAttempts": 3}))]}));
    party.ada("examine vault").has("[Attempts: 3/3 remaining]").has("input").has("Unsolved");
    party
        .ada("input 1234")
        .has("[Feedback: 2 in place, 2 elsewhere]")
        .has("[Attempts: 2/3 remaining]");
    party.saw("Bo").has("Ada").has("1-2-3-4").has("[Attempts: 2/3 remaining]");
    party.restart();
    party.bo("input 1-2-3-4").has("tried that already").has("2 in place");
    party.bo("input 12; input 12x4; input; inptu 9999; 999; 9999?").lacks("[Attempts");
    party.bo("examine lock").has("[Attempts: 2/3 remaining]").has("In Progress").lacks("4231");
}

#[test]
fn a_failed_lock_recovers_by_its_own_rule() {
    for (rule, turns, by_hand) in [
        (json!({"resetDelay": 5}), 5, false),
        (json!({"canReset": false}), 50, false),
        (json!({}), 1, true),
    ] {
        let mut party = Party::in_hall(
            json!({"puzzles": [lock("vault", merged(json!({"maxAttempts": 1}), rule))]}),
        );
        party.ada("reset vault").has("has not");
        party.ada("input 1111").has("[Attempts: 0/1 remaining]").has("[PUZZLE FAILED]");
        party.saw("Bo").has("[PUZZLE FAILED]");
        party.restart();
        party.wait(turns - 1);
        party.ada("reset vault; input 4231").has("seized").lacks("[PUZZLE SOLVED]");
        let mut screen = party.wait(1);
        if by_hand {
            screen.lacks("[Attempts");
            screen = party.ada("reset vault");
        }
        screen.has("[Attempts: 1/1 remaining]");
        party.bo("input 4231").has("[PUZZLE SOLVED]");
    }
}

#[test]
fn a_timer_runs_out_while_its_room_is_empty() {
    let mut party = Party::in_hall(
        json!({"puzzles": [lock("vault", json!({"maxAttempts": 1, "resetDelay": 3}))]}),
    );
    party.ada("input 1111; south");
    party.bo("south");
    party.wait(3);
    party.ada("north; input 4231").has("[PUZZLE SOLVED]");
}

#[test]
fn nothing_solves_a_locked_puzzle() {
    let locked =
        json!({"prerequisiteId": "brass", "solutions": [approach("shove", "Force", 1, json!({}))]});
    let mut party = Party::in_hall(
        json!({"puzzles": [lock("vault", locked), lock("brass", json!({}))], "cellar": {"puzzles": ["brass"]}}),
    );
    party
        .rolling(9)
        .ada("input 4231; force vault; interact vault 1; hint")
        .has("Solve the Brass Lock first")
        .lacks("[PUZZLE SOLVED]");
    party.ada("examine vault").has("Locked");
    party.bo("east; input 4231");
    party.saw("Ada").has("The Vault Lock is no longer locked");
    party.ada("input 4231").has("[PUZZLE SOLVED]");
}

#[test]
fn wrong_guesses_earn_a_wait_that_outlasts_a_reconnect_and_slows_nobody_else() {
    let mut party =
        Party::in_hall(json!({"puzzles": [lock("vault", json!({"maxAttempts": 5}))]})).with_waits();
    party.ada("input 1111; input 2222").has("[Attempts: 3/5 remaining]");
    party.leave("Ada", crate::game::Leaving::Dropped);
    party.join("Ada", Build::Warrior);
    party
        .ada("input 3333; input 4231")
        .has("again in 3 seconds")
        .lacks("[Attempts")
        .lacks("SOLVED");
    party.bo("input 5555").has("[Attempts: 2/5 remaining]");
    party.wait(1);
    party.ada("input 3333; input 4444").has("[Attempts: 1/5 remaining]").has("again in 6 seconds");
}

#[test]
fn hints_come_in_order_and_a_miss_helps_the_next_roll() {
    let hints = json!([{"text": "Second.", "order": 2, "revealDC": 10, "revealAttribute": "Intelligence"}, {"text": "First.", "order": 1}]);
    let mut party = Party::in_hall(json!({"puzzles": [lock("vault", json!({"hints": hints}))]}));
    party.ada("examine vault").lacks("First.");
    party.ada("hint").has("[HINT REVEALED] First.");
    party.saw("Bo").has("[HINT REVEALED] First.");
    party.rolling(4).ada("hint vault").has("4 + 4 + 1 = 9 against 10").lacks("Second.");
    party.ada("hint").has("next turn");
    party.restart();
    party.wait(1);
    party.ada("hint").has("4 + 4 + 2 = 10 against 10").has("[HINT REVEALED] Second.");
    party.bo("hint").has("no more hints").has("First.").has("Second.").lacks("[HINT");
    party.bo("south; journal").has("Vault Lock").has("Second.");
}

fn bells(options: Value) -> Value {
    json!({"id": "bells", "name": "Bells", "type": "Sequence", "sequenceData": merged(json!({"requiredSequence": ["tin", "silver", "lead"]}), options)})
}

#[test]
fn another_puzzle_action_breaks_a_consecutive_run_and_talk_does_not() {
    let mut party = Party::in_hall(
        json!({"puzzles": [bells(json!({"requiresConsecutiveSteps": true})), lock("vault", json!({}))]}),
    );
    party.ada("activate tin; say hush; look; input 12; activate silver").has("[Step 2/3 correct]");
    party.bo("input 1111");
    party.ada("activate lead").has("[Wrong step]");
}

#[test]
fn a_slow_sequence_lapses_unless_timers_are_relaxed() {
    let mut party = Party::in_hall(json!({"puzzles": [bells(json!({"maxTurnsBetweenSteps": 2}))]}));
    party.ada("activate tin");
    party.wait(3);
    party.ada("activate silver").has("[Wrong step]");
    party.set_needs("Bo", crate::game::Needs { relaxed: true, ..Default::default() });
    party.ada("activate tin");
    party.wait(7);
    party.ada("activate silver").has("[Step 2/3 correct]");
}

#[test]
fn a_step_may_be_an_object() {
    let steps = json!({"stepObjectIds": {"tin": "cord"}});
    let mut party = Party::in_hall(
        json!({"puzzles": [bells(steps)], "objects": [{"id": "cord", "name": "Red Rope", "type": "Lever"}]}),
    );
    party.ada("pull rope").has("[Step 1/3 correct]");
}

#[test]
fn a_timed_pattern_fades_and_solve_shows_it_again() {
    let data = json!({"targetPattern": "XOOX", "gridWidth": 2, "gridHeight": 2, "elements": ["X", "O"], "patternDisplayDuration": 2});
    let mut party = Party::in_hall(
        json!({"puzzles": [{"id": "grid", "name": "Grid", "type": "Pattern", "patternData": data}]}),
    );
    let shown = |party: &mut Party, line| {
        serde_json::to_string(&party.play("Ada", line)).unwrap().contains(r#""target":["X""#)
    };
    assert!(shown(&mut party, "examine grid"));
    party.wait(3);
    assert!(!shown(&mut party, "examine grid"));
    assert!(shown(&mut party, "solve grid"));
    party.bo("pattern x o o x").has("[PUZZLE SOLVED]");
}

#[test]
fn gauges_that_run_out_of_time_hurt_make_noise_and_restart() {
    let data = json!({"gauges": ["Main"], "valves": [{"name": "a", "effects": [1]}], "timeLimit": 2, "timeoutDamage": 4, "timeoutNoise": 8,
        "stages": [{"start": [2], "target": [4]}, {"start": [5], "target": [3]}]});
    let mut party = Party::in_hall(
        json!({"puzzles": [{"id": "boiler", "name": "Boiler", "type": "Gauges", "gaugesData": data,
        "solutions": [approach("ease", "Finesse", 3, json!({"noiseLevel": 8}))]}]}),
    );
    party.ada("adjust a +2").lacks("FINESSE");
    party.wait(3).has("Ada loses 4 HP").has("Bo loses 4 HP").has("[Alert Level: +1]");
    party.rolling(5).ada("adjust boiler").has("FINESSE");
    party.ada("adjust a +2");
    party.bo("adjust a -2").has("[PUZZLE SOLVED]");
}

#[test]
fn looking_and_talking_write_nothing() {
    let mut party = Party::in_gatehouse();
    let before = party.disk.clone();
    party.ada("look; say hello; emote waves; party hi; examine bell frame; map; journal; score; inventory; xyzzy; north");
    party.restart();
    assert_eq!(party.disk, before);
}
