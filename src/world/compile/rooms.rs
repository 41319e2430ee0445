//! The rules of rooms: exits, what lies on the floor, and text that changes.

use std::collections::HashMap;

use super::names::Names;
use crate::content::format::{Direction, Exit, Passage, Room};
use crate::rules::Id;
use crate::world::condition::{Condition, Flag};
use crate::world::ids::RoomId;
use crate::world::rule::{Effect, Rule, Sight, Trigger};

/// For each puzzle that shuts an exit of its own room, where the first such exit leads.
pub type Beyond<'a> = HashMap<&'a Id, RoomId>;

pub fn compile<'a>(names: &mut Names<'a>, rules: &mut Vec<Rule>) -> Beyond<'a> {
    let (dungeon, mut beyond) = (names.dungeon, Beyond::new());
    for (id, room) in names.each::<RoomId>() {
        for (&direction, exit) in &room.exits {
            let (to, mut needs) = (names.id(&exit.to), Vec::new());
            for gate in gates(names, room, direction, exit) {
                needs.push(names.solved(gate).into());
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
        for (index, change) in room.changes.iter().enumerate() {
            passage(names, Sight::Description(id, index), change, rules);
        }
        for (index, tip) in room.tips.iter().enumerate() {
            passage(names, Sight::Tip(id, index), tip, rules);
        }
    }
    beyond
}

/// All that must be solved to leave this way: the gate, and keepers standing in it.
fn gates<'a>(
    names: &Names<'a>,
    room: &'a Room,
    direction: Direction,
    exit: &'a Exit,
) -> impl Iterator<Item = &'a Id> + use<'a> {
    let keepers = names.dungeon.puzzles_in(room).filter_map(|puzzle| puzzle.keeper.as_ref());
    let in_the_way = keepers
        .filter(move |keeper| keeper.blocks_passage && keeper.blocked_direction == Some(direction))
        .map(|keeper| &keeper.id);
    exit.gate.iter().chain(in_the_way.filter(|&keeper| exit.gate.as_ref() != Some(keeper)))
}

fn passage(names: &mut Names, sight: Sight, passage: &Passage, rules: &mut Vec<Rule>) {
    if let Some(when) = &passage.when {
        rules.extend(Rule::showing(sight, names.done(when)));
    }
    if let Some(until) = &passage.until {
        rules.push(Rule::new(Trigger::Withdraw(sight), names.done(until), []));
    }
}
