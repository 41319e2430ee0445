//! Rolling a try to its end. Each roll is the one that `retry` would make, as soon as it could.

use std::time::Duration;

use super::transaction::Transaction;
use super::{effort, rolls};
use crate::content::format::Archetype;
use crate::game::event::{Done, Event, Foe, Interruption, Rolling};
use crate::game::query::{Here, dangers, patrols, puzzles};
use crate::game::state::Persistence;
use crate::rules::character::CharacterId;
use crate::world::ApproachId;

/// Where the host has lifted the waits, this bounds the work of one input.
const ROLLS_AT_ONCE: usize = 20;

pub fn begin(tx: &mut Transaction, who: CharacterId, approach: ApproachId) -> Done {
    rolls::take_up(tx, who, approach)?;
    if let Some(&foe) = dangers::threats(tx.here()).first() {
        tx.emit(Rolling::Unsafe { who, foe });
        return Ok(());
    }
    tx.visit(who).past_menu = true;
    let run = Persistence { who, approach, hp: None };
    tx.set_persistence(who, Some(run));
    roll_on(tx, who);
    if run_of(tx.here(), who).is_some() {
        tx.emit(Rolling::Persisting { who, approach });
    }
    Ok(())
}

/// For someone who does something else.
pub fn break_off(tx: &mut Transaction, who: CharacterId) {
    if run_of(tx.here(), who).is_some() {
        tx.set_persistence(who, None);
        tx.emit(Rolling::Desisted { who, why: Interruption::Chosen });
    }
}

/// Stops everyone as a danger comes, and not only when their next roll is due.
pub fn heed_danger(tx: &mut Transaction) {
    for run in tx.here().persisting().to_vec() {
        if !is_over(tx.here(), run)
            && let Some(why @ Interruption::Danger) = interruption(tx.here(), run)
        {
            tx.set_persistence(run.who, None);
            tx.emit(Rolling::Desisted { who: run.who, why });
        }
    }
}

/// Whose roll comes next, and after how long.
pub fn next_roll(here: Here) -> Option<(Duration, CharacterId)> {
    let wait = |who| match effort::roll_wait(here, who) {
        Some(_) => Duration::from_millis(here.player(who).member.next_roll - here.now.millis),
        None => Duration::ZERO,
    };
    here.persisting().iter().map(|run| (wait(run.who), run.who)).min()
}

/// Makes whatever rolls a player's wait allows.
pub fn roll_on(tx: &mut Transaction, who: CharacterId) {
    for _ in 0..ROLLS_AT_ONCE {
        let Some(run) = run_of(tx.here(), who) else { return };
        if is_over(tx.here(), run) {
            return tx.set_persistence(who, None);
        }
        if let Some(why) = interruption(tx.here(), run) {
            tx.set_persistence(who, None);
            return tx.emit(Rolling::Desisted { who, why });
        }
        if effort::roll_wait(tx.here(), who).is_some() {
            return;
        }
        if let Err(why) = rolls::attempt(tx, who, run.approach) {
            tx.set_persistence(who, None);
            return tx.emit(Event::Refused { who, why });
        }
        let hp = Some(tx.player(who).member.hp);
        tx.set_persistence(who, run_of(tx.here(), who).map(|run| Persistence { hp, ..run }));
    }
}

pub fn run_of(here: Here, who: CharacterId) -> Option<Persistence> {
    here.persisting().iter().copied().find(|run| run.who == who)
}

/// The tally is shared, so a friend's roll or a time limit can end it too.
fn is_over(here: Here, Persistence { who, approach, hp }: Persistence) -> bool {
    let is_between_tries = here.world[approach].archetype != Archetype::Destruction
        && here.approach_state(approach).tally.rolls == 0;
    puzzles::is_solved(here, approach.puzzle)
        || here.player(who).is_downed()
        || hp.is_some() && is_between_tries
}

/// Only a foe in the room stops the first roll, since they asked for it with their eyes open.
fn interruption(here: Here, run: Persistence) -> Option<Interruption> {
    if here.ledger().is_paused() {
        return Some(Interruption::Paused);
    }
    if !dangers::threats(here).is_empty() {
        return Some(Interruption::Danger);
    }
    let (player, last_hp) = (here.player(run.who), run.hp?);
    let is_threat = |patrol| dangers::lured_by(here, Foe::Patrol(patrol)).is_none();
    if patrols::coming(here).into_iter().any(is_threat) || player.member.hp < last_hp {
        return Some(Interruption::Danger);
    }
    (player.member.hp <= player.character.max_hp() / 4).then_some(Interruption::LowHp)
}
