//! A room's task. It owns the room's state, and never waits for a session or another room.

use std::collections::HashSet;
use std::sync::Arc;

use tokio::sync::mpsc;

use super::clock::Alarm;
use super::listeners::Listeners;
use super::mail::{DelveMail, Exit, News, Outlook, RoomMail};
use super::pipeline::{Fate, Next, Pipeline};
use super::{BATCH, Place, Request, RoomHandle, Stage, Ticket, Traveller};
use crate::game::view::View;
use crate::game::{Arrival, Change, Leaving, Outcome, Room, RoomInput, RoomState};
use crate::rules::character::CharacterId;
use crate::rules::dice::Dice;
use crate::rules::{Id, Turn};
use crate::server::online::Occupant;
use crate::server::outbox::SeatNews;
use crate::server::sleep_until;

/// Why the room did something.
pub enum Cause {
    /// `retried` once the arrival is being made from what is stored.
    Arrival {
        who: Arc<Occupant>,
        how: Arrival,
        retried: bool,
    },
    Command,
    Leave(Arc<Occupant>, Leaving),
    /// A request from someone who had already gone.
    Missed,
    /// A tick, or the coordinator's mail.
    Itself,
}

/// What the room did, waiting to be told.
pub struct Held {
    pub cause: Cause,
    pub ticket: Option<Ticket>,
    outcome: Outcome,
    /// The room's new state, if it changed.
    state: Option<Arc<str>>,
    turn: Option<Turn>,
}

impl Held {
    pub fn new(cause: Cause, ticket: Option<Ticket>) -> Self {
        Self { cause, ticket, outcome: Outcome::default(), state: None, turn: None }
    }
}

/// What a coordinator starts a room with.
pub struct Opening {
    pub stage: Arc<Stage>,
    pub place: Place,
    pub id: Id,
    pub coordinator: mpsc::UnboundedSender<DelveMail>,
    pub outlook: Arc<Outlook>,
    /// Its committed state, unless it has never changed.
    pub state: Option<Arc<str>>,
    pub dice: Dice,
}

pub struct RoomActor {
    pub it: Opening,
    handle: RoomHandle,
    /// `None` from a failure until the room has been reloaded.
    pub game: Option<Room>,
    /// Who the game has here. It runs ahead of `listeners` by what is in the pipeline.
    pub present: HashSet<CharacterId>,
    pub listeners: Listeners,
    pub pipeline: Pipeline<Held>,
    pub alarm: Alarm,
    /// It stands still while nothing can be saved. Otherwise a timer that ran out would make every
    /// input a write, and `look` and `say` would fail with the rest.
    pub turn: Turn,
    /// The turn of the last thing told, which is where a reloaded room resumes.
    pub told_turn: Turn,
    stopping: bool,
}

pub fn spawn(opening: Opening) -> RoomHandle {
    let (sender, mailbox) = mpsc::unbounded_channel();
    let handle = RoomHandle(sender);
    let turn = opening.outlook.clock.now().turn;
    let actor = Box::new(RoomActor {
        it: opening,
        handle: handle.clone(),
        game: None,
        present: HashSet::new(),
        listeners: Listeners::default(),
        pipeline: Pipeline::new(),
        alarm: Alarm::default(),
        turn,
        told_turn: turn,
        stopping: false,
    });
    tokio::spawn(actor.run(mailbox));
    handle
}

impl RoomActor {
    async fn run(mut self: Box<Self>, mut mailbox: mpsc::UnboundedReceiver<RoomMail>) {
        self.it.stage.metrics.rooms.inc();
        self.open();
        let mut batch = Vec::new();
        loop {
            while let Some(failed) = self.tell_committed() {
                Box::pin(self.recover(failed)).await;
            }
            if self.stopping && self.pipeline.is_empty() {
                break;
            }
            let alarm = self.alarm.time(&self.it.outlook.clock).filter(|_| !self.stopping);
            tokio::select! {
                _ = mailbox.recv_many(&mut batch, BATCH) => self.read(&mut batch),
                () = self.pipeline.progress() => {}
                () = sleep_until(alarm) => self.tick_if_due(),
            }
        }
        mailbox.close();
        while let Some(mail) = mailbox.recv().await {
            mail.turn_away();
        }
        let Opening { stage, id, coordinator, state, .. } = self.it;
        stage.metrics.rooms.dec();
        coordinator.send(DelveMail::Stopped(id, state)).ok();
    }

    /// Makes the game from the committed state.
    pub fn open(&mut self) {
        let Opening { stage, place, id, outlook, state, .. } = &self.it;
        let state = state.as_deref().map_or_else(|| Ok(RoomState::default()), serde_json::from_str);
        let state = state.inspect_err(|error| {
            tracing::error!(delve = %place.id, room = id, %error, "a stored room cannot be read");
        });
        let (dungeon, tuning) = (place.dungeon.clone(), stage.tuning.clone());
        let make = |state| Room::new(dungeon, tuning, id, state, outlook.shared.clone());
        self.game = state.ok().and_then(|state| stage.guarded(place, || make(state)));
    }

    fn read(&mut self, batch: &mut Vec<RoomMail>) {
        // Every sync is of committed state, so the latest can stand for them all, and go first.
        let latest = batch.iter().rev().find_map(|mail| match mail {
            RoomMail::Sync(outlook) => Some(outlook.clone()),
            _ => None,
        });
        if let Some(outlook) = latest {
            let input = RoomInput::Sync(outlook.shared.clone());
            self.it.outlook = outlook;
            self.apply(input, Held::new(Cause::Itself, None));
        }
        self.tick_if_due();
        for mail in batch.drain(..) {
            match mail {
                RoomMail::Request(ticket, request) => self.request(ticket, request),
                RoomMail::Arrive(traveller) => self.arrive(traveller, false),
                RoomMail::Finish(ticket) => {
                    self.pipeline.hold(Held::new(Cause::Itself, Some(ticket)))
                }
                RoomMail::Reseat => self.abandon(Fate::Overtaken, Held::new(Cause::Itself, None)),
                RoomMail::Stop => self.stopping = true,
                RoomMail::Sync(_) => {}
            }
        }
    }

    fn tick_if_due(&mut self) {
        if self.alarm.is_due(&self.it.outlook.clock) {
            self.apply(RoomInput::Tick, Held::new(Cause::Itself, None));
        }
    }

    fn request(&mut self, ticket: Ticket, request: Request) {
        let who = ticket.who.id;
        if !self.present.contains(&who) {
            return self.pipeline.hold(Held::new(Cause::Missed, Some(ticket)));
        }
        let cause = match request {
            Request::Leave(why) => Cause::Leave(ticket.who.clone(), why),
            _ => Cause::Command,
        };
        self.apply(request.input(who), Held::new(cause, Some(ticket)));
    }

    pub fn arrive(&mut self, traveller: Traveller, retried: bool) {
        let Traveller { who, player, how, ticket } = traveller;
        self.present.insert(who.id);
        let cause = Cause::Arrival { who, how: how.clone(), retried };
        self.apply(RoomInput::Arrive { player, how }, Held::new(cause, ticket));
    }

    fn apply(&mut self, input: RoomInput, mut held: Held) {
        let Some(game) = &mut self.game else { return self.abandon(Fate::Overtaken, held) };
        let Opening { stage, place, outlook, dice, .. } = &mut self.it;
        let mut now = outlook.clock.now();
        if now.turn > self.turn {
            match stage.store.health() {
                Ok(()) => self.turn = now.turn,
                Err(_) => self.alarm.hold_off(),
            }
        }
        (now.turn, held.turn) = (self.turn, Some(self.turn));
        let ticked = matches!(input, RoomInput::Tick).then_some(now.turn);
        let play = || {
            #[cfg(test)]
            if matches!(&input, RoomInput::Command { line, .. } if line == "@panic") {
                panic!("a test asked this room to panic");
            }
            (game.handle(input, now, dice), game.deadline())
        };
        let Some((mut outcome, deadline)) = stage.guarded(place, play) else {
            return self.abandon(Fate::Panicked, held);
        };
        self.alarm.set(deadline, ticked);
        for departure in &outcome.departures {
            self.present.remove(&departure.player.id());
        }
        let changes = std::mem::take(&mut outcome.changes);
        held.state = changes.iter().rev().find_map(|change| match change {
            Change::Room { state, .. } => Some(state.as_str().into()),
            _ => None,
        });
        held.outcome = outcome;
        self.pipeline.push(&stage.store, place.writes(now.turn, changes), held);
    }

    /// Throws the game away. The room reloads once all that came before has been told.
    fn abandon(&mut self, fate: Fate, held: Held) {
        self.game = None;
        self.alarm.hold_off();
        self.pipeline.fail(fate, held);
    }

    /// Tells all that is on disk, and returns the rest if it has failed.
    fn tell_committed(&mut self) -> Option<Vec<(Fate, Held)>> {
        let failed = loop {
            match self.pipeline.next() {
                Next::Tell(held) => self.tell(held),
                Next::Failed(failed) => break Some(failed),
                Next::Wait => break None,
            }
        };
        self.listeners.wake();
        failed
    }

    fn tell(&mut self, held: Held) {
        let Held { cause, ticket, mut outcome, state, turn } = held;
        self.told_turn = turn.unwrap_or(self.told_turn);
        if state.is_some() {
            self.it.state = state;
        }
        let mut newcomer = None;
        match cause {
            Cause::Missed => return ticket.into_iter().for_each(Ticket::bounce),
            Cause::Arrival { who, .. } => match self.listeners.all.insert(who.id, who.clone()) {
                // They never left: the room was reloaded around them.
                Some(_) => outcome.messages.retain(|it| !matches!(it.view.view, View::Room(_))),
                None => newcomer = Some(who),
            },
            _ => {}
        }
        outcome.messages.iter().for_each(|message| self.listeners.deliver(message));
        if let Some(who) = newcomer {
            who.outbox.tell(SeatNews::Seated(self.handle.clone()));
        }
        let exits = outcome.departures.into_iter().filter_map(|departure| {
            let who = self.listeners.all.swap_remove(&departure.player.id())?;
            Some(Exit { who, onward: departure.onward.map(|how| (departure.player, how)) })
        });
        let exits = exits.collect();
        self.report(News { reports: outcome.reports, exits, ticket });
    }

    /// A command with nothing to report ends here, as its ticket is dropped.
    pub fn report(&self, news: News) {
        for exit in &news.exits {
            exit.who.outbox.tell(SeatNews::Moving);
        }
        if !(news.reports.is_empty() && news.exits.is_empty()) {
            self.it.coordinator.send(DelveMail::News(news)).ok();
        }
    }
}
