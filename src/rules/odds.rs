//! Tries: how one roll moves a tally, and the exact chance that a try succeeds.

use serde::{Deserialize, Serialize};

use super::dice::Dice;

pub const MIN_POOL: u32 = 2;
pub const MAX_DC: u32 = 11;
pub const SUCCESS_FACE: u32 = 8;
/// From this DC up, a try has only `LIMITED_ROLLS` rolls.
const LIMITED_FROM_DC: u32 = 5;
const LIMITED_ROLLS: u32 = 3;

/// Where a try stands. The party shares it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub successes: u32,
    /// Rolls made in the try under way; 0 between tries.
    pub rolls: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum RollResult {
    /// The try goes on.
    Continuing,
    Success,
    /// Out of rolls; half the tally is kept.
    Failure,
    Fumble,
}

pub fn effective_dc(base: u32, penalty: u32, bonus: u32) -> u32 {
    base.saturating_add(penalty).saturating_sub(bonus).clamp(1, MAX_DC)
}

pub fn roll_pool(dice: &mut Dice, pool: u32) -> Vec<u32> {
    (0..pool).map(|_| dice.roll(10)).collect()
}

pub fn successes(faces: &[u32]) -> u32 {
    faces.iter().filter(|&&face| face >= SUCCESS_FACE).count() as u32
}

impl Tally {
    /// Rolls left in this try, or `None` when they are not limited.
    pub fn rolls_left(self, dc: u32) -> Option<u32> {
        (dc >= LIMITED_FROM_DC).then(|| LIMITED_ROLLS.saturating_sub(self.rolls).max(1))
    }

    /// Counts one roll.
    pub fn add(&mut self, faces: &[u32], dc: u32) -> RollResult {
        let gained = successes(faces);
        let total = self.successes + gained;
        let (result, successes, rolls) = if gained == 0 && faces.contains(&1) {
            (RollResult::Fumble, 0, 0)
        } else if total >= dc {
            (RollResult::Success, 0, 0)
        } else if self.rolls_left(dc) == Some(1) {
            (RollResult::Failure, total / 2, 0)
        } else {
            (RollResult::Continuing, total, self.rolls.saturating_add(1))
        };
        *self = Self { successes, rolls };
        result
    }

    /// The probability that this try succeeds from here.
    pub fn chance(self, pool: u32, dc: u32) -> f64 {
        let roll = RollOdds::of(pool);
        let needed = dc.saturating_sub(self.successes) as usize;
        // A bonus can bring the DC down to the tally; then any roll but a fumble will do.
        if needed == 0 {
            return roll.gains.iter().sum();
        }
        // `reach[n]`: the chance of gaining `n` more successes.
        let mut reach = vec![0.0; needed + 1];
        reach[0] = 1.0;
        let after_one_roll = |reach: &[f64], n: usize, least_gain: usize| -> f64 {
            let gains = roll.gains.iter().enumerate().skip(least_gain);
            gains.map(|(gain, p)| p * reach[n.saturating_sub(gain)]).sum()
        };
        match self.rolls_left(dc) {
            Some(rolls) => (0..rolls).for_each(|_| {
                // Largest first, so that each entry reads the values of the roll before.
                for n in (1..=needed).rev() {
                    reach[n] = after_one_roll(&reach, n, 0);
                }
            }),
            None => {
                for n in 1..=needed {
                    reach[n] = after_one_roll(&reach, n, 1) / (1.0 - roll.gains[0]);
                }
            }
        }
        reach[needed]
    }
}

struct RollOdds {
    /// The chance of each number of successes, fumbles left out.
    gains: Vec<f64>,
}

impl RollOdds {
    fn of(pool: u32) -> Self {
        let n = pool as i32;
        let mut ways = 1.0;
        let mut gains = vec![0.6_f64.powi(n)];
        for k in 1..=n {
            ways *= f64::from(n - k + 1) / f64::from(k);
            gains.push(ways * 0.3_f64.powi(k) * 0.7_f64.powi(n - k));
        }
        Self { gains }
    }
}

/// A chance as a whole percentage.
pub fn percent(chance: f64) -> u32 {
    (chance * 100.0).round() as u32
}

/// The 2d6 check behind hints, searches and saving throws.
#[derive(Clone, Copy, Debug)]
pub struct Check {
    faces: [u32; 2],
    modifier: i32,
    dc: u32,
}

impl Check {
    pub fn roll(dice: &mut Dice, attribute: u32, bonus: u32, dc: u32) -> Self {
        let modifier = attribute as i32 - 2 + bonus.min(1000) as i32;
        Self { faces: [dice.roll(6), dice.roll(6)], modifier, dc }
    }

    fn total(self) -> i64 {
        i64::from(self.faces[0] + self.faces[1]) + i64::from(self.modifier)
    }

    pub fn passed(self) -> bool {
        self.reaches(self.dc)
    }

    pub fn reaches(self, dc: u32) -> bool {
        self.total() >= i64::from(dc)
    }
}

impl std::fmt::Display for Check {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { faces: [a, b], modifier, dc } = self;
        let sign = if *modifier < 0 { '-' } else { '+' };
        write!(f, "{a} + {b} {sign} {} = {} against {dc}", modifier.abs(), self.total())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cases() -> Vec<(u32, u32, f64)> {
        let rows: Vec<serde_json::Value> =
            serde_json::from_str(include_str!("../../tests/cases/odds.json")).unwrap();
        let whole = |value: &serde_json::Value| value.as_u64().unwrap() as u32;
        rows.iter()
            .map(|row| (whole(&row["pool"]), whole(&row["dc"]), row["chance"].as_f64().unwrap()))
            .collect()
    }

    fn simulate(dice: &mut Dice, start: Tally, pool: u32, dc: u32) -> f64 {
        const TRIES: u32 = 4000;
        let won = (0..TRIES).filter(|_| {
            let mut tally = start;
            loop {
                match tally.add(&roll_pool(dice, pool), dc) {
                    RollResult::Continuing => {}
                    result => break result == RollResult::Success,
                }
            }
        });
        won.count() as f64 / f64::from(TRIES)
    }

    #[test]
    fn fresh_tries_match_the_table() {
        assert_eq!(cases().len(), 88);
        for (pool, dc, expected) in cases() {
            let chance = Tally::default().chance(pool, dc);
            assert!((chance - expected).abs() < 1e-6, "pool {pool}, DC {dc}: {chance}");
        }
    }

    #[test]
    fn the_real_rolls_agree_with_the_chance_shown() {
        let mut dice = Dice::new(7);
        let fresh = cases().into_iter().map(|(pool, dc, _)| (Tally::default(), pool, dc));
        let begun = [(2, 1, 6, 5), (3, 2, 4, 5), (2, 0, 5, 7), (1, 4, 2, 3), (4, 1, 3, 4)]
            .map(|(successes, rolls, pool, dc)| (Tally { successes, rolls }, pool, dc));
        for (start, pool, dc) in fresh.chain(begun) {
            let (seen, shown) = (simulate(&mut dice, start, pool, dc), start.chance(pool, dc));
            assert!((seen - shown).abs() < 0.03, "{start:?} pool {pool} DC {dc}: {seen} {shown}");
        }
    }
}
