//! Runehold, a multiplayer puzzle-dungeon server. The library offers one function, [`run`].
//!
//! A module uses only those declared above it; `docs/architecture.md` has the map.

mod rules;

mod content;

mod game;

mod forge;

mod render;

mod store;

mod server;

mod net;

mod cli;

#[cfg(any(test, feature = "fuzzing"))]
#[doc(hidden)]
pub mod fuzzing;

pub use cli::run;
