//! Which puzzle or which person is meant.

use super::candidates;
use super::parser::{Parser, not_found};
use crate::game::event::{Done, Sought, Unclear};
use crate::game::query::puzzles;
use crate::game::state::{CROWD, Target};
use crate::rules::character::CharacterId;
use crate::rules::names;
use crate::world::PuzzleId;

/// The puzzle among `options` that `text` names; with no text, the one in focus or the only one.
pub fn choose_puzzle(
    parser: &mut Parser,
    options: &[PuzzleId],
    text: &str,
    sought: Sought,
) -> Done<PuzzleId> {
    let focus = parser.attention.focus.filter(|focus| text.is_empty() && options.contains(focus));
    let options = if focus.is_some() { focus.as_slice() } else { options };
    let mut candidates = candidates::puzzles(parser.here, options.iter().copied());
    for (candidate, &puzzle) in candidates.iter_mut().zip(options) {
        candidate.keywords.extend_from_slice(candidates::parts(parser.here, puzzle));
    }
    match parser.find(&candidates, text, sought.clone())? {
        Target::Puzzle(puzzle) => Ok(*parser.attention.focus.insert(puzzle)),
        _ => Err(not_found(&[], text, sought)),
    }
}

/// A puzzle of this room; with no text, unsolved ones come first.
pub fn find_puzzle(parser: &mut Parser, text: &str) -> Done<PuzzleId> {
    let mut options = puzzles::unsolved(parser.here);
    if !text.is_empty() || options.is_empty() {
        options = puzzles::all(parser.here).collect();
    }
    let sought = if options.is_empty() { Sought::AnyPuzzle } else { Sought::Puzzle };
    choose_puzzle(parser, &options, text, sought)
}

pub fn find_person(parser: &mut Parser, name: &str) -> Done<CharacterId> {
    let people = candidates::people(parser.here, parser.who, name);
    match parser.find(&people, name, Sought::Person)? {
        Target::Person(who) => Ok(who),
        _ => Err(not_found(&[], name, Sought::Person)),
    }
}

/// Anyone else who is online in the delve. Among a crowd it takes the whole name.
pub fn find_friend(parser: &mut Parser, name: &str) -> Done<CharacterId> {
    let others = || parser.here.shared().online().filter(|other| other.id != parser.who);
    let key = names::key(name);
    if let Some(friend) = others().find(|other| names::key(&other.name) == key) {
        return Ok(friend.id);
    }
    let few = others().take(if others().nth(CROWD).is_some() { 0 } else { CROWD });
    let people: Vec<_> = few.map(|it| candidates::named(Target::Person(it.id), &it.name)).collect();
    let options = parser.matching(&people, name);
    match (!options.is_empty()).then(|| parser.choose(options)).transpose()? {
        Some(Target::Person(who)) => Ok(who),
        _ => Err(Unclear::NoSuchFriend.into()),
    }
}
