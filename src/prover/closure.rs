//! Every flag that some steps can give, if a player could be in all the rooms they reach at once.

use std::collections::VecDeque;

use super::graph::{Graph, Node, ProofStep, StepId};
use crate::rules::character::Build;

#[derive(Clone, Copy, Debug)]
pub enum Assumption {
    /// This build, alone, with the worst dice and nothing left to spend.
    Sure(Build),
    /// Any party, with any luck.
    Possible,
    /// The same, until someone reaches an ending.
    BeforeTheEnd,
}

pub struct Closure<'g> {
    pub graph: &'g Graph<'g>,
    assumption: Assumption,
    /// For each flag that holds, how many were found before it.
    rank: Vec<Option<usize>>,
    found: usize,
    banned: Vec<bool>,
    /// For each step, how many of its premises do not hold.
    lacking: Vec<usize>,
}

impl<'g> Closure<'g> {
    /// What can be had from the start without ever having one of `banned`.
    pub fn new(graph: &'g Graph<'g>, assumption: Assumption, banned: &[Node]) -> Self {
        let mut closure = Self {
            graph,
            assumption,
            rank: vec![None; graph.flags.len()],
            found: 0,
            banned: vec![false; graph.flags.len()],
            lacking: graph.steps.iter().map(|step| step.premises().count()).collect(),
        };
        banned.iter().for_each(|&flag| closure.banned[flag] = true);
        closure.grant(graph.start);
        closure
    }

    pub fn allows(&self, step: &ProofStep) -> bool {
        match self.assumption {
            Assumption::Sure(build) => step.sure.has(build),
            Assumption::Possible => true,
            Assumption::BeforeTheEnd => !step.room.is_some_and(|room| self.graph.is_end(room)),
        }
    }

    /// Adds a flag and all that follows from it.
    pub fn grant(&mut self, flag: Node) {
        let mut queue = VecDeque::from([flag]);
        while let Some(flag) = queue.pop_front() {
            if self.holds(flag) || self.banned[flag] {
                continue;
            }
            self.rank[flag] = Some(self.found);
            self.found += 1;
            // Nothing that comes of another ending is any help towards the goal.
            if flag != self.graph.goal
                && self.graph.is_end(flag)
                && !matches!(self.assumption, Assumption::Possible)
            {
                continue;
            }
            for &id in &self.graph.users[flag] {
                self.lacking[id] -= 1;
                if self.can_use(id) {
                    let step = &self.graph.steps[id];
                    queue.extend([step.gives].into_iter().chain(step.also));
                }
            }
        }
    }

    pub fn holds(&self, flag: Node) -> bool {
        self.rank[flag].is_some()
    }

    /// Lower for what lies nearer the start.
    pub fn rank(&self, flag: Node) -> usize {
        self.rank[flag].unwrap_or(usize::MAX)
    }

    pub fn can_use(&self, step: StepId) -> bool {
        let (ready, step) = (self.lacking[step] == 0, &self.graph.steps[step]);
        ready && self.allows(step) && step.also.is_none_or(|also| !self.banned[also])
    }
}
