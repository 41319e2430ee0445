use super::*;
use crate::game::{Change, Leaving};
use crate::mechanisms::Difficulty;
use crate::mechanisms::ladder::Level;

pub fn moves_for(level: u32, difficulty: Difficulty) -> Vec<String> {
    let mechanism = Level::mixed(level).mechanism(difficulty);
    let state = mechanism.deal(Level::mixed(level).seed(difficulty));
    mechanism.solution(&state).iter().map(ToString::to_string).collect()
}

pub fn win(party: &mut Party, level: u32, difficulty: Difficulty) -> Screen {
    party.ada(&format!("trial {level} {difficulty}; {}", moves_for(level, difficulty).join("; ")))
}

#[test]
fn a_board_on_a_door_is_shared_and_survives_a_restart() {
    let mut party = Party::in_hall(
        json!({"puzzles": [{"id": "door", "name": "Door", "type": "Arrow", "arrowData": {"rows": ["<^<", "^^<"]}}]}),
    );
    party.ada("tap c1").has("b1");
    party.ada("hint").has("no hints");
    party.ada("tap a1 b1");
    party.saw("Bo").has("Ada taps");
    party.restart();
    party.bo("row 1").has("c1");
    party.bo("tap c1 a2 b2 c2; north").has("[PUZZLE SOLVED]").has("Yard");
}

#[test]
fn the_ladder_rotates_unlocks_and_keeps_stars() {
    let mut party = Party::in_gatehouse();
    party
        .ada("trial 2; trial 1 hard; trial 0; trial x")
        .has("Level 2 is locked")
        .has("difficulty is locked");
    party.ada("trial").has("twist");
    party.ada("swap a1 b2").has("twist").lacks("activate");
    win(&mut party, 1, Difficulty::Easy).has("[PUZZLE SOLVED]").has("1 of 3 stars");
    party.ada("trial").has("swap");
    win(&mut party, 2, Difficulty::Easy);
    party.ada("trial").has("tap");
    for (difficulty, stars) in [
        (Difficulty::Easy, 1),
        (Difficulty::Normal, 2),
        (Difficulty::Hard, 3),
        (Difficulty::Expert, 3),
        (Difficulty::Easy, 3),
    ] {
        win(&mut party, 3, difficulty).has(&format!("{stars} of 3 stars"));
    }
    party.restart();
    party.ada("ladder").has(&Level::mixed(4).name());
    assert_eq!(party.disk.character(Table::id("Ada")).stars, [(1, 1), (2, 1), (3, 3)].into());
    assert!(
        party.disk.trials.iter().any(|it| matches!(it, Change::Trial { level: 3, moves: 20, .. }))
    );
}

#[test]
fn everyone_is_dealt_the_same_board_and_only_in_a_sanctuary() {
    let mut party = Party::in_hall(json!({}));
    party.ada("trial").has("sanctuary");
    party.ada("south");
    party.bo("south");
    assert_eq!(party.ada("trial 1 easy").0, party.bo("trial 1 easy").0);
}

#[test]
fn friends_share_a_trial_and_keep_it_when_its_owner_drops() {
    let mut party = Party::in_gatehouse();
    win(&mut party, 1, Difficulty::Easy);
    let moves = moves_for(2, Difficulty::Easy);
    party.ada("trial 2");
    party.bo("trial join ada");
    party.ada(&moves[0]);
    party.saw("Bo").has("Ada swaps");
    party.restart();
    party.leave("Ada", Leaving::Dropped);
    party.bo(&moves[1..].join("; ")).has("[PUZZLE SOLVED]").has("no star");
}

#[test]
fn level_names_do_not_repeat() {
    let names: std::collections::BTreeSet<_> =
        (1..=1000).map(|level| Level::mixed(level).name()).collect();
    assert_eq!(names.len(), 1000);
}
