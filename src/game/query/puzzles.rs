//! How a room's puzzles stand: solved, locked, failed, and what can be played on them.

use super::Here;
use crate::content::Puzzle;
use crate::content::format::{Consequence, Reward, Room};
use crate::game::event::{Done, Refusal};
use crate::game::state::{Solve, Way};
use crate::game::view::{Attempts, PuzzleMark};
use crate::mechanisms::{Mechanism, MechanismState, Moment, Verb};
use crate::rules::Turn;
use crate::rules::character::CharacterId;
use crate::rules::tables::TABLES;
use crate::world::{Flag, PuzzleId, Sight, Trigger, World};

/// How many times as long timers last for players who have relaxed them.
pub const RELAXED: u64 = 4;

/// The room's puzzles, then its keepers. Until there is light, it has none.
pub fn all(here: Here<'_>) -> impl Iterator<Item = PuzzleId> {
    listed(here).filter(move |&it| !has_left(here, it))
}

fn has_left(here: Here, id: PuzzleId) -> bool {
    here.world[id].keeper.as_ref().is_some_and(|keeper| !keeper.until.is_empty())
        && is_solved(here, id)
        && !here.shows(None, Sight::Keeper(id))
}

/// The same, with any keepers that have left.
pub fn listed(here: Here<'_>) -> impl Iterator<Item = PuzzleId> {
    let listed = here.room.puzzles.iter().chain(&here.room.npcs);
    listed.take(if here.has_light() { usize::MAX } else { 0 }).filter_map(|id| here.world.find(id))
}

/// Those of any room that the party has seen, by whatever light there is.
pub fn known_in<'a>(here: Here<'a>, room: &'a Room) -> impl Iterator<Item = &'a Puzzle> {
    here.world
        .dungeon
        .puzzles_in(room)
        .filter(move |&it| !here.is_dark(room) && !has_left(here, here.world.id(it)))
}

pub fn unsolved(here: Here) -> Vec<PuzzleId> {
    all(here).filter(|&puzzle| !is_solved(here, puzzle)).collect()
}

pub fn is_solved(here: Here, puzzle: PuzzleId) -> bool {
    here.is_set(None, Flag::Solved(puzzle))
}

/// What must come about before anything can solve it.
pub fn locked_by(here: Here, puzzle: PuzzleId) -> Vec<Flag> {
    here.unmet(Trigger::Solve(puzzle)).unwrap_or_default()
}

pub fn is_locked(here: Here, puzzle: PuzzleId) -> bool {
    !locked_by(here, puzzle).is_empty()
}

/// Whether it has a mechanism or an approach. If not, only an effect solves it.
pub fn has_ways(here: Here, puzzle: PuzzleId) -> bool {
    here.world[puzzle].mechanism.is_some() || !here.world[puzzle].def.solutions.is_empty()
}

pub fn has_failed(here: Here, puzzle: PuzzleId) -> bool {
    here.puzzle_state(puzzle).failure.is_some()
}

pub fn check_open(here: Here, puzzle: PuzzleId) -> Done {
    match () {
        () if is_solved(here, puzzle) => Err(Refusal::SolvedAlready(puzzle)),
        () if is_locked(here, puzzle) => Err(Refusal::Locked(puzzle)),
        () => Ok(()),
    }
}

/// Whether its mechanism takes moves now.
pub fn check_playable(here: Here, puzzle: PuzzleId) -> Done {
    check_open(here, puzzle)?;
    if has_failed(here, puzzle) { Err(Refusal::Failed(puzzle)) } else { Ok(()) }
}

pub fn check_not_benched(here: Here, who: CharacterId) -> Done {
    if here.ledger().is_benched(who) { Err(Refusal::Benched) } else { Ok(()) }
}

/// What a keeper does when its attempts are spent. `None` for any other puzzle.
pub fn consequence(puzzle: &Puzzle) -> Option<Consequence> {
    puzzle.keeper.as_ref().map(|keeper| keeper.failure_consequence.unwrap_or(Consequence::Reset))
}

pub fn attempts(here: Here, id: PuzzleId) -> Option<Attempts> {
    let puzzle = &here.world[id];
    let most = puzzle.max_attempts().filter(|_| puzzle.mechanism.is_some())?;
    Some(Attempts { left: most.saturating_sub(here.puzzle_state(id).wrong), most })
}

pub fn hints_left(here: Here, puzzle: PuzzleId) -> usize {
    here.world[puzzle].hints.len().saturating_sub(here.puzzle_state(puzzle).hints)
}

/// Its mechanism, as it was left or as it is first dealt.
pub fn mechanism(here: Here<'_>, id: PuzzleId) -> Option<(&Mechanism, &MechanismState)> {
    let puzzle = &here.world[id];
    puzzle
        .mechanism
        .as_ref()
        .zip(here.puzzle_state(id).mechanism.as_ref().or_else(|| puzzle.dealt()))
}

pub fn mechanism_deadline(here: Here, puzzle: PuzzleId) -> Option<Turn> {
    here.world[puzzle].mechanism.as_ref()?.deadline(here.puzzle_state(puzzle).mechanism.as_ref()?)
}

pub fn moment(here: Here) -> Moment {
    let relaxed = here.players().any(|player| player.needs.relaxed);
    Moment { turn: here.now.turn, stretch: if relaxed { RELAXED } else { 1 } }
}

pub fn takes(here: Here, puzzle: PuzzleId, verb: Verb) -> bool {
    here.world[puzzle].mechanism.as_ref().is_some_and(|it| it.takes(verb))
}

/// Whether something unsolved here takes this verb.
pub fn awaits(here: Here, verb: Verb) -> bool {
    unsolved(here).into_iter().any(|puzzle| takes(here, puzzle, verb))
}

/// Puzzles of other rooms that can be opened from this one.
pub fn far_gates(here: Here) -> Vec<PuzzleId> {
    let sides = here.progress().far_sides.iter().filter(|(room, _)| *room == here.room.id);
    let gates = sides.filter_map(|(_, puzzle)| here.world.find(puzzle));
    gates.filter(|&puzzle| !is_solved(here, puzzle)).collect()
}

/// Dice pay half only where there was a mechanism to think through.
pub fn went_round(world: &World, puzzle: &str, way: &Way) -> bool {
    !matches!(way, Way::Mechanism | Way::Caused | Way::Opened)
        && world.dungeon.puzzles.get(puzzle).is_some_and(|puzzle| puzzle.mechanism.is_some())
}

/// How each puzzle that has a mechanism has gone, in the dungeon's order.
pub fn marks(here: Here) -> impl Iterator<Item = PuzzleMark> {
    let puzzles = here.world.dungeon.puzzles.iter().filter(|(_, it)| it.mechanism.is_some());
    puzzles.map(move |(id, _)| match here.progress().solve_of(id).map(|solve| &solve.way) {
        None => PuzzleMark::Unsolved,
        Some(Way::Skipped) => PuzzleMark::Skipped,
        Some(way) if went_round(here.world, id, way) => PuzzleMark::GoneRound,
        Some(_) if here.ledger().journal.hints(id).is_empty() => PuzzleMark::Unaided,
        Some(_) => PuzzleMark::Hinted,
    })
}

/// The reward of a puzzle or a multi-part puzzle.
pub fn reward_of<'w>(world: &'w World, id: &str) -> Option<&'w Reward> {
    let dungeon = &world.dungeon;
    let own = dungeon.puzzles.get(id).map(|puzzle| &puzzle.def.reward_id);
    dungeon.reward(own.or_else(|| Some(&dungeon.multi_parts.get(id)?.reward_id))?.as_ref())
}

pub fn legend_for(world: &World, solve: &Solve) -> u32 {
    let authored = reward_of(world, &solve.puzzle).and_then(|reward| reward.legend);
    let full = authored.unwrap_or(TABLES.puzzle_legend);
    match solve.way {
        Way::Skipped | Way::Opened => 0,
        _ if world.dungeon.is_plain() => 0,
        _ if went_round(world, &solve.puzzle, &solve.way) => full / 2,
        _ => full,
    }
}

/// What one of those who were in the delve earns: a quarter more, if they were of its crew.
pub fn legend_earned(world: &World, solve: &Solve, who: CharacterId) -> u32 {
    let legend = legend_for(world, solve);
    legend.saturating_add(if solve.crew.contains(&who) { legend.div_ceil(4) } else { 0 })
}
