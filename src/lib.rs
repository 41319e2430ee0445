//! Runehold, a multiplayer puzzle-dungeon server. The library offers one function, [`run`].
//!
//! A module uses only those declared above it; `docs/architecture.md` has the map.

mod rules;

mod mechanisms;

mod content;

mod world;

mod game;

mod scheduler;

mod prover;

mod generator;

mod contest;

mod render;

mod store;

mod server;

mod net;

mod cli;

#[cfg(any(test, feature = "fuzzing"))]
#[doc(hidden)]
pub mod fuzzing;

#[cfg(feature = "benchmarks")]
#[doc(hidden)]
pub mod benchmarks;

pub use cli::run;
