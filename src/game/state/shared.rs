//! What the coordinator knows and every room may read.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Ledger;
use crate::rules::Id;
use crate::rules::character::{Build, CharacterId};

/// Cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct Shared {
    pub(in crate::game) ledger: Ledger,
    /// Sorted by id.
    pub(in crate::game) party: Arc<Vec<Arc<Companion>>>,
    pub(in crate::game) wardens: Arc<Vec<Warden>>,
    /// The alert level when this was shared, so that rooms notice it fall.
    pub(in crate::game) alert: u32,
}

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
    pub(in crate::game) holding: Option<Id>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Warden {
    pub id: u32,
    pub room: Id,
}

impl Shared {
    /// While it is, turns must not pass.
    pub fn is_paused(&self) -> bool {
        self.ledger.is_paused()
    }

    pub fn is_muted(&self, who: CharacterId) -> bool {
        self.ledger.is_muted(who)
    }

    pub fn is_finished(&self) -> bool {
        self.ledger.world.finished.is_some()
    }

    pub(in crate::game) fn companion(&self, who: CharacterId) -> Option<&Companion> {
        let place = self.party.binary_search_by_key(&who, |companion| companion.id).ok()?;
        Some(&self.party[place])
    }

    pub(in crate::game) fn online(&self) -> impl Iterator<Item = &Companion> {
        self.party.iter().map(Arc::as_ref).filter(|companion| companion.online)
    }

    pub(in crate::game) fn wardens_in<'a>(
        &'a self,
        room: &'a str,
    ) -> impl Iterator<Item = &'a Warden> {
        let repelled = &self.ledger.world.repelled;
        self.wardens
            .iter()
            .filter(move |warden| warden.room == room && !repelled.contains(&warden.id))
    }
}
