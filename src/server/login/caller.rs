//! Someone who has connected and is not yet known: finding or making the account that is theirs.

use std::net::IpAddr;
use std::sync::Arc;

use uuid::Uuid;

use super::tokens;
use crate::game::view::Note;
use crate::rules::character::{Build, Character};
use crate::rules::names::{self, composed};
use crate::server::denial::{Denial, SessionResult};
use crate::server::guesses::Guesser;
use crate::server::hub::Hub;
use crate::server::outbox::Outbox;
use crate::server::parting::Parting;
use crate::server::secrets;
use crate::server::session::credentials::{check_name, check_password};
use crate::server::session::home;
use crate::store::{Account, Write};

pub const NO_GUESTS: &str = "This server takes no guests.";
pub const NO_ACCOUNTS: &str = "This server is not making new accounts.";

/// A bound guest's token may have to be typed, so it is short: 99 bits.
const KEY_LENGTH: usize = 20;

/// Someone who has shown who they are.
pub struct Authenticated {
    pub account: Account,
    pub is_new: bool,
    pub token: Option<String>,
}

impl From<Account> for Authenticated {
    fn from(account: Account) -> Self {
        Self { account, is_new: false, token: None }
    }
}

/// What a new character comes back by.
pub enum WayBack {
    Name,
    /// A guest whom only a token logs in.
    Token,
    Password(String),
}

pub struct Caller {
    pub hub: Arc<Hub>,
    pub address: IpAddr,
    pub outbox: Arc<Outbox>,
}

impl Caller {
    pub async fn guest(&self, name: &str, build: Build) -> SessionResult<Authenticated> {
        check_name(name)?;
        match self.hub.store().accounts().account(name).await? {
            Some(account) => self.resume_guest(account),
            None => self.create(name, WayBack::Name, build).await,
        }
    }

    /// A guest has no secret, so the name is enough, unless that would throw out someone elsewhere.
    pub fn resume_guest(&self, account: Account) -> SessionResult<Authenticated> {
        let name = &account.name;
        if account.password_hash.is_some() {
            let advice = format!("Type `connect {name} PASSWORD`, or choose another name.");
            return Err(format!("The name {name} is taken by an account. {advice}").into());
        }
        if account.bound {
            return Err(format!(
                "The name {name} is taken by a guest in another browser. If that is you, \
                 open your link from there to carry it here. If not, choose another name."
            )
            .into());
        }
        if self.hub.online.find(name).is_some_and(|other| other.address != self.address) {
            return Err(format!("The name {name} is in use just now. Choose another.").into());
        }
        Ok(account.into())
    }

    pub async fn connect(&self, name: &str, password: &str) -> SessionResult<Authenticated> {
        check_name(name)?;
        let accounts = self.hub.store().accounts();
        let account = match accounts.account(name).await? {
            None => accounts.formerly_called(name).await?,
            found => found,
        };
        let Some(account) = account else {
            let advice = format!("`create {name} PASSWORD` makes one.");
            let refusal = Note::refusal(format!("There is no account called {name}."));
            return Err(refusal.how_to_type(advice).into());
        };
        if account.bound {
            let key = password.to_uppercase();
            let holder = self.hub.store().accounts().token_holder(secrets::digest(&key)).await?;
            if holder.is_none_or(|(holder, _)| holder.id != account.id) {
                return Err(format!(
                    "{} is a guest in a browser, and that is not their key.",
                    account.name
                )
                .into());
            }
            return Ok(Authenticated { token: Some(key), ..account.into() });
        }
        if account.password_hash.is_none() {
            let name = account.name;
            let refusal = Note::refusal(format!("{name} is a guest, with no password."));
            return Err(refusal.how_to_type(format!("Type `guest {name}`.")).into());
        }
        match self.verify(&account, password.to_owned()).await? {
            true => Ok(account.into()),
            false => Err("Wrong password.".into()),
        }
    }

    pub async fn create(
        &self,
        name: &str,
        way_back: WayBack,
        build: Build,
    ) -> SessionResult<Authenticated> {
        let hub = &self.hub;
        let (access, store) = (&hub.options.access, hub.store());
        check_name(name)?;
        self.check_address()?;
        match &way_back {
            WayBack::Name | WayBack::Token if !access.guests => return Err(NO_GUESTS.into()),
            WayBack::Password(_) if !access.registration => return Err(NO_ACCOUNTS.into()),
            WayBack::Password(password) => {
                self.check_free(name).await?;
                check_password(password)?;
            }
            WayBack::Name | WayBack::Token if names::is_reserved(name) => {
                self.check_free(name).await?
            }
            WayBack::Name | WayBack::Token => {}
        }
        hub.guards.count_character(self.address)?;
        let (password_hash, token) = match way_back {
            WayBack::Name => (None, None),
            WayBack::Token => (None, Some(secrets::code(KEY_LENGTH))),
            WayBack::Password(password) => (Some(hub.passwords.hash(password).await?), None),
        };
        let character = Character::new(Uuid::now_v7(), &composed(name), build);
        let (delve, mut writes) = home(hub, character.id).await?;
        writes.push(Write::new_character(&character, password_hash.as_deref())?);
        writes.push(Write::claim_likenesses(&character)?);
        writes.push(Write::whereabouts(character.id, delve));
        if let Some(token) = &token {
            writes.push(Write::bind_guest(character.id));
            writes.extend(tokens::writes(hub, character.id, None, token));
        }
        if let Err(error) = store.commit(writes).await {
            self.check_free(name).await?;
            return Err(error.into());
        }
        let account = Account::new(character, password_hash, delve);
        Ok(Authenticated { account, is_new: true, token })
    }

    pub async fn check_free(&self, name: &str) -> SessionResult {
        if names::is_reserved(name) {
            return Err(format!(
                "{name} is a word that commands use in place of a name. Choose another."
            )
            .into());
        }
        let accounts = self.hub.store().accounts();
        let other = match accounts.account(name).await? {
            Some(account) => Some(account.name),
            None => accounts.look_alike(name).await?,
        };
        match other {
            None => Ok(()),
            Some(other) if names::same(name, &other) => {
                Err(format!("The name {name} is taken. Choose another.").into())
            }
            Some(other) => {
                Err(format!("That name looks too like {other}, which is taken. Choose another.")
                    .into())
            }
        }
    }

    fn check_address(&self) -> SessionResult {
        if self.hub.guards.is_banned(self.address) { Err(self.turn_away()) } else { Ok(()) }
    }

    fn turn_away(&self) -> Denial {
        self.outbox.end(Parting::Banned);
        Denial::default()
    }

    pub fn check_welcome(&self, account: &Account) -> SessionResult {
        if account.banned {
            return Err(self.turn_away());
        }
        if account.password_hash.is_none() && !self.hub.options.access.guests {
            return Err(NO_GUESTS.into());
        }
        if account.host { Ok(()) } else { self.check_address() }
    }

    /// Whether a password that was typed to log in is the account's.
    pub async fn verify(&self, account: &Account, password: String) -> SessionResult<bool> {
        let (hub, address) = (&self.hub, self.address);
        let guessers = match hub.store().accounts().is_known_address(account.id, address).await? {
            true => vec![Guesser::AtHome(account.id, address)],
            false => vec![Guesser::Address(address), Guesser::StrangerTo(account.id)],
        };
        let hash = account.password_hash.clone().unwrap_or_default();
        let is_right = hub.passwords.verify(password, hash, &hub.guesses, guessers).await?;
        if !is_right {
            tracing::warn!(player = account.name, %address, "wrong password");
        }
        Ok(is_right)
    }
}
