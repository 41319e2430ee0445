//! Things that one player holds for another.

use super::transaction::Transaction;
use super::{interactions, openings};
use crate::game::event::{Done, Handling, Refusal};
use crate::game::query::objects;
use crate::rules::character::CharacterId;
use crate::world::ObjectId;

pub fn hold(tx: &mut Transaction, who: CharacterId, object: ObjectId) -> Done {
    if objects::is_on(tx.here(), object) {
        return Err(Refusal::HeldAlready(object));
    }
    objects::check_unlocked(tx.here(), object)?;
    let_go(tx, who);
    openings::noting(tx, |tx| {
        tx.set_holding(who, Some(object));
        tx.emit(Handling::TookHold { who, object });
    });
    interactions::hold(tx, who, object);
    Ok(())
}

pub fn release(tx: &mut Transaction, who: CharacterId) -> Done {
    tx.player(who).visit.holding.ok_or(Refusal::HoldingNothing)?;
    let_go(tx, who);
    Ok(())
}

pub fn let_go(tx: &mut Transaction, who: CharacterId) {
    let Some(object) = tx.player(who).visit.holding else { return };
    openings::noting(tx, |tx| {
        tx.set_holding(who, None);
        if !objects::is_on(tx.here(), object) {
            tx.emit(Handling::LetGo { who, object });
        }
    });
}
