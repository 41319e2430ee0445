//! The numbers in `content/rules.json`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::builds::{Attribute, Build, Specialisation};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Tables {
    pub builds: BTreeMap<Build, BuildRow>,
    pub puzzle_legend: u32,
    pub first_milestone: u64,
    /// How much more each milestone costs than the one before.
    pub milestone_step: u64,
    pub max_attribute: u32,
    pub toolkit_charges: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BuildRow {
    pub summary: String,
    pub attributes: BTreeMap<Attribute, u32>,
    pub specialisation: Specialisation,
}

pub static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../content/rules.json"))
        .expect("content/rules.json is compiled in and read by every test")
});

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
