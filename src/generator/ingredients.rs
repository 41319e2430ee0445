//! The tables and prose in `content/generator/`, where each file explains its own fields.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use indexmap::IndexMap;
use serde::Deserialize;

use crate::content::format::{Approach, Archetype, Biome, Category, Hazard, Item, Object, Trap};
use crate::mechanisms::{Difficulty, riddle::Reply};
use crate::rules::dice::Formula;

pub struct Ingredients {
    pub balance: Balance,
    pub templates: Vec<Template>,
    pub barriers: BTreeMap<Category, Vec<Barrier>>,
    pub controls: BTreeMap<PuzzleForm, Vec<ControlText>>,
    pub riddles: Vec<RiddleText>,
    pub props: Props,
    pub biomes: BTreeMap<Biome, BiomeText>,
}

macro_rules! read {
    ($file:literal) => {
        crate::rules::from_toml(include_str!(concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/content/generator/",
            $file
        )))
        .expect(concat!($file, " is compiled in and read by every generator test"))
    };
}

pub(super) use read;

pub static INGREDIENTS: LazyLock<Ingredients> = LazyLock::new(|| {
    let (Templates { templates }, Riddles { riddles }) =
        (read!("approaches.toml"), read!("riddles.toml"));
    let Subtypes { subtypes } = read!("barriers.toml");
    let mut barriers = BTreeMap::<_, Vec<_>>::new();
    for Subtype { category, forms, barriers: own } in subtypes.into_values() {
        let own = own.into_iter().map(|barrier| Barrier { forms: forms.clone(), ..barrier });
        barriers.entry(category).or_default().extend(own);
    }
    Ingredients {
        balance: read!("tables.toml"),
        templates,
        barriers,
        controls: read!("controls.toml"),
        riddles,
        props: read!("props.toml"),
        biomes: BTreeMap::from([
            (Biome::Roots, read!("biomes/roots.toml")),
            (Biome::Muspelheim, read!("biomes/muspelheim.toml")),
            (Biome::Niflheim, read!("biomes/niflheim.toml")),
            (Biome::Alfheim, read!("biomes/alfheim.toml")),
            (Biome::Jotunheim, read!("biomes/jotunheim.toml")),
        ]),
    }
});

/// Declares structs that refuse a misspelt field.
macro_rules! data {
    ($($(#[$meta:meta])* $name:ident { $($(#[$note:meta])* $field:ident: $type:ty),+ $(,)? })+) => {$(
        $(#[$meta])*
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $name { $($(#[$note])* pub $field: $type),+ }
    )+};
}

pub(super) use data;

data! {
    Balance {
        weights: BTreeMap<RoomKind, BTreeMap<Category, u32>>,
        modifiers: BTreeMap<Biome, BTreeMap<Category, i32>>,
        approaches: BTreeMap<Category, Vec<Archetype>>,
        tiers: Vec<Tier>,
    }
    Tier {
        name: String,
        crew: Vec<Difficulty>,
        code: usize,
        tells: usize,
        subtle: bool,
        busywork: usize,
        twists: [usize; 2],
        primary: [u32; 2],
        alternative: [u32; 2],
        bypass: [u32; 2],
        check: u32,
        attempts: i32,
        things: usize,
        dials: usize,
        digits: usize,
        grid: [usize; 2],
        valves: usize,
        stages: usize,
        timer: u32,
        series: [usize; 2],
        shift: u32,
        mirrored: bool,
        board: Difficulty,
        /// Whether arrows point all four ways.
        four_way: bool,
        riddles: [i32; 2],
        damage: Formula,
        coins: Formula,
    }
    Templates { templates: Vec<Template> }
    Template {
        fits: Vec<Trait>,
        only: Option<Trait>,
        dc: [u32; 2],
        #[serde(default)]
        other_hints: Vec<String>,
        approach: Approach,
    }
    Subtypes { subtypes: IndexMap<String, Subtype> }
    Subtype { category: Category, forms: Vec<PuzzleForm>, barriers: Vec<Barrier> }
    /// What stands in the way.
    Barrier {
        name: String,
        traits: Vec<Trait>,
        text: String,
        works: String,
        opens: String,
        #[serde(default)]
        not_in: Vec<Biome>,
        /// Its subtype's.
        #[serde(skip)]
        forms: Vec<PuzzleForm>,
    }
    /// What a player works to move a barrier.
    ControlText {
        text: String,
        noun: String,
        #[serde(default)]
        things: Vec<String>,
        #[serde(default)]
        partners: Vec<String>,
        #[serde(default)]
        step: String,
    }
    Riddles { riddles: Vec<RiddleText> }
    RiddleText {
        level: i32,
        question: String,
        answers: Vec<String>,
        hints: [String; 2],
        #[serde(default)]
        replies: IndexMap<String, String>,
    }
    Props {
        watchwords: Vec<String>,
        makers: Vec<String>,
        place_names: [Vec<String>; 2],
        bolt_stuffs: Vec<String>,
        bolted: Vec<String>,
        powered: Vec<String>,
        fastenings: Vec<String>,
        optional: Vec<String>,
        solved: Vec<String>,
        caches: Vec<String>,
        supplies: Vec<Item>,
        notes: Vec<Object>,
        chests: Vec<Object>,
        secrets: Vec<Object>,
        holds: Vec<Object>,
        shortcuts: Vec<Shortcut>,
        stopcocks: Vec<Object>,
        traps: Vec<Trap>,
    }
    Shortcut { door: Object, lever: Object }
    /// One biome's prose.
    BiomeText {
        metals: Vec<String>,
        crust: String,
        peril: String,
        warden: String,
        epithets: Vec<String>,
        moods: Vec<String>,
        quests: Vec<Quest>,
        starts: Vec<RoomText>,
        way_home: RoomText,
        sanctuaries: Vec<RoomText>,
        rooms: Vec<RoomText>,
        keepers: Vec<KeeperText>,
        hazards: Vec<Hazard>,
        relics: Vec<Item>,
    }
    /// Why the party has come, and how it ends.
    Quest {
        title: String,
        intro: String,
        finale: String,
        finale_text: String,
        parts: [String; 3],
        opens: String,
        goal: RoomText,
        deed: Deed,
        ending: String,
    }
    /// What the party came to do, and the thing that it is done to.
    Deed { name: String, look: String, verbs: Vec<String>, text: String }
    RoomText {
        name: String,
        #[serde(default)]
        kind: RoomKind,
        text: String,
        details: IndexMap<String, String>,
    }
    KeeperText { name: String, text: String, greeting: String, yields: String }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum RoomKind {
    EntryHall,
    Corridor,
    #[default]
    Chamber,
    Vault,
    Workshop,
}

/// What about a barrier lets an approach work on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Trait {
    Door,
    Debris,
    Barrier,
    Lock,
    Mechanism,
    Gap,
    Vent,
    Trap,
    Electronics,
    Power,
    Hazard,
    Runes,
    Keeper,
    Sequence,
    Obstacle,
    Passage,
}

/// A mechanism, with the four forms of logic told apart, or the lack of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PuzzleForm {
    Sequence,
    Combination,
    Pattern,
    Cipher,
    Matching,
    Arrangement,
    Series,
    Riddle,
    Gauges,
    Arrow,
    Spiral,
    Jigsaw,
    Circuit,
    Minefield,
    Towers,
    Lamps,
    Pilot,
    Manual,
    Oracles,
    CrewGauges,
    Obstacle,
}

impl PuzzleForm {
    /// Those that barriers name.
    #[cfg(test)]
    pub const MECHANISMS: &'static [Self] = &[
        Self::Sequence,
        Self::Combination,
        Self::Pattern,
        Self::Cipher,
        Self::Matching,
        Self::Arrangement,
        Self::Series,
        Self::Riddle,
        Self::Gauges,
        Self::Arrow,
        Self::Spiral,
        Self::Jigsaw,
    ];

    /// The one whose barriers suit it, among those that barriers name.
    pub fn housed_like(self) -> Self {
        match self {
            Self::Circuit | Self::Pilot => Self::Arrow,
            Self::Minefield | Self::Lamps => Self::Pattern,
            Self::Towers => Self::Arrangement,
            Self::Manual => Self::Sequence,
            Self::Oracles => Self::Riddle,
            Self::CrewGauges => Self::Gauges,
            other => other,
        }
    }
}

impl RiddleText {
    pub fn replies(&self) -> Vec<Reply> {
        let reply = |(answers, text): (&String, &String)| Reply {
            answers: answers.split(", ").map(str::to_owned).collect(),
            text: text.clone(),
        };
        self.replies.iter().map(reply).collect()
    }
}

impl Balance {
    /// In the order of [`Category::ALL`].
    pub fn category_weights(&self, room: RoomKind, biome: Biome) -> Vec<u32> {
        let weight = |category| {
            let modifier = self.modifiers[&biome].get(category).copied().unwrap_or(0);
            self.weights[&room][category].saturating_add_signed(modifier)
        };
        Category::ALL.iter().map(weight).collect()
    }
}
