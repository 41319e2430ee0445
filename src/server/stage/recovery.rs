//! After a failed write or a panic, a room goes back to what is stored and seats everyone again.

use std::sync::Arc;

use indexmap::IndexMap;

use super::mail::{Exit, News};
use super::pipeline::Fate;
use super::room::{Cause, Held, RoomActor};
use super::{Ticket, Traveller};
use crate::game::view::Note;
use crate::game::{Arrival, Leaving, Report};
use crate::rules::character::CharacterId;
use crate::server::online::Occupant;

/// Someone to seat again, with the arrival and the ticket that they are still waiting on.
type Unseated = (Arc<Occupant>, Arrival, Option<Ticket>);

impl RoomActor {
    pub async fn recover(&mut self, failed: Vec<(Fate, Held)>) {
        self.game = None;
        self.alarm.hold_off();
        self.present.clear();
        self.turn = self.told_turn;
        let seated = self.listeners.all.iter();
        let mut unseated: IndexMap<CharacterId, Unseated> =
            seated.map(|(id, who)| (*id, (who.clone(), Arrival::Resumed, None))).collect();
        for (fate, held) in failed {
            self.undo(fate, held, &mut unseated);
        }
        match self.it.stage.store.saved_room(self.it.place.id, &self.it.id).await {
            Ok(state) => {
                self.it.state = state;
                self.open();
            }
            Err(error) => tracing::error!(room = self.it.id, %error, "a room cannot be reloaded"),
        }
        let is_open = self.game.is_some();
        for (who, how, ticket) in unseated.into_values() {
            match is_open {
                true => self.reseat(who, how, ticket).await,
                false => self.turn_out(who, Leaving::Dropped, ticket),
            }
        }
    }

    fn undo(&mut self, fate: Fate, held: Held, unseated: &mut IndexMap<CharacterId, Unseated>) {
        let Held { cause, ticket, .. } = held;
        match (cause, fate) {
            (Cause::Arrival { who, how, retried: false }, _)
            | (Cause::Arrival { who, how, .. }, Fate::Overtaken) => {
                unseated.insert(who.id, (who, how, ticket));
            }
            // They cannot be here without a write, and must not hold up those who can.
            (Cause::Arrival { who, .. }, _) => {
                unseated.shift_remove(&who.id);
                self.turn_out(who, Leaving::Dropped, ticket);
            }
            // If they have been turned out already, the ticket is all that is left to end.
            (Cause::Leave(who, why), _) => {
                if unseated.shift_remove(&who.id).is_some() {
                    self.turn_out(who, why, ticket);
                } else {
                    ticket.into_iter().for_each(Ticket::bounce);
                }
            }
            (Cause::Missed, _) | (Cause::Command, Fate::Overtaken) => {
                ticket.into_iter().for_each(Ticket::bounce);
            }
            (Cause::Command, Fate::Unsaved(error)) => apologise(
                ticket,
                &format!("it could not be saved, because {error}. Nothing else is lost"),
            ),
            (Cause::Command, Fate::Panicked) => {
                apologise(ticket, "it met a fault in the game, which has been logged");
            }
            (Cause::Itself, _) => {}
        }
    }

    async fn reseat(&mut self, who: Arc<Occupant>, how: Arrival, ticket: Option<Ticket>) {
        match self.it.stage.player(&self.it.place, &who).await {
            Ok(player) if *player.room() == self.it.id => {
                self.arrive(Traveller { who, player, how, ticket }, true);
            }
            // A commit can reach the disk although it reported a failure.
            Ok(player) => {
                self.listeners.all.swap_remove(&who.id);
                let exits = vec![Exit { who, onward: Some((player, Arrival::Slipped)) }];
                self.report(News { reports: Vec::new(), exits, ticket });
            }
            Err(error) => {
                tracing::error!(player = who.name, %error, "a character cannot be reloaded");
                self.turn_out(who, Leaving::Dropped, ticket);
            }
        }
    }

    /// Takes someone out of the delve without a write. Unless they were leaving, their session
    /// brings them back when it can.
    fn turn_out(&mut self, who: Arc<Occupant>, why: Leaving, ticket: Option<Ticket>) {
        self.listeners.all.swap_remove(&who.id);
        let reports = vec![Report::Left { who: who.id, why }];
        self.report(News { reports, exits: vec![Exit { who, onward: None }], ticket });
    }
}

fn apologise(ticket: Option<Ticket>, why: &str) {
    if let Some(ticket) = ticket {
        let words = format!("That did not happen: {why}. Try again in a moment.");
        ticket.who.outbox.show(Note::refusal(words));
    }
}
