//! Losing and regaining hit points.

use super::transaction::Transaction;
use super::{holds, shop};
use crate::game::event::{Danger, Harm, HitPoints};
use crate::game::query::dangers::DOWNED_TURNS;
use crate::rules::character::CharacterId;
use crate::rules::dice::Formula;
use crate::rules::runes::Rune;

/// `None` if it comes to nothing, or they are down already.
pub fn hurt(tx: &mut Transaction, who: CharacterId, lost: u32) -> Option<Harm> {
    if lost == 0 || tx.here().is_plain() || tx.player(who).is_downed() {
        return None;
    }
    let mut hp = tx.player(who).member.hp.saturating_sub(lost);
    if hp == 0 && shop::use_rune(tx, who, Rune::Life) {
        hp = tx.player(who).character.max_hp() / 2;
    }
    tx.member(who).hp = hp;
    if hp == 0 {
        tx.member(who).wakes = Some(tx.now.turn + DOWNED_TURNS);
        holds::let_go(tx, who);
        tx.emit(Danger::Downed { who });
    }
    Some(Harm { lost, left: HitPoints { who, hp } })
}

pub fn roll_damage(tx: &mut Transaction, who: CharacterId, damage: Formula) -> Option<Harm> {
    let lost = damage.roll(tx.dice);
    hurt(tx, who, lost)
}

pub fn heal(tx: &mut Transaction, who: CharacterId, amount: u32) -> HitPoints {
    let most = tx.player(who).character.max_hp();
    let member = tx.member(who);
    (member.hp, member.wakes) = (member.hp.saturating_add(amount).min(most), None);
    HitPoints { who, hp: member.hp }
}
