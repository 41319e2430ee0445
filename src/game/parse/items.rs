//! Which items are meant, and how many; and what `use` stands for.

use super::finding::{find_person, find_puzzle};
use super::intent::Intent;
use super::names::{before_word, split_at_word};
use super::parser::{Parser, not_found};
use super::{candidates, objects::operate};
use crate::game::event::{Done, Pile, Refusal, Sought, Unclear, Wanting};
use crate::game::query::{approaches, objects, puzzles};
use crate::game::state::{Candidate, Items, Target};
use crate::world::{ItemId, PuzzleId};

/// Splits "2 wire", "all wire" or "all" into an amount and the rest, unless it is all one name.
fn split_amount<'t>(parser: &Parser, items: &[Candidate], text: &'t str) -> (Option<u32>, &'t str) {
    let (first, rest) = text.split_once(' ').unwrap_or((text, ""));
    match first.parse::<u32>() {
        _ if parser.names_any(items, text) => (None, text),
        Ok(amount) if !rest.is_empty() && amount > 0 => (Some(amount), rest.trim()),
        _ if first.eq_ignore_ascii_case("all") || first.eq_ignore_ascii_case("everything") => {
            (Some(u32::MAX), rest.trim())
        }
        _ => (None, text),
    }
}

/// Some of what `source` holds: all of it, or as much of one item as is asked for and is there.
fn piles(
    parser: &mut Parser,
    source: &Items,
    items: &[Candidate],
    text: &str,
    sought: impl FnOnce(&Parser, &str) -> Sought,
) -> Done<Vec<Pile>> {
    let (world, (amount, name)) = (parser.here.world, split_amount(parser, items, text));
    if amount.is_some() && name.is_empty() && source.iter().next().is_some() {
        return Ok(objects::piles(world, source).collect());
    }
    let options = parser.matching(items, name);
    if options.is_empty() {
        return Err(not_found(items, name, sought(parser, name)));
    }
    let Target::Item(item) = parser.choose(options)? else { return Ok(Vec::new()) };
    match source.count(world.written(item)) {
        0 => Err(Refusal::KeysStayInPack),
        there => Ok(vec![(item, there.min(amount.unwrap_or(u32::MAX)))]),
    }
}

pub fn take(parser: &mut Parser, text: &str) -> Done<Intent> {
    let (here, who) = (parser.here, parser.who);
    let sought = |parser: &Parser, name: &str| match name {
        "" => Sought::ToTake,
        _ if parser.names_any(&candidates::carried(here, who), name) => Sought::ToTakeAgain,
        _ if parser.names_any(&candidates::everything(here, who, name), name) => {
            Sought::ToTakeFixture
        }
        _ => Sought::ToTake,
    };
    let floor = candidates::floor(here);
    piles(parser, &here.state().floor, &floor, before_word(text, "from"), sought).map(Intent::Take)
}

fn carried(parser: &mut Parser, text: &str) -> Done<Vec<Pile>> {
    let carried = candidates::carried(parser.here, parser.who);
    piles(parser, &parser.me().member.items, &carried, text, |_, _| Sought::Carried)
}

pub fn drop(parser: &mut Parser, text: &str) -> Done<Intent> {
    match text {
        "" => Err(Unclear::Incomplete(Wanting::Drop).into()),
        _ => carried(parser, text).map(Intent::Drop),
    }
}

/// `give wire to bob`, `give wire bob` and `give bob wire`.
pub fn give(parser: &mut Parser, text: &str) -> Done<Intent> {
    let (here, who) = (parser.here, parser.who);
    let is_person = |name: &str| parser.names_any(&candidates::people(here, who, name), name);
    let (item, name) = split_at_word(text, "to")
        .or_else(|| text.rsplit_once(' ').filter(|(_, name)| is_person(name)))
        .or_else(|| text.split_once(' ').map(|(name, item)| (item, name)))
        .ok_or(Unclear::Incomplete(Wanting::Give))?;
    if !is_person(name) && parser.names_any(&candidates::everything(here, who, name), name) {
        return Err(Unclear::NotAPlayer.into());
    }
    let friend = find_person(parser, name)?;
    Ok(Intent::Give(carried(parser, item)?, friend))
}

/// Does with a thing what it is for.
pub fn use_thing(parser: &mut Parser, text: &str) -> Done<Intent> {
    if text.is_empty() {
        return Err(Unclear::Incomplete(Wanting::Use).into());
    }
    let name =
        split_at_word(text, "on").map_or_else(|| before_word(text, "with"), |(name, _)| name);
    let everything = candidates::everything(parser.here, parser.who, name);
    match parser.find(&everything, name, Sought::ToUse)? {
        Target::Item(item) if parser.here.stock(parser.who, item) == 0 => Err(Refusal::NotTaken),
        Target::Item(item) => use_item(parser, item),
        Target::Part(..) | Target::Object(_) => operate(parser, name),
        Target::Puzzle(puzzle) => Ok(interact(parser, puzzle)),
        Target::FarGate(puzzle) => Ok(Intent::OpenFarSide(puzzle)),
        Target::SideWay(to) => Ok(Intent::TakeSideWay(to)),
        other => Ok(Intent::Examine(other)),
    }
}

fn interact(parser: &mut Parser, puzzle: PuzzleId) -> Intent {
    (parser.attention.it, parser.attention.focus) = (Some(Target::Puzzle(puzzle)), Some(puzzle));
    Intent::Interact(puzzle, None)
}

fn use_item(parser: &mut Parser, id: ItemId) -> Done<Intent> {
    let (here, who) = (parser.here, parser.who);
    let fits = |&lock: &_| here.world.key_of(lock) == Some(id) && !objects::is_on(here, lock);
    if let Some(lock) = objects::seen(here).find(fits) {
        return Ok(Intent::Work(lock));
    }
    let needs_it = |&puzzle: &PuzzleId| {
        let visible = approaches::visible(here, who, puzzle).into_iter();
        visible.flat_map(|it| approaches::materials(here, it)).any(|(needed, _)| needed == id)
    };
    if let Some(puzzle) = puzzles::unsolved(here).into_iter().find(needs_it) {
        return Ok(interact(parser, puzzle));
    }
    match &here.world[id] {
        item if item.heals.is_some() => Ok(Intent::Consume(id)),
        item if item.text.is_some() => Ok(Intent::Examine(Target::Item(id))),
        item if item.insulates => find_puzzle(parser, "").map(Intent::Insulate),
        item if item.repairs => find_puzzle(parser, "").map(Intent::Repair),
        _ => Err(Refusal::NoCallFor(id)),
    }
}
