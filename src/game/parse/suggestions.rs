//! What may have been meant by a line that is no command. None of it is done: a guess at a mistake
//! could cost an attempt.

use std::sync::Arc;

use super::catalogue::Group;
use super::looking::notice;
use super::names::words;
use super::opening::{Opening, without_courtesy};
use super::parser::Parser;
use super::table::commands;
use super::{candidates, codes};
use crate::game::event::{Noticed, Suggestion, Unclear};
use crate::game::query::{Here, puzzles, things, trials};
use crate::game::state::{Companion, OtherCommand, Takes, Target};
use crate::mechanisms::riddle;
use crate::mechanisms::sequence::ACTIVATE;
use crate::rules::names;
use crate::rules::spelling::nearest;
use crate::rules::text::first_word;

/// A line with one of these in it is more likely talk than an order.
const CHATTY: [&str; 26] = [
    "i", "im", "you", "your", "youre", "we", "our", "he", "hes", "she", "shes", "its", "is", "are",
    "was", "do", "dont", "can", "cant", "what", "why", "how", "maybe", "lol", "these", "no",
];

pub fn is_talk(line: &str) -> bool {
    let all = words(line);
    all.len() > 6 || all.iter().any(|word| CHATTY.contains(&word.as_str()))
}

pub fn for_line(parser: &Parser, opening: &Opening) -> Unclear {
    let (here, Opening { verb, rest, line, .. }) = (parser.here, opening);
    if let Some(other) = here.tuning.other_commands.iter().find(|other| other.name == verb) {
        return Unclear::Surplus { verb: other.name, line: (*line).to_owned() };
    }
    let all = words(line);
    let is_talk = is_talk(line);
    let about = |target: Target| {
        let name = things::label(here, &target).0;
        let mut in_view = things::in_view(here).into_iter();
        match (in_view.find(|it| things::label(here, it).0 == name), &target) {
            (Some(thing), _) => Some(Suggestion::Thing(thing)),
            (None, Target::Part(puzzle, part)) if puzzles::takes(here, *puzzle, ACTIVATE) => {
                Some(Suggestion::Line(format!("{ACTIVATE} {part}")))
            }
            (None, &Target::Part(puzzle, _)) => Some(Suggestion::Move(puzzle)),
            (None, _) => None,
        }
    };
    let named = || {
        parser.matching(&candidates::everything(here, parser.who, line), line).into_iter().next()
    };
    let object = || match notice(parser, rest).filter(|_| !is_talk)? {
        Noticed::Thing(target) => about(target),
        Noticed::Mention => None,
    };
    let slip = || {
        slip_for(parser, verb, rest)
            .filter(|_| !is_talk)
            .map(|word| Suggestion::Command(word, (*rest).to_owned()))
    };
    let digits: String = line.chars().filter(char::is_ascii_digit).collect();
    let code = || {
        [digits.as_str(), line.trim_end_matches('?')]
            .into_iter()
            .find(|code| (all.len() == 1 || **code == digits) && codes::is_code(parser, code))
    };
    let answer = || {
        let is_guess = !is_talk
            || all.iter().any(|word| matches!(&**word, "it" | "its" | "hes" | "shes" | "maybe"));
        (puzzles::awaits(here, riddle::ANSWER) && all.len() <= 6 && is_guess)
            .then(|| Suggestion::Answer((*line).to_owned()))
    };
    let talk = || {
        (is_talk || all.len() > 2 || !line.is_ascii()).then(|| Suggestion::Say((*line).to_owned()))
    };
    let mechanism = || {
        let mut unsolved = puzzles::unsolved(here).into_iter();
        unsolved
            .find(|&it| here.world[it].mechanism.is_some() && !puzzles::is_locked(here, it))
            .map(Suggestion::Move)
    };
    let best = (named().and_then(|it| about(it.target)))
        .or_else(slip)
        .or_else(|| code().map(|code| Suggestion::Code(code.to_owned())))
        .or_else(object)
        .or_else(answer)
        .or_else(talk);
    Unclear::NotACommand(best.or_else(mechanism))
}

/// Three letters are near too many commands, unless two are only swapped. Nor does a finger often
/// miss the first letter. What may be an answer is a slip only in that first way.
fn slip_for(parser: &Parser, verb: &str, rest: &str) -> Option<&'static str> {
    let may_be_an_answer = rest.is_empty() && puzzles::awaits(parser.here, riddle::ANSWER);
    let others = parser.here.tuning.other_commands.iter().filter(|it| can_take(parser, it, rest));
    let others: Vec<_> = others.map(|it| it.name).collect();
    let known = || {
        let has_board = trials::is_in_one(parser.here, parser.who)
            || puzzles::all(parser.here).any(|it| {
                parser.here.world[it].mechanism.as_ref().is_some_and(|it| it.kind().is_board())
            });
        let own = commands()
            .filter(move |spec| {
                has_board || spec.group != Group::Boards || spec.arguments.contains("LEVEL")
            })
            .flat_map(|spec| spec.words());
        own.chain(others.iter().copied()).filter(|word| word.len() > 2)
    };
    let sorted = |word: &str| {
        let mut letters: Vec<_> = word.chars().collect();
        letters.sort_unstable();
        letters
    };
    let is_likely = |word: &&str| {
        sorted(word) == sorted(verb)
            || !may_be_an_answer && verb.len().max(word.len()) > 3 && word.get(..1) == verb.get(..1)
    };
    let begun =
        || known().find(|word| !may_be_an_answer && verb.len() > 2 && word.starts_with(verb));
    nearest(verb, known().filter(is_likely)).or_else(begun)
}

/// Whether one of the server's commands could do anything with these words.
fn can_take(parser: &Parser, command: &OtherCommand, rest: &str) -> bool {
    let (here, rest) = (parser.here, &*without_courtesy(rest));
    let is_named = |it: &Arc<Companion>| names::same(&it.name, first_word(rest).0);
    here.tuning.offers(command.name)
        && match command.takes {
            Takes::Nothing => rest.is_empty(),
            Takes::Player => here.shared().party.iter().any(is_named),
            Takes::Puzzle => {
                rest.is_empty() || parser.names_any(&candidates::all_puzzles(here), rest)
            }
            Takes::Anything => true,
        }
}

/// For a sentence that only began like a command: "i think it's snow".
pub fn words_alone(here: Here, line: &str) -> Suggestion {
    let is_guess = words(line).iter().any(|word| matches!(&**word, "think" | "guess" | "reckon"));
    match is_guess && puzzles::awaits(here, riddle::ANSWER) {
        true => Suggestion::Answer(line.to_owned()),
        false => Suggestion::Say(line.to_owned()),
    }
}
