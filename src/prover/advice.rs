//! The rules of good puzzles whose breach is only a warning.

use super::builds::Builds;
use super::closure::Closure;
use super::ways;
use crate::content::format::{Approach, Archetype, Interaction};
use crate::content::{Dungeon, Place, Puzzle, Report, Section};
use crate::rules::character::Build;
use crate::rules::text::count;
use crate::world::{Sight, Trigger, World};

const WAYS: usize = 3;
const MOST_PRIMARY_DC: u32 = 5;
const LOUD: u32 = 7;
/// Five minutes of the usual turns, which is what a mechanism that cannot be reset takes.
const LONGEST_WAIT_TURNS: i32 = 50;
const LONGEST_WAIT_SECONDS: u32 = 300;

/// For any puzzle.
pub fn on_approaches(world: &World, puzzle: &Puzzle, report: &mut Report) {
    for (id, approach) in world.approaches(puzzle) {
        if approach.archetype == Archetype::Destruction {
            continue;
        }
        let place = || Place::of(puzzle).nth("solutions", id.index());
        if id.index() == 0 && approach.dc > MOST_PRIMARY_DC {
            let message = format!(
                "the first approach is the primary one, and its DC should be at most \
                 {MOST_PRIMARY_DC}; lower it, or list an easier one first"
            );
            report.warn(&place().field("dc"), message);
        }
        if puzzle.mechanism.is_some()
            && ways::solves(world, id)
            && is_free(&world.dungeon, approach)
        {
            let message = format!(
                "\"{}\" goes round the mechanism quietly and for nothing, so thinking is not the \
                 best way; give it a `noiseLevel` of {LOUD} or more, or make it use something up",
                approach.solution_id
            );
            report.warn(&place(), message);
        }
    }
}

fn is_free(dungeon: &Dungeon, approach: &Approach) -> bool {
    let lasts =
        |id: &str| dungeon.is_key(id) || dungeon.items.get(id).is_some_and(|item| item.tool);
    let spends = approach.charges() > 0 || approach.materials().any(|(id, _)| !lasts(id));
    approach.noise_level < LOUD && !spends && approach.damage.is_none()
}

/// For a puzzle on the way to the goal. `thinkers` can reach its mechanism's clues first.
pub fn on_ways(world: &World, puzzle: &Puzzle, thinkers: Builds, report: &mut Report) {
    let ways = |build: Build| {
        let open = |a: &&Approach| {
            a.required_specialization.is_none_or(|who| who == build.specialisation())
        };
        usize::from(puzzle.mechanism.is_some()) + puzzle.def.solutions.iter().filter(open).count()
    };
    let short = Builds::those(|build| ways(build) < WAYS);
    if let Some(fewest) =
        short.iter().map(ways).min().filter(|_| !puzzle.def.teaching && !world.dungeon.is_plain())
    {
        let whom =
            if short == Builds::ALL { String::new() } else { format!(" for {}", short.named()) };
        let message = format!(
            "it is on the way to the goal, with only {} at it{whom}; add `solutions` to make \
             {WAYS}, or mark it \"teaching\": true",
            count(fewest as u64, "way")
        );
        report.warn(&Place::of(puzzle), message);
    }
    let fair = |build| {
        ways::best_chance(world, puzzle, build).is_some_and(|best| best >= ways::FAIR_CHANCE)
    };
    let delay = puzzle
        .def
        .reset_delay
        .filter(|_| puzzle.max_attempts().is_some() && puzzle.def.can_reset != Some(false));
    if let Some(turns) =
        delay.filter(|&it| it > LONGEST_WAIT_TURNS && Builds::those(fair) != Builds::ALL)
    {
        let message = format!(
            "wrong guesses can shut the party out for {turns} turns ({} minutes), with no other fair way \
on; write at most {LONGEST_WAIT_TURNS}, or add an approach",
            turns / 10
        );
        report.warn(&Place::of(puzzle).field("resetDelay"), message);
    }
    let unfair = Builds::those(|build| !thinkers.has(build) && !fair(build));
    if unfair != Builds::NONE {
        let message = format!(
            "for {}, the only fair way is to destroy it; add a mechanism, or an approach of 25% or \
             more that needs no item or specialisation",
            unfair.named()
        );
        report.warn(&Place::of(puzzle), message);
    }
}

/// For a timer that the walkthrough has to wait for.
pub fn on_waiting(interaction: &Interaction, report: &mut Report) {
    if let Some(seconds) = interaction.on.after_seconds.filter(|&it| it > LONGEST_WAIT_SECONDS) {
        let message = format!(
            "the only way on is to wait {seconds} seconds for this; write at most \
             {LONGEST_WAIT_SECONDS}, or add another way"
        );
        report.warn(&Section::Interaction.at(&interaction.id).field("on.afterSeconds"), message);
    }
}

/// Warns of each ending whose `when` no party could meet.
pub fn on_endings(possible: &Closure, report: &mut Report) {
    let (graph, world) = (possible.graph, possible.graph.world);
    let header = &world.dungeon.header;
    let can_be = |flag| graph.find(flag).is_some_and(|node| possible.holds(node));
    for nth in 0..header.endings.len() {
        let unmet = world.condition(Trigger::Show(Sight::Ending(nth))).unmet(&can_be);
        let Some(flag) = unmet.first() else { continue };
        let message = format!(
            "this ending is never told, since no party can get to \"{}\"; put that within reach, or \
             change `when`",
            world.written_thing(flag.subject())
        );
        report.warn(&Section::Header.at(&header.id).nth("endings", nth).field("when"), message);
    }
}
