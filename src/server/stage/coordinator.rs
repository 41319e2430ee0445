//! A delve's task. It owns what the whole party shares, keeps the clock, and routes travellers.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::mpsc;

use super::clock::{Alarm, Clock};
use super::listeners::Listeners;
use super::mail::{DelveMail, Exit, News, Outlook, RoomMail, Survey};
use super::pipeline::{Fate, Next, Pipeline};
use super::routing::Rooms;
use super::{BATCH, Place, Stage, Ticket, Traveller};
use crate::game::{Delve, DelveInput, DelveOutcome, Message, Report, Shared};
use crate::rules::Id;
use crate::server::outbox::SeatNews;
use crate::server::{locked, sleep_until};
use crate::store::Write;

/// The wait before a failed delve is reloaded, and between tries.
const RELOAD_AFTER: Duration = Duration::from_millis(500);

/// Routing, which goes ahead whether or not the coordinator's own write does.
enum Step {
    Enter(Traveller),
    Exit(Exit, Option<Ticket>),
    Finish(Ticket),
    Stopped(Id, Option<Arc<str>>),
}

/// What the coordinator did with one batch of mail, waiting to be told.
#[derive(Default)]
struct Held {
    outcome: DelveOutcome,
    /// Party chat and the like, which is delivered even if the outcome is not.
    relays: Vec<Message>,
    steps: Vec<Step>,
}

struct Coordinator {
    stage: Arc<Stage>,
    place: Place,
    /// `None` from a failure until it has been reloaded. Rooms play on meanwhile.
    game: Option<Delve>,
    reload_at: Option<Instant>,
    /// False if the delve has never been read, and so nobody may enter.
    is_open: bool,
    rooms: Rooms,
    listeners: Listeners,
    pipeline: Pipeline<Held>,
    clock: Clock,
    alarm: Alarm,
}

pub fn spawn(stage: &Arc<Stage>, place: &Place) -> mpsc::UnboundedSender<DelveMail> {
    let (sender, mailbox) = mpsc::unbounded_channel();
    let clock = Clock::new(0, stage.tuning.turn_seconds);
    let outlook = Outlook { shared: Shared::default(), clock };
    let coordinator = Box::new(Coordinator {
        rooms: Rooms::new(stage.clone(), place.clone(), sender.clone(), outlook),
        stage: stage.clone(),
        place: place.clone(),
        game: None,
        reload_at: None,
        is_open: false,
        listeners: Listeners::default(),
        pipeline: Pipeline::new(),
        clock,
        alarm: Alarm::default(),
    });
    tokio::spawn(coordinator.run(mailbox));
    sender
}

impl Coordinator {
    async fn run(mut self: Box<Self>, mut mailbox: mpsc::UnboundedReceiver<DelveMail>) {
        Box::pin(self.load()).await;
        let mut batch = Vec::new();
        loop {
            self.tell_committed();
            let is_idle = self.rooms.is_empty() && self.pipeline.is_empty() && mailbox.is_empty();
            if is_idle && Box::pin(self.retire(&mailbox)).await {
                return;
            }
            let wake = self.reload_at.or_else(|| self.alarm.time(&self.clock));
            tokio::select! {
                _ = mailbox.recv_many(&mut batch, BATCH) => {}
                () = self.pipeline.progress() => {}
                () = sleep_until(wake) => {}
            }
            if self.reload_at.is_some_and(|time| time <= Instant::now()) {
                Box::pin(self.reload()).await;
            } else if self.alarm.is_due(&self.clock) {
                self.apply(DelveInput::Tick, Held::default());
            }
            self.read(&mut batch);
        }
    }

    /// Stores the turn, then stops unless mail has come meanwhile.
    async fn retire(&self, mailbox: &mpsc::UnboundedReceiver<DelveMail>) -> bool {
        self.stage.store.commit([self.visit()]).await.ok();
        let mut live = locked(&self.stage.live);
        mailbox.is_empty() && live.remove(&self.place.id).is_some()
    }

    fn visit(&self) -> Write {
        Write::visit(self.place.id, self.clock.turn(Instant::now()))
    }

    async fn load(&mut self) {
        self.reload_at = Some(Instant::now() + RELOAD_AFTER);
        let (stage, place) = (&self.stage, &self.place);
        let saved = match stage.store.saved_delve(place.id).await {
            Ok(saved) => saved,
            Err(error) => {
                return tracing::error!(delve = %place.id, %error, "a delve cannot be read");
            }
        };
        let make = || Delve::new(place.dungeon.clone(), saved.state, saved.facts);
        let Some(game) = stage.guarded(place, make) else { return };
        if !self.is_open {
            self.is_open = true;
            self.clock = Clock::new(saved.turn, stage.tuning.turn_seconds);
            self.rooms.states = saved.rooms;
            stage.store.note(self.visit());
        }
        self.share(game.shared().clone());
        (self.game, self.reload_at) = (Some(game), None);
        self.apply(DelveInput::Tick, Held::default());
    }

    async fn reload(&mut self) {
        if self.stage.store.health().is_err() || !self.pipeline.is_empty() {
            self.reload_at = Some(Instant::now() + RELOAD_AFTER);
            return;
        }
        self.load().await;
        if self.game.is_some() {
            self.rooms.to_all(|| RoomMail::Reseat);
        }
    }

    /// All the reports of a batch are one input, so that a crowd costs one sync.
    fn read(&mut self, batch: &mut Vec<DelveMail>) {
        let (mut held, mut reports) = (Held::default(), Vec::new());
        for mail in batch.drain(..) {
            match mail {
                DelveMail::Enter(traveller) => held.steps.push(Step::Enter(traveller)),
                DelveMail::Stopped(room, state) => held.steps.push(Step::Stopped(room, state)),
                DelveMail::News(News { reports: more, exits, mut ticket }) => {
                    reports.extend(more);
                    for exit in exits {
                        let theirs = ticket.take_if(|ticket| ticket.who.id == exit.who.id);
                        held.steps.push(Step::Exit(exit, theirs));
                    }
                    held.steps.extend(ticket.map(Step::Finish));
                }
                DelveMail::Survey(reply) => {
                    let present = self.listeners.all.values().cloned().collect();
                    reply.send(Survey { present, shared: self.rooms.outlook.shared.clone() }).ok();
                }
                #[cfg(test)]
                DelveMail::Panic => {
                    self.stage.guarded(&self.place, || panic!("a test asked this delve to panic"));
                    self.abandon(Held::default());
                }
            }
        }
        held.relays.extend(reports.iter().filter_map(|report| match report {
            Report::Relay(relay) => {
                Some(Message { to: relay.to.clone(), view: relay.view.clone() })
            }
            _ => None,
        }));
        if !reports.is_empty() {
            self.apply(DelveInput::Report(reports), held);
        } else if !held.steps.is_empty() {
            self.pipeline.hold(held);
        }
    }

    fn apply(&mut self, input: DelveInput, mut held: Held) {
        let now = self.clock.now();
        let ticked = matches!(input, DelveInput::Tick).then_some(now.turn);
        let played = self.game.as_mut().and_then(|game| {
            self.stage.guarded(&self.place, || (game.handle(input, now), game.deadline()))
        });
        let Some((mut outcome, deadline)) = played else { return self.abandon(held) };
        self.alarm.set(deadline, ticked);
        let writes = self.place.writes(now.turn, std::mem::take(&mut outcome.changes));
        held.outcome = outcome;
        self.pipeline.push(&self.stage.store, writes, held);
    }

    /// The facts that it misses are stored already, and come back when it is reloaded.
    fn abandon(&mut self, held: Held) {
        self.forget();
        self.pipeline.fail(Fate::Panicked, held);
    }

    fn forget(&mut self) {
        self.game = None;
        self.alarm.hold_off();
        self.reload_at.get_or_insert_with(|| Instant::now() + RELOAD_AFTER);
    }

    fn tell_committed(&mut self) {
        loop {
            match self.pipeline.next() {
                Next::Tell(Held { outcome, steps, .. }) => {
                    let synced = outcome.shared.map(|shared| self.share(shared)).is_some();
                    self.tell(&outcome.messages, steps, synced);
                }
                Next::Failed(failed) => {
                    self.forget();
                    for (_, held) in failed {
                        self.tell(&held.relays, held.steps, false);
                    }
                }
                Next::Wait => return self.listeners.wake(),
            }
        }
    }

    /// The coordinator lives only while someone is in the delve, so only a pause stops its clock.
    fn share(&mut self, shared: Shared) {
        self.clock.run(!shared.is_paused(), Instant::now());
        self.rooms.sync(Outlook { shared, clock: self.clock });
    }

    fn tell(&mut self, messages: &[Message], steps: Vec<Step>, synced: bool) {
        messages.iter().for_each(|message| self.listeners.deliver(message));
        for step in steps {
            match step {
                Step::Enter(traveller) if self.is_open => {
                    self.listeners.all.insert(traveller.who.id, traveller.who.clone());
                    self.rooms.route(traveller);
                }
                Step::Enter(traveller) => traveller.who.outbox.tell(SeatNews::Outside),
                Step::Exit(exit, ticket) => self.pass_on(exit, ticket),
                Step::Finish(ticket) if synced => self.rooms.finish(ticket),
                Step::Finish(ticket) => drop(ticket),
                Step::Stopped(room, state) => self.rooms.stopped(room, state),
            }
        }
    }

    fn pass_on(&mut self, Exit { who, onward }: Exit, ticket: Option<Ticket>) {
        self.rooms.vacate(who.id);
        if let Some((player, how)) = onward {
            return self.rooms.route(Traveller { who, player, how, ticket });
        }
        self.listeners.all.swap_remove(&who.id);
        who.outbox.tell(SeatNews::Outside);
    }
}
