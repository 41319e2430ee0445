//! Rolling a try, or a destruction, to its end.

use std::time::Duration;

use super::*;

fn at_gate(more: Value) -> Party {
    let smash = json!({"hitPoints": 30, "noiseLevel": 1, "timeCost": 2});
    let ways = vec![
        approach("heave", "Force", 11, json!({"timeCost": 2})),
        approach("smash", "Destruction", 3, merged(smash, more)),
    ];
    Party::in_hall(json!({"puzzles": [gate(ways)]}))
}

fn rolls(views: &[View]) -> usize {
    views.iter().filter(|view| matches!(view, View::Roll(_))).count()
}

/// How many rolls Ada sees in each of these seconds.
fn rolls_by_second(party: &mut Party, seconds: usize) -> Vec<usize> {
    let second = |_| {
        party.pass(Duration::from_secs(1));
        party.settle();
        rolls(&party.seen("Ada"))
    };
    (0..seconds).map(second).collect()
}

#[test]
fn it_comes_to_the_same_as_rolling_by_hand() {
    let outcome = |lines: &str| {
        let mut party = at_gate(json!({}));
        party.rolling(2).ada(lines);
        assert!(party.is_solved("gate"));
        (party.stored().ledger.minutes, party.disk.member(Table::id("Ada")).unwrap().hp)
    };
    let by_hand = outcome(&format!("destroy gate{}", "; retry".repeat(29)));
    assert_eq!(by_hand, (60, 30));
    // Without waits, one input still makes only so many rolls.
    assert_eq!(outcome("persist destroy gate; persist"), by_hand);
}

#[test]
fn it_keeps_the_waits_and_ends_with_the_try() {
    let mut party = at_gate(json!({})).with_waits();
    party.rolling(5).ada("interact gate; persist 1").has("You keep at Heave.");
    assert_eq!(rolls_by_second(&mut party, 4), [1, 1, 0, 0]);
    // A failed try's wait of six seconds has four to run.
    party.ada("persist").has("You keep at Heave.");
    assert_eq!(rolls_by_second(&mut party, 7), [0, 0, 0, 1, 1, 1, 0]);
}

#[test]
fn looking_and_talking_leave_it_going_and_anything_else_stops_it() {
    let mut party = at_gate(json!({})).with_waits();
    party.rolling(2).ada("persist gate 2; look; say heave; examine gate").lacks("You stop");
    assert_eq!(rolls_by_second(&mut party, 4), [0, 1, 0, 1]);
    party.ada("back").has("You stop rolling.");
    assert_eq!(rolls_by_second(&mut party, 3), [0, 0, 0]);
    party.ada("persist;south").has("The rest of that line was not done.");
    party.ada("south").has("You stop rolling.").has("Porch");
    assert_eq!(rolls_by_second(&mut party, 3), [0, 0, 0]);
}

#[test]
fn it_stops_at_low_hp_and_at_a_warden() {
    let mut party = at_gate(json!({"damage": 10}));
    party.rolling(2).ada("persist destroy gate").has("(20/90)").has("badly hurt").lacks("(10/90)");

    let mut party = at_gate(json!({"noiseLevel": 9, "hitPoints": 200, "timeCost": 6})).with_waits();
    party.rolling(2).ada("persist destroy gate");
    party.wait(8).has("stalks into the room").once("You stop rolling: it is not safe");
}

#[test]
fn it_needs_an_approach_and_ends_when_its_roller_or_its_puzzle_goes() {
    let mut party = at_gate(json!({})).with_waits();
    party.ada("persist gate 9; persist 99999999999999999999; persist").lacks("You keep at");
    party.rolling(2).ada("persist destroy gate");
    party.leave("Ada", crate::game::Leaving::Dropped);
    party.rolling(2).bo("persist destroy gate");
    party.join("Ada", Build::Warrior);
    party.rolling(10).ada("persist force gate");
    rolls_by_second(&mut party, 6);
    assert!(party.is_solved("gate"));
    party.saw("Bo").lacks("already");
}

#[test]
fn a_word_of_an_approachs_name_picks_it_and_a_blow_is_priced_as_one() {
    for line in ["persist smash", "persist smash gate", "persist pieces"] {
        let mut party = at_gate(json!({"name": "Smash it to pieces"})).with_waits();
        party.ada("interact gate").once("2 minutes a blow");
        party.rolling(2).ada(line).has("You keep at Smash it to pieces.");
    }
    let mut party = at_gate(json!({"name": "Force it apart"})).with_waits();
    party.rolling(5).ada("persist force gate").has("You keep at Heave.");
}

#[test]
fn it_stops_as_a_warden_enters_and_does_not_begin_beside_one() {
    let mut party = at_gate(json!({"noiseLevel": 9, "hitPoints": 200, "timeCost": 9})).with_waits();
    party.rolling(2).ada("persist destroy gate");
    let entry = (0..30).map(|_| party.wait(1)).find(|it| it.0.contains("stalks into")).unwrap();
    entry.once("You stop rolling: it is not safe").lacks("strikes");
    let reply = party.play("Ada", "persist");
    assert_eq!(rolls(&reply), 0);
    Screen::of(&reply).has("not safe to keep rolling").lacks("You keep at");
}
