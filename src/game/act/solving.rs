//! A solve, however it came about.

use std::sync::Arc;

use super::transaction::Transaction;
use super::{loot, openings};
use crate::game::event::{Crewing, Solving};
use crate::game::query::{company, crews, puzzles};
use crate::game::state::{Fact, Solve, Way};
use crate::rules::character::CharacterId;
use crate::world::PuzzleId;

pub fn open_far_side(tx: &mut Transaction, who: CharacterId, puzzle: PuzzleId) {
    conclude(tx, who, puzzle, Way::FarSide);
}

/// Announces and credits the puzzles that effects have solved. True if there were any. It falls to
/// the room that caused it, or else to that of the first player online, so that it is told once.
pub fn announce_granted(tx: &mut Transaction, typist: Option<CharacterId>) -> bool {
    let (here, progress) = (tx.here(), tx.here().progress());
    let untold = progress.granted.iter().filter(|id| !progress.solved.contains_key(*id));
    let untold: Vec<PuzzleId> = untold.filter_map(|id| here.world.find(id)).collect();
    if untold.is_empty() {
        return false;
    }
    let first = here.shared().online().next().map(|it| it.id);
    let who = typist.filter(|_| tx.has_recorded()).or(first);
    let Some(who) = who.filter(|&who| here.find_player(who).is_some()) else { return false };
    for puzzle in untold {
        let is_ruled = tx.here().ledger().rulings.opened.contains(tx.world.written(puzzle));
        conclude(tx, who, puzzle, if is_ruled { Way::Opened } else { Way::Caused });
    }
    true
}

pub fn conclude(tx: &mut Transaction, who: CharacterId, puzzle: PuzzleId, way: Way) {
    tx.doer.get_or_insert(who);
    let def = &tx.world[puzzle].def;
    let crew =
        crews::at(tx.here(), puzzle).filter(|it| way == Way::Mechanism && it.holders().count() > 1);
    let hands = crew.into_iter().flat_map(|it| it.holders());
    let (crew, crew_names): (Vec<_>, _) = hands.map(|hand| (hand.id, hand.name.clone())).unzip();
    let is_together = !crew.is_empty();
    for &mate in crew.iter().filter(|&&it| it != who) {
        tx.character(mate).record.solved += 1;
    }
    let solve = Solve {
        puzzle: def.id.clone(),
        solver: who,
        name: tx.player(who).name().to_owned(),
        way: way.clone(),
        present: company::everyone(tx.here()),
        crew,
        crew_names,
    };
    let legend = puzzles::legend_for(tx.world, &solve);
    if !matches!(way, Way::Skipped | Way::Opened) {
        let went_round = puzzles::went_round(tx.world, &def.id, &way);
        let record = &mut tx.character(who).record;
        *(if went_round { &mut record.gone_round } else { &mut record.solved }) += 1;
        record.riddles_answered += u64::from(way == Way::Mechanism && def.riddle_id.is_some());
    }
    openings::noting(tx, |tx| {
        tx.record(Fact::Solved(Arc::new(solve)));
        tx.emit(Solving::Solved { who, puzzle, way, legend });
        if is_together {
            tx.emit(Crewing::SolvedTogether);
        }
        loot::settle(tx);
    });
}
