//! Cuts a run to the goal down to what it needed, and finds the walks in between.

use std::collections::{BTreeSet, HashMap, VecDeque};

use super::closure::Closure;
use super::graph::{Deed, Graph, Node, ProofStep, StepId};
use super::run::Playthrough;
use crate::rules::character::Build;
use crate::world::Flag;

pub struct Itinerary<'g> {
    graph: &'g Graph<'g>,
    build: Build,
    log: Vec<StepId>,
    /// When in `log` each flag was learnt.
    known: HashMap<Node, Option<usize>>,
    /// The entries of `log` that the goal depends on.
    needed: BTreeSet<usize>,
}

impl<'g> Itinerary<'g> {
    /// `None` if this build cannot count on reaching the goal.
    pub fn find(possible: &'g Closure<'g>, build: Build) -> Option<Self> {
        let graph = possible.graph;
        let mut run = Playthrough::new(possible, build, graph.start, &[], |_| false);
        let mut room = graph.start;
        while !graph.is_end(room) {
            room = graph.steps[run.next_move()?].gives;
        }
        let mut route =
            Self { graph, build, log: run.log, known: run.known, needed: BTreeSet::new() };
        route.need(vec![room]);
        Some(route)
    }

    fn when(&self, flag: Node) -> Option<usize> {
        self.known.get(&flag).copied().flatten()
    }

    fn step(&self, when: usize) -> &'g ProofStep<'g> {
        &self.graph.steps[self.log[when]]
    }

    fn need(&mut self, mut flags: Vec<Node>) {
        while let Some(flag) = flags.pop() {
            if let Some(when) = self.when(flag).filter(|&when| self.needed.insert(when)) {
                flags.extend(self.step(when).premises());
            }
        }
    }

    /// What must be done, without the walks back and forth.
    pub fn deeds(&self) -> impl Iterator<Item = Deed<'g>> {
        self.needed.iter().map(|&when| self.step(when).deed)
    }

    /// All that those deeds achieve.
    pub fn gains(&self) -> impl Iterator<Item = Flag> {
        self.needed.iter().map(|&when| self.graph.flags[self.step(when).gives])
    }

    /// Every step to use, in order.
    pub fn steps(mut self) -> Option<Vec<&'g ProofStep<'g>>> {
        loop {
            let (mut steps, mut here) = (Vec::new(), self.graph.start);
            for &now in &self.needed {
                let step = self.step(now);
                let there = step.room.unwrap_or(here);
                let walk = self.walk(here, there, |when| when < now && self.needed.contains(&when));
                steps.extend(walk.or_else(|| self.walk(here, there, |when| when < now))?);
                steps.push(step);
                here = if step.is_move() { step.gives } else { there };
            }
            // A way back may need something that the way there did not.
            let before = self.needed.len();
            self.need(steps.iter().flat_map(|step| &step.needs).copied().collect());
            if self.needed.len() == before {
                return Some(steps);
            }
        }
    }

    /// The shortest walk by ways that need only flags learnt at a time that is `done`.
    fn walk(
        &self,
        from: Node,
        to: Node,
        done: impl Fn(usize) -> bool,
    ) -> Option<Vec<&'g ProofStep<'g>>> {
        let is_open = |step: &ProofStep| {
            let plain = step.is_move() && step.also.is_none() && step.sure.has(self.build);
            let met = step.needs.iter().all(|&need| self.when(need).is_some_and(&done));
            plain && met && !self.graph.is_end(step.gives)
        };
        let mut came_by = HashMap::from([(from, None)]);
        let mut queue = VecDeque::from([from]);
        while !came_by.contains_key(&to) {
            for (_, step) in
                self.graph.steps_in(queue.pop_front()?).filter(|(_, step)| is_open(step))
            {
                came_by.entry(step.gives).or_insert_with(|| {
                    queue.push_back(step.gives);
                    Some(step)
                });
            }
        }
        let mut walk: Vec<_> =
            std::iter::successors(came_by[&to], |step| came_by[&step.room?]).collect();
        walk.reverse();
        Some(walk)
    }
}
