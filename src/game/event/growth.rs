//! A character's own growth.

use crate::rules::character::{Attribute, CharacterId, Specialisation};

#[derive(Debug)]
pub enum Growth {
    Raised { who: CharacterId, attribute: Attribute, to: u32 },
    Specialised { who: CharacterId, to: Specialisation },
}
