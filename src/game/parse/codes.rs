//! A code among other words: `set dials to 243`, `type 243 into the lock`, `try 243`.

use super::intent::Intent;
use super::names::{split_at_word, words};
use super::parser::Parser;
use super::{candidates, moves, using};
use crate::game::event::{Done, Unclear};
use crate::game::query::puzzles;
use crate::game::state::{Candidate, Target};
use crate::mechanisms::combination::INPUT;
use crate::mechanisms::riddle::ANSWER;
use crate::mechanisms::{gauges, pattern};

/// Any lock may be called these.
const LOCK_WORDS: [&str; 10] =
    ["lock", "padlock", "dial", "dials", "code", "combination", "keypad", "door", "gate", "it"];

pub fn is_code(parser: &Parser, text: &str) -> bool {
    moves::is_legal(parser, INPUT, text)
}

/// At a lock of letters, any word of the right length might only be talk.
pub fn is_plainly_a_code(parser: &Parser, text: &str) -> bool {
    let is_a_word = text.chars().all(char::is_alphabetic);
    let is_spelled_out = || words(text).iter().all(|word| crate::mechanisms::digit(word).is_some());
    !is_a_word
        && is_code(parser, text)
        && (text.contains(|c: char| !c.is_alphabetic() && c != ' ') || is_spelled_out())
}

pub fn input(parser: &mut Parser, text: &str) -> Done<Intent> {
    moves::make(parser, INPUT, text)
}

/// `None` unless one side of a joining word names a lock here.
pub fn among_words(parser: &mut Parser, text: &str) -> Option<Done<Intent>> {
    let lock_first =
        ["to", "with", "using"].into_iter().filter_map(|word| split_at_word(text, word));
    let code_first =
        ["into", "in", "on", "at"].into_iter().filter_map(|word| split_at_word(text, word));
    let here = parser.here;
    let locks =
        candidates::puzzles(here, puzzles::all(here).filter(|&it| puzzles::takes(here, it, INPUT)));
    for (name, code) in lock_first.chain(code_first.map(|(code, name)| (name, code))) {
        let is_thing = || parser.names_any(&candidates::carried(here, parser.who), code);
        let code = code.strip_prefix("the ").unwrap_or(code);
        let code = code.strip_prefix("code ").unwrap_or(code);
        if locks.is_empty()
            || !is_code(parser, code) && (is_thing() || !code.contains(char::is_numeric))
        {
            continue;
        }
        match *parser.matching(&locks, name) {
            [Candidate { target: Target::Puzzle(lock), .. }] => {
                return Some(moves::on(parser, lock, INPUT, code));
            }
            _ if words(name).last().is_some_and(|word| LOCK_WORDS.contains(&word.as_str())) => {
                return Some(input(parser, code));
            }
            _ => {}
        }
    }
    None
}

/// The server passes on any `set` that names no setting.
pub fn set(parser: &mut Parser, text: &str) -> Done<Intent> {
    if let Some(result) = among_words(parser, text) {
        return result;
    }
    let cells = split_at_word(text, "to").map_or(text, |(_, cells)| cells);
    match () {
        () if is_code(parser, text) => input(parser, text),
        () if words(text).first().is_some_and(|it| it == "pattern") => {
            moves::make(parser, pattern::PATTERN, cells.strip_prefix("pattern ").unwrap_or(cells))
        }
        // `set a to 3` is not `adjust a +3`, so it gets only the right form.
        () if puzzles::awaits(parser.here, gauges::ADJUST) => {
            moves::make(parser, gauges::ADJUST, "")
        }
        () => Err(Unclear::NothingToSet.into()),
    }
}

/// `try 243`, `try snow`, `try the door`.
pub fn try_it(parser: &mut Parser, text: &str) -> Done<Intent> {
    let (here, who) = (parser.here, parser.who);
    if let Some(result) = among_words(parser, text) {
        return result;
    }
    let is_thing = parser.names_any(&candidates::everything(here, who, text), text);
    match () {
        () if text.is_empty() => Ok(Intent::Retry),
        () if is_plainly_a_code(parser, text) || !is_thing && puzzles::awaits(here, INPUT) => {
            input(parser, text)
        }
        () if !is_thing && puzzles::awaits(here, ANSWER) && words(text).len() <= 2 => {
            moves::make(parser, ANSWER, text)
        }
        () => using::use_thing(parser, text),
    }
}
