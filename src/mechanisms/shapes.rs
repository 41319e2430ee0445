//! The derives that every mechanism's data, state and view share.

use serde::{Deserialize, Deserializer};

/// Declares what authors write. Doc comments become the editors' JSON Schema.
macro_rules! authored {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[serde(rename_all = "camelCase")]
        $item
    )*};
}

/// Declares what is saved with a delve.
macro_rules! stored {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "camelCase", default)]
        $item
    )*};
}

pub(super) use {authored, stored};

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub fn yes() -> bool {
    true
}

pub fn is_yes(value: &bool) -> bool {
    *value
}

/// Text, or a number written without quotes.
#[derive(Deserialize, schemars::JsonSchema)]
#[serde(untagged, expecting = "text or a number")]
pub enum Term {
    Text(String),
    Whole(i64),
    Fraction(f64),
}

impl From<Term> for String {
    fn from(term: Term) -> Self {
        match term {
            Term::Text(text) => text,
            Term::Whole(number) => number.to_string(),
            Term::Fraction(number) => number.to_string(),
        }
    }
}

pub fn term<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    Term::deserialize(from).map(String::from)
}

pub fn terms<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<String>, D::Error> {
    Ok(Vec::<Term>::deserialize(from)?.into_iter().map(String::from).collect())
}
