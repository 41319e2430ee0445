//! Sessions, accounts and the tasks that run delves. Each part uses only those above it.

// Why a connection ends.
pub mod parting;
// What a session needs of a connection.
pub mod link;
// The host's settings.
pub mod options;
// Codes and tokens.
mod secrets;
// Taking a lock.
mod locks;
// The clocks.
mod time;
// What is counted.
mod metrics;
// Telling a player why not.
mod denial;
// Every command's help, and who may use it.
mod command_index;
// What the rooms of an event's teams pass on.
mod lookout;
// A delve with its dungeon.
mod loaded_delve;
// Rates.
mod throttle;
// Limits for each address and player, and banned addresses.
mod guards;
// The limit on wrong passwords and codes.
mod guesses;
// Hashing.
mod passwords;
// Storing talk.
mod scribe;
// The queue to one session.
mod outbox;
// Who is connected.
mod online;
// The dungeons on offer.
mod library;
// The tasks that drive rooms and delves.
mod stage;
// The events that this server holds.
mod contests;
// What every session shares.
mod hub;
// News of a delve that a player is not in.
mod tidings;
// Handing out media.
mod download;
// Moving delves to an edited pack.
mod revision;
// Running an event.
mod refereeing;
// A logged-in player.
mod session;
// From the greeting to a session.
mod login;
// The commands that no room handles.
mod commands;
// One connection's whole life.
mod attend;
// The page of metrics.
mod prometheus;
// Freeing delves that nobody can enter.
mod deserted;
// Backups and expiry.
mod housekeeping;
// Starting and stopping.
mod lifecycle;

#[cfg(test)]
mod tests;

pub use lifecycle::{Census, Server};
pub use options::Options;
pub use refereeing::{Console, PageError};
