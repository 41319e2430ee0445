//! Traps, hazards and foes, and getting over them.

use super::follow_up::{Checked, Harm, HitPoints};
use crate::rules::character::CharacterId;
use crate::world::{HazardId, PuzzleId, TrapId};

#[derive(Debug)]
pub enum Danger {
    WardenCame,
    WardenWent,
    Struck {
        who: CharacterId,
        by: Assailant,
        save: Checked,
        harm: Option<Harm>,
    },
    /// With nobody to hide from, there is no check.
    TriedToHide {
        who: CharacterId,
        check: Option<Checked>,
    },
    BrokeCover {
        who: CharacterId,
    },
    Attacked {
        who: CharacterId,
        foe: Foe,
        check: Checked,
    },
    TriedToDisarm {
        who: CharacterId,
        trap: TrapId,
        check: Checked,
        botched: bool,
    },
    Sprang {
        who: CharacterId,
        trap: TrapId,
        save: Checked,
        harm: Option<Harm>,
    },
    Downed {
        who: CharacterId,
    },
    Revived {
        who: CharacterId,
        health: HitPoints,
    },
    /// `here` unless they are borne away.
    Woke {
        who: CharacterId,
        minutes: u32,
        here: bool,
    },
    Rested {
        minutes: u32,
        health: HitPoints,
    },
    ToolkitFilled {
        who: CharacterId,
        mended: bool,
    },
    CurseLifted {
        who: CharacterId,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Foe {
    /// One that the alert has brought.
    Warden(u32),
    /// By its place in the pack.
    Patrol(usize),
    Keeper(PuzzleId),
}

#[derive(Clone, Copy, Debug)]
pub enum Assailant {
    Foe(Foe),
    Hazard(HazardId),
}
