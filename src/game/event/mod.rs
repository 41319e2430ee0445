//! What happens in the game, as data. Rules make events, and only `present` puts them into words.
//!
//! An event holds whatever may have changed again by the time that it is told, such as a total
//! of hit points. Its only text is an author's or a player's own.

mod company;
mod crewing;
mod danger;
mod delve;
mod follow_up;
mod growth;
mod handling;
mod leading;
mod refusal;
mod rolling;
mod sharing;
mod solving;
mod staging;
mod stealth;
mod topic;
mod trade;
mod trialling;

pub use company::*;
pub use crewing::*;
pub use danger::*;
pub use delve::*;
pub use follow_up::*;
pub use growth::*;
pub use handling::*;
pub use leading::*;
pub use refusal::*;
pub use rolling::*;
pub use sharing::*;
pub use solving::*;
pub use staging::*;
pub use stealth::*;
pub use topic::*;
pub use trade::*;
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
    Sharing,
    Handling,
    Staging,
    Solving,
    Rolling,
    Danger,
    Stealth,
    Trade,
    Growth,
    Trialling,
    Crewing,
    Leading,
}

impl Event {
    /// Whether it stops whatever else this player had asked for in the same line.
    pub fn is_setback_for(&self, player: CharacterId) -> bool {
        use crate::mechanisms::Verdict::{Near, Setback, Wrong};
        match self {
            Self::Refused { who, .. }
            | Self::Staging(Staging::NotYet { who, .. })
            | Self::Stealth(Stealth::Seen { who, .. })
            | Self::Rolling(Rolling::Persisting { who, .. })
            | Self::Company(Company::Halted { who, .. }) => *who == player,
            Self::Solving(Solving::Moved { who, outcome, .. }) => {
                *who == player && matches!(outcome.verdict, Wrong | Near | Setback)
            }
            Self::Crewing(Crewing::Moved(made)) => {
                made.who == player && made.outcome.verdict == Setback
            }
            _ => false,
        }
    }
}
