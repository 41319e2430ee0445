use super::*;
use crate::rules::odds::{Tally, percent};

/// Ada's fumbles in the hall raise the alert by 2 each.
fn after_fumbles(fumbles: usize) -> Party {
    let mut party = Party::in_hall(
        json!({"puzzles": [gate(vec![approach("heave", "Force", 5, json!({"noiseLevel": 8, "fumbleSeverity": "None"}))])]}),
    );
    party.bo("south");
    for _ in 0..fumbles {
        party.rolling(1).ada("force gate");
    }
    party
}

#[test]
fn the_room_hears_who_and_the_delve_hears_the_band() {
    after_fumbles(1).saw("Bo").lacks("Alert").lacks("Suspicious");
    let mut party = after_fumbles(2);
    party.saw("Bo").once("now Suspicious").lacks("[Alert Level");
    party.bo("journal").has("Ada fumbled Heave on the Iron Gate, in Hall (+2)");
}

#[test]
fn the_alert_falls_by_one_every_ten_quiet_turns_and_survives_a_restart() {
    let mut party = after_fumbles(2);
    party.ada("south");
    party.wait(19).lacks("Calm").lacks("loses");
    party.restart();
    party.ada("score").has("3/10");
    party.wait(10).once("now Calm");
}

#[test]
fn a_warden_walks_to_the_noise_and_hurts_those_who_do_not_hide() {
    let mut party = after_fumbles(2);
    party.rolling(2).wait(8).has("stalks into the room").has("Ada loses 4 HP");
    party.restart();
    party.rolling(6).ada("look; hide").has("Rust Warden").has("You hide");
    party.rolling(2).wait(3).lacks("loses");
    party.saw("Bo").lacks("stalks").lacks("loses");
    party.rolling(6).ada("attack; look").has("reels away");
    party.wait(9).lacks("stalks");
}

#[test]
fn an_alerted_warden_hunts_and_an_alarm_brings_more() {
    let mut party = after_fumbles(3);
    party.rolling(6).ada("east");
    party.wait(7).has("stalks into the room");
    let mut party = after_fumbles(5);
    party.rolling(6).wait(8);
    party.ada("look").has("Rust Warden (3)");
    party.ada("south").has("Porch");
    party.wait(3).lacks("stalks");
}

#[test]
fn an_alarm_spares_a_reader_and_falls_on_walkers_and_the_noisy() {
    let mut party = after_fumbles(5);
    party.bo("north");
    party.rolling(3).wait(9).has("Ada is down");
    party.saw("Bo").has("stalks into the room").has("Keep still").lacks("Bo loses");
    party.rolling(3).bo("south").has("sees you leave").has("Bo loses 6 HP");
}

#[test]
fn only_one_helper_counts_on_a_way_round_a_mechanism() {
    let ways = json!({"solutions": [approach("prise", "Force", 5, json!({}))]});
    let puzzles = [lock("brass", ways), gate(vec![approach("heave", "Force", 5, json!({}))])];
    let mut party = Party::in_hall(json!({"puzzles": puzzles}));
    party.bo("assist ada").lacks("Only one");
    for name in ["Cy", "Di"] {
        party.join(name, Build::Mystic);
        party.types(name, "north; assist ada").has("Only one helper's die counts");
    }
    for (puzzle, dice) in [("brass", 7), ("gate", 9)] {
        let chance = percent(Tally::default().chance(dice, 5));
        party.ada(&format!("interact {puzzle}")).has(&format!("{chance}%"));
        let shown = party.rolling(5).play("Ada", "1");
        let rolled =
            |view: &View| matches!(view, View::Roll(it) if it.faces.len() == dice as usize);
        assert!(shown.iter().any(rolled), "{shown:?}");
    }
}

#[test]
fn nothing_hurts_once_the_dungeon_is_complete() {
    let heave = approach("heave", "Force", 5, json!({"noiseLevel": 8, "fumbleSeverity": "None"}));
    let mut party = Party::in_hall(json!({
        "puzzles": [gate(vec![heave])],
        "hazards": [{"id": "fumes", "name": "Fumes", "everyTurns": 1, "damage": "1d2"}],
        "patrols": [{"id": "round", "route": ["hall", "yard"]}],
        "dungeon": {"endings": [{"room": "cellar", "text": "Out."}]},
    }));
    for _ in 0..3 {
        party.rolling(1).ada("force gate");
    }
    party.rolling(2).wait(1).has("Ada loses");
    party.bo("east").has("Out.");
    party.wait(40).lacks("loses").lacks("Fumes").lacks("arden");
    party.restart();
    party.wait(10).lacks("loses");
    party.ada("look").lacks("arden");
}
