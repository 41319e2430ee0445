//! What only the coordinator can know has happened.

use crate::game::state::Named;
use crate::game::view::Band;
use crate::world::{InteractionId, MultiPartId};

#[derive(Debug)]
pub enum DelveEvent {
    PartSolved {
        multi_part: MultiPartId,
        done: usize,
    },
    Completed(MultiPartId),
    BandChanged {
        from: Band,
        level: u32,
        /// Whose racket the wardens are making for.
        lurer: Option<String>,
    },
    /// An interaction that nobody set off.
    Happened(InteractionId),
    /// Someone whose seat was held has gone to another delve.
    SeatGivenUp(String),
    ClockStarted,
    TimeLeft {
        minutes: u32,
    },
    TimeRanOut,
    /// A secret has gone to a player, for the first time or `from` one who can no longer tell it.
    Entrusted {
        id: InteractionId,
        to: Named,
        from: Option<Named>,
    },
}
