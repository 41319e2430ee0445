//! Mending what a fumble broke, with materials or a specialist's toolkit.

use super::transaction::Transaction;
use super::{effort, fumbles, items};
use crate::content::format::Item;
use crate::game::event::{Done, FollowUp, Refusal, Rolling};
use crate::game::query::{Here, approaches, objects};
use crate::game::state::Target;
use crate::rules::character::CharacterId;
use crate::world::{ItemId, PuzzleId, World};

const REPAIR_MINUTES: u32 = 5;

/// With an item, only that is spent.
pub fn repair(
    tx: &mut Transaction,
    who: CharacterId,
    puzzle: PuzzleId,
    chosen: Option<ItemId>,
) -> Done {
    let here = tx.here();
    let damaged = approaches::penalised(here, puzzle);
    if damaged.is_empty() {
        let is_shorted = approaches::is_shorted(here, puzzle);
        return if is_shorted {
            insulate(tx, who, puzzle, chosen)
        } else {
            Err(Refusal::NotDamaged)
        };
    }
    let serves = |it: &Item| it.repairs || is_material(here.world, it);
    let spare = || carried(here, who, |it| it.repairs).or_else(|| carried(here, who, serves));
    let with = match chosen {
        Some(item) => Some(check_serves(here, who, (item, puzzle), serves)?),
        None if is_expert(here, who, puzzle) => None,
        None => Some(spare().ok_or(Refusal::NoMeansOfRepair(puzzle))?),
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

pub fn insulate(
    tx: &mut Transaction,
    who: CharacterId,
    puzzle: PuzzleId,
    chosen: Option<ItemId>,
) -> Done {
    let here = tx.here();
    if !approaches::is_shorted(here, puzzle) {
        return Err(Refusal::NotShorted);
    }
    // A pack with no insulation in it must not leave a short for good.
    let has_insulation = here.world.dungeon.items.values().any(|item| item.insulates);
    let serves =
        |it: &Item| if has_insulation { it.insulates } else { is_material(here.world, it) };
    let with = match chosen {
        Some(item) => Some(check_serves(here, who, (item, puzzle), serves)?),
        None => carried(here, who, serves),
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

fn check_serves(
    here: Here,
    who: CharacterId,
    (item, puzzle): (ItemId, PuzzleId),
    serves: impl Fn(&Item) -> bool,
) -> Done<ItemId> {
    let found = carried(here, who, |it| it.id == here.world[item].id && serves(it));
    found.ok_or(Refusal::NoUseOn(item, Some(Target::Puzzle(puzzle))))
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
