use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Noise, and near enough to a move of each sample that many are played.
const TYPED: &str = concat!(
    r"\PC{0,12}|[-+ 0-9a-c,=]{0,8}|[a-c][12] [a-c][12]|[ab23] [-+][123]|[0-9]{4}|[/\\]{9}|tin|wheel|",
    "(sun|moon|star) (gold|lead|iron)|wolf fox hare",
);

fn turned(rows: &[Vec<char>]) -> Vec<Vec<char>> {
    (0..rows[0].len()).map(|x| rows.iter().rev().map(|row| row[x]).collect()).collect()
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn after_any_input_the_state_survives_json_and_can_be_solved(lines in prop::collection::vec(TYPED, 0..24)) {
        for name in SAMPLES {
            let mut table = Table::of(name);
            let solved = lines.iter().any(|line| table.offer(line).is_ok_and(|made| made.verdict == Verdict::Solved));
            let stored = serde_json::to_string(&table.state).unwrap();
            prop_assert_eq!(&serde_json::from_str::<MechanismState>(&stored).unwrap(), &table.state);
            if !solved {
                table.solve();
            }
        }
    }

    #[test]
    fn feedback_counts_each_character_once(code in "[0-3]{5}", guess in "[0-3]{5}") {
        let in_place = code.chars().zip(guess.chars()).filter(|(a, b)| a == b).count();
        let shared: usize = ('0'..='3').map(|c| code.matches(c).count().min(guess.matches(c).count())).sum();
        let made = Table::with("combination", json!({"solution": code})).play(&guess);
        let tag = format!("Feedback: {in_place} in place, {} elsewhere", shared - in_place);
        prop_assert_eq!(made.tags, Vec::from_iter((code != guess).then_some(tag)));
    }

    #[test]
    fn only_the_allowed_symmetries_are_accepted(width in 2..4usize, height in 2..4usize, turns: bool, mirrors: bool) {
        // Every cell differs, so no two symmetries look alike.
        let target: Vec<_> = ('a'..).take(width * height).collect();
        let mut table = Table::with("pattern", json!({
            "targetPattern": String::from_iter(&target), "gridWidth": width, "gridHeight": height,
            "elements": [], "acceptRotations": turns, "acceptReflections": mirrors,
        }));
        for mirrored in [false, true] {
            let mut rows: Vec<_> = target.chunks(width).map(<[char]>::to_vec).collect();
            if mirrored {
                rows.reverse();
            }
            for quarters in 0..4 {
                let allowed = match (mirrored, quarters) {
                    (false, 0) => true,
                    (_, 1 | 3) if width != height => false,
                    (false, _) => turns,
                    (true, 0 | 2) => mirrors,
                    (true, _) => turns && mirrors,
                };
                prop_assert_eq!(table.play(&String::from_iter(rows.concat())).verdict == Verdict::Solved, allowed);
                rows = turned(&rows);
            }
        }
    }

    #[test]
    fn parts_are_never_listed_in_the_order_of_the_answer(steps in prop::collection::btree_set("[a-z]{1,5}", 3..6)) {
        let table = Table::dealt(mechanism(Kind::Sequence, json!({"requiredSequence": steps})), 0);
        prop_assert_ne!(&table.view()["parts"], &json!(steps));
        prop_assert_eq!(table.mechanism.controls().parts.into_iter().collect::<std::collections::BTreeSet<_>>(), steps);
    }

    #[test]
    fn authored_arrows_are_either_refused_or_can_be_cleared(rows in prop::collection::vec("[<>^v.]{3}", 1..4)) {
        let board = mechanism(Kind::Arrow, json!({"rows": rows}));
        if board.validate().is_empty() {
            Table::dealt(board, 0).solve();
        }
    }
}

#[test]
fn nothing_that_players_are_shown_holds_the_answer() {
    for (name, changes, secret) in [
        ("sequence", json!({}), "tinironwheeltiniron"),
        ("combination", json!({"validCharacters": "4231"}), "4231"),
        (
            "pattern",
            json!({"targetPattern": "qqzzzqzqq", "elements": [], "showTargetPattern": false}),
            "qqzzz",
        ),
        ("riddle", json!({}), "wake"),
        ("series", json!({}), "17"),
        ("cipher", json!({}), "lift"),
        ("matching", json!({"decoys": []}), "goldsilvercoldiron"),
        ("arrangement", json!({}), "hareredfoxwolf"),
    ] {
        let mut table = Table::with(name, changes);
        let shown =
            format!("{} {:?} {}", table.view(), table.mechanism.controls(), table.refusal(""));
        assert!(!crate::rules::spelling::squash(&shown).contains(secret), "{name}: {shown}");
    }
}
