//! The things that many kinds of event can bring with them.

use crate::game::state::NoiseCause;
use crate::rules::character::{Attribute, CharacterId};
use crate::rules::odds::Check;
use crate::world::{ApproachId, ItemId};

/// An item, and how many of it.
pub type Pile = (ItemId, u32);

#[derive(Debug)]
pub enum FollowUp {
    Hurt(Harm),
    Noise(Noise),
    /// A hint or an authored clue, now known to the party.
    Clue(String),
    /// A hidden approach has come to light.
    Revealed(ApproachId),
    Penalised(DcChange),
    Eased(DcChange),
    Shorted(ApproachId),
    /// A shorted jury-rig was touched.
    Shocked,
    ToolkitBroke(CharacterId),
    UsedUp {
        piles: Vec<Pile>,
        charges: u32,
    },
}

/// A 2d6 check, and what it was a check of.
#[derive(Clone, Copy, Debug)]
pub struct Checked {
    pub attribute: Attribute,
    pub check: Check,
}

impl Checked {
    pub fn passed(&self) -> bool {
        self.check.passed()
    }
}

/// A player's hit points, after a change.
#[derive(Clone, Copy, Debug)]
pub struct HitPoints {
    pub who: CharacterId,
    pub hp: u32,
}

/// At 0 hit points they are down.
#[derive(Clone, Copy, Debug)]
pub struct Harm {
    pub lost: u32,
    pub left: HitPoints,
}

/// The alert has risen to `level`.
#[derive(Debug)]
pub struct Noise {
    pub rise: u32,
    pub level: u32,
    pub cause: NoiseCause,
}

#[derive(Clone, Copy, Debug)]
pub struct DcChange {
    pub approach: ApproachId,
    pub was: u32,
    pub now: u32,
}
