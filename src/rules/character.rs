//! Characters: what belongs to a player whichever delve they are in.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use super::builds::{Attribute, Build, Specialisation};
use super::tables::TABLES;

pub type CharacterId = uuid::Uuid;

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
    /// The same on each track, by its name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub track_stars: BTreeMap<String, BTreeMap<u32, u32>>,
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
            track_stars: BTreeMap::new(),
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
