//! Who is where in a delve: its players, and its wardens.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::rules::character::{Build, CharacterId};
use crate::rules::{Id, Turn};
use crate::world::ObjectId;

/// Sorted by id.
pub type Roster = Arc<Vec<Arc<Companion>>>;

#[derive(Clone, Debug, PartialEq)]
pub struct Companion {
    pub(in crate::game) id: CharacterId,
    pub(in crate::game) name: String,
    pub(in crate::game) build: Build,
    pub(in crate::game) room: Id,
    pub(in crate::game) hp: u32,
    pub(in crate::game) max_hp: u32,
    pub(in crate::game) online: bool,
    pub(in crate::game) hidden: bool,
    pub(in crate::game) wanted_until: Turn,
    pub(in crate::game) holding: Option<ObjectId>,
    pub(in crate::game) away: bool,
    pub(in crate::game) is_in_crew: bool,
    pub(in crate::game) played: Option<Turn>,
    /// In a dungeon that waits for the party, they are waited for until this turn.
    pub(in crate::game) counts_until: Turn,
    /// Whom, and since when.
    pub(in crate::game) watching: Option<(CharacterId, u64)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Warden {
    pub id: u32,
    pub room: Id,
}
