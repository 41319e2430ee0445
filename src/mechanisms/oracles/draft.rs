//! Drafting oracles: a code is chosen, and then rules that it passes are swapped about until it
//! alone passes them all and none of them is spare.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::questions::{Question, TOP, codes};
use crate::mechanisms::Difficulty;
use crate::mechanisms::crew::{ATTEMPTS, one_of};
use crate::rules::dice::Dice;

const SWAPS: usize = 24;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Oracle {
    pub question: Question,
    pub answer: usize,
    /// The questions whose rules its holder is shown. One of them is `question`.
    pub card: Vec<Question>,
}

impl Oracle {
    pub fn passes(&self, code: &[u8]) -> bool {
        self.question.answer(code) == self.answer
    }
}

/// A bit for each code, of up to four digits.
#[derive(Clone, Copy, Default, PartialEq)]
struct Codes([u64; 10]);

impl Codes {
    const ALL: Self = Self([u64::MAX; 10]);

    fn and(self, other: &Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }
}

/// Each question, with the codes that give each of its answers.
type Catalogue = Vec<(Question, [Codes; 3])>;

static OF_THREE: LazyLock<Catalogue> = LazyLock::new(|| catalogue(3));
static OF_FOUR: LazyLock<Catalogue> = LazyLock::new(|| catalogue(4));

fn catalogue(length: usize) -> Catalogue {
    let mut all: Catalogue =
        Question::all(length).into_iter().map(|it| (it, Default::default())).collect();
    for (index, code) in codes(length).enumerate() {
        for (question, answers) in &mut all {
            answers[question.answer(&code)].0[index / 64] |= 1 << (index % 64);
        }
    }
    all
}

/// The code, and its oracles.
pub fn oracles(
    dice: &mut Dice,
    count: usize,
    difficulty: Difficulty,
) -> Option<(Vec<u8>, Vec<Oracle>)> {
    let (length, catalogue) = if count > 4 { (4, &*OF_FOUR) } else { (3, &*OF_THREE) };
    let code: Vec<_> = (0..length).map(|_| dice.between(1, TOP.into()) as u8).collect();
    let mut asked: Vec<_> = catalogue.iter().filter(|it| it.0.difficulty() <= difficulty).collect();
    dice.shuffle(&mut asked);
    let rules: Vec<_> = asked.iter().map(|(it, answers)| answers[it.answer(&code)]).collect();
    let oracle = |chosen: usize| {
        let question = asked[chosen].0;
        let mut card = vec![question];
        while card.len() <= difficulty as usize {
            let (decoy, answers) = one_of(dice, &asked);
            if !card.contains(decoy) && !answers.contains(&rules[chosen]) {
                card.insert(dice.below(card.len() + 1), *decoy);
            }
        }
        Oracle { question, answer: question.answer(&code), card }
    };
    let oracles = choose(&rules, count)?.into_iter().map(oracle).collect();
    Some((code, oracles))
}

/// Replaces each rule in turn by the one that leaves the fewest faults.
fn choose(rules: &[Codes], count: usize) -> Option<Vec<usize>> {
    let mut chosen: Vec<_> = (0..count).collect();
    for slot in (0..count).cycle().take(SWAPS) {
        let all_but = |left_out: usize| {
            let kept = (0..count).filter(|it| ![slot, left_out].contains(it));
            kept.fold(Codes::ALL, |codes, it| codes.and(&rules[chosen[it]]))
        };
        let rest = all_but(slot);
        let without: Vec<_> = (0..count).filter(|&it| it != slot).map(all_but).collect();
        let shortfall = |codes: Codes| (ATTEMPTS + 1).saturating_sub(codes.count());
        let faults = |rule: &Codes| {
            let spare: u32 = without.iter().map(|codes| shortfall(codes.and(rule))).sum();
            2 * (rest.and(rule).count() - 1) + spare + shortfall(rest)
        };
        let unused = (0..rules.len()).filter(|it| !chosen.contains(it));
        let (faults, best) = unused.map(|it| (faults(&rules[it]), it)).min()?;
        chosen[slot] = best;
        if faults == 0 {
            return Some(chosen);
        }
    }
    None
}
