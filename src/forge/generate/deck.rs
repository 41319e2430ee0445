//! Drawing without repeats, and naming without clashes.

use std::collections::BTreeMap;

use crate::rules::dice::Dice;
use crate::rules::spelling::squash;

/// Deals every card once before it deals any twice. It must hold at least one.
pub struct Deck<T: 'static> {
    all: &'static [T],
    left: Vec<&'static T>,
    shuffles: usize,
}

impl<T> Deck<T> {
    pub fn new(all: &'static [T]) -> Self {
        Self { all, left: Vec::new(), shuffles: 0 }
    }

    pub fn has(&self, fits: impl Fn(&T) -> bool) -> bool {
        self.all.iter().any(fits)
    }

    /// Whether a card that fits has never been dealt.
    pub fn has_unseen(&self, fits: impl Fn(&T) -> bool) -> bool {
        match self.shuffles {
            0 => self.has(fits),
            1 => self.left.iter().any(|card| fits(card)),
            _ => false,
        }
    }

    pub fn draw(&mut self, dice: &mut Dice) -> &'static T {
        self.best(dice, |_| 0)
    }

    /// Of the cards not yet dealt, one with the highest score.
    pub fn best<S: Ord>(&mut self, dice: &mut Dice, score: impl Fn(&T) -> S) -> &'static T {
        if self.left.is_empty() {
            self.left.extend(self.all);
            dice.shuffle(&mut self.left);
            self.shuffles += 1;
        }
        let place = (0..self.left.len()).max_by_key(|&place| score(self.left[place]));
        self.left.remove(place.unwrap_or(0))
    }

    /// A card that fits, even if the deck must be gathered up early to find one.
    pub fn fitting(&mut self, dice: &mut Dice, fits: impl Fn(&T) -> bool) -> &'static T {
        self.best_fitting(dice, fits, |_| 0)
    }

    pub fn best_fitting<S: Ord>(
        &mut self,
        dice: &mut Dice,
        fits: impl Fn(&T) -> bool,
        score: impl Fn(&T) -> S,
    ) -> &'static T {
        if !self.left.iter().any(|card| fits(card)) {
            self.left.clear();
        }
        self.best(dice, |card| (fits(card), score(card)))
    }
}

/// Counts how often each name has been used.
#[derive(Default)]
pub struct Register(BTreeMap<String, usize>);

impl Register {
    fn earlier_uses(&mut self, name: &str) -> usize {
        let uses = self.0.entry(name.to_owned()).or_default();
        *uses += 1;
        *uses - 1
    }

    /// The plain name at first, then the name after each epithet, then numbered.
    pub fn name(&mut self, plain: &str, epithets: &[String]) -> String {
        match self.earlier_uses(plain) {
            0 => plain.to_owned(),
            uses if uses <= epithets.len() => {
                format!("{} {plain}", epithets[(uses + plain.len()) % epithets.len()])
            }
            uses => format!("{plain} {}", uses + 1),
        }
    }

    pub fn id(&mut self, name: &str) -> String {
        let id = name.split([' ', '-']).map(squash).collect::<Vec<_>>().join("-");
        match self.earlier_uses(&id) {
            0 => id,
            uses => format!("{id}_{}", uses + 1),
        }
    }
}

/// The words by which a player could mean something, with plurals folded.
pub fn words(name: &str) -> impl Iterator<Item = String> {
    let singular = |word: String| word.strip_suffix('s').map(str::to_owned).unwrap_or(word);
    let all = name.split([' ', '-', ',']).map(squash).map(singular);
    all.filter(|word| !matches!(word.as_str(), "" | "of" | "the" | "and"))
}

/// Replaces each `{slot}`, and each `{Slot}` with a capital.
pub fn fill(text: &str, slots: &[(&str, &str)]) -> String {
    let mut pieces = text.split('{');
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (slot, rest) = piece.split_once('}').unwrap_or((piece, ""));
        match slots.iter().find(|(name, _)| name.eq_ignore_ascii_case(slot)) {
            Some((name, value)) if *name == slot => filled.push_str(value),
            Some((_, value)) => filled.push_str(&crate::rules::text::capitalise(value)),
            None => filled.extend(["{", slot, "}"]),
        }
        filled.push_str(rest);
    }
    filled
}
