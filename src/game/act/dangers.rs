//! What hurts by the turn: hazards, wardens and hostile keepers; and hiding and fighting back.

use super::transaction::Transaction;
use super::{effort, harm, stealth};
use crate::game::event::{Assailant, Danger, Done, Foe, Lapse, Refusal};
use crate::game::query::{approaches, dangers, patrols};
use crate::game::state::{Fact, Player};
use crate::game::view::Band;
use crate::rules::character::{Attribute, CharacterId};
use crate::rules::dice::Formula;

const HAZARD_SAVE_DC: u32 = 9;
const HAZARD_DAMAGE: Formula = Formula::new(1, 6);
const FOE_SAVE_DC: u32 = 11;
const FOE_DAMAGE: Formula = Formula::new(2, 6);
const HIDE_DC: u32 = 8;
const ATTACK_DC: u32 = 10;

fn better_of(Player { character, .. }: &Player, first: Attribute, second: Attribute) -> Attribute {
    if character.attribute(second) > character.attribute(first) { second } else { first }
}

/// One turn of every danger in the room.
pub fn strike(tx: &mut Transaction) {
    let (foes, hazards) = (dangers::foes(tx.here()), dangers::live_hazards(tx.here()));
    for who in tx.players() {
        let stayed = tx.now.turn.saturating_sub(tx.player(who).visit.arrived);
        for &hazard in &hazards {
            if stayed.is_multiple_of(tx.world[hazard].every_turns.unwrap_or(3).max(1).into()) {
                save_against(tx, who, Assailant::Hazard(hazard), true);
            }
        }
        let here = tx.here();
        let is_in_earnest =
            Band::of(here.alert()) == Band::Alarmed || patrols::is_luring(here, who);
        for &foe in &foes {
            if dangers::is_after(tx.here(), foe, tx.player(who)) {
                let may_down = is_in_earnest || matches!(foe, Foe::Keeper(_));
                save_against(tx, who, Assailant::Foe(foe), may_down);
            }
        }
    }
}

pub fn blow_in_passing(tx: &mut Transaction, who: CharacterId, warden: Foe) {
    save_against(tx, who, Assailant::Foe(warden), false);
}

/// Unless it `may_down` them, a blow leaves them half their hit points.
fn save_against(tx: &mut Transaction, who: CharacterId, by: Assailant, may_down: bool) {
    let player = tx.player(who);
    let spare = player.member.hp.saturating_sub(player.character.max_hp() / 2);
    let most = if may_down { u32::MAX } else { spare };
    if player.is_downed() || player.is_departing() || most == 0 {
        return;
    }
    let (attribute, dc, damage) = match by {
        Assailant::Foe(_) => {
            (better_of(player, Attribute::Sturdiness, Attribute::Finesse), FOE_SAVE_DC, FOE_DAMAGE)
        }
        Assailant::Hazard(hazard) => (
            tx.world[hazard].save_attribute.unwrap_or(Attribute::Sturdiness),
            tx.world[hazard].save_dc.unwrap_or(HAZARD_SAVE_DC),
            tx.world[hazard].damage.unwrap_or(HAZARD_DAMAGE),
        ),
    };
    let save = effort::check(tx, who, attribute, 0, dc);
    let lost = if save.passed() { 0 } else { damage.roll(tx.dice).min(most) };
    let harm = harm::hurt(tx, who, lost);
    tx.emit(Danger::Struck { who, by, save, harm });
}

pub fn hide(tx: &mut Transaction, who: CharacterId) -> Done {
    if tx.player(who).member.hidden {
        return Err(Refusal::HiddenAlready);
    }
    effort::check_rested(tx.here(), who)?;
    effort::tire(tx, who, 1);
    let attribute = better_of(tx.player(who), Attribute::Finesse, Attribute::Wits);
    let is_watched = !dangers::foes(tx.here()).is_empty();
    let check = is_watched.then(|| effort::check(tx, who, attribute, 0, HIDE_DC));
    if check.is_none_or(|check| check.passed()) {
        tx.member(who).hidden = true;
    }
    tx.emit(Danger::TriedToHide { who, check });
    Ok(())
}

pub fn attack(tx: &mut Transaction, who: CharacterId, foe: Foe) -> Done {
    effort::check_rested(tx.here(), who)?;
    effort::tire(tx, who, 2);
    effort::break_cover(tx, who);
    if !matches!(foe, Foe::Keeper(_)) {
        stealth::make_wanted(tx, who);
    }
    // A hunter has come for the party already; a patrol has yet to learn of it.
    if matches!(foe, Foe::Patrol(_)) {
        stealth::risk_being_seen(tx, who, Lapse::Noise);
    }
    let attribute = better_of(tx.player(who), Attribute::Might, Attribute::Finesse);
    let helpers = approaches::helpers(tx.here(), who).len() as u32;
    let check = effort::check(tx, who, attribute, helpers, ATTACK_DC);
    effort::dismiss_helpers(tx, who);
    match foe {
        _ if !check.passed() => {}
        Foe::Warden(warden) => tx.record(Fact::Repelled { warden }),
        Foe::Patrol(patrol) => {
            tx.record(Fact::Routed { patrol: patrols::get(tx.here(), patrol).id.clone() });
        }
        Foe::Keeper(keeper) => {
            tx.puzzle(keeper).failure.iter_mut().for_each(|failure| failure.cowed = true);
        }
    }
    tx.emit(Danger::Attacked { who, foe, check });
    Ok(())
}
