//! What the game is told of the world outside it: the time, and the host's settings.

use crate::content::format::Media;
use crate::content::media::MediaKey;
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
    pub media_key: MediaKey,
}

impl Tuning {
    /// How many turns it takes for this long to pass.
    pub fn turns_in(&self, seconds: u32) -> Turn {
        (f64::from(seconds) / self.turn_seconds).ceil() as Turn
    }

    pub fn media_url(&self, media: &Media) -> String {
        self.media_key.url(media)
    }
}
