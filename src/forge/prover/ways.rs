//! What an approach is worth to someone who is alone, unlucky and out of everything.

use std::sync::LazyLock;

use super::graph::Builds;
use crate::content::format::{Approach, Archetype, ResultType, Severity, Visibility};
use crate::content::{Dungeon, Puzzle};
use crate::rules::Id;
use crate::rules::character::{Build, Character, CharacterId};
use crate::rules::odds::{MAX_DC, Tally, percent};
use crate::rules::tables::TABLES;

/// The least chance for a try that can be counted on to succeed in the end.
pub const FAIR_CHANCE: f64 = 0.25;

/// The chance of a fresh try by a new character.
pub fn chance(approach: &Approach, build: Build) -> f64 {
    static BY_POOL_AND_DC: LazyLock<Vec<Vec<f64>>> = LazyLock::new(|| {
        let row = |pool| (1..=MAX_DC).map(|dc| Tally::default().chance(pool, dc)).collect();
        (1..=TABLES.max_attribute).map(row).collect()
    });
    let pool = approach.pool(&Character::new(CharacterId::nil(), "", build), 0);
    BY_POOL_AND_DC[pool.clamp(1, TABLES.max_attribute) as usize - 1]
        [approach.dc.clamp(1, MAX_DC) as usize - 1]
}

pub fn solves(puzzle: &Puzzle, approach: &Approach) -> bool {
    !matches!(puzzle.result_of(approach), ResultType::RevealClue | ResultType::ReduceDc)
}

/// The room on the far side, for an approach that moves whoever succeeds.
pub fn slips_to<'a>(
    dungeon: &'a Dungeon,
    puzzle: &Puzzle,
    approach: &'a Approach,
) -> Option<&'a Id> {
    dungeon
        .far_side(puzzle, approach)
        .filter(|_| puzzle.result_of(approach) == ResultType::BypassPuzzle)
}

pub fn side_way<'a>(puzzle: &Puzzle, approach: &'a Approach) -> Option<&'a Id> {
    approach.leads_to.as_ref().filter(|_| puzzle.result_of(approach) == ResultType::RevealAlternate)
}

pub fn is_hinted(puzzle: &Puzzle, approach: &Approach) -> bool {
    puzzle.hints.iter().any(|hint| hint.reveals_solution.as_ref() == Some(&approach.solution_id))
}

/// Whether rolling another approach may bring it to light.
pub fn is_stumbled_upon(puzzle: &Puzzle, approach: &Approach) -> bool {
    puzzle.def.solutions.iter().any(|other| {
        other.fumble_reveals.as_ref() == Some(&approach.solution_id)
            || puzzle.result_of(other) == ResultType::ReduceDc
    })
}

/// What it needs that a character may lack. Every Bypass needs a toolkit that is not broken.
pub fn requirement(approach: &Approach) -> Option<String> {
    let toolkit = approach.charges() > 0 || approach.archetype == Archetype::Bypass;
    let specialist = approach.required_specialization.map(|who| format!("is only for a {who}"));
    specialist
        .or_else(|| {
            approach.materials().next().map(|(item, _)| format!("needs the item \"{item}\""))
        })
        .or_else(|| toolkit.then(|| "needs the toolkit".to_owned()))
}

/// Why no build can count on it.
fn drawback(dungeon: &Dungeon, puzzle: &Puzzle, approach: &Approach) -> Option<String> {
    let only_fumbles_reveal = approach.visibility() == Visibility::Hidden
        && approach.revealed_by.is_none()
        && !is_hinted(puzzle, approach)
        && !puzzle.only_search_reveals(approach);
    let strays =
        slips_to(dungeon, puzzle, approach).is_some_and(|far| !opens_onto(dungeon, puzzle, far));
    let worsens = matches!(approach.severity(), Severity::Severe | Severity::Catastrophic)
        && approach.archetype != Archetype::Destruction;
    let faults = [
        (!solves(puzzle, approach), "only helps"),
        (only_fumbles_reveal, "stays hidden until someone fumbles"),
        (strays, "leads where the solved puzzle does not"),
        (worsens, "gets harder with a fumble"),
    ];
    let fault = || faults.into_iter().find(|(holds, _)| *holds).map(|(_, why)| why.to_owned());
    requirement(approach).or_else(fault)
}

/// Whether solving the puzzle is all it takes to walk from its room to `far`.
fn opens_onto(dungeon: &Dungeon, puzzle: &Puzzle, far: &str) -> bool {
    let Some(room) = puzzle.room.as_ref().and_then(|id| dungeon.rooms.get(id)) else {
        return false;
    };
    room.exits.iter().any(|(&direction, exit)| {
        let mut gates = dungeon.gates(room, direction);
        exit.to == far && exit.door.is_none() && gates.all(|gate| *gate == puzzle.def.id)
    })
}

pub fn sure_for(dungeon: &Dungeon, puzzle: &Puzzle, approach: &Approach) -> Builds {
    match drawback(dungeon, puzzle, approach) {
        Some(_) => Builds::NONE,
        None if approach.archetype == Archetype::Destruction => Builds::ALL,
        None => Builds::those(|build| chance(approach, build) >= FAIR_CHANCE),
    }
}

/// Why these builds cannot count on it.
pub fn doubt(dungeon: &Dungeon, puzzle: &Puzzle, approach: &Approach, builds: Builds) -> String {
    drawback(dungeon, puzzle, approach).unwrap_or_else(|| {
        let worst = builds.iter().map(|build| chance(approach, build)).fold(1.0, f64::min);
        format!("has a chance as low as {}%", percent(worst))
    })
}

/// The best chance of solving it with dice and nothing else.
pub fn best_chance(puzzle: &Puzzle, build: Build) -> Option<f64> {
    let plain = puzzle.def.solutions.iter().filter(|approach| {
        let rolled = approach.archetype != Archetype::Destruction;
        rolled && solves(puzzle, approach) && requirement(approach).is_none()
    });
    plain.map(|approach| chance(approach, build)).reduce(f64::max)
}
