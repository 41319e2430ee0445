//! Deduction boards on doors and on the ladder, and mechanisms that could be tried blindly.

use super::crews::door;
use super::*;
use crate::game::Change;
use crate::mechanisms::Difficulty;
use crate::mechanisms::ladder::TrackWish;

#[test]
fn friends_work_one_board_and_share_its_hints_through_a_restart() {
    let mut party = Party::in_hall(door("Lamps", json!({"rows": ["...", ".4.", "..."]})));
    party.ada("light b1; hint").has("Look at b2").has("[Hint 1/3]");
    party.saw("Bo").has("Ada places a lamp at b1").has("Look at b2");
    party.restart();
    party.bo("hint on door").has("No room to spare");
    party
        .bo("lamp b1 a2; cell b1")
        .has("Cell b1 has a lamp already")
        .has("You place a lamp at a2")
        .has("by Ada");
    party.bo("lamp c2 b3; north").has("[PUZZLE SOLVED]").has("Yard");
    assert_eq!(party.stored().ledger.journal.hints_used(), 1);
}

#[test]
fn cells_with_no_verb_are_asked_about_on_a_door_and_on_the_ladder() {
    let mut party = Party::in_hall(door("Lamps", json!({"rows": ["...", ".4.", "..."]})));
    party.ada("b1 a2").has("lamp b1 a2").lacks("You place");
    party.ada("yes").has("You place");
    party.ada("c2 is dark").lacks("lamp c2");

    let mut party = Party::in_gatehouse();
    party.ada("trial towers; a1 3, b1 4, c1 1").has("tower a1 3, b1 4, c1 1");
    party.ada("reset").has("trial restart");
}

#[test]
fn away_from_a_board_its_verbs_are_everyday_words() {
    Party::in_hall(json!({})).ada("wipe banner; spin banner; undo").lacks("Nothing here takes");
}

#[test]
fn a_mine_hurts_and_is_heard_and_the_floor_can_still_be_crossed() {
    let mut party =
        Party::in_hall(door("Minefield", json!({"rows": ["S.*.", "....", "...*", "...P"]})));
    party.rolling(3).ada("step on c1").has("A mine goes off at c1").has("84/90").has("Alert");
    party.ada("stride c1").has("is a crater");
    party.bo("go d4").has("[PUZZLE SOLVED]");
}

#[test]
fn a_track_is_apart_from_the_ladder_and_a_restart_does_not_wipe_its_hints() {
    let mut party = Party::in_gatehouse();
    party.ada("trial towers 3 normal; hint; hint").has("Towers 3").has("[Hint 2/3]");
    party.bo("trial join ada").has("Towers 3");
    party.bo("trial leave");
    party.ada("trial leave; trial 1; trial towers 3 normal restart");
    let rung = TrackWish::read(&["towers"]).unwrap().or(3, Difficulty::Normal);
    let board = rung.mechanism().deal(rung.level().seed(rung.difficulty));
    let lines: Vec<_> = rung.mechanism().solution(&board).iter().map(ToString::to_string).collect();
    party.ada(&lines.join("; ")).has("with 1 hint").has("2 of 3 stars").has("trial towers 4");
    party.ada("ladder").has("ladder: 2 stars").lacks("★").has("(level 4, 2 stars)");
    assert!(
        matches!(&party.disk.trials[..], [Change::FirstSolve { result, .. }] if result.hints == 1)
    );
}

#[test]
fn wrong_steps_earn_a_wait_from_the_third_which_holds_for_right_ones_too() {
    let steps = json!({"requiredSequence": ["tin", "iron", "lead", "gold"]});
    let mut party = Party::in_hall(door("Sequence", steps)).with_waits();
    party.ada("pull gold; pull tin; pull gold; pull tin; pull lead").lacks("second");
    party.ada("pull tin").has("3 seconds").lacks("correct");
    party.bo("pull tin").has("[Step 1/4 correct]");
    party.wait(1);
    party.ada("pull gold; pull tin").has("6 seconds");
}

#[test]
fn a_wrong_set_of_pairs_stays_to_be_mended() {
    let pairs = json!({"matching": {"pairs": {"sun": "gold", "moon": "silver", "star": "iron"}}});
    let mut party = Party::in_hall(door("Logic", pairs));
    party.ada("match sun = gold, moon = iron, star = silver").has("The pairs stay");
    party.ada("match moon = silver").has("1 symbol still to pair");
    party.ada("match star = iron").has("[PUZZLE SOLVED]");
}

#[test]
fn at_a_trial_the_rules_are_the_boards_and_the_rooms_tip_waits() {
    let mut party = Party::at_start(corridor(json!({"porch": {"tips": [{"text": "Walk on."}]}})));
    party.ada("how does this work").has("Walk on.");
    party.ada("trial lamps");
    party.ada("how does this work").has("Light every cell");
    party.ada("rules").has("Light every cell");
    party.ada("look").lacks("Walk on.");
    party.ada("trial leave; look").has("Walk on.");
}
