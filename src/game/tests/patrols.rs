//! Patrols, being seen, and lures.

use super::*;
use crate::game::Needs;
use crate::game::view::Panel;

/// The patrol is in the yard for turns 0 to 4, the hall from 5, the cellar from 10, and the hall
/// again from 15. Ada stands in the hall, and Bo in the porch.
fn patrolled() -> Party {
    let heave = approach("heave", "Force", 5, json!({"noiseLevel": 8, "fumbleSeverity": "None"}));
    let mut party = Party::at_start(corridor(json!({
        "patrols": [{"id": "watch", "route": ["yard", "hall", "cellar"]}],
        "puzzles": [lock("brass", json!({})), gate(vec![heave])],
    })));
    party.ada("north");
    party
}

#[test]
fn the_map_shows_only_what_has_been_seen_of_a_route() {
    let mut party = patrolled();
    party
        .ada("map")
        .has("{@@}")
        .has("The Rust Warden walks somewhere unseen, Hall, somewhere unseen, and back.")
        .has("It is in the room north from Hall, and goes to Hall in 5 turns (30 seconds).")
        .lacks("Yard")
        .lacks("Cellar");
    party.ada("look").has("(a warden is there)");
    party.ada("east");
    party.wait(7);
    party.ada("map").has("< 1>").has("It is in Hall, and goes to Cellar in 3 turns");
    let spoken = Profile { reader: true, ..Profile::PLAIN };
    let map = render::text(&party.play("Ada", "map")[0], spoken);
    assert!(map.contains("goes to Cellar in 3 turns") && !map.contains("< 1>"), "{map}");
}

#[test]
fn a_room_is_warned_and_whoever_keeps_still_is_left_alone() {
    let mut party = patrolled();
    party.rolling(1).wait(2).lacks("Steps");
    party.wait(1).once("Steps to the north: the Rust Warden will be here in 2 turns");
    party.wait(2).once("walks in, for 5 turns").has("Keep still");
    party.ada("look; examine warden; input 1111; input 4231").has("Rust Warden").lacks("loses");
    party.wait(5).once("The Rust Warden walks east.").lacks("strikes");
    party.ada("score").has("0/10");
    party.saw("Bo").lacks("Steps");
}

#[test]
fn a_round_writes_nothing_and_survives_a_restart() {
    let mut party = patrolled();
    let stored = |party: &Party| (party.stored().ledger, party.disk.member(Table::id("Ada")));
    let before = stored(&party);
    party.wait(46).has("walks in");
    assert!(stored(&party) == before);
    party.restart();
    party.ada("map").has("It is in the room north from Hall");
}

#[test]
fn walking_in_or_out_is_seen_unless_from_hiding() {
    let mut party = patrolled();
    party.wait(5);
    party.saw("Bo").has("The Rust Warden is now in the room to the north.");
    party
        .rolling(2)
        .bo("north;look")
        .has("sees you walk in")
        .has("+2")
        .has("Bo loses 4 HP")
        .has("not done");
    party.bo("south").lacks("sees you");
    party.rolling(6).ada("hide; south").has("Porch").lacks("sees you");
    party.ada("journal").once("Bo was seen by the Rust Warden, in Hall (+2)");

    let mut party = patrolled();
    party.wait(5);
    party.ada("east").has("sees you leave").has("+2");
}

#[test]
fn a_noisy_roll_is_noticed_and_its_roller_is_struck_each_turn() {
    let mut party = patrolled();
    party.wait(5);
    party.rolling(1).ada("force gate").has("rounds on you");
    party.rolling(2).wait(1).has("Ada loses 4 HP");
}

#[test]
fn a_long_walk_stops_short_of_a_warden() {
    let mut party = patrolled();
    party.ada("east; west; south");
    party.wait(10);
    party.ada("go to cellar").has("a warden is in the next room").lacks("sees you");
}

#[test]
fn a_careless_walker_is_never_hunted_or_downed() {
    let mut party = patrolled();
    for _ in 0..150 {
        party.rolling(3).ada("east; west").lacks("is down");
        party.wait(1).lacks("is down").lacks("Alerted");
    }
    party.ada("score").has("45/90");
    assert_eq!(party.stored().ledger.alert.peak(), 5);
}

#[test]
fn a_patrol_that_is_driven_off_comes_back() {
    let mut party = patrolled();
    party.wait(5);
    party.rolling(6).ada("attack").has("rounds on you").has("reels away").lacks("walks away");
    party.ada("map").has("It has been driven off, and comes back to Hall in 10 turns");
    party.wait(10).has("will be here in 2 turns").has("walks in");
}

#[test]
fn a_lure_draws_wardens_and_covers_a_friend_for_as_long_as_its_maker_stays() {
    let mut party = patrolled();
    party.bo("lure").has("No warden enters a sanctuary");
    party.bo("north; east; lure the warden").has("tremendous racket").has("+3");
    party.saw("Ada").has("Bo makes a racket in Cellar");
    party.ada("lure").has("drawn to one racket already, for 10 turns");
    party.rolling(2).wait(6).lacks("will be here");
    party.saw("Bo").has("walks in").has("Bo loses 4 HP");
    party.restart();
    party.ada("map").has("It has been lured to Cellar");
    party.rolling(1).ada("force gate").has("The racket covers the noise.").lacks("Alert Level");
    party.rolling(6).bo("hide");
    party.rolling(1).ada("force gate").has("Alert Level: +2");
}

#[test]
fn whoever_lures_can_be_downed() {
    let mut party = patrolled();
    party.bo("north; east; lure");
    party.dice.load([[1, 1, 6, 6]; 40].concat());
    party.wait(9).has("Bo is down in Cellar");
}

#[test]
fn a_far_viewers_map_follows_the_patrol() {
    let mut party = patrolled();
    party.ada("east; west; south");
    party.set_needs("Bo", Needs { panels: true, ..Needs::default() });
    party.seen("Bo");
    party.pass_turns(10);
    let places = party.seen("Bo").into_iter().filter_map(|view| match view {
        View::Panel { panel } => match &*panel {
            Panel::Map(map) => map.patrols[0].at.clone(),
            _ => None,
        },
        _ => None,
    });
    let mut places: Vec<_> = places.collect();
    places.dedup();
    assert_eq!(places, ["hall", "cellar"]);
}

#[test]
fn a_warden_on_its_way_to_a_lure_spares_the_friend_and_is_told_from_the_patrol() {
    let mut party = patrolled();
    party.rolling(1).ada("force gate; force gate").has("the roused Rust Warden stirs");
    party.rolling(6).bo("north; east; lure");
    party.saw("Ada").has("The roused Rust Warden is hunting Bo.");
    let entry = (0..9).map(|_| party.wait(1)).find(|it| it.0.contains("stalks into")).unwrap();
    entry.has("The roused Rust Warden stalks").has("It is after Bo").lacks("strikes");
    party.rolling(1).ada("force gate").has("covers the noise").lacks("rounds on").lacks("strikes");
    party.rolling(6).wait(1).lacks("strikes at Ada");
    party.saw("Bo").has("stalks into").lacks("takes no notice");
}
