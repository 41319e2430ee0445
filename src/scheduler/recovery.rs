//! What becomes of the people in a room that has to go back to what is stored.

use std::collections::HashMap;

use indexmap::IndexMap;

use super::commit_queue::Setback;
use super::driver::{Notice, Participant, RoomDriver};
use super::mail::{Ticket, Traveller};
use super::voice::{Handled, Occasion, Voice};
use crate::game::view::Note;
use crate::game::{Arrival, Leaving, Player, Shown};
use crate::rules::Id;
use crate::rules::character::CharacterId;

/// Those to seat again, each with the arrival and the ticket that they are still waiting on.
pub struct Unseated<P>(IndexMap<CharacterId, Waiting<P>>);

type Waiting<P> = (P, Arrival, Option<Ticket<P>>);

impl<P: Participant> Unseated<P> {
    /// Answers for all that has `failed`, and keeps everyone who is still to be in the room.
    pub fn after(
        failed: Vec<(Setback, Handled<P>)>,
        voice: &mut Voice<P>,
        driver: &mut impl RoomDriver<P>,
    ) -> Self {
        let seated = voice.seated().map(|who| (who.id(), (who.clone(), Arrival::Resumed, None)));
        let mut unseated: IndexMap<_, _> = seated.collect();
        for (setback, Handled { occasion, ticket, .. }) in failed {
            match (occasion, setback) {
                (Occasion::Arrival { who, how, retried: false }, _)
                | (Occasion::Arrival { who, how, .. }, Setback::Overtaken) => {
                    unseated.insert(who.id(), (who, how, ticket));
                }
                // They cannot be here without a write, and must not hold up those who can.
                (Occasion::Arrival { who, .. }, _) => {
                    unseated.shift_remove(&who.id());
                    voice.turn_out(who, Leaving::Dropped, ticket, driver);
                }
                (Occasion::Leave(who, why), _) => match unseated.shift_remove(&who.id()) {
                    Some(_) => voice.turn_out(who, why, ticket, driver),
                    // They have been turned out already.
                    None => driver.answer(ticket, Notice::Again),
                },
                (Occasion::Missed, _) | (Occasion::Command, Setback::Overtaken) => {
                    driver.answer(ticket, Notice::Again);
                }
                (Occasion::Command, Setback::Unsaved(cause)) => {
                    let why =
                        format!("it could not be saved, because {cause}. Nothing else is lost");
                    apologise(ticket, &why, driver);
                }
                (Occasion::Command, Setback::Panicked) => {
                    apologise(ticket, "it met a fault in the game, which has been logged", driver);
                }
                (Occasion::Upkeep, _) => driver.answer(ticket, Notice::Done),
            }
        }
        Self(unseated)
    }

    pub fn participants(&self) -> Vec<P> {
        self.0.values().map(|(who, ..)| who.clone()).collect()
    }

    /// Returns those whom the store has in `room`, and sends the rest away.
    pub fn sort_out(
        self,
        room: &Id,
        mut stored: HashMap<CharacterId, Box<Player>>,
        voice: &mut Voice<P>,
        driver: &mut impl RoomDriver<P>,
    ) -> Vec<Traveller<P>> {
        let mut staying = Vec::new();
        for (id, (who, how, ticket)) in self.0 {
            match stored.remove(&id) {
                None => voice.turn_out(who, Leaving::Dropped, ticket, driver),
                Some(player) if player.room() == room => {
                    staying.push(Traveller { who, player, how, ticket });
                }
                // Their move reached the disk, although it was reported to have failed.
                Some(player) => voice.forward(Traveller { who, player, how, ticket }, driver),
            }
        }
        staying
    }
}

fn apologise<P>(ticket: Option<Ticket<P>>, why: &str, driver: &mut impl RoomDriver<P>) {
    if let Some(ticket) = &ticket {
        let words = format!("That did not happen: {why}. Try again in a moment.");
        driver.show(&ticket.who, &Shown::new(Note::refusal(words)));
    }
    driver.answer(ticket, Notice::Done);
}
