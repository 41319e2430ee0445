//! A character's own growth.

use super::transaction::Transaction;
use crate::game::event::{Done, Growth, Refusal, SanctuaryWork};
use crate::rules::character::{Attribute, CharacterId, Specialisation};
use crate::rules::tables::TABLES;

pub fn raise(tx: &mut Transaction, who: CharacterId, attribute: Attribute) -> Done {
    let character = &tx.player(who).character;
    let (to, max_hp) = (character.attribute(attribute) + 1, character.max_hp());
    if character.points() == 0 {
        return Err(Refusal::NoPoints);
    }
    if to > TABLES.max_attribute {
        return Err(Refusal::AtMost(attribute));
    }
    *tx.character(who).raised.entry(attribute).or_default() += 1;
    if !tx.player(who).is_downed() {
        tx.member(who).hp += tx.player(who).character.max_hp() - max_hp;
    }
    tx.emit(Growth::Raised { who, attribute, to });
    Ok(())
}

pub fn specialise(tx: &mut Transaction, who: CharacterId, to: Specialisation) -> Done {
    if !tx.here().is_sanctuary() {
        return Err(Refusal::OutsideSanctuary(SanctuaryWork::Specialising));
    }
    tx.character(who).specialisation = to;
    tx.emit(Growth::Specialised { who, to });
    Ok(())
}
