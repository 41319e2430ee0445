//! `event`: joining one, following it and running it.

mod entering;
mod founding;
mod status;
mod tables;
mod watching;

use std::sync::Arc;

pub use entering::{invitation_to_team, join};

use super::common::require;
use super::declare::commands;
use crate::contest::views::Phase;
use crate::rules::text::first_word;
use crate::server::command_index::Permission;
use crate::server::contests::LiveContest;
use crate::server::denial::SessionResult;
use crate::server::refereeing::{self, Host};
use crate::server::session::Session;

commands! {
    "event", "[join CODE [TEAM] | team NAME | standings | help TEXT | leave]", Delves, Anyone => event,
    "In an event, teams race through one dungeon on one clock. `event` shows how yours stands, and \
     `event help TEXT` asks its host. A host makes one with `event new ID`, perhaps with `45 minutes` \
     and `teams of 4`, and `event orders` lists all that a host can do.";
}

/// Beside the orders that the console can give too.
const FOR_HOSTS: &str =
    "new list orders delete console link board qr watch replay teams puzzles guesses requests log";

async fn event(session: &mut Session, arguments: &str) -> SessionResult {
    let (hub, (verb, rest)) = (session.hub.clone(), first_word(arguments));
    let verb = verb.to_lowercase();
    match (verb.as_str(), rest) {
        ("join", _) => return join(session, rest).await,
        ("team", _) => return entering::choose_team(session, rest).await,
        ("leave" | "quit", _) => return entering::leave(session, rest).await,
        ("help" | "?", "") => return Err(session.usage("event")),
        ("help" | "ask", _) => return entering::ask(session, rest).await,
        ("" | "status", _) => {
            return status::show(session, in_hand(session, rest).ok().map(|it| it.0)).await;
        }
        ("standings" | "results", _) => {
            return tables::standings(session, &in_hand(session, rest)?.0).await;
        }
        ("teams", _) if !session.who.me.is_host() => {
            return status::show(session, Some(in_hand(session, rest)?.0)).await;
        }
        _ if hub.contests.named(arguments).is_some() && !session.who.me.is_host() => {
            return join(session, arguments).await;
        }
        _ if hub.contests.named(arguments).is_some() => {
            return status::show(session, Some(in_hand(session, arguments)?.0)).await;
        }
        _ => {}
    }
    if !FOR_HOSTS.split(' ').any(|it| it == verb) && !refereeing::is_order(&verb) {
        return Err(session.usage("event"));
    }
    require(session, Permission::Host).await?;
    let host = Host { id: session.who.me.id, name: session.who.me.name.clone() };
    match verb.as_str() {
        "new" => return founding::new(session, &host, rest).await,
        "list" => return tables::list(session),
        "orders" => return tables::orders(session),
        "delete" => return founding::delete(session, &host, rest).await,
        _ => {}
    }
    let (live, rest) = in_hand(session, rest)?;
    match verb.as_str() {
        "console" => session.show(refereeing::console_link(&hub, &live, &host).await?),
        "link" | "board" => session.show(refereeing::invitation(&hub, &live.state())),
        "qr" => founding::draw_qr_code(session, &live),
        "watch" => watching::watch(session, &live, &host, rest).await,
        "replay" => watching::replay(session, &live, &host, rest).await,
        "teams" | "puzzles" | "guesses" | "requests" | "log" => {
            tables::of_console(session, &live, &verb).await
        }
        _ => session.show(refereeing::obey(&hub, &live, &host, &verb, rest).await?),
    }
}

/// The event whose code `arguments` begins with. Otherwise it is the player's own or, for a host,
/// the latest that is not over.
fn in_hand<'a>(
    session: &Session,
    arguments: &'a str,
) -> SessionResult<(Arc<LiveContest>, &'a str)> {
    let (contests, me) = (&session.hub.contests, &session.who.me);
    if let Some(named) =
        contests.named(arguments).filter(|it| me.is_host() || it.0.state().has(me.id))
    {
        return Ok(named);
    }
    let found = match me.is_host() {
        true => contests.find(|it| it.phase() != Phase::Over).or_else(|| contests.find(|_| true)),
        false => contests.entered_by(me.id).or_else(|| contests.find(|it| it.has(me.id))),
    };
    let advice = match me.is_host() {
        true => "There is no event. `event new ID` makes one.",
        false => "You are in no event. `event join CODE` joins one, and its host has the code.",
    };
    Ok((found.ok_or(advice)?, arguments))
}
