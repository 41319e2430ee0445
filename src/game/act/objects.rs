//! Levers, buttons, doors and containers. Nothing that opens shuts again, so no player can lock
//! another out.

use super::transaction::Transaction;
use super::{effort, holds, interactions, openings, reactions, traps};
use crate::content::format::ObjectType;
use crate::game::event::{Done, Handling, Refusal, Staging};
use crate::game::query::objects;
use crate::game::state::{Fact, NoiseCause};
use crate::rules::character::CharacterId;
use crate::world::ObjectId;

const WEDGE_MINUTES: u32 = 10;
const WEDGE_NOISE: u32 = 7;

pub fn work(tx: &mut Transaction, who: CharacterId, object: ObjectId) -> Done {
    let is_sprung = objects::is_sprung(tx.here(), object);
    match (tx.world[object].r#type, objects::is_worked(tx.here(), object)) {
        (ObjectType::Scenery | ObjectType::Readable | ObjectType::Person, _) => {
            return Err(Refusal::Inert);
        }
        (ObjectType::Hold, _) => holds::hold(tx, who, object)?,
        (_, true) if is_sprung => tx.emit(Staging::PulledAgain { who, lever: object }),
        (ObjectType::Button, true) => tx.emit(Handling::PressedAgain { who, object }),
        (_, true) => return Err(Refusal::WorkedAlready(object)),
        (_, false) => {
            objects::check_unlocked(tx.here(), object)?;
            set_going(tx, who, object, Handling::Worked { who, object });
        }
    }
    if is_sprung {
        interactions::pull(tx, who, object);
    }
    Ok(())
}

/// Fixes for good what would otherwise need holding.
pub fn wedge(tx: &mut Transaction, who: CharacterId, object: ObjectId) -> Done {
    objects::check_unlocked(tx.here(), object)?;
    let minutes = effort::spend_minutes(tx, WEDGE_MINUTES);
    let by = tx.player(who).name().to_owned();
    let cause = NoiseCause::Wedged { by, object: tx.world.written(object).clone() };
    let noise = effort::make_noise(tx, Some(who), WEDGE_NOISE, cause);
    set_going(tx, who, object, Handling::Wedged { who, object, minutes, noise });
    Ok(())
}

fn set_going(tx: &mut Transaction, who: CharacterId, object: ObjectId, event: Handling) {
    openings::noting(tx, |tx| {
        tx.record(Fact::Worked { object: tx.world.written(object).clone() });
        tx.emit(event);
    });
    traps::disturb(tx, who, object);
    reactions::interrupt(tx, None);
}
