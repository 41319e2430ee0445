//! The commands that the server handles itself. Every other line goes to the player's room.

mod account;
mod common;
mod declare;
mod delves;
mod dungeons;
mod events;
mod habits;
mod help;
mod hosting;
mod invitations;
mod leading;
mod party;
mod plain_help;
mod powers;
mod results;
mod settings;
mod shared_words;
mod social;
mod weekly;

use std::borrow::Cow;
use std::sync::LazyLock;

pub use habits::expand;
pub use invitations::accept_invitation;
pub use party::pass_on_news;
pub use results::tell_rank;
pub use weekly::follow_ending;

use super::command_index::{CommandIndex, Permission};
use super::denial::SessionResult;
use super::session::Session;
use crate::game::catalogue::Group;
use crate::game::{Opening, without_courtesy};
use crate::game::{OtherCommand, Takes};
use crate::rules::QuickMap;
use crate::scheduler::Request;
use common::require;
use declare::ServerCommand;
use shared_words::is_for_the_room;

pub fn all() -> impl Iterator<Item = &'static ServerCommand> {
    let files = [
        help::COMMANDS,
        social::COMMANDS,
        settings::COMMANDS,
        habits::COMMANDS,
        account::COMMANDS,
        dungeons::COMMANDS,
        delves::COMMANDS,
        invitations::COMMANDS,
        party::COMMANDS,
        weekly::COMMANDS,
        results::COMMANDS,
        powers::COMMANDS,
        leading::COMMANDS,
        hosting::COMMANDS,
        events::COMMANDS,
    ];
    files.into_iter().flatten()
}

/// The game's commands and the server's, but for those that lead only to a hidden dungeon.
pub fn index(hidden: &[&str]) -> CommandIndex {
    let game = crate::game::commands().map(|spec| (spec, Permission::Anyone));
    let own = all().filter(|command| !hidden.contains(&command.spec.name));
    CommandIndex(game.chain(own.map(|command| (&command.spec, command.permission))).collect())
}

/// What a room needs to know of the server's commands.
pub fn for_rooms() -> Vec<OtherCommand> {
    let takes = |command: &ServerCommand| match command.spec.arguments {
        "" | "[without ID]" => Takes::Nothing,
        "[PUZZLE]" => Takes::Puzzle,
        it if it.starts_with("NAME") && command.permission != Permission::Anyone => Takes::Player,
        _ => Takes::Anything,
    };
    all().map(|it| OtherCommand { name: it.spec.name, takes: takes(it) }).collect()
}

#[derive(Clone, Copy)]
pub enum Destination {
    Nowhere,
    Room,
    Server(&'static ServerCommand),
}

/// Where a cleaned line goes, and whether it is talk that others will hear.
pub fn route(line: &str) -> (Destination, bool) {
    static ROUTES: LazyLock<QuickMap<&str, (Destination, bool)>> = LazyLock::new(|| {
        let game = crate::game::commands().map(|spec| (spec, Destination::Room));
        let both = game.chain(all().map(|command| (&command.spec, Destination::Server(command))));
        let entries = both.flat_map(|(spec, route)| {
            spec.words().map(move |word| (word, (route, spec.group == Group::Talking)))
        });
        entries.collect()
    });
    // What begins with no command may be a social, or words to someone.
    let unknown = (Destination::Room, !line.starts_with(|c: char| c.is_ascii_digit()));
    match line {
        "" => (Destination::Nowhere, false),
        _ => ROUTES.get(&*Opening::of(line).verb).copied().unwrap_or(unknown),
    }
}

/// Runs the first of a line's commands, and leaves the rest to follow if that goes well.
pub async fn run(session: &mut Session, command: &ServerCommand, line: &str) -> SessionResult {
    let (own, rest) = split(command, line);
    let arguments = arguments(command, own);
    if is_for_the_room(session, command, &arguments).await? {
        return session.ask_room(Request::Line(line.into()));
    }
    run_if_allowed(session, command, &arguments).await?;
    if !rest.is_empty() {
        session.dialogue.room.rest_of_line = Some(rest.into());
    }
    // After `unrank`, the command that it answers runs again.
    if let Some(line) = session.consent.take_agreed()
        && let (Destination::Server(command), _) = route(&line)
    {
        return run_if_allowed(
            session,
            command,
            &self::arguments(command, split(command, &line).0),
        )
        .await;
    }
    Ok(())
}

fn split<'l>(command: &ServerCommand, line: &'l str) -> (&'l str, &'l str) {
    let is_text = command.spec.takes_text() && !Opening::of(line).rest.starts_with(';');
    let marks: &[&str] = if is_text { &["\n"] } else { &["\n", ";", " and then ", " then "] };
    let cuts = marks.iter().filter_map(|mark| line.split_once(mark));
    let (own, rest) = cuts.min_by_key(|(own, _)| own.len()).unwrap_or((line, ""));
    (own.trim(), rest.trim_start_matches([';', ' ']))
}

fn arguments<'l>(command: &ServerCommand, line: &'l str) -> Cow<'l, str> {
    let rest = Opening::of(line).rest;
    if command.spec.takes_text() { rest.into() } else { without_courtesy(rest) }
}

async fn run_if_allowed(
    session: &mut Session,
    command: &ServerCommand,
    arguments: &str,
) -> SessionResult {
    if command.spec.needs_dice() && session.is_plain() {
        return Err("There is no call for that here. `help` lists what there is.".into());
    }
    require(session, command.permission).await?;
    (command.run)(session, arguments).await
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

    #[test]
    fn a_pack_is_refused_any_verb_that_would_never_reach_its_room() {
        use crate::content::{RESERVED_VERBS, SHARED_VERBS};
        for word in all().flat_map(|command| command.spec.words()) {
            let is_known = RESERVED_VERBS.split(' ').chain(SHARED_VERBS).any(|it| it == word);
            assert!(is_known, "add `{word}` to RESERVED_VERBS");
        }
    }
}
