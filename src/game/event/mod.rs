//! What happens in the game, as data. Rules make events, and only `present` puts them into words.
//!
//! An event holds whatever may have changed again by the time that it is told, such as a total
//! of hit points. Its only text is an author's or a player's own.

mod company;
mod danger;
mod delve;
mod follow_up;
mod growth;
mod handling;
mod leading;
mod refusal;
mod rolling;
mod solving;
mod topic;
mod trialling;

pub use company::*;
pub use danger::*;
pub use delve::*;
pub use follow_up::*;
pub use growth::*;
pub use handling::*;
pub use leading::*;
pub use refusal::*;
pub use rolling::*;
pub use solving::*;
pub use topic::*;
pub use trialling::*;

use crate::rules::character::CharacterId;

macro_rules! events {
    ($($kind:ident,)*) => {
        /// Something that happened in a room.
        #[derive(Debug)]
        pub enum Event {
            /// A command did nothing, and cost nothing.
            Refused { who: CharacterId, why: Refusal },
            Looked { who: CharacterId, at: Topic },
            $($kind($kind),)*
        }

        $(impl From<$kind> for Event {
            fn from(event: $kind) -> Self {
                Self::$kind(event)
            }
        })*
    };
}

events! {
    Company,
    Handling,
    Solving,
    Rolling,
    Danger,
    Growth,
    Trialling,
    Leading,
}
