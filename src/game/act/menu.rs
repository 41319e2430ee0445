//! The `interact` menu. It only remembers what the numbers mean, so every command still works.

use super::transaction::Transaction;
use super::{looking, rolls};
use crate::game::event::{Done, Refusal, Rolling, Topic};
use crate::game::query::{approaches, puzzles};
use crate::game::state::{Menu, Target};
use crate::rules::character::CharacterId;
use crate::world::PuzzleId;

pub fn interact(
    tx: &mut Transaction,
    who: CharacterId,
    puzzle: PuzzleId,
    number: Option<usize>,
) -> Done {
    puzzles::check_open(tx.here(), puzzle)?;
    let Some(number) = number else {
        open(tx, who, puzzle);
        return Ok(());
    };
    remember(tx, who, puzzle);
    pick(tx, who, number)
}

fn remember(tx: &mut Transaction, who: CharacterId, puzzle: PuzzleId) {
    let numbered = approaches::visible(tx.here(), who, puzzle);
    let visit = tx.visit(who);
    (visit.menu, visit.past_menu) = (Some(Menu { puzzle, numbered }), false);
}

fn open(tx: &mut Transaction, who: CharacterId, puzzle: PuzzleId) {
    if approaches::visible(tx.here(), who, puzzle).is_empty() {
        return looking::examine_puzzle(tx, who, puzzle);
    }
    remember(tx, who, puzzle);
    tx.attention(who).it = Some(Target::Puzzle(puzzle));
    tx.show(who, Topic::Menu(puzzle));
}

pub fn pick(tx: &mut Transaction, who: CharacterId, number: usize) -> Done {
    let numbered = &tx.player(who).visit.menu.as_ref().ok_or(Refusal::NotOnMenu(None))?.numbered;
    let picked = number.checked_sub(1).and_then(|index| numbered.get(index).copied());
    let approach = picked.ok_or(Refusal::NotOnMenu(Some(numbered.len())))?;
    rolls::attempt(tx, who, approach)
}

pub fn retry(tx: &mut Transaction, who: CharacterId) -> Done {
    let approach = tx.player(who).visit.last_try.ok_or(Refusal::NothingToRetry)?;
    rolls::attempt(tx, who, approach)
}

/// From a roll to its menu, and from the menu to the room.
pub fn back(tx: &mut Transaction, who: CharacterId) -> Done {
    let visit = &tx.player(who).visit;
    match visit.last_try.filter(|it| visit.past_menu && !puzzles::is_solved(tx.here(), it.puzzle)) {
        Some(approach) => open(tx, who, approach.puzzle),
        None => {
            let Menu { puzzle, .. } = tx.visit(who).menu.take().ok_or(Refusal::NoMenuToClose)?;
            tx.emit(Rolling::MenuClosed { who, puzzle });
        }
    }
    Ok(())
}
