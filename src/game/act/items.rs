//! Taking, dropping, giving and using up what can be carried.

use super::transaction::Transaction;
use super::{harm, openings};
use crate::game::event::{Done, Handling, Pile, Refusal};
use crate::game::query::objects;
use crate::game::state::Fact;
use crate::rules::character::CharacterId;
use crate::world::{Flag, ItemId};

/// Puts items in a player's hands, or a key in the party pack.
pub fn receive(tx: &mut Transaction, who: CharacterId, (item, amount): Pile) {
    let id = tx.world.written(item);
    if !objects::is_key(tx.world, item) {
        tx.member(who).items.add(id, amount);
    } else if !tx.here().is_set(None, Flag::Has(item)) {
        tx.record(Fact::KeyFound { item: id.clone() });
    }
}

pub fn spend(tx: &mut Transaction, who: CharacterId, (item, amount): Pile) {
    let id = tx.world.written(item);
    tx.member(who).items.remove(id, amount);
}

pub fn lay_down(tx: &mut Transaction, (item, amount): Pile) {
    let id = tx.world.written(item);
    tx.room().floor.add(id, amount);
}

pub fn take(tx: &mut Transaction, who: CharacterId, piles: Vec<Pile>) {
    let world = tx.world;
    openings::noting(tx, |tx| {
        for &(item, amount) in &piles {
            tx.room().floor.remove(world.written(item), amount);
            receive(tx, who, (item, amount));
        }
        tx.emit(Handling::Took { who, piles });
    });
}

pub fn drop(tx: &mut Transaction, who: CharacterId, piles: Vec<Pile>) {
    for &pile in &piles {
        spend(tx, who, pile);
        lay_down(tx, pile);
    }
    tx.emit(Handling::Dropped { who, piles });
}

pub fn give(tx: &mut Transaction, who: CharacterId, to: CharacterId, piles: Vec<Pile>) {
    for &pile in &piles {
        spend(tx, who, pile);
        receive(tx, to, pile);
    }
    tx.emit(Handling::Gave { who, to, piles });
}

pub fn consume(tx: &mut Transaction, who: CharacterId, item: ItemId) -> Done {
    let heals = tx.world[item].heals.ok_or(Refusal::NoCallFor(item))?;
    if tx.player(who).is_unhurt() {
        return Err(Refusal::KeptForLater);
    }
    spend(tx, who, (item, 1));
    let amount = heals.roll(tx.dice);
    let health = harm::heal(tx, who, amount);
    tx.emit(Handling::Consumed { who, item, health });
    Ok(())
}
