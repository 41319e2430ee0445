//! Which rooms every route from the start to a room must pass through.
//!
//! This is the iterative method of Cooper, Harvey and Kennedy.

use std::collections::HashMap;
use std::ops::Range;

use super::closure::Closure;
use super::graph::Node;

pub struct Dominators {
    /// Each room's span holds the span of every room that it dominates. Empty if it is never reached.
    spans: Vec<Range<usize>>,
    /// For some flags, a room that nobody can first enter without them.
    tolls: HashMap<Node, Node>,
}

impl Dominators {
    pub fn of(possible: &Closure) -> Self {
        let graph = possible.graph;
        let moves = |room| {
            let usable =
                graph.steps_in(room).filter(|(id, step)| step.is_move() && possible.can_use(*id));
            usable.map(|(_, step)| step.gives).collect()
        };
        let onward: Vec<Vec<Node>> = (0..graph.flags.len()).map(moves).collect();
        let order = reverse_postorder(&onward, graph.start);
        let parents = nearest_dominators(&onward, &order);
        let mut sizes = vec![1; order.len()];
        for node in (1..order.len()).rev() {
            sizes[parents[node]] += sizes[node];
        }
        let mut spans = vec![0..0; onward.len()];
        let mut free = vec![0; order.len()];
        for (node, &room) in order.iter().enumerate() {
            let first = free[parents[node]];
            free[parents[node]] += sizes[node];
            free[node] = first + 1;
            spans[room] = first..first + sizes[node];
        }
        let mut dominators = Self { spans, tolls: HashMap::new() };
        order.iter().skip(1).for_each(|&room| dominators.find_tolls(possible, room));
        dominators
    }

    /// Where there is one way into a room, notes what it needs, and the one way to each of those.
    fn find_tolls(&mut self, possible: &Closure, room: Node) {
        let graph = possible.graph;
        let ways_in = graph.makers[room]
            .iter()
            .filter(|&&id| possible.can_use(id))
            .map(|&id| &graph.steps[id]);
        let ways_in: Vec<_> =
            ways_in.filter(|way| way.room.is_some_and(|from| !self.precedes(room, from))).collect();
        let [only] = ways_in[..] else { return };
        let mut needs = only.needs.clone();
        while let Some(flag) = needs.pop() {
            self.tolls.entry(flag).or_insert_with(|| {
                if let [only] = graph.makers[flag][..] {
                    needs.extend(&graph.steps[only].needs);
                }
                room
            });
        }
    }

    /// Whether anyone in `room` plainly has `flag`. It misses some that they must have.
    pub fn assures(&self, flag: Node, room: Node) -> bool {
        self.tolls.get(&flag).is_some_and(|&toll| self.precedes(toll, room))
    }

    /// Whether anyone in `room` has been in `earlier`. That holds for `room` itself.
    pub fn precedes(&self, earlier: Node, room: Node) -> bool {
        self.spans[earlier].contains(&self.spans[room].start)
    }
}

fn reverse_postorder(onward: &[Vec<Node>], start: Node) -> Vec<Node> {
    let mut seen = vec![false; onward.len()];
    seen[start] = true;
    let (mut order, mut stack) = (Vec::new(), vec![(start, onward[start].iter())]);
    while let Some((room, rest)) = stack.last_mut() {
        if let Some(&next) = rest.find(|&&next| !seen[next]) {
            seen[next] = true;
            stack.push((next, onward[next].iter()));
        } else {
            order.push(*room);
            stack.pop();
        }
    }
    order.reverse();
    order
}

/// Rooms are known here by their index in `order`.
fn nearest_dominators(onward: &[Vec<Node>], order: &[Node]) -> Vec<usize> {
    let mut index = vec![0; onward.len()];
    order.iter().enumerate().for_each(|(node, &room)| index[room] = node);
    let mut sources = vec![Vec::new(); order.len()];
    for (node, &room) in order.iter().enumerate() {
        onward[room].iter().for_each(|&next| sources[index[next]].push(node));
    }
    // A room's first source comes before it in the order, so this is a tree from the outset.
    let first = |node: usize| sources[node].first().copied().filter(|_| node > 0).unwrap_or(0);
    let mut parents: Vec<usize> = (0..order.len()).map(first).collect();
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for node in 1..order.len() {
            let meet = |a, &b| common_ancestor(&parents, a, b);
            let parent = sources[node].iter().fold(parents[node], meet);
            changed |= std::mem::replace(&mut parents[node], parent) != parent;
        }
    }
    parents
}

fn common_ancestor(parents: &[usize], mut a: usize, mut b: usize) -> usize {
    while a != b {
        (a, b) = (parents[a.max(b)], a.min(b));
    }
    a
}
