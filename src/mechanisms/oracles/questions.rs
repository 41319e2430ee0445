//! What an oracle may care about in a code. A rule is a question with one of its answers.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use crate::mechanisms::Difficulty;

/// Digits run from 1 to this.
pub const TOP: u8 = 5;
/// A code's places, by letter, so that "2" can only mean a digit.
pub const PLACES: [&str; 4] = ["A", "B", "C", "D"];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Question {
    Versus(usize, usize),
    Against(usize, u8),
    Parity(usize),
    Count(u8),
    Repeats,
    Evens,
    TotalParity,
    Total(u8),
    Sum(usize, usize),
    Gap(usize, usize),
}

/// What two digits' sum is compared with.
const MIDDLE_SUM: u8 = TOP + 1;

impl Question {
    pub fn all(length: usize) -> Vec<Self> {
        let mut all = vec![Self::Repeats, Self::Evens, Self::TotalParity];
        all.extend((0..2).map(|less| Self::Total(3 * length as u8 - less)));
        all.extend((1..=TOP).map(Self::Count));
        for place in 0..length {
            all.push(Self::Parity(place));
            all.extend((2..TOP).map(|digit| Self::Against(place, digit)));
            for other in place + 1..length {
                all.extend([Self::Versus, Self::Sum, Self::Gap].map(|it| it(place, other)));
            }
        }
        all
    }

    /// The least difficulty at which it is asked.
    pub fn difficulty(self) -> Difficulty {
        match self {
            Self::Gap(..) | Self::TotalParity => Difficulty::Hard,
            Self::Sum(..) | Self::Total(_) | Self::Evens => Difficulty::Normal,
            _ => Difficulty::Easy,
        }
    }

    /// An index into [`Self::answers`].
    pub fn answer(self, code: &[u8]) -> usize {
        let order = |it: Ordering| (it as i8 + 1) as usize;
        let count = |is: &dyn Fn(u8) -> bool| code.iter().filter(|&&it| is(it)).count().min(2);
        let total: u8 = code.iter().sum();
        match self {
            Self::Versus(place, other) => order(code[place].cmp(&code[other])),
            Self::Against(place, digit) => order(code[place].cmp(&digit)),
            Self::Parity(place) => usize::from(code[place] % 2),
            Self::Count(digit) => count(&|it| it == digit),
            Self::Repeats => usize::from((1..code.len()).any(|at| code[..at].contains(&code[at]))),
            Self::Evens => count(&|it| it.is_multiple_of(2)),
            Self::TotalParity => usize::from(total % 2),
            Self::Total(sum) => order(total.cmp(&sum)),
            Self::Sum(place, other) => order((code[place] + code[other]).cmp(&MIDDLE_SUM)),
            Self::Gap(place, other) => usize::from(code[place].abs_diff(code[other]).min(2)),
        }
    }

    /// Each rule that it gives, in words.
    pub fn answers(self) -> Vec<String> {
        let each = |endings: &[&str], before: &str, after: &str| {
            endings.iter().map(|it| format!("{before} {it} {after}").trim().to_owned()).collect()
        };
        let compared = |subject: &str, with: &str| {
            each(&["is less than", "equals", "is more than"], subject, with)
        };
        let amounts = ["no digit is", "just one digit is", "two or more digits are"];
        match self {
            Self::Versus(place, other) => compared(PLACES[place], PLACES[other]),
            Self::Against(place, digit) => compared(PLACES[place], &digit.to_string()),
            Self::Parity(place) => each(&["is even", "is odd"], PLACES[place], ""),
            Self::Count(digit) => each(&amounts, "", &digit.to_string()),
            Self::Repeats => each(&["no digit", "some digit"], "", "repeats"),
            Self::Evens => each(&amounts, "", "even"),
            Self::TotalParity => each(&["is even", "is odd"], "the total", ""),
            Self::Total(sum) => compared("the total", &sum.to_string()),
            Self::Sum(place, other) => compared(
                &format!("{} plus {}", PLACES[place], PLACES[other]),
                &MIDDLE_SUM.to_string(),
            ),
            Self::Gap(place, other) => each(
                &["are the same", "differ by 1", "differ by 2 or more"],
                &format!("{} and {}", PLACES[place], PLACES[other]),
                "",
            ),
        }
    }
}

pub fn codes(length: usize) -> impl Iterator<Item = Vec<u8>> {
    let top = usize::from(TOP);
    let digit = move |index: usize, place: usize| (index / top.pow(place as u32) % top) as u8 + 1;
    (0..top.pow(length as u32)).map(move |index| (0..length).map(|it| digit(index, it)).collect())
}
