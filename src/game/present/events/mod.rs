//! Each kind of event in words, for each of those who learn of it.

pub mod company;
mod crew_refusals;
pub mod crews;
pub mod danger;
pub mod delve;
mod follow_ups;
pub mod growth;
pub mod handling;
pub mod leading;
mod moves;
pub mod refusals;
pub mod rolling;
pub mod sharing;
pub mod solving;
pub mod staging;
pub mod stealth;
pub mod trade;
pub mod trials;
mod unclear;
