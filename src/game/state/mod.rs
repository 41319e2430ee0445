//! What is stored, and what is derived from it. Stored JSON only ever gains optional fields.

mod alert;
mod attention;
mod change;
mod context;
mod crews;
mod diversions;
mod drawn;
mod fact;
mod happenings;
mod journal;
mod ledger;
mod live;
mod member;
mod milestone;
mod player;
mod progress;
mod room;
mod roster;
mod rulings;
mod shared;
mod snapshot;
mod trials;

pub use attention::{Attention, Candidate, Question, Target};
pub use change::{Change, TrialRecord};
pub use context::{Now, OtherCommand, Takes, Tuning};
pub use crews::{Attendance, Crew, CrewId, CrewTrial, Crews, Hand, Task};
pub use diversions::{LURE_TURNS, Lure, RESPITE};
pub use drawn::{DrawnCompanion, DrawnMap, DrawnParty, DrawnPatches, MapSheet};
pub use fact::{Entry, Fact, Named, NoiseCause, Solve, Way};
pub use journal::{ClueRead, Jotting, LONGEST_NOTE, NOTES_EACH, NOTES_IN_ALL};
pub use ledger::Ledger;
pub use live::{ByCharacter, CROWD, Changed, LiveRoom, Persistence};
pub use member::Member;
pub use milestone::Milestone;
pub use player::{
    Arrival, Journey, Leaving, Leg, MOST_STEPS, Menu, Needs, Onward, Player, Sensed, Summons, Visit,
};
pub use progress::Progress;
pub use room::{ApproachState, Failure, Items, PuzzleState, RoomState, TrapState};
pub use roster::{Companion, Warden};
pub use rulings::{EventClock, Ruling};
pub use shared::Shared;
pub use snapshot::{FACTS_A_SNAPSHOT, Replay, SNAPSHOT_VERSION};
pub use trials::{BOARDS_KEPT, Rung, SharedTrial, SharedTrials, Trial};

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Declares a stored struct. Every field is optional, and left out while it has its default.
macro_rules! stored {
    ($(#[$meta:meta])* $name:ident { $($(#[$field_meta:meta])* $field:ident: $type:ty,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(default)]
        pub struct $name {
            $(
                $(#[$field_meta])*
                #[serde(skip_serializing_if = "crate::game::state::is_default")]
                pub(in crate::game) $field: $type,
            )*
        }
    };
}
pub(super) use stored;

/// A state as its row holds it.
pub(super) fn encode(state: &impl serde::Serialize) -> String {
    serde_json::to_string(state).expect("states have no map key that JSON cannot hold")
}
