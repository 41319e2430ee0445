//! Every crew game at every size: nobody is sent another's share, and nobody can hold it up.

use std::collections::{BTreeMap, BTreeSet};

use regex_lite::Regex;

use super::crews::{NAMES, door};
use super::*;
use crate::game::{Leaving, Needs, Order};
use crate::rules::dice::Dice;

const KINDS: [&str; 4] = ["Pilot", "Manual", "Oracles", "CrewGauges"];

/// What only a share's holder may be sent, in a frame or in its text, each with the share's name.
const SECRETS: [&str; 7] = [
    r#""name":"(\w+)","(?:cells|answers|reading)""#,
    r#""spoken":"[^"]*(bats|moths|flames|rats|hornets|ghosts)"#,
    r#""beast":"(\w+)""#,
    r#""(pins)":\["#,
    r"The (\w+) whispers",
    r"(\w+) (?:rises by|falls by|reads \d)",
    r"The (\w+) page guarded it, since",
];

fn secrets(views: &[View]) -> BTreeSet<String> {
    let sent = serde_json::to_string(views).unwrap() + &Screen::of(views).0;
    let found = |pattern| {
        Regex::new(pattern)
            .unwrap()
            .captures_iter(&sent)
            .map(|it| it[1].to_owned())
            .collect::<Vec<_>>()
    };
    SECRETS.into_iter().flat_map(found).collect()
}

#[test]
fn nobody_is_sent_a_share_that_is_not_theirs() {
    for (kind, size) in KINDS.into_iter().flat_map(|kind| (2..=6).map(move |size| (kind, size))) {
        let mut party =
            Party::crew_of(size, door(kind, json!({"stages": 1, "difficulty": "normal"})));
        party.join("Near", Build::Tank);
        party.join("Far", Build::Tank);
        party.types("Near", "north");
        party.types("Far", "watch ada");
        let everyone = [&NAMES[..size], &["Near", "Far"]].concat();
        everyone
            .iter()
            .for_each(|name| party.set_needs(name, Needs { panels: true, ..Needs::default() }));
        let mut lines = vec!["begin", "probe 111", "probe 1111", "unpin 1", "steer wait", "vent"];
        lines.extend([
            "station",
            "x door",
            "solve",
            "interact door",
            "row 1",
            "journal all",
            "recap",
        ]);
        lines.extend(["what now", "show door to party", "look", "x ada"]);
        let mut sent = BTreeMap::<_, Vec<_>>::new();
        for (nth, line) in lines.into_iter().enumerate() {
            for name in &everyone[..if nth < 6 { 1 } else { size + 2 }] {
                sent.entry(*name).or_default().extend(party.play(name, line));
            }
        }
        party.play_stage("hall");
        assert!(party.is_solved("door"));
        let mut claimed = BTreeSet::new();
        for (place, name) in everyone.iter().enumerate() {
            let own = secrets(&[sent.remove(name).unwrap(), party.seen(name)].concat());
            assert_eq!(own.is_empty(), place >= size, "{kind}, {name} of {size}: {own:?}");
            assert!(own.is_disjoint(&claimed), "{kind}, {name} of {size}: {own:?}");
            claimed.extend(own);
        }
    }
}

#[test]
fn a_stage_can_be_finished_whoever_goes_at_any_move() {
    for seed in 0..96 {
        let (dice, kind, size) =
            (&mut Dice::new(seed), KINDS[seed as usize % 4], 1 + seed as usize / 4 % 6);
        let mut party = Party::crew_of(size, door(kind, json!({"stages": 1})));
        party.ada("begin");
        let dealt = party.disk.room("hall").puzzles["door"].mechanism.clone();
        let mut gone = Vec::new();
        for nth in 0.. {
            let name = NAMES[dice.below(size)];
            let bench = |on| Order::Bench { who: Table::id(name), name: name.into(), on };
            let may_go = name != "Ada" && !gone.contains(&name);
            match dice.below(6) {
                0 => party.restart(),
                1 if may_go => party.leave(name, Leaving::Dropped),
                2 if may_go => party.leave(name, Leaving::Quit),
                3 if may_go => _ = party.play(name, "go south"),
                4 if may_go => _ = party.order("Ada", bench(true)),
                _ => {}
            }
            gone.push(name);
            party.pass_turns(2);
            if nth == 0 {
                assert_eq!(party.disk.room("hall").puzzles["door"].mechanism, dealt);
            }
            let Some((name, line)) = party.next_move("hall") else { break };
            party.types(&name, &line).lacks("Attempts").lacks("Only");
        }
        assert!(party.is_solved("door"), "{kind}, seed {seed}");
    }
}
