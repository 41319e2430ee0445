//! Puts what the prover found into sentences.

use super::builds::Builds;
use super::causes::{ChainLink, RootCause};
use super::closure::Closure;
use super::graph::{Deed, Graph, Node, StepId};
use super::traps::OneWayTrap;
use super::ways::{self, ApproachJudge};
use crate::content::{Place, Puzzle, Report, Section};
use crate::rules::text::list;
use crate::world::{ApproachId, Flag, Readable};

/// A longer circle is cut short.
const MOST_LINKS: usize = 10;
const WAITS: &str = "must wait for";
const UNLISTED: (&str, &str) = ("it is in no room", "list it in one");

pub struct Explainer<'w> {
    pub judge: &'w ApproachJudge<'w>,
    pub graph: &'w Graph<'w>,
    pub possible: &'w Closure<'w>,
    pub report: &'w Report,
}

/// Such as `item "brass-key" (items.json:4)`.
pub fn cite(graph: &Graph, report: &Report, flag: Node) -> String {
    let place = graph.place(flag);
    match report.locate(&place) {
        Some(at) => format!("{place} ({at})"),
        None => place.to_string(),
    }
}

impl Explainer<'_> {
    pub fn cite(&self, flag: Node) -> String {
        cite(self.graph, self.report, flag)
    }

    /// `builds` are those that it stops.
    pub fn cause(&self, cause: &RootCause, builds: Builds) -> (Place, String) {
        let message = match cause {
            RootCause::Circle(links) => self.circle(links, builds),
            RootCause::Missing { flag, wanted_by } => self.missing(*flag, *wanted_by, builds),
        };
        (self.graph.place(cause.culprit()), message)
    }

    fn circle(&self, links: &[ChainLink], builds: Builds) -> String {
        let graph = self.graph;
        let pairs = || links.iter().zip(links.iter().cycle().skip(1));

        let is_whole = |link: &ChainLink| graph.place(link.flag).section == Section::MultiPart;
        let (kind, mend) = if pairs().any(|(link, next)| self.is_clue(link.step, next.flag)) {
            (
                "a clue is behind its own gate",
                "move the clue to this side, or add another sure way; if any one of its clues is enough, write them as {\"any\": [...]}",
            )
        } else if links.iter().any(|link| matches!(graph.flags[link.flag], Flag::Lit(_))) {
            (
                "the light is in the dark",
                "move it to a lit room, or give a switch \"inTheDark\": true",
            )
        } else if links.iter().any(|link| matches!(graph.flags[link.flag], Flag::Has(_))) {
            ("a key is behind its own lock", "move the key to where it can be reached first")
        } else if pairs().any(|(link, next)| self.relation(link, next.flag) == WAITS) {
            ("prerequisite cycle", "remove a prerequisite, or let it be reached and solved first")
        } else if links.iter().any(is_whole) {
            ("a part is behind its own gate", "move the part to where it can be reached first")
        } else {
            ("it is behind its own gate", "move one of these to where it can be reached first")
        };
        let mut steps: Vec<_> = (pairs().filter(|(link, next)| {
            links.len() == 1 || graph.place(link.flag) != graph.place(next.flag)
        }))
        .take(MOST_LINKS)
        .map(|(link, next)| format!("{} {}", self.relation(link, next.flag), self.cite(next.flag)))
        .collect();
        if steps.len() == MOST_LINKS && links.len() > MOST_LINKS {
            steps.push("leads back to the first in the end".to_owned());
        }
        let whom =
            if builds == Builds::ALL { String::new() } else { format!(", for {}", builds.named()) };
        format!("{kind}{whom}: it {}; {mend}", steps.join(", which "))
    }

    fn is_clue(&self, step: StepId, flag: Node) -> bool {
        let Deed::Think(puzzle) = self.graph.steps[step].deed else { return false };
        self.graph.steps[step].room != Some(flag)
            && self.graph.clues(puzzle).any(|clue| clue == flag)
    }

    fn relation(&self, link: &ChainLink, next: Node) -> &'static str {
        let step = &self.graph.steps[link.step];
        match (self.graph.flags[link.flag], self.graph.flags[next]) {
            (Flag::Visited(_), _) => "is behind",
            _ if step.room == Some(next) => "is in",
            _ if self.is_clue(link.step, next) => "needs the clue in",
            (Flag::Lit(_), _) => "is lit by",
            (_, Flag::Lit(_)) => "needs light in",
            (Flag::Has(_), _) => "comes from",
            (Flag::Revealed(_), _) => "is revealed by",
            (Flag::Worked(_), _) if step.room.is_none() => "is opened by",
            (Flag::Completed(_), Flag::Solved(_) | Flag::Completed(_)) => "needs its part",
            (Flag::Solved(_), Flag::Solved(_) | Flag::Completed(_)) => WAITS,
            _ => "needs",
        }
    }

    fn missing(&self, flag: Node, wanted_by: Option<Node>, builds: Builds) -> String {
        let (graph, world) = (self.graph, self.graph.world);
        let nowhere = world.rooms_of(graph.flags[flag].subject()).is_empty();
        let by_luck = !graph.makers[flag].is_empty();
        let (trouble, mend) = match graph.flags[flag] {
            Flag::Visited(_) if self.possible.holds(flag) => (
                "only a side way or a bypass leads to it, and solving that puzzle in another way closes it",
                "add an exit that leads here",
            ),
            Flag::Visited(_) => (
                "it cannot be reached, as no exit leads to it from the start",
                "add one; exits are one-way",
            ),
            Flag::Solved(id)
            | Flag::Discovered(ApproachId { puzzle: id, .. })
            | Flag::Bypassed(id, _)
            | Flag::SideWayOpen(id, _) => match world.get(id).filter(|_| !nowhere) {
                Some(puzzle) => return self.no_sure_way(puzzle, builds),
                None => UNLISTED,
            },
            Flag::Completed(_) | Flag::Read(Readable::Description(_)) => UNLISTED,
            Flag::Lit(_) => ("nothing lights it", "mend its `litBy`"),
            Flag::Done(_) | Flag::UsedUp(_) => {
                ("it can never happen, as its target is in no room", "list that in one")
            }
            Flag::Read(Readable::Passage(..)) => {
                ("its clue never shows", "mend the passage's `when`")
            }
            Flag::Has(_) if by_luck => {
                ("this key comes only from a loot table, by luck", "put it in a reward's `items`")
            }
            Flag::Has(_) => (
                "it is nowhere to be found",
                "put it in a room, a container or a reward, or add a GiveItem effect",
            ),
            Flag::Revealed(_) | Flag::Worked(_) | Flag::Held(_) | Flag::Read(_) if nowhere => {
                ("it is in no room", "add its id to a room's `objects`")
            }
            Flag::Revealed(_) => (
                "it is hidden and nothing reveals it",
                "give it a `searchDC`, or add a RevealSecret effect",
            ),
            Flag::Worked(id) if world.get(id).is_some_and(|it| it.r#type.is_inert()) => (
                "it has `effects` or is asked to open, but its `type` cannot be worked",
                "give it \"type\": \"Lever\" or \"Button\", or write an interaction with your own verb",
            ),
            Flag::Worked(_) | Flag::Held(_) | Flag::Read(_) => {
                ("it is locked and nothing opens it", "give it a `key`, or add an OpenDoor effect")
            }
        };
        let other = wanted_by.filter(|&other| graph.place(other) != graph.place(flag));
        let waiting = other
            .map_or(String::new(), |other| format!(", yet {} depends on it", self.cite(other)));
        let goal = if flag == graph.goal { "this is the goal, but " } else { "" };
        format!("{goal}{trouble}{waiting}; {mend}")
    }

    fn no_sure_way(&self, puzzle: &Puzzle, builds: Builds) -> String {
        let world = self.graph.world;
        let doubts: Vec<_> = (world.approaches(puzzle))
            .map(|(id, approach)| {
                format!("\"{}\" {}", approach.solution_id, self.judge.doubt(id, builds))
            })
            .collect();
        let mut solving = world.approaches(puzzle).filter(|&(id, _)| ways::solves(world, id));
        let specialists = solving.all(|(_, approach)| approach.required_specialization.is_some());
        format!(
            "{}no sure way for {} playing alone: {}; add a mechanism, a Destruction approach, or one \
             of 25% or more that needs nothing and whose `fumbleSeverity` is at most Moderate",
            if specialists { "a specialist-only gate, with " } else { "" },
            builds.named(),
            list(&doubts, "and"),
        )
    }

    pub fn trap(&self, trap: &OneWayTrap, builds: Builds) -> (Place, String) {
        let (OneWayTrap::DeadEnd { way_in, .. } | OneWayTrap::Tangle(way_in)) = trap;
        let step = &self.graph.steps[*way_in];
        let from = self.graph.place(step.room.unwrap_or(self.graph.start));
        let place = match step.deed {
            Deed::Walk(direction) => from.field("exits").field(direction.name()),
            Deed::Slip(id) | Deed::SideWay(id) => {
                Place::of(self.graph.world.approach(id).0).nth("solutions", id.index())
            }
            _ => from,
        };
        let to = self.cite(step.gives);
        let OneWayTrap::DeadEnd { lacking, .. } = trap else {
            let message = format!(
                "too much depends on what players bring to {to} to prove it safe; add a way back"
            );
            return (place, message);
        };
        let who = if builds == Builds::ALL { "a player".to_owned() } else { builds.named() };
        let friend = step.needs.iter().any(|&need| matches!(self.graph.flags[need], Flag::Held(_)));
        let how = if friend { ", while a friend holds it open," } else { "" };
        let cited: Vec<_> = lacking.iter().take(3).map(|&flag| self.cite(flag)).collect();
        let (why, mend) = match cited.is_empty() {
            true => (
                "has no sure way back or on to the goal".to_owned(),
                "add an exit, or if the game is to end there, list the room in the dungeon's `endings`",
            ),
            false => (
                format!("cannot get back, and may have left behind {}", list(&cited, "and")),
                "add a way back, or shut this way until that is done",
            ),
        };
        (place, format!("one-way trap: {who} who goes this way to {to}{how} {why}; {mend}"))
    }
}
