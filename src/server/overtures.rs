//! What one player has offered or asked of another. It outlasts a lost connection, but not a restart.

use std::collections::HashMap;
use std::mem::discriminant;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::locks::locked;
use crate::rules::character::CharacterId;
use crate::store::DelveId;

/// Nobody is asked twice by one person within this long.
const ASKING_PAUSE: Duration = Duration::from_secs(60);
const KEPT_FOR: Duration = Duration::from_secs(24 * 3600);
const MOST_TO_ONE_PLAYER: usize = 20;

pub struct Overture {
    pub from: CharacterId,
    pub at: Instant,
    pub kind: OvertureKind,
}

pub enum OvertureKind {
    Invitation {
        code: String,
    },
    /// From someone who was then in this delve.
    Request(Option<DelveId>),
    /// They were let back into a delve while they were away.
    Readmission {
        by: String,
    },
}

/// By whom they are to, oldest first.
#[derive(Default)]
pub struct Overtures(Mutex<HashMap<CharacterId, Vec<Overture>>>);

impl Overtures {
    /// It replaces any other between the two. False if they were asked the same a moment ago.
    pub fn put(&self, to: CharacterId, from: CharacterId, kind: OvertureKind) -> bool {
        let earlier = self.take(to, |it| it.from == from);
        let recent = earlier.filter(|it| {
            discriminant(&it.kind) == discriminant(&kind) && it.at.elapsed() < ASKING_PAUSE
        });
        let mut all = locked(&self.0);
        // Sweeping only when the table would grow keeps the usual call quick.
        if all.len() == all.capacity() {
            all.retain(|_, theirs| theirs.iter().any(|it| it.at.elapsed() < KEPT_FOR));
        }
        let theirs = all.entry(to).or_default();
        theirs.drain(..theirs.len().saturating_sub(MOST_TO_ONE_PLAYER - 1));
        let at = recent.as_ref().map_or_else(Instant::now, |it| it.at);
        theirs.push(Overture { from, at, kind });
        recent.is_none()
    }

    pub fn take(&self, to: CharacterId, wanted: impl Fn(&Overture) -> bool) -> Option<Overture> {
        let mut all = locked(&self.0);
        let theirs = all.get_mut(&to)?;
        theirs.retain(|it| it.at.elapsed() < KEPT_FOR);
        let place = theirs.iter().position(wanted)?;
        Some(theirs.remove(place))
    }
}
