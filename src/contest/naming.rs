//! What a team may be called, and finding the team or the puzzle that a line begins with.

use super::record::TeamId;
use super::state::Contest;
use crate::content::Puzzle;
use crate::rules::names;
use crate::rules::spelling::{nearest, squash};
use crate::rules::text::first_word;
use crate::world::World;

/// In characters.
const LONGEST_NAME: usize = 24;
/// They would be read as markup, or as the end of a command.
const NOT_IN_A_NAME: [char; 7] = ['`', '"', '[', ']', '{', '}', ';'];
/// No name is tried that has more.
const MOST_WORDS: usize = 12;

/// The name as it is kept.
pub fn team_name(typed: &str) -> Result<String, String> {
    let name = names::composed(&unquoted(typed).split_whitespace().collect::<Vec<_>>().join(" "));
    if name.chars().count() > LONGEST_NAME {
        Err(format!(
            "A team's name may have up to {LONGEST_NAME} characters. Choose a shorter one."
        ))
    } else if !name.contains(char::is_alphanumeric) {
        Err("A team's name needs a letter or a digit.".into())
    } else if name.contains(NOT_IN_A_NAME) || name.starts_with('#') {
        Err("A team's name cannot have brackets, quotation marks or semicolons, or begin with #."
            .into())
    } else if ["all", "off", "everyone"].iter().any(|word| name.eq_ignore_ascii_case(word)) {
        Err("Commands use that word, so no team can be called by it. Choose another.".into())
    } else {
        Ok(name)
    }
}

fn unquoted(text: &str) -> &str {
    text.trim().trim_matches(['"', '“', '”'])
}

/// By its whole name, or as `#3`.
pub fn team_called(contest: &Contest, typed: &str) -> Option<TeamId> {
    let typed = unquoted(typed).split_whitespace().collect::<Vec<_>>().join(" ");
    let number = typed.strip_prefix('#').and_then(|it| it.parse::<usize>().ok());
    let mut teams = contest.teams();
    teams
        .find(|&(id, team)| number == Some(id + 1) || names::same(&team.name, &typed))
        .map(|it| it.0)
}

/// The longest run of words at the start that names something, and the rest.
fn leading<T>(text: &str, named: impl Fn(&str) -> Option<T>) -> Option<(T, &str)> {
    let text = text.trim();
    let spaces = text.match_indices(' ').map(|(at, _)| at).take(MOST_WORDS);
    let ends: Vec<_> = spaces.chain([text.len()]).collect();
    ends.into_iter().rev().find_map(|end| {
        Some((named(text[..end].trim_end_matches([':', ',']))?, text[end..].trim_start()))
    })
}

/// The team that `text` begins with, and the rest.
pub fn find_team<'t>(contest: &Contest, text: &'t str) -> Result<(TeamId, &'t str), String> {
    leading(text, |words| team_called(contest, words)).ok_or_else(|| {
        let near = nearest(first_word(text).0, contest.teams().map(|(_, team)| &*team.name));
        let advice = near.map_or(String::new(), |near| format!(" Did you mean {near}?"));
        format!("Name a team, or give its number as #1.{advice} `event teams` lists them.")
    })
}

/// The puzzle that `text` begins with, by its id or its name, and the rest.
pub fn find_puzzle<'w, 't>(
    world: &'w World,
    text: &'t str,
) -> Result<(&'w Puzzle, &'t str), String> {
    let puzzles = &world.dungeon.puzzles;
    let named = |words: &str| {
        let wanted = squash(words);
        let is_named =
            |it: &&Puzzle| [&it.def.id, &it.def.name].iter().any(|it| squash(it) == wanted);
        let alike: Vec<_> = puzzles.values().filter(is_named).collect();
        let found = puzzles.get(words).map_or(alike, |puzzle| vec![puzzle]);
        // Punctuation squashes to nothing, and must be left for the answer.
        let ends_well = !squash(words.rsplit(' ').next()?).is_empty();
        (!found.is_empty() && ends_well).then_some(found)
    };
    let by_one_word = || {
        let (word, rest) = first_word(text);
        let has_it = |it: &&Puzzle| it.def.name.split(' ').any(|own| squash(own) == squash(word));
        Some((puzzles.values().filter(has_it).collect::<Vec<_>>(), rest))
            .filter(|it| !it.0.is_empty())
    };
    match leading(text, named).or_else(by_one_word) {
        Some((found, rest)) if found.len() == 1 => Ok((found[0], rest)),
        Some(_) => {
            Err("Several puzzles have that name. Give the id, which `event puzzles` lists.".into())
        }
        None => {
            let near = nearest(first_word(text).0, puzzles.keys().map(String::as_str));
            let advice = near.map_or(String::new(), |near| format!(" Did you mean {near}?"));
            Err(format!("Name a puzzle, or give its id.{advice} `event puzzles` lists them."))
        }
    }
}
