//! Whether a line begins with a verb that an author wrote, however it is put.

use super::opening::Opening;
use super::table::named;
use crate::rules::spelling::squash;

/// Words that do for one another in a verb of several.
const ALIKE: [&[&str]; 6] = [
    &["look", "l", "examine", "x", "check", "peek", "peer", "search", "feel"],
    &["under", "underneath", "beneath", "below"],
    &["in", "inside", "into"],
    &["on", "onto", "upon"],
    &["through", "thru"],
    &["behind", "round"],
];
/// They share a row of the table with commands that mean something else.
const APART: [&str; 5] = ["listen", "eat", "drink", "jump", "sleep"];

/// How closely a line's verb fits; greater is closer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Closeness {
    /// Any verb that does something, since the line names the right two things.
    Loose,
    /// Another word for the same command.
    Alias,
    /// This many of the author's words.
    Exact(usize),
}

/// The command that a word stands for, taking all ways of looking as one.
pub fn command_of(word: &str) -> Option<&'static str> {
    let name = named(word).filter(|_| !APART.contains(&word))?.0.spec.name;
    Some(if matches!(name, "look" | "read") { "examine" } else { name })
}

/// What follows the verb, if the line has it. `line` is the typed words, and `opening` their first reading.
pub fn after_verb(verb: &str, line: &[&str], opening: &Opening) -> Option<(Closeness, String)> {
    let verb: Vec<_> = verb.split_whitespace().map(squash).collect();
    let fits = |typed: &&str, own: &String| {
        let (typed, own) = (squash(typed), own.as_str());
        typed == own
            || verb.len() > 1 && ALIKE.iter().any(|it| it.contains(&&*typed) && it.contains(&own))
    };
    let exact = |rest: &[&str]| (Closeness::Exact(verb.len()), rest.join(" "));
    match (&verb[..], line) {
        _ if line.len() >= verb.len()
            && line.iter().zip(&verb).all(|(typed, own)| fits(typed, own)) =>
        {
            Some(exact(&line[verb.len()..]))
        }
        // "wind the clock up".
        ([first, particle], [typed, rest @ .., last])
            if fits(typed, first) && fits(last, particle) =>
        {
            Some(exact(rest))
        }
        ([word], _)
            if *word == opening.verb
                || command_of(word).is_some_and(|it| command_of(&opening.verb) == Some(it)) =>
        {
            Some((Closeness::Alias, opening.rest.to_owned()))
        }
        _ => None,
    }
}
