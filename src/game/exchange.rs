//! What goes into the game and what comes out. Whoever drives it (the server's actors, or the
//! in-memory [`Table`](super::Table)) must commit an outcome's changes before acting on the rest.

use std::sync::Arc;

use super::view::View;
use super::{Companion, Entry, Player, Shared};
use crate::content::format::Direction;
use crate::rules::character::CharacterId;
use crate::rules::mechanism::Difficulty;
use crate::rules::{Id, Turn};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Now {
    pub turn: Turn,
    /// Wall-clock time, for waits that must outlast a reconnect.
    pub millis: u64,
}

/// The host's settings that the game needs.
#[derive(Clone, Debug)]
pub struct Tuning {
    pub turn_seconds: f64,
    pub roll_seconds: f64,
    /// False lifts every per-player wait.
    pub waits: bool,
    /// The names of commands that the game never sees, for "did you mean".
    pub other_commands: Vec<&'static str>,
}

/// What a player's client and settings ask of the game.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Needs {
    /// Send [`View::Panel`]s.
    pub panels: bool,
    /// Timers that start in their room last four times as long.
    pub relaxed: bool,
}

#[derive(Debug)]
pub enum RoomInput {
    /// The reply ends by showing the room.
    Arrive {
        player: Box<Player>,
        how: Arrival,
    },
    /// A cleaned line that no server command claimed.
    Command {
        who: CharacterId,
        line: String,
    },
    /// The server has checked that `who` may give it.
    Order {
        who: CharacterId,
        order: Order,
    },
    Needs {
        who: CharacterId,
        needs: Needs,
    },
    /// Ends in a [`Departure`] to nowhere.
    Leave {
        who: CharacterId,
        why: Leaving,
    },
    /// The coordinator's latest.
    Sync(Shared),
    /// The room's deadline has come.
    Tick,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Arrival {
    /// Logged in, or came from another delve.
    Joined,
    /// The same visit goes on: a second login took over, or the room was reloaded. Others see nothing.
    Resumed,
    Walked(Direction),
    /// By a side way, a bypass or `regroup`.
    Slipped,
    /// Woke here after being downed.
    Woke,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Leaving {
    /// `quit`, a kick, or going to another delve.
    Quit,
    /// The connection was lost; the party is told that the seat is held.
    Dropped,
    /// A second login is taking over, or the server is stopping. Others see nothing.
    Quietly,
}

/// A leader's or a host's power over a delve.
#[derive(Clone, Debug, PartialEq)]
pub enum Order {
    /// Counts a puzzle of this room as solved. The text is what was typed to name it.
    Skip(String),
    /// Restores a puzzle's attempts and clears its penalties.
    Restore(String),
    /// Lowers the alert to 0.
    Calm,
    Pause(bool),
    Mute {
        who: CharacterId,
        name: String,
        on: bool,
    },
    Bench {
        who: CharacterId,
        name: String,
        on: bool,
    },
}

/// What one input did to a room. In order: commit, deliver, report, hand over.
#[derive(Debug, Default)]
pub struct Outcome {
    pub changes: Vec<Change>,
    pub messages: Vec<Message>,
    /// For the coordinator, as [`DelveInput::Report`].
    pub reports: Vec<Report>,
    pub departures: Vec<Departure>,
}

#[derive(Debug)]
pub struct Message {
    pub to: Audience,
    /// The same `Arc` comes again when nothing has changed, so its renderings can be kept with it.
    pub view: Arc<Shown>,
}

/// A view, and a place for the renderer to keep what it made of it.
#[derive(Debug)]
pub struct Shown {
    pub view: View,
    pub renderings: std::sync::Mutex<Vec<(u64, bytes::Bytes)>>,
}

impl Shown {
    pub fn new(view: impl Into<View>) -> Arc<Self> {
        Arc::new(Self { view: view.into(), renderings: Default::default() })
    }
}

/// From a room, "all" is whoever stood in it for this input, arrivals and departures included.
/// From the coordinator, it is whoever is online in the delve.
#[derive(Clone, Debug, PartialEq)]
pub enum Audience {
    One(CharacterId),
    All,
    AllBut(CharacterId),
    /// Sorted.
    AllButThese(Vec<CharacterId>),
    These(Vec<CharacterId>),
}

impl Audience {
    pub fn includes(&self, who: CharacterId) -> bool {
        match self {
            Self::One(one) => *one == who,
            Self::All => true,
            Self::AllBut(one) => *one != who,
            Self::AllButThese(these) => these.binary_search(&who).is_err(),
            Self::These(these) => these.contains(&who),
        }
    }
}

#[derive(Debug)]
pub struct Departure {
    pub player: Box<Player>,
    /// How they arrive in `player.room()`, or `None` when they leave the delve.
    pub onward: Option<Arrival>,
}

/// One row to write. States are JSON that only `game` reads.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// Replaces this room's [`RoomState`](super::RoomState).
    Room { room: Id, state: String },
    /// Replaces this character's [`Member`](super::Member) in this delve.
    Member { character: CharacterId, state: String },
    /// Replaces the [`Character`](crate::rules::character::Character).
    Character { id: CharacterId, state: String },
    /// This character has had the Legend for this puzzle of this dungeon.
    Award { character: CharacterId, puzzle: Id },
    /// Appends an [`Entry`]. `source` and `seq` are unique in the delve.
    Fact { source: Id, seq: u64, entry: String },
    /// Replaces the coordinator's [`DelveState`](super::DelveState).
    Delve { state: String },
    /// Keep it if it is this character's best: fewest moves, then least time.
    Trial {
        character: CharacterId,
        level: u32,
        difficulty: Difficulty,
        moves: u32,
        millis: u64,
        team: Vec<String>,
    },
    /// The delve is complete. Keep the first.
    Finished { seconds: u32, clock: u32, peak_alert: u32, hints: u32, party: Vec<String> },
}

/// News for the coordinator. Only `game` looks inside.
#[derive(Debug)]
pub enum Report {
    Fact(Entry),
    /// Where someone is and how they fare.
    Presence(Companion),
    Left {
        who: CharacterId,
        why: Leaving,
    },
    /// For those beyond the room.
    Relay(Message),
    /// For those who stand in these rooms.
    Nearby {
        rooms: Vec<Id>,
        view: Arc<Shown>,
    },
}

#[derive(Debug)]
pub enum DelveInput {
    Report(Vec<Report>),
    /// The deadline has come. Also sent once on opening, to finish what a crash interrupted.
    Tick,
}

/// What one input did to the coordinator. In order: commit, sync the rooms, deliver.
#[derive(Debug, Default)]
pub struct DelveOutcome {
    pub changes: Vec<Change>,
    /// For every live room as [`RoomInput::Sync`], and for rooms that open later. A newer one
    /// replaces an older, but a room must have the latest before anyone arrives in it.
    pub shared: Option<Shared>,
    pub messages: Vec<Message>,
}
