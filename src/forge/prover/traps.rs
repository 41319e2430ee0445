//! Proves that no move, however it came about, leaves a player unable to finish.
//!
//! A move is safe if, with only what it took to make it, the player can surely reach the goal or
//! a room that they must have been in already. They could finish from there before, by induction,
//! and have lost nothing since.

use std::collections::{HashMap, HashSet};

use super::closure::{Closure, Outlook};
use super::dominators::Dominators;
use super::graph::{FactId, Graph, RuleId};
use super::run::Run;
use crate::rules::character::Build;

/// Asking whether a player can arrive without something reads all the rules. This bounds the total.
const MOST_RULES_READ: usize = 1_000_000_000;
const MOST_QUESTIONS: usize = 20_000;

#[derive(Debug, PartialEq)]
pub enum Trap {
    /// After this move a player may be stuck, for want of these facts.
    DeadEnd { way_in: RuleId, lacking: Vec<FactId> },
    /// Too many cases follow this move to try them all.
    Tangle(RuleId),
}

pub struct TrapFinder<'g> {
    graph: &'g Graph<'g>,
    possible: &'g Closure<'g>,
    dominators: Dominators,
    /// Which cases can happen. That is the same for every build.
    answers: HashMap<(RuleId, Case), bool>,
    build: Build,
    /// Moves proved safe, each with the room it surely leads back to. The start stands for the goal.
    proved: HashMap<RuleId, FactId>,
    /// Rooms of the dead ends already found.
    condemned: HashSet<FactId>,
}

/// Some of the states in which a move can be made: those with all of `having` and none of `lacking`.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Case {
    having: Vec<FactId>,
    lacking: Vec<FactId>,
}

enum Ending {
    Reaches(FactId),
    Stuck { trap: Trap, rooms: Vec<FactId>, wants: Vec<FactId> },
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
    pub fn find(&mut self, build: Build, most: usize) -> Vec<Trap> {
        let (graph, possible) = (self.graph, self.possible);
        (self.build, self.proved, self.condemned) = (build, HashMap::new(), HashSet::new());
        let is_made = |&id: &RuleId| graph.rules[id].is_move() && possible.can_use(id);
        let mut moves: Vec<_> = (0..graph.rules.len()).filter(is_made).collect();
        // The furthest first, so that a run can stop at a move already proved.
        moves.sort_by_key(|&id| {
            std::cmp::Reverse(graph.rules[id].room.map(|room| possible.rank(room)))
        });
        let mut traps = Vec::new();
        for id in moves {
            traps.extend(self.check(id));
            if traps.len() >= most || matches!(traps.last(), Some(Trap::Tangle(_))) {
                return traps;
            }
        }
        traps.extend(self.check_start());
        traps
    }

    /// The first step of the induction.
    fn check_start(&self) -> Option<Trap> {
        let (start, goal) = (self.graph.start, self.graph.goal);
        let mut run = Run::new(self.possible, self.build, start, &[], |_| false);
        while let Some(id) = run.next_move() {
            if self.graph.rules[id].gives == goal {
                return None;
            }
        }
        let (rooms, way_in) = run.region();
        let is_new = start != goal && !rooms.iter().any(|room| self.condemned.contains(room));
        way_in.filter(|_| is_new).map(|way_in| Trap::DeadEnd { way_in, lacking: run.left_behind() })
    }

    fn check(&mut self, id: RuleId) -> Option<Trap> {
        let mut cases = vec![Case::default()];
        let mut back_to = self.graph.start;
        let from = self.graph.rules[id].room.unwrap_or(self.graph.start);
        while let Some(mut case) = cases.pop() {
            match self.play(id, &case) {
                Ending::Reaches(room) if self.dominators.precedes(back_to, room) => back_to = room,
                Ending::Reaches(_) => {}
                Ending::Stuck { rooms, .. }
                    if rooms.iter().all(|room| self.condemned.contains(room)) =>
                {
                    break;
                }
                Ending::Stuck { trap, rooms, wants } => {
                    let known = case.having.len();
                    case.having
                        .extend(wants.iter().filter(|&&fact| self.dominators.assures(fact, from)));
                    if case.having.len() > known {
                        cases.push(case);
                        continue;
                    }
                    let lacking = [&case.lacking[..], &wants].concat();
                    if self.can_happen(id, &Case { lacking, ..case.clone() }) {
                        self.condemned.extend(rooms);
                        return Some(trap);
                    }
                    let most = MOST_QUESTIONS.min(MOST_RULES_READ / self.graph.rules.len());
                    if self.answers.len() + wants.len() > most {
                        return Some(Trap::Tangle(id));
                    }
                    cases.extend(self.split(id, case, &wants));
                }
            }
        }
        self.proved.insert(id, back_to);
        None
    }

    /// The player has at least one of `wants`: a case for each that may be the first they have.
    fn split(&mut self, id: RuleId, mut case: Case, wants: &[FactId]) -> Vec<Case> {
        let mut cases = Vec::new();
        for &fact in wants {
            let mut with = case.clone();
            with.having.push(fact);
            cases.extend(Some(with).filter(|with| self.can_happen(id, with)));
            case.lacking.push(fact);
        }
        cases
    }

    fn can_happen(&mut self, id: RuleId, case: &Case) -> bool {
        let allows = |closure: &Closure| {
            closure.can_use(id) && case.having.iter().all(|&fact| closure.holds(fact))
        };
        *self.answers.entry((id, case.clone())).or_insert_with(|| match case.lacking.is_empty() {
            true => allows(self.possible),
            false => allows(&Closure::new(self.graph, Outlook::BeforeTheEnd, &case.lacking)),
        })
    }

    fn play(&self, id: RuleId, case: &Case) -> Ending {
        let (graph, made) = (self.graph, &self.graph.rules[id]);
        let from = made.room.unwrap_or(graph.start);
        let been_in = |room| self.dominators.precedes(room, from);
        let safety = |id: RuleId| match graph.rules[id].gives {
            room if room == graph.goal => Some(graph.start),
            room if been_in(room) => Some(room),
            _ => self.proved.get(&id).copied().filter(|&room| been_in(room)),
        };
        if let Some(room) = safety(id) {
            return Ending::Reaches(room);
        }
        let facts = [&made.needs, made.also.as_slice(), &case.having].concat();
        let mut run = Run::new(self.possible, self.build, made.gives, &facts, been_in);
        while let Some(next) = run.next_move() {
            if let Some(room) = safety(next) {
                return Ending::Reaches(room);
            }
        }
        let (rooms, way_in) = run.region();
        let trap = Trap::DeadEnd { way_in: way_in.unwrap_or(id), lacking: run.left_behind() };
        Ending::Stuck { trap, rooms: rooms.to_vec(), wants: run.wants() }
    }
}
