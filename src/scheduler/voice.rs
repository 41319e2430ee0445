//! What a room tells its players and its coordinator, once that is safe to tell.

use super::driver::{Notice, Participant, RoomDriver};
use super::hearers::Hearers;
use super::mail::{DelveMail, Dispatch, Handover, Ticket, Traveller};
use crate::game::view::View;
use crate::game::{Arrival, Entry, Leaving, Outcome, RoomReport};

/// Why a room did something.
pub enum Occasion<P> {
    /// `retried` once the arrival is being made from what is stored.
    Arrival {
        who: P,
        how: Arrival,
        retried: bool,
    },
    Command,
    Leave(P, Leaving),
    /// A request from someone who had already gone.
    Missed,
    /// A tick, or the coordinator's mail.
    Upkeep,
}

/// What a room did with one input.
pub struct Handled<P> {
    pub occasion: Occasion<P>,
    pub ticket: Option<Ticket<P>>,
    pub outcome: Outcome,
}

impl<P> Handled<P> {
    pub fn new(occasion: Occasion<P>, ticket: Option<Ticket<P>>) -> Self {
        Self { occasion, ticket, outcome: Outcome::default() }
    }
}

pub struct Voice<P> {
    /// Those who have been told that they are here, and not that they have left.
    seated: Hearers<P>,
}

impl<P: Participant> Voice<P> {
    pub fn new() -> Self {
        Self { seated: Hearers::new() }
    }

    pub fn seated(&self) -> impl Iterator<Item = &P> {
        self.seated.iter()
    }

    pub fn tell(&mut self, handled: Handled<P>, driver: &mut impl RoomDriver<P>) {
        let Handled { occasion, ticket, mut outcome } = handled;
        let mut newcomer = None;
        match occasion {
            Occasion::Missed => return driver.answer(ticket, Notice::Again),
            Occasion::Arrival { who, .. } => match self.seated.add(&who) {
                true => newcomer = Some(who),
                // They never left: the room was reloaded around them.
                false => {
                    outcome.messages.retain(|message| !matches!(message.view.view, View::Room(_)))
                }
            },
            _ => {}
        }
        driver.witness(&outcome.events);
        self.seated.deliver(&outcome.messages, driver);
        if let Some(who) = newcomer {
            driver.seat(&who);
        }
        if let (Some(ticket), Some(line)) = (&ticket, outcome.rest_of_line) {
            driver.notify(&ticket.who, Notice::Then(line));
        }
        let handovers = outcome.departures.into_iter().filter_map(|departure| {
            let who = self.seated.remove(departure.player.id())?;
            Some(Handover { who, onward: departure.onward.map(|how| (departure.player, how)) })
        });
        send(Dispatch { reports: outcome.reports, handovers: handovers.collect(), ticket }, driver);
    }

    /// Reports facts that were found in the store. It does no harm if they were reported before.
    pub fn report(&self, facts: Vec<Entry>, driver: &mut impl RoomDriver<P>) {
        let reports = facts.into_iter().map(RoomReport::Fact).collect();
        send(Dispatch { reports, handovers: Vec::new(), ticket: None }, driver);
    }

    /// Sends on someone whom the store has in another room.
    pub fn forward(&mut self, traveller: Traveller<P>, driver: &mut impl RoomDriver<P>) {
        let Traveller { who, player, ticket, .. } = traveller;
        self.seated.remove(who.id());
        let handovers = vec![Handover { who, onward: Some((player, Arrival::Slipped)) }];
        send(Dispatch { reports: Vec::new(), handovers, ticket }, driver);
    }

    /// Takes someone out of the delve without a write. Unless they were leaving, their session
    /// brings them back when it can.
    pub fn turn_out(
        &mut self,
        who: P,
        why: Leaving,
        ticket: Option<Ticket<P>>,
        driver: &mut impl RoomDriver<P>,
    ) {
        self.seated.remove(who.id());
        let reports = vec![RoomReport::Left { who: who.id(), why }];
        send(Dispatch { reports, handovers: vec![Handover { who, onward: None }], ticket }, driver);
    }
}

/// A command with nothing to report ends here.
fn send<P>(dispatch: Dispatch<P>, driver: &mut impl RoomDriver<P>) {
    if dispatch.reports.is_empty() && dispatch.handovers.is_empty() {
        return driver.answer(dispatch.ticket, Notice::Done);
    }
    dispatch.handovers.iter().for_each(|handover| driver.notify(&handover.who, Notice::Moving));
    driver.post(DelveMail::Dispatch(dispatch));
}
