//! Legend and loot. What is owed is derived from the ledger, so it is paid once however often it
//! is looked for.

use super::items;
use super::transaction::Transaction;
use crate::content::format::Reward;
use crate::game::event::{Handling, Loot, Pile, Solving};
use crate::game::query::{objects, puzzles};
use crate::game::state::{Items, PuzzleState, Way};
use crate::rules::Id;
use crate::rules::character::CharacterId;
use crate::rules::dice::Dice;
use crate::world::{Flag, World};

pub fn settle(tx: &mut Transaction) {
    settle_room(tx);
    tx.players().into_iter().for_each(|who| settle_player(tx, who));
}

/// Drops the loot of this room's solved puzzles, and lays out what effects have sent here.
pub fn settle_room(tx: &mut Transaction) {
    let (world, progress) = (tx.world, tx.here().ledger().progress.clone());
    for puzzle in puzzles::listed(tx.here()).collect::<Vec<_>>() {
        let (def, is_paid) = (&world[puzzle].def, tx.here().puzzle_state(puzzle).paid);
        let Some(solve) = progress.solve_of(&def.id).filter(|_| !is_paid) else { continue };
        let state = tx.puzzle(puzzle);
        *state =
            PuzzleState { paid: true, mechanism: state.mechanism.take(), ..Default::default() };
        let spoils = |id: &Id| world[puzzle].approach(id).is_some_and(|it| it.spoils_loot);
        let spoiled = matches!(&solve.way, Way::Approach(id) if spoils(id));
        let solver = tx.here().find_player(solve.solver).map(|_| solve.solver);
        drop_loot(tx, &def.id, solver, spoiled);
    }
    let mut fresh = Items::default();
    for (name, (item, amount)) in progress.spawns.get(&tx.here().room.id).into_iter().flatten() {
        if !tx.here().state().spawned.contains(name) {
            tx.room().spawned.insert(name.clone());
            fresh.add(item, *amount);
        }
    }
    lay_out(tx, objects::piles(world, &fresh).collect());
}

fn lay_out(tx: &mut Transaction, piles: Vec<Pile>) {
    if !piles.is_empty() {
        piles.iter().for_each(|&pile| items::lay_down(tx, pile));
        if tx.here().has_light() {
            tx.emit(Handling::Appeared { piles });
        }
    }
}

/// To the solver if they are here; else on the floor, the coins to whoever is first.
fn drop_loot(tx: &mut Transaction, puzzle: &Id, solver: Option<CharacterId>, spoiled: bool) {
    let world = tx.world;
    let Some(reward) = puzzles::reward_of(world, puzzle) else { return };
    let (found, coins) = roll(world, reward, tx.dice);
    let finder = solver.or_else(|| Some(tx.here().players().next()?.id()));
    let (mut loot, mut floor) = (Loot { finder, ..Loot::default() }, Vec::new());
    for (item, amount) in objects::piles(world, &found) {
        match solver {
            _ if tx.here().is_set(None, Flag::Has(item)) => loot.keys.push(item),
            _ if spoiled && !objects::is_key(world, item) => loot.spoiled = true,
            Some(solver) => {
                items::receive(tx, solver, (item, amount));
                loot.piles.push((item, amount));
            }
            None => floor.push((item, amount)),
        }
    }
    loot.spoiled |= spoiled && coins > 0;
    if let Some(finder) = finder.filter(|_| coins > 0 && !spoiled) {
        let member = tx.member(finder);
        (member.coins, loot.coins) = (member.coins.saturating_add(coins), coins);
    }
    tx.emit(Solving::Looted(loot));
    lay_out(tx, floor);
}

/// A reward's items and coins.
fn roll(world: &World, reward: &Reward, dice: &mut Dice) -> (Items, u32) {
    let mut items = Items::default();
    reward.items.iter().for_each(|stack| items.add(&stack.id, stack.amount()));
    let mut coins = reward.currency.map_or(0, |coins| coins.roll(dice));
    let table = reward.loot_table_id.as_ref().and_then(|id| world.dungeon.loot_tables.get(id));
    let Some(table) = table else { return (items, coins) };
    let weights: Vec<_> = table.entries.iter().map(|entry| entry.weight.unwrap_or(1)).collect();
    for _ in 0..table.rolls.unwrap_or(1).min(100) {
        let Some(entry) = dice.weighted(&weights).map(|index| &table.entries[index]) else { break };
        if let Some(item) = &entry.item_id {
            items.add(item, entry.quantity.map_or(1, |amount| amount.roll(dice)));
        }
        coins = coins.saturating_add(entry.currency.map_or(0, |coins| coins.roll(dice)));
    }
    (items, coins)
}

/// Pays a player whatever the ledger says they are owed.
pub fn settle_player(tx: &mut Transaction, who: CharacterId) {
    let progress = tx.here().ledger().progress.clone();
    for (id, (_, solve)) in &progress.solved {
        let is_own = solve.solver == who && tx.world.dungeon.multi_parts.contains_key(id);
        if is_own && !tx.player(who).member.paid.contains(id) {
            tx.member(who).paid.insert(id.clone());
            drop_loot(tx, id, Some(who), false);
        }
        if solve.present.binary_search(&who).is_ok() && !tx.player(who).awarded.contains(id) {
            award(tx, who, id, puzzles::legend_earned(tx.world, solve, who));
        }
    }
}

fn award(tx: &mut Transaction, who: CharacterId, puzzle: &Id, legend: u32) {
    if legend == 0 {
        return;
    }
    tx.mark_awarded(who, puzzle);
    let character = tx.character(who);
    let (reached, _) = character.milestones();
    character.legend += u64::from(legend);
    let milestone = character.milestones().0 > reached;
    tx.emit(Solving::Paid { who, for_solving: puzzle.clone(), legend, milestone });
}
