//! The insights in `content/generator/insights/`, whose fields `docs/generator.md` explains.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::ingredients::{data, read};

pub static LORE: LazyLock<Lore> = LazyLock::new(|| {
    let files: [Kinds; 4] = [
        read!("insights/numbers.toml"),
        read!("insights/twists.toml"),
        read!("insights/words.toml"),
        read!("insights/shapes.toml"),
    ];
    Lore {
        kinds: files.into_iter().flat_map(|file| file.kinds).collect(),
        ..read!("insights/dressing.toml")
    }
});

data! {
    Lore {
        #[serde(skip)]
        kinds: Vec<InsightKind>,
        motifs: Vec<String>,
        marks: Vec<String>,
        signatures: Vec<String>,
        people: Vec<Person>,
        elsewhere: String,
        rests: Vec<String>,
        finales: Vec<Finale>,
    }
    Finale { taking: Taking, scene: Scene }
    Kinds { kinds: Vec<InsightKind> }
    Person { name: String, look: String, greeting: String, otherwise: String, chat: String }

    InsightKind {
        name: String,
        trick: Trick,
        #[serde(default)]
        has_rule: bool,
        /// The first teaches it, and the second varies it.
        scenes: [Scene; 2],
        #[serde(default)]
        words: Vec<String>,
        #[serde(default)]
        sets: Vec<WordSet>,
        #[serde(default)]
        sign: String,
        #[serde(default)]
        subtle_signs: Vec<String>,
        #[serde(default)]
        undoing: String,
        #[serde(default)]
        reply: String,
    }
    WordSet {
        #[serde(default)]
        key: String,
        these: Vec<String>,
        #[serde(default)]
        those: Vec<String>,
    }
    Scene {
        noun: String,
        lock: String,
        #[serde(default)]
        tell: String,
        nudge: String,
        method: String,
        #[serde(default)]
        reply: String,
        clues: Vec<ClueText>,
        #[serde(default)]
        signs: BTreeMap<char, Vec<String>>,
        #[serde(default)]
        sign: String,
        #[serde(default)]
        labels: Vec<Label>,
        #[serde(default)]
        flipped: bool,
    }
    Label {
        name: String,
        #[serde(default)]
        look: String,
        #[serde(default)]
        text: String,
    }
    ClueText {
        how: Vehicle,
        #[serde(default)]
        text: String,
        #[serde(default)]
        each: bool,
        #[serde(default)]
        names: Vec<String>,
        #[serde(default)]
        look: String,
        #[serde(default)]
        verbs: Vec<String>,
    }
}

/// How a scene's variable parts are drawn, and what answer they make.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Trick {
    Signs,
    FalseZero,
    Link,
    Sorting,
    Stages,
    Route,
    Shape,
    Overlay,
    UpsideDown,
    Backwards,
    Slipped,
    Shortfall,
}

/// How a finale's answer comes from earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Taking {
    /// How many of a motif are shown is which place to take.
    Count,
    /// The other digits are shown, out of order.
    Absent,
    /// The first of the first, the second of the second, and so on.
    Diagonal,
    Sum,
}

/// What carries a clue.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Vehicle {
    /// A sentence of a room's description, and a detail.
    Scenery,
    Writing,
    /// An object that gives it up to one of the clue's verbs.
    Deed,
    /// Someone to ask.
    Talk,
}

impl Trick {
    /// Whether it changes digits that have been read, and so can be laid over another.
    pub fn is_twist(self) -> bool {
        matches!(self, Self::UpsideDown | Self::Backwards | Self::Slipped | Self::Shortfall)
    }

    /// The digits that it can be done to.
    pub fn takes(self) -> &'static str {
        match self {
            Self::UpsideDown => "01689",
            Self::Slipped => "01234567",
            Self::Shortfall => "12346789",
            Self::FalseZero => "123456789",
            _ => "0123456789",
        }
    }
}

impl InsightKind {
    /// The digits that one of its scenes can stand for, and that all these twists can be done to.
    pub fn digits(&self, scene: &Scene, twists: &[&Self]) -> Vec<char> {
        let tricks = || twists.iter().map(|it| it.trick).chain([self.trick]);
        let has_sign = |digit| {
            self.trick == Trick::FalseZero
                || self.trick.is_twist()
                || scene.signs.contains_key(&digit)
        };
        ('0'..='9')
            .filter(|&digit| has_sign(digit) && tricks().all(|it| it.takes().contains(digit)))
            .collect()
    }
}
