//! From the greeting to a session: the first prompt, and all that may be sent to it.

mod caller;
mod guide;
mod takeover;
pub mod tokens;

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use super::denial::SessionResult;
use super::guesses::Guesser;
use super::hub::Hub;
use super::link::{Asks, Input, Look, Preferences, Prompt, Signal};
use super::parting::Parting;
use super::secrets;
use super::session::credentials::{DEFAULT_BUILD, TRIES, parse_build, parse_last_build};
use super::session::{Dialogue, LoggedInAccount, Session, Travels, invited_to};
use crate::game::view::{Note, Tone};
use crate::rules::character::Build;
use crate::rules::names::composed;
use crate::rules::text::{clean, first_word};
use crate::rules::typing::tidy;
use caller::{Authenticated, Caller, WayBack};
use guide::{Guide, forms};
use takeover::take_over;
use tokens::{server_password, stored_token};

/// Lines at the first prompt before the server hangs up.
const LINES_ALLOWED: usize = 40;
const SPACE_IN_NAME: &str = "A name has no spaces, and there is no such build. Type `guest NAME`, or \
    add Warrior, Duelist, Scholar, Mystic, Ranger or Tank.";
const SPACE_IN_PASSWORD: &str = "In this line a password cannot have a space, since the word after \
    it is the build. For a password with spaces, type your name alone and you will be asked for one.";
const PLAIN_SPACE_IN_NAME: &str = "A name has no spaces. Type `guest NAME`.";
const PLAIN_SPACE_IN_PASSWORD: &str = "In this line a password cannot have a space. For a password \
    with spaces, type your name alone and you will be asked for one.";

struct Login {
    caller: Caller,
    dialogue: Dialogue,
    /// They asked for screen-reader mode before logging in.
    reader: bool,
    /// The server's own password has been given, or there is none.
    admitted: bool,
    /// A good token, which waits for the server's password.
    held_token: Option<String>,
    /// The time of the latest talk that their client holds, if it said.
    heard: Option<u64>,
    /// Newcomers begin in the plain theme, which has no builds.
    is_plain: bool,
}

/// `None` unless the author of the dungeon where newcomers begin has dressed it.
async fn look(hub: &Hub) -> Option<Box<Look>> {
    let edition = hub.library.edition(&hub.library.home, hub.store()).await.ok()?;
    let (header, plain) = (&edition.world.dungeon.header, edition.world.dungeon.is_plain());
    let banner = header.banner.as_ref().map(|it| it.trim_matches('\n').to_owned());
    let look = Look { name: header.name.clone(), plain, banner, colour: header.colour.clone() };
    (plain || look.banner.is_some() || look.colour.is_some()).then(|| look.into())
}

/// Also says whether the character is new. The error hands the dialogue back, with its parting set.
pub async fn log_in(
    hub: Arc<Hub>,
    dialogue: Dialogue,
    address: IpAddr,
) -> Result<(Box<Session>, bool), Box<Dialogue>> {
    let admitted = server_password(&hub).is_none();
    let look = look(&hub).await;
    let is_plain = look.as_ref().is_some_and(|it| it.plain);
    let caller = Caller { hub, address, outbox: dialogue.outbox.clone() };
    let mut login = Login {
        caller,
        dialogue,
        reader: false,
        admitted,
        held_token: None,
        heard: None,
        is_plain,
    };
    login.greet(look);
    let mut wrong = 0;
    for _ in 0..LINES_ALLOWED {
        match login.attempt().await {
            Ok(Some((who, travels, is_new))) => {
                return Ok((login.begin(who, travels, is_new), is_new));
            }
            Ok(None) => {}
            Err(denial) => {
                login.dialogue.refuse(denial);
                wrong += usize::from(!login.admitted);
            }
        }
        if login.dialogue.ended || wrong == TRIES {
            break;
        }
    }
    login.dialogue.end(Parting::TooManyTries);
    Err(Box::new(login.dialogue))
}

impl Login {
    /// How long each answer may take.
    fn patience(&self) -> Option<Duration> {
        Some(Duration::from_secs_f64(self.caller.hub.options.limits.login_seconds))
    }

    fn greet(&mut self, look: Option<Box<Look>>) {
        let (name, access) =
            (clean(&self.caller.hub.options.game.name), &self.caller.hub.options.access);
        let heading = match &look {
            Some(look) if look.plain => format!("Welcome to {}.", look.name.trim_end_matches('.')),
            _ => format!("Welcome to {name}, where doors open to those who think."),
        };
        let banner = look.as_ref().and_then(|it| it.banner.as_deref());
        let note = Note::plain("With a screen reader, type `reader` first.")
            .banner(banner)
            .line(Tone::Heading, heading);
        let builds = Build::ALL
            .iter()
            .filter(|_| !self.is_plain)
            .map(|build| (build.name().into(), build.summary().into()));
        let (guests, registration) = (access.guests, access.registration);
        let moves = crate::mechanisms::verbs().iter().map(|(verb, _)| verb.name).collect();
        let welcome = Signal::Welcome {
            server: name,
            guests,
            registration,
            builds: builds.collect(),
            moves,
            address: self.caller.hub.options.web_address(),
            look,
        };
        let banner = note.banner_text().map(Box::from);
        self.dialogue.show(note);
        self.dialogue.login_banner = banner;
        self.dialogue.signal(&welcome);
        if self.admitted {
            self.explain();
        }
    }

    fn explain(&mut self) {
        self.dialogue.show(
            Note::plain("Type your name, new or old.").line(Tone::Hint, forms(self.is_plain)),
        );
    }

    /// Takes one line at the first prompt, and whatever questions follow from it.
    async fn attempt(&mut self) -> SessionResult<Option<(LoggedInAccount, Travels, bool)>> {
        let prompt = match self.admitted {
            true => Prompt::new(Asks::Name, "Name: "),
            false => Prompt::new(Asks::ServerPassword, "Server password: "),
        };
        let patience = self.patience();
        let proof = match self.dialogue.answer(&prompt, patience).await? {
            Input::Resume { token, heard } => {
                self.heard = heard;
                self.resume(token).await?
            }
            Input::Guest { name, build } if self.admitted => {
                self.caller.hub.guards.count_login(self.caller.address)?;
                let build = match parse_build(&clean(&build)) {
                    Err(_) if self.is_plain => DEFAULT_BUILD,
                    parsed => parsed?,
                };
                Some(self.guide().own_guest(&clean(&name), build).await?)
            }
            Input::Line(line) => self.read(&line).await?,
            Input::Guest { .. } | Input::Invitation(_) | Input::TooLong | Input::Changed => None,
        };
        let Some(proof) = proof else { return Ok(None) };
        let (is_new, keeps_tokens) = (proof.is_new, self.dialogue.link.abilities().tokens);
        let (who, travels) = take_over(&self.caller, proof, keeps_tokens, self.heard).await?;
        Ok(Some((who, travels, is_new)))
    }

    async fn read(&mut self, line: &str) -> SessionResult<Option<Authenticated>> {
        match tidy(line).to_lowercase().as_str() {
            "" => {}
            "reader" | "set reader on" => self.use_reader(),
            "quit" => self.dialogue.end(Parting::Left),
            // A web page can be made to post lines to this port.
            request if request.ends_with(" http/1.1") => {
                self.dialogue.end(Parting::WrongPort);
            }
            _ if !self.admitted => return self.check_server_password(line).await,
            "help" | "?" => self.explain(),
            typed if typed.starts_with("join ") || typed.starts_with("event join ") => {
                let mut code = first_word(line).1;
                if typed.starts_with("event") {
                    code = first_word(code).1;
                }
                invited_to(&self.caller.hub, self.caller.address, code).await?;
                self.dialogue.invitation = Some(clean(code).into());
                self.dialogue.show(Note::plain("That invitation is good. Now type your name."));
            }
            _ => return self.identify(line).await.map(Some),
        }
        Ok(None)
    }

    fn use_reader(&mut self) {
        self.reader = true;
        self.dialogue.link.prefer(&Preferences { reader: Some(true), ..Preferences::default() });
        self.dialogue.show(Note::plain("Screen-reader mode is on."));
    }

    async fn check_server_password(&mut self, typed: &str) -> SessionResult<Option<Authenticated>> {
        let guesser = match self.held_token {
            Some(_) => Guesser::Returning(self.caller.address),
            None => Guesser::Address(self.caller.address),
        };
        let wanted = clean(server_password(&self.caller.hub).unwrap_or_default());
        if !self
            .caller
            .hub
            .guesses
            .judge(&[guesser], secrets::same(&composed(typed), &composed(&wanted)))?
        {
            return Err("That is not this server's password. Ask its host for it.".into());
        }
        self.admitted = true;
        if let Some(token) = self.held_token.take() {
            return self.resume(token).await;
        }
        self.explain();
        Ok(None)
    }

    async fn identify(&mut self, line: &str) -> SessionResult<Authenticated> {
        self.caller.hub.guards.count_login(self.caller.address)?;
        let (verb, rest) = first_word(line);
        let (name, more) = first_word(rest);
        match (verb.to_lowercase().as_str(), name, first_word(more)) {
            ("guest", name, _) if !name.is_empty() => {
                let build = self.last_build(more, SPACE_IN_NAME, PLAIN_SPACE_IN_NAME)?;
                self.caller.guest(tidy(name).as_ref(), build).await
            }
            ("create", name, (password, word)) if !password.is_empty() => {
                let build = self.last_build(word, SPACE_IN_PASSWORD, PLAIN_SPACE_IN_PASSWORD)?;
                self.caller.create(name, WayBack::Password(password.to_owned()), build).await
            }
            ("connect", name, _) if !more.is_empty() => self.caller.connect(name, more).await,
            ("guest" | "create" | "connect", ..) => Err(forms(self.is_plain).into()),
            _ => self.guide().lead(&tidy(line)).await,
        }
    }

    /// The plain theme takes a build, and never speaks of one.
    fn last_build(&self, words: &str, refusal: &str, plain_refusal: &str) -> SessionResult<Build> {
        match self.is_plain {
            true => parse_build(words).map_err(|_| plain_refusal.into()),
            false => parse_last_build(words, refusal),
        }
    }

    fn guide(&mut self) -> Guide<'_> {
        Guide {
            is_plain: self.is_plain,
            patience: self.patience(),
            caller: &self.caller,
            dialogue: &mut self.dialogue,
        }
    }

    async fn resume(&mut self, token: String) -> SessionResult<Option<Authenticated>> {
        let wanted = stored_token(&self.caller.hub, &token);
        let Some((account, admission)) =
            self.caller.hub.store().accounts().token_holder(wanted.hash).await?
        else {
            self.caller.hub.guards.count_login(self.caller.address)?;
            self.dialogue.signal(&Signal::ResumeFailed);
            return Ok(None);
        };
        self.caller.hub.guards.count_resume(account.id, self.caller.address)?;
        if self.admitted || admission == wanted.admission {
            return Ok(Some(Authenticated { account, is_new: false, token: Some(token) }));
        }
        self.held_token = Some(token);
        self.dialogue.signal(&Signal::ResumeNeedsPassword);
        let words = "This server has a new password. Give it, and you will be back where you were.";
        self.dialogue.show(Note::new(Tone::Warning, words));
        Ok(None)
    }

    fn begin(self, who: LoggedInAccount, travels: Travels, is_new: bool) -> Box<Session> {
        let Self { caller: Caller { hub, address, .. }, dialogue, reader, .. } = self;
        let transport = dialogue.link.abilities().transport;
        tracing::info!(player = who.me.name, %address, transport, is_new, "logged in");
        hub.metrics().logins.inc();
        let mut session =
            Box::new(Session { hub, dialogue, who, travels, consent: Default::default() });
        if reader {
            session.who.preferences.reader = Some(true);
            session.hub.store().note(session.who.saved_preferences());
        }
        session.apply_preferences();
        session.introduce();
        session.dialogue.show(welcome(&session.who, is_new));
        session
    }
}

fn welcome(who: &LoggedInAccount, is_new: bool) -> Note {
    let name = &who.me.name;
    let note = match is_new {
        true => Note::new(Tone::Good, format!("Welcome, {name}. `help` lists the commands."))
            .or_tapping(Some(&format!("Welcome, {name}."))),
        false => Note::new(Tone::Good, format!("Welcome back, {name}.")),
    };
    let guest = match who.is_bound {
        true => {
            "Your guest belongs to this browser. You can `carry` it to another, or `register` a password."
        }
        false => {
            "As a guest you come back by name, and so could anyone: `register` adds a password."
        }
    };
    note.line(Tone::Hint, if who.is_guest() && is_new { guest } else { "" })
}
