//! A logged-in player, as a command sees them: who they are, where they are, and how to answer.

pub mod credentials;
mod dialogue;
pub mod hearing;
mod logged_in;
pub mod ranking;
mod room_client;
mod time_left;
mod travels;
mod typeahead;

use std::sync::Arc;

pub use dialogue::{Dialogue, TOO_LONG};
pub use logged_in::LoggedInAccount;
pub use travels::{TUTORIAL, Travels, home, invited_to};

use super::denial::{Denial, SessionResult};
use super::hub::Hub;
use super::link::Signal;
use super::time::unix_millis;
use crate::game::view::{Listing, Note, View};
use crate::scheduler::Request;
use crate::store::{DelveId, Write};

pub struct Session {
    pub hub: Arc<Hub>,
    pub dialogue: Dialogue,
    pub who: LoggedInAccount,
    pub travels: Travels,
    pub consent: ranking::Consent,
}

impl Session {
    /// The reply comes through the outbox, and the next command waits for it.
    pub fn ask_room(&mut self, request: Request) -> SessionResult {
        if !self.dialogue.room.in_delve() {
            return Err(self.travels.shut_out());
        }
        self.dialogue.room.ask(request);
        Ok(())
    }

    /// Whether they are in a dungeon with the plain theme.
    pub fn is_plain(&self) -> bool {
        self.who.me.delve().is_some_and(|it| it.world.dungeon.is_plain())
    }

    pub fn show(&mut self, view: impl Into<View>) -> SessionResult {
        self.dialogue.show(view);
        Ok(())
    }

    pub fn say(&mut self, words: impl Into<String>) -> SessionResult {
        self.show(Note::plain(words))
    }

    /// Applies the preferences to the link, and has the room told if it must know.
    pub fn apply_preferences(&mut self) {
        self.dialogue.link.prefer(&self.who.preferences);
        self.dialogue.changed = true;
    }

    /// Tells the client program who is playing; again whenever that changes.
    pub fn introduce(&mut self) {
        self.dialogue.signal(&Signal::LoggedIn {
            name: self.who.me.name.clone(),
            guest: self.who.is_guest(),
            bound: self.who.is_bound,
            at: unix_millis(),
            token: self.who.token.clone(),
            commands: self.hub.commands.names(self.who.me.is_host()),
        });
    }

    /// Commits `writes` together with the move, then goes.
    pub async fn travel(&mut self, delve: DelveId, mut writes: Vec<Write>) -> SessionResult {
        if self.travels.delve == Some(delve) {
            return Err("You are already in that delve.".into());
        }
        self.hub.contests.check_travel(&self.who.me, delve)?;
        let store = self.hub.store();
        let run = store.runs().run(delve).await?;
        if let Some(run) = &run {
            writes.extend(ranking::admit(store, &self.who.me, &mut self.consent, run).await?);
        }
        self.travels.travel(&mut self.dialogue, delve, writes).await?;
        if let Some(run) = run {
            self.tell_if_unranked(delve, run.is_at_stake()).await;
        }
        Ok(())
    }

    pub async fn tell_if_unranked(&mut self, delve: DelveId, was_ranked: bool) {
        let Self { hub, who, dialogue, .. } = self;
        ranking::tell_if_unranked(hub, &who.me, dialogue, delve, was_ranked).await;
    }

    /// The refusal for a command whose arguments are wrong.
    pub fn usage(&self, name: &str) -> Denial {
        let arguments = self.hub.commands.arguments(name);
        format!("Type `{name} {arguments}`. `help {name}` says more.").into()
    }

    /// The record of a power, to be committed with its effect. Rooms record the orders they obey.
    pub fn used(&self, power: &str, target: Option<&str>) -> Write {
        Write::audit(&self.who.me.name, self.travels.delve, power, target)
    }

    pub fn list(&mut self, listing: Listing, footer: impl Into<String>) -> SessionResult {
        let footer = Some(footer.into()).filter(|footer| !footer.is_empty());
        self.show(Listing { footer, ..listing })
    }
}
