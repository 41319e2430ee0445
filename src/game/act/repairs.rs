//! Mending what a fumble broke, with materials or a specialist's toolkit.

use super::transaction::Transaction;
use super::{effort, fumbles, items};
use crate::content::format::Item;
use crate::game::event::{Done, FollowUp, Refusal, Rolling};
use crate::game::query::{Here, approaches, objects};
use crate::rules::character::CharacterId;
use crate::world::{ItemId, PuzzleId, World};

const REPAIR_MINUTES: u32 = 5;

pub fn repair(tx: &mut Transaction, who: CharacterId, puzzle: PuzzleId) -> Done {
    let here = tx.here();
    let damaged = approaches::penalised(here, puzzle);
    if damaged.is_empty() {
        let is_shorted = approaches::is_shorted(here, puzzle);
        return if is_shorted { insulate(tx, who, puzzle) } else { Err(Refusal::NotDamaged) };
    }
    let spare = || carried(here, who, |it| it.repairs).or_else(|| spare_material(here, who));
    let with = match is_expert(here, who, puzzle) {
        true => None,
        false => Some(spare().ok_or(Refusal::NoMeansOfRepair(puzzle))?),
    };
    spend(tx, who, with);
    let mend = |penalty| if with.is_some() { penalty / 2 } else { 0 };
    let mended = damaged
        .into_iter()
        .map(|id| fumbles::change_dc(tx, id, |it| it.penalty = mend(it.penalty)));
    let then = mended.map(FollowUp::Eased).collect();
    tx.puzzle(puzzle).fumbled = false;
    tx.emit(Rolling::Repaired { who, puzzle, with, then });
    Ok(())
}

pub fn insulate(tx: &mut Transaction, who: CharacterId, puzzle: PuzzleId) -> Done {
    let here = tx.here();
    if !approaches::is_shorted(here, puzzle) {
        return Err(Refusal::NotShorted);
    }
    // A pack with no insulation in it must not leave a short for good.
    let with = match here.world.dungeon.items.values().any(|item| item.insulates) {
        true => carried(here, who, |item| item.insulates),
        false => spare_material(here, who),
    };
    if with.is_none() && !is_expert(here, who, puzzle) {
        return Err(Refusal::NoInsulation);
    }
    spend(tx, who, with);
    tx.puzzle(puzzle).approaches.values_mut().for_each(|state| state.shorted = false);
    tx.emit(Rolling::Insulated { who, puzzle, with });
    Ok(())
}

fn carried(here: Here, who: CharacterId, wanted: impl Fn(&Item) -> bool) -> Option<ItemId> {
    let piles = objects::piles(here.world, &here.player(who).member.items);
    piles.map(|(item, _)| item).find(|&item| wanted(&here.world[item]))
}

fn spare_material(here: Here, who: CharacterId) -> Option<ItemId> {
    carried(here, who, |item| is_material(here.world, item))
}

fn is_material(world: &World, item: &Item) -> bool {
    let mut approaches = world.dungeon.puzzles.values().flat_map(|puzzle| &puzzle.def.solutions);
    !item.tool && approaches.any(|approach| approach.materials().any(|(id, _)| *id == item.id))
}

fn is_expert(here: Here, who: CharacterId, puzzle: PuzzleId) -> bool {
    let player = here.player(who);
    approaches::specialists(&here.world[puzzle]).contains(&player.character.specialisation)
        && player.member.charges > 0
        && !player.member.toolkit_broken
}

/// The time that it takes, and the item or else a toolkit charge.
fn spend(tx: &mut Transaction, who: CharacterId, with: Option<ItemId>) {
    match with {
        Some(item) if tx.world[item].tool => {}
        Some(item) => items::spend(tx, who, (item, 1)),
        None => tx.member(who).charges -= 1,
    }
    effort::spend_minutes(tx, REPAIR_MINUTES);
}
