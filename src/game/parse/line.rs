//! A whole line: its first word, an answer to "which one?", `again`, and what is no command.

use super::intent::Intent;
use super::names::{answer, words};
use super::parser::{Parsed, Parser};
use super::table::{Access, Action, COMMANDS, RoomCommand, commands};
use super::{approaches, candidates, looking, moves, objects};
use crate::game::event::{Done, Refusal, Suggestion, Unclear};
use crate::game::query::{Here, puzzles, things};
use crate::game::state::{Attention, Target};
use crate::mechanisms::{Slice, spiral};
use crate::rules::character::CharacterId;
use crate::rules::spelling::nearest;

/// Two words that stand for one command.
const PHRASES: [(&str, &str, &str); 10] = [
    ("pick", "up", "take"),
    ("put", "down", "drop"),
    ("look", "at", "examine"),
    ("turn", "on", "activate"),
    ("switch", "on", "activate"),
    ("let", "go", "release"),
    ("hold", "on", "hold"),
    ("stand", "on", "hold"),
    ("step", "on", "activate"),
    ("jury", "rig", "rig"),
];

/// `None` for a blank line or a comment.
pub fn line(here: Here, who: CharacterId, line: &str) -> Option<Parsed> {
    let line = line.trim();
    if line.is_empty() || line.starts_with('#') {
        return None;
    }
    let Attention { it, focus, question, last_line } = &here.player(who).attention;
    let attention = Attention { it: it.clone(), focus: *focus, ..Attention::default() };
    let mut parser = Parser::new(here, who, attention);
    let (verb, rest) = split_verb(line);
    let action = named(&verb).map(|(command, _)| command.action);
    let is_again = matches!(action, Some(Action::Again));
    // A direction or a one-letter command is never an answer, nor a command with its object.
    let is_command = action.is_some() && (verb.len() == 1 || !rest.is_empty() || is_again);
    let answered = question.as_deref().and_then(|question| {
        let is_name = question.options.iter().any(|option| words(&option.name) == words(line));
        Some((question, answer(question, line).filter(|_| !is_command || is_name)?))
    });
    let intent = match answered {
        Some((question, answer)) => {
            parser.chosen = [question.chosen.as_slice(), &[answer]].concat();
            command(&mut parser, &question.line)
        }
        None if is_again && last_line.is_empty() => Err(Unclear::NothingToRepeat.into()),
        None => command(&mut parser, if is_again { last_line } else { line }),
    };
    Some(Parsed { attention: parser.attention, intent })
}

fn command(parser: &mut Parser, line: &str) -> Done<Intent> {
    parser.attention.last_line = line.to_owned();
    if let Ok(number) = line.trim_end_matches('.').parse() {
        check_access(parser, Access::Trusted)?;
        return Ok(Intent::Pick(number));
    }
    let (verb, rest) = split_verb(line);
    let Some((command, word)) = named(&verb).or_else(|| abbreviated(parser.here, &verb)) else {
        let called = candidates::approaches_called(parser.here, parser.who, &verb);
        let options = parser.matching(&called, rest);
        if options.is_empty() {
            return Err(Unclear::NotACommand(suggest(parser, &verb, rest, line)).into());
        }
        check_access(parser, Access::Trusted)?;
        return approaches::one_of(parser, &verb, options);
    };
    check_access(parser, command.access)?;
    match command.action {
        Action::Read(read) => read(parser, rest),
        Action::Plain(intent) => Ok(intent()),
        Action::Walk => {
            word.parse().map(Intent::Walk).map_err(|_| Unclear::NotACommand(None).into())
        }
        Action::Move(verb) => moves::make(parser, verb, rest),
        Action::Roll(archetype) => approaches::by_verb(parser, archetype, word, rest),
        Action::Ask(slice) => Ok(looking::slice(parser, slice, rest)),
        // `ring 2` asks about a spiral, and `ring tin` rings a bell.
        Action::Ring
            if rest.starts_with(|c: char| c.is_ascii_digit())
                && moves::anything_takes(parser, spiral::TWIST) =>
        {
            Ok(looking::slice(parser, Slice::Ring, rest))
        }
        Action::Ring => {
            check_access(parser, Access::Trusted)?;
            objects::operate(parser, rest)
        }
        Action::Again => Err(Unclear::AgainAbbreviated.into()),
    }
}

/// The first word in lower case, and the rest.
fn split_verb(line: &str) -> (String, &str) {
    for (sigil, verb) in [('\'', "say"), ('"', "say"), (':', "emote")] {
        if let Some(rest) = line.strip_prefix(sigil) {
            let unquoted = rest.strip_suffix('"').filter(|_| sigil == '"');
            return (verb.to_owned(), unquoted.unwrap_or(rest).trim());
        }
    }
    let first_word = |text: &'_ str| text.find(char::is_whitespace).unwrap_or(text.len());
    let (verb, rest) = line.split_at(first_word(line));
    let (verb, rest) = (verb.to_lowercase(), rest.trim_start());
    let (second, after) = rest.split_at(first_word(rest));
    match PHRASES.iter().find(|(a, b, _)| *a == verb && b.eq_ignore_ascii_case(second)) {
        Some((.., phrase)) => ((*phrase).to_owned(), after.trim_start()),
        None if rest.is_empty() && verb.len() > 1 => {
            (verb.trim_end_matches(['.', '!']).to_owned(), rest)
        }
        None => (verb, rest),
    }
}

fn named(verb: &str) -> Option<(&'static RoomCommand, &'static str)> {
    let word_of = |command: &RoomCommand| command.spec.words().find(|word| *word == verb);
    COMMANDS.iter().find_map(|command| Some((command, word_of(command)?)))
}

/// The one command that begins with these three or more letters.
fn abbreviated(here: Here, verb: &str) -> Option<(&'static RoomCommand, &'static str)> {
    if verb.len() < 3 || here.tuning.other_commands.iter().any(|other| other.starts_with(verb)) {
        return None;
    }
    let begun = |command: &'static RoomCommand| {
        Some((command, command.spec.words().find(|word| word.starts_with(verb))?))
    };
    let mut matches = COMMANDS.iter().filter_map(begun);
    matches.next().filter(|_| matches.next().is_none())
}

fn check_access(parser: &Parser, access: Access) -> Done {
    match access {
        Access::Always => Ok(()),
        _ if parser.here.ledger().is_paused() => Err(Refusal::Paused),
        _ if parser.me().is_downed() => Err(Refusal::Downed),
        Access::Trusted => puzzles::check_not_benched(parser.here, parser.who),
        Access::Active => Ok(()),
    }
}

/// What may have been meant. None of it is done: a guess at a mistake could cost an attempt.
fn suggest(parser: &Parser, verb: &str, rest: &str, line: &str) -> Option<Suggestion> {
    let here = parser.here;
    let known = || {
        let own = commands().flat_map(|spec| spec.words());
        own.chain(here.tuning.other_commands.iter().copied()).filter(|word| word.len() > 2)
    };
    let about = |text: &str| {
        let fitting = parser.matching(&candidates::everything(here, parser.who, text), text);
        let candidate = fitting.into_iter().next().filter(|_| !text.is_empty())?;
        let mut in_view = things::in_view(here).into_iter();
        match (in_view.find(|it| things::label(here, it).0 == candidate.name), candidate.target) {
            (Some(thing), _) => Some(Suggestion::Thing(thing)),
            (None, Target::Part(puzzle, _)) => Some(Suggestion::Move(puzzle)),
            (None, _) => None,
        }
    };
    let begun = || known().find(|word| verb.len() > 1 && word.starts_with(verb));
    let meant = || nearest(verb, known()).or_else(begun).map(Suggestion::Command);
    let mechanism = || {
        let mut unsolved = puzzles::unsolved(here).into_iter();
        unsolved.find(|&puzzle| here.world[puzzle].mechanism.is_some()).map(Suggestion::Move)
    };
    // Three letters are near too many commands: `pet goat` is no slip for `get goat`.
    let short = || about(rest).filter(|_| verb.len() <= 3);
    about(line).or_else(short).or_else(meant).or_else(|| about(rest)).or_else(mechanism)
}
