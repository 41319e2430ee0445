//! Every clue set allows exactly one answer, shown by trying all of them.

use super::deduction::{ClueStatement, Deduction};
use super::series::SeriesRule;
use super::*;
use crate::generator::ingredients::INGREDIENTS;
use crate::mechanisms::logic::Logic;

/// Runs `test` with a few seeds at each tier.
fn at_every_tier(seeds: u64, mut test: impl FnMut(&mut Dice, &Tier)) {
    for tier in &INGREDIENTS.balance.tiers {
        (0..seeds).for_each(|seed| test(&mut Dice::new(seed), tier));
    }
}

/// Every list of `length` numbers from `low` to `high`.
fn tuples(length: usize, low: usize, high: usize) -> Vec<Vec<usize>> {
    let base = high - low + 1;
    let digits = |n: usize| (0..length as u32).map(|at| low + n / base.pow(at) % base).collect();
    (0..base.pow(length as u32)).map(digits).collect()
}

fn permutations(length: usize) -> Vec<Vec<usize>> {
    let all = tuples(length, 0, length - 1).into_iter();
    all.filter(|tuple| (0..length).all(|value| tuple.contains(&value))).collect()
}

fn allowed<'a>(statements: &[ClueStatement], space: &'a [Vec<usize>]) -> Vec<&'a Vec<usize>> {
    space.iter().filter(|guess| statements.iter().all(|statement| statement.holds(guess))).collect()
}

/// The statements from `needed` on must each be indispensable, or a note could be left unread.
fn assert_unique(Deduction { answer, statements }: Deduction, space: &[Vec<usize>], needed: usize) {
    assert_eq!(allowed(&statements, space), [&answer], "{statements:?}");
    assert!(statements.len() >= 2, "{statements:?} cannot be shared between two notes");
    for spare in needed..statements.len() {
        let rest = [&statements[..spare], &statements[spare + 1..]].concat();
        assert!(allowed(&rest, space).len() > 1, "{:?} is not needed", statements[spare]);
    }
}

#[test]
fn orders_and_matchings_follow_uniquely() {
    for things in 3..=6 {
        let space = permutations(things);
        for seed in 0..40 {
            let dice = &mut Dice::new(seed);
            let order = Deduction::order(dice, things);
            assert!(!order.answer.is_sorted(), "the description would list the answer");
            assert_unique(order, &space, 0);
            assert_unique(Deduction::matching(dice, things), &space, 0);
        }
    }
}

#[test]
fn codes_follow_uniquely() {
    at_every_tier(20, |dice, tier| {
        let space = tuples(tier.dials, 1, tier.digits);
        assert_unique(Deduction::code(dice, tier.dials, tier.digits), &space, 0);
    });
}

#[test]
fn lamp_patterns_follow_uniquely() {
    for (grid, seeds) in [([3, 2], 30), ([3, 3], 30), ([4, 3], 20), ([4, 4], 6)] {
        let space = tuples(grid[0] * grid[1], 0, 1);
        for seed in 0..seeds {
            assert_unique(Deduction::lamps(&mut Dice::new(seed), grid), &space, grid[0] + grid[1]);
        }
    }
}

#[test]
fn no_second_rule_continues_a_series_differently() {
    at_every_tier(12, |dice, tier| {
        let Some(Logic::Series(series)) = series::series(dice, tier).data.logic_data else {
            panic!("not a series");
        };
        let shown: Vec<u32> = series.terms.iter().map(|term| term.parse().unwrap()).collect();
        let rules = (0..400).map(|n| (n / 20, n % 20)).flat_map(|(a, b)| {
            let (lead, weave) = (shown[1] - shown[0], SeriesRule::Weave(shown[1], a, b));
            let plain = [SeriesRule::Add(a), SeriesRule::Alternate(a, b), SeriesRule::Widen(a, b)];
            plain.into_iter().chain([
                SeriesRule::SumOfTwo(lead),
                SeriesRule::Scale(a % 10, b),
                weave,
            ])
        });
        let fitting = rules.map(|rule| rule.terms(shown[0])).filter(|t| t.starts_with(&shown));
        let mut next: Vec<_> = fitting.map(|terms| terms[6].to_string()).collect();
        next.dedup();
        assert_eq!(next, series.accepted_answers, "{shown:?}");
    });
}

#[test]
fn a_signature_fixes_its_cipher() {
    use crate::mechanisms::{Rules, Viewer, logic::LogicView};
    at_every_tier(12, |dice, tier| {
        let made = cipher(dice, tier, "quiz the fox");
        let logic = made.data.logic_data.unwrap();
        let LogicView::Cipher { ciphertext, .. } = logic.view(&logic.deal(0), Viewer::ANYONE, 0)
        else {
            panic!("not a cipher");
        };
        let capitals = |word: &&str| word.len() > 1 && word.bytes().all(|c| c.is_ascii_uppercase());
        let crib: Vec<_> = made.clues[1].split([' ', ',', '.']).filter(capitals).collect();
        let write = |text: &str, (step, start): (u32, u32)| -> String {
            let letter =
                |c: u8| char::from(b'A' + ((u32::from(c - b'A') * step + start) % 26) as u8);
            text.bytes().map(|c| if c == b' ' { ' ' } else { letter(c) }).collect()
        };
        let alphabets = (0..26).flat_map(|start| [(1, start), (25, start)]);
        let fitting = alphabets.filter(|&alphabet| write(crib[0], alphabet) == crib[1]);
        let written: Vec<_> = fitting.map(|alphabet| write("QUIZ THE FOX", alphabet)).collect();
        assert_eq!(written, [ciphertext.to_uppercase()]);
    });
}

#[test]
fn gauges_have_one_setting() {
    at_every_tier(4, |dice, tier| {
        let made = gauges::gauges(dice, tier, &INGREDIENTS.controls[&PuzzleForm::Gauges][0]);
        let gauges = made.data.gauges_data.unwrap();
        let settings = tuples(gauges.valves.len(), 0, 8);
        for stage in &gauges.stages {
            let reaches = |turns: &&Vec<usize>| {
                (0..stage.start.len()).all(|gauge| {
                    let valves = gauges.valves.iter().zip(*turns);
                    let moved: i32 =
                        valves.map(|(v, &by)| v.effects[gauge] * (by as i32 - 4)).sum();
                    stage.start[gauge] as i32 + moved == stage.target[gauge] as i32
                })
            };
            assert_eq!(settings.iter().filter(reaches).count(), 1);
        }
    });
}
