//! One player's progress through a dungeon, using only what they can count on.
//!
//! The rooms entered form a path, on which a loop merges into one region that can be walked
//! freely. Only the last region can still be reached, so only its steps are used. A run that
//! has none left has found a real dead end; flags never hurt, so it need not go back and choose again.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use super::closure::Closure;
use super::graph::{Deed, Graph, Node, ProofStep, StepId};
use super::ways;
use crate::content::format::Archetype;
use crate::rules::character::Build;
use crate::rules::odds::percent;
use crate::world::Flag;

/// Steps are used in this order, so that a walkthrough thinks where it can and rolls where it must.
#[derive(Clone, Copy)]
enum Preference {
    AtOnce,
    OpenWay,
    GatedWay,
    Searching,
    OneWay,
    Roll,
    RollBesideMechanism,
    Waiting,
    OtherEnding,
}

/// The last room entered comes first, then the lowest cost, then the pack's order.
type Ready = BinaryHeap<(usize, Reverse<usize>, Reverse<StepId>)>;

pub struct Playthrough<'g, G> {
    graph: &'g Graph<'g>,
    possible: &'g Closure<'g>,
    build: Build,
    /// Rooms that the player was in before the run began.
    been_in: G,
    /// Each flag, with the index in `log` of the step that gave it, if one did.
    pub known: HashMap<Node, Option<usize>>,
    pub log: Vec<StepId>,
    path: Vec<Node>,
    on_path: HashMap<Node, usize>,
    /// Where on the path each region begins, and the move that led into it.
    regions: Vec<(usize, Option<StepId>)>,
    ready: [Ready; Preference::OtherEnding as usize + 1],
    waiting: HashMap<Node, Vec<StepId>>,
}

impl<'g, G: Fn(Node) -> bool> Playthrough<'g, G> {
    pub fn new(
        possible: &'g Closure<'g>,
        build: Build,
        room: Node,
        flags: &[Node],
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
        flags.iter().chain([&room]).for_each(|&flag| run.learn(flag, None));
        run.enter(room, None);
        let anywhere =
            possible.graph.anywhere.iter().filter(|&&id| possible.graph.steps[id].sure.has(build));
        anywhere.for_each(|&id| run.offer(id));
        run
    }

    fn holds(&self, flag: Node) -> bool {
        self.known.contains_key(&flag) || (self.been_in)(flag)
    }

    fn region_start(&self) -> usize {
        self.regions.last().map_or(0, |(start, _)| *start)
    }

    /// The rooms that can still be reached, and the move that cut off the others.
    pub fn region(&self) -> (&[Node], Option<StepId>) {
        (&self.path[self.region_start()..], self.regions.last().and_then(|(_, way_in)| *way_in))
    }

    /// Plays on until the next move, and returns it. `None` is a dead end.
    pub fn next_move(&mut self) -> Option<StepId> {
        loop {
            let start = self.region_start();
            let in_reach = |ready: &&mut Ready| ready.peek().is_some_and(|(at, ..)| *at >= start);
            let (.., Reverse(id)) = self.ready.iter_mut().find(in_reach)?.pop()?;
            let step = &self.graph.steps[id];
            if !self.is_useful(step) {
                continue;
            }
            self.log.push(id);
            let when = Some(self.log.len() - 1);
            step.also.iter().chain([&step.gives]).for_each(|&flag| self.learn(flag, when));
            if step.is_move() {
                self.enter(step.gives, Some(id));
                return Some(id);
            }
        }
    }

    fn is_useful(&self, step: &ProofStep) -> bool {
        match step.deed {
            Deed::Slip(approach) => {
                !self.graph.find(Flag::Solved(approach.puzzle)).is_some_and(|flag| self.holds(flag))
            }
            _ if step.is_move() => {
                self.on_path.get(&step.gives).is_none_or(|&at| at < self.region_start())
            }
            _ => !self.holds(step.gives),
        }
    }

    fn enter(&mut self, room: Node, way_in: Option<StepId>) {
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
            .steps_in(room)
            .filter(|(_, step)| step.sure.has(build))
            .for_each(|(id, _)| self.offer(id));
    }

    fn learn(&mut self, flag: Node, when: Option<usize>) {
        let mut fresh = vec![(flag, when)];
        while let Some((flag, when)) = fresh.pop() {
            if self.known.contains_key(&flag) {
                continue;
            }
            self.known.insert(flag, when);
            for id in self.waiting.remove(&flag).unwrap_or_default() {
                self.offer(id);
            }
            for &id in &self.graph.users[flag] {
                let step = &self.graph.steps[id];
                if self.follows_anywhere(step) && step.needs.iter().all(|&need| self.holds(need)) {
                    fresh.push((step.gives, Some(self.log.len())));
                    self.log.push(id);
                }
            }
        }
    }

    fn follows_anywhere(&self, step: &ProofStep) -> bool {
        step.room.is_none() && !step.is_portable() && step.sure.has(self.build)
    }

    /// Queues a step of a room on the path, or sets it to wait for what it lacks.
    fn offer(&mut self, id: StepId) {
        let step = &self.graph.steps[id];
        if let Some(&lacking) = step.needs.iter().find(|&&need| !self.holds(need)) {
            return self.waiting.entry(lacking).or_default().push(id);
        }
        let at = step.room.and_then(|room| self.on_path.get(&room)).copied().unwrap_or(usize::MAX);
        let (preference, cost) = self.weigh(step);
        self.ready[preference as usize].push((at, Reverse(cost), Reverse(id)));
    }

    fn weigh(&self, step: &ProofStep) -> (Preference, usize) {
        match step.deed {
            Deed::Roll(id) | Deed::Slip(id) => {
                let (puzzle, approach) = self.graph.world.approach(id);
                let beside = puzzle.mechanism.is_some();
                let cost = match approach.archetype {
                    Archetype::Destruction => 100,
                    _ => 100 - percent(ways::chance(approach, self.build)).min(100) as usize,
                };
                (if beside { Preference::RollBesideMechanism } else { Preference::Roll }, cost)
            }
            Deed::Find(object) if object.search_dc != Some(0) => (Preference::Searching, 0),
            Deed::Ask(..) => (Preference::Roll, 0),
            Deed::Wait(id) => {
                (Preference::Waiting, self.graph.world[id].on.after_seconds.unwrap_or(0) as usize)
            }
            _ if step.is_move() => {
                (self.weigh_move(step), self.possible.rank(step.gives).saturating_add(1))
            }
            _ => (Preference::AtOnce, 0),
        }
    }

    fn weigh_move(&self, step: &ProofStep) -> Preference {
        let to = step.gives;
        let returns = |(_, back): (_, &ProofStep)| back.is_move() && Some(back.gives) == step.room;
        if to != self.graph.goal && self.graph.is_end(to) {
            Preference::OtherEnding
        } else if to == self.graph.goal || self.holds(to) {
            Preference::AtOnce
        } else if !self.graph.steps_in(to).any(returns) {
            Preference::OneWay
        } else if step.needs.is_empty() {
            Preference::OpenWay
        } else {
            Preference::GatedWay
        }
    }

    /// In a dead end: every flag that would have made a difference, those needed directly first.
    pub fn wants(&self) -> Vec<Node> {
        let graph = self.graph;
        let steps =
            self.region().0.iter().flat_map(|&room| graph.steps_in(room).map(|(_, step)| step));
        let steps = steps.chain(graph.anywhere.iter().map(|&id| &graph.steps[id]));
        let mut steps: Vec<_> =
            steps.filter(|step| step.sure.has(self.build) && self.is_useful(step)).collect();
        let (mut wants, mut seen, mut next) = (Vec::new(), HashSet::new(), 0);
        while let Some(step) = steps.get(next) {
            for &need in step.needs.iter().filter(|&&need| !self.holds(need) && seen.insert(need)) {
                let makers = graph.makers[need].iter().map(|&id| &graph.steps[id]);
                steps.extend(makers.filter(|maker| self.follows_anywhere(maker)));
                wants.push(need);
            }
            next += 1;
        }
        wants
    }

    /// Of the flags wanted, those that had to be brought along, as nothing here gives them.
    pub fn left_behind(&self) -> Vec<Node> {
        let here = |id: &StepId| {
            let step = &self.graph.steps[*id];
            let at = step.room.map(|room| self.on_path.get(&room));
            step.sure.has(self.build)
                && at.is_none_or(|at| at.is_some_and(|&at| at >= self.region_start()))
        };
        let brought = |&flag: &Node| {
            matches!(self.graph.flags[flag], Flag::Visited(_))
                || !self.graph.makers[flag].iter().any(here)
        };
        self.wants().into_iter().filter(brought).collect()
    }
}
