//! Traces something that cannot be had back to the root of the trouble.

use std::collections::{HashMap, VecDeque};

use super::closure::Closure;
use super::graph::{Deed, Fact, FactId, Rule, RuleId};

/// A fact that is lacking, and the rule that would have given it but for the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    pub fact: FactId,
    pub rule: RuleId,
}

#[derive(Clone, Debug)]
pub enum Cause {
    /// Each waits for the next, and the last for the first.
    Circle(Vec<Link>),
    /// No rule gives this fact, which another may be waiting for.
    Missing { fact: FactId, wanted_by: Option<FactId> },
}

impl Cause {
    /// The fact to blame, and to suppose mended when looking for further causes.
    pub fn culprit(&self) -> FactId {
        match self {
            Self::Circle(links) => links[0].fact,
            Self::Missing { fact, .. } => *fact,
        }
    }
}

/// At most `most` causes that keep `targets` out of the closure, which is left as if they were mended.
pub fn explain(closure: &mut Closure, targets: &[FactId], most: usize) -> Vec<Cause> {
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

fn trace(closure: &Closure, target: FactId) -> Cause {
    let graph = closure.graph;
    let barriers = barriers(closure);
    let (mut chain, mut seen) = (Vec::<Link>::new(), HashMap::new());
    let lacks = |rule: RuleId| graph.rules[rule].premises().filter(|&need| !closure.holds(need));
    let mut fact = target;
    loop {
        if let Some(&first) = seen.get(&fact) {
            let mut circle = chain.split_off(first);
            let is_room = |link: &Link| matches!(graph.facts[link.fact], Fact::At(_));
            let first = circle.iter().position(|link| !is_room(link)).unwrap_or(0);
            circle.rotate_left(first);
            return Cause::Circle(circle);
        }
        seen.insert(fact, chain.len());

        let rule = match graph.facts[fact] {
            Fact::At(_) => barriers.get(&fact).copied(),
            _ => (graph.makers[fact].iter().copied())
                .filter_map(|id| first_step(closure, id))
                .min_by_key(|&id| lacks(id).count()),
        };
        let Some((rule, next)) = rule.and_then(|rule| Some((rule, lacks(rule).next()?))) else {
            return Cause::Missing { fact, wanted_by: chain.last().map(|link| link.fact) };
        };
        chain.push(Link { fact, rule });
        fact = next;
    }
}

/// The rule to look into, if this one could ever serve. To open a far side, one must first get there.
fn first_step(closure: &Closure, id: RuleId) -> Option<RuleId> {
    let (graph, rule) = (closure.graph, &closure.graph.rules[id]);
    let mut steps = match rule.deed {
        Deed::Unbar(_) => graph.makers[*rule.needs.first()?].iter(),
        _ => std::slice::from_ref(&id).iter(),
    };
    steps.find(|&&step| closure.allows(&graph.rules[step])).copied()
}

/// For each room out of reach, the nearest shut way out of the rooms within reach that leads to it.
fn barriers(closure: &Closure) -> HashMap<FactId, RuleId> {
    let graph = closure.graph;
    let leads_out =
        |rule: &Rule| rule.is_move() && closure.allows(rule) && !closure.holds(rule.gives);
    let shut = graph.rules.iter().enumerate().filter(|(_, rule)| leads_out(rule));
    let shut = shut.filter(|(_, rule)| rule.room.is_some_and(|room| closure.holds(room)));
    let mut queue: VecDeque<_> = shut.map(|(id, rule)| (rule.gives, id)).collect();
    let mut barriers = HashMap::new();
    while let Some((room, barrier)) = queue.pop_front() {
        if let std::collections::hash_map::Entry::Vacant(slot) = barriers.entry(room) {
            slot.insert(barrier);
            let onward = graph.rules_in(room).filter(|(_, rule)| leads_out(rule));
            queue.extend(onward.map(|(_, rule)| (rule.gives, barrier)));
        }
    }
    barriers
}
