//! Every way back: reviving, waking, resting, and a sanctuary's care of the toolkit.

use super::transaction::Transaction;
use super::{effort, harm, movement};
use crate::game::event::{Danger, Done, Refusal, SanctuaryWork};
use crate::game::query::dangers;
use crate::game::state::{Arrival, Member};
use crate::rules::character::CharacterId;
use crate::rules::tables::TABLES;

const DOWNED_MINUTES: u32 = 15;
const REST_MINUTES: u32 = 10;
const REST_HP: u32 = 15;

pub fn revive(tx: &mut Transaction, who: CharacterId, friend: CharacterId) -> Done {
    if !tx.player(friend).is_downed() {
        return Err(Refusal::NotDown(friend));
    }
    let health = harm::heal(tx, friend, tx.player(friend).character.max_hp() / 2);
    tx.emit(Danger::Revived { who, health });
    Ok(())
}

pub fn wake(tx: &mut Transaction, who: CharacterId) {
    harm::heal(tx, who, u32::MAX);
    effort::spend_minutes(tx, DOWNED_MINUTES);
    let sanctuary = tx.world.find(&tx.player(who).member.sanctuary);
    let elsewhere = sanctuary.filter(|&room| room != tx.here().id);
    tx.emit(Danger::Woke { who, minutes: DOWNED_MINUTES, here: elsewhere.is_none() });
    if let Some(sanctuary) = elsewhere {
        movement::go_to(tx, who, sanctuary, Arrival::Woke);
    }
}

/// A sanctuary becomes the place to wake, and puts the toolkit right.
pub fn take_shelter(tx: &mut Transaction, who: CharacterId) {
    if !tx.here().is_sanctuary() {
        return;
    }
    let room = tx.world.written(tx.here().id);
    let member = tx.member(who);
    member.sanctuary.clone_from(room);
    if needs_care(member) {
        let mended = std::mem::take(&mut member.toolkit_broken);
        member.charges = TABLES.toolkit_charges;
        tx.emit(Danger::ToolkitFilled { who, mended });
    }
}

fn needs_care(member: &Member) -> bool {
    member.toolkit_broken || member.charges < TABLES.toolkit_charges
}

pub fn mend_toolkit(tx: &mut Transaction, who: CharacterId) -> Done {
    if !needs_care(&tx.player(who).member) {
        return Err(Refusal::ToolkitWhole);
    }
    if !tx.here().is_sanctuary() {
        return Err(Refusal::OutsideSanctuary(SanctuaryWork::MendingToolkit));
    }
    take_shelter(tx, who);
    Ok(())
}

pub fn rest(tx: &mut Transaction, who: CharacterId) -> Done {
    let (safe, player, turn) = (tx.here().is_sanctuary(), tx.player(who), tx.now.turn);
    if dangers::is_dangerous(tx.here()) {
        return Err(Refusal::TooDangerousToRest);
    }
    if player.is_unhurt() {
        let can_mend = safe && needs_care(&player.member);
        return if can_mend { mend_toolkit(tx, who) } else { Err(Refusal::NoNeedToRest) };
    }
    if !safe && turn < player.member.next_rest {
        return Err(Refusal::RestedAlready);
    }
    tx.member(who).next_rest = turn + 1;
    effort::spend_minutes(tx, REST_MINUTES);
    let health = harm::heal(tx, who, if safe { u32::MAX } else { REST_HP });
    tx.emit(Danger::Rested { minutes: REST_MINUTES, health });
    take_shelter(tx, who);
    Ok(())
}
