//! Interactions whose `after` has just come about. The room that caused one tells it, so that it comes
//! before any advice on what to do next. The coordinator tells those that no one room can.

use super::transaction::{SetOff, Transaction};
use crate::content::format::Occasion;
use crate::game::event::{Event, Handling, Staging};
use crate::game::query::interactions;
use crate::game::state::Fact;

/// True if any was told.
pub fn play(tx: &mut Transaction) -> bool {
    let SetOff { mut scenes, completes_a_multi_part } = tx.take_set_off();
    scenes.sort_unstable();
    let (who, mut was_told) = (tx.doer, false);
    for id in scenes {
        let (here, scene) = (tx.here(), &tx.world[id]);
        if here.ledger().happenings.told.contains_key(&scene.id)
            || interactions::has_lapsed(here, id)
        {
            continue;
        }
        let (interaction, by) = (scene.id.clone(), who.map(|who| tx.player(who).named()));
        // The coordinator announces a multi-part puzzle, and what follows from it must not come first.
        if scene.on.occasion() == Occasion::Consequence && !completes_a_multi_part {
            tx.record(Fact::Did { interaction, by });
            tx.emit(Staging::Followed { who, id });
            was_told = true;
        } else if let Some(by) = by.filter(|_| scene.is_secret()) {
            tx.record(Fact::Caused { interaction, by });
        }
    }
    if was_told {
        tx.postpone(|event| matches!(event, Event::Handling(Handling::WaysChanged(_))));
    }
    was_told
}
