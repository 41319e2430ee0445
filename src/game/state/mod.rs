//! What is stored, and what is derived from it. Stored JSON only ever gains optional fields.

mod alert;
mod fact;
mod journal;
mod ledger;
mod member;
mod room;
mod shared;

pub use fact::{Entry, Fact, Solve, Way};
pub use journal::Reading;
pub use ledger::{Ledger, World};
pub use member::{Member, Mind, Player, Question, Trial};
pub use room::{ApproachState, Failure, Items, PuzzleState, RoomState, TrapState};
pub use shared::{Companion, Shared, Warden};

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
