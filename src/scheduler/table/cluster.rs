//! The real actors of one delve, around a store in memory. Nothing happens until a parcel is
//! delivered, so whoever holds it chooses what lags and what fails.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use super::disk::Disk;
use super::transit::{Actor, Cargo, Parcel, TableDriver, Transit};
use super::visit::SimulatedSession;
use crate::game::{Arrival, Needs, Ruling, Tuning};
use crate::rules::Id;
use crate::rules::character::CharacterId;
use crate::rules::dice::Dice;
use crate::scheduler::{
    ClockTime, Coordinator, DelveMail, DelveSetup, Notice, Request, RoomActor, RoomMail, SavedRoom,
    Traveller,
};
use crate::world::World;

/// What goes wrong with one delivery. One that cannot befall it does nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mishap {
    /// A read or a write fails.
    Fails,
    /// A write is reported to have failed, and reaches the disk.
    FailsAfterApplying,
    /// An actor is slow, and takes this together with whatever comes next.
    Dawdles,
}

pub struct Cluster {
    /// All rooms roll these, so that a test can load them.
    pub dice: Dice,
    pub world: Arc<World>,
    /// It is read when the coordinator starts.
    pub tuning: Arc<Tuning>,
    pub now: ClockTime,
    pub disk: Disk,
    /// While it is, every write fails and the actors know that it will.
    pub is_disk_locked: bool,
    /// How often something may have been stored that nobody was told of.
    pub untold_commits: u32,
    pub transit: Transit,
    /// Those of an event that the delve is in. They are stored apart, so a crash keeps them.
    pub rulings: Vec<Ruling>,
    pub coordinator: Option<Coordinator<CharacterId>>,
    pub(super) visits: BTreeMap<CharacterId, SimulatedSession>,
    pub(super) needs: BTreeMap<CharacterId, Needs>,
    rooms: BTreeMap<Id, RoomActor<CharacterId>>,
    /// Lanes in which a write has failed, and whether all so far have reached the disk regardless.
    broken_lanes: BTreeMap<(Actor, u32), bool>,
}

impl Cluster {
    pub fn new(world: Arc<World>, tuning: Tuning, seed: u64) -> Self {
        Self {
            dice: Dice::new(seed),
            world,
            tuning: Arc::new(tuning),
            now: ClockTime { steady: Duration::ZERO, millis: 1_000_000 },
            disk: Disk::default(),
            is_disk_locked: false,
            untold_commits: 0,
            transit: Transit::default(),
            rulings: Vec::new(),
            coordinator: None,
            visits: BTreeMap::new(),
            needs: BTreeMap::new(),
            rooms: BTreeMap::new(),
            broken_lanes: BTreeMap::new(),
        }
    }

    pub fn is_visiting(&self, who: CharacterId) -> bool {
        self.visits.contains_key(&who)
    }

    /// Whether they are in a room and their last request is over.
    pub fn is_ready(&self, who: CharacterId) -> bool {
        self.visits.get(&who).is_some_and(SimulatedSession::is_ready)
    }

    /// Starts a visit by a stored character.
    pub fn enter(&mut self, who: CharacterId, how: Arrival) {
        let (visit, ticket) = SimulatedSession::begin(who);
        assert!(self.visits.insert(who, visit).is_none(), "they are in the delve already");
        let player = self.disk.player(&self.world, who, *self.needs.entry(who).or_default());
        let mail = DelveMail::Enter(Traveller { who, player, how, ticket: Some(ticket) });
        self.transit.send(Actor::Session(who), Actor::Coordinator, Cargo::ForDelve(mail));
        self.hand_down(Actor::Session(who));
    }

    /// Sends the rulings, if there are any.
    fn hand_down(&mut self, from: Actor) {
        if !self.rulings.is_empty() {
            let mail = DelveMail::Rulings(self.rulings[..].into());
            self.transit.send(from, Actor::Coordinator, Cargo::ForDelve(mail));
        }
    }

    #[cfg(test)]
    pub fn rule(&mut self, ruling: Ruling) {
        self.rulings.push(ruling);
        self.hand_down(Actor::Store);
    }

    /// Does nothing unless they are ready.
    pub fn ask(&mut self, who: CharacterId, request: Request) {
        if let Some(visit) = self.visits.get_mut(&who).filter(|visit| visit.is_ready()) {
            if let Request::Needs(needs) = request {
                self.needs.insert(who, needs);
            }
            self.transit.counts.commands += u64::from(matches!(request, Request::Line(_)));
            visit.ask(request, &mut self.transit);
        }
    }

    /// Moves the clocks on, and wakes the actors whose time has come.
    pub fn pass(&mut self, time: Duration) {
        self.now.steady += time;
        self.now.millis += time.as_millis() as u64;
        let now = self.now.steady;
        let rooms =
            self.rooms.iter().map(|(id, room)| (Actor::Room(id.clone()), room.wake_at(now)));
        let coordinator =
            self.coordinator.iter().map(|actor| (Actor::Coordinator, actor.wake_at(now)));
        for (actor, _) in rooms.chain(coordinator).filter(|(_, at)| at.is_some_and(|at| at <= now))
        {
            self.transit.send(actor.clone(), actor, Cargo::Wake);
        }
    }

    /// Makes the coordinator panic.
    #[cfg(test)]
    pub fn sabotage(&mut self) {
        self.transit.send(Actor::Store, Actor::Coordinator, Cargo::ForDelve(DelveMail::Panic));
    }

    /// Forgets all but the disk and what has been shown, and returns who was in the delve.
    pub fn crash(&mut self) -> Vec<CharacterId> {
        self.untold_commits += u32::from(!self.transit.parcels.is_empty());
        self.transit.parcels.clear();
        self.transit.lanes.clear();
        self.broken_lanes.clear();
        self.rooms.clear();
        self.coordinator = None;
        std::mem::take(&mut self.visits).into_keys().collect()
    }

    /// Delivers the parcel at `place`, or the first that must arrive before it. False if there is none.
    pub fn deliver(&mut self, place: usize, mishap: Option<Mishap>) -> bool {
        let Some(parcel) = self.transit.take(place) else { return false };
        if let Cargo::Written(Err(_)) = parcel.cargo {
            *self.transit.lanes.entry(parcel.to.clone()).or_default() += 1;
        }
        let dawdles = mishap == Some(Mishap::Dawdles);
        match parcel.to.clone() {
            Actor::Store => self.reach_store(parcel, mishap),
            Actor::Room(id) => self.reach_room(id, parcel.cargo, dawdles),
            Actor::Coordinator => self.reach_coordinator(parcel.cargo, dawdles),
            Actor::Session(who) => {
                let visit = self.visits.get_mut(&who).expect("news came after a visit was over");
                visit.hear(parcel, &mut self.transit);
                self.visits.retain(|_, visit| !visit.is_over());
            }
        }
        true
    }

    fn reach_store(&mut self, Parcel { from, cargo, .. }: Parcel, mishap: Option<Mishap>) {
        let fails = matches!(mishap, Some(Mishap::Fails | Mishap::FailsAfterApplying));
        let reply = match (cargo, &from) {
            (Cargo::Write { lane, turn, changes }, _) => {
                let lane = (from.clone(), lane);
                let earlier = self.broken_lanes.get(&lane).copied();
                let fails = fails || earlier.is_some() || self.is_disk_locked;
                let slips_through =
                    mishap == Some(Mishap::FailsAfterApplying) && earlier != Some(false);
                if !fails || slips_through {
                    self.disk.commit(turn, changes);
                }
                if fails {
                    self.transit.counts.failed_writes += 1;
                    self.broken_lanes.insert(lane, slips_through);
                    self.untold_commits += u32::from(slips_through);
                }
                Cargo::Written(if fails { Err("the disk failed".into()) } else { Ok(()) })
            }
            (Cargo::ReadRoom { heard, players }, Actor::Room(id)) => {
                let player = |who| (who, self.disk.player(&self.world, who, self.needs[&who]));
                // The milder mishap loses only one player's row.
                let readable = players.into_iter().skip(usize::from(fails));
                Cargo::RoomRead((mishap != Some(Mishap::Fails)).then(|| SavedRoom {
                    state: self.disk.rooms.get(id).cloned(),
                    facts: self.disk.facts_after(id, heard),
                    players: readable.map(player).collect(),
                }))
            }
            (Cargo::ReadDelve, _) => {
                Cargo::DelveRead((!fails).then(|| self.disk.saved_delve(&self.world).into()))
            }
            _ => unreachable!("that is not for the store"),
        };
        self.transit.send(Actor::Store, from, reply);
    }

    fn driver(&mut self, actor: Actor) -> TableDriver<'_> {
        let (now, can_save) = (self.now, !self.is_disk_locked);
        TableDriver { actor, transit: &mut self.transit, dice: &mut self.dice, now, can_save }
    }

    fn reach_room(&mut self, id: Id, cargo: Cargo, dawdles: bool) {
        let node = Actor::Room(id.clone());
        let Some(mut room) = self.rooms.remove(&id) else {
            return match cargo {
                Cargo::Start(start) => {
                    drop(self.rooms.insert(id, RoomActor::new(start, self.now.steady)))
                }
                Cargo::ForRoom(RoomMail::Request(ticket, _)) => {
                    self.transit.send(
                        node,
                        Actor::Session(ticket.who),
                        Cargo::Notice(Notice::Again),
                    );
                }
                Cargo::Wake => {}
                _ => unreachable!("{id} was sent something after it stopped"),
            };
        };
        let mut driver = self.driver(node);
        match cargo {
            Cargo::Wake => {}
            Cargo::ForRoom(mail) => room.post(mail),
            Cargo::Written(result) => room.written(result),
            Cargo::RoomRead(saved) => room.loaded(saved, &mut driver),
            _ => unreachable!("that is not for a room that is running"),
        }
        match dawdles {
            true => driver.wake_later(),
            false => room.advance(&mut driver),
        }
        match !dawdles && room.can_stop() {
            true => room.stop(&mut driver),
            false => drop(self.rooms.insert(id, room)),
        }
    }

    fn reach_coordinator(&mut self, cargo: Cargo, dawdles: bool) {
        let setup = DelveSetup { world: self.world.clone(), tuning: self.tuning.clone() };
        let (running, now) = (self.coordinator.take(), self.now.steady);
        let mut driver = self.driver(Actor::Coordinator);
        let mut coordinator = match (running, &cargo) {
            (Some(running), _) => running,
            (None, Cargo::ForDelve(DelveMail::Enter(_))) => Coordinator::new(setup, 0, &mut driver),
            (None, _) => return,
        };
        match cargo {
            Cargo::Wake => {}
            Cargo::ForDelve(mail) => coordinator.post(mail),
            Cargo::Written(result) => coordinator.written(result, now),
            Cargo::DelveRead(saved) => coordinator.loaded(saved.map(|saved| *saved), &mut driver),
            _ => unreachable!("that is not for the coordinator"),
        }
        match dawdles {
            true => driver.wake_later(),
            false => coordinator.advance(&mut driver),
        }
        match coordinator.is_idle() {
            true => self.disk.commit(coordinator.turn(now), Vec::new()),
            false => self.coordinator = Some(coordinator),
        }
    }
}
