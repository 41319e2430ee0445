//! `look`, `examine`, `read` and `copy`, and questions about a board.

use super::access::Access;
use super::intent::Intent;
use super::names::{Fit, before_word, best, best_fit, list_of, same_word, words};
use super::parser::{Parser, not_found};
use super::{candidates, moves};
use crate::game::event::{BoardOf, Done, Noticed, Pages, Refusal, Sought, Topic, Unclear, Wanting};
use crate::game::query::{Here, puzzles, things, trials, ways};
use crate::game::state::{Candidate, Target};
use crate::mechanisms::Slice;
use crate::rules::text::first_word;
use crate::rules::{names, vocabulary};

/// Every room has these, whether or not its author says so.
const SURROUNDINGS: [&str; 8] =
    ["floor", "ground", "wall", "walls", "ceiling", "air", "corner", "corners"];
/// How many of a line's words are each tried as a name.
const MOST_WORDS: usize = 12;

pub fn look(parser: &mut Parser, text: &str) -> Done<Intent> {
    match ["", "around", "room", "here"].iter().any(|word| text.eq_ignore_ascii_case(word)) {
        true if parser.verb == "listen" => {
            let heard = vocabulary::everyday("hear").map(|verb| Topic::Everyday { verb, at: None });
            Ok(Intent::Several([Topic::Room].into_iter().chain(heard).map(Intent::Look).collect()))
        }
        true => Ok(Intent::Look(Topic::Room)),
        false => examine(parser, text),
    }
}

pub fn examine(parser: &mut Parser, text: &str) -> Done<Intent> {
    const PLACES: [&str; 10] = [
        "inside",
        "under",
        "underneath",
        "beneath",
        "behind",
        "into",
        "around",
        "out",
        "closely",
        "thru",
    ];
    let candidates = candidates::everything(parser.here, parser.who, text);
    let text = match first_word(text) {
        _ if parser.names_any(&candidates, text) => text,
        ("for", sought) if parser.verb == "look" && !is_here(parser, sought) => {
            return Access::Active.check(parser).map(|()| Intent::Search);
        }
        (word, rest) if (PLACES.contains(&word) || word == "for") && !rest.is_empty() => rest,
        _ => text,
    };
    if text.is_empty() {
        return Err(Unclear::Incomplete(Wanting::Examine).into());
    }
    let mut options = parser.matching(&candidates, text);
    if options.is_empty() {
        if let names @ [_, _, ..] = &list_of(text)[..] {
            return names
                .iter()
                .map(|name| examine(parser, name))
                .collect::<Done<_>>()
                .map(Intent::Several);
        }
        if let Some(intent) = unlisted(parser, text) {
            return intent;
        }
        options = by_some_word(&candidates, text);
    }
    if options.is_empty() {
        let noun = words(text).pop().unwrap_or_default();
        let mention = mention(parser.here, &noun).map(|it| Intent::Look(Topic::Mention(it)));
        return mention.ok_or_else(|| not_found(&candidates, text, Sought::Anything));
    }
    // Steps of one puzzle need no telling apart when the puzzle shows them all.
    let owner =
        |it: &Candidate| if let Target::Part(puzzle, _) = it.target { Some(puzzle) } else { None };
    if owner(&options[0]).is_some() && options.iter().all(|it| owner(it) == owner(&options[0])) {
        options.truncate(1);
    }
    parser.choose(options).map(Intent::Examine)
}

/// "the big iron gate" still means the gate, and "the goat's legs" the goat. Only what changes
/// nothing may be this easily pleased.
fn by_some_word(candidates: &[Candidate], text: &str) -> Vec<Candidate> {
    let typed = words(text);
    let is_noun_of = |word: &str, it: &Candidate| {
        words(&it.name).last().is_some_and(|noun| same_word(noun, word))
    };
    let as_noun = |word: &String| {
        let (_, fitting) = best(candidates, word)?;
        fitting.iter().any(|it| is_noun_of(word, it)).then_some(fitting)
    };
    let by_last = typed.last().and_then(|noun| best(candidates, noun)).map(|(_, fitting)| fitting);
    by_last.or_else(|| typed.iter().take(MOST_WORDS).find_map(as_noun)).unwrap_or_default()
}

/// The viewer, a screen, a direction, or a noun that only a description mentions.
fn unlisted(parser: &Parser, text: &str) -> Option<Done<Intent>> {
    let (here, typed) = (parser.here, words(text));
    let plain = typed.join(" ");
    let is_named = |barrier| {
        let name = words(here.world.name(barrier));
        !typed.is_empty() && typed.iter().all(|word| name.contains(word))
    };
    let exit = ways::exits(here, here.id).find(|&(way, _)| {
        plain.parse() == Ok(way) || ways::barrier(here, here.id, way).is_some_and(is_named)
    });
    let screen = match plain.as_str() {
        "me" | "self" | "myself" | "score" | "stats" | "health" | "status" => Some(Topic::Score),
        _ if names::same(text, parser.me().name()) => Some(Topic::Score),
        "room" | "here" | "surroundings" => Some(Topic::Room),
        "map" => Some(Topic::Map),
        "exits" => Some(Topic::Exits),
        "inventory" | "pack" | "bag" | "pockets" | "toolkit" => Some(Topic::Inventory),
        "journal" | "notes" | "clues" => Some(Topic::Journal(Pages::Current)),
        "party" => Some(Topic::Party),
        _ => None,
    };
    let topic = (exit.map(|(way, _)| Topic::Thing(Target::Exit(way))).or(screen))
        .or_else(|| mention(here, text).map(Topic::Mention))
        .or_else(|| SURROUNDINGS.contains(&&*plain).then_some(Topic::Nothing));
    let no_way = || plain.parse().ok().map(|way| Err(Refusal::NoExit(way)));
    topic.map(|topic| Ok(Intent::Look(topic))).or_else(no_way)
}

/// The first sentence on show that has all these words.
fn mention(here: Here, text: &str) -> Option<String> {
    let typed = words(text);
    let mentions = |sentence: &&str| {
        let known = words(sentence);
        typed.concat().len() > 2
            && typed.iter().all(|word| {
                known.iter().any(|own| {
                    same_word(word, own)
                        || word.len() > 2 && own.len() > word.len() + 2 && own.ends_with(word)
                })
            })
    };
    things::sentences(here).find(mentions).map(|sentence| sentence.trim().to_owned())
}

/// What there is to see of the thing with this noun in its name, or the sentence that has it.
pub fn about_noun(parser: &Parser, noun: &str) -> Option<Intent> {
    let named = best(&candidates::everything(parser.here, parser.who, noun), noun)
        .filter(|(fit, _)| *fit >= Fit::Words);
    let named = named
        .and_then(|(_, fitting)| fitting.into_iter().next())
        .map(|it| Intent::Examine(it.target));
    named.or_else(|| mention(parser.here, noun).map(|it| Intent::Look(Topic::Mention(it))))
}

/// The first thing here that any of these words names.
pub fn notice(parser: &Parser, text: &str) -> Option<Noticed> {
    let all = (!text.is_empty()).then(|| candidates::everything(parser.here, parser.who, text))?;
    let named = parser.matching(&all, text).into_iter().chain(by_some_word(&all, text)).next();
    let is_mentioned = || words(text).last().is_some_and(|noun| is_here(parser, noun));
    named.map(|it| Noticed::Thing(it.target)).or_else(|| is_mentioned().then_some(Noticed::Mention))
}

/// Whether all of `text` names something here, be it only scenery.
pub fn is_here(parser: &Parser, text: &str) -> bool {
    !text.is_empty()
        && parser.names_any(&candidates::everything(parser.here, parser.who, text), text)
        || SURROUNDINGS.contains(&&*words(text).join(" "))
        || mention(parser.here, text).is_some()
}

/// The same, of a place: "behind the chest", "the boots for a key".
pub fn is_beside(parser: &Parser, text: &str) -> bool {
    let place = match first_word(text) {
        ("for", _) => return true,
        ("behind" | "under" | "inside" | "among" | "of" | "around", place) => place,
        _ => text,
    };
    is_here(parser, before_word(place, "for"))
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
