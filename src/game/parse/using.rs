//! `use` and `put`: one thing, or one thing on another.

use super::finding::find_puzzle;
use super::intent::Intent;
use super::looking::notice;
use super::names::{Fit, best_fit, split_at_any, words};
use super::parser::{Parser, not_found};
use super::{candidates, codes, everyday, items, objects::operate};
use crate::game::event::{Done, Refusal, Sought, Unclear, Wanting};
use crate::game::query::{approaches, objects, puzzles};
use crate::game::state::Target;
use crate::rules::vocabulary;
use crate::world::{ItemId, ObjectId, PuzzleId};

const JOINS: [&str; 8] = ["on", "with", "in", "into", "onto", "to", "against", "under"];

/// Does with a thing what it is for.
pub fn use_thing(parser: &mut Parser, text: &str) -> Done<Intent> {
    if text.is_empty() {
        return Err(Unclear::Incomplete(Wanting::Use).into());
    }
    let everything = candidates::everything(parser.here, parser.who, text);
    if best_fit(&everything, text) < Some(Fit::Words)
        && let Some(result) = together(parser, text)
    {
        return result;
    }
    let target = parser.find(&everything, text, Sought::ToUse)?;
    let is_meal = matches!(parser.verb, "eat" | "drink");
    match target {
        Target::Item(item) if parser.here.stock(parser.who, item) == 0 => Err(Refusal::NotTaken),
        Target::Item(item) if parser.here.world[item].heals.is_some() && is_meal => {
            Ok(Intent::Consume(item))
        }
        _ if is_meal => Err(Refusal::Inedible),
        Target::Item(item) => use_item(parser, item),
        Target::Part(..) | Target::Object(_) => operate(parser, text),
        Target::Puzzle(puzzle) => Ok(interact(parser, puzzle)),
        Target::FarGate(puzzle) => Ok(Intent::OpenFarSide(puzzle)),
        Target::SideWay(to) => Ok(Intent::TakeSideWay(to)),
        other => Ok(Intent::Examine(other)),
    }
}

/// `put rope down`, `put key in lock`, `put on boots`.
pub fn put(parser: &mut Parser, text: &str) -> Done<Intent> {
    let all = words(text);
    let has = |wanted: &[&str]| all.last().is_some_and(|word| wanted.contains(&word.as_str()));
    let idly = |parser: &mut Parser, verb| match vocabulary::everyday(verb) {
        Some(verb) => everyday::attempt(parser, verb, text),
        None => Err(Unclear::Incomplete(Wanting::Put).into()),
    };
    match () {
        () if all.first().is_some_and(|word| word == "ear") => idly(parser, "hear"),
        () if text.starts_with("on ") || text.ends_with(" on") => idly(parser, "wear"),
        () if has(&["down", "back"]) => items::drop(parser, text),
        () if has(&["floor", "ground"]) => {
            items::drop(parser, split_at_any(text, &JOINS).map_or("", |it| it.0))
        }
        () => together(parser, text).unwrap_or(Err(Unclear::Incomplete(Wanting::Put).into())),
    }
}

/// What an interaction makes of two items has been tried by now.
pub fn combine(parser: &mut Parser, text: &str) -> Done<Intent> {
    if let Some(idle) =
        vocabulary::everyday("connect").filter(|_| !parser.here.world.interactions.take_items)
    {
        return everyday::attempt(parser, idle, text);
    }
    let text = split_at_any(text, &["and"])
        .map_or(text.to_owned(), |(one, other)| format!("{one} with {other}"));
    together(parser, &text).unwrap_or(Err(Unclear::Incomplete(Wanting::Combine).into()))
}

/// `None` if the text names only one thing.
pub fn together(parser: &mut Parser, text: &str) -> Option<Done<Intent>> {
    if let Some(code) = codes::among_words(parser, text) {
        return Some(code);
    }
    let (first, second) = split_at_any(text, &JOINS)?;
    // "use key to open the door".
    let second =
        ["open ", "unlock "].iter().find_map(|it| second.strip_prefix(it)).unwrap_or(second);
    let carried = candidates::carried(parser.here, parser.who);
    let is_swapped = !parser.names_any(&carried, first) && parser.names_any(&carried, second);
    Some(if is_swapped { item_on(parser, second, first) } else { item_on(parser, first, second) })
}

/// Only what the two things can do together is done.
pub fn item_on(parser: &mut Parser, item: &str, target: &str) -> Done<Intent> {
    let (here, who) = (parser.here, parser.who);
    let carried = candidates::carried(here, who);
    if !parser.names_any(&carried, item) && parser.names_any(&candidates::floor(here), item) {
        return Err(Refusal::NotTaken);
    }
    let it = parser.attention.it.clone();
    let Target::Item(id) = parser.find(&carried, item, Sought::Carried)? else {
        return Err(not_found(&[], item, Sought::Carried));
    };
    parser.attention.it = it;
    let item = &here.world[id];
    if matches!(&*words(target).join(" "), "me" | "self" | "myself") {
        return Ok(Intent::Consume(id));
    }
    let everything = candidates::everything(here, who, target);
    let mut options = parser.matching(&everything, target);
    let fits = |lock: ObjectId| here.world.key_of(lock) == Some(id);
    super::parser::prefer(
        &mut options,
        &[&|it| matches!(it.target, Target::Object(lock) if fits(lock))],
    );
    let target = match notice(parser, target) {
        _ if !options.is_empty() => parser.choose(options)?,
        Some(_) => return Err(Refusal::NoUseOn(id, None)),
        None => return Err(not_found(&everything, target, Sought::Anything)),
    };
    match target {
        Target::Object(lock) if fits(lock) => Ok(Intent::Work(lock)),
        Target::Puzzle(puzzle) if needs(parser, puzzle, id) => Ok(interact(parser, puzzle)),
        Target::Puzzle(puzzle) if item.insulates => Ok(Intent::Insulate(puzzle, Some(id))),
        Target::Puzzle(puzzle) if item.repairs => Ok(Intent::Repair(puzzle, Some(id))),
        other => Err(Refusal::NoUseOn(id, Some(other))),
    }
}

fn interact(parser: &mut Parser, puzzle: PuzzleId) -> Intent {
    (parser.attention.it, parser.attention.focus) = (Some(Target::Puzzle(puzzle)), Some(puzzle));
    Intent::Interact(puzzle, None)
}

fn needs(parser: &Parser, puzzle: PuzzleId, item: ItemId) -> bool {
    let visible = approaches::visible(parser.here, parser.who, puzzle).into_iter();
    visible.flat_map(|it| approaches::materials(parser.here, it)).any(|(needed, _)| needed == item)
}

fn use_item(parser: &mut Parser, id: ItemId) -> Done<Intent> {
    let here = parser.here;
    let fits = |&lock: &_| here.world.key_of(lock) == Some(id) && !objects::is_on(here, lock);
    if let Some(lock) = objects::seen(here).find(fits) {
        return Ok(Intent::Work(lock));
    }
    if let Some(puzzle) = puzzles::unsolved(here).into_iter().find(|&it| needs(parser, it, id)) {
        return Ok(interact(parser, puzzle));
    }
    match &here.world[id] {
        item if item.heals.is_some() => Ok(Intent::Consume(id)),
        item if item.text.is_some() => Ok(Intent::Examine(Target::Item(id))),
        item if item.insulates => find_puzzle(parser, "").map(|it| Intent::Insulate(it, Some(id))),
        item if item.repairs => find_puzzle(parser, "").map(|it| Intent::Repair(it, Some(id))),
        _ => Err(Refusal::NoCallFor(id)),
    }
}
