//! Disarming traps, and springing them.

use super::transaction::Transaction;
use super::{effort, harm};
use crate::content::format::Direction;
use crate::game::event::{Danger, Done};
use crate::game::query::dangers;
use crate::game::state::TrapState;
use crate::rules::character::{Attribute, CharacterId};
use crate::rules::dice::Formula;
use crate::world::{ObjectId, TrapId};

const USUAL_DC: u32 = 8;
const USUAL_SAVE: u32 = 9;
const USUAL_DAMAGE: Formula = Formula::new(2, 6);
const FOREWARNED: u32 = 4;
/// Missing a disarm by this much springs the trap.
const BOTCH: u32 = 4;

pub fn disarm(tx: &mut Transaction, who: CharacterId, id: TrapId) -> Done {
    let trap = &tx.world[id];
    effort::check_rested(tx.here(), who)?;
    effort::tire(tx, who, 1);
    effort::spend_minutes(tx, 1);
    let dc = trap.disarm_dc.unwrap_or(USUAL_DC);
    let check = effort::check(tx, who, Attribute::Finesse, 0, dc);
    let botched = !check.check.reaches((dc + 1).saturating_sub(BOTCH));
    if check.passed() {
        tx.room().traps.insert(trap.id.clone(), TrapState::Disarmed);
    }
    tx.emit(Danger::TriedToDisarm { who, trap: id, check, botched });
    if botched {
        spring(tx, who, id);
    }
    Ok(())
}

pub fn cross(tx: &mut Transaction, who: CharacterId, way: Direction) {
    for trap in dangers::armed_traps(tx.here()) {
        if dangers::guards(tx.here(), trap, who, way) {
            spring(tx, who, trap);
        }
    }
}

pub fn disturb(tx: &mut Transaction, who: CharacterId, object: ObjectId) {
    for trap in dangers::armed_traps(tx.here()) {
        if tx.world[trap].object_id.as_ref() == Some(tx.world.written(object)) {
            spring(tx, who, trap);
        }
    }
}

fn spring(tx: &mut Transaction, who: CharacterId, id: TrapId) {
    let trap = &tx.world[id];
    let bonus = if dangers::is_found(tx.here(), id) { FOREWARNED } else { 0 };
    tx.room().traps.insert(trap.id.clone(), TrapState::Sprung);
    let attribute = trap.save_attribute.unwrap_or(Attribute::Finesse);
    let save = effort::check(tx, who, attribute, bonus, trap.save_dc.unwrap_or(USUAL_SAVE));
    let damage = if save.passed() { 0 } else { trap.damage.unwrap_or(USUAL_DAMAGE).roll(tx.dice) };
    let harm = harm::hurt(tx, who, damage.min(tx.player(who).member.hp.saturating_sub(1)));
    tx.emit(Danger::Sprang { who, trap: id, save, harm });
}
