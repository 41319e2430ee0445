//! Ways named in words: `go back`, `enter way`, `climb`, `regroup`.

use super::finding::find_friend;
use super::intent::Intent;
use super::names::{without_particles, words};
use super::parser::Parser;
use super::{candidates, looking, moves, objects};
use crate::content::format::Direction;
use crate::game::event::{Done, Refusal, Sought, Unclear, Wanting};
use crate::game::query::{Here, company, things, ways};
use crate::game::state::{Candidate, Target};
use crate::mechanisms::{combination, sequence};
use crate::world::RoomId;

/// Any way out may be called one of these.
const WAY_WORDS: [&str; 19] = [
    "way", "exit", "door", "doorway", "arch", "archway", "gate", "passage", "corridor", "tunnel",
    "path", "stair", "stairs", "steps", "ladder", "rope", "shaft", "hatch", "opening",
];

/// `north`, `north east` and `down the stairs`. `None` if other words follow.
pub fn walk(parser: &Parser, word: &str, rest: &str) -> Option<Intent> {
    match rest {
        "" => word.parse().ok().map(Intent::Walk),
        _ => heading(parser, &words(&format!("{word} {rest}"))).map(Intent::Walk),
    }
}

/// A direction, with no other word than those for a way.
fn heading(parser: &Parser, typed: &[String]) -> Option<Direction> {
    let named = |typed: &[String]| match typed {
        [one] => one.parse().ok(),
        [first, second] if first.len() > 1 && second.len() > 1 => typed.concat().parse().ok(),
        _ => None,
    };
    let is_way = |word: &&String| {
        WAY_WORDS.contains(&word.as_str()) || matches!(word.as_str(), "towards" | "toward" | "into")
    };
    let back = parser.me().member.came.map(Direction::opposite);
    match &typed.iter().filter(|word| !is_way(word)).cloned().collect::<Vec<_>>()[..] {
        [first, more @ ..] if first == "back" => match more {
            [] => back,
            [only] if matches!(only.as_str(), "out" | "outside" | "inside") => back,
            _ => named(more),
        },
        others => named(others),
    }
}

pub fn go(parser: &mut Parser, text: &str) -> Done<Intent> {
    // A room's id is exact, though its words may also fit a nearer way.
    let by_id = text.strip_prefix("to ").and_then(|id| parser.here.world.find(id));
    if let Some(room) = by_id.filter(|&room| ways::is_visited(parser.here, room)) {
        return Ok(Intent::Travel(room));
    }
    let place = ["back to ", "to ", "towards "].iter().find_map(|it| text.strip_prefix(it));
    let is_room = |name| parser.names_any(&candidates::seen_rooms(parser.here), name);
    match (way(parser, text), place) {
        (Some(Intent::Walk(direct)), _)
            if heading(parser, &words(text)).is_none() && is_room(place.unwrap_or(text)) =>
        {
            Ok(way_round(parser.here, direct).map_or(Intent::Walk(direct), Intent::Travel))
        }
        (Some(intent), _) => Ok(intent),
        _ if moves::is_legal(parser, sequence::ACTIVATE, text) => objects::operate(parser, text),
        (None, Some(name)) if !is_room(name) && find_friend(&mut parser.clone(), name).is_ok() => {
            regroup(parser, name)
        }
        (None, Some(name)) if is_room(name) || !looking::is_here(parser, name) => {
            travel(parser, name.trim())
        }
        (None, None) if is_onward(text) && ways::unexplored(parser.here).len() > 1 => {
            Err(Unclear::Incomplete(Wanting::WayOn).into())
        }
        (None, None) if matches!(text, "room" | "the room" | "here") => go(parser, "out"),
        _ => Err(Unclear::Incomplete(Wanting::Way).into()),
    }
}

/// The room beyond a way that is shut, if it can be reached by others.
fn way_round(here: Here, direct: Direction) -> Option<RoomId> {
    ways::barrier(here, here.id, direct)?;
    let (_, to) = ways::exits(here, here.id).find(|&(way, _)| way == direct)?;
    ways::route(here, to).map(|_| to)
}

fn is_onward(text: &str) -> bool {
    matches!(&*words(text).join(" "), "on" | "onward" | "forward")
}

fn travel(parser: &mut Parser, name: &str) -> Done<Intent> {
    match parser.find(&candidates::seen_rooms(parser.here), name, Sought::Room)? {
        Target::Room(room) => Ok(Intent::Travel(room)),
        _ => Err(Unclear::Incomplete(Wanting::Way).into()),
    }
}

pub fn enter(parser: &mut Parser, text: &str) -> Done<Intent> {
    if way(parser, text).is_none() && moves::anything_takes(parser, combination::INPUT) {
        return moves::make(parser, combination::INPUT, text);
    }
    go(parser, text)
}

pub fn climb(parser: &mut Parser, text: &str) -> Done<Intent> {
    let (typed, is_steep) =
        (words(text), |way: Direction| matches!(way, Direction::Up | Direction::Down));
    let named = typed.first().and_then(|word| word.parse().ok()).filter(|&way| is_steep(way));
    let is_any_way =
        typed.last().is_none_or(|word| WAY_WORDS.contains(&word.as_str()) || word == "out");
    let steep = only_exit(parser.here, is_steep).filter(|_| is_any_way);
    match named.or(steep) {
        Some(direction) => Ok(Intent::Walk(direction)),
        None if way(parser, text).is_none() && looking::notice(parser, text).is_some() => {
            Err(Unclear::NoClimb.into())
        }
        None => go(parser, text),
    }
}

fn only_exit(here: Here, wanted: impl Fn(Direction) -> bool) -> Option<Direction> {
    let mut exits = ways::exits(here, here.id).map(|(way, _)| way).filter(|&way| wanted(way));
    exits.next().filter(|_| exits.next().is_none())
}

/// The way that `text` names, if it names one.
pub fn way(parser: &Parser, text: &str) -> Option<Intent> {
    let (here, back) = (parser.here, parser.me().member.came.map(Direction::opposite));
    let direction = match words(text).join(" ").as_str() {
        "out" | "outside" => back,
        "on" | "in" | "inside" | "onward" | "forward" => {
            let unexplored = if is_onward(text) { ways::unexplored(here) } else { Vec::new() };
            only_exit(here, |way| unexplored.contains(&way))
                .or_else(|| only_exit(here, |way| Some(way) != back && unexplored.is_empty()))
                .or_else(|| only_exit(here, |_| true))
        }
        _ => heading(parser, &words(text)),
    };
    let only = |candidates: Vec<Candidate>| match *parser.matching(&candidates, text) {
        [Candidate { target: Target::SideWay(to), .. }] => Some(Intent::TakeSideWay(to)),
        [Candidate { target: Target::Exit(way), .. }] if !text.is_empty() => {
            Some(Intent::Walk(way))
        }
        _ => None,
    };
    let by_name = || only(candidates::side_ways(here)).or_else(|| only(exits_by_name(here)));
    direction.map(Intent::Walk).or_else(by_name).or_else(|| described(here, text).map(Intent::Walk))
}

/// The one exit that the room's description speaks of in the same breath as this door or passage.
fn described(here: Here, text: &str) -> Option<Direction> {
    let noun = words(text).pop().filter(|noun| WAY_WORDS.contains(&noun.as_str()))?;
    let typed = words(without_particles(text));
    let sentences = things::description(here).split_inclusive(". ").map(words);
    let about: Vec<_> = sentences
        .filter(|it| it.contains(&noun) && typed.iter().all(|word| it.contains(word)))
        .flatten()
        .collect();
    only_exit(here, |way| about.iter().any(|word| word == way.name()))
}

pub fn mentions_a_way(text: &str) -> bool {
    words(text).iter().any(|word| WAY_WORDS.contains(&word.as_str()))
}

/// The way that some word of a longer phrase points to. It is only ever offered.
pub fn likeliest(parser: &Parser, text: &str) -> Option<Direction> {
    let (here, typed) = (parser.here, words(text));
    let telling: Vec<_> = typed
        .iter()
        .filter(|word| {
            word.len() > 3
                && !matches!(word.as_str(), "into" | "over" | "room" | "towards" | "came")
        })
        .collect();
    let by_word = |word: &&String| match way(parser, word)? {
        Intent::Walk(direction) => Some(direction),
        _ => None,
    };
    let sentences = things::description(here).split_inclusive(['.', ',', ';']).map(words);
    let about: Vec<_> =
        sentences.filter(|it| telling.iter().any(|word| it.contains(word))).flatten().collect();
    let is_exit = |way: &Direction| ways::exits(here, here.id).any(|(it, _)| it == *way);
    let only = || only_exit(here, |_| true).filter(|_| !telling.is_empty());
    telling
        .iter()
        .filter_map(by_word)
        .find(is_exit)
        .or_else(|| only_exit(here, |way| about.iter().any(|word| word == way.name())))
        .or_else(only)
}

/// Each exit under the names of its door, its gate and the room beyond.
fn exits_by_name(here: Here) -> Vec<Candidate> {
    let dungeon = &here.world.dungeon;
    let names = |(way, to): (Direction, _)| {
        let exit = &here.room.exits[&way];
        let door = exit.door.as_ref().and_then(|id| Some(&*dungeon.objects.get(id)?.name));
        let gate =
            exit.gate.as_ref().and_then(|gate| Some(dungeon.puzzle_name(gate.ids().first()?)));
        let beyond = ways::is_visited(here, to).then(|| &*here.world[to].name);
        let names = [door, gate, beyond].into_iter().flatten();
        names.map(move |name| candidates::named(Target::Exit(way), name))
    };
    ways::exits(here, here.id).flat_map(names).collect()
}

pub fn regroup(parser: &mut Parser, name: &str) -> Done<Intent> {
    let here = parser.here;
    let friend = match name {
        "" if company::elsewhere(here, parser.who).next().is_none() => {
            return Err(Unclear::NobodyElsewhere.into());
        }
        "" => company::main_body(here, parser.who).ok_or(Refusal::PlayIsHere)?,
        _ => match find_friend(parser, name) {
            Err(_) if parser.names_any(&candidates::seen_rooms(here), name) => {
                return travel(parser, name);
            }
            friend => here.shared().companion(friend?).ok_or(Unclear::NoSuchFriend)?,
        },
    };
    match here.world.find(&friend.room).filter(|&room| room != here.id) {
        Some(room) => Ok(Intent::Regroup(room, friend.name.clone())),
        None => Err(Refusal::FriendIsHere { name: friend.name.clone() }),
    }
}
