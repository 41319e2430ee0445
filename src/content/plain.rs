//! The plain theme has no dice and no hit points, so whatever needs them is left out of the pack.

use super::format::{Consequence, Hint, Pack, Theme};
use super::report::{Place, Report, Section};

pub fn strip(pack: &mut Pack, report: &mut Report) {
    if pack.dungeon.theme != Theme::Plain {
        return;
    }
    let mut note = |was_there: bool, place: Place| {
        if was_there {
            let message =
                "this is left out, as the plain theme has no dice or HP; delete it, or `theme`";
            report.warn(&place, message);
        }
    };
    for def in &mut pack.puzzles {
        let entry = Section::Puzzle.at(&def.id);
        note(def.solutions.drain(..).count() > 0, entry.field("solutions"));
        note(free(&mut def.hints), entry.field("hints"));
    }
    for riddle in &mut pack.riddles {
        note(free(&mut riddle.hints), Section::Riddle.at(&riddle.id).field("hints"));
    }
    for keeper in &mut pack.riddle_npcs {
        let entry = Section::Keeper.at(&keeper.id);
        note(keeper.solutions.drain(..).count() > 0, entry.field("solutions"));
        note(free(&mut keeper.hints), entry.field("hints"));
        let hurts =
            |it: &mut _| matches!(it, Consequence::BecomeHostile | Consequence::ApplyPenalty);
        note(
            keeper.failure_consequence.take_if(hurts).is_some(),
            entry.field("failureConsequence"),
        );
    }
    for object in &mut pack.objects {
        note(object.search_dc > Some(0), Section::Object.at(&object.id).field("searchDC"));
        object.search_dc = object.search_dc.map(|_| 0);
    }
    for item in &mut pack.items {
        note(item.heals.take().is_some(), Section::Item.at(&item.id).field("heals"));
    }
    for patrol in pack.patrols.drain(..) {
        note(true, Section::Patrol.at(&patrol.id));
    }
    for room in &mut pack.rooms {
        let entry = Section::Room.at(&room.id);
        note(room.traps.drain(..).count() > 0, entry.field("traps"));
        note(room.hazards.drain(..).count() > 0, entry.field("hazards"));
    }
}

/// True if any of them took a check.
fn free(hints: &mut [Hint]) -> bool {
    let checks = hints
        .iter_mut()
        .map(|hint| (hint.reveals_solution.take(), std::mem::take(&mut hint.reveal_dc)));
    checks.filter(|(approach, dc)| approach.is_some() || *dc > 0).count() > 0
}
