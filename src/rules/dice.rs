//! Seeded dice. Only raw ChaCha8 output is used, so a seed means the same on every machine
//! and with every version of `rand`.

use std::fmt;
use std::str::FromStr;

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

#[derive(Debug)]
pub struct Dice {
    stream: ChaCha8Rng,
    /// Faces that the next rolls show, whatever the stream says.
    #[cfg(test)]
    loaded: std::collections::VecDeque<u32>,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self {
            stream: ChaCha8Rng::from_seed(key),
            #[cfg(test)]
            loaded: Default::default(),
        }
    }

    pub fn next_u64(&mut self) -> u64 {
        self.stream.next_u64()
    }

    /// A number in `0..limit`, or 0 when the range is empty.
    pub fn below(&mut self, limit: usize) -> usize {
        ((u128::from(self.next_u64()) * limit as u128) >> 64) as usize
    }

    /// A number in `low..=high`.
    pub fn between(&mut self, low: u32, high: u32) -> u32 {
        low + self.below(high.saturating_sub(low) as usize + 1) as u32
    }

    /// One die with this many sides.
    pub fn roll(&mut self, sides: u32) -> u32 {
        #[cfg(test)]
        if let Some(face) = self.loaded.pop_front() {
            return face.clamp(1, sides);
        }
        self.between(1, sides)
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    /// An index, chosen in proportion to its weight. `None` when all weights are 0.
    pub fn weighted(&mut self, weights: &[u32]) -> Option<usize> {
        let total: usize = weights.iter().map(|&weight| weight as usize).sum();
        let mut left = self.below(total);
        weights.iter().position(|&weight| {
            let hit = left < weight as usize;
            left = left.saturating_sub(weight as usize);
            hit
        })
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// Fixes the faces of the next rolls, in place of any fixed before.
    #[cfg(test)]
    pub fn load(&mut self, faces: impl IntoIterator<Item = u32>) {
        self.loaded = faces.into_iter().collect();
    }
}

/// A seed made from names, such as a dungeon's and a puzzle's ids.
pub fn seed_of(parts: &[&str]) -> u64 {
    let mut hash = Sha256::new();
    for part in parts {
        hash.update(part.as_bytes());
        hash.update([0]);
    }
    hash.finalize().iter().take(8).fold(0, |seed, &byte| seed << 8 | u64::from(byte))
}

/// An amount written as `2d6`, `1d4+1` or `5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(try_from = "Written", into = "String")]
pub struct Formula {
    count: u32,
    sides: u32,
    plus: u32,
}

#[derive(Deserialize, schemars::JsonSchema)]
#[serde(untagged, expecting = "dice such as \"2d6\" or \"1d4+1\", or a whole number")]
enum Written {
    Number(u32),
    Text(String),
}

impl Formula {
    pub const fn new(count: u32, sides: u32) -> Self {
        Self { count, sides, plus: 0 }
    }

    pub fn roll(self, dice: &mut Dice) -> u32 {
        (0..self.count).map(|_| dice.roll(self.sides)).sum::<u32>() + self.plus
    }
}

impl FromStr for Formula {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |part: &str| part.trim().parse::<u32>().ok();
        let lower = text.to_lowercase();
        let parsed = match lower.split_once('d') {
            None => number(&lower).map(|plus| Self { count: 0, sides: 1, plus }),
            Some((count, rest)) => {
                let (sides, plus) = rest.split_once('+').unwrap_or((rest, "0"));
                let count = if count.trim().is_empty() { Some(1) } else { number(count) };
                count.zip(number(sides)).zip(number(plus)).map(|((count, sides), plus)| Self {
                    count,
                    sides,
                    plus,
                })
            }
        };
        parsed
            .filter(|f| f.count <= 100 && (1..=1000).contains(&f.sides) && f.plus <= 1_000_000)
            .ok_or_else(|| {
                format!("\"{text}\" is not dice; write \"2d6\", \"1d4+1\" or \"5\", with at most 100 dice of 1,000 sides")
            })
    }
}

impl TryFrom<Written> for Formula {
    type Error = String;

    fn try_from(written: Written) -> Result<Self, String> {
        match written {
            Written::Number(number) => number.to_string().parse(),
            Written::Text(text) => text.parse(),
        }
    }
}

impl From<Formula> for String {
    fn from(formula: Formula) -> Self {
        formula.to_string()
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.count, self.plus) {
            (0, plus) => write!(f, "{plus}"),
            (count, 0) => write!(f, "{count}d{}", self.sides),
            (count, plus) => write!(f, "{count}d{}+{plus}", self.sides),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_read_back_as_written() {
        for text in ["2d6", "1d4+1", "5"] {
            assert_eq!(text.parse::<Formula>().unwrap().to_string(), text);
        }
        for text in ["", "2d0", "d", "9999d6", "-1"] {
            assert!(text.parse::<Formula>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_weight_of_zero_is_never_chosen() {
        let mut dice = Dice::new(1);
        assert!((0..200).all(|_| matches!(dice.weighted(&[0, 3, 0, 1]), Some(1 | 3))));
        assert_eq!(dice.weighted(&[0, 0]), None);
    }
}
