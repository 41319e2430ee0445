//! The commands that the server handles itself. Every other line goes to the player's room.

mod account;
mod common;
mod declare;
mod delves;
mod dungeons;
mod help;
mod hosting;
mod leading;
mod party;
mod powers;
mod results;
mod settings;
mod social;

use std::collections::HashMap;
use std::sync::LazyLock;

pub use party::{accept_invitation, pass_on_news};
pub use results::tell_rank;

use super::command_index::{CommandIndex, Permission};
use super::denial::SessionResult;
use super::session::Session;
use crate::game::catalogue::Group;
use crate::rules::text::first_word;
use common::require;
use declare::ServerCommand;

pub fn all() -> impl Iterator<Item = &'static ServerCommand> {
    let files = [
        help::COMMANDS,
        social::COMMANDS,
        settings::COMMANDS,
        account::COMMANDS,
        dungeons::COMMANDS,
        delves::COMMANDS,
        party::COMMANDS,
        results::COMMANDS,
        powers::COMMANDS,
        leading::COMMANDS,
        hosting::COMMANDS,
    ];
    files.into_iter().flatten()
}

/// The game's commands and the server's.
pub fn index() -> CommandIndex {
    let game = crate::game::commands().map(|spec| (spec, Permission::Anyone));
    CommandIndex(game.chain(all().map(|command| (&command.spec, command.permission))).collect())
}

#[derive(Clone, Copy)]
pub enum Destination {
    Nowhere,
    Room,
    Server(&'static ServerCommand),
}

/// Where a cleaned line goes, and whether it is talk that others will hear.
pub fn route(line: &str) -> (Destination, bool) {
    static ROUTES: LazyLock<HashMap<&str, (Destination, bool)>> = LazyLock::new(|| {
        let game = crate::game::commands().map(|spec| (spec, Destination::Room));
        let both = game.chain(all().map(|command| (&command.spec, Destination::Server(command))));
        let entries = both.flat_map(|(spec, route)| {
            spec.words().map(move |word| (word, (route, spec.group == Group::Talking)))
        });
        entries.chain([("", (Destination::Nowhere, false))]).collect()
    });
    let (word, _) = first_word(line);
    let known = ROUTES.get(word).or_else(|| ROUTES.get(word.to_lowercase().as_str()));
    // Speech may begin with a quotation mark in place of a verb.
    known.copied().unwrap_or((Destination::Room, !word.starts_with(char::is_alphanumeric)))
}

pub async fn run(session: &mut Session, command: &ServerCommand, line: &str) -> SessionResult {
    run_if_allowed(session, command, line).await?;
    // After `unrank`, the command that it answers runs again.
    if let Some(line) = session.consent.take_agreed()
        && let (Destination::Server(command), _) = route(&line)
    {
        return run_if_allowed(session, command, &line).await;
    }
    Ok(())
}

async fn run_if_allowed(
    session: &mut Session,
    command: &ServerCommand,
    line: &str,
) -> SessionResult {
    require(session, command.permission).await?;
    (command.run)(session, first_word(line).1).await
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::catalogue::Spec;

    #[test]
    fn the_server_takes_no_word_from_the_game_or_from_itself() {
        let mut taken: Vec<_> = crate::game::commands().flat_map(Spec::words).collect();
        for word in all().flat_map(|command| command.spec.words()) {
            assert!(!taken.contains(&word), "two commands answer to `{word}`");
            taken.push(word);
        }
    }
}
