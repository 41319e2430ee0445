//! Friends on one board of the ladder, and boards left half done.

use super::boards::{moves_for, win};
use super::*;
use crate::game::{Change, Leaving};
use crate::mechanisms::Difficulty::{Easy, Normal};

const ONE_STAR: &str = "1 of 3 stars";

/// Both have a star on level 1. Bo is on Ada's level 2, where she has made the first move.
/// Returns the moves that are left.
fn sharing() -> (Party, Vec<String>) {
    let mut party = Party::at_start(corridor(json!({"cellar": {"sanctuary": true}})));
    win(&mut party, 1, Easy);
    party.bo(&format!("trial; {}", moves_for(1, Easy).join("; ")));
    let mut moves = moves_for(2, Easy);
    party.ada(&format!("trial 2; {}", moves.remove(0)));
    party.bo("trial join ada");
    assert!(moves.len() >= 2);
    (party, moves)
}

/// The board that a line shows.
fn board(party: &mut Party, name: &str, line: &str) -> String {
    party.types(name, line).has("Trial ").0.clone()
}

type Step = fn(&mut Party);

/// Each way for Ada to go, and her way back.
const ABSENCES: [(Step, Step); 6] = [
    (|it| it.leave("Ada", Leaving::Dropped), |it| it.join("Ada", Build::Warrior)),
    (|it| it.leave("Ada", Leaving::Quit), |it| it.join("Ada", Build::Warrior)),
    (|it| it.leave("Ada", Leaving::Quietly), |it| it.join("Ada", Build::Warrior)),
    (|it| drop(it.ada("north")), |it| it.send("Ada", "south")),
    (|it| drop(it.ada("trial leave")), |_| {}),
    (|it| it.restart(), |_| {}),
];

#[test]
fn an_owner_who_comes_back_is_on_the_same_board_and_each_has_a_star() {
    for (go, come_back) in ABSENCES {
        let (mut party, moves) = sharing();
        go(&mut party);
        party.bo(&moves[0]);
        come_back(&mut party);
        party.settle();
        assert_eq!(board(&mut party, "Ada", "trial"), board(&mut party, "Bo", "trial"));
        party.ada(&moves[1..].join("; ")).once("[PUZZLE SOLVED]").has(ONE_STAR);
        party.saw("Bo").has("Ada swaps").has(ONE_STAR);
        party.ada("ladder").lacks("half done");
    }
}

#[test]
fn a_board_won_in_its_owners_absence_pays_them_once() {
    for (go, come_back) in ABSENCES {
        let (mut party, moves) = sharing();
        go(&mut party);
        party.bo(&moves.join("; ")).has(ONE_STAR);
        party.restart();
        come_back(&mut party);
        party.settle();
        party.saw("Ada").once("[PUZZLE SOLVED]").has(ONE_STAR);
        party.restart();
        party.saw("Ada").lacks("SOLVED");
        party.ada("trial").has("Trial 3");
        let is_result = |it: &&Change| matches!(it, Change::Trial { level: 2, team, .. } if *team == ["Ada", "Bo"]);
        assert_eq!(party.disk.trials.iter().filter(is_result).count(), 2);
    }
}

#[test]
fn a_shared_board_waits_while_everyone_is_away() {
    let (mut party, moves) = sharing();
    party.leave("Ada", Leaving::Dropped);
    party.bo(&moves[0]);
    party.leave("Bo", Leaving::Dropped);
    party.restart();
    party.join("Ada", Build::Warrior);
    party.ada(&moves[1..].join("; ")).has(ONE_STAR);
    party.join("Bo", Build::Scholar);
    party.saw("Bo").has("while you were away").has(ONE_STAR);
}

#[test]
fn an_owner_may_play_on_alone_in_another_sanctuary() {
    let (mut party, moves) = sharing();
    party.bo(&moves[0]);
    party.ada(&format!("north; east; trial; {}", moves[1..].join("; "))).has(ONE_STAR);
    party.bo(&moves[1..].join("; ")).has(ONE_STAR);
}

#[test]
fn a_watcher_who_walks_off_has_no_star() {
    let (mut party, moves) = sharing();
    party.bo("trial leave");
    party.ada(&moves.join("; "));
    party.saw("Bo").has("Won by Ada:").lacks("stars");
}

#[test]
fn a_half_done_board_outlasts_another_level_and_a_friends_board() {
    let (mut party, moves) = sharing();
    party.bo("trial 1 normal; twist 2 +1");
    let normal = board(&mut party, "Bo", "trial");
    party.bo(&format!("trial 2; {}; {}", moves_for(2, Easy)[0], moves[0]));
    let easy = board(&mut party, "Bo", "trial");
    party.bo(&format!("trial join ada; {}", moves.join("; "))).has(ONE_STAR);
    party.restart();
    party.bo("ladder").has("normal (half done)").once("easy (half done)");
    assert_eq!(board(&mut party, "Bo", "trial 1 normal"), normal);
    assert_eq!(board(&mut party, "Bo", "trial 2 easy"), easy);
    party.bo("trial restart; ladder").once("half done");
}

#[test]
fn a_thirteenth_board_is_refused_until_one_is_wiped() {
    let mut party = Party::in_gatehouse();
    for level in 1..=12 {
        win(&mut party, level, Easy);
        party.ada(&format!("trial {level} normal; {}", moves_for(level, Normal)[0]));
    }
    party
        .ada("trial 13")
        .has("12 boards half done")
        .has("trial 1 normal restart")
        .lacks("Trial 13");
    party.ada("trial 1 normal restart; trial 13").has("Trial 13");
}

#[test]
fn a_shared_board_as_the_first_release_stored_it_plays_on() {
    let mut party = Party::in_gatehouse();
    let (ada, place) = (Table::id("Ada"), json!({"room": "porch", "sanctuary": "porch", "hp": 70}));
    let spiral = json!({"seams": [".H.O...X", "X..OH..."], "turned": [0, 2, 4], "moves": 1, "seed": 10067564235430909312_u64});
    let trial = json!({"level": 1, "difficulty": "easy", "board": {"Spiral": spiral}, "started": 990_000, "team": ["Ada"]});
    let friend = merged(place, json!({"playing": ada}));
    party.disk.members.insert(ada, merged(friend.clone(), json!({"trial": trial})).to_string());
    party.disk.members.insert(Table::id("Bo"), friend.to_string());
    party.restart();
    party.bo("twist 3 -1");
    party.saw("Ada").has("Bo twists");
    party.ada(&moves_for(1, Easy).join("; ")).has(ONE_STAR).has("10 seconds");
    party.saw("Bo").has(ONE_STAR);
}

#[test]
fn putting_the_clock_back_takes_no_time_off_a_trial() {
    let (mut party, moves) = sharing();
    party.pass_turns(10);
    party.ada(&moves[0]);
    party.now.millis -= 900_000;
    party.ada(&moves[1..].join("; ")).has("60 seconds");
}
