//! A line that begins with no command: a number, a code, a speedwalk, words to someone, an everyday
//! verb or a social. Whatever could cost an attempt is done only if it can mean nothing else.

use super::access::Access;
use super::intent::Intent;
use super::names::words;
use super::opening::{Opening, without_courtesy};
use super::parser::Parser;
use super::table::named;
use super::{candidates, codes, everyday, moves, objects, speedwalk, suggestions};
use crate::game::event::{Done, Suggestion, Unclear};
use crate::game::query::puzzles;
use crate::game::state::{Candidate, Target};
use crate::game::view::Channel;
use crate::mechanisms::{arrow, riddle};
use crate::rules::text::first_word;
use crate::rules::vocabulary;

/// Words to a keeper that begin with one of these are no answer.
const ASKING: [&str; 12] =
    ["who", "what", "why", "how", "where", "can", "will", "would", "could", "do", "let", "please"];

pub fn read(parser: &mut Parser, opening: &Opening) -> Done<Intent> {
    let (line, plain) = (opening.line, &*without_courtesy(opening.line));
    let reading = (number(parser, plain))
        .or_else(|| speedwalk::bare(parser, plain))
        .or_else(|| (!line.ends_with('?')).then(|| bare_move(parser, plain))?)
        .or_else(|| address(parser, line))
        .or_else(|| by_vocabulary(parser, opening));
    reading.unwrap_or_else(|| Err(suggestions::for_line(parser, opening).into()))
}

pub fn by_vocabulary(parser: &mut Parser, opening: &Opening) -> Option<Done<Intent>> {
    let rest = &*without_courtesy(opening.rest);
    match vocabulary::everyday(&opening.verb) {
        Some(verb) => Some(everyday::attempt(parser, verb, rest)),
        None => everyday::gesture(parser, vocabulary::social(&opening.verb)?, rest),
    }
}

/// One of the open menu's, unless it can only be a code.
fn number(parser: &mut Parser, line: &str) -> Option<Done<Intent>> {
    let digits = match first_word(line) {
        (word, digits) if matches!(&*word.to_lowercase(), "option" | "number" | "choice") => digits,
        _ => line,
    };
    let number = digits.parse().ok()?;
    let menu = parser.me().visit.menu.as_ref();
    let is_on_menu = menu.is_some_and(|menu| digits.len() <= 2 && number <= menu.numbered.len());
    let is_other = !is_on_menu && digits == line && codes::is_code(parser, line);
    (!is_other).then(|| Access::Trusted.check(parser).map(|()| Intent::Pick(number)))
}

/// A code with a digit in it, some cells, or two steps or more.
fn bare_move(parser: &mut Parser, line: &str) -> Option<Done<Intent>> {
    let intent = if codes::is_plainly_a_code(parser, line) {
        codes::input(parser, line)
    } else if moves::is_legal(parser, arrow::TAP, line) {
        moves::make(parser, arrow::TAP, line)
    } else {
        objects::several_steps(parser, line)?
    };
    Some(Access::Trusted.check(parser).and(intent))
}

/// `thokk, snow`, and `@bo look here`.
fn address(parser: &mut Parser, line: &str) -> Option<Done<Intent>> {
    let (name, said) = match line.strip_prefix('@') {
        Some(rest) => first_word(rest),
        None => line.split_once([',', ':', '，'])?,
    };
    if name.is_empty() || said.trim().is_empty() {
        return None;
    }
    if parser.names_any(&candidates::people(parser.here, parser.who, name), name) {
        return Some(Ok(Intent::Speak(Channel::Say, line.to_owned())));
    }
    to_keeper(parser, name, said.trim())
}

/// `tell thokk snow`, which the server passes on when no player has that name.
pub fn tell(parser: &mut Parser, text: &str) -> Done<Intent> {
    let (name, said) = first_word(text);
    to_keeper(parser, name, said).unwrap_or_else(|| {
        Err(Unclear::NotACommand(Some(Suggestion::Say(parser.attention.last_line.clone()))).into())
    })
}

fn to_keeper(parser: &mut Parser, name: &str, said: &str) -> Option<Done<Intent>> {
    let here = parser.here;
    let keepers = puzzles::all(here).filter(|&puzzle| puzzles::takes(here, puzzle, riddle::ANSWER));
    let [Candidate { target: Target::Puzzle(keeper), .. }] =
        *parser.matching(&candidates::puzzles(here, keepers), name)
    else {
        return None;
    };
    let Opening { verb, rest, .. } = Opening::of(said);
    let is_order = named(&verb).is_some() || vocabulary::everyday(&verb).is_some();
    let is_greeting =
        vocabulary::social(&verb).is_some_and(|it| matches!(&*it.words[0], "hello" | "thank"));
    let is_question = words(said).first().is_some_and(|word| ASKING.contains(&word.as_str()));
    let is_talk = said.is_empty() || is_greeting || (is_order || is_question) && !rest.is_empty();
    // A sentence may be an answer, but it is as likely to be a request.
    if !is_talk && words(said).len() > 3 {
        return Some(Err(Unclear::NotACommand(Some(Suggestion::Answer(said.to_owned()))).into()));
    }
    parser.attention.focus = Some(keeper);
    Some(match here.world[keeper].keeper {
        Some(_) if is_talk => Ok(Intent::Ask(keeper)),
        None if is_talk => Ok(Intent::Examine(Target::Puzzle(keeper))),
        _ => Access::Trusted
            .check(parser)
            .and_then(|()| moves::on(parser, keeper, riddle::ANSWER, said)),
    })
}
