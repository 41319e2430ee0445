//! One command: finding its row in the table, and having that read the rest.

use super::access::Access;
use super::intent::Intent;
use super::names::words;
use super::opening::{Opening, without_courtesy};
use super::parser::Parser;
use super::table::{Action, RoomCommand, abbreviated, borrowed, named};
use super::{
    approaches, authored, candidates, crews, items, looking, loose, movement, moves, objects,
    suggestions,
};
use crate::game::event::{Done, Refusal, Unclear};
use crate::mechanisms::{Slice, spiral};

/// They change nothing after a command that takes no words.
const IDLE_WORDS: [&str; 12] = [
    "all", "here", "room", "around", "area", "while", "bit", "moment", "me", "myself", "up", "off",
];

pub fn command(parser: &mut Parser, opening: &Opening) -> Done<Intent> {
    parser.attention.last_line = opening.line.to_owned();
    match items::with_only_taker(parser, opening) {
        Some(line) => authored::read(parser, &Opening::of(&line), usual),
        None => authored::read(parser, opening, usual),
    }
}

/// As one of the game's own commands.
fn usual(parser: &mut Parser, opening: &Opening) -> Done<Intent> {
    let typed = Opening::as_typed(opening.line);
    let is_basic = named(&typed.verb).is_some_and(|(row, _)| row.is_basic);
    // "Kick the Door" is tried by `kick door`, whatever else `kick` may mean.
    if !is_basic
        && !opening.is_set_phrase
        && let Some(result) = approaches::by_name(parser, &typed)
    {
        return result;
    }
    if let Some(result) =
        crews::steering(parser, &typed).or_else(|| moves::by_synonym(parser, &typed))
    {
        return result;
    }
    let in_full = named(&opening.verb).or_else(|| borrowed(&opening.verb));
    let Some((row, word)) = in_full.or_else(|| {
        abbreviated(parser.here, &opening.verb)
            .filter(|_| opening.verb != "not" || opening.rest.is_empty())
    }) else {
        return loose::read(parser, opening);
    };
    // Away from its board, `wipe` is only an everyday word.
    if matches!(row.action, Action::Move(verb) if !row.is_basic && !moves::anything_takes(parser, verb))
        && let Some(result) = loose::by_vocabulary(parser, opening)
    {
        return result;
    }
    match by_row(parser, row, word, opening) {
        Err(Refusal::Unclear(why)) if parser.attention.question.is_none() => {
            let other = match in_full {
                // "can we go" is no way to say `cancel`.
                None if matches!(why, Unclear::Surplus { .. } | Unclear::NotACommand(_)) => {
                    Some(loose::read(parser, opening))
                }
                None => loose::by_vocabulary(parser, opening),
                Some(_) => whole_name(parser, &typed),
            };
            other.unwrap_or(Err(why.into()))
        }
        result => result,
    }
}

/// An approach whose name begins with a command's word, typed in full.
fn whole_name(parser: &mut Parser, typed: &Opening) -> Option<Done<Intent>> {
    let called = candidates::approaches_called(parser.here, parser.who, &typed.verb);
    let is_named = called.iter().any(|it| words(&it.name) == words(typed.line));
    is_named.then(|| approaches::by_name(parser, typed))?
}

fn by_row(
    parser: &mut Parser,
    row: &RoomCommand,
    word: &'static str,
    opening: &Opening,
) -> Done<Intent> {
    let is_verbatim = row.spec.takes_text() || matches!(row.action, Action::Move(_));
    let rest = &*if is_verbatim { opening.rest.into() } else { without_courtesy(opening.rest) };
    let here = parser.here;
    let surplus = || {
        let line = opening.line.to_owned();
        Err(match words(rest).len() > 2 {
            true => Unclear::NotACommand(Some(suggestions::words_alone(here, &line))).into(),
            false => Unclear::Surplus { verb: word, line }.into(),
        })
    };
    parser.verb = word;
    if here.is_plain()
        && row.spec.needs_dice()
        && !matches!(row.action, Action::Roll(_))
        && !matches!(row.spec.name, "attack" | "buy")
    {
        return Err(Refusal::NotInThisGame);
    }
    row.access.check(parser)?;
    match row.action {
        Action::Read(read) => read(parser, rest),
        Action::Plain(intent) if are_idle(rest) => Ok(intent()),
        Action::Beside(intent) if are_idle(rest) || looking::is_beside(parser, rest) => {
            Ok(intent())
        }
        Action::Plain(_) | Action::Beside(_) => surplus(),
        Action::Walk => movement::walk(parser, word, rest).map_or_else(surplus, Ok),
        Action::Move(verb) => moves::make(parser, moves::meant(parser, verb, rest), rest),
        Action::Roll(archetype) => approaches::by_verb(parser, archetype, word, rest),
        Action::Ask(slice) => Ok(looking::slice(parser, slice, rest)),
        // `ring 2` asks about a spiral, and `ring tin` rings a bell.
        Action::Ring
            if rest.starts_with(|c: char| c.is_ascii_digit())
                && moves::anything_takes(parser, spiral::TWIST) =>
        {
            Ok(looking::slice(parser, Slice::Ring, rest))
        }
        Action::Ring | Action::Operate => {
            Access::Trusted.check(parser)?;
            objects::operate(parser, rest)
        }
        Action::Again if rest.is_empty() => Err(Unclear::AgainAbbreviated.into()),
        Action::Again => surplus(),
    }
}

fn are_idle(text: &str) -> bool {
    text.is_empty() || words(text).iter().all(|word| IDLE_WORDS.contains(&word.as_str()))
}
