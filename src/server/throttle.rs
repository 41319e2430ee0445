//! Rates with a burst: for one user, and for each of many keys.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::locks::locked;
use super::options::Limits;
use crate::rules::text::count;

/// A steady rate with a burst. Its user keeps one time: that by which all they did is paid off.
#[derive(Clone, Copy)]
pub struct Rate {
    cost: Duration,
    burst: u32,
}

impl Rate {
    pub fn new(times: u32, period: Duration, burst: u32) -> Self {
        Self::every(period / times.max(1), burst)
    }

    pub const fn every(cost: Duration, burst: u32) -> Self {
        Self { cost, burst }
    }

    /// How long until so many more are allowed, if they are not now.
    pub fn wait(self, paid_by: Instant, now: Instant, times: u32) -> Option<Duration> {
        let credit = self.cost.saturating_mul(self.burst.saturating_sub(times));
        let wait = paid_by.saturating_duration_since(now).saturating_sub(credit);
        (!wait.is_zero()).then_some(wait)
    }

    pub fn charge(self, paid_by: Instant, now: Instant, times: u32) -> Instant {
        paid_by.max(now) + self.cost * times
    }
}

/// How long until a throttle allows what it has refused.
#[derive(Debug)]
pub struct TooSoon(Duration);

impl TooSoon {
    /// A sentence for the player. `what` completes "Too many ...".
    pub fn too_many(&self, what: &str) -> String {
        format!("Too many {what}. Try again in {}.", count(self.0.as_secs() + 1, "second"))
    }
}

/// A rate for each of many keys.
pub struct Throttle<K> {
    rate: Option<Rate>,
    paid_by: Mutex<HashMap<K, Instant>>,
}

impl<K: Hash + Eq> Throttle<K> {
    /// All of a period's allowance may be used at once.
    pub fn new(limits: &Limits, times: u32, period: Duration) -> Self {
        let rate = limits.rate_limits.then(|| Rate::new(times, period, times));
        Self { rate, paid_by: Mutex::default() }
    }

    pub fn check(&self, key: &K) -> Result<(), TooSoon> {
        let wait = || self.rate?.wait(*locked(&self.paid_by).get(key)?, Instant::now(), 1);
        wait().map(TooSoon).map_or(Ok(()), Err)
    }

    pub fn take(&self, key: K) -> Result<(), TooSoon> {
        self.take_many(key, 1)
    }

    /// Checks and counts in one step, so that a crowd cannot all pass on one allowance.
    pub fn take_many(&self, key: K, times: u32) -> Result<(), TooSoon> {
        let Some(rate) = self.rate else { return Ok(()) };
        let (mut all, now) = (locked(&self.paid_by), Instant::now());
        if all.len() == all.capacity() {
            all.retain(|_, paid_by| *paid_by > now);
        }
        let paid_by = all.entry(key).or_insert(now);
        if let Some(wait) = rate.wait(*paid_by, now, times) {
            return Err(TooSoon(wait));
        }
        *paid_by = rate.charge(*paid_by, now, times.min(rate.burst));
        Ok(())
    }

    /// For what was taken and then came to nothing.
    pub fn give_back(&self, key: &K, times: u32) {
        if let (Some(rate), Some(paid_by)) = (self.rate, locked(&self.paid_by).get_mut(key)) {
            let refund = rate.cost * times.min(rate.burst);
            *paid_by = paid_by.checked_sub(refund).unwrap_or_else(Instant::now);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rate_allows_its_burst_and_then_keeps_the_pace() {
        let (rate, now) = (Rate::new(6, Duration::from_secs(60), 3), Instant::now());
        assert_eq!(rate.wait(rate.charge(now, now, 2), now, 1), None);
        assert_eq!(rate.wait(rate.charge(now, now, 2), now, 2), Some(Duration::from_secs(10)));
        let spent = rate.charge(now, now, 3);
        assert_eq!(rate.wait(spent, now, 1), Some(Duration::from_secs(10)));
        assert_eq!(rate.wait(spent, now + Duration::from_secs(10), 1), None);
    }

    #[test]
    fn threads_that_race_share_one_allowance() {
        let throttle = Throttle::new(&Limits::default(), 5, Duration::from_secs(86_400));
        let passed: usize = std::thread::scope(|scope| {
            let race = || (0..40_000).filter(|turn| throttle.take(turn / 8).is_ok()).count();
            [(); 4].map(|()| scope.spawn(race)).map(|it| it.join().unwrap()).iter().sum()
        });
        assert_eq!(passed, 5 * 5000);
    }
}
