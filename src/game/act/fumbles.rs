//! What a fumble breaks. Nothing here ever closes an approach.

use super::transaction::Transaction;
use super::{harm, hints};
use crate::content::format::Archetype;
use crate::game::event::{DcChange, FollowUp};
use crate::game::query::approaches::{self, Backfire};
use crate::game::state::ApproachState;
use crate::rules::character::CharacterId;
use crate::world::{ApproachId, Trigger};

const MAX_PENALTY: u32 = 5;
const MAX_BONUS: u32 = 10;

pub fn fumble(tx: &mut Transaction, who: CharacterId, id: ApproachId) -> Vec<FollowUp> {
    let (world, mut then) = (tx.world, Vec::new());
    tx.character(who).record.fumbles += 1;
    tx.puzzle(id.puzzle).fumbled = true;
    match approaches::backfire(&world[id]) {
        Backfire::Nothing => {}
        Backfire::Hurts(damage) => {
            then.extend(harm::roll_damage(tx, who, damage).map(FollowUp::Hurt))
        }
        Backfire::HurtsAndHardens { damage, by } => {
            then.push(penalise(tx, id, by));
            then.extend(harm::roll_damage(tx, who, damage).map(FollowUp::Hurt));
        }
        Backfire::Hardens { by, eases_force } => {
            then.push(penalise(tx, id, by));
            let others = world.approach_ids(id.puzzle);
            let eased = others.filter(|&it| eases_force && world[it].archetype == Archetype::Force);
            then.extend(eased.filter_map(|other| ease(tx, other, 1)));
        }
        Backfire::Shorts => {
            tx.approach(id).shorted = true;
            then.push(FollowUp::Shorted(id));
        }
        Backfire::BreaksToolkit => {
            tx.member(who).toolkit_broken = true;
            then.push(FollowUp::ToolkitBroke(who));
        }
    }
    then.extend(hints::discover(tx, Trigger::Fumble(id)));
    then
}

pub fn change_dc(
    tx: &mut Transaction,
    approach: ApproachId,
    change: impl FnOnce(&mut ApproachState),
) -> DcChange {
    let was = approaches::dc(tx.here(), approach);
    change(tx.approach(approach));
    DcChange { approach, was, now: approaches::dc(tx.here(), approach) }
}

fn penalise(tx: &mut Transaction, approach: ApproachId, by: u32) -> FollowUp {
    FollowUp::Penalised(change_dc(tx, approach, |it| {
        it.penalty = (it.penalty + by).min(MAX_PENALTY)
    }))
}

/// `None` for an approach that is still hidden, which must not be given away.
pub fn ease(tx: &mut Transaction, approach: ApproachId, by: u32) -> Option<FollowUp> {
    let change =
        change_dc(tx, approach, |it| it.bonus = it.bonus.saturating_add(by).min(MAX_BONUS));
    (!approaches::is_concealed(tx.here(), approach)).then_some(FollowUp::Eased(change))
}
