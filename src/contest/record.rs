//! An event's log, as it is stored. Its JSON only ever gains variants and optional fields.

use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::rules::Id;
use crate::rules::character::CharacterId;

/// A team's place among the event's teams. Players see it counted from 1.
pub type TeamId = usize;

/// What an event begins with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub code: String,
    /// Whoever has it may see the board.
    pub board_key: String,
    /// The dungeon's name.
    pub dungeon: String,
    pub minutes: u32,
    pub team_size: usize,
    /// The delve where players wait.
    pub lobby: Uuid,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// Unix milliseconds.
    pub at: u64,
    /// The name of the host who did it, if one did.
    pub host: Option<String>,
    pub step: Step,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entrant {
    pub id: CharacterId,
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Step {
    Joined(Entrant),
    /// With `barred`, only a host can bring them back.
    Left {
        who: CharacterId,
        barred: bool,
    },
    /// It forms a team, or renames one.
    Named {
        team: TeamId,
        name: String,
    },
    Placed {
        who: CharacterId,
        team: TeamId,
    },
    /// A team is given its delve.
    Housed {
        team: TeamId,
        delve: Uuid,
    },
    Sized {
        most: usize,
    },
    /// While it is, only a host can bring anyone in.
    Closed {
        on: bool,
    },

    Started,
    Paused,
    Resumed,
    /// The server was down from `since`, and that time does not count.
    Interrupted {
        since: u64,
    },
    /// It starts an event again that is over.
    Extended {
        minutes: u32,
    },
    Ended(Ending),

    Asked {
        team: TeamId,
        who: CharacterId,
        text: String,
    },
    /// With no team, all of them. To one, it answers its request.
    Nudged {
        team: Option<TeamId>,
        text: String,
    },
    Dismissed {
        team: TeamId,
    },
    Accepted {
        puzzle: Id,
        guess: String,
    },
    /// The team had given an answer that has now been accepted.
    Credited {
        team: TeamId,
        puzzle: Id,
    },
    Opened {
        team: TeamId,
        puzzle: Id,
    },
    Cleared {
        team: TeamId,
        puzzle: Id,
    },
    Penalised {
        team: TeamId,
        minutes: i32,
    },
    /// A host looked at its answer.
    Revealed {
        puzzle: Id,
    },
    Watched {
        team: TeamId,
    },

    /// A key to the console, which works for as long as `host` is one.
    Keyed {
        host: CharacterId,
        digest: String,
    },
    KeysRevoked,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    TimeUp,
    AllFinished,
    ByHost,
}
