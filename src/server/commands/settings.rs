//! How the game reads on a player's client.

use super::common::table;
use super::declare::commands;
use crate::game::view::{Choice, Listing};
use crate::rules::spelling::nearest;
use crate::rules::text::first_word;
use crate::scheduler::Request;
use crate::server::denial::SessionResult;
use crate::server::link::Preferences;
use crate::server::session::Session;
use crate::store;

commands! {
    "set" | "settings", "[SETTING VALUE]", Account, Anyone => set,
    "Shows or changes your settings, which are remembered. `reader` (for screen readers), \
     `colour`, `unicode`, `brief` and `relaxed` (timers last four times as long) take `on`, `off` or `auto`; \
     `width` takes 20 to 250, `off` or `auto`.";
    "reader", "[on or off]", Account, Anyone => reader,
    "Turns on the mode for screen readers, which tells boards and maps in sentences. `reader off` turns it off.";
    "repeat", "", Account, Anyone => repeat,
    "Shows the last thing again, without doing it again.";
}

const HOW: &str = "Type `set reader on`, and likewise for `colour`, `unicode` and `relaxed`, with \
    `on`, `off` or `auto`. `set width 80` takes 20 to 250, `off` or `auto`.";

async fn reader(session: &mut Session, value: &str) -> SessionResult {
    let value = value.to_lowercase();
    let value = value.trim_start_matches("mode").trim();
    change_setting(session, "reader", if value.is_empty() { "on" } else { value }).await
}

async fn repeat(session: &mut Session, _: &str) -> SessionResult {
    if session.dialogue.repeat() { session.ask_room(Request::Line("look".into())) } else { Ok(()) }
}

async fn set(session: &mut Session, arguments: &str) -> SessionResult {
    if arguments.is_empty() {
        let rows = settings(session).map(|(name, value)| vec![name.into(), value]);
        return session.list(table("Your settings", &["Setting", "Value"], rows.into()), HOW);
    }
    if arguments.eq_ignore_ascii_case("relaxed") {
        return session.list(timers(session.who.preferences), HOW);
    }
    let arguments = arguments.to_lowercase().replace('=', " ");
    let (name, value) = first_word(&arguments);
    change_setting(session, name, value.strip_prefix("to ").unwrap_or(value)).await
}

/// Whether `set` followed by this is about a setting, mistyped or not.
pub fn is_about_a_setting(arguments: &str) -> bool {
    let arguments = arguments.replace('=', " ");
    let names = ["reader", "colour", "color", "unicode", "relaxed", "width", "brief"];
    let (name, value) = first_word(&arguments);
    name.is_empty() || nearest(name, names).is_some() || matches!(value, "on" | "off" | "auto")
}

pub async fn change_setting(session: &mut Session, name: &str, value: &str) -> SessionResult {
    let name = change(&mut session.who.preferences, name, value).ok_or(HOW)?;
    session.apply_preferences();
    // Someone who needs a setting needs it even while the disk is full.
    let saved = save(session).await;
    let now = settings(session).into_iter().find(|(other, _)| *other == name).unwrap_or_default().1;
    match saved {
        Ok(()) => session.say(format!("The setting {name} is now {now}.")),
        Err(error) => session.say(format!(
            "The setting {name} is {now} until you log out. It could not be saved, because {error}."
        )),
    }
}

/// The one setting that matters in the page, which draws its own text.
fn timers(preferences: Preferences) -> Listing {
    let (now, other) = match preferences.relaxed {
        Some(true) => (
            "Timers that start in your room last four times as long.",
            Choice::new("Use the usual timers", "set relaxed off"),
        ),
        _ => (
            "Puzzles' timers are of the usual length.",
            Choice::new("Make them four times as long", "set relaxed on"),
        ),
    };
    Listing { choices: vec![other], typed: true, ..table("Timers", &[], vec![vec![now.into()]]) }
}

/// Compares with what is stored, since an earlier change may have failed to be saved.
async fn save(session: &mut Session) -> Result<(), store::Error> {
    let (store, who) = (session.hub.store(), &session.who);
    let stored = store.accounts().account(&who.me.name).await?.map(|account| account.preferences);
    if stored.and_then(|json| serde_json::from_str(&json).ok()) == Some(who.preferences) {
        return Ok(());
    }
    store.commit([who.saved_preferences()]).await
}

/// Returns the setting's own name, or `None` if there is no such setting or value.
fn change(preferences: &mut Preferences, name: &str, value: &str) -> Option<&'static str> {
    let switch = match value {
        "on" | "yes" | "true" => Some(Some(true)),
        "off" | "no" | "false" | "none" => Some(Some(false)),
        "auto" => Some(None),
        _ => None,
    };
    let (name, setting) = match name {
        "reader" => ("reader", &mut preferences.reader),
        "colour" | "color" => ("colour", &mut preferences.colour),
        "unicode" => ("unicode", &mut preferences.unicode),
        "relaxed" => ("relaxed", &mut preferences.relaxed),
        "brief" => ("brief", &mut preferences.brief),
        "width" => {
            preferences.width = match switch {
                Some(Some(false)) => Some(0),
                Some(_) => None,
                None => Some(value.parse().ok().filter(|width| matches!(width, 0 | 20..=250))?),
            };
            return Some("width");
        }
        _ => return None,
    };
    *setting = switch?;
    Some(name)
}

/// What is in force, and whether the player chose it.
fn settings(session: &Session) -> [(&'static str, String); 6] {
    let (chosen, profile) = (session.who.preferences, session.dialogue.link.abilities().profile);
    let value = |text: &str, chosen: bool| format!("{text}{}", if chosen { "" } else { " (auto)" });
    let switch = |on, chosen: Option<bool>| value(if on { "on" } else { "off" }, chosen.is_some());
    let width = profile.width.map_or("off".into(), |width| width.to_string());
    [
        ("reader", switch(profile.reader, chosen.reader)),
        ("colour", switch(profile.colour, chosen.colour)),
        ("unicode", switch(profile.unicode, chosen.unicode)),
        ("width", value(&width, chosen.width.is_some())),
        ("relaxed", switch(chosen.relaxed == Some(true), Some(true))),
        ("brief", switch(chosen.brief == Some(true), Some(true))),
    ]
}
