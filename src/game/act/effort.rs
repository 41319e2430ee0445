//! What every kind of effort shares: checks, help, the pause between rolls, time and noise.

use super::transaction::Transaction;
use super::{shop, stealth};
use crate::game::event::{Checked, Danger, Done, Noise, Refusal, Rolling, Stealth};
use crate::game::query::approaches::{self, MOST_HELPERS};
use crate::game::query::{Here, patrols};
use crate::game::state::{Fact, NoiseCause};
use crate::rules::character::{Attribute, CharacterId};
use crate::rules::odds::Check;
use crate::rules::runes::Rune;

pub fn check(
    tx: &mut Transaction,
    who: CharacterId,
    attribute: Attribute,
    bonus: u32,
    dc: u32,
) -> Checked {
    let score = tx.player(who).character.attribute(attribute);
    Checked { attribute, check: Check::roll(tx.dice, score, bonus, dc) }
}

/// The seconds left of a wait of `length` that ends at a wall-clock time. More than its length
/// means that the host's clock was put back, and the wait is let off.
pub fn seconds_left(here: Here, end: u64, length: u64) -> Option<u64> {
    let left = end.saturating_sub(here.now.millis);
    (here.tuning.waits && (1..=length).contains(&left)).then(|| left.div_ceil(1000))
}

pub fn roll_wait(here: Here, who: CharacterId) -> Option<u64> {
    let member = &here.player(who).member;
    seconds_left(here, member.next_roll, member.roll_wait)
}

pub fn check_rested(here: Here, who: CharacterId) -> Done {
    roll_wait(here, who).map_or(Ok(()), |seconds| Err(Refusal::RollTooSoon { seconds }))
}

/// Keeps a player from rolling for this many times `game.roll_seconds`.
pub fn tire(tx: &mut Transaction, who: CharacterId, times: u32) {
    let millis = (tx.tuning.roll_seconds * 1000.0 * f64::from(times.max(1))) as u64;
    if tx.tuning.waits && millis > 0 {
        let end = tx.now.millis.saturating_add(millis);
        let member = tx.member(who);
        (member.next_roll, member.roll_wait) = (end, millis);
    }
}

/// Returns those that count: none in the plain theme, which has no delve clock.
pub fn spend_minutes(tx: &mut Transaction, minutes: u32) -> u32 {
    let minutes = if tx.here().is_plain() { 0 } else { minutes };
    if minutes > 0 {
        tx.record(Fact::Spent { minutes });
    }
    minutes
}

/// Raises the alert, if the noise is enough, and sets the wardens on whoever made it.
pub fn make_noise(
    tx: &mut Transaction,
    who: Option<CharacterId>,
    noise: u32,
    cause: NoiseCause,
) -> Option<Noise> {
    let rise = match noise {
        _ if tx.here().is_plain() => return None,
        4.. if matches!(cause, NoiseCause::Fumbled { .. }) => 2,
        9.. => 2,
        7.. => 1,
        _ => return None,
    };
    if patrols::is_noise_drowned(tx.here()) {
        tx.emit(Stealth::Drowned);
        return None;
    }
    if who.is_some_and(|who| shop::use_rune(tx, who, Rune::Silence)) {
        return None;
    }
    who.into_iter().for_each(|who| stealth::make_wanted(tx, who));
    Some(raise_alert(tx, rise, cause))
}

pub fn raise_alert(tx: &mut Transaction, rise: u32, cause: NoiseCause) -> Noise {
    tx.record(Fact::Noise { rise, cause: cause.clone() });
    Noise { rise, level: tx.here().alert(), cause }
}

pub fn break_cover(tx: &mut Transaction, who: CharacterId) {
    if tx.player(who).member.hidden {
        tx.member(who).hidden = false;
        tx.emit(Danger::BrokeCover { who });
    }
}

pub fn assist(tx: &mut Transaction, who: CharacterId, friend: CharacterId) -> Done {
    let helpers = approaches::helpers(tx.here(), friend);
    let before = tx.player(who).visit.assisting;
    if before == Some(friend) {
        return Err(Refusal::AssistingAlready(friend));
    }
    if helpers.len() == MOST_HELPERS {
        return Err(Refusal::HelpEnough(friend));
    }
    tx.set_assisting(who, Some(friend));
    tx.mark(friend);
    tx.emit(Rolling::Assisted { who, friend, helpers: helpers.len() + 1 });
    Ok(())
}

pub fn dismiss_helpers(tx: &mut Transaction, who: CharacterId) {
    let helpers = tx.here().players().filter(|other| other.visit.assisting == Some(who));
    for helper in helpers.map(|helper| helper.id()).collect::<Vec<_>>() {
        tx.set_assisting(helper, None);
    }
}
