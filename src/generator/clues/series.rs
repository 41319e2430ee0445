//! Number series. Six terms are shown, which no second rule of these kinds also fits.

use super::shared::{BareMechanism, logic};
use crate::generator::ingredients::Tier;
use crate::mechanisms::logic::{Logic, Series};
use crate::rules::dice::Dice;

const SHOWN: usize = 6;

/// Easiest first.
#[derive(Clone, Copy, Debug)]
pub enum SeriesRule {
    Add(u32),
    /// Two steps, taken in turn.
    Alternate(u32, u32),
    /// A first step, and how much each is longer than the last.
    Widen(u32, u32),
    /// Each is the sum of the two before; this is the second term's lead over the first.
    SumOfTwo(u32),
    /// Multiply, then add.
    Scale(u32, u32),
    /// Two series woven together: the second's first term, and the step of each.
    Weave(u32, u32, u32),
}

impl SeriesRule {
    fn draw(dice: &mut Dice, [easiest, hardest]: [usize; 2]) -> Self {
        let (small, large) = (dice.between(1, 4), dice.between(5, 9));
        match easiest + dice.below(hardest - easiest + 1) {
            ..=1 => Self::Add(small + large),
            2 => Self::Alternate(large, small),
            3 => Self::Widen(large - 3, small),
            4 => Self::SumOfTwo(small),
            5 => Self::Scale(dice.between(2, 3), small),
            _ => Self::Weave(dice.between(20, 40), large, small + 1),
        }
    }

    /// The terms on show, and the answer.
    pub fn terms(self, first: u32) -> [u32; SHOWN + 1] {
        let mut terms = [first; SHOWN + 1];
        for index in 1..terms.len() {
            let (last, odd) = (terms[index - 1], index % 2 == 1);
            terms[index] = match (self, index.checked_sub(2).map(|index| terms[index])) {
                (Self::Add(step), _) | (Self::SumOfTwo(step), None) => last + step,
                (Self::Alternate(one, other), _) => last + if odd { one } else { other },
                (Self::Widen(step, more), _) => last + step + more * (index as u32 - 1),
                (Self::SumOfTwo(_), Some(earlier)) => earlier + last,
                (Self::Scale(times, plus), _) => last * times + plus,
                (Self::Weave(second, ..), None) => second,
                (Self::Weave(.., down), Some(earlier)) if odd => earlier.saturating_sub(down),
                (Self::Weave(_, up, _), Some(earlier)) => earlier + up,
            };
        }
        terms
    }

    fn hints(self) -> [String; 2] {
        let gaps = "Write down the gap between each number and the next.";
        let (nudge, method) = match self {
            Self::Add(step) => (gaps, format!("Each number is {step} more than the last.")),
            Self::Alternate(one, other) => (gaps, format!("Add {one}, then {other}, in turn.")),
            Self::Widen(_, more) => (gaps, format!("Each gap is {more} more than the gap before.")),
            Self::SumOfTwo(_) => (
                "Look at the numbers three at a time.",
                "Each number is the sum of the two before it.".to_owned(),
            ),
            Self::Scale(times, plus) => (
                "They grow too fast for adding alone.",
                format!("Multiply by {times}, then add {plus}."),
            ),
            Self::Weave(_, up, down) => (
                "Read every other number.",
                format!("Two series take turns: one rises by {up}, the other falls by {down}."),
            ),
        };
        [nudge.to_owned(), method]
    }
}

pub fn series(dice: &mut Dice, tier: &Tier) -> BareMechanism {
    let rule = SeriesRule::draw(dice, tier.series);
    let mut terms = rule.terms(dice.between(1, 9)).map(|term| term.to_string()).to_vec();
    let accepted_answers = terms.split_off(SHOWN);
    let answer = format!("Type `answer {}`.", accepted_answers[0]);
    let hints = rule.hints().into_iter().chain([answer]).collect();
    BareMechanism {
        hints,
        ..BareMechanism::without_clues(logic(Logic::Series(Series { terms, accepted_answers })))
    }
}
