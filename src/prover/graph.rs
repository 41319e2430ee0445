//! A world as flags, and steps that give one flag from others. Nothing in play undoes a flag.

use std::collections::HashMap;

use super::builds::Builds;
use crate::content::format::{Direction, Object};
use crate::content::{Place, Puzzle, Section};
use crate::world::{
    ApproachId, Flag, InteractionId, ItemId, Readable, RoomId, Thing, Trigger, TypedId, World,
};

/// An index into [`Graph::flags`]. The first are the rooms, in the pack's order.
pub type Node = usize;
pub type StepId = usize;

/// What a player does to take a step.
#[derive(Clone, Copy, Debug)]
pub enum Deed<'a> {
    /// Nothing, or nothing that a walkthrough would ask for.
    Follows,
    Walk(Direction),
    SideWay(ApproachId),
    /// Bypasses the puzzle.
    Slip(ApproachId),
    /// Opens a bypassed puzzle from the far side.
    Unbar(&'a Puzzle),
    Think(&'a Puzzle),
    Roll(ApproachId),
    Work(&'a Object),
    Find(&'a Object),
    Take(ItemId),
    Read(Thing),
    /// Brings a hidden approach to light with `search`, or with `hint`.
    Search,
    Ask(ApproachId),
    Interact(InteractionId),
    /// Works one of the levers that must be worked together, once all have been.
    PullLast(InteractionId, &'a Object),
    /// Lets the timer of an interaction run out.
    Wait(InteractionId),
}

/// One effect of a rule, by one way of meeting its condition, in one room.
#[derive(Clone, Debug)]
pub struct ProofStep<'a> {
    /// Where the player must stand. With none, it holds wherever they are.
    pub room: Option<Node>,
    pub needs: Vec<Node>,
    pub gives: Node,
    /// The [`Flag::Bypassed`] that a bypass gives besides.
    pub also: Option<Node>,
    /// Who can count on it, alone and unlucky. For anyone else it is only possible.
    pub sure: Builds,
    pub deed: Deed<'a>,
}

impl ProofStep<'_> {
    pub fn is_move(&self) -> bool {
        matches!(self.deed, Deed::Walk(_) | Deed::SideWay(_) | Deed::Slip(_))
    }

    /// It is taken in no particular room, and does not just follow.
    pub fn is_portable(&self) -> bool {
        self.room.is_none() && matches!(self.deed, Deed::Interact(_) | Deed::Wait(_))
    }

    pub fn premises(&self) -> impl Iterator<Item = Node> {
        self.room.iter().chain(&self.needs).copied()
    }
}

pub struct Graph<'a> {
    pub world: &'a World,
    pub start: Node,
    pub goal: Node,
    /// The goal, and the rooms of the other endings.
    ends: Vec<Node>,
    /// The steps that a player takes of their own accord, in any room.
    pub anywhere: Vec<StepId>,
    pub flags: Vec<Flag>,
    nodes: HashMap<Flag, Node>,
    pub steps: Vec<ProofStep<'a>>,
    /// For each flag, the steps that give it.
    pub makers: Vec<Vec<StepId>>,
    /// For each flag, the steps that need it or are taken in that room.
    pub users: Vec<Vec<StepId>>,
}

impl<'a> Graph<'a> {
    /// The rooms, with no steps yet. `None` when the start or the goal is not a room.
    pub fn of_rooms(world: &'a World) -> Option<Self> {
        let dungeon = &world.dungeon;
        let mut graph = Self {
            world,
            start: dungeon.rooms.get_index_of(&dungeon.header.start)?,
            goal: dungeon.rooms.get_index_of(&dungeon.header.goal)?,
            ends: (dungeon.header.endings.iter().filter_map(|ending| ending.room.as_ref()))
                .chain([&dungeon.header.goal])
                .filter_map(|room| dungeon.rooms.get_index_of(room))
                .collect(),
            anywhere: Vec::new(),
            flags: Vec::new(),
            nodes: HashMap::new(),
            steps: Vec::new(),
            makers: Vec::new(),
            users: Vec::new(),
        };
        for index in 0..dungeon.rooms.len() {
            graph.intern(Flag::Visited(RoomId::at(index)));
        }
        Some(graph)
    }

    /// Whether entering this room completes the dungeon.
    pub fn is_end(&self, room: Node) -> bool {
        self.ends.contains(&room)
    }

    /// To read a description is to visit its room, unless that is dark.
    fn plainly(&self, flag: Flag) -> Flag {
        let Flag::Read(Readable::Description(thing)) = flag else { return flag };
        let room = self.world.rooms_of(thing).first().and_then(|room| self.world.find(room));
        room.filter(|&room: &RoomId| !self.world[room].dark).map_or(flag, Flag::Visited)
    }

    pub fn intern(&mut self, flag: Flag) -> Node {
        let flag = self.plainly(flag);
        *self.nodes.entry(flag).or_insert_with(|| {
            self.flags.push(flag);
            self.makers.push(Vec::new());
            self.users.push(Vec::new());
            self.flags.len() - 1
        })
    }

    pub fn find(&self, flag: Flag) -> Option<Node> {
        self.nodes.get(&self.plainly(flag)).copied()
    }

    pub fn push(&mut self, step: ProofStep<'a>) {
        let id = self.steps.len();
        self.anywhere.extend(step.is_portable().then_some(id));
        step.premises().for_each(|node| self.users[node].push(id));
        step.also.iter().chain([&step.gives]).for_each(|&node| self.makers[node].push(id));
        self.steps.push(step);
    }

    /// The steps taken in a room.
    pub fn steps_in(&self, room: Node) -> impl Iterator<Item = (StepId, &ProofStep<'a>)> {
        let steps = self.users[room].iter().map(|&id| (id, &self.steps[id]));
        steps.filter(move |(_, step)| step.room == Some(room))
    }

    /// The clues that give a puzzle's answer away.
    pub fn clues(&self, puzzle: &Puzzle) -> impl Iterator<Item = Node> {
        let clues = self.world.condition(Trigger::Deduce(self.world.id(puzzle))).flags();
        clues.into_iter().filter_map(|clue| self.find(clue))
    }

    /// The entry of the pack that a flag is about.
    pub fn place(&self, node: Node) -> Place {
        let thing = self.flags[node].subject();
        let section = match thing {
            Thing::Room(_) => Section::Room,
            Thing::Puzzle(id) => match self.world.get(id) {
                Some(puzzle) => return Place::of(puzzle),
                None => Section::MultiPart,
            },
            Thing::MultiPart(_) => Section::MultiPart,
            Thing::Object(_) => Section::Object,
            Thing::Item(_) => Section::Item,
            Thing::Trap(_) => Section::Trap,
            Thing::Hazard(_) => Section::Hazard,
            Thing::Interaction(_) => Section::Interaction,
        };
        section.at(self.world.written_thing(thing))
    }
}
