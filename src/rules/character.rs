//! Characters: what belongs to a player whichever delve they are in.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::spelling::spelled_enum;
use super::tables::TABLES;

pub type CharacterId = uuid::Uuid;

spelled_enum! {
    Attribute, "an attribute" {
        Might = "MIGHT" | "Strength",
        Finesse = "FINESSE" | "Dexterity" | "Agility",
        Wits = "WITS" | "Intelligence",
        Will = "WILL" | "Wisdom",
        Sturdiness = "STURDINESS" | "Fortitude" | "Constitution",
    }
}

spelled_enum! {
    Build, "a build" {
        Warrior = "Warrior",
        Duelist = "Duelist" | "Duellist",
        Scholar = "Scholar",
        Mystic = "Mystic",
        Ranger = "Ranger",
        Tank = "Tank",
    }
}

spelled_enum! {
    Specialisation, "a specialisation" {
        Holmgangr = "Hólmgangr",
        ScrapTinker = "Scrap-Tinker" | "Tinker",
        RuneSinger = "Rune-Singer" | "Singer",
        RuinStalker = "Ruin-Stalker" | "Stalker",
        VoidTouched = "Void-Touched" | "Void",
    }
}

impl Build {
    pub fn attribute(self, attribute: Attribute) -> u32 {
        TABLES.builds[&self].attributes[&attribute]
    }

    pub fn specialisation(self) -> Specialisation {
        TABLES.builds[&self].specialisation
    }

    /// One line for someone choosing a build.
    pub fn summary(self) -> &'static str {
        &TABLES.builds[&self].summary
    }
}

impl Specialisation {
    /// What its Bypass approaches roll.
    pub fn attribute(self) -> Attribute {
        match self {
            Self::Holmgangr => Attribute::Might,
            Self::ScrapTinker => Attribute::Wits,
            Self::RuneSinger | Self::VoidTouched => Attribute::Will,
            Self::RuinStalker => Attribute::Finesse,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Character {
    pub id: CharacterId,
    pub name: String,
    pub build: Build,
    pub specialisation: Specialisation,
    #[serde(default)]
    pub legend: u64,
    /// Points bought with milestones.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub raised: BTreeMap<Attribute, u32>,
    /// Stars on each level of the trial ladder.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub stars: BTreeMap<u32, u32>,
    #[serde(default)]
    pub record: Record,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    pub solved: u64,
    pub gone_round: u64,
    pub riddles_answered: u64,
    pub wrong_answers: u64,
    pub fumbles: u64,
}

impl Character {
    pub fn new(id: CharacterId, name: &str, build: Build) -> Self {
        Self {
            id,
            name: name.to_owned(),
            build,
            specialisation: build.specialisation(),
            legend: 0,
            raised: BTreeMap::new(),
            stars: BTreeMap::new(),
            record: Record::default(),
        }
    }

    pub fn attribute(&self, attribute: Attribute) -> u32 {
        self.build.attribute(attribute) + self.raised.get(&attribute).unwrap_or(&0)
    }

    pub fn max_hp(&self) -> u32 {
        50 + 10 * self.attribute(Attribute::Sturdiness)
    }

    /// Milestones reached, and the Legend at which the next one comes.
    pub fn milestones(&self) -> (u32, u64) {
        let (mut reached, mut cost) = (0, TABLES.first_milestone);
        let mut next = cost;
        while self.legend >= next {
            reached += 1;
            cost += TABLES.milestone_step;
            next += cost.max(1);
        }
        (reached, next)
    }

    /// Attribute points earned and not yet spent.
    pub fn points(&self) -> u32 {
        self.milestones().0.saturating_sub(self.raised.values().sum())
    }
}
