//! Walking, side ways, and going straight to the party.

use super::transaction::Transaction;
use super::{effort, holds, persistence, stealth, traps, trial_teams};
use crate::content::format::Direction;
use crate::game::event::{Company, Done, Lapse, Refusal};
use crate::game::query::{Here, ways};
use crate::game::state::{Arrival, Onward};
use crate::rules::character::CharacterId;
use crate::world::RoomId;

/// Where a way leads, if this player can take it.
pub fn check_way(here: Here, who: CharacterId, direction: Direction) -> Done<RoomId> {
    let exit = ways::exits(here, here.id).find(|&(way, _)| way == direction);
    let (_, to) = exit.ok_or(Refusal::NoExit(direction))?;
    if ways::barrier(here, here.id, direction).is_some() {
        return Err(Refusal::Shut(direction));
    }
    if ways::shuts_on_letting_go(here, who, direction) {
        return Err(Refusal::ShutsOnLettingGo);
    }
    Ok(to)
}

pub fn walk(tx: &mut Transaction, who: CharacterId, direction: Direction) -> Done {
    let to = check_way(tx.here(), who, direction)?;
    stealth::risk_being_seen(tx, who, Lapse::Leaving);
    traps::cross(tx, who, direction);
    let leader = tx.player(who).member.following.and_then(|it| tx.here().find_player(it));
    let after = leader.filter(|it| it.is_departing()).map(|it| it.id());
    tx.emit(Company::Walked { who, direction, after });
    go_to(tx, who, to, Arrival::Walked(direction));
    Ok(())
}

pub fn take_side_way(tx: &mut Transaction, who: CharacterId, to: RoomId) {
    stealth::risk_being_seen(tx, who, Lapse::Leaving);
    tx.emit(Company::TookSideWay { who });
    go_to(tx, who, to, Arrival::Slipped);
}

pub fn regroup(tx: &mut Transaction, who: CharacterId, room: RoomId, friend: String) {
    stealth::risk_being_seen(tx, who, Lapse::Leaving);
    tx.emit(Company::Regrouped { who, friend });
    go_to(tx, who, room, Arrival::Slipped);
}

pub fn go_to(tx: &mut Transaction, who: CharacterId, room: RoomId, how: Arrival) {
    part_company(tx, who);
    trial_teams::step_off(tx, who);
    let room = tx.world.written(room).clone();
    let member = tx.member(who);
    (member.room, member.hidden) = (room, false);
    member.came = if let Arrival::Walked(direction) = how { Some(direction) } else { None };
    tx.send_on(who, Onward::ToRoom(how));
}

/// Ends whatever a player is doing with the others here. Their place on a board is kept.
pub fn part_company(tx: &mut Transaction, who: CharacterId) {
    if persistence::run_of(tx.here(), who).is_some() {
        tx.set_persistence(who, None);
    }
    holds::let_go(tx, who);
    effort::dismiss_helpers(tx, who);
    trial_teams::keep_copy(tx, who);
}
