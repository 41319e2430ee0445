//! One connection, from its greeting to its farewell.

mod credentials;
mod guide;
mod lines;
mod login;
mod seat;
mod terminal;
mod travel;

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Instant;

use futures_util::FutureExt;

pub use credentials::{check_name, check_password, choose_password};
pub use guide::parse_build;
pub use login::BANNED;
pub use terminal::Terminal;

use super::commands::{self, Route};
use super::link::{Asks, Farewell, Input, Link, Preferences, Prompt, Signal};
use super::online::{Claim, Occupant};
use super::outbox::{NOT_READING, Outbox};
use super::stage::Request;
use super::{Hub, Permit, STOPPING};
use crate::game::view::{Note, View};
use crate::game::{Arrival, Leaving, Needs, Shown};
use crate::rules::text::{capitalise, clean};
use crate::store::{self, DelveId, Write};

static PLAYING: Prompt = Prompt::new(Asks::Command, "> ");

/// Talk reaches other people, so it is paced as this many commands.
const TALK_COST: u32 = 5;
const FAULT: &str = "The server met a fault, which has been logged. Your progress is saved.";

/// Why something was not done, in words for the player.
#[derive(Default)]
pub struct Refusal(pub Note);

pub type Reply<T = ()> = Result<T, Refusal>;

impl From<Note> for Refusal {
    fn from(note: Note) -> Self {
        Self(note)
    }
}

/// A sentence, or a clause that is made into one.
impl From<&str> for Refusal {
    fn from(words: &str) -> Self {
        let stop = if words.ends_with(['.', '?']) { "" } else { "." };
        Self(Note::refusal(capitalise(words) + stop))
    }
}

impl From<String> for Refusal {
    fn from(words: String) -> Self {
        words.as_str().into()
    }
}

impl From<store::Error> for Refusal {
    fn from(error: store::Error) -> Self {
        format!("That did not happen, because {error}. Try again in a moment.").into()
    }
}

/// Who is playing, once they have logged in.
pub struct Identity {
    pub me: Arc<Occupant>,
    _claim: Claim,
    pub guest: bool,
    pub token: Option<String>,
    pub preferences: Preferences,
    /// The delve they are in, or are to enter.
    pub delve: Option<DelveId>,
    pub previous_delve: Option<DelveId>,
    /// How their next entry looks to the others.
    arrival: Arrival,
}

pub struct Session {
    pub hub: Arc<Hub>,
    pub terminal: Terminal,
    pub who: Identity,
    /// When the commands so far will have been paid for.
    paid_by: Instant,
    /// While they cannot be seated: when to try next, and how often it has failed.
    retry: Option<(Instant, u32)>,
}

pub async fn attend(hub: Arc<Hub>, link: Box<dyn Link>, permit: Permit) {
    let outbox = Outbox::new(hub.options.limits.queued_messages);
    let _attendance = hub.online.attend(&outbox);
    if *hub.stopping.borrow() {
        outbox.end(Farewell::Stopping, STOPPING);
    }
    let terminal = Terminal::new(link, outbox, &hub.options.limits);
    let terminal = match Box::pin(login::log_in(hub.clone(), terminal, permit.address)).await {
        Ok(mut session) => {
            // A panic must not leave the character standing in their room for ever.
            if AssertUnwindSafe(session.play()).catch_unwind().await.is_err() {
                hub.metrics().panics.inc();
                session.terminal.end(Farewell::Lost, FAULT);
            }
            Box::pin(session.finish()).await
        }
        Err(terminal) => terminal,
    };
    let Terminal { mut link, outbox, .. } = *terminal;
    let Some(ending) = outbox.ending() else { return link.close(Farewell::Lost).await };
    if ending.words == NOT_READING {
        hub.metrics().dropped.inc();
    }
    if !ending.words.is_empty() {
        link.show(&Shown::new(Note::plain(ending.words)));
    }
    link.close(ending.farewell).await;
}

impl Session {
    /// This future is all that an idle player costs, so whatever is rare is boxed.
    async fn play(&mut self) {
        loop {
            self.terminal.absorb();
            if self.terminal.ended {
                return;
            }
            let mut wake = None;
            if self.terminal.seat.is_ready() {
                if self.is_unsettled() {
                    Box::pin(self.settle_in()).await;
                    continue;
                }
                self.terminal.prompt(&PLAYING);
                wake = self.pause();
                if wake.is_none()
                    && let Some(input) = self.terminal.next_input()
                {
                    self.obey(input).await;
                    if self.terminal.seat.is_ready() {
                        continue;
                    }
                }
                wake = wake.or(self.retry.map(|(time, _)| time));
            }
            self.terminal.wait(wake).await;
        }
    }

    /// When the next line may run, if there is one and it may not yet.
    fn pause(&self) -> Option<Instant> {
        let rate = self.hub.guards.commands.filter(|_| !self.terminal.lines.is_empty())?;
        let now = Instant::now();
        rate.wait(self.paid_by, now).map(|wait| now + wait)
    }

    async fn obey(&mut self, input: Input) {
        if input == Input::TooLong {
            self.terminal.show(Note::refusal(terminal::TOO_LONG));
        }
        let line = if let Input::Line(line) = input { clean(&line) } else { String::new() };
        self.hub.metrics().commands.inc();
        let (route, is_talk) = commands::route(&line);
        if let Some(rate) = self.hub.guards.commands {
            let cost = if is_talk { TALK_COST } else { 1 };
            self.paid_by = rate.charge(self.paid_by, Instant::now(), cost);
        }
        let reply = match route {
            Route::Nowhere => Ok(()),
            Route::Room => self.ask_room(Request::Line(line)),
            Route::Server(command) => Box::pin(commands::run(self, command, &line)).await,
        };
        if let Err(refusal) = reply {
            self.terminal.refuse(refusal);
        }
    }

    /// The reply comes through the outbox, and the next command waits for it.
    pub fn ask_room(&mut self, request: Request) -> Reply {
        if !self.terminal.seat.in_delve() {
            return Err(self.shut_out());
        }
        self.terminal.seat.ask(&self.who.me, request);
        Ok(())
    }

    pub fn show(&mut self, view: impl Into<View>) -> Reply {
        self.terminal.show(view);
        Ok(())
    }

    pub fn say(&mut self, words: impl Into<String>) -> Reply {
        self.show(Note::plain(words))
    }

    /// Applies the preferences to the link, and has the room told if it must know.
    pub fn apply_preferences(&mut self) {
        self.terminal.link.prefer(&self.who.preferences);
        self.terminal.changed = true;
    }

    fn update_needs(&mut self) {
        let panels = self.terminal.link.abilities().panels;
        let needs = Needs { panels, relaxed: self.who.preferences.relaxed.unwrap_or(false) };
        if std::mem::replace(&mut self.who.me.status().needs, needs) != needs {
            self.terminal.seat.ask(&self.who.me, Request::Needs(needs));
        }
    }

    /// Tells the client program who is playing; again whenever that changes.
    pub fn introduce(&mut self) {
        self.terminal.signal(&Signal::LoggedIn {
            name: self.who.me.name.clone(),
            guest: self.who.guest,
            token: self.who.token.clone(),
            commands: commands::names(self.who.me.is_host()),
        });
    }

    /// Leaves the game, then frees the character for another login.
    async fn finish(mut self: Box<Self>) -> Box<Terminal> {
        let farewell = self.terminal.outbox.ending().map_or(Farewell::Lost, |it| it.farewell);
        let why = match farewell {
            Farewell::Quit | Farewell::Refused => Leaving::Quit,
            Farewell::Replaced | Farewell::Stopping => Leaving::Quietly,
            Farewell::Lost => Leaving::Dropped,
        };
        self.leave(why).await;
        self.hub.store().note(Write::seen(self.who.me.id));
        tracing::info!(player = self.who.me.name, ?farewell, "left");
        Box::new(self.terminal)
    }
}
