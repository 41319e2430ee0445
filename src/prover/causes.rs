//! Traces something that cannot be had back to the root of the trouble.

use std::collections::{HashMap, VecDeque};

use super::closure::Closure;
use super::graph::{Deed, Node, ProofStep, StepId};
use crate::world::Flag;

/// A flag that is lacking, and the step that would have given it but for the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ChainLink {
    pub flag: Node,
    pub step: StepId,
}

#[derive(Clone, Debug)]
pub enum RootCause {
    /// Each waits for the next, and the last for the first.
    Circle(Vec<ChainLink>),
    /// No step gives this flag, which another may be waiting for.
    Missing { flag: Node, wanted_by: Option<Node> },
}

impl RootCause {
    /// The flag to blame, and to suppose mended when looking for further causes.
    pub fn culprit(&self) -> Node {
        match self {
            Self::Circle(links) => links[0].flag,
            Self::Missing { flag, .. } => *flag,
        }
    }
}

/// At most `most` causes that keep `targets` out of the closure, which is left as if they were mended.
pub fn explain(closure: &mut Closure, targets: &[Node], most: usize) -> Vec<RootCause> {
    let mut causes = Vec::new();
    for &target in targets {
        while !closure.holds(target) && causes.len() < most {
            let cause = trace(closure, target);
            closure.grant(cause.culprit());
            causes.push(cause);
        }
    }
    causes
}

fn trace(closure: &Closure, target: Node) -> RootCause {
    let graph = closure.graph;
    let barriers = barriers(closure);
    let (mut chain, mut seen) = (Vec::<ChainLink>::new(), HashMap::new());
    let lacks = |step: StepId| graph.steps[step].premises().filter(|&need| !closure.holds(need));
    let mut flag = target;
    loop {
        if let Some(&first) = seen.get(&flag) {
            let mut circle = chain.split_off(first);
            let is_room = |link: &ChainLink| matches!(graph.flags[link.flag], Flag::Visited(_));
            let first = circle.iter().position(|link| !is_room(link)).unwrap_or(0);
            circle.rotate_left(first);
            return RootCause::Circle(circle);
        }
        seen.insert(flag, chain.len());

        let step = match graph.flags[flag] {
            Flag::Visited(_) => barriers.get(&flag).copied(),
            _ => (graph.makers[flag].iter().copied())
                .filter_map(|id| first_step(closure, id))
                .min_by_key(|&id| lacks(id).count()),
        };
        let Some((step, next)) = step.and_then(|step| Some((step, lacks(step).next()?))) else {
            return RootCause::Missing { flag, wanted_by: chain.last().map(|link| link.flag) };
        };
        chain.push(ChainLink { flag, step });
        flag = next;
    }
}

/// The step to look into, if this one could ever serve. To open a far side, one must first get there.
fn first_step(closure: &Closure, id: StepId) -> Option<StepId> {
    let (graph, step) = (closure.graph, &closure.graph.steps[id]);
    let mut steps = match step.deed {
        Deed::Unbar(_) => graph.makers[*step.needs.first()?].iter(),
        _ => std::slice::from_ref(&id).iter(),
    };
    steps.find(|&&step| closure.allows(&graph.steps[step])).copied()
}

/// For each room out of reach, the nearest shut way out of the rooms within reach that leads to it.
fn barriers(closure: &Closure) -> HashMap<Node, StepId> {
    let graph = closure.graph;
    let leads_out =
        |step: &ProofStep| step.is_move() && closure.allows(step) && !closure.holds(step.gives);
    let shut = graph.steps.iter().enumerate().filter(|(_, step)| leads_out(step));
    let shut = shut.filter(|(_, step)| step.room.is_some_and(|room| closure.holds(room)));
    let mut queue: VecDeque<_> = shut.map(|(id, step)| (step.gives, id)).collect();
    let mut barriers = HashMap::new();
    while let Some((room, barrier)) = queue.pop_front() {
        if let std::collections::hash_map::Entry::Vacant(slot) = barriers.entry(room) {
            slot.insert(barrier);
            let onward = graph.steps_in(room).filter(|(_, step)| leads_out(step));
            queue.extend(onward.map(|(_, step)| (step.gives, barrier)));
        }
    }
    barriers
}
