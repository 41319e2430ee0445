//! Drawing without repeats.

use crate::rules::dice::Dice;

/// Gives everything in it once before it gives anything twice. It must hold at least one.
pub struct ShuffleBag<T: 'static> {
    all: &'static [T],
    left: Vec<&'static T>,
    shuffles: usize,
}

impl<T> ShuffleBag<T> {
    pub fn new(all: &'static [T]) -> Self {
        Self { all, left: Vec::new(), shuffles: 0 }
    }

    pub fn has(&self, fits: impl Fn(&T) -> bool) -> bool {
        self.all.iter().any(fits)
    }

    /// Whether something that fits has never been drawn.
    pub fn has_unseen(&self, fits: impl Fn(&T) -> bool) -> bool {
        match self.shuffles {
            0 => self.has(fits),
            1 => self.left.iter().any(|each| fits(each)),
            _ => false,
        }
    }

    pub fn draw(&mut self, dice: &mut Dice) -> &'static T {
        self.best(dice, |_| 0)
    }

    /// Of those not yet drawn, one with the highest score.
    pub fn best<S: Ord>(&mut self, dice: &mut Dice, score: impl Fn(&T) -> S) -> &'static T {
        if self.left.is_empty() {
            self.left.extend(self.all);
            dice.shuffle(&mut self.left);
            self.shuffles += 1;
        }
        let place = (0..self.left.len()).max_by_key(|&place| score(self.left[place]));
        self.left.remove(place.unwrap_or(0))
    }

    /// One that fits, even if the bag must be refilled early to find one.
    pub fn fitting(&mut self, dice: &mut Dice, fits: impl Fn(&T) -> bool) -> &'static T {
        self.best_fitting(dice, fits, |_| 0)
    }

    pub fn best_fitting<S: Ord>(
        &mut self,
        dice: &mut Dice,
        fits: impl Fn(&T) -> bool,
        score: impl Fn(&T) -> S,
    ) -> &'static T {
        if !self.left.is_empty() && !self.left.iter().any(|each| fits(each)) {
            // Those never drawn keep their turn, or the choosy would starve them.
            let is_left = |each: &T| self.left.iter().any(|it| std::ptr::eq(*it, each));
            let mut drawn: Vec<_> = self.all.iter().filter(|each| !is_left(each)).collect();
            dice.shuffle(&mut drawn);
            self.left.splice(..0, drawn);
            self.shuffles += 1;
        }
        self.best(dice, |each| (fits(each), score(each)))
    }
}
