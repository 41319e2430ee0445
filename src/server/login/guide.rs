//! The questions that follow a name: a password or none, a build, or whether a guest is oneself.

use std::time::Duration;

use super::caller::{Authenticated, Caller, NO_ACCOUNTS, NO_GUESTS, WayBack};
use crate::game::view::{Choice, Listing, Note, Tone};
use crate::rules::character::Build;
use crate::rules::text::ago;
use crate::rules::typing::tidy;
use crate::server::denial::SessionResult;
use crate::server::link::{Asks, Prompt};
use crate::server::session::Dialogue;
use crate::server::session::credentials::{
    DEFAULT_BUILD, TRIES, check_name, choose_password, parse_build,
};
use crate::store::Account;

pub fn forms(is_plain: bool) -> String {
    let build = if is_plain { "" } else { " [BUILD]" };
    format!(
        "In one line: `guest NAME{build}`, `create NAME PASSWORD{build}` or `connect NAME PASSWORD`."
    )
}

pub struct Guide<'a> {
    pub caller: &'a Caller,
    pub dialogue: &'a mut Dialogue,
    /// How long each answer may take.
    pub patience: Option<Duration>,
    /// Newcomers begin in the plain theme, which has no builds.
    pub is_plain: bool,
}

impl Guide<'_> {
    pub async fn lead(&mut self, name: &str) -> SessionResult<Authenticated> {
        check_name(name).map_err(|denial| denial.0.line(Tone::Hint, forms(self.is_plain)))?;
        match self.caller.hub.store().accounts().account(name).await? {
            Some(account) if account.password_hash.is_some() => self.ask_password(account).await,
            Some(guest) => self.caller.resume_guest(guest),
            None => {
                self.caller.check_free(name).await?;
                let password = self.offer_password(name).await?;
                let build = if self.is_plain { DEFAULT_BUILD } else { self.choose_build().await? };
                self.caller
                    .create(name, password.map_or(WayBack::Name, WayBack::Password), build)
                    .await
            }
        }
    }

    /// For a client that keeps its own guests. A newcomer may have hit on the name of someone else's.
    pub async fn own_guest(&mut self, name: &str, build: Build) -> SessionResult<Authenticated> {
        check_name(name)?;
        let Some(account) = self.caller.hub.store().accounts().account(name).await? else {
            return self.caller.create(name, WayBack::Token, build).await;
        };
        let guest = self.caller.resume_guest(account)?;
        let name = &guest.account.name;
        let when = match self.caller.hub.online.find(name) {
            Some(_) => "who is playing now, and would be put out".into(),
            None => format!("who last played {}", ago(guest.account.away)),
        };
        let words = format!("There is already a guest called {name}, {when}.");
        self.dialogue.show(Note::new(Tone::Warning, words));
        let choices = [("No, choose another name", "no"), ("Yes, that is me", "yes")];
        let choices = choices.map(|(label, answer)| Choice::new(label, answer));
        let answer =
            self.ask(Prompt::new(Asks::Choice, "Is that you? ").offering(choices.into())).await?;
        match tidy(&answer).eq_ignore_ascii_case("yes") {
            true => self.caller.resume_guest(guest.account),
            false => Err(format!("The name {name} is taken. Choose another.").into()),
        }
    }

    async fn ask(&mut self, prompt: Prompt) -> SessionResult<String> {
        self.dialogue.ask(prompt, self.patience).await
    }

    async fn ask_password(&mut self, account: Account) -> SessionResult<Authenticated> {
        let name = &account.name;
        let words = format!("{name} has an account. If it is not yours, just press Enter.");
        self.dialogue.show(Note::plain(words));
        for _ in 0..TRIES {
            let password = self.ask(Prompt::new(Asks::Password, "Password: ")).await?;
            if password.is_empty() {
                break;
            }
            if self.caller.verify(&account, password).await? {
                return Ok(account.into());
            }
            self.dialogue.show(Note::refusal("Wrong password."));
        }
        Err("Try another name. If the password is lost, the host can give you a new one.".into())
    }

    /// `None` for a guest.
    async fn offer_password(&mut self, name: &str) -> SessionResult<Option<String>> {
        let access = &self.caller.hub.options.access;
        let (guests, mut prompt) = (access.guests, Prompt::new(Asks::Password, "New password: "));
        match (guests, access.registration) {
            (false, false) => return Err(format!("{NO_GUESTS} {NO_ACCOUNTS} Ask its host.").into()),
            (true, false) => return Ok(None),
            (true, true) => prompt = prompt.offering(vec![Choice::new("Play as a guest", "guest")]),
            (false, true) => {}
        }
        let or = if guests { ", or just press Enter to play as a guest" } else { "" };
        self.dialogue.show(Note::plain(format!("{name} is new here. Choose a password{or}.")));
        let typed = self.ask(prompt).await?;
        if guests && (typed.is_empty() || typed.eq_ignore_ascii_case("guest")) {
            return Ok(None);
        }
        choose_password(self.dialogue, Some(typed), self.patience).await.map(Some)
    }

    async fn choose_build(&mut self) -> SessionResult<Build> {
        let numbered = || Build::ALL.iter().copied().zip(1_usize..);
        let row = |(build, number): (Build, usize)| {
            vec![format!("{number}. {build}"), build.summary().to_owned()]
        };
        self.dialogue.show(Listing {
            title: "Choose a build".into(),
            rows: numbered().map(row).collect(),
            footer: Some(format!(
                "Each can finish any dungeon. Type a number or a name; Enter takes {DEFAULT_BUILD}."
            )),
            ..Listing::default()
        });
        for _ in 0..TRIES {
            let choices = numbered().map(|(build, _)| Choice::new(build.name(), build.name()));
            let prompt = Prompt::new(Asks::Answer, "Build: ").offering(choices.collect());
            match parse_build(&self.ask(prompt).await?) {
                Ok(build) => return Ok(build),
                Err(denial) => self.dialogue.refuse(denial),
            }
        }
        Err("Let us start again.".into())
    }
}
