//! The questions that follow a bare name: a password or none, then a build.

use super::Reply;
use super::credentials::{TRIES, check_name, choose_password};
use super::login::{FORMS, Login, NO_ACCOUNTS, NO_GUESTS, Proof};
use crate::game::view::{Choice, Listing, Note, Tone, View};
use crate::rules::character::Build;
use crate::rules::spelling::nearest;
use crate::rules::text::list;
use crate::server::link::{Asks, Prompt};
use crate::store::Account;

const DEFAULT_BUILD: Build = Build::Warrior;

/// A build by its name or its number in the list, or the default for no word at all.
pub fn parse_build(word: &str) -> Reply<Build> {
    let numbered = word.parse::<usize>().ok().and_then(|n| Build::ALL.get(n.checked_sub(1)?));
    let build = numbered.copied().or_else(|| word.parse().ok());
    build.or(word.is_empty().then_some(DEFAULT_BUILD)).ok_or_else(|| {
        let names: Vec<_> = Build::ALL.iter().map(|build| build.name()).collect();
        let meant =
            nearest(word, names.iter().copied()).map(|name| format!(" Did you mean {name}?"));
        format!(
            "There is no such build.{} Choose {}.",
            meant.unwrap_or_default(),
            list(&names, "or")
        )
        .into()
    })
}

impl Login {
    pub async fn guide(&mut self, name: &str) -> Reply<Proof> {
        check_name(name).map_err(|refusal| refusal.0.line(Tone::Hint, FORMS))?;
        match self.hub.store().account(name).await? {
            Some(account) if account.password_hash.is_some() => self.ask_password(account).await,
            Some(guest) => self.resume_guest(guest),
            None => {
                let password = self.offer_password(name).await?;
                let build = self.choose_build().await?;
                self.create(name, password, build).await
            }
        }
    }

    async fn ask(&mut self, prompt: Prompt) -> Reply<String> {
        let patience = self.patience();
        self.terminal.ask(prompt, patience).await
    }

    async fn ask_password(&mut self, account: Account) -> Reply<Proof> {
        let name = &account.name;
        let words = format!("{name} has an account. If it is not yours, just press Enter.");
        self.terminal.show(Note::plain(words));
        for _ in 0..TRIES {
            let password = self.ask(Prompt::new(Asks::Password, "Password: ")).await?;
            if password.is_empty() {
                break;
            }
            if self.hub.verify(&account, password, self.address).await? {
                return Ok(account.into());
            }
            self.terminal.show(Note::refusal("Wrong password."));
        }
        Err("Try another name. If the password is lost, the host can give you a new one.".into())
    }

    /// `None` for a guest.
    async fn offer_password(&mut self, name: &str) -> Reply<Option<String>> {
        let access = &self.hub.options.access;
        let (guests, mut prompt) = (access.guests, Prompt::new(Asks::Password, "New password: "));
        match (guests, access.registration) {
            (false, false) => return Err(format!("{NO_GUESTS} {NO_ACCOUNTS} Ask its host.").into()),
            (true, false) => return Ok(None),
            (true, true) => prompt = prompt.offering(vec![Choice::new("Play as a guest", "guest")]),
            (false, true) => {}
        }
        let or = if guests { ", or just press Enter to play as a guest" } else { "" };
        self.terminal.show(Note::plain(format!("{name} is new here. Choose a password{or}.")));
        let typed = self.ask(prompt).await?;
        if guests && (typed.is_empty() || typed.eq_ignore_ascii_case("guest")) {
            return Ok(None);
        }
        let patience = self.patience();
        choose_password(&mut self.terminal, Some(typed), patience).await.map(Some)
    }

    async fn choose_build(&mut self) -> Reply<Build> {
        let numbered = || Build::ALL.iter().copied().zip(1_usize..);
        let row = |(build, number): (Build, usize)| {
            vec![format!("{number}. {build}"), build.summary().to_owned()]
        };
        self.terminal.show(View::Listing(Listing {
            title: "Choose a build".into(),
            rows: numbered().map(row).collect(),
            footer: Some(format!(
                "Each can finish any dungeon. Type a number or a name; Enter takes {DEFAULT_BUILD}."
            )),
            ..Listing::default()
        }));
        for _ in 0..TRIES {
            let choices = numbered().map(|(build, _)| Choice::new(build.name(), build.name()));
            let prompt = Prompt::new(Asks::Answer, "Build: ").offering(choices.collect());
            match parse_build(&self.ask(prompt).await?) {
                Ok(build) => return Ok(build),
                Err(refusal) => self.terminal.refuse(refusal),
            }
        }
        Err("Let us start again.".into())
    }
}
