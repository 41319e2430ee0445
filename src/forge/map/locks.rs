//! Numbers whatever shuts an exit, and finds the things that help to open it.

use std::collections::HashMap;

use indexmap::IndexSet;

use crate::content::Dungeon;
use crate::content::format::{Direction, Effect, EffectType, Room, Stack};
use crate::rules::Id;

pub struct Locks<'a> {
    dungeon: &'a Dungeon,
    all: IndexSet<&'a str>,
    /// The first lock that each puzzle, object or item helps to open.
    helps: HashMap<&'a str, usize>,
    /// The first lock that each room holds a clue to.
    clue_rooms: HashMap<&'a str, usize>,
}

/// A line in a room's box, with the number of the lock that it bears on.
pub struct Label {
    pub lock: Option<usize>,
    pub text: String,
}

fn shutting<'a>(
    dungeon: &'a Dungeon,
    room: &'a Room,
    way: Direction,
) -> impl Iterator<Item = &'a str> {
    let whole = |id: &'a Id| dungeon.multi_part(id).map_or(id, |whole| &whole.id);
    let door = room.exits.get(&way).and_then(|exit| exit.door.as_ref());
    dungeon.gates(room, way).map(whole).chain(door).map(String::as_str)
}

impl<'a> Locks<'a> {
    /// Numbers them in the order of `rooms`.
    pub fn of(dungeon: &'a Dungeon, rooms: impl Iterator<Item = &'a Room>) -> Self {
        let of_room =
            |room: &'a Room| room.exits.keys().flat_map(move |&way| shutting(dungeon, room, way));
        let all: IndexSet<_> = rooms.flat_map(of_room).collect();
        let helps = all.iter().copied().zip(1..).collect();
        let mut locks = Self { dungeon, all, helps, clue_rooms: HashMap::new() };
        let sources = sources(dungeon);
        for (lock, number) in locks.all.clone().into_iter().zip(1..) {
            let mut pending = vec![lock];
            while let Some(id) = pending.pop() {
                let needs = locks.needs(id, number);
                for helper in
                    needs.into_iter().chain(sources.get(id).into_iter().flatten().copied())
                {
                    locks.helps.entry(helper).or_insert_with(|| {
                        pending.push(helper);
                        number
                    });
                }
            }
        }
        locks
    }

    fn needs(&mut self, id: &str, number: usize) -> Vec<&'a str> {
        let dungeon = self.dungeon;
        let mut needs: Vec<&Id> =
            dungeon.objects.get(id).and_then(|object| object.key.as_ref()).into_iter().collect();
        needs.extend(
            dungeon.multi_part(id).into_iter().flat_map(|whole| &whole.component_puzzle_ids),
        );
        if let Some(puzzle) = dungeon.puzzles.get(id) {
            needs.extend(puzzle.after.iter().chain(&puzzle.def.held_by));
            for clue in &puzzle.def.clues {
                if dungeon.rooms.contains_key(clue) {
                    self.clue_rooms.entry(clue).or_insert(number);
                } else {
                    needs.push(clue);
                }
            }
        }
        needs.into_iter().map(String::as_str).collect()
    }

    /// The number and the name of each lock on an exit.
    pub fn on(&self, room: &'a Room, way: Direction) -> Vec<(usize, &'a str)> {
        let name = |id| {
            self.dungeon.objects.get(id).map_or(self.dungeon.puzzle_name(id), |door| &door.name)
        };
        let numbered = |id| Some((self.all.get_index_of(id)? + 1, name(id)));
        shutting(self.dungeon, room, way).filter_map(numbered).collect()
    }

    pub fn labels(&self, room: &'a Room) -> Vec<Label> {
        let dungeon = self.dungeon;
        let label = |id: &str, kind: &str, name: &str| Label {
            lock: self.helps.get(id).copied(),
            text: format!("{}: {name}", kind.to_lowercase()),
        };
        let puzzles = dungeon.puzzles_in(room).map(|puzzle| {
            let kind =
                puzzle.mechanism.as_ref().map_or("obstacle", |mechanism| mechanism.kind().name());
            label(&puzzle.def.id, kind, &puzzle.def.name)
        });
        let objects = room.objects.iter().filter_map(|id| dungeon.objects.get(id)).map(|object| {
            let inert = object.r#type.is_inert();
            label(&object.id, if inert { "clue" } else { object.r#type.name() }, &object.name)
        });
        let keys =
            room.items.iter().map(|stack| label(&stack.id, "key", dungeon.item_name(&stack.id)));
        let clue = self.clue_rooms.get(room.id.as_str());
        let clue = clue.map(|&lock| Label { lock: Some(lock), text: "clue: this room".to_owned() });
        puzzles
            .chain(objects.chain(keys).filter(|label| label.lock.is_some()))
            .chain(clue)
            .collect()
    }
}

/// For each object and item, the puzzles and objects that open, reveal or give it.
fn sources<'a>(dungeon: &'a Dungeon) -> HashMap<&'a str, Vec<&'a str>> {
    let mut sources: HashMap<&str, Vec<&str>> = HashMap::new();
    let mut note = |source: &'a Id, effects: &'a [Effect], stacks: &'a [Stack], opens: &'a [Id]| {
        let changed = effects.iter().filter(|effect| effect.r#type != EffectType::Message);
        let targets =
            changed.map(|effect| &effect.target_id).chain(stacks.iter().map(|stack| &stack.id));
        targets.chain(opens).for_each(|target| sources.entry(target).or_default().push(source));
    };
    let paid = |reward: &Option<Id>| {
        dungeon.reward(reward.as_ref()).map_or(&[][..], |reward| &reward.items)
    };
    for def in dungeon.puzzles.values().map(|puzzle| &puzzle.def) {
        note(&def.id, &def.completion_effects, paid(&def.reward_id), &def.affected_object_ids);
    }
    for whole in dungeon.multi_parts.values() {
        note(&whole.id, &whole.completion_effects, paid(&whole.reward_id), &[]);
    }
    for object in dungeon.objects.values() {
        note(&object.id, &object.effects, &object.contents, &[]);
    }
    sources
}
