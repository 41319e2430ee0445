//! A delve's actor. It owns what the whole party shares, keeps the clock, and routes travellers.

use std::sync::Arc;
use std::time::Duration;

use super::clock::{SteadyTime, TickTimer, TurnClock};
use super::commit_queue::{CommitQueue, Released, Setback};
use super::driver::{DelveDriver, Notice, Participant, SavedDelve, guarded};
use super::hearers::Hearers;
use super::mail::{
    Bulletin, DelveMail, DelveSetup, Dispatch, Handover, RoomMail, RoomRecord, Ticket, Traveller,
};
use super::routing::RoomRouter;
use crate::game::{
    Delve, DelveInput, DelveOutcome, Entry, Leaving, Message, RoomReport, Ruling, Shared,
};
use crate::rules::{Id, Turn};

/// The wait before a failed delve is reloaded, and between tries.
const RELOAD_AFTER: Duration = Duration::from_millis(500);

enum DelvePhase {
    /// Mail waits in the inbox.
    Reading,
    Playing(Box<Delve>),
    /// Rooms play on meanwhile: travellers are routed, and facts and talk are passed along.
    Down {
        reload_at: SteadyTime,
    },
}

/// Routing, which goes ahead whether or not the coordinator's own write does.
enum RoutingStep<P> {
    Enter(Traveller<P>),
    PassOn(Handover<P>, Option<Ticket<P>>),
    Finish(Ticket<P>),
    Stopped(Id, Option<RoomRecord>),
}

/// What the coordinator made of one batch of mail, waiting to be told.
struct Batch<P> {
    outcome: DelveOutcome,
    steps: Vec<RoutingStep<P>>,
    /// Rooms have committed these, so they are shared even if the outcome is not.
    facts: Vec<Entry>,
    /// Party chat and the like, which is delivered even if the outcome is not.
    relays: Vec<Message>,
}

impl<P> Batch<P> {
    fn new() -> Self {
        let (outcome, steps, facts, relays) = Default::default();
        Self { outcome, steps, facts, relays }
    }
}

pub struct Coordinator<P> {
    setup: DelveSetup,
    phase: DelvePhase,
    /// False until the delve has been read, and so nobody may enter.
    is_open: bool,
    inbox: Vec<DelveMail<P>>,
    untold: CommitQueue<Batch<P>>,
    router: RoomRouter<P>,
    present: Hearers<P>,
    clock: TurnClock,
    timer: TickTimer,
    /// Kept in case the write that records them fails.
    rulings: Arc<[Ruling]>,
}

impl<P: Participant> Coordinator<P> {
    /// The dice of all its rooms follow from `seed`.
    pub fn new(setup: DelveSetup, seed: u64, driver: &mut impl DelveDriver<P>) -> Self {
        driver.read();
        let clock = TurnClock::new(0, setup.tuning.turn_seconds);
        Self {
            router: RoomRouter::new(
                setup.clone(),
                Bulletin { shared: Shared::default(), clock },
                seed,
            ),
            setup,
            phase: DelvePhase::Reading,
            is_open: false,
            inbox: Vec::new(),
            untold: CommitQueue::new(),
            present: Hearers::new(),
            clock,
            timer: TickTimer::default(),
            rulings: Arc::default(),
        }
    }

    pub fn post(&mut self, mail: DelveMail<P>) {
        self.inbox.push(mail);
    }

    pub fn written(&mut self, result: Result<(), String>, now: SteadyTime) {
        if result.is_err() {
            self.go_down(now);
        }
        self.untold.written(result);
    }

    /// `saved` is `None` if the read failed.
    pub fn loaded(&mut self, saved: Option<SavedDelve>, driver: &mut impl DelveDriver<P>) {
        self.phase = DelvePhase::Down { reload_at: driver.now().steady + RELOAD_AFTER };
        let Some(SavedDelve { turn, state, replay, rooms }) = saved else { return };
        let (world, tuning) = (self.setup.world.clone(), self.setup.tuning.clone());
        let Some(game) = guarded(driver, |_| Delve::new(world, tuning, state, replay)) else {
            return;
        };
        if !std::mem::replace(&mut self.is_open, true) {
            self.clock = TurnClock::new(turn, self.setup.tuning.turn_seconds);
            self.router.resume(rooms);
        }
        self.share(game.shared().clone(), driver);
        self.router.post_to_all(|| RoomMail::Reseat, driver);
        self.phase = DelvePhase::Playing(Box::new(game));
        self.hand_down_rulings(driver);
        self.play(DelveInput::Tick, Batch::new(), driver);
    }

    fn hand_down_rulings(&mut self, driver: &mut impl DelveDriver<P>) {
        if !self.rulings.is_empty() {
            self.play(DelveInput::Rulings(self.rulings.clone()), Batch::new(), driver);
        }
    }

    /// Does all that can be done now.
    pub fn advance(&mut self, driver: &mut impl DelveDriver<P>) {
        if matches!(self.phase, DelvePhase::Reading) {
            return;
        }
        if self.timer.is_due(&self.clock, driver.now().steady) {
            self.play(DelveInput::Tick, Batch::new(), driver);
        }
        self.read_inbox(driver);
        while let Some(released) = self.untold.release() {
            match released {
                Released::Committed(batch) => self.tell(batch, driver),
                Released::Failed(failed) => {
                    failed.into_iter().for_each(|(_, batch)| self.salvage(batch, driver));
                }
            }
        }
        if let DelvePhase::Down { reload_at } = &mut self.phase
            && *reload_at <= driver.now().steady
        {
            *reload_at = driver.now().steady + RELOAD_AFTER;
            // Its own last writes may yet reach the disk, so it reads only after their results.
            if self.untold.is_empty() && driver.can_save() {
                self.phase = DelvePhase::Reading;
                driver.read();
            }
        }
    }

    /// When it has to advance, even if nothing comes.
    pub fn wake_at(&self, now: SteadyTime) -> Option<SteadyTime> {
        match self.phase {
            DelvePhase::Reading => None,
            DelvePhase::Playing(_) => self.timer.due_at(&self.clock, now),
            DelvePhase::Down { reload_at } => Some(reload_at),
        }
    }

    /// Whether nobody is in the delve and nothing is under way, so that it can be dropped.
    pub fn is_idle(&self) -> bool {
        let is_reading = matches!(self.phase, DelvePhase::Reading);
        !is_reading && self.router.is_empty() && self.untold.is_empty() && self.inbox.is_empty()
    }

    #[cfg(test)]
    pub fn is_playing(&self) -> bool {
        matches!(self.phase, DelvePhase::Playing(_))
    }

    pub fn turn(&self, now: SteadyTime) -> Turn {
        self.clock.turn(now)
    }

    pub fn present(&self) -> impl Iterator<Item = &P> {
        self.present.iter()
    }

    /// What it last shared with its rooms.
    pub fn shared(&self) -> &Shared {
        &self.router.bulletin().shared
    }

    /// All the reports of a batch are one input, so that a crowd costs one sync.
    fn read_inbox(&mut self, driver: &mut impl DelveDriver<P>) {
        let (mut batch, mut reports) = (Batch::new(), Vec::new());
        for mail in std::mem::take(&mut self.inbox) {
            match mail {
                DelveMail::Enter(traveller) => batch.steps.push(RoutingStep::Enter(traveller)),
                DelveMail::Rulings(rulings) if rulings.len() > self.rulings.len() => {
                    self.rulings = rulings;
                    self.hand_down_rulings(driver);
                }
                DelveMail::Rulings(_) => {}
                DelveMail::SeatGivenUp(who) => {
                    reports.push(RoomReport::Left { who, why: Leaving::Quit })
                }
                DelveMail::Stopped(room, record) => {
                    batch.steps.push(RoutingStep::Stopped(room, record))
                }
                DelveMail::Dispatch(Dispatch { reports: more, handovers, mut ticket }) => {
                    reports.extend(more);
                    for handover in handovers {
                        let theirs = ticket.take_if(|ticket| ticket.who.id() == handover.who.id());
                        batch.steps.push(RoutingStep::PassOn(handover, theirs));
                    }
                    batch.steps.extend(ticket.map(RoutingStep::Finish));
                }
                #[cfg(test)]
                DelveMail::Panic => {
                    guarded(driver, |_| {
                        std::panic::resume_unwind(Box::new(super::driver::Sabotage))
                    });
                    self.go_down(driver.now().steady);
                }
            }
        }
        for report in &reports {
            match report {
                RoomReport::Fact(entry) => batch.facts.push(entry.clone()),
                RoomReport::Relay(Message { to, view }) => {
                    batch.relays.push(Message { to: to.clone(), view: view.clone() });
                }
                _ => {}
            }
        }
        if !reports.is_empty() {
            self.play(DelveInput::Report(reports), batch, driver);
        } else if !batch.steps.is_empty() {
            self.untold.push(batch, false);
        }
    }

    fn play(&mut self, input: DelveInput, mut batch: Batch<P>, driver: &mut impl DelveDriver<P>) {
        let DelvePhase::Playing(game) = &mut self.phase else {
            return self.untold.fail(batch, Setback::Overtaken);
        };
        let time = self.clock.read(driver.now());
        let ticked = matches!(input, DelveInput::Tick).then_some(time.turn);
        let Some((outcome, deadline)) =
            guarded(driver, |_| (game.handle(input, time), game.deadline()))
        else {
            self.go_down(driver.now().steady);
            return self.untold.fail(batch, Setback::Panicked);
        };
        self.timer.set(deadline, ticked);
        batch.outcome = outcome;
        let changes = std::mem::take(&mut batch.outcome.changes);
        self.untold.push(batch, !changes.is_empty());
        if !changes.is_empty() {
            driver.write(time.turn, changes);
        }
    }

    /// Throws the game away, to be read from the store again.
    fn go_down(&mut self, now: SteadyTime) {
        if let DelvePhase::Playing(_) = self.phase {
            self.phase = DelvePhase::Down { reload_at: now + RELOAD_AFTER };
            self.timer.hold_off(now);
        }
    }

    fn tell(&mut self, batch: Batch<P>, driver: &mut impl DelveDriver<P>) {
        let Batch { outcome: DelveOutcome { shared, messages, .. }, steps, .. } = batch;
        let has_shared = shared.map(|shared| self.share(shared, driver)).is_some();
        self.present.deliver(&messages, driver);
        steps.into_iter().for_each(|step| self.run(step, has_shared, driver));
    }

    /// Tells what does not depend on the coordinator's own write. Without the facts, no room that
    /// wrote one could open again until the delve was reloaded.
    fn salvage(&mut self, batch: Batch<P>, driver: &mut impl DelveDriver<P>) {
        let Batch { steps, facts, relays, .. } = batch;
        let (mut shared, world) = (self.shared().clone(), &self.setup.world);
        let is_news = guarded(driver, |_| shared.hear(world, &facts)) == Some(true);
        if is_news {
            self.share(shared, driver);
        }
        self.present.deliver(&relays, driver);
        steps.into_iter().for_each(|step| self.run(step, is_news, driver));
    }

    /// The coordinator lives only while someone is in the delve, so only a pause stops its clock.
    fn share(&mut self, shared: Shared, driver: &mut impl DelveDriver<P>) {
        self.clock.run(!shared.is_paused(), driver.now().steady);
        self.router.publish(Bulletin { shared, clock: self.clock }, driver);
    }

    fn run(&mut self, step: RoutingStep<P>, has_shared: bool, driver: &mut impl DelveDriver<P>) {
        match step {
            RoutingStep::Enter(traveller) if self.is_open => {
                self.present.add(&traveller.who);
                self.router.route(traveller, driver);
            }
            RoutingStep::Enter(Traveller { who, ticket, .. }) => self.see_out(&who, ticket, driver),
            RoutingStep::PassOn(Handover { who, onward }, ticket) => {
                self.router.vacate(who.id(), driver);
                match onward {
                    Some((player, how)) => {
                        self.router.route(Traveller { who, player, how, ticket }, driver)
                    }
                    None => self.see_out(&who, ticket, driver),
                }
            }
            RoutingStep::Finish(ticket) if has_shared => self.router.finish(ticket, driver),
            RoutingStep::Finish(ticket) => driver.answer(Some(ticket), Notice::Done),
            RoutingStep::Stopped(room, record) => {
                // It may have stored facts that it never reported.
                if record.is_none() {
                    self.go_down(driver.now().steady);
                }
                self.router.stopped(room, record, driver);
            }
        }
    }

    fn see_out(&mut self, who: &P, ticket: Option<Ticket<P>>, driver: &mut impl DelveDriver<P>) {
        self.present.remove(who.id());
        driver.notify(who, Notice::Outside);
        driver.answer(ticket, Notice::Done);
    }
}
