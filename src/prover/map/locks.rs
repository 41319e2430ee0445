//! Numbers whatever shuts an exit, and finds the things that help to open it.

use std::collections::HashMap;

use indexmap::IndexSet;

use crate::content::format::{Direction, ObjectType, Occasion, Room};
use crate::world::{Effect, Flag, RoomId, Rule, Thing, Trigger, World};

pub struct Locks<'a> {
    world: &'a World,
    all: IndexSet<Thing>,
    /// The first lock that each thing helps to open. A room helps by holding a clue.
    helps: HashMap<Thing, usize>,
}

/// A line in a room's box, with the number of the lock that it bears on.
pub struct Label {
    pub lock: Option<usize>,
    pub text: String,
}

fn shutting(world: &World, room: &Room, way: Direction) -> IndexSet<Thing> {
    let needs = world.condition(Trigger::Walk(world.id(room), way)).flags();
    needs.into_iter().map(Flag::subject).collect()
}

impl<'a> Locks<'a> {
    /// Numbers them in the order of `rooms`.
    pub fn of(world: &'a World, rooms: impl Iterator<Item = &'a Room>) -> Self {
        let of_room =
            |room: &'a Room| room.exits.keys().flat_map(|&way| shutting(world, room, way));
        let all: IndexSet<_> = rooms.flat_map(of_room).collect();
        let mut helps: HashMap<_, _> = all.iter().copied().zip(1..).collect();
        let helpers = helpers(world);
        for (&lock, number) in all.iter().zip(1..) {
            let mut pending = vec![lock];
            while let Some(thing) = pending.pop() {
                for &helper in helpers.get(&thing).into_iter().flatten() {
                    helps.entry(helper).or_insert_with(|| {
                        pending.push(helper);
                        number
                    });
                }
            }
        }
        Self { world, all, helps }
    }

    /// The number and the name of each lock on an exit.
    pub fn on(&self, room: &Room, way: Direction) -> Vec<(usize, &'a str)> {
        let numbered = |lock| Some((self.all.get_index_of(&lock)? + 1, self.world.name(lock)));
        shutting(self.world, room, way).into_iter().filter_map(numbered).collect()
    }

    pub fn labels(&self, room: &Room) -> Vec<Label> {
        let (world, dungeon) = (self.world, &self.world.dungeon);
        let label = |thing: Thing, kind: &str| Label {
            lock: self.helps.get(&thing).copied(),
            text: format!("{}: {}", kind.to_lowercase(), world.name(thing)),
        };
        let puzzles = dungeon.puzzles_in(room).map(|puzzle| {
            let kind =
                puzzle.mechanism.as_ref().map_or("obstacle", |mechanism| mechanism.kind().name());
            label(Thing::Puzzle(world.id(puzzle)), kind)
        });
        let objects = room.objects.iter().filter_map(|id| dungeon.objects.get(id)).map(|object| {
            let kind = if object.r#type.is_inert() && object.r#type != ObjectType::Person {
                "clue"
            } else {
                object.r#type.name()
            };
            label(Thing::Object(world.id(object)), kind)
        });
        let items = room.items.iter().filter_map(|stack| world.mentioned(&stack.id));
        let keys = items.map(|item| label(Thing::Item(item), "key"));
        let clue = self.helps.get(&Thing::Room(world.id(room)));
        let text = if room.dark { "dark: needs light" } else { "clue: this room" }.to_owned();
        let clue = (clue.is_some() || room.dark).then(|| Label { lock: clue.copied(), text });
        // What can be done anywhere is listed in the first room.
        let is_start = room.id == dungeon.header.start;
        let unattended = world.interactions.unattended.iter().copied().filter(|_| is_start);
        let interactions =
            world.interactions.in_room(world.id(room)).into_iter().chain(unattended).filter_map(
                |id| {
                    let (on, is_placed) = (&world[id].on, !dungeon.sites(&world[id]).is_empty());
                    let kind = match on.occasion() {
                        Occasion::Typed if !is_placed && !is_start => return None,
                        Occasion::Typed => on.verb.first().unwrap_or_default(),
                        Occasion::Entering(_) => "enter",
                        Occasion::Gathering(_) => "everyone",
                        Occasion::Together(_) => "together",
                        Occasion::Timer(_) => "timer",
                        Occasion::Consequence => "then",
                    };
                    Some(label(Thing::Interaction(id), kind))
                },
            );
        puzzles
            .chain(objects.chain(keys).chain(interactions).filter(|label| label.lock.is_some()))
            .chain(clue)
            .collect()
    }
}

/// For each thing, those that unlock, open, reveal or give it.
fn helpers(world: &World) -> HashMap<Thing, Vec<Thing>> {
    let mut helpers = HashMap::<_, Vec<_>>::new();
    for rule in world.rules() {
        for thing in served_by(world, rule) {
            let needs = rule.condition.flags().into_iter().map(Flag::subject);
            let target = if let Trigger::Interact(id) = rule.trigger {
                world.target_of(&world[id])
            } else {
                None
            };
            let rooms = world.rooms_of(thing).iter().filter_map(|room| world.find::<RoomId>(room));
            let dark = rooms.filter(|&room| world[room].dark).map(Thing::Room);
            helpers.entry(thing).or_default().extend(needs.chain(target).chain(dark));
        }
    }
    helpers
}

/// What meeting a rule's condition helps with. The map leaves out the ways round a puzzle.
fn served_by(world: &World, rule: &Rule) -> Vec<Thing> {
    match rule.trigger {
        Trigger::Automatic | Trigger::Interact(_) => {
            rule.effects.iter().flat_map(|effect| changed_by(world, effect)).collect()
        }
        Trigger::Work(object) => vec![Thing::Object(object)],
        Trigger::Solve(puzzle) | Trigger::Deduce(puzzle) => vec![Thing::Puzzle(puzzle)],
        Trigger::Walk(..)
        | Trigger::TakeSideWay(_)
        | Trigger::Take(..)
        | Trigger::Examine(_)
        | Trigger::Hold(_)
        | Trigger::FindObject(_)
        | Trigger::FindApproach(_)
        | Trigger::Hint(..)
        | Trigger::Succeed(_)
        | Trigger::Fumble(_)
        | Trigger::OpenFarSide(..)
        | Trigger::StartTimer(_)
        | Trigger::Show(_)
        | Trigger::Withdraw(_) => Vec::new(),
    }
}

fn changed_by(world: &World, effect: &Effect) -> Vec<Thing> {
    match effect {
        Effect::Set(Flag::Discovered(_) | Flag::UsedUp(_))
        | Effect::Move(_)
        | Effect::Tell { .. } => Vec::new(),
        Effect::Set(flag) => vec![flag.subject()],
        Effect::Spawn(spawn) => vec![Thing::Item(spawn.item)],
        Effect::Pay(reward) => world.items_paid(*reward).map(Thing::Item).collect(),
        Effect::DisableTrap(trap) => vec![Thing::Trap(*trap)],
        Effect::DisableHazard(hazard) => vec![Thing::Hazard(*hazard)],
    }
}
