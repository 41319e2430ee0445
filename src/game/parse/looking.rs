//! `look`, `examine`, `read` and `copy`, and questions about a board.

use super::intent::Intent;
use super::names::{best, best_fit, same_word, words};
use super::parser::{Parser, not_found};
use super::{candidates, moves};
use crate::game::event::{BoardOf, Done, Refusal, Sought, Topic, Unclear, Wanting};
use crate::game::query::{Here, objects, puzzles, things, trials, ways};
use crate::game::state::{Candidate, Target};
use crate::mechanisms::Slice;

pub fn look(parser: &mut Parser, text: &str) -> Done<Intent> {
    match ["", "around", "room", "here"].iter().any(|word| text.eq_ignore_ascii_case(word)) {
        true => Ok(Intent::Look(Topic::Room)),
        false => examine(parser, text),
    }
}

pub fn examine(parser: &mut Parser, text: &str) -> Done<Intent> {
    let text = text.strip_prefix("inside ").or(text.strip_prefix("under ")).unwrap_or(text);
    if text.is_empty() {
        return Err(Unclear::Incomplete(Wanting::Examine).into());
    }
    let candidates = candidates::everything(parser.here, parser.who, text);
    let mut options = parser.matching(&candidates, text);
    if options.is_empty() {
        if let Some(topic) = unlisted(parser, text) {
            return Ok(Intent::Look(topic));
        }
        // "the big iron gate" still means the gate.
        let noun = words(text).pop().unwrap_or_default();
        options = best(&candidates, &noun).map(|(_, fitting)| fitting).unwrap_or_default();
    }
    if options.is_empty() {
        return Err(not_found(&candidates, text, Sought::Anything));
    }
    // Steps of one puzzle need no telling apart when the puzzle shows them all.
    let owner =
        |it: &Candidate| if let Target::Part(puzzle, _) = it.target { Some(puzzle) } else { None };
    if owner(&options[0]).is_some() && options.iter().all(|it| owner(it) == owner(&options[0])) {
        options.truncate(1);
    }
    parser.choose(options).map(Intent::Examine)
}

/// The viewer, a direction, or a noun that only a description mentions.
fn unlisted(parser: &Parser, text: &str) -> Option<Topic> {
    let (here, typed) = (parser.here, words(text));
    let plain = typed.join(" ");
    if ["me", "self", "myself"].contains(&&*plain) || plain.eq_ignore_ascii_case(parser.me().name())
    {
        return Some(Topic::Score);
    }
    let is_named = |barrier| {
        let name = words(here.world.name(barrier));
        !typed.is_empty() && typed.iter().all(|word| name.contains(word))
    };
    let exit = ways::exits(here, here.id).find(|&(way, _)| {
        plain.parse() == Ok(way) || ways::barrier(here, here.id, way).is_some_and(is_named)
    });
    if let Some((direction, _)) = exit {
        return Some(Topic::Thing(Target::Exit(direction)));
    }
    let mentions = |sentence: &&str| {
        let known = words(sentence);
        plain.len() > 2 && typed.iter().all(|word| known.iter().any(|own| same_word(word, own)))
    };
    let prose = std::iter::once(things::description(here))
        .chain(puzzles::all(here).map(|puzzle| &*here.world[puzzle].def.description))
        .chain(objects::seen(here).map(|object| &*here.world[object].description));
    let sentence = prose.flat_map(|text| text.split_inclusive(". ")).find(mentions)?;
    Some(Topic::Mention(sentence.trim().to_owned()))
}

fn writings(here: Here) -> Vec<Candidate> {
    candidates::objects(here, |object| here.world[object].text.is_some())
}

/// `read` alone reads the only writing in the room.
pub fn read(parser: &mut Parser, text: &str) -> Done<Intent> {
    let written = writings(parser.here);
    if text.is_empty() && written.is_empty() {
        return Err(Unclear::Incomplete(Wanting::Read).into());
    }
    let everything = candidates::everything(parser.here, parser.who, text);
    if !parser.names_any(&written, text) || best_fit(&everything, text) > best_fit(&written, text) {
        return examine(parser, text);
    }
    parser.find(&written, text, Sought::Anything).map(Intent::Examine)
}

pub fn copy(parser: &mut Parser, text: &str) -> Done<Intent> {
    parser.find_object(&writings(parser.here), text, Sought::ToCopy).map(Intent::Copy)
}

pub fn ending(parser: &mut Parser, _: &str) -> Done<Intent> {
    let finished = parser.here.shared().is_finished();
    if finished { Ok(Intent::Look(Topic::Ending)) } else { Err(Refusal::NotFinished) }
}

/// `row 2`, `column b`, `ring 3`, `cell b2`: of the board that is named, or else the one in hand.
pub fn slice(parser: &Parser, slice: Slice, text: &str) -> Intent {
    let (text, aim) = moves::split_aim(parser, text);
    let in_trial = trials::is_in_one(parser.here, parser.who);
    let first = match aim {
        Some(BoardOf::Puzzle(puzzle)) => Some(puzzle),
        _ => parser.attention.focus.filter(|_| !in_trial),
    };
    let mut puzzles = puzzles::unsolved(parser.here);
    puzzles.sort_by_key(|&puzzle| Some(puzzle) != first);
    let trial = (in_trial && first.is_none()).then_some(BoardOf::Trial);
    let boards = trial.into_iter().chain(puzzles.into_iter().map(BoardOf::Puzzle)).collect();
    Intent::Look(Topic::Slice { boards, slice, which: text.to_owned() })
}
