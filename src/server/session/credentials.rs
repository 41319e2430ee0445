//! What makes a name, a password or a build acceptable, and asking for a new password.

use std::time::Duration;

use super::dialogue::Dialogue;
use crate::game::view::Note;
use crate::rules::character::Build;
use crate::rules::names::{self, composed};
use crate::rules::spelling::nearest;
use crate::rules::text::list;
use crate::server::denial::SessionResult;
use crate::server::link::{Asks, Prompt};

pub const DEFAULT_BUILD: Build = Build::Warrior;
const SHORTEST_PASSWORD: usize = 6;
pub const TRIES: usize = 3;

pub fn check_name(name: &str) -> SessionResult {
    match names::is_allowed(name) {
        true => Ok(()),
        false => Err("A name is 2 to 20 letters or digits, with no spaces.".into()),
    }
}

pub fn check_password(password: &str) -> SessionResult {
    match composed(password).chars().count() {
        SHORTEST_PASSWORD.. => Ok(()),
        _ => Err(format!("A password needs at least {SHORTEST_PASSWORD} characters.").into()),
    }
}

/// Asks for a new password and for it again, hidden throughout. `first` may have been typed already.
pub async fn choose_password(
    dialogue: &mut Dialogue,
    mut first: Option<String>,
    patience: Option<Duration>,
) -> SessionResult<String> {
    for _ in 0..TRIES {
        let password = match first.take() {
            Some(password) => password,
            None => dialogue.ask(Prompt::new(Asks::Password, "New password: "), patience).await?,
        };
        if let Err(denial) = check_password(&password) {
            dialogue.refuse(denial);
            continue;
        }
        let again = Prompt::new(Asks::Password, "The same password again: ");
        if composed(&dialogue.ask(again, patience).await?) == composed(&password) {
            return Ok(password);
        }
        dialogue.show(Note::refusal("Those two do not match."));
    }
    Err("No password was set.".into())
}

/// A build by its name or its number in the list, or the default for no word at all.
pub fn parse_build(word: &str) -> SessionResult<Build> {
    let numbered = word.parse::<usize>().ok().and_then(|n| Build::ALL.get(n.checked_sub(1)?));
    let build = numbered.copied().or_else(|| word.parse().ok());
    build.or(word.is_empty().then_some(DEFAULT_BUILD)).ok_or_else(|| {
        let names: Vec<_> = Build::ALL.iter().map(|build| build.name()).collect();
        let meant = nearest_build(word).map(|name| format!(" Did you mean {name}?"));
        format!(
            "There is no such build.{} Choose {}.",
            meant.unwrap_or_default(),
            list(&names, "or")
        )
        .into()
    })
}

fn nearest_build(word: &str) -> Option<&'static str> {
    nearest(word, Build::ALL.iter().map(|build| build.name()))
}

/// The last of a line's words, where a build may stand. Anything else there is more likely the rest
/// of what came before it, which is what `after_a_space` then says.
pub fn parse_last_build(words: &str, after_a_space: &str) -> SessionResult<Build> {
    let is_attempt = words.parse::<usize>().is_ok() || nearest_build(words).is_some();
    parse_build(words).map_err(|denial| if is_attempt { denial } else { after_a_space.into() })
}
