//! What only the coordinator can know has happened.

use crate::game::view::Band;
use crate::world::MultiPartId;

#[derive(Debug)]
pub enum DelveEvent {
    PartSolved { multi_part: MultiPartId, done: usize },
    Completed(MultiPartId),
    BandChanged { from: Band, level: u32 },
}
