//! All that an actor can do to the world outside it. None of these calls waits.

use std::any::Any;
use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use super::clock::ClockTime;
use super::mail::{DelveMail, RoomMail, RoomStart, Ticket};
use crate::game::event::Event;
use crate::game::{Change, DelveState, Entry, Player, Replay, Shown};
use crate::rules::character::CharacterId;
use crate::rules::dice::Dice;
use crate::rules::{Id, Turn};

/// A driver's handle on a session.
pub trait Participant: Clone {
    fn id(&self) -> CharacterId;
}

/// Where a session's character is, or what became of its ticket.
#[derive(Clone, Debug)]
pub enum Notice {
    /// They have left their room. They will be seated in another, or be outside.
    Moving,
    /// They are in no delve, and all they did is stored.
    Outside,
    /// Once what was asked is over, this is to be run as if it had been typed.
    Then(Box<str>),
    /// What was asked is over, and all its output has come.
    Done,
    /// What was asked had no effect, and is to be sent again.
    Again,
}

#[derive(Debug)]
pub enum GameFault {
    /// The panic hook has logged it. Only a test wants its cause, to fail with.
    Panic(#[cfg_attr(not(test), allow(dead_code))] Box<dyn Any + Send>),
    DamagedRoom(Id, serde_json::Error),
}

/// What the game panics with when a test asks it to.
#[cfg(test)]
pub struct Sabotage;

pub trait Driver<P> {
    fn now(&self) -> ClockTime;

    fn show(&mut self, to: &P, view: &Arc<Shown>);

    fn notify(&mut self, to: &P, notice: Notice);

    /// Commits changes as one. Each result comes back through `written`, in order. When a write
    /// fails, so must all that the actor made before hearing of it; any of them may have reached
    /// the disk all the same.
    fn write(&mut self, turn: Turn, changes: Vec<Change>);

    /// False while any write is known to be hopeless.
    fn can_save(&self) -> bool;

    fn log(&mut self, fault: GameFault);

    fn answer(&mut self, ticket: Option<Ticket<P>>, notice: Notice) {
        if let Some(ticket) = ticket {
            self.notify(&ticket.who, notice);
        }
    }
}

pub trait RoomDriver<P>: Driver<P> {
    /// Has a session send its requests to this room from now on.
    fn seat(&mut self, who: &P);

    fn post(&mut self, mail: DelveMail<P>);

    /// Reads the room, its facts after the one numbered `heard`, and these players. The result
    /// comes back through `loaded`.
    fn read(&mut self, heard: u64, players: Vec<P>);

    fn dice(&mut self) -> &mut Dice;

    /// Hears of what has happened, once it is on disk.
    fn witness(&mut self, events: &[Event]);
}

pub trait DelveDriver<P>: Driver<P> {
    fn start_room(&mut self, start: RoomStart);

    fn post(&mut self, room: &Id, mail: RoomMail<P>);

    /// Reads the delve. The result comes back through `loaded`.
    fn read(&mut self);
}

/// All that a coordinator needs from the store.
pub struct SavedDelve {
    pub turn: Turn,
    pub state: DelveState,
    pub replay: Replay,
    /// The JSON of each room that has changed.
    pub rooms: HashMap<Id, Arc<str>>,
}

/// All that a room needs from the store.
pub struct SavedRoom {
    /// Its JSON, if it has ever changed.
    pub state: Option<Arc<str>>,
    pub facts: Vec<Entry>,
    /// Those asked for, but for any who could not be read.
    pub players: HashMap<CharacterId, Box<Player>>,
}

/// Runs game code. After `None`, whatever it was changing must be thrown away.
pub(super) fn guarded<P, D: Driver<P>, T>(
    driver: &mut D,
    game: impl FnOnce(&mut D) -> T,
) -> Option<T> {
    catch_unwind(AssertUnwindSafe(|| game(driver)))
        .map_err(|cause| driver.log(GameFault::Panic(cause)))
        .ok()
}
