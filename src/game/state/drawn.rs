//! The map, the journal and the party as last drawn. They are large and much the same from
//! every room, so a delve's rooms share one copy of each, kept with what it was drawn from.

use std::sync::{Arc, Mutex, OnceLock};

use super::ledger::Ledger;
use super::roster::{Companion, Roster, Warden};
use crate::game::view::{CompanionView, MapRoom, Panel, Replacement, Shown};
use crate::rules::QuickMap;
use crate::rules::character::CharacterId;
use crate::world::{ObjectId, RoomId};

/// Only a cache: a room that finds it drawn from something else draws it again.
#[derive(Debug, Default)]
pub struct Drawn {
    pub map: Mutex<Option<DrawnMap>>,
    pub journal: Mutex<Option<(Ledger, Arc<Panel>)>>,
    pub party: Mutex<Option<Arc<DrawnParty>>>,
    pub map_patches: DrawnPatches<MapRoom>,
    pub party_patches: DrawnPatches<CompanionView>,
}

/// The latest patches to a list, each with what it replaces.
pub type DrawnPatches<T> = Mutex<Vec<(Vec<Replacement<T>>, Arc<Shown>)>>;

#[derive(Debug)]
pub struct DrawnMap {
    pub ledger: Ledger,
    /// The objects that were being held.
    pub held: Vec<ObjectId>,
    /// Every seen room's place on the grid.
    pub layout: Vec<(RoomId, [i32; 3])>,
    /// The same, by room.
    pub places: QuickMap<RoomId, [i32; 3]>,
    /// By their centres. A map that is shown whole has one.
    pub sheets: QuickMap<[i32; 3], MapSheet>,
}

/// The part of the map that is shown to those near one point.
#[derive(Debug)]
pub struct MapSheet {
    pub roster: Roster,
    pub wardens: Arc<Vec<Warden>>,
    pub rooms: Arc<[Arc<MapRoom>]>,
}

#[derive(Debug)]
pub struct DrawnParty {
    pub roster: Roster,
    /// One more than a panel lists, in its order.
    pub rows: Vec<DrawnCompanion>,
    /// Who is shown only to a viewer who is among the rest.
    pub spare: Option<CharacterId>,
}

/// Someone's row of the party, as each kind of viewer sees it.
#[derive(Clone, Debug)]
pub struct DrawnCompanion {
    pub companion: Arc<Companion>,
    pub from_afar: Arc<CompanionView>,
    /// For those in the same room who can help them.
    pub nearby: OnceLock<Arc<CompanionView>>,
    /// For those who can do nothing for them.
    pub idle: OnceLock<Arc<CompanionView>>,
}
