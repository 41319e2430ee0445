//! One setting of the device, with the pages that are open at it. Each page seats a beast on a pin,
//! and guards some pins by where another page's beast sits. One pin is left unguarded.

use serde::{Deserialize, Serialize};

use super::pins::{Duel, Feature, Pick, Pin, Reach, Test};
use crate::rules::text::capitalise;

/// By page.
pub const BEASTS: [&str; 6] = ["Raven", "Wolf", "Hare", "Stag", "Otter", "Adder"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setting {
    pub pins: Vec<Pin>,
    /// A pin that cannot be read, and has to be worked out from what the pages say of the row.
    pub sooty: Option<usize>,
    pub pages: Vec<Page>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Page {
    pub seat: Fork<Test, Pick>,
    /// The page whose beast it counts from.
    pub refers: usize,
    pub guard: Fork<Duel, Reach>,
    /// It tells whether there is an odd number of each, the sooty pin included.
    pub counts: Vec<(Feature, bool)>,
}

/// A rule that may hang on a question.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Fork<Q, T> {
    Always(T),
    If(Q, T, T),
}

impl<Q: Copy, T: Copy> Fork<Q, T> {
    /// Puts `real` on the side that the answer takes.
    pub fn hiding(real: T, decoy: T, question: Q, holds: bool) -> Self {
        if holds { Self::If(question, real, decoy) } else { Self::If(question, decoy, real) }
    }

    fn taken(self, holds: impl FnOnce(Q) -> bool) -> T {
        match self {
            Self::Always(it) => it,
            Self::If(question, then, otherwise) => {
                if holds(question) {
                    then
                } else {
                    otherwise
                }
            }
        }
    }

    fn words(self, question: impl Fn(Q) -> String, rule: impl Fn(T) -> String) -> String {
        match self {
            Self::Always(it) => capitalise(&rule(it)) + ".",
            Self::If(asked, then, otherwise) => {
                format!("If {}, {}. If not, {}.", question(asked), rule(then), rule(otherwise))
            }
        }
    }
}

impl Setting {
    /// The pin that a page's beast sits on.
    pub fn seat(&self, page: usize) -> usize {
        let pick = self.pages[page].seat.taken(|test| test.holds(&self.pins));
        pick.place(&self.pins).unwrap_or_default()
    }

    pub fn guarded(&self, page: usize) -> u8 {
        let (own, other) = (self.seat(page), self.seat(self.pages[page].refers));
        let reach = self.pages[page].guard.taken(|duel| duel.holds(&self.pins, own, other));
        reach.pins(&self.pins, other)
    }

    /// The pins that none of these pages guards.
    pub fn unguarded(&self, pages: impl Iterator<Item = usize>) -> Vec<usize> {
        let guarded = pages.fold(0, |set, page| set | self.guarded(page));
        (0..self.pins.len()).filter(|place| guarded & 1 << place == 0).collect()
    }

    pub fn counts(&self, page: usize) -> Option<String> {
        let count = |&(feature, is_odd): &(Feature, bool)| {
            format!(
                "the number of {} pins is {}",
                feature.name(),
                if is_odd { "odd" } else { "even" }
            )
        };
        let counts: Vec<_> = self.pages[page].counts.iter().map(count).collect();
        (!counts.is_empty()).then(|| format!("Counting the sooty pin, {}.", counts.join(", and ")))
    }

    /// Where its beast sits, and what it guards.
    pub fn words(&self, page: usize) -> [String; 2] {
        let Page { seat, refers, guard, .. } = self.pages[page];
        let (own, other) = (BEASTS[page], BEASTS[refers]);
        [
            seat.words(Test::words, |pick| format!("the {own} sits on {}", pick.words())),
            guard.words(|it| it.words(own, other), |it| format!("guard {}", it.words(other))),
        ]
    }
}
