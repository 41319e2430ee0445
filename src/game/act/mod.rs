//! What players do, and what happens to them. Each file adds methods to [`Scene`](super::scene::Scene).

mod approaches;
mod character;
mod company;
mod dangers;
mod effort;
mod fumbles;
mod guesses;
mod hints;
mod holds;
mod items;
mod looking;
mod menu;
mod movement;
mod moves;
mod objects;
mod openings;
mod orders;
mod recovery;
pub mod rolls;
pub mod solving;
mod studying;
mod talking;
mod timers;
mod traps;
pub mod trials;
