//! Limits on connections, and on how often an address or a player may do something.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::locks::locked;
use super::options::Limits;
use super::parting::Parting;
use super::throttle::{Rate, Throttle};
use crate::rules::character::CharacterId;

const MINUTE: Duration = Duration::from_secs(60);
const HOUR: Duration = Duration::from_secs(3600);
const DAY: Duration = Duration::from_secs(86_400);
/// Resumes a minute for a character, once their address has used up its logins.
const SPARE_RESUMES: u32 = 10;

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
    /// Each with the character whose ban it is part of.
    banned: Mutex<Vec<(CharacterId, IpAddr)>>,
    /// The pace of one player's commands.
    pub commands: Option<Rate>,
    logins: Throttle<IpAddr>,
    spare_resumes: Throttle<CharacterId>,
    characters: Throttle<IpAddr>,
    delves: Throttle<CharacterId>,
    address_delves: Throttle<IpAddr>,
    address_rooms: Throttle<IpAddr>,
}

impl Guards {
    pub fn new(limits: &Limits, banned: Vec<(CharacterId, IpAddr)>) -> Self {
        let second = Duration::from_secs(1);
        let pace = Rate::new(limits.commands_per_second, second, limits.command_burst);
        let per_address = limits.rate_limits.then_some(limits.connections_per_address);
        Self {
            most: limits.max_connections,
            most_per_address: per_address.unwrap_or(u32::MAX),
            connections: Arc::default(),
            banned: Mutex::new(banned),
            commands: limits.rate_limits.then_some(pace),
            logins: Throttle::new(limits, limits.logins_per_minute, MINUTE),
            spare_resumes: Throttle::new(limits, SPARE_RESUMES, MINUTE),
            characters: Throttle::new(limits, limits.characters_per_hour, HOUR),
            delves: Throttle::new(limits, limits.delves_per_hour, HOUR),
            address_delves: Throttle::new(limits, limits.delves_per_address_per_hour, HOUR),
            address_rooms: Throttle::new(limits, limits.rooms_per_address_per_day, DAY),
        }
    }

    pub fn admit(&self, peer: IpAddr) -> Result<Permit, Parting> {
        let address = household(peer);
        let mut connections = locked(&self.connections);
        if connections.total >= self.most {
            return Err(Parting::ServerFull);
        }
        let open = connections.by_address.entry(address).or_default();
        if *open >= self.most_per_address {
            return Err(Parting::AddressFull);
        }
        *open += 1;
        connections.total += 1;
        Ok(Permit { address, connections: self.connections.clone() })
    }

    pub fn connections(&self) -> usize {
        locked(&self.connections).total
    }

    /// The error, here and below, is a sentence that says how long to wait.
    pub fn count_login(&self, address: IpAddr) -> Result<(), String> {
        self.logins.take(address).map_err(|wait| wait.too_many("logins from here"))
    }

    /// A login with a good token, which others at its address cannot prevent.
    pub fn count_resume(&self, who: CharacterId, address: IpAddr) -> Result<(), String> {
        self.count_login(address).or_else(|words| self.spare_resumes.take(who).map_err(|_| words))
    }

    pub fn count_character(&self, address: IpAddr) -> Result<(), String> {
        self.characters.take(address).map_err(|wait| wait.too_many("new characters from here"))
    }

    /// A refusal counts against neither the player nor their address.
    pub fn count_delve(&self, who: CharacterId, address: IpAddr) -> Result<(), String> {
        self.delves.take(who).map_err(|wait| wait.too_many("new delves"))?;
        self.address_delves.take(address).map_err(|wait| {
            self.delves.give_back(&who, 1);
            wait.too_many("new delves from here")
        })
    }

    /// A delve whose dungeon is made for it, and so takes space by its size.
    pub fn count_generated(
        &self,
        who: CharacterId,
        address: IpAddr,
        rooms: u32,
    ) -> Result<(), String> {
        self.address_rooms.take_many(address, rooms).map_err(|wait| {
            let others = "Those that `dungeons` lists are still open, and a smaller one may be.";
            format!("{} {others}", wait.too_many("random dungeons from here"))
        })?;
        self.count_delve(who, address).inspect_err(|_| self.give_back_rooms(address, rooms))
    }

    /// For a dungeon that was not made after all.
    pub fn give_back_rooms(&self, address: IpAddr, rooms: u32) {
        self.address_rooms.give_back(&address, rooms);
    }

    pub fn is_banned(&self, address: IpAddr) -> bool {
        locked(&self.banned).iter().any(|&(_, banned)| banned == address)
    }

    pub fn ban_address(&self, who: CharacterId, address: IpAddr) {
        locked(&self.banned).push((who, address));
    }

    pub fn unban_addresses(&self, who: CharacterId) {
        locked(&self.banned).retain(|&(banned, _)| banned != who);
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
    fn connections_are_counted_by_household_and_given_back() {
        let limits = Limits { connections_per_address: 2, max_connections: 3, ..Limits::default() };
        let guards = Guards::new(&limits, Vec::new());
        let admit = |address: &str| guards.admit(address.parse().unwrap());
        let (first, _second) = (admit("2001:db8::1").unwrap(), admit("2001:db8::2").unwrap());
        assert!(admit("2001:db8::3").is_err_and(|why| why == Parting::AddressFull));
        let _third = admit("192.0.2.1").unwrap();
        assert!(admit("192.0.2.2").is_err_and(|why| why == Parting::ServerFull));
        drop(first);
        assert!(admit("2001:db8::3").is_ok());
    }
}
