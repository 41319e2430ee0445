//! A delve that can be played, because its dungeon is in memory.

use std::sync::Arc;

use super::lookout::Lookout;
use crate::store::DelveId;
use crate::world::World;

/// A delve, and the dungeon as it was when the delve began.
#[derive(Clone)]
pub struct LoadedDelve {
    pub id: DelveId,
    pub world: Arc<World>,
    /// For a team's delve, its event's.
    pub lookout: Option<Arc<Lookout>>,
}
