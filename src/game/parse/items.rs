//! Which items are meant, and how many.

use super::finding::find_person;
use super::intent::Intent;
use super::names::{is_pronoun, list_of, split_at_any, split_at_word, without_particles, words};
use super::opening::{Opening, without_courtesy};
use super::parser::{Parser, not_found};
use super::verbs::command_of;
use super::{candidates, looking, using};
use crate::game::event::{Done, Pile, Refusal, Sought, Unclear, Wanting};
use crate::game::query::{interactions, objects};
use crate::game::state::{Candidate, Items, Target};

/// Where items are to come from.
struct Source<'a> {
    held: &'a Items,
    names: Vec<Candidate>,
    /// How to say that a name is not among them.
    sought: fn(&Parser, &str) -> Sought,
}

/// Splits "2 wire", "all wire" or "all" into an amount and the rest, unless it is all one name.
fn split_amount<'t>(parser: &Parser, items: &[Candidate], text: &'t str) -> (Option<u32>, &'t str) {
    let (first, rest) = text.split_once([' ', '.']).unwrap_or((text, ""));
    let spelled = crate::mechanisms::digit(first).and_then(|it| it.to_digit(10));
    match first.parse::<u32>().ok().or(spelled) {
        _ if parser.names_any(items, text) => (None, text),
        Some(amount) if !rest.is_empty() => (Some(amount), rest.trim()),
        _ if matches!(&*first.to_lowercase(), "all" | "everything" | "both") => {
            (Some(u32::MAX), rest.trim())
        }
        _ => (None, text),
    }
}

/// A list of names, each with an amount; or all, but for a list. One name not found stops it all.
fn piles(parser: &mut Parser, source: &Source, text: &str) -> Done<Vec<Pile>> {
    let is_one_name = parser.names_any(&source.names, text);
    let (wanted, unwanted) =
        split_at_any(text, &["except", "but"]).filter(|_| !is_one_name).unwrap_or((text, ""));
    let mut found: Vec<Pile> = Vec::new();
    for name in if is_one_name || wanted.is_empty() { vec![wanted] } else { list_of(wanted) } {
        for pile in named_piles(parser, source, name)? {
            found.retain(|(item, _)| *item != pile.0);
            found.push(pile);
        }
    }
    for name in list_of(unwanted.strip_prefix("for ").unwrap_or(unwanted)) {
        let left = parser.matching(&source.names, name);
        if left.is_empty() {
            return Err(not_found(&source.names, name, (source.sought)(parser, name)));
        }
        found.retain(|&(item, _)| left.iter().all(|it| it.target != Target::Item(item)));
    }
    parser.attention.them = found.clone();
    match found[..] {
        [] => return Err(Refusal::NothingLeft),
        [(only, _)] => parser.attention.it = Some(Target::Item(only)),
        _ => {}
    }
    Ok(found)
}

fn named_piles(parser: &mut Parser, source: &Source, text: &str) -> Done<Vec<Pile>> {
    let (world, (amount, name)) = (parser.here.world, split_amount(parser, &source.names, text));
    let all = objects::piles(world, source.held);
    let is_them = matches!(
        &*words(text).join(" "),
        "them" | "them all" | "all them" | "those" | "these" | "them up" | "them down"
    );
    let had = |(item, there): Pile| {
        parser.attention.them.iter().find(|it| it.0 == item).map(|it| (item, it.1.min(there)))
    };
    let meant: Vec<_> = objects::piles(world, source.held).filter_map(had).collect();
    let is_it = is_pronoun(without_particles(text))
        && matches!(meant[..], [(only, _)] if parser.attention.it == Some(Target::Item(only)));
    if is_it || is_them && !meant.is_empty() {
        return Ok(meant);
    }
    match amount {
        Some(0) => return Err(Refusal::NothingLeft),
        Some(_) if matches!(name, "" | "up" | "down") => {
            return match (all.collect::<Vec<_>>(), &source.names[..]) {
                (all, _) if !all.is_empty() => Ok(all),
                (_, []) => Err(not_found(&[], "", (source.sought)(parser, ""))),
                _ => Err(Refusal::KeysStayInPack),
            };
        }
        _ => {}
    }
    let options = parser.matching(&source.names, name);
    if options.is_empty() {
        return Err(not_found(&source.names, name, (source.sought)(parser, name)));
    }
    if amount == Some(u32::MAX) && options.len() > 1 {
        return Ok(all
            .filter(|&(item, _)| options.iter().any(|it| it.target == Target::Item(item)))
            .collect());
    }
    let Target::Item(item) = parser.choose(options)? else { return Ok(Vec::new()) };
    match source.held.count(world.written(item)) {
        0 => Err(Refusal::KeysStayInPack),
        there => Ok(vec![(item, there.min(amount.unwrap_or(u32::MAX)))]),
    }
}

pub fn take(parser: &mut Parser, text: &str) -> Done<Intent> {
    let here = parser.here;
    let sought = |parser: &Parser, name: &str| match name {
        "" => Sought::ToTake,
        _ if parser.names_any(&candidates::carried(parser.here, parser.who), name) => {
            Sought::ToTakeAgain
        }
        // A description may speak of an item that is shut away, or has gone.
        _ if parser.names_any(&candidates::all_items(parser.here), name) => Sought::ToTake,
        _ if looking::is_here(parser, name) => Sought::ToTakeFixture,
        _ => Sought::ToTake,
    };
    let source = Source { held: here.floor(), names: candidates::floor(here), sought };
    let name = match split_at_any(text, &["from", "off", "out of", "in", "inside"]) {
        _ if parser.names_any(&source.names, text) => text,
        Some((name, place)) if looking::is_beside(parser, place) => name,
        Some(_) => return Err(not_found(&[], text, Sought::Anything)),
        None => text,
    };
    piles(parser, &source, name).map(Intent::Take)
}

fn carried(parser: &mut Parser, text: &str) -> Done<Vec<Pile>> {
    let names = candidates::carried(parser.here, parser.who);
    let sought = |parser: &Parser, name: &str| {
        let is_money = |word: &String| matches!(&**word, "coin" | "coins" | "money" | "gold");
        match parser.here.world.dungeon.has_coins() && words(name).last().is_some_and(is_money) {
            true => Sought::Coins,
            false => Sought::Carried,
        }
    };
    piles(parser, &Source { held: &parser.me().member.items, names, sought }, text)
}

pub fn drop(parser: &mut Parser, text: &str) -> Done<Intent> {
    match text {
        "" => Err(Unclear::Incomplete(Wanting::Drop).into()),
        _ => carried(parser, text).map(Intent::Drop),
    }
}

/// `give bone`, with `to NAME` added if only one of the pack's people here could take it.
pub fn with_only_taker(parser: &Parser, opening: &Opening) -> Option<String> {
    let (here, who) = (parser.here, parser.who);
    let is_giving = !opening.rest.is_empty() && command_of(&opening.verb) == Some("give");
    let name = is_giving.then(|| without_courtesy(opening.rest))?;
    let items = parser.matching(&candidates::carried(here, who), &name);
    if items.is_empty() || split_at_word(&name, "to").is_some() {
        return None;
    }
    let gifts = interactions::typed(here).into_iter().map(|id| &here.world[id].on);
    let wanting = gifts.filter(|on| on.verb.has("give")).filter_map(|on| on.target.as_deref());
    let people = objects::seen(here).filter(|&it| objects::is_person(here, it));
    // Anything that is not in the party pack may be meant for a friend.
    let is_own =
        |it: &Candidate| matches!(it.target, Target::Item(it) if !objects::is_key(here.world, it));
    if items.iter().any(is_own) && here.players().len() > 1 {
        return None;
    }
    let mut takers = wanting.chain(people.map(|it| here.world.written(it).as_str()));
    let only = takers.next().filter(|first| takers.all(|other| other == *first))?;
    Some(format!("{} to {only}", without_courtesy(opening.line)))
}

/// `give wire to bob`, `give wire bob` and `give bob wire`.
pub fn give(parser: &mut Parser, text: &str) -> Done<Intent> {
    let (here, who) = (parser.here, parser.who);
    let is_person = |name: &str| parser.names_any(&candidates::people(here, who, name), name);
    let (item, name) = split_at_word(text, "to")
        .or_else(|| text.rsplit_once(' ').filter(|(_, name)| is_person(name)))
        .or_else(|| text.split_once(' ').map(|(name, item)| (item, name)))
        .ok_or(Unclear::Incomplete(Wanting::Give))?;
    let people = candidates::objects(here, |it| objects::is_person(here, it));
    if !is_person(name) && parser.names_any(&people, name) {
        return using::item_on(parser, item, name);
    }
    if !is_person(name) && parser.names_any(&candidates::everything(here, who, name), name) {
        return Err(Unclear::NotAPlayer.into());
    }
    let it = parser.attention.it.clone();
    let friend = find_person(parser, name)?;
    parser.attention.it = it;
    Ok(Intent::Give(carried(parser, item)?, friend))
}
