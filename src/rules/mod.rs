//! Dice, odds, characters and text. No I/O and no clock.

mod builds;
pub mod character;
pub mod dice;
pub mod grammar;
pub mod layout;
pub mod mural;
pub mod names;
pub mod odds;
pub mod party_names;
pub mod runes;
pub mod spelling;
pub mod tables;
pub mod text;
pub mod typing;
pub mod vocabulary;
pub mod week;

/// The id of something in a pack.
pub type Id = String;

/// For tables that every command looks in, and that players cannot add to.
pub type QuickMap<K, V> = std::collections::HashMap<K, V, foldhash::fast::RandomState>;

pub type QuickSet<T> = std::collections::HashSet<T, foldhash::fast::RandomState>;

/// A pack's entries, in the order written.
pub type ById<T> = indexmap::IndexMap<Id, T, foldhash::fast::RandomState>;

/// A count of turns since a delve began. Timers are stored as the turn they end on.
pub type Turn = u64;

/// Declares types that go to clients as camelCase JSON, with TypeScript made from them in tests.
macro_rules! wire {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, Hash, serde::Serialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[serde(rename_all = "camelCase")]
        $item
    )*};
}
pub(crate) use wire;

/// It goes by way of a JSON value, as TOML's own reader is slow to compile for each type.
pub fn from_toml<T: serde::de::DeserializeOwned>(
    text: &str,
) -> Result<T, Box<dyn std::error::Error>> {
    Ok(serde_json::from_value(toml::from_str(text)?)?)
}
