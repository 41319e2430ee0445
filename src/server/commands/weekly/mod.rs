//! `weekly`: the week's dungeon, and the named parties that keep a record of it.

mod ending;
mod membership;
mod playing;
mod tables;
mod wording;

pub use ending::follow_ending;
pub use playing::{admit, greet};

use super::common::not_offered;
use super::declare::commands;
use crate::game::without_courtesy;
use crate::rules::text::first_word;
use crate::rules::week::Week;
use crate::server::denial::SessionResult;
use crate::server::options::WEEKLY;
use crate::server::session::Session;

commands! {
    "weekly", "[info | results | last | share | name TEXT | party [NAME] | apart]", Delves, Anyone => weekly,
    "Starts or rejoins your party's run of this week's dungeon: about an hour, the same for everyone on this \
     server, and new on Monday at 00:00 UTC. `weekly info` tells of it without starting. `weekly results` and \
     `weekly last` show the standings, and `weekly share` gives lines to paste to friends. `weekly name TEXT` \
     names your party, which then keeps a record and a streak, and `weekly party` shows them. `weekly apart` \
     plays outside your party, or again for practice. Members come and go by `weekly join` and `weekly leave`; \
     a captain has `weekly remove NAME` and `weekly disband NAME`.";
}

pub async fn weekly(session: &mut Session, arguments: &str) -> SessionResult {
    if session.hub.options.game.hides(WEEKLY) {
        return Err(not_offered("weekly dungeon"));
    }
    let (verb, rest) = first_word(arguments);
    let week = Week::at(session.hub.store().weekly().now().await?);
    match (verb.to_lowercase().as_str(), rest) {
        ("name" | "rename", name) => membership::name(session, week, name).await,
        ("party" | "record" | "streak", name) => tables::record(session, week, name).await,
        ("remove", name) => membership::remove(session, name).await,
        ("disband", name) => membership::disband(session, name).await,
        _ => match without_courtesy(&arguments.to_lowercase()).as_ref() {
            "" | "start" | "play" | "dungeon" => playing::play(session, week).await,
            "apart" | "alone" | "again" => playing::play_apart(session, week).await,
            "info" | "about" | "par" => tables::overview(session, week).await,
            "results" | "standings" | "table" => tables::standings(session, week, week).await,
            "last" | "last week" => tables::standings(session, week.previous(), week).await,
            "share" | "card" => ending::share(session).await,
            "join" => membership::join(session, week).await,
            "leave" => membership::leave(session).await,
            _ => Err(session.usage("weekly")),
        },
    }
}
