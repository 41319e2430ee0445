//! A session's two streams: what comes from its outbox for the link, and what its player types.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::future::try_join;
use tokio::sync::Notify;

use super::room_client::RoomClient;
use super::time_left::TimeLeft;
use super::typeahead::Typeahead;
use crate::game::Shown;
use crate::game::view::{Note, Panel, Tone, View};
use crate::rules::text::clean;
use crate::server::denial::{Denial, SessionResult};
use crate::server::link::{Asks, Input, Link, Prompt, Signal};
use crate::server::options::Limits;
use crate::server::outbox::{Delivery, Outbox};
use crate::server::parting::Parting;
use crate::server::time::{sleep_until, unix_millis};

/// While a command is in flight its output is kept for one write, up to this many views.
const VIEWS_HELD: usize = 32;
/// Once the link holds this much, nothing more is rendered or run until the client has taken it.
const BYTES_HELD: usize = 64 * 1024;
/// The most views that `repeat` shows.
const VIEWS_REPEATED: usize = 12;
/// A client that takes nothing for this long is dropped, however quiet its room.
const STALL: Duration = Duration::from_secs(120);

pub const TOO_LONG: &str = "That line was too long, so none of it was used.";
const FLOOD: &str = "You have sent too many lines at once. The first will run, in order and \
    a little more slowly; the rest have been dropped.";

pub struct Dialogue {
    pub link: Box<dyn Link>,
    pub outbox: Arc<Outbox>,
    pub typeahead: Typeahead,
    pub room: RoomClient,
    /// Set when the link's abilities may have changed.
    pub changed: bool,
    /// When the player last sent anything, in Unix milliseconds.
    pub last_sign_of_life: u64,
    /// The code of a delve that they are to go to on logging in.
    pub invitation: Option<Box<str>>,
    /// Set when an ending has been shown.
    pub saw_ending: bool,
    /// The banner that the login showed, until they are in a room.
    pub login_banner: Option<Box<str>>,
    /// Their dungeon's countdown, if it has one.
    pub(super) time_left: Option<Box<TimeLeft>>,
    /// The outbox had a parting when it was last read.
    pub ended: bool,
    /// The peer will send no more; what it did send still runs.
    input_closed: bool,
    /// The peer takes no more, so nothing more is rendered for it.
    deaf: bool,
    /// With rate limits lifted, a full queue stops the reading and nothing is dropped.
    drops_floods: bool,
    prompt_owed: bool,
    prompted: bool,
    unflushed: usize,
    /// What there was to read before the latest prompt.
    last: Vec<Arc<Shown>>,
    /// A room was among it. That view is large, so it is asked for again and not kept.
    last_had_room: bool,
    last_is_whole: bool,
}

impl Dialogue {
    pub fn new(link: Box<dyn Link>, outbox: Arc<Outbox>, limits: &Limits) -> Self {
        Self {
            link,
            outbox,
            typeahead: Typeahead::new(limits.queued_commands),
            room: RoomClient::default(),
            changed: false,
            last_sign_of_life: 0,
            invitation: None,
            saw_ending: false,
            login_banner: None,
            time_left: None,
            ended: false,
            input_closed: false,
            deaf: false,
            drops_floods: limits.rate_limits,
            prompt_owed: false,
            prompted: false,
            unflushed: 0,
            last: Vec::new(),
            last_had_room: false,
            last_is_whole: false,
        }
    }

    pub fn show(&mut self, view: impl Into<View>) {
        self.pass_on(Shown::new(view));
    }

    pub fn refuse(&mut self, denial: Denial) {
        if !denial.0.lines.is_empty() {
            self.show(denial.0);
        }
    }

    fn pass_on(&mut self, shown: Arc<Shown>) {
        if self.deaf {
            return;
        }
        if let View::Panel { panel } = &shown.view {
            self.note_time_left(panel);
            if !self.link.abilities().panels {
                return;
            }
        }
        let shown = self.without_login_banner(shown);
        // The rest of the outbox must still be read, or the character could never leave.
        if catch_unwind(AssertUnwindSafe(|| self.link.show(&shown))).is_err() {
            return self.end(Parting::Fault);
        }
        self.unflushed += 1;
        if matches!(shown.view, View::Panel { .. } | View::Patch(_)) {
            return;
        }
        self.prompt_owed = true;
        self.saw_ending |= matches!(shown.view, View::Ending(_));
        if std::mem::take(&mut self.last_is_whole) {
            self.last.clear();
            self.last_had_room = false;
        }
        if matches!(shown.view, View::Room(_)) {
            self.last_had_room = true;
            return;
        }
        if self.last.len() == VIEWS_REPEATED {
            self.last.remove(0);
        }
        self.last.push(shown);
    }

    fn without_login_banner(&mut self, shown: Arc<Shown>) -> Arc<Shown> {
        match (&shown.view, &self.login_banner) {
            (View::Room(_), _) => self.login_banner = None,
            (View::Note(note), Some(seen)) if note.banner_text() == Some(seen) => {
                let mut rest = note.clone();
                rest.lines.retain(|line| !line.is_banner);
                return Shown::new(View::Note(rest));
            }
            _ => {}
        }
        shown
    }

    fn note_time_left(&mut self, panel: &Panel) {
        let Panel::Status(status) = panel else { return };
        let (turn, earlier) = (status.turn_seconds.0, self.time_left.take());
        let count = |told| TimeLeft::new(told, turn, earlier.as_deref(), Instant::now()).into();
        self.time_left = status.countdown.as_ref().map(count);
    }

    /// Returns whether the room is still to be shown.
    pub fn repeat(&mut self) -> bool {
        let had_room = self.last_had_room;
        std::mem::take(&mut self.last).into_iter().for_each(|shown| self.pass_on(shown));
        had_room
    }

    pub fn signal(&mut self, signal: &Signal) {
        self.link.signal(signal);
        self.unflushed += 1;
    }

    /// Prompts, if a line has been taken or something shown since the last prompt.
    pub fn prompt(&mut self, prompt: &Prompt) {
        if std::mem::take(&mut self.prompt_owed) {
            self.link.prompt(prompt);
            (self.prompted, self.last_is_whole) = (true, true);
        }
    }

    /// The prompt in play. A listener is spared the countdown, and a client that takes patches
    /// keeps its own.
    pub fn prompt_for_command(&mut self) {
        let mut prompt = Prompt::new(Asks::Command, "> ");
        if let Some(left) = self.time_left.as_ref().filter(|_| self.prompt_owed) {
            let abilities = self.link.abilities();
            if !abilities.profile.reader && !abilities.patches {
                prompt.label = left.prompt(Instant::now()).into();
            }
        }
        self.prompt(&prompt);
    }

    pub fn end(&mut self, parting: Parting) {
        self.outbox.end(parting);
        self.ended = true;
    }

    /// The next thing typed. When the peer has gone and there is nothing left, the session ends.
    pub fn next_input(&mut self) -> Option<Input> {
        let input = self.typeahead.pop();
        self.prompt_owed |= input.is_some();
        if input.is_none() && self.input_closed {
            self.end(Parting::Gone);
        }
        input
    }

    /// Takes everything from the outbox, no faster than the client reads. Not cancel-safe.
    pub async fn absorb(&mut self) {
        self.make_room().await;
        let (events, ended) = self.outbox.take();
        self.ended = ended;
        for event in events {
            match event {
                Delivery::Show(shown) => self.pass_on(shown),
                Delivery::News(news) => self.room.hear(news),
            }
            self.make_room().await;
        }
    }

    async fn make_room(&mut self) {
        if !self.deaf && self.link.buffered() >= BYTES_HELD {
            Box::pin(self.flush()).await;
        }
    }

    /// Waits for the request in flight, even if the session is ending.
    pub async fn settle(&mut self) {
        while !self.room.is_ready() {
            self.outbox.has_events().await;
            self.absorb().await;
        }
    }

    pub async fn flush(&mut self) {
        (self.unflushed, self.prompted) = (0, false);
        let stalled = async { sleep_until(Some(Instant::now() + STALL)).await };
        let trouble = tokio::select! {
            biased;
            flushed = self.link.flush() => flushed.err().map(|_| Parting::Gone),
            () = self.outbox.overflows_or_ends() => Some(Parting::NotReading),
            () = stalled => Some(Parting::NotReading),
            () = self.outbox.is_urgent() => {
                self.prompted = true;
                None
            }
        };
        if let Some(parting) = trouble {
            self.deaf = true;
            self.end(parting);
        }
    }

    /// Flushes, then waits for an event, an input or a time.
    pub async fn wait(&mut self, until: Option<Instant>) {
        let most_held = if self.room.is_ready() { 0 } else { VIEWS_HELD };
        if self.prompted || self.unflushed > most_held {
            self.flush().await;
        }
        let reading = !self.input_closed && (self.drops_floods || !self.typeahead.is_full());
        tokio::select! {
            () = self.outbox.has_events_or_ends() => {}
            input = self.link.read(), if reading => self.receive(input),
            () = sleep_until(until) => {}
        }
    }

    /// Waits for slow work, during which the player still hears, and can still be put out. The
    /// error, which has no words, means that the session has ended.
    pub async fn meanwhile<T>(&mut self, work: impl Future<Output = T>) -> SessionResult<T> {
        let done = Notify::new();
        let work = async {
            let outcome = work.await;
            done.notify_one();
            Ok(outcome)
        };
        // Side by side, so that a client that has stopped reading cannot hold up the work.
        let attend = async {
            loop {
                self.absorb().await;
                if self.ended {
                    return Err(Denial::default());
                }
                tokio::select! {
                    biased;
                    () = done.notified() => return Ok(()),
                    () = self.wait(None) => {}
                }
            }
        };
        Ok(try_join(work, attend).await?.0)
    }

    fn receive(&mut self, input: Option<Input>) {
        match input {
            None => self.input_closed = true,
            Some(Input::Changed) => self.changed = true,
            Some(Input::Invitation(code)) => self.invitation = Some(code.into()),
            Some(input) => {
                self.last_sign_of_life = unix_millis();
                if self.typeahead.push(input) {
                    self.show(Note::new(Tone::Warning, FLOOD));
                }
            }
        }
    }

    /// A cleaned line, or a login. The error, which has no words, means that the session has ended.
    pub async fn answer(
        &mut self,
        prompt: &Prompt,
        patience: Option<Duration>,
    ) -> SessionResult<Input> {
        let deadline = patience.map(|patience| Instant::now() + patience);
        self.prompt_owed = true;
        loop {
            self.absorb().await;
            if self.ended {
                return Err(Denial::default());
            }
            self.prompt(prompt);
            match self.next_input() {
                Some(Input::TooLong) => self.show(Note::refusal(TOO_LONG)),
                Some(Input::Line(line)) => return Ok(Input::Line(clean(&line))),
                Some(other) => return Ok(other),
                None if deadline.is_some_and(|time| time <= Instant::now()) => {
                    self.end(Parting::TooSlow);
                }
                None => self.wait(deadline).await,
            }
        }
    }

    pub async fn ask(
        &mut self,
        prompt: Prompt,
        patience: Option<Duration>,
    ) -> SessionResult<String> {
        match self.answer(&prompt, patience).await? {
            Input::Line(line) => Ok(line),
            _ => Ok(String::new()),
        }
    }
}
