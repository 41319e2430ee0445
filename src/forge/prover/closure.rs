//! Every fact that some rules can give, if a player could be in all the rooms they reach at once.

use std::collections::VecDeque;

use super::graph::{FactId, Graph, Rule, RuleId};
use crate::rules::character::Build;

#[derive(Clone, Copy, Debug)]
pub enum Outlook {
    /// This build, alone, with the worst dice and nothing left to spend.
    Sure(Build),
    /// Any party, with any luck.
    Possible,
    /// The same, until someone enters the goal.
    BeforeTheEnd,
}

pub struct Closure<'g> {
    pub graph: &'g Graph<'g>,
    outlook: Outlook,
    /// For each fact that holds, how many were found before it.
    rank: Vec<Option<usize>>,
    found: usize,
    banned: Vec<bool>,
    /// For each rule, how many of its premises do not hold.
    lacking: Vec<usize>,
}

impl<'g> Closure<'g> {
    /// What can be had from the start without ever having one of `banned`.
    pub fn new(graph: &'g Graph<'g>, outlook: Outlook, banned: &[FactId]) -> Self {
        let mut closure = Self {
            graph,
            outlook,
            rank: vec![None; graph.facts.len()],
            found: 0,
            banned: vec![false; graph.facts.len()],
            lacking: graph.rules.iter().map(|rule| rule.premises().count()).collect(),
        };
        banned.iter().for_each(|&fact| closure.banned[fact] = true);
        closure.grant(graph.start);
        closure
    }

    pub fn allows(&self, rule: &Rule) -> bool {
        match self.outlook {
            Outlook::Sure(build) => rule.sure.has(build),
            Outlook::Possible => true,
            Outlook::BeforeTheEnd => rule.room != Some(self.graph.goal),
        }
    }

    /// Adds a fact and all that follows from it.
    pub fn grant(&mut self, fact: FactId) {
        let mut queue = VecDeque::from([fact]);
        while let Some(fact) = queue.pop_front() {
            if self.holds(fact) || self.banned[fact] {
                continue;
            }
            self.rank[fact] = Some(self.found);
            self.found += 1;
            for &id in &self.graph.users[fact] {
                self.lacking[id] -= 1;
                if self.can_use(id) {
                    let rule = &self.graph.rules[id];
                    queue.extend([rule.gives].into_iter().chain(rule.also));
                }
            }
        }
    }

    pub fn holds(&self, fact: FactId) -> bool {
        self.rank[fact].is_some()
    }

    /// Lower for what lies nearer the start.
    pub fn rank(&self, fact: FactId) -> usize {
        self.rank[fact].unwrap_or(usize::MAX)
    }

    pub fn can_use(&self, rule: RuleId) -> bool {
        let (ready, rule) = (self.lacking[rule] == 0, &self.graph.rules[rule]);
        ready && self.allows(rule) && rule.also.is_none_or(|also| !self.banned[also])
    }
}
