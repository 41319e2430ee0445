//! Proves that every build, alone and unlucky, can finish from wherever a player can get to.
//! `docs/prover.md` gives the argument.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::builds::Builds;
use super::causes::{self, RootCause};
use super::closure::{Assumption, Closure};
use super::coverage::Coverage;
use super::graph::{Deed, Graph, Node};
use super::route::Itinerary;
use super::steps;
use super::traps::{OneWayTrap, TrapFinder};
use super::ways::ApproachJudge;
use super::wording::Explainer;
use super::{advice, departures, legibility, spending};
use crate::content::{Place, Puzzle, Report};
use crate::rules::character::Build;
use crate::world::{Effect, Flag, PuzzleId, Trigger, World};

/// Finding each takes a pass over the dungeon, so this many of a kind are enough for one run.
const MOST_FINDINGS: usize = 25;

/// Adds what it finds to the report. `None` if the pack is too broken to prove.
pub fn prove(world: &World, report: &mut Report) -> Option<Coverage> {
    let dungeon = &world.dungeon;
    let loaded_whole = report.errors() == 0;
    dungeon.puzzles.values().for_each(|puzzle| advice::on_approaches(world, puzzle, report));
    let judge = ApproachJudge::of(world);
    let graph = steps::graph(&judge)?;
    let possible = Closure::new(&graph, Assumption::BeforeTheEnd, &[]);
    let mut prover = Prover { judge: &judge, graph: &graph, possible: &possible, report };
    let (solvers, reaching) = prover.reach_goal(loaded_whole);
    if !loaded_whole {
        return None;
    }
    let loses_nothing =
        spending::check(&graph, prover.report) & departures::check(&graph, prover.report);
    let finishers =
        Some(prover.avoid_traps(reaching)).filter(|_| loses_nothing).unwrap_or(Builds::NONE);
    let on_the_way = (finishers == Builds::ALL).then(|| prover.advise());
    let mut coverage = Coverage::new(finishers);
    for (puzzle, sure) in dungeon.puzzles.values().zip(solvers) {
        let optional = on_the_way.as_ref().is_some_and(|ids| !ids.contains(&world.id(puzzle)));
        coverage.add(world, puzzle, sure, optional);
    }
    Some(coverage)
}

struct Prover<'g> {
    judge: &'g ApproachJudge<'g>,
    graph: &'g Graph<'g>,
    possible: &'g Closure<'g>,
    report: &'g mut Report,
}

/// Notes a finding once, with all the builds that it stops.
fn gather<T>(all: &mut Vec<(T, Builds)>, finding: T, build: Build, same: impl Fn(&T, &T) -> bool) {
    match all.iter_mut().find(|(other, _)| same(other, &finding)) {
        Some((_, builds)) => *builds = builds.with(build),
        None => all.push((finding, Builds::NONE.with(build))),
    }
}

/// The puzzles that are solved once `flag` is set, by a player or by an effect.
fn solved_with(world: &World, flag: Flag) -> impl Iterator<Item = PuzzleId> {
    let set = |effect: &Effect| if let Effect::Set(flag) = effect { Some(*flag) } else { None };
    let flags = world.consequences(flag).filter_map(set).chain([flag]);
    flags.filter_map(|flag| if let Flag::Solved(puzzle) = flag { Some(puzzle) } else { None })
}

impl<'g> Prover<'g> {
    fn explainer(&self) -> Explainer<'_> {
        Explainer {
            judge: self.judge,
            graph: self.graph,
            possible: self.possible,
            report: self.report,
        }
    }

    fn solved(&self, puzzle: &'g Puzzle) -> Option<Node> {
        self.graph.find(Flag::Solved(self.graph.world.id(puzzle)))
    }

    /// Returns who can count on solving each puzzle, and on reaching the goal if no exit were one-way.
    fn reach_goal(&mut self, loaded_whole: bool) -> (Vec<Builds>, Builds) {
        let graph = self.graph;
        let mut solvers = vec![Builds::NONE; graph.world.dungeon.puzzles.len()];
        let (mut found, mut reaching) = (Vec::new(), Builds::NONE);
        for &build in Build::ALL {
            let mut closure = Closure::new(graph, Assumption::Sure(build), &[]);
            let causes = causes::explain(&mut closure, &[graph.goal], MOST_FINDINGS);
            for (puzzle, sure) in graph.world.dungeon.puzzles.values().zip(&mut solvers) {
                let blamed = |flag| causes.iter().any(|cause| cause.culprit() == flag);
                if self.solved(puzzle).is_some_and(|flag| closure.holds(flag) && !blamed(flag)) {
                    *sure = sure.with(build);
                }
            }
            if causes.is_empty() {
                reaching = reaching.with(build);
            }
            for cause in causes {
                gather(&mut found, cause, build, |a, b| a.culprit() == b.culprit());
            }
        }
        for (cause, builds) in found {
            if loaded_whole || self.is_no_echo(&cause) {
                let (place, message) = self.explainer().cause(&cause, builds);
                self.report.error(&place, message);
            }
        }
        (solvers, reaching)
    }

    /// Whether a cause stands on its own in a pack that did not load whole.
    fn is_no_echo(&self, cause: &RootCause) -> bool {
        let RootCause::Missing { flag, .. } = cause else { return true };
        let Flag::Solved(id) = self.graph.flags[*flag] else { return false };
        self.graph.world.get(id).is_some_and(|puzzle| {
            let obstacle = puzzle.def.r#type.is_none() && puzzle.def.riddle_id.is_none();
            obstacle
                && !self.graph.makers[*flag].is_empty()
                && !self.report.is_faulty(&Place::of(puzzle))
        })
    }

    /// Returns those of `reaching` that no one-way move can strand.
    fn avoid_traps(&mut self, reaching: Builds) -> Builds {
        let mut finder = TrapFinder::new(self.possible);
        let (mut found, mut finishers) = (Vec::new(), Builds::NONE);
        for build in reaching.iter() {
            let traps = finder.find(build, MOST_FINDINGS);
            if traps.is_empty() {
                finishers = finishers.with(build);
            }
            traps.into_iter().for_each(|trap| gather(&mut found, trap, build, OneWayTrap::eq));
        }
        for (trap, builds) in found {
            let (place, message) = self.explainer().trap(&trap, builds);
            self.report.error(&place, message);
        }
        finishers
    }

    /// Warns about a sound dungeon. Returns the puzzles that some build's walkthrough solves.
    fn advise(&mut self) -> HashSet<PuzzleId> {
        let (world, mut rollers) = (self.graph.world, HashMap::<_, Builds>::new());
        let (mut waits, mut solved) = (BTreeSet::new(), HashSet::new());
        for &build in Build::ALL {
            let Some(itinerary) = Itinerary::find(self.possible, build) else { continue };
            solved.extend(itinerary.gains().flat_map(|flag| solved_with(world, flag)));
            for deed in itinerary.deeds() {
                if let Deed::Think(puzzle) = deed {
                    rollers.entry(world.id(puzzle)).or_default();
                } else if let Deed::Wait(timer) = deed {
                    waits.insert(timer);
                } else if let Deed::Roll(approach) | Deed::Slip(approach) = deed {
                    let builds = rollers.entry(approach.puzzle).or_default();
                    *builds = builds.with(build);
                }
            }
        }
        waits.into_iter().for_each(|timer| advice::on_waiting(&world[timer], self.report));
        let thought = world
            .dungeon
            .puzzles
            .values()
            .filter(|it| rollers.get(&world.id(*it)) == Some(&Builds::NONE));
        legibility::check(self.graph, thought, self.report);
        let mut checks = 0..MOST_FINDINGS;
        for puzzle in self.graph.world.dungeon.puzzles.values() {
            let Some(&rolling) = rollers.get(&world.id(puzzle)) else { continue };
            let thinks = puzzle.mechanism.is_some();
            let clueless = thinks
                && rolling != Builds::NONE
                && checks.next().is_some()
                && self.lacks_clue(puzzle);
            advice::on_ways(world, puzzle, Builds::those(|_| thinks && !clueless), self.report);
        }
        self.warn_of_the_unreachable();
        solved.extend(rollers.into_keys());
        solved
    }

    /// Warns if one of its clues can be had only by solving it.
    fn lacks_clue(&mut self, puzzle: &'g Puzzle) -> bool {
        let graph = self.graph;
        let solved = self.solved(puzzle);
        let unsolved = Closure::new(graph, Assumption::Possible, solved.as_slice());
        let is_read = |flag| graph.find(flag).is_none_or(|node| unsolved.holds(node));
        let unread = graph.world.condition(Trigger::Deduce(graph.world.id(puzzle))).unmet(&is_read);
        let Some(clue) = unread.first().and_then(|&clue| graph.find(clue)) else { return false };
        let message = format!(
            "a clue is behind its own gate: {} cannot be reached first, so players must go round \
             the mechanism; move the clue to this side",
            self.explainer().cite(clue)
        );
        self.report.warn(&Place::of(puzzle), message);
        true
    }

    /// Rooms, puzzles and interactions that the goal does not need, and that no party could ever get to.
    fn warn_of_the_unreachable(&mut self) {
        let (graph, dungeon) = (self.graph, &self.graph.world.dungeon);
        let puzzles = dungeon.puzzles.values().filter(|puzzle| puzzle.room.is_some());
        let interactions = dungeon
            .interactions
            .values()
            .filter_map(|it| graph.find(Flag::Done(graph.world.id(it))));
        let targets: Vec<_> = (0..dungeon.rooms.len())
            .chain(puzzles.filter_map(|p| self.solved(p)))
            .chain(interactions)
            .collect();
        let mut closure = Closure::new(graph, Assumption::Possible, &[]);
        advice::on_endings(&closure, self.report);
        for cause in causes::explain(&mut closure, &targets, MOST_FINDINGS) {
            let (place, message) = self.explainer().cause(&cause, Builds::ALL);
            self.report.warn(&place, message);
        }
    }
}
