//! Powers and their record, mutes, waits, and the party's list.

use super::keepers::keeper;
use super::*;
use crate::game::{Change, Leaving, Needs, Order};

fn mute_bo(on: bool) -> Order {
    Order::Mute { who: Table::id("Bo"), name: "Bo".into(), on }
}

fn bench_bo(on: bool) -> Order {
    Order::Bench { who: Table::id("Bo"), name: "Bo".into(), on }
}

fn with_vault() -> Party {
    let loud = approach("heave", "Force", 3, json!({"noiseLevel": 9}));
    Party::in_hall(
        json!({"puzzles": [lock("vault", json!({"maxAttempts": 5, "solutions": [loud]}))]}),
    )
}

impl Party {
    fn orders(&mut self, order: Order) -> Screen {
        Screen::of(&self.order("Ada", order))
    }

    #[track_caller]
    fn stores_nothing(&mut self, step: impl FnOnce(&mut Self) -> Screen) -> Screen {
        self.is_disk_locked = true;
        let screen = step(self);
        self.is_disk_locked = false;
        screen.lacks("could not be saved");
        screen
    }
}

#[test]
fn an_order_that_would_change_nothing_says_so_and_stores_nothing() {
    let mut party = with_vault();
    for (order, reply) in [
        (Order::Calm, "The alert is at 0 already."),
        (Order::Restore("vault".into()), "as good as new already"),
        (Order::Skip("nothing".into()), "No puzzle"),
        (Order::Pause(false), "The delve is not paused."),
        (mute_bo(false), "Bo is not muted."),
        (bench_bo(false), "Bo is not benched."),
    ] {
        party.stores_nothing(|it| it.orders(order)).has(reply);
    }
    party.ada("input 1111");
    party.rolling(1).ada("force vault").has("Alert Level");
    let restore = Order::Restore(String::new());
    for order in [Order::Calm, restore, mute_bo(true), bench_bo(true), Order::Pause(true)] {
        party.orders(order.clone()).lacks("already");
        party.stores_nothing(|it| it.orders(order)).has("already");
    }
}

#[test]
fn a_command_that_changes_nothing_stores_nothing() {
    let pattern = json!({"gridWidth": 2, "gridHeight": 2, "targetPattern": "#..#", "showTargetPattern": true, "patternDisplayDuration": 3});
    let mut party = Party::in_hall(json!({
        "hall": {"sanctuary": true},
        "puzzles": [{"id": "tiles", "name": "Tiles", "type": "Pattern", "patternData": pattern}],
    }));
    let lines = ["specialise tinker", "hide", "search", "solve tiles", "trial 1", "trial restart"];
    for line in lines.into_iter().chain(["trial leave", "rest", "examine tiles"]) {
        party.ada(line).lacks("not a command");
        party.stores_nothing(|it| it.ada(line));
    }
}

#[test]
fn a_power_is_recorded_with_its_effect_and_by_its_targets_own_name() {
    let mut party = with_vault();
    party.is_disk_locked = true;
    party.orders(mute_bo(true)).has("could not be saved");
    party.is_disk_locked = false;
    party.pass_turns(1);
    party.orders(mute_bo(true));
    party.orders(Order::Skip("VAU".into()));
    let power = |power, target: &str| Change::Power {
        actor: "Ada".into(),
        power,
        target: Some(target.into()),
    };
    let expected = [
        Change::Muted { who: Table::id("Bo"), by: Some(Table::id("Ada")) },
        power("mute", "Bo"),
        power("skip", "Vault Lock"),
        Change::Unranked { by: "Ada".into(), power: "skip" },
    ];
    assert_eq!(party.disk.orders, expected);
}

#[test]
fn a_muted_player_may_answer_and_nobody_else_gets_the_words() {
    let mut party = keeper("ApplyPenalty");
    party.set_needs("Ada", Needs { panels: true, ..Needs::default() });
    party.bo("answer early rudeness");
    party.ada("journal").has("early rudeness");
    party.orders(mute_bo(true));
    party.bo("answer late rudeness").has("late rudeness");
    party.bo("answer late rudeness").has("tried that already");
    party.bo("answer silense; answer SiLeNcE").has("[RIDDLE SOLVED]");
    let seen = party.seen("Ada");
    Screen::of(&seen).has("Bo makes a guess.").has("[RIDDLE SOLVED]");
    Screen(format!("{seen:?}")).lacks("rudeness").lacks("silense").lacks("SiLeNcE");
}

#[test]
fn a_muted_players_codes_leave_the_journal_and_the_puzzle() {
    let dials = json!({"solution": "OPEN", "validCharacters": "ABCDEFGHIJKLMNOPQRSTUVWXYZ"});
    let mut party =
        Party::in_hall(json!({"puzzles": [lock("vault", json!({"combinationData": dials}))]}));
    party.bo("input DOLT");
    party.ada("input MINE");
    party.orders(mute_bo(true));
    party.bo("input FOOL");
    party.saw("Ada").has("Bo makes a guess").lacks("FOOL");
    party.restart();
    party.ada("journal; examine vault").has("MINE").lacks("DOLT").lacks("FOOL");
}

#[test]
fn putting_the_clock_back_lengthens_no_wait_and_foils_no_order() {
    let mut party = with_vault().with_waits();
    party.ada("input 1111; input 2222; input 3333").has("again in 3 seconds");
    party.rolling(1).ada("force vault; retry").has("roll again in");
    party.now.millis -= 900_000;
    party.ada("input 3333").has("[Attempts: 2/5");
    party.orders(Order::Calm);
    party.ada("score").has("0/10");
    party.rolling(9).ada("force vault").has("[PUZZLE SOLVED]");
}

#[test]
fn a_noise_after_calm_counts_although_the_clock_was_put_back() {
    let mut party = with_vault();
    party.rolling(1).ada("force vault").has("Alert Level");
    party.now.millis -= 900_000;
    party.orders(Order::Calm);
    party.ada("retry").has("Alert Level").lacks("stands at 0");
}

#[test]
fn the_party_lists_those_online_first_and_held_seats_lapse() {
    let mut party = Party::in_gatehouse();
    for number in 0..38 {
        party.join(&format!("Away{number}"), Build::Tank);
        party.leave(&format!("Away{number}"), Leaving::Dropped);
    }
    party.pass_turns(20);
    party.join("Away0", Build::Tank);
    (0..10).for_each(|number| party.join(&format!("Here{number}"), Build::Tank));
    party.saw("Ada").has("Here9 joins");
    let list = party.ada("party");
    let (online, held) = list.0.split_once("seat held").unwrap();
    assert_eq!((online.matches("Here").count(), held.matches("Here").count()), (10, 0));
    party.pass_turns(29);
    party.ada("party").has("seat held");
    party.pass_turns(1);
    party.ada("party").lacks("seat held").has("Away0");
    (10..45).for_each(|number| party.join(&format!("Here{number}"), Build::Tank));
    party.ada("party").has("And 7 more online.");
}
