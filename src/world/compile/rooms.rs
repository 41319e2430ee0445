//! The rules of rooms: exits, what lies on the floor, and light.

use std::collections::HashMap;

use super::names::Names;
use super::passages;
use crate::content::format::{self, Direction, Exit, Room};
use crate::rules::Id;
use crate::world::condition::{Condition, Flag};
use crate::world::ids::{RoomId, Thing};
use crate::world::rule::{Effect, Rule, Sight, Trigger};

/// For each puzzle that shuts an exit of its own room, where the first such exit leads.
pub type Beyond<'a> = HashMap<&'a Id, RoomId>;

pub fn compile<'a>(names: &mut Names<'a>, rules: &mut Vec<Rule>) -> Beyond<'a> {
    let (dungeon, mut beyond) = (names.dungeon, Beyond::new());
    for (id, room) in names.each::<RoomId>() {
        for (&direction, exit) in &room.exits {
            let (to, mut needs) = (names.id(&exit.to), Vec::new());
            let keepers = keepers(names, room, direction, exit);
            needs.extend(exit.gate.as_ref().map(|gate| names.condition(gate)));
            needs.extend(keepers.iter().map(|keeper| names.solved(keeper).into()));
            for gate in exit.gate.iter().flat_map(format::Condition::ids).chain(keepers) {
                if dungeon.puzzles.get(gate).and_then(|gate| gate.room.as_ref()) == Some(&room.id) {
                    beyond.entry(gate).or_insert(to);
                }
            }
            needs.extend(exit.door.as_ref().map(|door| names.on(door)));
            let walk = Trigger::Walk(id, direction);
            rules.push(Rule::new(walk, Condition::all(needs), [Effect::Move(to)]));
            if let Some(door) = &exit.door {
                rules.extend(Rule::showing(Sight::Exit(id, direction), names.seen(door)));
            }
        }
        for stack in &room.items {
            let item = names.id(&stack.id);
            let has = Effect::Set(Flag::Has(item));
            rules.push(Rule::new(Trigger::Take(id, item), Condition::Always, [has]));
        }
        if room.dark {
            // An automatic rule waits for a flag, and this one is sure to come.
            let lit = Some(light(names, room)).filter(|lit| *lit != Condition::Always);
            let lit = lit.unwrap_or(Flag::Visited(id).into());
            rules.push(Rule::new(Trigger::Automatic, lit, [Effect::Set(Flag::Lit(id))]));
        }
        passages::changes(names, Thing::Room(id), &room.changes, rules);
        for (index, tip) in room.tips.iter().enumerate() {
            passages::compile(names, Sight::Tip(id, index), tip, rules);
        }
    }
    beyond
}

/// The keepers who stand in the way, and are not its gate as well.
fn keepers<'a>(
    names: &Names<'a>,
    room: &'a Room,
    direction: Direction,
    exit: &'a Exit,
) -> Vec<&'a Id> {
    let keepers = names.dungeon.puzzles_in(room).filter_map(|puzzle| puzzle.keeper.as_ref());
    let in_the_way =
        keepers.filter(|it| it.blocks_passage && it.blocked_direction == Some(direction));
    let is_gate = |id: &Id| matches!(&exit.gate, Some(format::Condition::Id(gate)) if gate == id);
    in_the_way.map(|keeper| &keeper.id).filter(|id| !is_gate(id)).collect()
}

/// What lights a dark room.
fn light(names: &mut Names, room: &Room) -> Condition {
    let lights = names.dungeon.lights().iter().map(|item| Flag::Has(names.id(item)).into());
    match (lights.collect::<Vec<_>>(), &room.lit_by) {
        (_, Some(written)) => names.condition(written),
        (lights, None) if lights.is_empty() => Condition::Always,
        (lights, None) => Condition::AtLeast(1, lights.into()),
    }
}
