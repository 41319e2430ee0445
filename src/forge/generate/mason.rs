//! The state of a dungeon under construction, and its bare rooms.

use std::collections::{BTreeMap, BTreeSet};

use super::deck::{Deck, Register, fill, words};
use super::furnish::Guard;
use super::layout::{Plan, Role, Way};
use super::library::{
    Barrier, Control, Form, LIBRARY, Place, Quest, Riddle, RoomKind, Setting, Shortcut, Speaker,
    Tier,
};
use crate::content::format::{
    Biome, Category, Exit, Hazard, Header, Item, Object, Offer, Pack, Room, Stack, Trap,
};
use crate::rules::Id;
use crate::rules::dice::Dice;
use crate::rules::text::capitalise;

pub struct Mason {
    pub dice: Dice,
    pub stars: u32,
    pub tier: &'static Tier,
    pub biome: Biome,
    pub setting: &'static Setting,
    pub quest: &'static Quest,
    pub pack: Pack,
    pub decks: Decks,
    /// One for each of the pack's rooms.
    pub plots: Vec<Plot>,
    /// What the approaches made since the last delivery will use up.
    pub wanted: Vec<Id>,
    names: Register,
    ids: Register,
}

/// What the pack does not record about a room.
pub struct Plot {
    pub kind: RoomKind,
    /// Every word that already names something here.
    words: BTreeSet<String>,
}

impl Plot {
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

pub struct Decks {
    pub forms: Deck<Form>,
    pub barriers: BTreeMap<Category, Deck<Barrier>>,
    pub controls: BTreeMap<Form, Deck<Control>>,
    pub riddles: Deck<Riddle>,
    pub keepers: Deck<Speaker>,
    pub watchwords: Deck<String>,
    pub pointers: Deck<String>,
    pub key_stuffs: Deck<String>,
    pub caches: Deck<String>,
    pub notes: Deck<Object>,
    pub chests: Deck<Object>,
    pub secrets: Deck<Object>,
    pub holds: Deck<Object>,
    pub shortcuts: Deck<Shortcut>,
    pub guards: Deck<Guard>,
    pub traps: Deck<Trap>,
    pub hazards: Deck<Hazard>,
    pub relics: Deck<Item>,
}

impl Decks {
    fn new(setting: &'static Setting) -> Self {
        let props = &LIBRARY.props;
        Self {
            forms: Deck::new(Form::MECHANISMS),
            barriers: LIBRARY.barriers.iter().map(|(&key, all)| (key, Deck::new(all))).collect(),
            controls: LIBRARY.controls.iter().map(|(&key, all)| (key, Deck::new(all))).collect(),
            riddles: Deck::new(&LIBRARY.riddles),
            keepers: Deck::new(&setting.keepers),
            watchwords: Deck::new(&props.watchwords),
            pointers: Deck::new(&props.pointers),
            key_stuffs: Deck::new(&props.key_stuffs),
            caches: Deck::new(&props.caches),
            notes: Deck::new(&props.notes),
            chests: Deck::new(&props.chests),
            secrets: Deck::new(&props.secrets),
            holds: Deck::new(&props.holds),
            shortcuts: Deck::new(&props.shortcuts),
            guards: Deck::new(Guard::ALL),
            traps: Deck::new(&props.traps),
            hazards: Deck::new(&setting.hazards),
            relics: Deck::new(&setting.relics),
        }
    }
}

impl Mason {
    pub fn new(mut dice: Dice, stars: u32, biome: Biome) -> Self {
        let setting = &LIBRARY.biomes[&biome];
        Self {
            quest: Deck::new(&setting.quests).draw(&mut dice),
            dice,
            stars,
            tier: &LIBRARY.tables.tiers[stars as usize - 1],
            biome,
            setting,
            pack: Pack::default(),
            decks: Decks::new(setting),
            plots: Vec::new(),
            wanted: Vec::new(),
            names: Register::default(),
            ids: Register::default(),
        }
    }

    pub fn build(mut self, plan: &Plan, word: &str) -> Pack {
        self.reserve_supplies();
        self.raise_rooms(&plan.rooms);
        for &way in &plan.ways {
            self.open_way(way);
        }
        self.fill_wards(&plan.wards);
        self.list_supplies();
        self.pack.dungeon = self.header(word);
        self.pack
    }

    fn header(&self, word: &str) -> Header {
        let (rooms, quest) = (&self.pack.rooms, self.quest);
        let place = capitalise(word);
        let slots = [("place", place.as_str())];
        let (size, tier) = (rooms.len(), &self.tier.name);
        Header {
            id: word.to_owned(),
            name: fill(&quest.title, &slots),
            start: rooms[0].id.clone(),
            goal: rooms[size - 1].id.clone(),
            description: format!("{}, {size} rooms, tier {} ({tier}).", self.biome, self.stars),
            biome: Some(self.biome),
            intro: Some(fill(&quest.intro, &slots)),
            ending: Some(fill(&quest.ending, &slots)),
            offers: self.offers(),
            warden_name: Some(self.setting.warden.clone()),
            proper_names: Vec::new(),
        }
    }

    fn offers(&self) -> Vec<Offer> {
        let tiers = (self.stars..=LIBRARY.tables.tiers.len() as u32)
            .zip(["Another like it", "A harder one"]);
        let offer = |(tier, text): (u32, &str)| Offer {
            text: text.to_owned(),
            command: format!("delve new random tier {tier}"),
        };
        tiers.map(offer).collect()
    }

    fn raise_rooms(&mut self, roles: &[Role]) {
        let setting = self.setting;
        let mut places = Deck::new(&setting.rooms);
        let mut sanctuaries = Deck::new(&setting.sanctuaries);
        let mut moods = Deck::new(&setting.moods);
        for &role in roles {
            let dice = &mut self.dice;
            let place = match role {
                Role::Start => Deck::new(&setting.starts).draw(dice),
                Role::Goal => &self.quest.goal,
                Role::Sanctuary => sanctuaries.draw(dice),
                Role::Entry => places.best(dice, |place| place.kind == RoomKind::EntryHall),
                Role::Vault => places.best(dice, |place| place.kind == RoomKind::Vault),
                Role::Plain => {
                    // Entry halls are kept for entries, and most vaults for treasure.
                    let any = dice.below(3) == 0;
                    places.best(dice, |place| match place.kind {
                        RoomKind::EntryHall => false,
                        RoomKind::Vault => any,
                        _ => true,
                    })
                }
            };
            let mut room = self.room(place);
            if room.name != place.name {
                room.description = format!("{} {}", place.text, moods.draw(&mut self.dice));
            }
            room.sanctuary = matches!(role, Role::Start | Role::Sanctuary);
            self.pack.rooms.push(room);
        }
    }

    fn room(&mut self, place: &Place) -> Room {
        let mut plot = Plot::new(place.kind);
        place.details.keys().for_each(|name| plot.claim(name));
        self.plots.push(plot);
        let (id, name) = self.christen(&place.name);
        let (description, details) = (place.text.clone(), place.details.clone());
        Room { id, name, description, details, ..Room::default() }
    }

    fn open_way(&mut self, Way { from, to, direction }: Way) {
        for (here, there, direction) in [(from, to, direction), (to, from, direction.opposite())] {
            let exit = Exit { to: self.pack.rooms[there].id.clone(), ..Exit::default() };
            self.pack.rooms[here].exits.insert_sorted(direction, exit);
        }
    }

    pub fn exit(&mut self, way: Way) -> &mut Exit {
        self.pack.rooms[way.from].exits.entry(way.direction).or_default()
    }

    /// An id and a name that nothing else in the dungeon has.
    pub fn christen(&mut self, plain: &str) -> (Id, String) {
        let name = self.names.name(plain, &self.setting.epithets);
        (self.id(&name), name)
    }

    pub fn id(&mut self, name: &str) -> Id {
        self.ids.id(name)
    }

    /// Prose with the biome's words and these filled in.
    pub fn flavour(&self, text: &str, slots: &[(&str, &str)]) -> String {
        let Setting { metal, crust, peril, .. } = self.setting;
        let own = [("metal", metal.as_str()), ("crust", crust), ("peril", peril)];
        fill(text, &[&own, slots].concat())
    }

    /// Fixes an object in a room under an id of its own.
    pub fn install(&mut self, room: usize, mut object: Object) -> Id {
        object.id = self.id(&object.name);
        self.plots[room].claim(&object.name);
        self.pack.rooms[room].objects.push(object.id.clone());
        let id = object.id.clone();
        self.pack.objects.push(object);
        id
    }

    pub fn room_name(&self, room: usize) -> &str {
        &self.pack.rooms[room].name
    }
}

pub fn one(id: &str) -> Stack {
    Stack { id: id.to_owned(), quantity: None }
}
