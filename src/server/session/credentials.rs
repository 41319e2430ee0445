//! What makes a name, a password or a build acceptable, and asking for a new password.

use std::time::Duration;

use super::dialogue::Dialogue;
use crate::game::view::Note;
use crate::rules::character::Build;
use crate::rules::spelling::{nearest, squash};
use crate::rules::text::list;
use crate::server::denial::SessionResult;
use crate::server::link::{Asks, Prompt};

pub const DEFAULT_BUILD: Build = Build::Warrior;
const SHORTEST_PASSWORD: usize = 6;
pub const TRIES: usize = 3;

pub fn check_name(name: &str) -> SessionResult {
    // Some letters are invisible, and have no plain form.
    let is_letter = |c: char| c.is_alphanumeric() && !squash(&c.to_string()).is_empty();
    match (2..=20).contains(&name.chars().count()) && name.chars().all(is_letter) {
        true => Ok(()),
        false => Err("A name is 2 to 20 letters or digits, with no spaces.".into()),
    }
}

pub fn check_password(password: &str) -> SessionResult {
    match password.chars().count() {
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
        if dialogue.ask(again, patience).await? == password {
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
