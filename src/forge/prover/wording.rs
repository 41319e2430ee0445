//! Puts what the prover found into sentences.

use super::causes::{Cause, Link};
use super::closure::Closure;
use super::graph::{Builds, Deed, Fact, FactId, Graph, RuleId};
use super::traps::Trap;
use super::ways;
use crate::content::{Place, Puzzle, Report, Section};
use crate::rules::text::list;

/// A longer circle is cut short.
const MOST_LINKS: usize = 10;
const WAITS: &str = "must wait for";

pub struct Wording<'w> {
    pub graph: &'w Graph<'w>,
    pub possible: &'w Closure<'w>,
    pub report: &'w Report,
}

impl Wording<'_> {
    /// Such as `item "brass-key" (items.json:4)`.
    pub fn cite(&self, fact: FactId) -> String {
        let place = self.graph.place(fact);
        match self.report.locate(&place) {
            Some(at) => format!("{place} ({at})"),
            None => place.to_string(),
        }
    }

    /// `builds` are those that it stops.
    pub fn cause(&self, cause: &Cause, builds: Builds) -> (Place, String) {
        let message = match cause {
            Cause::Circle(links) => self.circle(links, builds),
            Cause::Missing { fact, wanted_by } => self.missing(*fact, *wanted_by, builds),
        };
        (self.graph.place(cause.culprit()), message)
    }

    fn circle(&self, links: &[Link], builds: Builds) -> String {
        let graph = self.graph;
        let pairs = || links.iter().zip(links.iter().cycle().skip(1));

        let is_whole = |link: &Link| graph.place(link.fact).section == Section::MultiPart;
        let (kind, mend) = if pairs().any(|(link, next)| self.is_clue(link.rule, next.fact)) {
            ("a clue is behind its own gate", "move the clue to this side, or add another sure way")
        } else if links.iter().any(|link| matches!(graph.facts[link.fact], Fact::Has(_))) {
            ("a key is behind its own lock", "move the key to where it can be reached first")
        } else if pairs().any(|(link, next)| self.relation(link, next.fact) == WAITS) {
            ("prerequisite cycle", "remove a prerequisite, or let it be reached and solved first")
        } else if links.iter().any(is_whole) {
            ("a part is behind its own gate", "move the part to where it can be reached first")
        } else {
            ("it is behind its own gate", "move one of these to where it can be reached first")
        };
        let mut steps: Vec<_> = (pairs().filter(|(link, next)| {
            links.len() == 1 || graph.place(link.fact) != graph.place(next.fact)
        }))
        .take(MOST_LINKS)
        .map(|(link, next)| format!("{} {}", self.relation(link, next.fact), self.cite(next.fact)))
        .collect();
        if steps.len() == MOST_LINKS && links.len() > MOST_LINKS {
            steps.push("leads back to the first in the end".to_owned());
        }
        let whom =
            if builds == Builds::ALL { String::new() } else { format!(", for {}", builds.named()) };
        format!("{kind}{whom}: it {}; {mend}", steps.join(", which "))
    }

    fn is_clue(&self, rule: RuleId, fact: FactId) -> bool {
        let Deed::Think(puzzle) = self.graph.rules[rule].deed else { return false };
        let mut clues = puzzle.def.clues.iter().map(|id| self.graph.clue(id));
        self.graph.rules[rule].room != Some(fact)
            && clues.any(|clue| clue == self.graph.facts[fact])
    }

    fn relation(&self, link: &Link, next: FactId) -> &'static str {
        let rule = &self.graph.rules[link.rule];
        match (self.graph.facts[link.fact], self.graph.facts[next]) {
            (Fact::At(_), _) => "is behind",
            _ if rule.room == Some(next) => "is in",
            _ if self.is_clue(link.rule, next) => "needs the clue in",
            (Fact::Has(_), _) => "comes from",
            (Fact::Seen(_), _) => "is revealed by",
            (Fact::Worked(_), _) if rule.room.is_none() => "is opened by",
            (Fact::Solved(_), Fact::Solved(_)) if rule.room.is_none() => "needs its part",
            (Fact::Solved(_), Fact::Solved(_)) => WAITS,
            _ => "needs",
        }
    }

    fn missing(&self, fact: FactId, wanted_by: Option<FactId>, builds: Builds) -> String {
        let (graph, dungeon) = (self.graph, self.graph.dungeon);
        let by_luck = !graph.makers[fact].is_empty();
        let (trouble, mend) = match graph.facts[fact] {
            Fact::At(_) if self.possible.holds(fact) => (
                "only a side way or a bypass leads to it, and solving that puzzle in another way closes it",
                "add an exit that leads here",
            ),
            Fact::At(_) => (
                "it cannot be reached, as no exit leads to it from the start",
                "add one; exits are one-way",
            ),
            Fact::Solved(id) | Fact::Shown(id, _) | Fact::Slipped(id, _) => {
                match dungeon.puzzles.get(id).filter(|puzzle| puzzle.room.is_some()) {
                    Some(puzzle) => return self.no_sure_way(puzzle, builds),
                    None => ("it is in no room", "list it in one"),
                }
            }
            Fact::Has(_) if by_luck => {
                ("this key comes only from a loot table, by luck", "put it in a reward's `items`")
            }
            Fact::Has(_) => {
                ("it is nowhere to be found", "put it in a room, a container or a reward")
            }
            Fact::Seen(id) | Fact::Worked(id) | Fact::Held(id) | Fact::Read(id)
                if dungeon.homes(id).is_empty() =>
            {
                ("it is in no room", "add its id to a room's `objects`")
            }
            Fact::Seen(_) => (
                "it is hidden and nothing reveals it",
                "give it a `searchDC`, or add a RevealSecret effect",
            ),
            Fact::Worked(_) | Fact::Held(_) | Fact::Read(_) => {
                ("it is locked and nothing opens it", "give it a `key`, or add an OpenDoor effect")
            }
        };
        let other = wanted_by.filter(|&other| graph.place(other) != graph.place(fact));
        let waiting = other
            .map_or(String::new(), |other| format!(", yet {} depends on it", self.cite(other)));
        let goal = if fact == graph.goal { "this is the goal, but " } else { "" };
        format!("{goal}{trouble}{waiting}; {mend}")
    }

    fn no_sure_way(&self, puzzle: &Puzzle, builds: Builds) -> String {
        let solutions = &puzzle.def.solutions;
        let doubts: Vec<_> = (solutions.iter())
            .map(|a| {
                format!(
                    "\"{}\" {}",
                    a.solution_id,
                    ways::doubt(self.graph.dungeon, puzzle, a, builds)
                )
            })
            .collect();
        let mut solving = solutions.iter().filter(|approach| ways::solves(puzzle, approach));
        let specialists = solving.all(|approach| approach.required_specialization.is_some());
        format!(
            "{}no sure way for {} playing alone: {}; add a mechanism, a Destruction approach, or one \
             of 25% or more that needs nothing and whose `fumbleSeverity` is at most Moderate",
            if specialists { "a specialist-only gate, with " } else { "" },
            builds.named(),
            list(&doubts, "and"),
        )
    }

    pub fn trap(&self, trap: &Trap, builds: Builds) -> (Place, String) {
        let (Trap::DeadEnd { way_in, .. } | Trap::Tangle(way_in)) = trap;
        let rule = &self.graph.rules[*way_in];
        let from = self.graph.place(rule.room.unwrap_or(self.graph.start));
        let place = match rule.deed {
            Deed::Walk(direction) => from.field("exits").field(direction.name()),
            Deed::Slip(puzzle, approach) | Deed::SideWay(puzzle, approach) => {
                let index = puzzle.def.solutions.iter().position(|other| other == approach);
                Place::of(puzzle).nth("solutions", index.unwrap_or(0))
            }
            _ => from,
        };
        let to = self.cite(rule.gives);
        let Trap::DeadEnd { lacking, .. } = trap else {
            let message = format!(
                "too much depends on what players bring to {to} to prove it safe; add a way back"
            );
            return (place, message);
        };
        let who = if builds == Builds::ALL { "a player".to_owned() } else { builds.named() };
        let friend = rule.needs.iter().any(|&need| matches!(self.graph.facts[need], Fact::Held(_)));
        let how = if friend { ", while a friend holds it open," } else { "" };
        let cited: Vec<_> = lacking.iter().take(3).map(|&fact| self.cite(fact)).collect();
        let (why, mend) = match cited.is_empty() {
            true => ("has no sure way back or on to the goal".to_owned(), "add an exit"),
            false => (
                format!("cannot get back, and may have left behind {}", list(&cited, "and")),
                "add a way back, or shut this way until that is done",
            ),
        };
        (place, format!("one-way trap: {who} who goes this way to {to}{how} {why}; {mend}"))
    }
}
