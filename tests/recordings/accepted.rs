//! The differences from a release that were made on purpose, each with its reason.

use std::path::Path;

use serde::Deserialize;

use crate::recording::Finding;

/// It covers the differences that fit every field that it gives.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Accepted {
    pub reason: String,
    /// How the command begins.
    typed: Option<String>,
    /// How the difference's place begins.
    at: Option<String>,
    /// Part of the old value.
    was: Option<String>,
    /// Part of the new value.
    now: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default)]
    difference: Vec<Accepted>,
}

impl Accepted {
    pub fn load(path: &Path) -> Vec<Self> {
        toml::from_str::<File>(&std::fs::read_to_string(path).unwrap()).unwrap().difference
    }

    pub fn covers(&self, Finding { typed, difference, .. }: &Finding) -> bool {
        self.typed.as_ref().is_none_or(|start| typed.starts_with(start))
            && self.at.as_ref().is_none_or(|start| difference.at.starts_with(start))
            && self.was.as_ref().is_none_or(|part| difference.was.contains(part))
            && self.now.as_ref().is_none_or(|part| difference.now.contains(part))
    }
}
