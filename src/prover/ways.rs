//! What an approach is worth to someone who is alone, unlucky and out of everything.

use std::collections::HashSet;
use std::sync::LazyLock;

use super::builds::Builds;
use crate::content::Puzzle;
use crate::content::format::{Approach, Archetype, Severity};
use crate::rules::character::{Build, Character, CharacterId};
use crate::rules::odds::{MAX_DC, Tally, percent};
use crate::rules::tables::TABLES;
use crate::world::{ApproachId, Effect, Flag, RoomId, Sight, Trigger, World};

/// The least chance for a try that can be counted on to succeed in the end.
pub const FAIR_CHANCE: f64 = 0.25;

/// The chance of a fresh try by a new character.
pub fn chance(approach: &Approach, build: Build) -> f64 {
    static BY_POOL_AND_DC: LazyLock<Vec<Vec<f64>>> = LazyLock::new(|| {
        let row = |pool| (1..=MAX_DC).map(|dc| Tally::default().chance(pool, dc)).collect();
        (1..=TABLES.max_attribute).map(row).collect()
    });
    let pool = approach.pool(&Character::new(CharacterId::nil(), "", build), 0);
    BY_POOL_AND_DC[pool.clamp(1, TABLES.max_attribute) as usize - 1]
        [approach.dc.clamp(1, MAX_DC) as usize - 1]
}

/// Whether success solves its puzzle, or gets past it.
pub fn solves(world: &World, id: ApproachId) -> bool {
    let success = Trigger::Succeed(id);
    world.effects(success).contains(&Effect::Set(Flag::Solved(id.puzzle)))
        || world.destination(success).is_some()
}

/// Whether there is no way to solve its puzzle that does not open the same side way.
pub fn always_opens_side_way(world: &World, id: ApproachId) -> bool {
    let side_way = |id| world.destination(Trigger::TakeSideWay(id));
    let mut others = world.approaches(world.approach(id).0).map(|(other, _)| other);
    world.effects(Trigger::Solve(id.puzzle)).is_empty()
        && !world.dungeon.is_solved_by_effect(world.written(id.puzzle))
        && others.all(|other| !solves(world, other) || side_way(other) == side_way(id))
}

/// What it needs that a character may lack. Every Bypass needs a toolkit that is not broken.
/// An item in the party pack is never spent, so it is only one more thing to fetch.
fn requirement(world: &World, approach: &Approach) -> Option<String> {
    let mut materials = approach.materials().map(|(item, _)| item);
    let item = materials.find(|item| !world.dungeon.is_key(item)).map(|item| {
        let is_tool = world.dungeon.items.get(item).is_some_and(|it| it.tool);
        let mend = if is_tool {
            ", which one player may carry off unless it has \"key\": true"
        } else {
            ""
        };
        format!("needs the item \"{item}\"{mend}")
    });
    let toolkit = approach.charges() > 0 || approach.archetype == Archetype::Bypass;
    let specialist = approach.required_specialization.map(|who| format!("is only for a {who}"));
    specialist.or(item).or_else(|| toolkit.then(|| "needs the toolkit".to_owned()))
}

/// Whether solving the puzzle is all it takes to walk from its room to `far`.
fn opens_onto(world: &World, puzzle: &Puzzle, far: RoomId) -> bool {
    let solved = Flag::Solved(world.id(puzzle));
    world.ways_out_beside(puzzle).any(|walk| {
        walk.effects.contains(&Effect::Move(far)) && walk.condition.holds(&|flag| flag == solved)
    })
}

/// The best chance of solving it with dice and nothing else.
pub fn best_chance(world: &World, puzzle: &Puzzle, build: Build) -> Option<f64> {
    let plain = world.approaches(puzzle).filter(|&(id, approach)| {
        let rolled = approach.archetype != Archetype::Destruction;
        rolled && solves(world, id) && requirement(world, approach).is_none()
    });
    plain.map(|(_, approach)| chance(approach, build)).reduce(f64::max)
}

/// Judges which builds can count on each approach of a world.
pub struct ApproachJudge<'a> {
    pub world: &'a World,
    /// Approaches that something other than a roll brings to light.
    findable: HashSet<ApproachId>,
}

impl<'a> ApproachJudge<'a> {
    pub fn of(world: &'a World) -> Self {
        let unrolled = world
            .rules()
            .iter()
            .filter(|rule| !matches!(rule.trigger, Trigger::Succeed(_) | Trigger::Fumble(_)));
        let findable = unrolled.flat_map(|rule| &rule.effects).filter_map(Effect::discovery);
        Self { world, findable: findable.collect() }
    }

    /// Why no build can count on it.
    fn drawback(&self, id: ApproachId) -> Option<String> {
        let (world, (puzzle, approach)) = (self.world, self.world.approach(id));
        let hidden = !world.shows(Sight::Approach(id), &|_| false);
        let far_side = world.destination(Trigger::Succeed(id));
        let strays = far_side.is_some_and(|far| !opens_onto(world, puzzle, far));
        let worsens = matches!(approach.severity(), Severity::Severe | Severity::Catastrophic)
            && approach.archetype != Archetype::Destruction;
        let faults = [
            (!solves(world, id), "only helps"),
            (hidden && !self.findable.contains(&id), "stays hidden until someone fumbles"),
            (strays, "leads where the solved puzzle does not"),
            (worsens, "gets harder with a fumble"),
        ];
        let fault = || faults.into_iter().find(|(holds, _)| *holds).map(|(_, why)| why.to_owned());
        requirement(world, approach).or_else(fault)
    }

    pub fn sure_for(&self, id: ApproachId) -> Builds {
        let (_, approach) = self.world.approach(id);
        match self.drawback(id) {
            Some(_) => Builds::NONE,
            None if approach.archetype == Archetype::Destruction => Builds::ALL,
            None => Builds::those(|build| chance(approach, build) >= FAIR_CHANCE),
        }
    }

    /// Why these builds cannot count on it.
    pub fn doubt(&self, id: ApproachId, builds: Builds) -> String {
        let (_, approach) = self.world.approach(id);
        self.drawback(id).unwrap_or_else(|| {
            let worst = builds.iter().map(|build| chance(approach, build)).fold(1.0, f64::min);
            format!("has a chance as low as {}%", percent(worst))
        })
    }
}
