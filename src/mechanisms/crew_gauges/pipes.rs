//! Which valve moves which gauge, and the settings that balance them.

use serde::{Deserialize, Serialize};

use crate::mechanisms::Difficulty;
use crate::mechanisms::crew::{ATTEMPTS, one_of};
use crate::rules::dice::Dice;

/// A valve turns this far each way from 0.
pub const TRAVEL: i32 = 4;

/// As many valves as gauges. One share has the valve and the gauge of each index.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pipes {
    /// By gauge, what one notch up on each valve does to it.
    pub effects: Vec<Vec<i32>>,
    /// The settings at which every gauge is on target.
    pub balance: Vec<i32>,
}

impl Pipes {
    /// Each valve drives the next share's gauge, and some leak into a second. Below hard, there is
    /// an order in which the valves can be set one at a time; at hard there is none.
    pub fn draft(dice: &mut Dice, shares: usize, difficulty: Difficulty) -> Option<Self> {
        let count = if shares == 2 { 4 } else { shares };
        let onward = if shares == 2 { one_of(dice, &[1, 3]) } else { 1 + dice.below(count - 1) };
        let driven = |valve: usize| (valve + onward) % count;
        let mut order: Vec<_> = (0..count).collect();
        dice.shuffle(&mut order);
        let (mut effects, mut leaks) = (vec![vec![0; count]; count], 0);
        let wanted = [count.div_ceil(4), count.div_ceil(2), count][difficulty as usize];
        for (rank, &valve) in order.iter().enumerate() {
            effects[driven(valve)][valve] = one_of(dice, &[-2, -1, -1, 1, 1, 2]);
            let later = if difficulty == Difficulty::Hard { &order } else { &order[rank + 1..] };
            let others = later.iter().filter(|&&other| other != valve).map(|&other| driven(other));
            let others: Vec<_> = others.filter(|gauge| gauge % shares != valve % shares).collect();
            if let Some(&gauge) = dice.pick(&others).filter(|_| leaks < wanted) {
                let sizes =
                    if difficulty == Difficulty::Easy { &[-1, 1][..] } else { &[-2, -1, 1, 2] };
                (effects[gauge][valve], leaks) = (one_of(dice, sizes), leaks + 1);
            }
        }
        let balance = (0..count).map(|_| one_of(dice, &[-3, -2, -1, 1, 2, 3])).collect();
        let pipes = Self { effects, balance };
        let errors: Vec<_> = (0..count).map(|gauge| pipes.error(gauge, &vec![0; count])).collect();
        // Otherwise, nudging every needle the same way tends to do, and nobody need reckon.
        let takes_thought = errors.iter().any(|it| it.signum() != errors[0].signum())
            && pipes.effects.iter().flatten().any(|it| it.abs() > 1);
        let is_fit = !errors.contains(&0) && (takes_thought || difficulty == Difficulty::Easy);
        (leaks == wanted && is_fit).then_some(pipes)
    }

    /// How far above its target a gauge reads.
    pub fn error(&self, gauge: usize, settings: &[i32]) -> i32 {
        let offsets = settings.iter().zip(&self.balance).map(|(set, right)| set - right);
        self.effects[gauge].iter().zip(offsets).map(|(effect, offset)| effect * offset).sum()
    }

    /// The settings that put these gauges on target, until there are more than attempts. `gauges`
    /// and `set`, the valves that are set already, have a bit for each.
    pub fn ways(&self, gauges: u8, settings: &mut [i32], set: u8) -> u32 {
        let count = settings.len();
        let unset = |gauge: usize| {
            (0..count)
                .filter(move |&valve| set & 1 << valve == 0 && self.effects[gauge][valve] != 0)
        };
        let Some(gauge) =
            (0..count).filter(|it| gauges & 1 << it != 0).min_by_key(|&it| unset(it).count())
        else {
            return (2 * TRAVEL as u32 + 1).pow(count as u32 - set.count_ones());
        };
        let (mut valves, mut ways) = (unset(gauge), 0);
        let Some(valve) = valves.next() else {
            let is_met = self.error(gauge, settings) == 0;
            return if is_met { self.ways(gauges & !(1 << gauge), settings, set) } else { 0 };
        };
        // Its last valve can have only one setting.
        let only = settings[valve] - self.error(gauge, settings) / self.effects[gauge][valve];
        let tried = if valves.next().is_none() {
            only.max(-TRAVEL)..=only.min(TRAVEL)
        } else {
            -TRAVEL..=TRAVEL
        };
        for setting in tried {
            settings[valve] = setting;
            ways += self.ways(gauges, settings, set | 1 << valve);
            if ways > ATTEMPTS {
                break;
            }
        }
        ways
    }
}
