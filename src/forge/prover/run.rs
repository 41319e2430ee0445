//! One player's progress through a dungeon, using only what they can count on.
//!
//! The rooms entered form a path, on which a loop merges into one region that can be walked
//! freely. Only the last region can still be reached, so only its rules are used. A run that
//! has none left has found a real dead end; facts never hurt, so it need not go back and choose again.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use super::closure::Closure;
use super::graph::{Deed, Fact, FactId, Graph, Rule, RuleId};
use super::ways;
use crate::content::format::Archetype;
use crate::rules::character::Build;
use crate::rules::odds::percent;

/// Rules are used in this order, so that a walkthrough thinks where it can and rolls where it must.
#[derive(Clone, Copy)]
enum Preference {
    AtOnce,
    OpenWay,
    GatedWay,
    Searching,
    OneWay,
    Roll,
    RollBesideMechanism,
}

/// The last room entered comes first, then the lowest cost, then the pack's order.
type Ready = BinaryHeap<(usize, Reverse<usize>, Reverse<RuleId>)>;

pub struct Run<'g, G> {
    graph: &'g Graph<'g>,
    possible: &'g Closure<'g>,
    build: Build,
    /// Rooms that the player was in before the run began.
    been_in: G,
    /// Each fact, with the index in `log` of the rule that gave it, if one did.
    pub known: HashMap<FactId, Option<usize>>,
    pub log: Vec<RuleId>,
    path: Vec<FactId>,
    on_path: HashMap<FactId, usize>,
    /// Where on the path each region begins, and the move that led into it.
    regions: Vec<(usize, Option<RuleId>)>,
    ready: [Ready; Preference::RollBesideMechanism as usize + 1],
    waiting: HashMap<FactId, Vec<RuleId>>,
}

impl<'g, G: Fn(FactId) -> bool> Run<'g, G> {
    pub fn new(
        possible: &'g Closure<'g>,
        build: Build,
        room: FactId,
        facts: &[FactId],
        been_in: G,
    ) -> Self {
        let mut run = Self {
            graph: possible.graph,
            possible,
            build,
            been_in,
            known: HashMap::new(),
            log: Vec::new(),
            path: Vec::new(),
            on_path: HashMap::new(),
            regions: Vec::new(),
            ready: Default::default(),
            waiting: HashMap::new(),
        };
        facts.iter().chain([&room]).for_each(|&fact| run.learn(fact, None));
        run.enter(room, None);
        run
    }

    fn holds(&self, fact: FactId) -> bool {
        self.known.contains_key(&fact) || (self.been_in)(fact)
    }

    fn region_start(&self) -> usize {
        self.regions.last().map_or(0, |(start, _)| *start)
    }

    /// The rooms that can still be reached, and the move that cut off the others.
    pub fn region(&self) -> (&[FactId], Option<RuleId>) {
        (&self.path[self.region_start()..], self.regions.last().and_then(|(_, way_in)| *way_in))
    }

    /// Plays on until the next move, and returns it. `None` is a dead end.
    pub fn next_move(&mut self) -> Option<RuleId> {
        loop {
            let start = self.region_start();
            let in_reach = |ready: &&mut Ready| ready.peek().is_some_and(|(at, ..)| *at >= start);
            let (.., Reverse(id)) = self.ready.iter_mut().find(in_reach)?.pop()?;
            let rule = &self.graph.rules[id];
            if !self.is_useful(rule) {
                continue;
            }
            self.log.push(id);
            let when = Some(self.log.len() - 1);
            rule.also.iter().chain([&rule.gives]).for_each(|&fact| self.learn(fact, when));
            if rule.is_move() {
                self.enter(rule.gives, Some(id));
                return Some(id);
            }
        }
    }

    fn is_useful(&self, rule: &Rule) -> bool {
        match rule.deed {
            Deed::Slip(puzzle, _) => {
                !self.graph.find(Fact::Solved(&puzzle.def.id)).is_some_and(|fact| self.holds(fact))
            }
            _ if rule.is_move() => {
                self.on_path.get(&rule.gives).is_none_or(|&at| at < self.region_start())
            }
            _ => !self.holds(rule.gives),
        }
    }

    fn enter(&mut self, room: FactId, way_in: Option<RuleId>) {
        if let Some(&at) = self.on_path.get(&room) {
            while self.region_start() > at {
                self.regions.pop();
            }
            return;
        }
        self.on_path.insert(room, self.path.len());
        self.regions.push((self.path.len(), way_in));
        self.path.push(room);
        let (graph, build) = (self.graph, self.build);
        graph
            .rules_in(room)
            .filter(|(_, rule)| rule.sure.has(build))
            .for_each(|(id, _)| self.offer(id));
    }

    fn learn(&mut self, fact: FactId, when: Option<usize>) {
        let mut fresh = vec![(fact, when)];
        while let Some((fact, when)) = fresh.pop() {
            if self.known.contains_key(&fact) {
                continue;
            }
            self.known.insert(fact, when);
            for id in self.waiting.remove(&fact).unwrap_or_default() {
                self.offer(id);
            }
            for &id in &self.graph.users[fact] {
                let rule = &self.graph.rules[id];
                if self.follows_anywhere(rule) && rule.needs.iter().all(|&need| self.holds(need)) {
                    fresh.push((rule.gives, Some(self.log.len())));
                    self.log.push(id);
                }
            }
        }
    }

    fn follows_anywhere(&self, rule: &Rule) -> bool {
        rule.room.is_none() && rule.sure.has(self.build)
    }

    /// Queues a rule of a room on the path, or sets it to wait for what it lacks.
    fn offer(&mut self, id: RuleId) {
        let rule = &self.graph.rules[id];
        if let Some(&lacking) = rule.needs.iter().find(|&&need| !self.holds(need)) {
            return self.waiting.entry(lacking).or_default().push(id);
        }
        let at = rule.room.and_then(|room| self.on_path.get(&room)).copied().unwrap_or(0);
        let (preference, cost) = self.weigh(rule);
        self.ready[preference as usize].push((at, Reverse(cost), Reverse(id)));
    }

    fn weigh(&self, rule: &Rule) -> (Preference, usize) {
        match rule.deed {
            Deed::Roll(puzzle, approach) | Deed::Slip(puzzle, approach) => {
                let beside = puzzle.mechanism.is_some();
                let cost = match approach.archetype {
                    Archetype::Destruction => 100,
                    _ => 100 - percent(ways::chance(approach, self.build)).min(100) as usize,
                };
                (if beside { Preference::RollBesideMechanism } else { Preference::Roll }, cost)
            }
            Deed::Find(object) if object.search_dc != Some(0) => (Preference::Searching, 0),
            Deed::Ask(..) => (Preference::Roll, 0),
            _ if rule.is_move() => {
                (self.weigh_move(rule), self.possible.rank(rule.gives).saturating_add(1))
            }
            _ => (Preference::AtOnce, 0),
        }
    }

    fn weigh_move(&self, rule: &Rule) -> Preference {
        let to = rule.gives;
        let returns = |(_, back): (_, &Rule)| back.is_move() && Some(back.gives) == rule.room;
        if to == self.graph.goal || self.holds(to) {
            Preference::AtOnce
        } else if !self.graph.rules_in(to).any(returns) {
            Preference::OneWay
        } else if rule.needs.is_empty() {
            Preference::OpenWay
        } else {
            Preference::GatedWay
        }
    }

    /// In a dead end: every fact that would have made a difference, those needed directly first.
    pub fn wants(&self) -> Vec<FactId> {
        let graph = self.graph;
        let rules =
            self.region().0.iter().flat_map(|&room| graph.rules_in(room).map(|(_, rule)| rule));
        let mut rules: Vec<_> =
            rules.filter(|rule| rule.sure.has(self.build) && self.is_useful(rule)).collect();
        let (mut wants, mut seen, mut next) = (Vec::new(), HashSet::new(), 0);
        while let Some(rule) = rules.get(next) {
            for &need in rule.needs.iter().filter(|&&need| !self.holds(need) && seen.insert(need)) {
                let makers = graph.makers[need].iter().map(|&id| &graph.rules[id]);
                rules.extend(makers.filter(|maker| self.follows_anywhere(maker)));
                wants.push(need);
            }
            next += 1;
        }
        wants
    }

    /// Of the facts wanted, those that had to be brought along, as nothing here gives them.
    pub fn left_behind(&self) -> Vec<FactId> {
        let here = |id: &RuleId| {
            let rule = &self.graph.rules[*id];
            let at = rule.room.map(|room| self.on_path.get(&room));
            rule.sure.has(self.build)
                && at.is_none_or(|at| at.is_some_and(|&at| at >= self.region_start()))
        };
        let brought = |&fact: &FactId| {
            matches!(self.graph.facts[fact], Fact::At(_))
                || !self.graph.makers[fact].iter().any(here)
        };
        self.wants().into_iter().filter(brought).collect()
    }
}
