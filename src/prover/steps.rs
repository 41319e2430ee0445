//! Reads a world's rules as steps, adding who can count on each and what they do to take it.

use super::builds::Builds;
use super::graph::{Deed, Graph, ProofStep};
use super::ways::{self, ApproachJudge};
use crate::content::format::Occasion;
use crate::world::{
    ApproachId, Condition, Effect, Flag, InteractionId, ObjectId, PuzzleId, RoomId, Rule, Sight,
    Spawn, Thing, Trigger, TypedId,
};

/// `None` when the start or the goal is not a room.
pub fn graph<'a>(judge: &ApproachJudge<'a>) -> Option<Graph<'a>> {
    let mut reader = RuleReader { graph: Graph::of_rooms(judge.world)?, judge };
    judge.world.rules().iter().for_each(|rule| reader.read(rule));
    Some(reader.graph)
}

/// One way to set a rule off.
#[derive(Clone)]
struct Means<'a> {
    room: Option<RoomId>,
    needs: Vec<Flag>,
    sure: Builds,
    deed: Deed<'a>,
}

impl<'a> Means<'a> {
    /// One for each way of meeting the condition. Nobody can count on a friend to hold something.
    fn meeting(condition: &Condition, deed: Deed<'a>) -> Vec<Self> {
        let means = |needs: Vec<Flag>| {
            let alone = !needs.iter().any(|need| matches!(need, Flag::Held(_)));
            Self { room: None, needs, sure: Builds::those(|_| alone), deed }
        };
        condition.alternatives().into_iter().map(means).collect()
    }

    fn only_for(self, builds: Builds) -> Self {
        Self { sure: Builds::those(|build| self.sure.has(build) && builds.has(build)), ..self }
    }

    fn by_luck(self) -> Self {
        self.only_for(Builds::NONE)
    }

    /// The first need that is lacking gets the blame, so these go straight after the prerequisites.
    fn needing(mut self, more: &[Flag]) -> Self {
        let is_solve = |need: &&Flag| matches!(need, Flag::Solved(_) | Flag::Completed(_));
        let at = self.needs.iter().take_while(is_solve).count();
        self.needs.splice(at..at, more.iter().copied());
        self
    }
}

struct RuleReader<'a, 'w> {
    graph: Graph<'a>,
    judge: &'w ApproachJudge<'a>,
}

impl<'a> RuleReader<'a, '_> {
    fn read(&mut self, rule: &'a Rule) {
        if let Trigger::Solve(puzzle) = rule.trigger {
            // Even a puzzle that nothing solves or needs is reported on.
            self.graph.intern(Flag::Solved(puzzle));
        }
        for means in self.means(rule).unwrap_or_default() {
            rule.effects.iter().for_each(|effect| self.add_effect(rule, effect, &means));
        }
    }

    /// Every way that a player can set a rule off.
    fn means(&self, rule: &'a Rule) -> Option<Vec<Means<'a>>> {
        let world = self.judge.world;
        let plain = |deed| Means::meeting(&rule.condition, deed);
        let lucky = |deed| plain(deed).into_iter().map(Means::by_luck).collect();
        let (beside, means) = match rule.trigger {
            Trigger::Automatic => return Some(plain(Deed::Follows)),
            Trigger::Walk(room, direction) => (Thing::Room(room), plain(Deed::Walk(direction))),
            Trigger::TakeSideWay(id) => (Thing::Puzzle(id.puzzle), self.side_way(id)),
            Trigger::Take(room, item) => (Thing::Room(room), plain(Deed::Take(item))),
            Trigger::Examine(readable) => match readable.into() {
                carried @ Thing::Item(_) => return Some(plain(Deed::Read(carried))),
                fixed => (fixed, plain(Deed::Read(fixed))),
            },
            Trigger::Work(id) => (Thing::Object(id), plain(Deed::Work(world.get(id)?))),
            Trigger::Hold(id) => (Thing::Object(id), lucky(Deed::Follows)),
            Trigger::FindObject(id) => (Thing::Object(id), plain(Deed::Find(world.get(id)?))),
            Trigger::FindApproach(id) => {
                // There is no call to search until the puzzle is unlocked.
                let lock = world.condition(Trigger::Solve(id.puzzle));
                (Thing::Puzzle(id.puzzle), Means::meeting(lock, Deed::Search))
            }
            Trigger::Solve(id) => {
                (Thing::Puzzle(id), self.thinking(id, plain(Deed::Think(world.get(id)?))))
            }
            Trigger::Hint(id, _) => {
                let approach = rule.effects.iter().find_map(Effect::discovery)?;
                (Thing::Puzzle(id), plain(Deed::Ask(approach)))
            }
            Trigger::Succeed(id) => (Thing::Puzzle(id.puzzle), self.rolling(id)),
            Trigger::Fumble(id) => (Thing::Puzzle(id.puzzle), lucky(Deed::Follows)),
            Trigger::OpenFarSide(id, room) => {
                let puzzle = world.get(id).filter(|puzzle| puzzle.room.is_some())?;
                (Thing::Room(room), plain(Deed::Unbar(puzzle)))
            }
            Trigger::Interact(id) => return Some(self.interacting(id, &rule.condition)),
            Trigger::StartTimer(_)
            | Trigger::Deduce(_)
            | Trigger::Show(_)
            | Trigger::Withdraw(_) => return None,
        };
        let rooms = world.rooms_of(beside).iter().map(|room| world.mentioned(room));
        let there =
            |room| means.iter().map(move |means: &Means<'a>| Means { room, ..means.clone() });
        Some(rooms.flat_map(there).collect())
    }

    /// What takes several players fits itself to one, so each of these is sure.
    fn interacting(&self, id: InteractionId, condition: &Condition) -> Vec<Means<'a>> {
        let (world, start) = (self.judge.world, Flag::Visited(RoomId::at(self.graph.start)));
        let (rooms, deed): (Vec<_>, _) = match world[id].on.occasion() {
            Occasion::Together(levers) => {
                let levers = levers.iter().filter_map(|lever| world.find(lever));
                return levers.flat_map(|lever| self.pulling_last(id, lever, condition)).collect();
            }
            Occasion::Timer(_) => (Vec::new(), Deed::Wait(id)),
            _ => (world.dungeon.sites(&world[id]).iter().collect(), Deed::Interact(id)),
        };
        let is_fixed =
            matches!(world.target_of(&world[id]), Some(Thing::Object(_) | Thing::Puzzle(_)));
        let placed = |means: Means<'a>| match rooms.is_empty() && !is_fixed {
            true if means.needs.is_empty() => vec![means.needing(&[start])],
            true => vec![means],
            false => rooms
                .iter()
                .map(|room| Means { room: world.mentioned(room), ..means.clone() })
                .collect(),
        };
        Means::meeting(condition, deed).into_iter().flat_map(placed).collect()
    }

    /// Alone, a player works each lever, and then any of them once all is ready.
    fn pulling_last(
        &self,
        id: InteractionId,
        lever: ObjectId,
        condition: &Condition,
    ) -> Vec<Means<'a>> {
        let world = self.judge.world;
        let Some(work) = world.rule(Trigger::Work(lever)) else { return Vec::new() };
        let rooms = world.rooms_of(Thing::Object(lever)).iter().filter_map(|room| world.find(room));
        let there = |room| {
            let ways = Means::meeting(condition, Deed::PullLast(id, &world[lever])).into_iter();
            ways.map(move |means| Means {
                room: Some(room),
                ..means.needing(&work.condition.flags())
            })
        };
        rooms.flat_map(there).collect()
    }

    /// Whether it cannot be done in the dark.
    fn needs_light(&self, deed: Deed) -> bool {
        let world = self.judge.world;
        match deed {
            Deed::Follows | Deed::Walk(_) | Deed::SideWay(_) | Deed::Unbar(_) | Deed::Wait(_) => {
                false
            }
            Deed::Work(object) | Deed::PullLast(_, object) => !object.in_the_dark,
            Deed::Interact(id) => match world.target_of(&world[id]) {
                Some(Thing::Object(object)) => !world[object].in_the_dark,
                target => matches!(target, Some(Thing::Puzzle(_))),
            },
            Deed::Slip(_)
            | Deed::Think(_)
            | Deed::Roll(_)
            | Deed::Find(_)
            | Deed::Take(_)
            | Deed::Read(_)
            | Deed::Search
            | Deed::Ask(_) => true,
        }
    }

    /// A mechanism is sure once its clues are known. A lucky guess needs none.
    fn thinking(&self, puzzle: PuzzleId, unlocked: Vec<Means<'a>>) -> Vec<Means<'a>> {
        let Some(deduce) = self.judge.world.rule(Trigger::Deduce(puzzle)) else { return unlocked };
        let knowing =
            |clues: Vec<_>| unlocked.iter().map(move |means| means.clone().needing(&clues));
        let sure = deduce.condition.alternatives().into_iter().flat_map(knowing);
        sure.chain(unlocked.iter().cloned().map(Means::by_luck)).collect()
    }

    fn rolling(&self, id: ApproachId) -> Vec<Means<'a>> {
        let (world, trigger) = (self.judge.world, Trigger::Succeed(id));
        let slips = world.destination(trigger).is_some();
        let deed = if slips { Deed::Slip(id) } else { Deed::Roll(id) };
        let materials = world.approach(id).1.materials();
        let materials = materials.filter_map(|(item, _)| world.mentioned(item)).map(Flag::Has);
        let (materials, sure): (Vec<_>, _) = (materials.collect(), self.judge.sure_for(id));
        let tries = Means::meeting(world.condition(trigger), deed).into_iter();
        tries.map(|means| means.needing(&materials).only_for(sure)).collect()
    }

    /// Solved in another way, a puzzle never opens its side way. So unless every way opens it, that
    /// is only possible, and what it took is what the approach took.
    fn side_way(&self, id: ApproachId) -> Vec<Means<'a>> {
        let (solved, deed) = (Flag::Solved(id.puzzle), Deed::SideWay(id));
        if ways::always_opens_side_way(self.judge.world, id) {
            return Means::meeting(&solved.into(), deed);
        }
        let mut tries = self.rolling(id);
        for means in &mut tries {
            means.needs.retain(|need| !matches!(need, Flag::Held(_) | Flag::Worked(_)));
            means.needs.push(solved);
            (means.sure, means.deed) = (Builds::NONE, deed);
        }
        tries.dedup_by(|a, b| a.needs == b.needs);
        tries
    }

    fn add_effect(&mut self, rule: &Rule, effect: &Effect, means: &Means<'a>) {
        let world = self.judge.world;
        match *effect {
            // These belong to a move: the bypass itself, or the one that takes the side way.
            Effect::Set(Flag::Bypassed(..) | Flag::SideWayOpen(..)) => {}
            Effect::Set(flag @ Flag::Discovered(id)) => {
                if world.rule(Trigger::Show(Sight::Approach(id))).is_some() {
                    let of_use = Builds::those(|_| ways::solves(world, id));
                    self.add(flag, None, &means.clone().only_for(of_use));
                }
            }
            Effect::Set(flag) => self.add(flag, None, means),
            Effect::Move(to) => {
                let bypassed = |effect: &Effect| match *effect {
                    Effect::Set(flag @ Flag::Bypassed(..)) => Some(flag),
                    _ => None,
                };
                self.add(Flag::Visited(to), rule.effects.iter().find_map(bypassed), means);
            }
            Effect::Spawn(Spawn { room, item, .. }) => {
                let mut take = Means { room: Some(room), deed: Deed::Take(item), ..means.clone() };
                take.needs.extend(means.room.map(Flag::Visited));
                self.add(Flag::Has(item), None, &take);
            }
            Effect::Pay(reward) => {
                world.items_paid(reward).for_each(|item| self.add(Flag::Has(item), None, means));
                let lucky = means.clone().by_luck();
                world.loot(reward).for_each(|item| self.add(Flag::Has(item), None, &lucky));
            }
            // Traps and hazards delay, but never block.
            Effect::DisableTrap(_) | Effect::DisableHazard(_) | Effect::Tell { .. } => {}
        }
    }

    fn add(&mut self, gives: Flag, also: Option<Flag>, means: &Means<'a>) {
        let is_dark = |&room: &RoomId| self.judge.world.get(room).is_some_and(|room| room.dark);
        let light =
            means.room.filter(is_dark).filter(|_| self.needs_light(means.deed)).map(Flag::Lit);
        let graph = &mut self.graph;
        let room = means.room.map(|room| graph.intern(Flag::Visited(room)));
        let needs = light.iter().chain(&means.needs).map(|&need| graph.intern(need));
        let needs = needs.filter(|&need| Some(need) != room).collect();
        let (gives, also) = (graph.intern(gives), also.map(|flag| graph.intern(flag)));
        graph.push(ProofStep { room, needs, gives, also, sure: means.sure, deed: means.deed });
    }
}
