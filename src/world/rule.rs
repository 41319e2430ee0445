//! A rule: when its trigger comes and its condition holds, its effects happen.

use super::condition::{Condition, Flag};
use super::ids::{
    ApproachId, HazardId, InteractionId, ItemId, ObjectId, PuzzleId, Readable, RewardId, RoomId,
    Thing, TrapId,
};
use crate::content::format::Direction;

#[derive(Debug)]
pub struct Rule {
    pub trigger: Trigger,
    pub condition: Condition,
    pub effects: Box<[Effect]>,
}

impl Rule {
    pub(super) fn new(
        trigger: Trigger,
        condition: impl Into<Condition>,
        effects: impl IntoIterator<Item = Effect>,
    ) -> Self {
        Self { trigger, condition: condition.into(), effects: effects.into_iter().collect() }
    }

    /// The rule for what `cause` brings about, unless that is nothing.
    pub(super) fn following(cause: Flag, effects: Vec<Effect>) -> Option<Self> {
        (!effects.is_empty()).then(|| Self::new(Trigger::Automatic, cause, effects))
    }

    /// The rule that keeps something out of sight until `condition` holds, unless it always does.
    pub(super) fn showing(sight: Sight, condition: Condition) -> Option<Self> {
        (condition != Condition::Always).then(|| Self::new(Trigger::Show(sight), condition, []))
    }
}

/// What calls on a rule. What has no rule cannot be done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Trigger {
    /// Nothing: it happens as soon as a flag is set that makes its condition hold.
    Automatic,
    Walk(RoomId, Direction),
    /// Taking the side way that this approach opens.
    TakeSideWay(ApproachId),
    /// Picking up what lay in a room at the start.
    Take(RoomId, ItemId),
    Examine(Readable),
    /// Opening, pulling, pressing or wedging by hand.
    Work(ObjectId),
    Hold(ObjectId),
    /// A `search` that is good enough.
    FindObject(ObjectId),
    /// Any `search` beside its puzzle.
    FindApproach(ApproachId),
    /// Working at a puzzle. The condition is its lock, and the effects are its mechanism's.
    Solve(PuzzleId),
    /// Working out a puzzle's answer. The condition is its clues, which no lucky guess needs.
    Deduce(PuzzleId),
    /// Learning the puzzle's hint of this number, from 0.
    Hint(PuzzleId, usize),
    Succeed(ApproachId),
    Fumble(ApproachId),
    /// Opening a bypassed puzzle from this room.
    OpenFarSide(PuzzleId, RoomId),
    /// Whatever the interaction's `on` says.
    Interact(InteractionId),
    /// Starting the timer of an interaction, or with none the delve's clock.
    StartTimer(Option<InteractionId>),
    /// Showing something. With no rule, it is shown from the start.
    Show(Sight),
    /// Ceasing to show it. This only ever chooses words, or takes away someone whom nothing needs.
    Withdraw(Sight),
}

/// Something that players may see for only part of a delve.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sight {
    Exit(RoomId, Direction),
    Object(ObjectId),
    Approach(ApproachId),
    Keeper(PuzzleId),
    /// One of the `changes` of a room, an object, an item or a puzzle.
    Description(Thing, usize),
    /// One of a person's `greetings`.
    Greeting(ObjectId, usize),
    Interaction(InteractionId),
    /// One of the dungeon's `endings`.
    Ending(usize),
    Tip(RoomId, usize),
}

/// Having one happen twice changes nothing, which is what lets facts be heard in any order.
#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    Set(Flag),
    /// Takes the player there.
    Move(RoomId),
    /// Lays items on a room's floor.
    Spawn(Spawn),
    /// Keys go into the party pack at once, and the rest is dropped as loot.
    Pay(RewardId),
    DisableTrap(TrapId),
    DisableHazard(HazardId),
    /// Told where it was caused, and wherever `beside` stands.
    Tell {
        text: Box<str>,
        beside: Option<Thing>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Spawn {
    /// Unique to its cause. Rooms store the names that they have laid out, so these never change.
    pub name: Box<str>,
    pub room: RoomId,
    pub item: ItemId,
    pub amount: u32,
}

impl Effect {
    /// What it tells, and beside what.
    pub fn news(&self) -> Option<(&str, Option<Thing>)> {
        if let Self::Tell { text, beside } = self { Some((text, *beside)) } else { None }
    }

    /// The hidden approach that it brings to light.
    pub fn discovery(&self) -> Option<ApproachId> {
        if let Self::Set(Flag::Discovered(approach)) = self { Some(*approach) } else { None }
    }
}
