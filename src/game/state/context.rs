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
    pub other_commands: Vec<OtherCommand>,
    /// The words for dungeons that the host does not offer: their ids, `daily` and the like.
    pub hidden: Vec<String>,
    pub media_key: MediaKey,
}

/// A command that the game never sees, for "did you mean".
#[derive(Clone, Copy, Debug)]
pub struct OtherCommand {
    pub name: &'static str,
    pub takes: Takes,
}

/// What must follow a command for it to be of any use.
#[derive(Clone, Copy, Debug)]
pub enum Takes {
    Nothing,
    Player,
    /// One of the room's, or nothing.
    Puzzle,
    Anything,
}

impl Tuning {
    /// False for a command that leads to a hidden dungeon.
    pub fn offers(&self, command: &str) -> bool {
        let mut words = command.split_whitespace();
        !words.any(|word| self.hidden.iter().any(|it| it.eq_ignore_ascii_case(word)))
    }

    /// How many turns it takes for this long to pass.
    pub fn turns_in(&self, seconds: u32) -> Turn {
        (f64::from(seconds) / self.turn_seconds).ceil() as Turn
    }

    pub fn media_url(&self, media: &Media) -> String {
        self.media_key.url(media)
    }
}
