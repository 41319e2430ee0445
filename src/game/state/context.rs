//! What the game is told of the world outside it: the time, and the host's settings.

use crate::rules::Turn;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Now {
    pub turn: Turn,
    /// Wall-clock time, for waits that must outlast a reconnect.
    pub millis: u64,
}

/// The host's settings that the game needs.
#[derive(Clone, Debug)]
pub struct Tuning {
    pub turn_seconds: f64,
    pub roll_seconds: f64,
    /// False lifts every per-player wait.
    pub waits: bool,
    /// The names of commands that the game never sees, for "did you mean".
    pub other_commands: Vec<&'static str>,
}
