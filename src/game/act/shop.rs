//! Buying runes at a sanctuary, and using them up.

use super::transaction::Transaction;
use crate::game::event::{Done, Refusal, SanctuaryWork, Trade};
use crate::game::state::Fact;
use crate::rules::character::CharacterId;
use crate::rules::runes::Rune;

pub fn buy(tx: &mut Transaction, who: CharacterId, rune: Rune, bearer: CharacterId) -> Done {
    if !tx.here().is_sanctuary() {
        return Err(Refusal::OutsideSanctuary(SanctuaryWork::Buying));
    }
    if tx.player(bearer).has_rune(rune) {
        return Err(Refusal::HasRune(bearer, rune));
    }
    if rune == Rune::Peace && tx.here().alert() == 0 {
        return Err(Refusal::CalmAlready);
    }
    let coins = tx.player(who).member.coins;
    let coins_left = coins.checked_sub(rune.price()).ok_or(Refusal::TooDear(rune))?;
    tx.member(who).coins = coins_left;
    match rune {
        Rune::Peace => tx.record(Fact::Calmed),
        _ => _ = tx.member(bearer).runes.insert(rune, rune.uses()),
    }
    tx.emit(Trade::Bought { who, rune, bearer, coins_left });
    Ok(())
}

/// For someone who has just walked in.
pub fn offer(tx: &mut Transaction, who: CharacterId) {
    let player = tx.player(who);
    let can_have = |&rune: &Rune| rune.price() <= player.member.coins && !player.has_rune(rune);
    if tx.here().is_sanctuary()
        && !tx.here().is_plain()
        && !player.is_departing()
        && Rune::ALL.iter().any(can_have)
    {
        tx.emit(Trade::Offered { who });
    }
}

/// False if they have none.
pub fn use_rune(tx: &mut Transaction, who: CharacterId, rune: Rune) -> bool {
    let Some(uses) = tx.player(who).member.runes.get(&rune) else { return false };
    let uses_left = uses.saturating_sub(1);
    let runes = &mut tx.member(who).runes;
    match uses_left {
        0 => runes.remove(&rune),
        _ => runes.insert(rune, uses_left),
    };
    tx.emit(Trade::Worked { who, rune, uses_left });
    true
}
