//! A room in play: its stored state, who stands in it, and its copy of what the delve shares.

use indexmap::IndexMap;

use super::fact::Entry;
use super::player::Player;
use super::room::RoomState;
use super::shared::Shared;
use crate::rules::Turn;
use crate::rules::character::CharacterId;
use crate::world::{ApproachId, RoomId};

/// Among more people than this, comings and goings go untold.
pub const CROWD: usize = 40;

/// Ids are random, and never chosen by players, so a quick hash will do.
pub type ByCharacter<T> = IndexMap<CharacterId, T, foldhash::fast::FixedState>;

#[derive(Clone)]
pub struct LiveRoom {
    pub id: RoomId,
    pub state: RoomState,
    /// In the order they came.
    pub players: ByCharacter<Box<Player>>,
    /// The coordinator's latest, with `unheard` folded in.
    pub shared: Shared,
    /// This room's facts that the coordinator has yet to show it has heard.
    pub unheard: Vec<Entry>,
    /// The turn of the last input.
    pub turn: Turn,
    pub deadline: Option<Turn>,
    pub persisting: Vec<Persistence>,
}

/// A try that is being rolled to its end.
#[derive(Clone, Copy, Debug)]
pub struct Persistence {
    pub who: CharacterId,
    pub approach: ApproachId,
    /// Their hit points after their latest roll, once they have made one.
    pub hp: Option<u32>,
}

/// What an input changed, of all that players can see.
#[derive(Debug, Default)]
pub struct Changed {
    /// The room's state, the ledger, a hold or a warden: anyone may see anything differently.
    pub surroundings: bool,
    /// Of those, any but the room's own state.
    pub delve: bool,
    /// A mechanism's own state, which only its puzzle's panel shows.
    pub board: bool,
    /// Those here whose own state changed, in the order they came.
    pub players: Vec<CharacterId>,
    /// Someone came or went, or differs in what the rest of the delve is told of them.
    pub presence: bool,
    /// Whoever has just come, or has changed their client.
    pub new_viewer: Option<CharacterId>,
    /// Who is where in the rest of the delve, and how they fare.
    pub roster: bool,
    /// Whether anyone else is online, or anyone is in another room.
    pub company: bool,
}

impl Changed {
    pub fn in_delve(&mut self) {
        (self.surroundings, self.delve) = (true, true);
    }

    pub fn is_in_room(&self) -> bool {
        self.surroundings || self.board || !self.players.is_empty()
    }
}
