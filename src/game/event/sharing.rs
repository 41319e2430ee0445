//! The party's table: notes, things shown, and who watches or follows whom.

use crate::game::state::Target;
use crate::rules::character::CharacterId;

#[derive(Debug)]
pub enum Sharing {
    Wrote {
        who: CharacterId,
        number: u32,
        text: String,
    },
    Erased {
        who: CharacterId,
        number: u32,
    },
    Showed {
        who: CharacterId,
        shown: Showing,
    },
    /// With no friend, they have stopped.
    Watches {
        who: CharacterId,
        friend: Option<CharacterId>,
    },
    Follows {
        who: CharacterId,
        leader: Option<CharacterId>,
    },
    Dismissed {
        who: CharacterId,
        follower: CharacterId,
    },
    /// They are going where their leader has just gone.
    Followed {
        who: CharacterId,
        leader: CharacterId,
    },
    Away {
        who: CharacterId,
        is_away: bool,
    },
}

#[derive(Debug)]
pub struct Showing {
    pub target: Target,
    /// Otherwise only the journal has it.
    pub is_near: bool,
    pub to: Witnesses,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Witnesses {
    Friend(CharacterId),
    Room,
    Party,
}
