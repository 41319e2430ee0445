//! A line that came to nothing as it was phrased, read again for what it is about. It may then only
//! show something, make a move that it spells out, or ask whether a command is what was meant.

use super::access::Access;
use super::intent::Intent;
use super::looking::notice;
use super::names::{same_word, words};
use super::opening::Opening;
use super::parser::Parser;
use super::suggestions::is_talk;
use super::{candidates, movement, moves};
use crate::game::event::{Done, Noticed, Refusal, Sought, Suggestion, Topic, Unclear};
use crate::game::query::{approaches, crews, objects, puzzles, trials};
use crate::game::state::{Candidate, Target};
use crate::game::view::Channel;
use crate::mechanisms::Instruction;
use crate::rules::text::first_word;
use crate::rules::vocabulary::{QUESTIONS, Screen};
use crate::rules::{names, typing};
use crate::world::PuzzleId;

const ASKING: [&str; 19] = [
    "what", "whats", "wat", "how", "hows", "which", "where", "wheres", "why", "who", "is", "are",
    "am", "any", "does", "did", "can", "should", "rules",
];

pub fn reconsider(parser: &mut Parser, opening: &Opening, first: Done<Intent>) -> Done<Intent> {
    let is_open = match &first {
        Err(Refusal::Unclear(Unclear::Which(_) | Unclear::Incomplete(_))) => {
            !opening.rest.is_empty() && parser.attention.question.is_none()
        }
        Err(Refusal::Unclear(Unclear::NotACommand(Some(
            Suggestion::Command(..) | Suggestion::Code(_),
        )))) => false,
        Err(Refusal::Unclear(_)) | Ok(Intent::Look(Topic::Everyday { .. })) => true,
        _ => false,
    };
    if !is_open {
        return first;
    }
    let line = opening.line;
    let is_question =
        line.ends_with('?') || words(line).first().is_some_and(|it| ASKING.contains(&it.as_str()));
    let is_loose =
        matches!(first, Err(Refusal::Unclear(Unclear::NotACommand(_) | Unclear::Surplus { .. })));
    let is_lost = is_loose
        || matches!(
            first,
            Err(Refusal::Unclear(Unclear::NotFound(Sought::Seen | Sought::Anything, _)))
        );
    let is_misread = matches!(first, Err(Refusal::Unclear(Unclear::Misread(_))));
    let second = (is_loose.then(|| to_a_friend(parser, line)).flatten())
        .or_else(|| (!is_question).then(|| as_moves(parser, line, is_misread))?)
        .or_else(|| {
            (is_lost && (is_question || is_talk(line)))
                .then(|| as_question(parser, line, is_question))?
        })
        .or_else(|| {
            (!is_question && !is_misread)
                .then(|| about_an_item(parser, opening).or_else(|| about_a_way(parser, opening)))?
        });
    second.unwrap_or(first)
}

fn offer(command: String) -> Done<Intent> {
    Err(Unclear::NotACommand(Some(Suggestion::Line(command))).into())
}

/// "bo do you have the key".
fn to_a_friend(parser: &Parser, line: &str) -> Option<Done<Intent>> {
    let (name, said) = first_word(line);
    let is_friend = parser
        .here
        .players()
        .any(|it| it.id() != parser.who && names::same(it.name(), &typing::tidy(name)));
    (is_friend && !said.is_empty()).then(|| Ok(Intent::Speak(Channel::Say, line.to_owned())))
}

fn as_moves(parser: &mut Parser, line: &str, was_misread: bool) -> Option<Done<Intent>> {
    let here = parser.here;
    let read = |puzzle: PuzzleId| {
        let (mechanism, state) = puzzles::mechanism(here, puzzle)
            .filter(|_| puzzles::check_playable(here, puzzle).is_ok())?;
        let found = mechanism
            .view(state, crews::viewer(here, parser.who, puzzle), here.now.turn)
            .paraphrase(line)?;
        let reads = |it: &Instruction| moves::on(parser, puzzle, it.verb, &it.text).ok();
        let first = reads(found.moves.first()?)?;
        Some((Some(puzzle), found, first))
    };
    let on_trial = trials::view(here, parser.who).and_then(|board| {
        let found = board.paraphrase(line)?;
        let first = found.moves.first()?;
        let first = moves::on_trial(parser, first.verb, &first.text).ok()?;
        Some((None, found, first))
    });
    let (puzzle, found, first) =
        on_trial.or_else(|| puzzles::unsolved(here).into_iter().find_map(read))?;
    if found.is_sure && found.moves.len() == 1 {
        return Some(Access::Trusted.check(parser).map(|()| first));
    }
    let verb = found.moves[0].verb;
    let is_shared = |&puzzle: &PuzzleId| {
        let mut open = puzzles::unsolved(here).into_iter();
        open.any(|it| it != puzzle && puzzles::takes(here, it, verb))
    };
    let aim = puzzle.filter(is_shared).map(|it| format!(" on {}", here.world.written(it)));
    let aim = aim.unwrap_or_default();
    let commands: Vec<_> = found.moves.iter().map(|it| format!("{it}{aim}")).collect();
    // A mechanism's own account of a slip is better than a guess at what was meant.
    (!was_misread || found.is_sure || words(line).len() > 3).then(|| offer(commands.join("; ")))
}

fn as_question(parser: &mut Parser, line: &str, is_question: bool) -> Option<Done<Intent>> {
    let (here, typed) = (parser.here, words(line));
    // "is it time?" may be an answer.
    let is_guess = typed.starts_with(&["is".into(), "it".into()])
        || typed.iter().any(|it| it == "think" || it == "maybe");
    let in_hand = parser
        .attention
        .focus
        .filter(|&it| !puzzles::is_solved(here, it))
        .or(puzzles::unsolved(here).first().copied());
    let topic = |screen| match screen {
        Screen::Score => Some(Topic::Score),
        Screen::Puzzle if trials::board(here, parser.who).is_some() => {
            Some(Topic::Thing(Target::Trial))
        }
        Screen::Puzzle => in_hand.map(|it| Topic::Thing(Target::Puzzle(it))),
        Screen::Inventory => Some(Topic::Inventory),
        Screen::Exits => Some(Topic::Exits),
        Screen::Party => Some(Topic::Party),
        Screen::WhatNow => Some(Topic::WhatNow),
    };
    let asked = QUESTIONS.iter().filter(|it| it.words.iter().any(|word| typed.contains(word)));
    let mut asked = asked
        .filter(|it| is_question || matches!(it.shows, Screen::WhatNow))
        .filter_map(|it| topic(it.shows));
    let about = || match notice(parser, line).filter(|_| is_question)? {
        Noticed::Thing(target) => Some(Intent::Examine(target)),
        Noticed::Mention => None,
    };
    let in_passing = || {
        let is_telling =
            |word: &&String| word.len() > 3 && !ASKING.contains(&word.as_str()) && !is_talk(word);
        let mut telling =
            typed.iter().filter(is_telling).filter(|_| is_question && typed.len() <= 8);
        telling.find_map(|word| super::looking::about_noun(parser, word))
    };
    (!is_guess)
        .then(|| asked.next().map(Intent::Look).or_else(about).or_else(in_passing).map(Ok))?
}

/// "rub the salve on my hands", "tie the rope to the hook", "throw bo the rope".
fn about_an_item(parser: &Parser, opening: &Opening) -> Option<Done<Intent>> {
    if matches!(&*opening.verb, "take" | "get") {
        return None;
    }
    let (here, who, typed) = (parser.here, parser.who, words(opening.line));
    let is_named = |it: &&Candidate| {
        let own = words(&it.name);
        [own.first(), own.last()]
            .into_iter()
            .flatten()
            .any(|noun| typed.iter().skip(1).any(|word| same_word(word, noun)))
    };
    let carried = candidates::carried(here, who);
    let item = carried.iter().find(is_named)?;
    let (Target::Item(id), name) = (&item.target, item.name.to_lowercase().replace('`', "")) else {
        return None;
    };
    let friend =
        here.players().find(|it| it.id() != who && typed.contains(&words(it.name()).concat()));
    let ways =
        puzzles::unsolved(here).into_iter().flat_map(|it| approaches::visible(here, who, it));
    let has_use = here.world[*id].heals.is_some()
        || ways.flat_map(|it| approaches::materials(here, it)).any(|(needed, _)| needed == *id)
        || objects::seen(here)
            .any(|lock| here.world.key_of(lock) == Some(*id) && !objects::is_on(here, lock));
    match friend.filter(|_| !objects::is_key(here.world, *id)) {
        Some(friend) => Some(offer(format!("give {name} to {}", friend.name()))),
        None => has_use.then(|| offer(format!("use {name}"))),
    }
}

/// "go in the locker room", "jump over the turnstile", "try the north door".
fn about_a_way(parser: &Parser, opening: &Opening) -> Option<Done<Intent>> {
    let (verb, text) = (&*opening.verb, opening.rest);
    let is_going = match verb {
        // A room that is asked for by name is not to be guessed at.
        "go" | "walk" | "run" => first_word(text).0 != "to",
        "jump" | "enter" | "climb" | "crawl" | "sneak" => true,
        "take" | "try" | "follow" | "move" => movement::mentions_a_way(text),
        _ => false,
    };
    let way = is_going.then(|| movement::likeliest(parser, text))??;
    Some(offer(way.to_string()))
}
