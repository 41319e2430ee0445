//! A room's actor. It owns the room's state, and never waits for a session or another room.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use super::clock::{SteadyTime, TickTimer};
use super::commit_queue::{CommitQueue, Released, Setback};
use super::driver::{GameFault, Notice, Participant, RoomDriver, SavedRoom, guarded};
use super::mail::{
    Bulletin, DelveMail, DelveSetup, Request, RoomMail, RoomRecord, RoomStart, Ticket, Traveller,
};
use super::recovery::Unseated;
use super::voice::{Handled, Occasion, Voice};
use crate::game::{Change, Leaving, Room, RoomInput, RoomState};
use crate::rules::character::CharacterId;
use crate::rules::{Id, Turn};

/// How long a room waits for the coordinator to share its facts, before it turns everyone out.
const PATIENCE: Duration = Duration::from_secs(10);

/// Mail waits in the inbox while the room is opening, failing or reading.
enum RoomPhase<P> {
    /// Waiting for a ledger that has all its facts. Those `returning` are then seated first.
    Opening {
        returning: Vec<Traveller<P>>,
        until: SteadyTime,
    },
    /// `present` is who the game has here, which runs ahead of who has been told so.
    Playing {
        game: Box<Room>,
        present: HashSet<CharacterId>,
    },
    /// Waiting for the results of its last writes.
    Failing,
    Reading(Unseated<P>),
    /// It could not open. It reads the store again when someone comes.
    Shut,
}

/// A handled waiting to be told, and what it will then have added to the room's record.
struct Untold<P> {
    handled: Handled<P>,
    turn: Option<Turn>,
    written: RoomRecord,
}

impl<P> From<Handled<P>> for Untold<P> {
    fn from(handled: Handled<P>) -> Self {
        Self { handled, turn: None, written: RoomRecord::default() }
    }
}

pub struct RoomActor<P> {
    id: Id,
    setup: DelveSetup,
    phase: RoomPhase<P>,
    /// `None` from a failure until the store has been read.
    record: Option<RoomRecord>,
    bulletin: Arc<Bulletin>,
    /// Whether the game has yet to be given the bulletin.
    is_behind: bool,
    is_stopping: bool,
    inbox: VecDeque<RoomMail<P>>,
    untold: CommitQueue<Untold<P>>,
    voice: Voice<P>,
    timer: TickTimer,
    /// It stands still while nothing can be saved. Otherwise a timer that ran out would make every
    /// input a write, and `look` and `say` would fail with the rest.
    turn: Turn,
    /// The turn of the last thing told, which is where a reloaded room resumes.
    told_turn: Turn,
}

impl<P: Participant> RoomActor<P> {
    pub fn new(start: RoomStart, now: SteadyTime) -> Self {
        let RoomStart { id, setup, bulletin, record, .. } = start;
        let turn = bulletin.clock.turn(now);
        let opening = RoomPhase::Opening { returning: Vec::new(), until: now + PATIENCE };
        Self {
            id,
            setup,
            phase: if record.is_some() { opening } else { RoomPhase::Shut },
            record,
            bulletin,
            is_behind: false,
            is_stopping: false,
            inbox: VecDeque::new(),
            untold: CommitQueue::new(),
            voice: Voice::new(),
            timer: TickTimer::default(),
            turn,
            told_turn: turn,
        }
    }

    pub fn post(&mut self, mail: RoomMail<P>) {
        self.is_stopping |= matches!(mail, RoomMail::Stop);
        match mail {
            // Every bulletin is of committed state, so the latest can stand for them all, and go first.
            RoomMail::Sync(bulletin) => (self.bulletin, self.is_behind) = (bulletin, true),
            mail => self.inbox.push_back(mail),
        }
    }

    pub fn written(&mut self, result: Result<(), String>) {
        if result.is_err() {
            self.phase = RoomPhase::Failing;
        }
        self.untold.written(result);
    }

    /// `saved` is `None` if the read failed.
    pub fn loaded(&mut self, saved: Option<SavedRoom>, driver: &mut impl RoomDriver<P>) {
        let RoomPhase::Reading(unseated) = std::mem::replace(&mut self.phase, RoomPhase::Shut)
        else {
            unreachable!("a room that is reading stays so until it is answered");
        };
        let Some(SavedRoom { state, facts, players }) = saved else {
            unseated.sort_out(&self.id, Default::default(), &mut self.voice, driver);
            return self.turn_away_inbox(driver);
        };
        self.record =
            Some(RoomRecord { state, last_fact: facts.last().map_or(0, |last| last.seq()) });
        self.voice.report(facts, driver);
        let returning = unseated.sort_out(&self.id, players, &mut self.voice, driver);
        self.phase = RoomPhase::Opening { returning, until: driver.now().steady + PATIENCE };
    }

    /// Does all that can be done now.
    pub fn advance(&mut self, driver: &mut impl RoomDriver<P>) {
        self.open_if_ready(driver);
        match self.phase {
            RoomPhase::Playing { .. } => self.work(driver),
            RoomPhase::Shut
                if self.inbox.iter().any(|mail| matches!(mail, RoomMail::Arrive(_))) =>
            {
                self.reload(Vec::new(), driver);
            }
            RoomPhase::Shut => self.turn_away_inbox(driver),
            _ => {}
        }
        while let Some(released) = self.untold.release() {
            match released {
                Released::Committed(untold) => self.tell(untold, driver),
                Released::Failed(failed) => self.reload(failed, driver),
            }
        }
    }

    /// When it has to advance, even if nothing comes.
    pub fn wake_at(&self, now: SteadyTime) -> Option<SteadyTime> {
        match self.phase {
            RoomPhase::Opening { until, .. } => Some(until),
            RoomPhase::Playing { .. } if !self.is_stopping => {
                self.timer.due_at(&self.bulletin.clock, now)
            }
            _ => None,
        }
    }

    /// If so, the driver closes its mailbox, posts what was left there, and calls `stop`.
    pub fn can_stop(&self) -> bool {
        self.is_stopping && self.untold.is_empty() && !matches!(self.phase, RoomPhase::Reading(_))
    }

    pub fn stop(mut self, driver: &mut impl RoomDriver<P>) {
        self.turn_away_inbox(driver);
        driver.post(DelveMail::Stopped(self.id, self.record));
    }

    fn open_if_ready(&mut self, driver: &mut impl RoomDriver<P>) {
        let (RoomPhase::Opening { returning, until }, Some(record)) =
            (&mut self.phase, &self.record)
        else {
            return;
        };
        let shared = &self.bulletin.shared;
        let has_all_facts = shared.heard_from(&self.id) >= record.last_fact;
        if !has_all_facts && driver.now().steady < *until {
            return;
        }
        let returning = std::mem::take(returning);
        let game =
            has_all_facts.then(|| make_game(&self.setup, &self.id, record, &self.bulletin, driver));
        let Some(game) = game.flatten() else {
            self.phase = RoomPhase::Shut;
            self.inbox.extend(returning.into_iter().map(RoomMail::Arrive));
            return self.turn_away_inbox(driver);
        };
        (self.phase, self.is_behind) =
            (RoomPhase::Playing { game, present: HashSet::new() }, false);
        returning.into_iter().for_each(|traveller| self.arrive(traveller, true, driver));
    }

    fn work(&mut self, driver: &mut impl RoomDriver<P>) {
        let upkeep = |ticket| Handled::new(Occasion::Upkeep, ticket);
        if std::mem::take(&mut self.is_behind) {
            self.play(RoomInput::Sync(self.bulletin.shared.clone()), upkeep(None), driver);
        }
        if self.timer.is_due(&self.bulletin.clock, driver.now().steady) {
            self.play(RoomInput::Tick, upkeep(None), driver);
        }
        while let RoomPhase::Playing { present, .. } = &self.phase
            && let Some(mail) = self.inbox.pop_front()
        {
            match mail {
                RoomMail::Request(ticket, _) if !present.contains(&ticket.who.id()) => {
                    self.untold.push(Handled::new(Occasion::Missed, Some(ticket)).into(), false);
                }
                RoomMail::Request(ticket, request) => self.request(ticket, request, driver),
                RoomMail::Arrive(traveller) => self.arrive(traveller, false, driver),
                RoomMail::Finish(ticket) => self.untold.push(upkeep(Some(ticket)).into(), false),
                RoomMail::Reseat => self.abandon(upkeep(None), Setback::Overtaken),
                RoomMail::Sync(_) | RoomMail::Stop => {}
            }
        }
    }

    fn request(&mut self, ticket: Ticket<P>, request: Request, driver: &mut impl RoomDriver<P>) {
        let occasion = match request {
            Request::Leave(why) => Occasion::Leave(ticket.who.clone(), why),
            _ => Occasion::Command,
        };
        self.play(request.input(ticket.who.id()), Handled::new(occasion, Some(ticket)), driver);
    }

    fn arrive(&mut self, traveller: Traveller<P>, retried: bool, driver: &mut impl RoomDriver<P>) {
        let Traveller { who, player, how, ticket } = traveller;
        let handled = Handled::new(Occasion::Arrival { who, how: how.clone(), retried }, ticket);
        self.play(RoomInput::Arrive { player, how }, handled, driver);
    }

    fn play(&mut self, input: RoomInput, mut handled: Handled<P>, driver: &mut impl RoomDriver<P>) {
        let RoomPhase::Playing { game, present } = &mut self.phase else {
            return self.abandon(handled, Setback::Overtaken);
        };
        let mut time = self.bulletin.clock.read(driver.now());
        if time.turn > self.turn {
            match driver.can_save() {
                true => self.turn = time.turn,
                false => self.timer.hold_off(driver.now().steady),
            }
        }
        time.turn = self.turn;
        let ticked = matches!(input, RoomInput::Tick).then_some(time.turn);
        if let Occasion::Arrival { who, .. } = &handled.occasion {
            present.insert(who.id());
        }
        let played = guarded(driver, |driver| {
            #[cfg(test)]
            if matches!(&input, RoomInput::Command { line, .. } if line == "@panic") {
                std::panic::resume_unwind(Box::new(super::driver::Sabotage));
            }
            (game.handle(input, time, driver.dice()), game.deadline(), game.alarm(time))
        });
        let Some((mut outcome, deadline, alarm)) = played else {
            return self.abandon(handled, Setback::Panicked);
        };
        self.timer.set(deadline, ticked);
        self.timer.set_alarm(alarm, driver.now().steady, ticked.is_some());
        for departure in &outcome.departures {
            present.remove(&departure.player.id());
        }
        let changes = std::mem::take(&mut outcome.changes);
        handled.outcome = outcome;
        let untold = Untold { handled, turn: Some(time.turn), written: record_of(&changes) };
        self.untold.push(untold, !changes.is_empty());
        if !changes.is_empty() {
            driver.write(time.turn, changes);
        }
    }

    /// Throws the game away. The room reloads once all that came before has been told.
    fn abandon(&mut self, handled: Handled<P>, setback: Setback) {
        self.phase = RoomPhase::Failing;
        self.untold.fail(handled.into(), setback);
    }

    fn tell(&mut self, untold: Untold<P>, driver: &mut impl RoomDriver<P>) {
        let Untold { handled, turn, written } = untold;
        self.told_turn = turn.unwrap_or(self.told_turn);
        if let Some(record) = &mut self.record {
            record.state = written.state.or(record.state.take());
            record.last_fact = written.last_fact.max(record.last_fact);
        }
        self.voice.tell(handled, driver);
    }

    /// A write that failed may have reached the disk, so nothing is taken from memory.
    fn reload(&mut self, failed: Vec<(Setback, Untold<P>)>, driver: &mut impl RoomDriver<P>) {
        self.timer.hold_off(driver.now().steady);
        (self.record, self.turn) = (None, self.told_turn);
        let failed = failed.into_iter().map(|(setback, untold)| (setback, untold.handled));
        let unseated = Unseated::after(failed.collect(), &mut self.voice, driver);
        driver.read(self.bulletin.shared.heard_from(&self.id), unseated.participants());
        self.phase = RoomPhase::Reading(unseated);
    }

    fn turn_away_inbox(&mut self, driver: &mut impl RoomDriver<P>) {
        for mail in self.inbox.drain(..) {
            match mail {
                RoomMail::Request(ticket, _) => driver.answer(Some(ticket), Notice::Again),
                RoomMail::Finish(ticket) => driver.answer(Some(ticket), Notice::Done),
                RoomMail::Arrive(Traveller { who, ticket, .. }) => {
                    self.voice.turn_out(who, Leaving::Dropped, ticket, driver);
                }
                RoomMail::Sync(_) | RoomMail::Reseat | RoomMail::Stop => {}
            }
        }
    }
}

fn make_game<P>(
    setup: &DelveSetup,
    id: &Id,
    record: &RoomRecord,
    bulletin: &Bulletin,
    driver: &mut impl RoomDriver<P>,
) -> Option<Box<Room>> {
    let state =
        record.state.as_deref().map_or_else(|| Ok(RoomState::default()), serde_json::from_str);
    let state =
        state.map_err(|error| driver.log(GameFault::DamagedRoom(id.clone(), error))).ok()?;
    let DelveSetup { world, tuning } = setup.clone();
    guarded(driver, |_| Box::new(Room::new(world, tuning, id, state, bulletin.shared.clone())))
}

fn record_of(changes: &[Change]) -> RoomRecord {
    let mut record = RoomRecord::default();
    for change in changes {
        match change {
            Change::Room { state, .. } => record.state = Some(state.as_str().into()),
            Change::Fact { seq, .. } => record.last_fact = *seq,
            _ => {}
        }
    }
    record
}
