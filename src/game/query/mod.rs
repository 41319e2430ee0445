//! Read-only questions about a room: what is in reach, what is open or locked, and why.

pub mod approaches;
pub mod company;
pub mod crews;
pub mod dangers;
mod here;
pub mod interactions;
pub mod objects;
pub mod patrols;
pub mod puzzles;
pub mod reach;
pub mod things;
pub mod trials;
pub mod ways;

pub use here::Here;
