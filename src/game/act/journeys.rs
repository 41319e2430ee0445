//! Walking to a far room, a room at a time, and stopping at danger.

use super::movement;
use super::transaction::Transaction;
use crate::content::format::Direction;
use crate::game::event::{Company, Done, Halt, Refusal};
use crate::game::query::{dangers, ways};
use crate::game::state::{Journey, Leg};
use crate::rules::character::CharacterId;
use crate::world::RoomId;

/// The first leg is taken whatever the danger: they can see it, and may be fleeing it.
pub fn set_out(tx: &mut Transaction, who: CharacterId, goal: RoomId) -> Done {
    if goal == tx.here().id {
        return Err(Refusal::HereAlready);
    }
    let legs = ways::route(tx.here(), goal).ok_or(Refusal::NoRoute(goal))?;
    take_leg(tx, who, Box::new(Journey { goal: Some(goal), legs, hp: tx.player(who).member.hp }))
}

pub fn run(tx: &mut Transaction, who: CharacterId, steps: Vec<Direction>) -> Done {
    let legs = steps.into_iter().rev().map(Leg::Exit).collect();
    take_leg(tx, who, Box::new(Journey { goal: None, legs, hp: tx.player(who).member.hp }))
}

/// A follower needs the whole route, since their leader will not wait in the next room.
pub fn share(tx: &mut Transaction, who: CharacterId, leader: CharacterId) {
    let (journey, hp) = (tx.journey(leader).clone(), tx.player(who).member.hp);
    *tx.journey(who) = journey.map(|it| Box::new(Journey { hp, ..*it }));
}

fn take_leg(tx: &mut Transaction, who: CharacterId, mut journey: Box<Journey>) -> Done {
    match journey.legs.pop() {
        Some(Leg::Exit(direction)) => movement::walk(tx, who, direction)?,
        Some(Leg::SideWay(to)) => movement::take_side_way(tx, who, to),
        None => {}
    }
    *tx.journey(who) = (!journey.legs.is_empty()).then_some(journey);
    Ok(())
}

/// For someone who has just come in. Returns why they go no further, if they had meant to.
pub fn press_on(tx: &mut Transaction, who: CharacterId) -> Option<Company> {
    let (journey, here) = (tx.journey(who).take()?, tx.here());
    let is_trapped = matches!(journey.legs.last(), Some(&Leg::Exit(way))
        if dangers::found_traps(here).any(|trap| dangers::guards(here, trap, who, way)));
    let next = journey.legs.last().and_then(|leg| match *leg {
        Leg::Exit(way) => movement::check_way(here, who, way).ok(),
        Leg::SideWay(to) => Some(to),
    });
    let short_of = journey.goal;
    let why = match () {
        () if dangers::is_dangerous(here) || here.player(who).member.hp < journey.hp => {
            Halt::Danger
        }
        () if is_trapped => Halt::Trap,
        () if next.is_some_and(|room| dangers::has_warden(here, room)) => Halt::Warden,
        () if here.ledger().is_paused() => Halt::Paused,
        () => take_leg(tx, who, journey).err().map(|_| Halt::Shut)?,
    };
    Some(Company::Halted { who, short_of, why })
}
