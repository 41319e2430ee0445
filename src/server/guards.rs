//! Limits on connections, and on how often an address or a player may do something.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::locked;
use super::options::Limits;
use crate::rules::character::CharacterId;
use crate::rules::text::count;

const MINUTE: Duration = Duration::from_secs(60);
const HOUR: Duration = Duration::from_secs(3600);

/// A steady rate with a burst. Its user keeps one time: that by which all they did is paid off.
#[derive(Clone, Copy)]
pub struct Rate {
    cost: Duration,
    credit: Duration,
}

impl Rate {
    fn new(times: u32, period: Duration, burst: u32) -> Self {
        let cost = period / times.max(1);
        Self { cost, credit: cost.saturating_mul(burst.saturating_sub(1)) }
    }

    /// How long until one more is allowed, if it is not now.
    pub fn wait(self, paid_by: Instant, now: Instant) -> Option<Duration> {
        let wait = paid_by.saturating_duration_since(now).saturating_sub(self.credit);
        (!wait.is_zero()).then_some(wait)
    }

    pub fn charge(self, paid_by: Instant, now: Instant, times: u32) -> Instant {
        paid_by.max(now) + self.cost * times
    }
}

/// A rate for each of many keys.
pub struct Throttle<K> {
    rate: Option<Rate>,
    /// Completes "Too many ...".
    what: &'static str,
    paid_by: Mutex<HashMap<K, Instant>>,
}

impl<K: Hash + Eq> Throttle<K> {
    fn new(limits: &Limits, times: u32, period: Duration, what: &'static str) -> Self {
        let rate = limits.rate_limits.then(|| Rate::new(times, period, times));
        Self { rate, what, paid_by: Mutex::default() }
    }

    /// The error is a sentence that says how long to wait.
    pub fn check(&self, key: &K) -> Result<(), String> {
        let wait = || self.rate?.wait(*locked(&self.paid_by).get(key)?, Instant::now());
        wait().map_or(Ok(()), |wait| {
            let wait = count(wait.as_secs() + 1, "second");
            Err(format!("Too many {}. Try again in {wait}.", self.what))
        })
    }

    pub fn charge(&self, key: K) {
        let Some(rate) = self.rate else { return };
        let (mut all, now) = (locked(&self.paid_by), Instant::now());
        if all.len() == all.capacity() {
            all.retain(|_, paid_by| *paid_by > now);
        }
        let paid_by = all.entry(key).or_insert(now);
        *paid_by = rate.charge(*paid_by, now, 1);
    }

    pub fn take(&self, key: K) -> Result<(), String> {
        self.check(&key).map(|()| self.charge(key))
    }
}

#[derive(Default)]
struct Connections {
    total: usize,
    by_address: HashMap<IpAddr, u32>,
}

/// A connection's place under the limits, given back when dropped.
pub struct Permit {
    pub(super) address: IpAddr,
    connections: Arc<Mutex<Connections>>,
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut connections = locked(&self.connections);
        connections.total -= 1;
        match connections.by_address.get_mut(&self.address) {
            Some(open @ 2..) => *open -= 1,
            _ => drop(connections.by_address.remove(&self.address)),
        }
    }
}

pub struct Guards {
    most: usize,
    most_per_address: u32,
    connections: Arc<Mutex<Connections>>,
    banned: Mutex<HashSet<IpAddr>>,
    /// The pace of one player's commands.
    pub commands: Option<Rate>,
    pub logins: Throttle<IpAddr>,
    pub characters: Throttle<IpAddr>,
    pub address_failures: Throttle<IpAddr>,
    pub account_failures: Throttle<CharacterId>,
    pub delves: Throttle<CharacterId>,
}

impl Guards {
    pub fn new(limits: &Limits, banned: Vec<IpAddr>) -> Self {
        let second = Duration::from_secs(1);
        let pace = Rate::new(limits.commands_per_second, second, limits.command_burst);
        let (failures, newcomers) = (limits.failures_per_minute, limits.characters_per_hour);
        let per_address = limits.rate_limits.then_some(limits.connections_per_address);
        Self {
            most: limits.max_connections,
            most_per_address: per_address.unwrap_or(u32::MAX),
            connections: Arc::default(),
            banned: Mutex::new(banned.into_iter().collect()),
            commands: limits.rate_limits.then_some(pace),
            logins: Throttle::new(limits, limits.logins_per_minute, MINUTE, "logins from here"),
            characters: Throttle::new(limits, newcomers, HOUR, "new characters from here"),
            address_failures: Throttle::new(limits, failures, MINUTE, "wrong tries from here"),
            account_failures: Throttle::new(limits, failures, MINUTE, "wrong tries for that name"),
            delves: Throttle::new(limits, limits.delves_per_hour, HOUR, "new delves"),
        }
    }

    pub fn admit(&self, peer: IpAddr) -> Result<Permit, String> {
        let address = household(peer);
        let mut connections = locked(&self.connections);
        if connections.total >= self.most {
            return Err("The server is full: it has too many connections. Try again later.".into());
        }
        let open = connections.by_address.entry(address).or_default();
        if *open >= self.most_per_address {
            return Err("Too many connections from your address. Close one and try again.".into());
        }
        *open += 1;
        connections.total += 1;
        Ok(Permit { address, connections: self.connections.clone() })
    }

    pub fn connections(&self) -> usize {
        locked(&self.connections).total
    }

    pub fn is_banned(&self, address: IpAddr) -> bool {
        locked(&self.banned).contains(&address)
    }

    pub fn set_banned(&self, addresses: Vec<IpAddr>) {
        *locked(&self.banned) = addresses.into_iter().collect();
    }
}

/// One home has one IPv4 address, or a whole /64 of IPv6.
fn household(peer: IpAddr) -> IpAddr {
    match peer.to_canonical() {
        IpAddr::V6(six) if !six.is_loopback() => Ipv6Addr::from(six.to_bits() >> 64 << 64).into(),
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rate_allows_its_burst_and_then_keeps_the_pace() {
        let (rate, now) = (Rate::new(6, MINUTE, 3), Instant::now());
        assert_eq!(rate.wait(rate.charge(now, now, 2), now), None);
        let spent = rate.charge(now, now, 3);
        assert_eq!(rate.wait(spent, now), Some(Duration::from_secs(10)));
        assert_eq!(rate.wait(spent, now + Duration::from_secs(10)), None);
    }

    #[test]
    fn connections_are_counted_by_household_and_given_back() {
        let limits = Limits { connections_per_address: 2, max_connections: 3, ..Limits::default() };
        let guards = Guards::new(&limits, Vec::new());
        let admit = |address: &str| guards.admit(address.parse().unwrap());
        let (first, _second) = (admit("2001:db8::1").unwrap(), admit("2001:db8::2").unwrap());
        assert!(admit("2001:db8::3").is_err_and(|why| why.contains("your address")));
        let _third = admit("192.0.2.1").unwrap();
        assert!(admit("192.0.2.2").is_err_and(|why| why.contains("full")));
        drop(first);
        assert!(admit("2001:db8::3").is_ok());
    }
}
