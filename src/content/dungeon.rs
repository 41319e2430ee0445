//! A pack indexed for play. Lookups return `None` for an unknown id, so a broken pack can be
//! examined without a panic.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use std::sync::OnceLock;

use super::clues::{self, ClueText};
use super::format::{
    Approach, Biome, Condition, Effect, EffectType, Hazard, Header, Hint, Interaction, Item,
    Keeper, LootTable, MultiPart, Object, Pack, Passage, Patrol, PuzzleDef, ResultType, Reward,
    RiddleDef, Room, Theme, Trap,
};
use super::report::{Place, Section};
use crate::mechanisms::{Controls, Difficulty, Kind, Mechanism, MechanismState, riddle::Riddle};
use crate::rules::dice::seed_of;
use crate::rules::{ById, Id, QuickMap};

#[derive(Debug)]
pub struct Dungeon {
    pub header: Header,
    pub rooms: ById<Room>,
    /// Keepers too.
    pub puzzles: ById<Puzzle>,
    pub multi_parts: ById<MultiPart>,
    pub items: ById<Item>,
    pub rewards: ById<Reward>,
    pub loot_tables: ById<LootTable>,
    pub objects: ById<Object>,
    pub traps: ById<Trap>,
    pub hazards: ById<Hazard>,
    pub interactions: ById<Interaction>,
    pub patrols: ById<Patrol>,
    /// The places of the patrols that pass through each room.
    beats: QuickMap<Id, Vec<usize>>,
    /// `masterPuzzleId` to the id of its multi-part puzzle.
    masters: QuickMap<Id, Id>,
    keys: BTreeSet<Id>,
    /// The items that light a dark room.
    lights: Vec<Id>,
    /// The puzzles that a SolvePuzzle effect names.
    granted: BTreeSet<Id>,
    /// The rooms that list each object, trap and hazard.
    homes: QuickMap<Id, Vec<Id>>,
    /// Few packs name a detail or a passage, so these are found when first wanted.
    text_parts: OnceLock<HashMap<String, Vec<ClueText>>>,
}

/// A puzzle or a keeper, with what it refers to looked up.
#[derive(Clone, Debug)]
pub struct Puzzle {
    /// For a keeper, the puzzle that it amounts to.
    pub def: PuzzleDef,
    pub keeper: Option<Keeper>,
    pub mechanism: Option<Mechanism>,
    /// The first room that lists it.
    pub room: Option<Id>,
    /// Its own and its riddle's, in the order they are revealed.
    pub hints: Vec<Hint>,
    /// The multi-part puzzles that it is a part of.
    pub multi_parts: Vec<Id>,
    /// Deals its board, the same in every delve.
    pub seed: u64,
    dealt: OnceLock<MechanismState>,
    controls: OnceLock<Controls>,
}

fn index<T>(list: Vec<T>, id: impl Fn(&T) -> &Id) -> ById<T> {
    list.into_iter().map(|entry| (id(&entry).clone(), entry)).collect()
}

impl Dungeon {
    pub fn new(pack: Pack) -> Self {
        let riddles = index(pack.riddles, |riddle| &riddle.id);
        let plain = pack.puzzles.into_iter().map(|def| (def, None));
        let keepers = pack.riddle_npcs.into_iter().map(|npc| (keeper_puzzle(&npc), Some(npc)));
        let puzzles = plain
            .chain(keepers)
            .map(|(def, keeper)| Puzzle::new(&pack.dungeon.id, def, keeper, &riddles))
            .collect();
        let masters = pack.multi_part_puzzles.iter();
        let masters = masters.filter_map(|m| Some((m.master_puzzle_id.clone()?, m.id.clone())));
        let mut dungeon = Self {
            masters: masters.collect(),
            header: pack.dungeon,
            rooms: index(pack.rooms, |room| &room.id),
            puzzles: index(puzzles, |puzzle| &puzzle.def.id),
            multi_parts: index(pack.multi_part_puzzles, |multi_part| &multi_part.id),
            items: index(pack.items, |item| &item.id),
            rewards: index(pack.rewards, |reward| &reward.id),
            loot_tables: index(pack.loot_tables, |table| &table.id),
            objects: index(pack.objects, |object| &object.id),
            traps: index(pack.traps, |trap| &trap.id),
            hazards: index(pack.hazards, |hazard| &hazard.id),
            interactions: index(pack.interactions, |interaction| &interaction.id),
            patrols: index(pack.patrols, |patrol| &patrol.id),
            beats: QuickMap::default(),
            keys: BTreeSet::new(),
            lights: Vec::new(),
            granted: BTreeSet::new(),
            homes: QuickMap::default(),
            text_parts: OnceLock::new(),
        };
        dungeon.place_things();
        dungeon.link_parts();
        dungeon.find_keys();
        let granting = dungeon.effects().filter(|(_, it)| it.r#type == EffectType::SolvePuzzle);
        dungeon.granted = granting.map(|(_, effect)| effect.target_id.clone()).collect();
        dungeon
    }

    fn place_things(&mut self) {
        for room in self.rooms.values() {
            for id in room.puzzles.iter().chain(&room.npcs) {
                if let Some(puzzle) = self.puzzles.get_mut(id) {
                    puzzle.room.get_or_insert_with(|| room.id.clone());
                }
            }
            for id in room.objects.iter().chain(&room.traps).chain(&room.hazards) {
                self.homes.entry(id.clone()).or_default().push(room.id.clone());
            }
        }
        for (nth, patrol) in self.patrols.values().enumerate() {
            for room in BTreeSet::from_iter(&patrol.route) {
                self.beats.entry(room.clone()).or_default().push(nth);
            }
        }
    }

    fn link_parts(&mut self) {
        for multi_part in self.multi_parts.values() {
            for id in &multi_part.component_puzzle_ids {
                if let Some(part) = self.puzzles.get_mut(id) {
                    part.multi_parts.push(multi_part.id.clone());
                }
            }
        }
    }

    fn find_keys(&mut self) {
        let marked = self.items.values().filter(|item| item.key).map(|item| &item.id);
        let unlocking = self.objects.values().filter_map(|object| object.key.as_ref());
        let clues = self.puzzles.values().flat_map(|puzzle| puzzle.def.clues.ids());
        let handled =
            self.interactions.values().flat_map(|it| it.on.item.iter().chain(&it.on.target));
        let handled = handled.filter(|id| !self.objects.contains_key(*id));
        let asked = self.conditions().flat_map(|(_, condition)| condition.ids());
        let asked = asked.filter(|id| self.meaning(id) == Some(Section::Item));
        let moved = self
            .effects()
            .filter(|(_, it)| matches!(it.r#type, EffectType::GiveItem | EffectType::TakeItem));
        let used = self.interactions.values().filter_map(|it| it.on.item.as_ref());
        let lights: Vec<_> =
            self.items.values().filter(|it| it.light).map(|it| it.id.clone()).collect();
        let needed = clues.chain(handled).chain(asked).chain(moved.map(|(_, it)| &it.target_id));
        let needed = needed.chain(used).chain(&lights).filter(|id| self.items.contains_key(*id));
        self.keys = marked.chain(unlocking).chain(needed).cloned().collect();
        self.lights = lights;
    }

    pub fn lights(&self) -> &[Id] {
        &self.lights
    }

    /// What an id in a condition names, if several things have it.
    pub fn meaning(&self, id: &str) -> Option<Section> {
        self.meanings(id).next()
    }

    pub fn meanings(&self, id: &str) -> impl Iterator<Item = Section> {
        let kinds = [
            (Section::MultiPart, self.multi_part(id).is_some()),
            (Section::Puzzle, self.puzzles.contains_key(id)),
            (Section::Object, self.objects.contains_key(id)),
            (Section::Item, self.items.contains_key(id)),
            (Section::Interaction, self.interactions.contains_key(id)),
            (Section::Room, self.rooms.contains_key(id)),
        ];
        kinds.into_iter().filter(|(_, has)| *has).map(|(section, _)| section)
    }

    /// Every condition on which something happens, and where it is written. Those that only choose
    /// words, and clues, are not among them.
    pub fn conditions(&self) -> impl Iterator<Item = (Place, &Condition)> {
        let header = Section::Header.at(&self.header.id);
        let clock = (header.field("clockStarts"), &self.header.clock_starts);
        let endings = self.header.endings.iter().enumerate();
        let endings =
            endings.map(move |(nth, it)| (header.nth("endings", nth).field("when"), &it.when));
        let rooms = self.rooms.values().flat_map(|room| {
            let at = |path: &str| Section::Room.at(&room.id).field(path);
            let gates = room.exits.iter().filter_map(move |(way, exit)| {
                exit.gate.as_ref().map(|gate| (at(&format!("exits.{way}.gate")), gate))
            });
            gates.chain(room.lit_by.as_ref().map(|lit| (at("litBy"), lit)))
        });
        let interactions = self.interactions.values().flat_map(|it| {
            let entry = Section::Interaction.at(&it.id);
            let after = it.on.after.as_ref().map(|after| (entry.field("on.after"), after));
            after
                .into_iter()
                .chain([(entry.field("when"), &it.when), (entry.field("until"), &it.until)])
        });
        let people = self.objects.values().filter(|it| !it.until.is_empty());
        let people = people.map(|it| (Section::Object.at(&it.id).field("until"), &it.until));
        let keepers = self.puzzles.values().filter_map(|it| it.keeper.as_ref());
        let keepers = keepers.filter(|it| !it.until.is_empty());
        let people =
            people.chain(keepers.map(|it| (Section::Keeper.at(&it.id).field("until"), &it.until)));
        std::iter::once(clock).chain(endings).chain(rooms).chain(interactions).chain(people)
    }

    /// Every effect that is written out, and the id of what causes it.
    pub fn effects(&self) -> impl Iterator<Item = (&Id, &Effect)> {
        let puzzles = self.puzzles.values().map(|it| (&it.def.id, &it.def.completion_effects));
        let wholes = self.multi_parts.values().map(|it| (&it.id, &it.completion_effects));
        let objects = self.objects.values().map(|it| (&it.id, &it.effects));
        let interactions = self.interactions.values().map(|it| (&it.id, &it.effects));
        let lists = puzzles.chain(wholes).chain(objects).chain(interactions);
        lists.flat_map(|(cause, effects)| effects.iter().map(move |effect| (cause, effect)))
    }

    /// Everything whose description can change, with its passages.
    pub fn changing(&self) -> impl Iterator<Item = (Section, &Id, &[Passage])> {
        let rooms = self.rooms.values().map(|it| (Section::Room, &it.id, &it.changes[..]));
        let objects = self.objects.values().map(|it| (Section::Object, &it.id, &it.changes[..]));
        let items = self.items.values().map(|it| (Section::Item, &it.id, &it.changes[..]));
        let puzzles = self.puzzles.values().map(|it| {
            let section = if it.keeper.is_some() { Section::Keeper } else { Section::Puzzle };
            (section, &it.def.id, &it.def.changes[..])
        });
        rooms.chain(objects).chain(items).chain(puzzles)
    }

    /// The details and the passages that go by this name.
    pub(super) fn text_parts(&self, name: &str) -> &[ClueText] {
        self.text_parts.get_or_init(|| clues::parts(self)).get(name).map_or(&[], Vec::as_slice)
    }

    /// The rooms where an interaction can be set off. With none, it does not matter where.
    pub fn sites<'a>(&'a self, interaction: &'a Interaction) -> &'a [Id] {
        let on = &interaction.on;
        let named = on.room.as_ref().or(on.enter.as_ref()).or(on.everyone_in.as_ref());
        match (named, on.target.as_deref().map(|id| (id, self.puzzles.get(id)))) {
            (Some(room), _) => std::slice::from_ref(room),
            (None, Some((id, _))) if self.objects.contains_key(id) => self.homes(id),
            (None, Some((_, Some(puzzle)))) => puzzle.room.as_slice(),
            (None, _) => &[],
        }
    }

    pub fn is_solved_by_effect(&self, puzzle: &str) -> bool {
        self.granted.contains(puzzle)
    }

    pub fn is_plain(&self) -> bool {
        self.header.theme == Theme::Plain
    }

    /// Whether entering this room completes the dungeon.
    pub fn ends_in(&self, room: &Id) -> bool {
        *room == self.header.goal
            || self.header.endings.iter().any(|ending| ending.room.as_ref() == Some(room))
    }

    /// Whether the item belongs in the party pack.
    pub fn is_key(&self, item: &str) -> bool {
        self.keys.contains(item)
    }

    pub fn is_sanctuary(&self, room: &str) -> bool {
        room == self.header.start || self.rooms.get(room).is_some_and(|room| room.sanctuary)
    }

    /// A name as it stands in a sentence: "the Sluice Gate", but "The Warden" and "Mimir's Well".
    pub fn the(&self, name: &str) -> String {
        let begins = |word: &str| {
            name.strip_prefix(word).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
        };
        let articles = ["The", "the", "A", "a", "An", "an"].into_iter();
        let complete =
            articles.chain(self.header.proper_names.iter().map(String::as_str)).any(begins);
        if complete { name.to_owned() } else { format!("the {name}") }
    }

    /// Whether a room's description, or the name of anything fixed in it, has this word.
    pub fn speaks_of(&self, room: &Room, word: &str) -> bool {
        let objects = room.objects.iter().filter_map(|id| self.objects.get(id)).map(|it| &it.name);
        let puzzles =
            self.puzzles_in(room).flat_map(|it| it.def.keywords.iter().chain([&it.def.name]));
        let texts = objects.chain(puzzles).chain(room.details.keys()).chain([&room.description]);
        let mut words = texts.flat_map(|text| text.split(|c: char| !c.is_alphanumeric()));
        word.eq_ignore_ascii_case("it") || words.any(|own| own.eq_ignore_ascii_case(word))
    }

    pub fn warden_name(&self) -> &str {
        self.header.warden_name.as_deref().unwrap_or("Rust Warden")
    }

    /// The places of the patrols whose routes have this room.
    pub fn patrols_through(&self, room: &str) -> &[usize] {
        self.beats.get(room).map_or(&[], Vec::as_slice)
    }

    pub fn has_coins(&self) -> bool {
        let entries = self.loot_tables.values().flat_map(|table| &table.entries);
        let mut purses =
            self.rewards.values().map(|it| it.currency).chain(entries.map(|it| it.currency));
        !self.is_plain() && purses.any(|coins| coins.is_some())
    }

    pub fn biome(&self, room: &Room) -> Biome {
        room.biome.or(self.header.biome).unwrap_or(Biome::Roots)
    }

    /// A multi-part puzzle, by either of its ids.
    pub fn multi_part(&self, id: &str) -> Option<&MultiPart> {
        self.multi_parts.get(self.masters.get(id).map_or(id, String::as_str))
    }

    /// The rooms that list an object, a trap or a hazard.
    pub fn homes(&self, thing: &str) -> &[Id] {
        self.homes.get(thing).map_or(&[], Vec::as_slice)
    }

    /// The puzzles and keepers of a room.
    pub fn puzzles_in<'a>(&'a self, room: &'a Room) -> impl Iterator<Item = &'a Puzzle> {
        room.puzzles.iter().chain(&room.npcs).filter_map(|id| self.puzzles.get(id))
    }

    pub fn reward(&self, id: Option<&Id>) -> Option<&Reward> {
        self.rewards.get(id?)
    }

    /// The name of a puzzle, a keeper or a multi-part puzzle.
    pub fn puzzle_name<'a>(&'a self, id: &'a str) -> &'a str {
        let name = self.puzzles.get(id).map(|puzzle| &puzzle.def.name);
        name.or_else(|| self.multi_part(id).map(|multi_part| &multi_part.name))
            .map_or(id, String::as_str)
    }

    pub fn room_name<'a>(&'a self, id: &'a str) -> &'a str {
        self.rooms.get(id).map_or(id, |room| &room.name)
    }
}

fn keeper_puzzle(npc: &Keeper) -> PuzzleDef {
    let npc = npc.clone();
    PuzzleDef {
        id: npc.id,
        name: npc.name,
        description: npc.description,
        changes: npc.changes,
        r#type: Some(Kind::Riddle),
        riddle_id: Some(npc.riddle_id),
        max_attempts: npc.max_wrong_answers,
        reward_id: npc.reward_id,
        prerequisite_puzzle_id: npc.prerequisite_puzzle_id,
        completion_effects: npc.completion_effects,
        keywords: npc.keywords,
        clues: npc.clues,
        image: npc.image,
        sound: npc.sound,
        hints: npc.hints,
        teaching: npc.teaching,
        solutions: npc.solutions,
        ..PuzzleDef::default()
    }
}

impl Puzzle {
    fn new(
        dungeon: &str,
        mut def: PuzzleDef,
        keeper: Option<Keeper>,
        riddles: &ById<RiddleDef>,
    ) -> Self {
        let riddle = def.riddle_id.as_ref().and_then(|id| riddles.get(id));
        def.difficulty = def.difficulty.or(riddle.and_then(|riddle| riddle.difficulty));
        let mechanism = mechanism_of(&def, riddle);
        let mut hints = riddle.map_or_else(Vec::new, |riddle| in_order(&riddle.hints));
        hints.extend(in_order(&def.hints));
        if def.has_hints == Some(false) || mechanism.as_ref().is_some_and(|m| m.kind().is_board()) {
            hints.clear();
        }
        Self {
            seed: seed_of(&[dungeon, &def.id]),
            dealt: OnceLock::new(),
            controls: OnceLock::new(),
            multi_parts: Vec::new(),
            room: None,
            def,
            keeper,
            mechanism,
            hints,
        }
    }

    /// Its mechanism before anyone has touched it. Dealing may take milliseconds, so it is done once.
    pub fn dealt(&self) -> Option<&MechanismState> {
        self.mechanism.as_ref().map(|it| self.dealt.get_or_init(|| it.deal(self.seed)))
    }

    pub fn controls(&self) -> Option<&Controls> {
        self.mechanism.as_ref().map(|it| self.controls.get_or_init(|| it.controls()))
    }

    /// `None` when attempts are not limited.
    pub fn max_attempts(&self) -> Option<u32> {
        let most = self.def.max_attempts.and_then(|most| u32::try_from(most).ok());
        most.filter(|&most| most > 0 && !self.is_for_a_crew())
    }

    pub fn is_for_a_crew(&self) -> bool {
        self.mechanism.as_ref().is_some_and(|mechanism| mechanism.kind().is_crew())
    }

    pub fn riddle(&self) -> Option<&Riddle> {
        if let Some(Mechanism::Riddle(riddle)) = &self.mechanism { Some(riddle) } else { None }
    }

    pub fn approach(&self, id: &str) -> Option<&Approach> {
        self.def.solutions.iter().find(|approach| approach.solution_id == id)
    }

    pub fn result_of(&self, approach: &Approach) -> ResultType {
        approach.result(self.mechanism.is_some())
    }
}

fn in_order(hints: &[Hint]) -> Vec<Hint> {
    let place = |(index, hint): (usize, &Hint)| {
        ((hint.order.unwrap_or(index as u32 + 1), index), hint.clone())
    };
    hints.iter().enumerate().map(place).collect::<BTreeMap<_, _>>().into_values().collect()
}

/// The mechanism that `type` names or, without a `type`, the one whose data is given.
fn mechanism_of(def: &PuzzleDef, riddle: Option<&RiddleDef>) -> Option<Mechanism> {
    let authored = |kind: Kind| match kind {
        Kind::Riddle => riddle.cloned().map(|riddle| {
            Mechanism::Riddle(Riddle {
                question: riddle.question,
                accepted_answers: riddle.accepted_answers,
                exact_accents: riddle.exact_accents,
                replies: riddle.replies,
                correct_message: riddle.correct_message,
                wrong_message: riddle.wrong_message,
            })
        }),
        _ => match def.mechanism(kind)? {
            Mechanism::Gauges(gauges) if gauges.crew => {
                Kind::CrewGauges.at(gauges.difficulty.unwrap_or(Difficulty::Easy))
            }
            mechanism => Some(mechanism),
        },
    };
    match def.r#type {
        Some(kind) => authored(kind).or_else(|| kind.at(Difficulty::Easy)),
        None => Kind::ALL.iter().find_map(|&kind| authored(kind)),
    }
}
