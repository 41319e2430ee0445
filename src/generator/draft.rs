//! A dungeon under construction, which each stage of the generator adds to.

use std::collections::BTreeSet;

use super::bags::Bags;
use super::ingredients::{BiomeText, INGREDIENTS, Quest, RoomKind, Tier};
use super::layout::Doorway;
use super::shuffle_bag::ShuffleBag;
use super::tally::Tally;
use super::text::{UsedNames, fill, words};
use crate::content::format::{Biome, Effect, EffectType, Exit, Object, Pack, Reward, Stack};
use crate::rules::Id;
use crate::rules::dice::Dice;

pub struct Draft {
    pub dice: Dice,
    pub stars: u32,
    pub tier: &'static Tier,
    pub biome: Biome,
    pub biome_text: &'static BiomeText,
    pub quest: &'static Quest,
    /// What its story calls the dungeon.
    pub place: String,
    pub pack: Pack,
    pub bags: Bags,
    pub tally: Tally,
    /// One for each of the pack's rooms.
    pub rooms: Vec<RoomDraft>,
    /// What the approaches made since the last delivery will use up.
    pub wanted: Vec<Id>,
    /// The numbers that have opened the insights so far, from which the finale is made.
    pub answers: Vec<PastAnswer>,
    /// The sets of words that have been used, which a second meeting must not use again.
    pub used_sets: BTreeSet<&'static str>,
    names: UsedNames,
    ids: UsedNames,
}

#[derive(Clone)]
pub struct PastAnswer {
    pub puzzle: Id,
    pub motif: &'static str,
    pub code: String,
}

/// What the pack does not record about a room.
pub struct RoomDraft {
    pub kind: RoomKind,
    /// Every word that already names something here.
    words: BTreeSet<String>,
}

impl RoomDraft {
    pub fn new(kind: RoomKind) -> Self {
        Self { kind, words: BTreeSet::new() }
    }

    pub fn has_room_for(&self, name: &str) -> bool {
        words(name).all(|word| !self.words.contains(&word))
    }

    pub fn claim(&mut self, name: &str) {
        self.words.extend(words(name));
    }
}

impl Draft {
    pub fn new(mut dice: Dice, stars: u32, biome: Biome) -> Self {
        let biome_text = &INGREDIENTS.biomes[&biome];
        Self {
            quest: ShuffleBag::new(&biome_text.quests).draw(&mut dice),
            place: INGREDIENTS
                .props
                .place_names
                .iter()
                .filter_map(|it| dice.pick(it))
                .cloned()
                .collect(),
            dice,
            stars,
            tier: &INGREDIENTS.balance.tiers[stars as usize - 1],
            biome,
            biome_text,
            pack: Pack::default(),
            bags: Bags::new(biome_text),
            tally: Tally::default(),
            rooms: Vec::new(),
            wanted: Vec::new(),
            answers: Vec::new(),
            used_sets: BTreeSet::new(),
            names: UsedNames::default(),
            ids: UsedNames::default(),
        }
    }

    pub fn exit(&mut self, way: Doorway) -> &mut Exit {
        self.pack.rooms[way.from].exits.entry(way.direction).or_default()
    }

    /// An id and a name that nothing else in the dungeon has.
    pub fn unique_id_and_name(&mut self, plain: &str) -> (Id, String) {
        let name = self.names.name(plain, &self.biome_text.epithets);
        (self.id(&name), name)
    }

    pub fn id(&mut self, name: &str) -> Id {
        self.ids.id(name)
    }

    /// Prose with the biome's words and these filled in.
    pub fn fill_prose(&mut self, text: &str, slots: &[(&str, &str)]) -> String {
        let BiomeText { metals, crust, peril, .. } = self.biome_text;
        let metal = if text.contains("{metal}") { self.wording(metals) } else { "" };
        let own = [("metal", metal), ("crust", crust), ("peril", peril), ("place", &self.place)];
        fill(text, &[&own, slots].concat())
    }

    /// One of those that the dungeon has used least.
    pub fn wording(&mut self, wordings: &'static [String]) -> &'static str {
        self.tally.least_used(&mut self.dice, wordings)
    }

    /// Fixes an object in a room under an id of its own.
    pub fn add_object(&mut self, room: usize, mut object: Object) -> Id {
        object.id = self.id(&object.name);
        self.rooms[room].claim(&object.name);
        self.pack.rooms[room].objects.push(object.id.clone());
        let id = object.id.clone();
        self.pack.objects.push(object);
        id
    }

    /// Adds a sentence to a room's description, however that changes.
    pub fn describe(&mut self, room: usize, sentence: &str) {
        let room = &mut self.pack.rooms[room];
        let changes = room.changes.iter_mut().map(|change| &mut change.text);
        changes.chain([&mut room.description]).for_each(|text| text.extend([" ", sentence]));
    }

    pub fn add_reward(&mut self, reward: Reward) -> Id {
        let id = format!("reward-{}", self.pack.rewards.len() + 1);
        self.pack.rewards.push(Reward { id: id.clone(), ..reward });
        id
    }

    pub fn room_name(&self, room: usize) -> &str {
        &self.pack.rooms[room].name
    }
}

pub fn one_of(id: &str) -> Stack {
    Stack { id: id.to_owned(), quantity: None }
}

pub fn effect(r#type: EffectType, target_id: Id, description: String) -> Vec<Effect> {
    vec![Effect { r#type, target_id, description, room_id: None, quantity: None }]
}
