//! Settles what a pack may say in more than one way, before it is indexed and stored.

use std::collections::{HashMap, HashSet};

use super::format::{Pack, PuzzleDef};
use super::report::{Place, Report, Section};
use crate::rules::Id;

pub fn settle(pack: &mut Pack, report: &mut Report) {
    for puzzle in &mut pack.puzzles {
        clamp_stars(&mut puzzle.difficulty, &Section::Puzzle.at(&puzzle.id), report);
    }
    for riddle in &mut pack.riddles {
        clamp_stars(&mut riddle.difficulty, &Section::Riddle.at(&riddle.id), report);
    }
    fold_in_masters(pack, report);
    place_parts(pack);
}

fn clamp_stars(difficulty: &mut Option<i32>, entry: &Place, report: &mut Report) {
    if let Some(stars) = difficulty.as_mut().filter(|stars| !(1..=5).contains(&**stars)) {
        let written = std::mem::replace(stars, (*stars).clamp(1, 5));
        let message = format!("{written} is taken as {stars}; write a number from 1 to 5");
        report.warn(&entry.field("difficulty"), message);
    }
}

/// A puzzle with the id of a `masterPuzzleId`, and no way at it of its own, describes the whole.
fn fold_in_masters(pack: &mut Pack, report: &mut Report) {
    let multi_parts = pack.multi_part_puzzles.iter_mut();
    let mut multi_parts: HashMap<Id, _> = multi_parts
        .filter_map(|multi_part| Some((multi_part.master_puzzle_id.clone()?, multi_part)))
        .collect();
    pack.puzzles.retain(|def| {
        let Some(multi_part) = multi_parts.get_mut(&def.id).filter(|_| only_describes(def)) else {
            return true;
        };
        if !def.changes.is_empty() {
            let message =
                "the description of a multi-part puzzle cannot change; move these to a part";
            report.warn(&Section::Puzzle.at(&def.id).field("changes"), message);
        }
        if multi_part.description.is_empty() {
            multi_part.description.clone_from(&def.description);
        }
        multi_part.reward_id = multi_part.reward_id.take().or(def.reward_id.clone());
        multi_part.solved_message = multi_part.solved_message.take().or(def.solved_message.clone());
        multi_part.completion_effects.extend(def.effects());
        multi_part.keywords.extend_from_slice(&def.keywords);
        false
    });
}

fn only_describes(def: &PuzzleDef) -> bool {
    let locked = def.prerequisite_puzzle_id.is_some() || def.held_by.is_some();
    def.solutions.is_empty() && def.kinds_given().is_empty() && def.r#type.is_none() && !locked
}

/// A part that no room lists stands where `componentRooms` says.
fn place_parts(pack: &mut Pack) {
    let listed = pack.rooms.iter().flat_map(|room| room.puzzles.iter().chain(&room.npcs));
    let listed: HashSet<&Id> = listed.collect();
    let defined = pack.puzzles.iter().map(|def| &def.id);
    let defined = defined.chain(pack.riddle_npcs.iter().map(|keeper| &keeper.id));
    let mut homeless: HashSet<&Id> = defined.filter(|id| !listed.contains(id)).collect();
    let mut arrivals: HashMap<&Id, Vec<Id>> = HashMap::new();
    for (part, room) in
        pack.multi_part_puzzles.iter().flat_map(|multi_part| &multi_part.component_rooms)
    {
        if homeless.remove(part) {
            arrivals.entry(room).or_default().push(part.clone());
        }
    }
    for room in &mut pack.rooms {
        room.puzzles.extend(arrivals.remove(&room.id).unwrap_or_default());
    }
}
