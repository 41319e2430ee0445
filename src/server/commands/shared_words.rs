//! Words that are the server's commands and everyday verbs too.

use super::declare::ServerCommand;
use super::{hosting, settings};
use crate::rules::spelling::squash;
use crate::rules::text::first_word;
use crate::server::denial::SessionResult;
use crate::server::session::Session;

/// As `kick the door`, `calm down` and `set dials to 243` are.
pub async fn is_for_the_room(
    session: &mut Session,
    command: &ServerCommand,
    arguments: &str,
) -> SessionResult<bool> {
    Ok(match command.spec.name {
        _ if arguments.is_empty() => false,
        "set" => !settings::is_about_a_setting(arguments),
        "reload" => hosting::pack_to_withdraw(arguments).is_none(),
        "kick" => {
            session.hub.store().accounts().account(arguments).await?.is_none()
                && names_a_thing(session, arguments).await
        }
        "tell" => {
            let (name, _) = first_word(arguments);
            let is_pronoun = matches!(&*name.to_lowercase(), "me" | "us");
            session.hub.online.find(name).is_none()
                && (is_pronoun || is_keeper(session, name).await)
        }
        // What follows it may be a password, which a room would offer to say aloud.
        "password" => false,
        _ => command.spec.arguments.is_empty(),
    })
}

/// Otherwise it is more likely a player's name, mistyped.
async fn names_a_thing(session: &mut Session, words: &str) -> bool {
    let Some(delve) = session.who.me.delve() else { return false };
    let shared = session.hub.stage.survey(delve.id).await.shared;
    let room = shared.room_of(session.who.me.id).and_then(|id| delve.world.dungeon.rooms.get(id));
    words.contains(' ') || room.is_some_and(|room| delve.world.dungeon.speaks_of(room, words))
}

async fn is_keeper(session: &mut Session, name: &str) -> bool {
    let Some(delve) = session.who.me.delve() else { return false };
    let shared = session.hub.stage.survey(delve.id).await.shared;
    let keepers = shared
        .puzzles_before(&delve.world, session.who.me.id)
        .into_iter()
        .filter(|it| it.keeper.is_some());
    keepers
        .flat_map(|it| it.def.name.split(' ').chain(it.def.keywords.iter().map(String::as_str)))
        .any(|word| squash(word) == squash(name))
}
