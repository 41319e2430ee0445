//! The sessions that an actor speaks to.

use super::driver::{Driver, Participant};
use crate::game::{Audience, ByCharacter, Message};
use crate::rules::character::CharacterId;

pub struct Hearers<P>(ByCharacter<P>);

impl<P: Participant> Hearers<P> {
    pub fn new() -> Self {
        Self(ByCharacter::default())
    }

    /// False if they were here already.
    pub fn add(&mut self, who: &P) -> bool {
        self.0.insert(who.id(), who.clone()).is_none()
    }

    pub fn remove(&mut self, who: CharacterId) -> Option<P> {
        self.0.swap_remove(&who)
    }

    pub fn iter(&self) -> impl Iterator<Item = &P> {
        self.0.values()
    }

    pub fn deliver(&self, messages: &[Message], driver: &mut impl Driver<P>) {
        for Message { to, view } in messages {
            let show = |who| driver.show(who, view);
            match to {
                Audience::One(one) => self.0.get(one).into_iter().for_each(show),
                Audience::These(these) => {
                    these.iter().filter_map(|id| self.0.get(id)).for_each(show)
                }
                many => {
                    let addressed = self.0.iter().filter(|(id, _)| many.includes(**id));
                    addressed.map(|(_, who)| who).for_each(show);
                }
            }
        }
    }
}
