//! The commands that the server handles itself. Every other line goes to the player's room.

mod account;
mod delves;
mod help;
mod hosting;
mod leading;
mod party;
mod results;
mod settings;
mod social;

use std::collections::HashMap;
use std::sync::LazyLock;

use futures_util::future::BoxFuture;

pub use party::pass_on_news;

use super::session::{Refusal, Reply, Session, check_name};
use crate::game::catalogue::{Group, Spec};
use crate::game::view::{Listing, View};
use crate::store::{Account, Write};

#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Anyone,
    /// The leader of the delve that they are in, or a host.
    Leader,
    Host,
}

pub struct Command {
    pub spec: Spec,
    pub access: Access,
    /// Takes what followed the command's name.
    run: for<'a> fn(&'a mut Session, &'a str) -> BoxFuture<'a, Reply>,
}

/// Declares a file's `COMMANDS`. Each is its words, its arguments, its group, who may use it,
/// its handler and its help.
macro_rules! commands {
    ($(
        $name:literal $(| $alias:literal)*, $arguments:literal, $group:ident, $access:ident => $run:ident,
        $help:literal;
    )*) => {
        pub(super) static COMMANDS: &[super::Command] = &[$(super::Command {
            spec: crate::game::catalogue::Spec {
                name: $name,
                aliases: &[$($alias),*],
                arguments: $arguments,
                group: crate::game::catalogue::Group::$group,
                help: $help,
            },
            access: super::Access::$access,
            run: |session, arguments| Box::pin($run(session, arguments)),
        }),*];
    };
}
use commands;

pub fn all() -> impl Iterator<Item = &'static Command> {
    let files = [
        help::COMMANDS,
        social::COMMANDS,
        settings::COMMANDS,
        account::COMMANDS,
        delves::COMMANDS,
        party::COMMANDS,
        results::COMMANDS,
        leading::COMMANDS,
        hosting::COMMANDS,
    ];
    files.into_iter().flatten()
}

/// The game's commands and the server's.
fn catalogue() -> impl Iterator<Item = (&'static Spec, Access)> {
    let game = crate::game::commands().map(|spec| (spec, Access::Anyone));
    game.chain(all().map(|command| (&command.spec, command.access)))
}

/// For a client's completion.
pub fn names(host: bool) -> Vec<String> {
    let allowed = catalogue().filter(|(_, access)| host || *access != Access::Host);
    allowed.map(|(spec, _)| spec.name.to_owned()).collect()
}

#[derive(Clone, Copy)]
pub enum Route {
    Nowhere,
    Room,
    Server(&'static Command),
}

/// Where a cleaned line goes, and whether it is talk that others will hear.
pub fn route(line: &str) -> (Route, bool) {
    static ROUTES: LazyLock<HashMap<&str, (Route, bool)>> = LazyLock::new(|| {
        let game = crate::game::commands().map(|spec| (spec, Route::Room));
        let both = game.chain(all().map(|command| (&command.spec, Route::Server(command))));
        let entries = both.flat_map(|(spec, route)| {
            spec.words().map(move |word| (word, (route, spec.group == Group::Talking)))
        });
        entries.chain([("", (Route::Nowhere, false))]).collect()
    });
    let (word, _) = first_word(line);
    let known = ROUTES.get(word).or_else(|| ROUTES.get(word.to_lowercase().as_str()));
    // Speech may begin with a quotation mark in place of a verb.
    known.copied().unwrap_or((Route::Room, !word.starts_with(char::is_alphanumeric)))
}

pub async fn run(session: &mut Session, command: &Command, line: &str) -> Reply {
    let (name, (_, arguments)) = (command.spec.name, first_word(line));
    if command.access == Access::Anyone {
        return (command.run)(session, arguments).await;
    }
    require(session, command.access).await?;
    let delve = session.who.delve;
    (command.run)(session, arguments).await?;
    log_power(session, delve, format!("{name} {arguments}").trim_end());
    Ok(())
}

async fn require(session: &mut Session, access: Access) -> Reply {
    let me = session.who.me.clone();
    match access {
        _ if me.is_host() => Ok(()),
        Access::Anyone => Ok(()),
        Access::Host => Err("Only the server's host can do that.".into()),
        Access::Leader => match session.record().await?.leader {
            Some(leader) if leader == me.id => Ok(()),
            Some(_) => Err("Only this delve's leader or the server's host can do that.".into()),
            None => Err("In a shared delve, only the server's host can do that. \
                `delve new` starts one that you lead."
                .into()),
        },
    }
}

fn log_power(session: &Session, delve: Option<crate::store::DelveId>, action: &str) {
    let actor = &session.who.me.name;
    tracing::info!(actor, action, delve = delve.map(tracing::field::display), "used a power");
    session.hub.store().note(Write::audit(actor, delve, action));
}

/// The first word, and the rest without the space between.
pub fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace)
        .map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// The refusal for a command whose arguments are wrong.
fn usage(name: &str) -> Refusal {
    let arguments = all().find(|it| it.spec.name == name).map_or("", |it| it.spec.arguments);
    format!("Type `{name} {arguments}`. `help {name}` says more.").into()
}

/// The character that a command names, online or not.
async fn named(session: &mut Session, command: &str, name: &str) -> Reply<Account> {
    check_name(name).map_err(|_| usage(command))?;
    let account = session.hub.store().account(name).await?;
    account.ok_or_else(|| format!("Nobody is called {name}.").into())
}

fn table(title: impl Into<String>, columns: &[&str], rows: Vec<Vec<String>>) -> Listing {
    let columns = columns.iter().map(|&column| column.into()).collect();
    Listing { title: title.into(), columns, rows, ..Listing::default() }
}

impl Session {
    fn list(&mut self, listing: Listing, footer: impl Into<String>) -> Reply {
        let footer = Some(footer.into()).filter(|footer| !footer.is_empty());
        self.show(View::Listing(Listing { footer, ..listing }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_server_takes_no_word_from_the_game_or_from_itself() {
        let mut taken: Vec<_> = crate::game::commands().flat_map(Spec::words).collect();
        for word in all().flat_map(|command| command.spec.words()) {
            assert!(!taken.contains(&word), "two commands answer to `{word}`");
            taken.push(word);
        }
    }
}
