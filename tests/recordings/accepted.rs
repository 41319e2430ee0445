//! The differences from a release that were made on purpose, each with its reason.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;

use crate::recording::Finding;

/// A version, which sorts by its numbers.
#[derive(Clone, Deserialize, PartialEq, PartialOrd)]
#[serde(from = "String")]
pub struct Release(Vec<u32>);

impl From<String> for Release {
    fn from(version: String) -> Self {
        Self(version.split('.').map(|number| number.parse().unwrap()).collect())
    }
}

/// It covers the differences that fit every field that it gives.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Accepted {
    pub reason: String,
    /// The release that made the change. Its own recordings, and later ones, have it already.
    since: Release,
    /// The only steps that it covers, as `SCRIPT:LINE`.
    steps: Option<Vec<String>>,
    /// How the command begins.
    typed: Option<String>,
    /// How the difference's place begins.
    at: Option<String>,
    /// Part of the old value.
    was: Option<String>,
    /// Part of the new value.
    now: Option<String>,
}

/// Lines that a release misread, and what it took each for. Today's server is sent the latter, so
/// that the games stay in step.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Retyped {
    #[expect(dead_code, reason = "it is for whoever reads the file")]
    reason: String,
    since: Release,
    /// By `SCRIPT:LINE`.
    lines: BTreeMap<String, String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Changes {
    #[serde(default)]
    pub difference: Vec<Accepted>,
    #[serde(default)]
    retyped: Vec<Retyped>,
}

impl Changes {
    pub fn load(path: &Path) -> Self {
        toml::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
    }

    pub fn retyped(&self, release: &Release, script: &str, line: usize) -> Option<&str> {
        let place = format!("{script}:{line}");
        self.retyped
            .iter()
            .filter(|it| *release < it.since)
            .find_map(|it| it.lines.get(&place))
            .map(String::as_str)
    }
}

impl Accepted {
    pub fn covers(
        &self,
        Finding { release, script, line, typed, difference, .. }: &Finding,
    ) -> bool {
        *release < self.since
            && self.steps.as_ref().is_none_or(|steps| steps.contains(&format!("{script}:{line}")))
            && self.typed.as_ref().is_none_or(|start| typed.starts_with(start))
            && self.at.as_ref().is_none_or(|start| difference.at.starts_with(start))
            && self.was.as_ref().is_none_or(|part| difference.was.contains(part))
            && self.now.as_ref().is_none_or(|part| difference.now.contains(part))
    }
}
