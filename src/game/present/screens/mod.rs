//! The state of the game as one viewer sees it.

mod approach;
mod bearings;
mod clues;
pub mod crew;
mod everyday;
pub mod examine;
pub mod journal;
pub mod ladder;
pub mod map;
pub mod party;
mod patrols;
pub mod player;
pub mod prompts;
pub mod puzzle;
pub mod recap;
pub mod room;
pub mod shop;
pub mod things;
pub mod topics;
