//! From the greeting to a character: the first prompt, its three one-line forms, and tokens.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use uuid::Uuid;

use super::credentials::{TRIES, check_name, check_password};
use super::guide::parse_build;
use super::{Identity, Refusal, Reply, Session, Terminal, travel};
use crate::game::Arrival;
use crate::game::view::{Note, Tone};
use crate::rules::character::{Build, Character};
use crate::rules::text::clean;
use crate::server::commands::{first_word, pass_on_news};
use crate::server::link::{Asks, Farewell, Input, Preferences, Prompt, Signal};
use crate::server::online::Occupant;
use crate::server::{Hub, secrets};
use crate::store::{Account, Write};

/// Lines at the first prompt before the server hangs up.
const LINES_ALLOWED: usize = 40;

pub const FORMS: &str = "In one line: `guest NAME [BUILD]`, `create NAME PASSWORD [BUILD]` \
    or `connect NAME PASSWORD`.";
pub const NO_GUESTS: &str = "This server takes no guests.";
pub const NO_ACCOUNTS: &str = "This server is not making new accounts.";
pub const BANNED: &str = "You are banned from this server.";

/// Someone who has shown who they are.
pub struct Proof {
    account: Account,
    is_new: bool,
    token: Option<String>,
}

impl From<Account> for Proof {
    fn from(account: Account) -> Self {
        Self { account, is_new: false, token: None }
    }
}

pub struct Login {
    pub hub: Arc<Hub>,
    pub terminal: Terminal,
    pub address: IpAddr,
    /// They asked for screen-reader mode before logging in.
    reader: bool,
    /// The server's own password has been given, or there is none.
    admitted: bool,
}

/// The error hands the terminal back, with its ending set.
pub async fn log_in(
    hub: Arc<Hub>,
    terminal: Terminal,
    address: IpAddr,
) -> Result<Box<Session>, Box<Terminal>> {
    let admitted = hub.options.access.password.as_deref().is_none_or(str::is_empty);
    let mut login = Login { hub, terminal, address, reader: false, admitted };
    login.greet();
    let mut wrong = 0;
    for _ in 0..LINES_ALLOWED {
        match login.attempt().await {
            Ok(Some((who, is_new))) => return Ok(login.begin(who, is_new).await),
            Ok(None) => {}
            Err(refusal) => {
                login.terminal.refuse(refusal);
                wrong += usize::from(!login.admitted);
            }
        }
        if login.terminal.ended || wrong == TRIES {
            break;
        }
    }
    login.terminal.end(Farewell::Refused, "Too many tries. Connect again to start afresh.");
    Err(Box::new(login.terminal))
}

impl Login {
    /// How long each answer may take.
    pub fn patience(&self) -> Option<Duration> {
        Some(Duration::from_secs_f64(self.hub.options.limits.login_seconds))
    }

    fn greet(&mut self) {
        let (name, access) = (clean(&self.hub.options.game.name), &self.hub.options.access);
        let note = Note::plain("With a screen reader, type `reader` first.").line(
            Tone::Heading,
            format!("Welcome to {name}, where doors open to those who think."),
        );
        let builds = Build::ALL.iter().map(|build| (build.name().into(), build.summary().into()));
        let (guests, registration) = (access.guests, access.registration);
        let welcome =
            Signal::Welcome { server: name, guests, registration, builds: builds.collect() };
        self.terminal.show(note);
        self.terminal.signal(&welcome);
        if self.admitted {
            self.explain();
        }
    }

    fn explain(&mut self) {
        self.terminal.show(Note::plain("Type your name, new or old.").line(Tone::Hint, FORMS));
    }

    /// Takes one line at the first prompt, and whatever questions follow from it.
    async fn attempt(&mut self) -> Reply<Option<(Identity, bool)>> {
        let prompt = match self.admitted {
            true => Prompt::new(Asks::Name, "Name: "),
            false => Prompt::new(Asks::ServerPassword, "Server password: "),
        };
        let patience = self.patience();
        let proof = match self.terminal.answer(&prompt, patience).await? {
            Input::Resume(token) => self.resume(token).await?,
            Input::Line(line) => self.read(&line).await?,
            Input::TooLong | Input::Changed => None,
        };
        let Some(proof) = proof else { return Ok(None) };
        let is_new = proof.is_new;
        Ok(Some((self.claim(proof).await?, is_new)))
    }

    async fn read(&mut self, line: &str) -> Reply<Option<Proof>> {
        match line.to_lowercase().as_str() {
            "" => {}
            "reader" | "set reader on" => self.use_reader(),
            "quit" => self.terminal.end(Farewell::Quit, "Farewell."),
            // A web page can be made to post lines to this port.
            request if request.ends_with(" http/1.1") => {
                self.terminal.end(Farewell::Refused, "This port is for telnet, not for browsers.");
            }
            _ if !self.admitted => self.check_server_password(line)?,
            "help" | "?" => self.explain(),
            _ => return self.identify(line).await.map(Some),
        }
        Ok(None)
    }

    fn use_reader(&mut self) {
        self.reader = true;
        self.terminal.link.prefer(&Preferences { reader: Some(true), ..Preferences::default() });
        self.terminal.show(Note::plain("Screen-reader mode is on."));
    }

    fn check_server_password(&mut self, typed: &str) -> Reply {
        self.hub.guards.address_failures.check(&self.address)?;
        let wanted = self.hub.options.access.password.as_deref().unwrap_or_default();
        if !secrets::same(typed, &clean(wanted)) {
            self.hub.count_wrong_guess(self.address);
            return Err("That is not this server's password. Ask its host for it.".into());
        }
        self.admitted = true;
        self.explain();
        Ok(())
    }

    async fn identify(&mut self, line: &str) -> Reply<Proof> {
        self.hub.guards.logins.take(self.address)?;
        let (verb, rest) = first_word(line);
        let (name, more) = first_word(rest);
        match (verb.to_lowercase().as_str(), name, first_word(more)) {
            ("guest", name, (word, "")) if !name.is_empty() => {
                self.guest(name, parse_build(word)?).await
            }
            ("create", name, (password, word)) if !password.is_empty() => {
                self.create(name, Some(password.to_owned()), parse_build(word)?).await
            }
            ("connect", name, _) if !more.is_empty() => self.connect(name, more).await,
            ("guest" | "create" | "connect", ..) => Err(FORMS.into()),
            _ => self.guide(line).await,
        }
    }

    async fn guest(&mut self, name: &str, build: Build) -> Reply<Proof> {
        check_name(name)?;
        match self.hub.store().account(name).await? {
            Some(account) => self.resume_guest(account),
            None => self.create(name, None, build).await,
        }
    }

    /// A guest has no secret, so the name is enough, unless that would throw out someone elsewhere.
    pub fn resume_guest(&self, account: Account) -> Reply<Proof> {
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

    async fn connect(&mut self, name: &str, password: &str) -> Reply<Proof> {
        check_name(name)?;
        let Some(account) = self.hub.store().account(name).await? else {
            let advice = format!("`create {name} PASSWORD` makes one.");
            return Err(format!("There is no account called {name}. {advice}").into());
        };
        if account.password_hash.is_none() {
            let name = account.name;
            return Err(format!("{name} is a guest, with no password. Type `guest {name}`.").into());
        }
        match self.hub.verify(&account, password.to_owned(), self.address).await? {
            true => Ok(account.into()),
            false => Err("Wrong password.".into()),
        }
    }

    /// Makes an account or, without a password, a guest.
    pub async fn create(
        &mut self,
        name: &str,
        password: Option<String>,
        build: Build,
    ) -> Reply<Proof> {
        let hub = self.hub.clone();
        let (access, store) = (&hub.options.access, hub.store());
        let taken = || Refusal::from(format!("The name {name} is taken. Choose another."));
        check_name(name)?;
        self.check_address()?;
        match &password {
            None if !access.guests => return Err(NO_GUESTS.into()),
            Some(_) if !access.registration => return Err(NO_ACCOUNTS.into()),
            Some(_) if store.account(name).await?.is_some() => return Err(taken()),
            Some(password) => check_password(password)?,
            None => {}
        }
        hub.guards.characters.take(self.address)?;
        let password_hash = match password {
            Some(password) => Some(hub.passwords.hash(password).await?),
            None => None,
        };
        let character = Character::new(Uuid::now_v7(), name, build);
        let (delve, mut writes) = travel::home(&hub, character.id).await?;
        writes.push(Write::new_character(&character, password_hash.as_deref())?);
        writes.push(Write::whereabouts(character.id, delve));
        if let Err(error) = store.commit(writes).await {
            return Err(store.account(name).await?.map_or_else(|| error.into(), |_| taken()));
        }
        let account = Account::new(character, password_hash, delve);
        Ok(Proof { account, is_new: true, token: None })
    }

    async fn resume(&mut self, token: String) -> Reply<Option<Proof>> {
        self.hub.guards.logins.take(self.address)?;
        let account = self.hub.store().account_by_token(secrets::digest(&token)).await?;
        if account.is_none() {
            self.terminal.signal(&Signal::ResumeFailed);
        }
        Ok(account.map(|account| Proof { account, is_new: false, token: Some(token) }))
    }

    fn check_address(&mut self) -> Reply {
        if self.hub.guards.is_banned(self.address) { Err(self.turn_away()) } else { Ok(()) }
    }

    fn turn_away(&mut self) -> Refusal {
        self.terminal.end(Farewell::Refused, BANNED);
        Refusal::default()
    }

    fn check_welcome(&mut self, account: &Account) -> Reply {
        if account.banned {
            return Err(self.turn_away());
        }
        if account.password_hash.is_none() && !self.hub.options.access.guests {
            return Err(NO_GUESTS.into());
        }
        if account.host { Ok(()) } else { self.check_address() }
    }

    /// Takes the character over from any other session.
    async fn claim(&mut self, proof: Proof) -> Reply<Identity> {
        let Proof { mut account, is_new, token } = proof;
        self.check_welcome(&account)?;
        let outbox = self.terminal.outbox.clone();
        let me = Occupant::new(account.id, account.name.clone(), self.address, outbox);
        let (claim, took_over) = self.hub.online.claim(&me).await.ok_or_else(Refusal::default)?;
        if !is_new {
            // Until now, another session or the host could still change it.
            let is_same =
                |now: &Account| (now.id, &now.password_hash) == (me.id, &account.password_hash);
            let now = self.hub.store().account(&me.name).await?.filter(is_same);
            account = now.ok_or("That account has just changed. Log in again.")?;
            self.check_welcome(&account)?;
            self.hub.store().note(Write::seen(me.id));
        }
        me.status().host = account.host;
        Ok(Identity {
            token: self.token(&account, token).await,
            me,
            _claim: claim,
            guest: account.password_hash.is_none(),
            preferences: serde_json::from_str(&account.preferences).unwrap_or_default(),
            delve: account.delve,
            previous_delve: account.previous_delve,
            arrival: if took_over { Arrival::Resumed } else { Arrival::Joined },
        })
    }

    /// Renews the token that they came with, or makes one for a client that can keep it.
    async fn token(&mut self, account: &Account, used: Option<String>) -> Option<String> {
        let (store, days) = (self.hub.store(), self.hub.options.access.token_days);
        let keep =
            |token: &str| store.commit(Write::token(account.id, secrets::digest(token), days));
        if let Some(token) = used {
            drop(keep(&token));
            return Some(token);
        }
        let token = self.terminal.link.abilities().tokens.then(secrets::token)?;
        keep(&token).await.ok().map(|()| token)
    }

    async fn begin(self, who: Identity, is_new: bool) -> Box<Session> {
        let Self { hub, terminal, address, reader, .. } = self;
        let transport = terminal.link.abilities().transport;
        tracing::info!(player = who.me.name, %address, transport, is_new, "logged in");
        hub.metrics().logins.inc();
        let mut session =
            Box::new(Session { hub, terminal, who, paid_by: Instant::now(), retry: None });
        if reader {
            session.who.preferences.reader = Some(true);
            session.hub.store().note(session.who.saved_preferences());
        }
        session.apply_preferences();
        session.introduce();
        session.terminal.show(welcome(&session.who, is_new));
        if !is_new {
            pass_on_news(&mut session).await;
        }
        session
    }
}

impl Identity {
    pub fn saved_preferences(&self) -> Write {
        Write::preferences(self.me.id, serde_json::to_string(&self.preferences).unwrap_or_default())
    }
}

fn welcome(who: &Identity, is_new: bool) -> Note {
    let name = &who.me.name;
    let note = match is_new {
        true => Note::new(Tone::Good, format!("Welcome, {name}. `help` lists the commands.")),
        false => Note::new(Tone::Good, format!("Welcome back, {name}.")),
    };
    let guest =
        "As a guest you come back by name, and so could anyone: `register` adds a password.";
    note.line(Tone::Hint, if who.guest && is_new { guest } else { "" })
}
