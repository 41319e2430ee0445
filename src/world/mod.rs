//! A pack compiled: typed ids, and the one list of rules that the game, the prover and the map read.

mod compile;
mod condition;
mod ids;
mod interactions;
mod rule;
#[cfg(test)]
mod tests;

use std::ops::Index;
use std::sync::Arc;

use indexmap::IndexSet;

pub use condition::{Condition, Flag};
pub use ids::*;
pub use rule::{Effect, Rule, Sight, Spawn, Trigger};

use interactions::InteractionIndex;

use crate::content::format::{Approach, Interaction};
use crate::content::{Dungeon, Loaded, Puzzle};
use crate::rules::{Id, QuickMap};

/// A world, with the text that a delve keeps of it.
pub struct Compiled {
    pub world: Arc<World>,
    pub canonical: String,
}

impl From<Loaded> for Compiled {
    fn from(Loaded { dungeon, canonical }: Loaded) -> Self {
        Self { world: Arc::new(World::new(dungeon)), canonical }
    }
}

#[derive(Debug)]
pub struct World {
    /// Names, text and numbers. What opens what is the rules' to say.
    pub dungeon: Dungeon,
    pub interactions: InteractionIndex,
    rules: Vec<Rule>,
    by_trigger: QuickMap<Trigger, usize>,
    /// For each flag, the automatic rules that ask about it.
    watching: QuickMap<Flag, Vec<usize>>,
    /// Names that the pack uses and does not define.
    undefined: IndexSet<Id>,
}

impl World {
    /// Takes time in step with the size of the pack, however broken that is.
    pub fn new(dungeon: Dungeon) -> Self {
        let (rules, undefined) = compile::compile(&dungeon);
        let (mut by_trigger, mut watching) =
            (QuickMap::default(), QuickMap::<_, Vec<_>>::default());
        for (index, rule) in rules.iter().enumerate() {
            if rule.trigger == Trigger::Automatic {
                for flag in rule.condition.flags() {
                    watching.entry(flag).or_default().push(index);
                }
            } else {
                by_trigger.entry(rule.trigger).or_insert(index);
            }
        }
        let interactions = InteractionIndex::new(&dungeon, &rules);
        Self { dungeon, interactions, rules, by_trigger, watching, undefined }
    }

    /// The id of what the pack defines under this name.
    pub fn find<T: TypedId>(&self, name: &str) -> Option<T> {
        T::list(&self.dungeon).get_index_of(name).map(T::at)
    }

    /// The same, or the id of an undefined name that a rule uses.
    pub fn mentioned<T: TypedId>(&self, name: &str) -> Option<T> {
        let undefined = || self.undefined.get_index_of(name);
        self.find(name).or_else(|| Some(T::at(T::list(&self.dungeon).len() + undefined()?)))
    }

    /// The id of one of this world's own entries.
    pub fn id<E: Listed>(&self, entry: &E) -> E::Id {
        self.find(entry.written_id()).expect("the entry is from this world")
    }

    /// `None` if the pack only mentions it.
    pub fn get<T: TypedId>(&self, id: T) -> Option<&T::Entry> {
        T::list(&self.dungeon).get_index(id.index()).map(|(_, entry)| entry)
    }

    /// The id as the pack writes it, and as it is stored.
    pub fn written<T: TypedId>(&self, id: T) -> &Id {
        let list = T::list(&self.dungeon);
        let defined = list.get_index(id.index()).map(|(name, _)| name);
        defined.unwrap_or_else(|| &self.undefined[id.index() - list.len()])
    }

    pub fn written_thing(&self, thing: Thing) -> &Id {
        match thing {
            Thing::Room(id) => self.written(id),
            Thing::Puzzle(id) => self.written(id),
            Thing::MultiPart(id) => self.written(id),
            Thing::Object(id) => self.written(id),
            Thing::Item(id) => self.written(id),
            Thing::Trap(id) => self.written(id),
            Thing::Hazard(id) => self.written(id),
            Thing::Interaction(id) => self.written(id),
        }
    }

    /// What players call it.
    pub fn name(&self, thing: Thing) -> &str {
        let name = match thing {
            Thing::Room(id) => self.get(id).map(|room| &room.name),
            Thing::Puzzle(id) => self.get(id).map(|puzzle| &puzzle.def.name),
            Thing::MultiPart(id) => self.get(id).map(|multi_part| &multi_part.name),
            Thing::Object(id) => self.get(id).map(|object| &object.name),
            Thing::Item(id) => self.get(id).map(|item| &item.name),
            Thing::Trap(id) => self.get(id).map(|trap| &trap.name),
            Thing::Hazard(id) => self.get(id).map(|hazard| &hazard.name),
            Thing::Interaction(id) => self.get(id).and_then(|it| it.name.as_ref()),
        };
        name.unwrap_or_else(|| self.written_thing(thing))
    }

    /// The rooms where it stands. What can be carried or is spread about has none.
    pub fn rooms_of(&self, thing: Thing) -> &[Id] {
        match thing {
            Thing::Room(id) => std::slice::from_ref(self.written(id)),
            Thing::Puzzle(id) => self.get(id).map_or(&[], |puzzle| puzzle.room.as_slice()),
            Thing::Object(_) | Thing::Trap(_) | Thing::Hazard(_) => {
                self.dungeon.homes(self.written_thing(thing))
            }
            Thing::Interaction(id) => self.get(id).map_or(&[], |it| self.dungeon.sites(it)),
            Thing::MultiPart(_) | Thing::Item(_) => &[],
        }
    }

    /// What an interaction is done to.
    pub fn target_of(&self, interaction: &Interaction) -> Option<Thing> {
        let name = interaction.on.target.as_ref()?;
        (self.find(name).map(Thing::Object))
            .or_else(|| self.find(name).map(Thing::Puzzle))
            .or_else(|| self.find(name).map(Thing::Item))
    }

    /// The item that it is done with, and its target if that is an item too.
    pub fn items_of(&self, interaction: &Interaction) -> impl Iterator<Item = ItemId> + use<> {
        let target = if let Some(Thing::Item(item)) = self.target_of(interaction) {
            Some(item)
        } else {
            None
        };
        self.item_of(interaction).into_iter().chain(target)
    }

    /// Whether it is more than words.
    pub fn has_consequences(&self, id: InteractionId) -> bool {
        !self[id].effects.is_empty() || self.interactions.matters(id)
    }

    /// The item that it is done with.
    pub fn item_of(&self, interaction: &Interaction) -> Option<ItemId> {
        self.find(interaction.on.item.as_ref()?)
    }

    pub fn approaches<'p>(
        &self,
        puzzle: &'p Puzzle,
    ) -> impl Iterator<Item = (ApproachId, &'p Approach)> + use<'p> {
        ApproachId::each(self.id(puzzle), puzzle)
    }

    pub fn find_approach(&self, puzzle: &Puzzle, solution: &str) -> Option<ApproachId> {
        ApproachId::named(self.id(puzzle), puzzle, solution)
    }

    /// A puzzle's approaches, in the order written.
    pub fn approach_ids(&self, puzzle: PuzzleId) -> impl Iterator<Item = ApproachId> {
        ApproachId::each(puzzle, &self[puzzle]).map(|(id, _)| id)
    }

    pub fn approach(&self, id: ApproachId) -> (&Puzzle, &Approach) {
        let puzzle = &self.dungeon.puzzles[id.puzzle.index()];
        (puzzle, &puzzle.def.solutions[id.index()])
    }

    /// The flag that reading this item or object sets. The journal knows both by id alone.
    pub fn reading(&self, name: &str) -> Option<Flag> {
        let item = self.find(name).map(Readable::Item);
        item.or_else(|| self.find(name).map(Readable::Object)).map(Flag::Read)
    }

    /// What a reward is sure to hold.
    pub fn items_paid(&self, reward: RewardId) -> impl Iterator<Item = ItemId> {
        let stacks = self.get(reward).into_iter().flat_map(|reward| &reward.items);
        stacks.filter_map(|stack| self.mentioned(&stack.id))
    }

    /// What a reward's loot table may give besides.
    pub fn loot(&self, reward: RewardId) -> impl Iterator<Item = ItemId> {
        let table = self.get(reward).and_then(|reward| reward.loot_table_id.as_ref());
        let table = table.and_then(|id| self.dungeon.loot_tables.get(id));
        let entries = table.into_iter().flat_map(|table| &table.entries);
        let drawn = entries.filter(|entry| entry.weight != Some(0));
        drawn.filter_map(|entry| self.mentioned(entry.item_id.as_ref()?))
    }

    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    pub fn rule(&self, trigger: Trigger) -> Option<&Rule> {
        self.by_trigger.get(&trigger).map(|&index| &self.rules[index])
    }

    /// What its rule asks for: nothing, if it has none.
    pub fn condition(&self, trigger: Trigger) -> &Condition {
        self.rule(trigger).map_or(&Condition::Always, |rule| &rule.condition)
    }

    pub fn effects(&self, trigger: Trigger) -> &[Effect] {
        self.rule(trigger).map_or(&[], |rule| &rule.effects)
    }

    /// The automatic rules that may happen now that `flag` is set.
    pub fn watching(&self, flag: Flag) -> impl Iterator<Item = &Rule> {
        self.watching.get(&flag).into_iter().flatten().map(|&index| &self.rules[index])
    }

    /// What a solve, a lever or a reading causes by itself.
    pub fn consequences(&self, flag: Flag) -> impl Iterator<Item = &Effect> {
        let own = self.watching(flag).filter(move |rule| rule.condition == flag.into());
        own.flat_map(|rule| &rule.effects)
    }

    /// The room that it takes the player to.
    pub fn destination(&self, trigger: Trigger) -> Option<RoomId> {
        let room = |effect: &Effect| if let Effect::Move(to) = effect { Some(*to) } else { None };
        self.effects(trigger).iter().find_map(room)
    }

    /// The item without which an object cannot be worked.
    pub fn key_of(&self, object: ObjectId) -> Option<ItemId> {
        let item = |flag| if let Flag::Has(item) = flag { Some(item) } else { None };
        self.rule(Trigger::Work(object))?.condition.flags().into_iter().find_map(item)
    }

    /// Whether it needs a key, or will not move by hand at all.
    pub fn has_lock(&self, object: ObjectId) -> bool {
        self.rule(Trigger::Work(object)).is_none() || self.key_of(object).is_some()
    }

    /// The rules for walking out of the room that a puzzle is in.
    pub fn ways_out_beside(&self, puzzle: &Puzzle) -> impl Iterator<Item = &Rule> {
        let room = puzzle.room.as_ref().and_then(|id| self.dungeon.rooms.get(id));
        room.into_iter().flat_map(|room| {
            room.exits.keys().filter_map(|&way| self.rule(Trigger::Walk(self.id(room), way)))
        })
    }

    pub fn shuts_own_exit(&self, puzzle: &Puzzle) -> bool {
        let solved = Flag::Solved(self.id(puzzle));
        self.ways_out_beside(puzzle).any(|walk| walk.condition.flags().contains(&solved))
    }

    pub fn shows(&self, sight: Sight, is_set: &impl Fn(Flag) -> bool) -> bool {
        let holds = |rule: &Rule| rule.condition.holds(is_set);
        self.rule(Trigger::Show(sight)).is_none_or(holds)
            && !self.rule(Trigger::Withdraw(sight)).is_some_and(holds)
    }
}

/// For an id that is known to be defined. In a playable pack only an approach's material may not be.
impl<T: TypedId> Index<T> for World {
    type Output = T::Entry;

    fn index(&self, id: T) -> &T::Entry {
        &T::list(&self.dungeon)[id.index()]
    }
}

impl Index<ApproachId> for World {
    type Output = Approach;

    fn index(&self, id: ApproachId) -> &Approach {
        self.approach(id).1
    }
}

/// A one-file pack, compiled but not proved.
#[cfg(test)]
pub fn fixture(json: &str) -> Arc<World> {
    Arc::new(World::new(crate::content::fixture(json)))
}

#[cfg(test)]
pub fn gatehouse() -> Arc<World> {
    Arc::new(World::new(crate::content::gatehouse()))
}
