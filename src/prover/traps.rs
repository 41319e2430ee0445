//! Proves that no move, however it came about, leaves a player unable to finish.
//!
//! A move is safe if, with only what it took to make it, the player can surely reach the goal or
//! a room that they must have been in already. They could finish from there before, by induction,
//! and have lost nothing since.

use std::collections::{HashMap, HashSet};

use super::closure::{Assumption, Closure};
use super::dominators::Dominators;
use super::graph::{Graph, Node, StepId};
use super::run::Playthrough;
use crate::rules::character::Build;

/// Asking whether a player can arrive without something reads all the steps. This bounds the total.
const MOST_STEPS_READ: usize = 1_000_000_000;
const MOST_QUESTIONS: usize = 20_000;

#[derive(Debug, PartialEq)]
pub enum OneWayTrap {
    /// After this move a player may be stuck, for want of these flags.
    DeadEnd { way_in: StepId, lacking: Vec<Node> },
    /// Too many cases follow this move to try them all.
    Tangle(StepId),
}

pub struct TrapFinder<'g> {
    graph: &'g Graph<'g>,
    possible: &'g Closure<'g>,
    dominators: Dominators,
    /// Which cases can happen. That is the same for every build.
    answers: HashMap<(StepId, Case), bool>,
    build: Build,
    /// Moves proved safe, each with the room it surely leads back to. The start stands for the goal.
    proved: HashMap<StepId, Node>,
    /// Rooms of the dead ends already found.
    condemned: HashSet<Node>,
}

/// Some of the states in which a move can be made: those with all of `having` and none of `lacking`.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Case {
    having: Vec<Node>,
    lacking: Vec<Node>,
}

enum RunEnd {
    Reaches(Node),
    Stuck { trap: OneWayTrap, rooms: Vec<Node>, wants: Vec<Node> },
}

impl<'g> TrapFinder<'g> {
    /// `possible` must stop at the goal.
    pub fn new(possible: &'g Closure<'g>) -> Self {
        Self {
            graph: possible.graph,
            possible,
            dominators: Dominators::of(possible),
            answers: HashMap::new(),
            build: Build::Warrior,
            proved: HashMap::new(),
            condemned: HashSet::new(),
        }
    }

    /// The goal must be in the sure closure of `build`.
    pub fn find(&mut self, build: Build, most: usize) -> Vec<OneWayTrap> {
        let (graph, possible) = (self.graph, self.possible);
        (self.build, self.proved, self.condemned) = (build, HashMap::new(), HashSet::new());
        let is_made = |&id: &StepId| graph.steps[id].is_move() && possible.can_use(id);
        let mut moves: Vec<_> = (0..graph.steps.len()).filter(is_made).collect();
        // The furthest first, so that a run can stop at a move already proved.
        moves.sort_by_key(|&id| {
            std::cmp::Reverse(graph.steps[id].room.map(|room| possible.rank(room)))
        });
        let mut traps = Vec::new();
        for id in moves {
            traps.extend(self.check(id));
            if traps.len() >= most || matches!(traps.last(), Some(OneWayTrap::Tangle(_))) {
                return traps;
            }
        }
        traps.extend(self.check_start());
        traps
    }

    /// The first step of the induction.
    fn check_start(&self) -> Option<OneWayTrap> {
        let (start, goal) = (self.graph.start, self.graph.goal);
        let mut run = Playthrough::new(self.possible, self.build, start, &[], |_| false);
        while let Some(id) = run.next_move() {
            if self.graph.is_end(self.graph.steps[id].gives) {
                return None;
            }
        }
        let (rooms, way_in) = run.region();
        let is_new = start != goal && !rooms.iter().any(|room| self.condemned.contains(room));
        way_in
            .filter(|_| is_new)
            .map(|way_in| OneWayTrap::DeadEnd { way_in, lacking: run.left_behind() })
    }

    fn check(&mut self, id: StepId) -> Option<OneWayTrap> {
        let mut cases = vec![Case::default()];
        let mut back_to = self.graph.start;
        let from = self.graph.steps[id].room.unwrap_or(self.graph.start);
        while let Some(mut case) = cases.pop() {
            match self.play(id, &case) {
                RunEnd::Reaches(room) if self.dominators.precedes(back_to, room) => back_to = room,
                RunEnd::Reaches(_) => {}
                RunEnd::Stuck { rooms, .. }
                    if rooms.iter().all(|room| self.condemned.contains(room)) =>
                {
                    break;
                }
                RunEnd::Stuck { trap, rooms, wants } => {
                    let known = case.having.len();
                    case.having
                        .extend(wants.iter().filter(|&&flag| self.dominators.assures(flag, from)));
                    if case.having.len() > known {
                        cases.push(case);
                        continue;
                    }
                    let lacking = [&case.lacking[..], &wants].concat();
                    if self.can_happen(id, &Case { lacking, ..case.clone() }) {
                        self.condemned.extend(rooms);
                        return Some(trap);
                    }
                    let most = MOST_QUESTIONS.min(MOST_STEPS_READ / self.graph.steps.len());
                    if self.answers.len() + wants.len() > most {
                        return Some(OneWayTrap::Tangle(id));
                    }
                    cases.extend(self.split(id, case, &wants));
                }
            }
        }
        self.proved.insert(id, back_to);
        None
    }

    /// The player has at least one of `wants`: a case for each that may be the first they have.
    fn split(&mut self, id: StepId, mut case: Case, wants: &[Node]) -> Vec<Case> {
        let mut cases = Vec::new();
        for &flag in wants {
            let mut with = case.clone();
            with.having.push(flag);
            cases.extend(Some(with).filter(|with| self.can_happen(id, with)));
            case.lacking.push(flag);
        }
        cases
    }

    fn can_happen(&mut self, id: StepId, case: &Case) -> bool {
        let allows = |closure: &Closure| {
            closure.can_use(id) && case.having.iter().all(|&flag| closure.holds(flag))
        };
        *self.answers.entry((id, case.clone())).or_insert_with(|| match case.lacking.is_empty() {
            true => allows(self.possible),
            false => allows(&Closure::new(self.graph, Assumption::BeforeTheEnd, &case.lacking)),
        })
    }

    fn play(&self, id: StepId, case: &Case) -> RunEnd {
        let (graph, made) = (self.graph, &self.graph.steps[id]);
        let from = made.room.unwrap_or(graph.start);
        let been_in = |room| self.dominators.precedes(room, from);
        let safety = |id: StepId| match graph.steps[id].gives {
            room if graph.is_end(room) => Some(graph.start),
            room if been_in(room) => Some(room),
            _ => self.proved.get(&id).copied().filter(|&room| been_in(room)),
        };
        if let Some(room) = safety(id) {
            return RunEnd::Reaches(room);
        }
        let flags = [&made.needs, made.also.as_slice(), &case.having].concat();
        let mut run = Playthrough::new(self.possible, self.build, made.gives, &flags, been_in);
        while let Some(next) = run.next_move() {
            if let Some(room) = safety(next) {
                return RunEnd::Reaches(room);
            }
        }
        let (rooms, way_in) = run.region();
        let trap = OneWayTrap::DeadEnd { way_in: way_in.unwrap_or(id), lacking: run.left_behind() };
        RunEnd::Stuck { trap, rooms: rooms.to_vec(), wants: run.wants() }
    }
}
