//! A character's growth.

use crate::game::event::Growth;
use crate::game::present::teller::Teller;
use crate::game::view::{Note, Tone};

pub fn tell(tell: &mut Teller, event: &Growth) {
    match *event {
        Growth::Raised { who, attribute, to } => {
            tell.one(who, Note::new(Tone::Good, format!("Your {attribute} is now {to}.")));
        }
        Growth::Specialised { who, to } => {
            tell.deed(who, "are", &format!("now a {to}"), Note::default());
        }
    }
}
