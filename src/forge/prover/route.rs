//! Cuts a run to the goal down to what it needed, and finds the walks in between.

use std::collections::{BTreeSet, HashMap, VecDeque};

use super::closure::Closure;
use super::graph::{Deed, FactId, Graph, Rule, RuleId};
use super::run::Run;
use crate::rules::character::Build;

pub struct Route<'g> {
    graph: &'g Graph<'g>,
    build: Build,
    log: Vec<RuleId>,
    /// When in `log` each fact was learnt.
    known: HashMap<FactId, Option<usize>>,
    /// The entries of `log` that the goal depends on.
    needed: BTreeSet<usize>,
}

impl<'g> Route<'g> {
    /// `None` if this build cannot count on reaching the goal.
    pub fn find(possible: &'g Closure<'g>, build: Build) -> Option<Self> {
        let graph = possible.graph;
        let mut run = Run::new(possible, build, graph.start, &[], |_| false);
        while !run.known.contains_key(&graph.goal) {
            run.next_move()?;
        }
        let mut route =
            Self { graph, build, log: run.log, known: run.known, needed: BTreeSet::new() };
        route.need(vec![graph.goal]);
        Some(route)
    }

    fn when(&self, fact: FactId) -> Option<usize> {
        self.known.get(&fact).copied().flatten()
    }

    fn rule(&self, when: usize) -> &'g Rule<'g> {
        &self.graph.rules[self.log[when]]
    }

    fn need(&mut self, mut facts: Vec<FactId>) {
        while let Some(fact) = facts.pop() {
            if let Some(when) = self.when(fact).filter(|&when| self.needed.insert(when)) {
                facts.extend(self.rule(when).premises());
            }
        }
    }

    /// What must be done, without the walks back and forth.
    pub fn deeds(&self) -> impl Iterator<Item = Deed<'g>> {
        self.needed.iter().map(|&when| self.rule(when).deed)
    }

    /// Every rule to use, in order.
    pub fn steps(mut self) -> Option<Vec<&'g Rule<'g>>> {
        loop {
            let (mut steps, mut here) = (Vec::new(), self.graph.start);
            for &now in &self.needed {
                let rule = self.rule(now);
                let there = rule.room.unwrap_or(here);
                let walk = self.walk(here, there, |when| when < now && self.needed.contains(&when));
                steps.extend(walk.or_else(|| self.walk(here, there, |when| when < now))?);
                steps.push(rule);
                here = if rule.is_move() { rule.gives } else { there };
            }
            // A way back may need something that the way there did not.
            let before = self.needed.len();
            self.need(steps.iter().flat_map(|rule| &rule.needs).copied().collect());
            if self.needed.len() == before {
                return Some(steps);
            }
        }
    }

    /// The shortest walk by ways that need only facts learnt at a time that is `done`.
    fn walk(
        &self,
        from: FactId,
        to: FactId,
        done: impl Fn(usize) -> bool,
    ) -> Option<Vec<&'g Rule<'g>>> {
        let is_open = |rule: &Rule| {
            let plain = rule.is_move() && rule.also.is_none() && rule.sure.has(self.build);
            let met = rule.needs.iter().all(|&need| self.when(need).is_some_and(&done));
            plain && met && rule.gives != self.graph.goal
        };
        let mut came_by = HashMap::from([(from, None)]);
        let mut queue = VecDeque::from([from]);
        while !came_by.contains_key(&to) {
            for (_, rule) in
                self.graph.rules_in(queue.pop_front()?).filter(|(_, rule)| is_open(rule))
            {
                came_by.entry(rule.gives).or_insert_with(|| {
                    queue.push_back(rule.gives);
                    Some(rule)
                });
            }
        }
        let mut walk: Vec<_> =
            std::iter::successors(came_by[&to], |rule| came_by[&rule.room?]).collect();
        walk.reverse();
        Some(walk)
    }
}
