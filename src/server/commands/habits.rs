//! A player's own ways of playing: aliases, brief rooms, and stepping away.

use super::common::table;
use super::declare::commands;
use super::settings::change_setting;
use crate::game::Opening;
use crate::game::view::{Choice, FormField, Note};
use crate::rules::text::first_word;
use crate::server::denial::SessionResult;
use crate::server::session::Session;

commands! {
    "alias" | "aliases", "[NAME TEXT]", Account, Anyone => alias,
    "Makes NAME stand for TEXT, which may be several commands with `;` between. What you type after \
     NAME takes the place of `$*`, or else goes at the end. Up to 50 are remembered. Alone, it lists them.";
    "unalias", "NAME", Account, Anyone => unalias,
    "Forgets an alias.";
    "brief", "[on | off]", Account, Anyone => brief,
    "Leaves out a room's description when you walk back into it; `look` still shows it. \
     `verbose` turns this off.";
    "afk", "[TEXT]", Talking, Anyone => afk,
    "Tells the party that you are away from the keyboard, until your next command. \
     Whoever sends you a `tell` meanwhile is given the text.";
}

const MOST_ALIASES: usize = 50;
const LONGEST_NAME: usize = 20;
const LONGEST_TEXT: usize = 200;

/// The line with its first word replaced, if that is an alias. A line break keeps what follows the
/// alias's own words apart from them, so that an alias for `say` cannot swallow it.
pub fn expand(session: &Session, line: &str) -> Option<String> {
    if session.who.aliases.is_empty() {
        return None;
    }
    let Opening { verb, rest, .. } = Opening::as_typed(line);
    let text = session.who.aliases.get(&*verb)?;
    let is_speech =
        session.hub.commands.takes_text(&Opening::of(text).verb) && !rest.starts_with(';');
    let (words, later) =
        rest.split_once(if is_speech { &['\n'][..] } else { &['\n', ';'] }).unwrap_or((rest, ""));
    let own = match text.contains("$*") {
        true => text.replacen("$*", words.trim(), 1),
        false => format!("{text} {words}"),
    };
    Some(format!("{}\n{later}", own.trim()).trim_end().to_owned())
}

async fn alias(session: &mut Session, arguments: &str) -> SessionResult {
    let (name, text) = first_word(arguments);
    let (name, text) =
        (Opening::as_typed(name).verb.into_owned(), text.trim_start_matches(['=', ' ']));
    if text.is_empty() {
        return list(session);
    }
    let aliases = &session.who.aliases;
    let is_word = name.starts_with(char::is_alphabetic) && name.chars().all(char::is_alphanumeric);
    let fault = match () {
        () if !is_word || name.chars().count() > LONGEST_NAME => {
            format!(
                "An alias's name is one word of up to {LONGEST_NAME} letters and digits, and begins with a letter."
            )
        }
        () if session.hub.commands.spec(&name).is_some() => {
            format!("`{name}` is a command already. Choose another name.")
        }
        () if text.chars().count() > LONGEST_TEXT => {
            format!("An alias stands for at most {LONGEST_TEXT} characters.")
        }
        () if aliases.len() >= MOST_ALIASES && !aliases.contains_key(&name) => {
            format!(
                "You have {MOST_ALIASES} aliases, which is the most. `unalias NAME` makes room."
            )
        }
        () => {
            store(session, &name, Some(text.to_owned())).await?;
            return session.show(
                Note::plain(format!("`{name}` now stands for")).quoting(Some(text.to_owned())),
            );
        }
    };
    Err(Note::refusal(fault).into())
}

async fn store(session: &mut Session, name: &str, text: Option<String>) -> SessionResult {
    let before = session.who.aliases.clone();
    session.who.aliases.remove(name);
    session.who.aliases.extend(text.map(|text| (name.to_owned(), text)));
    let saved = session.hub.store().commit([session.who.saved_preferences()]).await;
    Ok(saved.inspect_err(|_| session.who.aliases = before)?)
}

async fn unalias(session: &mut Session, name: &str) -> SessionResult {
    let name = name.to_lowercase();
    if !session.who.aliases.contains_key(&name) {
        return Err("You have no alias of that name. `alias` lists yours.".into());
    }
    store(session, &name, None).await?;
    session.say(format!("`{name}` is forgotten."))
}

fn list(session: &mut Session) -> SessionResult {
    let aliases = &session.who.aliases;
    // A table's cells are read as markup.
    let rows = aliases
        .iter()
        .map(|(name, text)| vec![name.clone(), text.replace('`', "'").replace('[', "(")]);
    let mut listing = table("Your shortcuts", &[], rows.collect());
    let actions = |name: &String| {
        vec![Choice::new("Run", name), Choice::new("Forget", format!("unalias {name}"))]
    };
    listing.actions = aliases.keys().map(actions).collect();
    let fields = [FormField::text("Its name, in one word"), FormField::text("The commands")];
    listing.choices = vec![
        Choice::new("New shortcut", "alias")
            .asking("One word can stand for several commands, with ; between them.", fields),
        match session.who.preferences.brief {
            Some(true) => Choice::new("Describe rooms every time", "brief off"),
            _ => Choice::new("Describe rooms only once", "brief on"),
        },
    ];
    listing.typed = true;
    session.list(listing, "`alias la look;search` makes one, and `unalias la` forgets it.")
}

async fn brief(session: &mut Session, value: &str) -> SessionResult {
    let is_on = session.who.preferences.brief == Some(true);
    change_setting(
        session,
        "brief",
        if !value.is_empty() {
            value
        } else if is_on {
            "off"
        } else {
            "on"
        },
    )
    .await
}

async fn afk(session: &mut Session, note: &str) -> SessionResult {
    if note.chars().count() > LONGEST_TEXT {
        return Err(format!("That text may have at most {LONGEST_TEXT} characters.").into());
    }
    session.who.me.status().away_note = Some(note.into()).filter(|_| !note.is_empty());
    (session.who.is_away, session.dialogue.changed) = (true, true);
    session.say("You are marked as away from the keyboard, until you next do anything.")
}
