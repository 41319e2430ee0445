//! Someone who has connected and is not yet known: finding or making the account that is theirs.

use std::net::IpAddr;
use std::sync::Arc;

use uuid::Uuid;

use crate::rules::character::{Build, Character};
use crate::server::denial::{Denial, SessionResult};
use crate::server::guards::BANNED;
use crate::server::guesses::Guesser;
use crate::server::hub::Hub;
use crate::server::link::Farewell;
use crate::server::outbox::Outbox;
use crate::server::session::credentials::{check_name, check_password};
use crate::server::session::home;
use crate::store::{Account, Write};

pub const NO_GUESTS: &str = "This server takes no guests.";
pub const NO_ACCOUNTS: &str = "This server is not making new accounts.";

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

pub struct Caller {
    pub hub: Arc<Hub>,
    pub address: IpAddr,
    pub outbox: Arc<Outbox>,
}

impl Caller {
    pub async fn guest(&self, name: &str, build: Build) -> SessionResult<Authenticated> {
        check_name(name)?;
        match self.hub.store().account(name).await? {
            Some(account) => self.resume_guest(account),
            None => self.create(name, None, build).await,
        }
    }

    /// A guest has no secret, so the name is enough, unless that would throw out someone elsewhere.
    pub fn resume_guest(&self, account: Account) -> SessionResult<Authenticated> {
        let name = &account.name;
        if account.password_hash.is_some() {
            let advice = format!("Type `connect {name} PASSWORD`, or choose another name.");
            return Err(format!("The name {name} is taken by an account. {advice}").into());
        }
        if self.hub.online.find(name).is_some_and(|other| other.address != self.address) {
            return Err(format!("The name {name} is in use just now. Choose another.").into());
        }
        Ok(account.into())
    }

    pub async fn connect(&self, name: &str, password: &str) -> SessionResult<Authenticated> {
        check_name(name)?;
        let Some(account) = self.hub.store().account(name).await? else {
            let advice = format!("`create {name} PASSWORD` makes one.");
            return Err(format!("There is no account called {name}. {advice}").into());
        };
        if account.password_hash.is_none() {
            let name = account.name;
            return Err(format!("{name} is a guest, with no password. Type `guest {name}`.").into());
        }
        match self.verify(&account, password.to_owned()).await? {
            true => Ok(account.into()),
            false => Err("Wrong password.".into()),
        }
    }

    /// Makes an account or, without a password, a guest.
    pub async fn create(
        &self,
        name: &str,
        password: Option<String>,
        build: Build,
    ) -> SessionResult<Authenticated> {
        let hub = &self.hub;
        let (access, store) = (&hub.options.access, hub.store());
        let taken = || Denial::from(format!("The name {name} is taken. Choose another."));
        check_name(name)?;
        self.check_address()?;
        match &password {
            None if !access.guests => return Err(NO_GUESTS.into()),
            Some(_) if !access.registration => return Err(NO_ACCOUNTS.into()),
            Some(_) if store.account(name).await?.is_some() => return Err(taken()),
            Some(password) => check_password(password)?,
            None => {}
        }
        hub.guards.count_character(self.address)?;
        let password_hash = match password {
            Some(password) => Some(hub.passwords.hash(password).await?),
            None => None,
        };
        let character = Character::new(Uuid::now_v7(), name, build);
        let (delve, mut writes) = home(hub, character.id).await?;
        writes.push(Write::new_character(&character, password_hash.as_deref())?);
        writes.push(Write::whereabouts(character.id, delve));
        if let Err(error) = store.commit(writes).await {
            return Err(store.account(name).await?.map_or_else(|| error.into(), |_| taken()));
        }
        let account = Account::new(character, password_hash, delve);
        Ok(Authenticated { account, is_new: true, token: None })
    }

    fn check_address(&self) -> SessionResult {
        if self.hub.guards.is_banned(self.address) { Err(self.turn_away()) } else { Ok(()) }
    }

    fn turn_away(&self) -> Denial {
        self.outbox.end(Farewell::Refused, BANNED);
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
        let guessers = match hub.store().is_known_address(account.id, address).await? {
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
