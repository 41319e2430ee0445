//! All that is on its way between sessions, actors and the store, and the driver that puts it there.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use super::counts::Counts;
use crate::game::event::Event;
use crate::game::view::View;
use crate::game::{Change, Shown};
use crate::rules::character::CharacterId;
use crate::rules::dice::Dice;
use crate::rules::{Id, Turn};
use crate::scheduler::{
    ClockTime, DelveDriver, DelveMail, Driver, GameFault, Notice, Participant, RoomDriver,
    RoomMail, RoomStart, SavedDelve, SavedRoom,
};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Actor {
    Session(CharacterId),
    Room(Id),
    Coordinator,
    Store,
}

pub enum Cargo {
    Seated,
    Notice(Notice),
    Start(RoomStart),
    ForRoom(RoomMail<CharacterId>),
    ForDelve(DelveMail<CharacterId>),
    /// `lane` is how many failures the writer had heard of.
    Write {
        lane: u32,
        turn: Turn,
        changes: Vec<Change>,
    },
    Written(Result<(), String>),
    ReadRoom {
        heard: u64,
        players: Vec<CharacterId>,
    },
    RoomRead(Option<SavedRoom>),
    ReadDelve,
    DelveRead(Option<Box<SavedDelve>>),
    /// Lets an actor advance.
    Wake,
}

pub struct Parcel {
    pub from: Actor,
    pub to: Actor,
    pub cargo: Cargo,
}

#[derive(Default)]
pub struct Transit {
    /// Oldest first.
    pub parcels: VecDeque<Parcel>,
    pub screens: BTreeMap<CharacterId, Vec<View>>,
    /// How many failed writes each actor has heard of.
    pub lanes: BTreeMap<Actor, u32>,
    pub counts: Counts,
}

impl Transit {
    pub fn send(&mut self, from: Actor, to: Actor, cargo: Cargo) {
        self.parcels.push_back(Parcel { from, to, cargo });
    }

    /// Takes the parcel at `place`, or the first that must arrive before it.
    pub fn take(&mut self, place: usize) -> Option<Parcel> {
        let Parcel { from, to, .. } = self.parcels.get(place)?;
        let has_one_queue = matches!(to, Actor::Session(_));
        let is_ahead = |other: &Parcel| other.to == *to && (has_one_queue || other.from == *from);
        self.parcels.remove(self.parcels.iter().position(is_ahead)?)
    }
}

/// One actor's driver.
pub struct TableDriver<'a> {
    pub actor: Actor,
    pub transit: &'a mut Transit,
    pub dice: &'a mut Dice,
    pub now: ClockTime,
    pub can_save: bool,
}

impl TableDriver<'_> {
    pub fn wake_later(&mut self) {
        self.send(self.actor.clone(), Cargo::Wake);
    }

    fn send(&mut self, to: Actor, cargo: Cargo) {
        self.transit.send(self.actor.clone(), to, cargo);
    }
}

impl Participant for CharacterId {
    fn id(&self) -> CharacterId {
        *self
    }
}

impl Driver<CharacterId> for TableDriver<'_> {
    fn now(&self) -> ClockTime {
        self.now
    }

    fn show(&mut self, to: &CharacterId, view: &Arc<Shown>) {
        self.transit.screens.entry(*to).or_default().push(view.view.clone());
    }

    fn notify(&mut self, to: &CharacterId, notice: Notice) {
        self.send(Actor::Session(*to), Cargo::Notice(notice));
    }

    fn write(&mut self, turn: Turn, changes: Vec<Change>) {
        let lane = self.transit.lanes.get(&self.actor).copied().unwrap_or(0);
        self.send(Actor::Store, Cargo::Write { lane, turn, changes });
    }

    fn can_save(&self) -> bool {
        self.can_save
    }

    /// A fault that no test asked for fails the test.
    fn log(&mut self, fault: GameFault) {
        match fault {
            #[cfg(test)]
            GameFault::Panic(cause) if cause.is::<crate::scheduler::driver::Sabotage>() => {}
            GameFault::Panic(cause) => std::panic::resume_unwind(cause),
            GameFault::DamagedRoom(room, error) => panic!("{room} cannot be read: {error}"),
        }
    }
}

impl RoomDriver<CharacterId> for TableDriver<'_> {
    fn seat(&mut self, who: &CharacterId) {
        self.send(Actor::Session(*who), Cargo::Seated);
    }

    fn post(&mut self, mail: DelveMail<CharacterId>) {
        self.send(Actor::Coordinator, Cargo::ForDelve(mail));
    }

    fn read(&mut self, heard: u64, players: Vec<CharacterId>) {
        self.send(Actor::Store, Cargo::ReadRoom { heard, players });
    }

    fn witness(&mut self, events: &[Event]) {
        events.iter().for_each(|event| self.transit.counts.witness(event));
    }

    fn dice(&mut self) -> &mut Dice {
        self.dice
    }
}

impl DelveDriver<CharacterId> for TableDriver<'_> {
    fn start_room(&mut self, start: RoomStart) {
        self.send(Actor::Room(start.id.clone()), Cargo::Start(start));
    }

    fn post(&mut self, room: &Id, mail: RoomMail<CharacterId>) {
        self.send(Actor::Room(room.clone()), Cargo::ForRoom(mail));
    }

    fn read(&mut self) {
        self.send(Actor::Store, Cargo::ReadDelve);
    }
}
