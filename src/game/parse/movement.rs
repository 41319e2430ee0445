//! Ways named in words: `go back`, `enter way`, `climb`, `regroup`.

use super::intent::Intent;
use super::names::words;
use super::parser::Parser;
use super::{candidates, moves, objects};
use crate::content::format::Direction;
use crate::game::event::{Done, Refusal, Sought, Unclear, Wanting};
use crate::game::query::{Here, company, ways};
use crate::game::state::{Candidate, Target};
use crate::mechanisms::{combination, sequence};

pub fn go(parser: &mut Parser, text: &str) -> Done<Intent> {
    // A room's id is exact, though its words may also fit a nearer way.
    let by_id = text.strip_prefix("to ").and_then(|id| parser.here.world.find(id));
    if let Some(room) = by_id.filter(|&room| ways::is_visited(parser.here, room)) {
        return Ok(Intent::Travel(room));
    }
    match way(parser, text) {
        Some(intent) => Ok(intent),
        None if moves::is_legal(parser, sequence::ACTIVATE, text) => objects::operate(parser, text),
        None => match text.strip_prefix("to ") {
            Some(name) => travel(parser, name.trim()),
            None => Err(Unclear::Incomplete(Wanting::Way).into()),
        },
    }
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
    let named = words(text).iter().find_map(|word| word.parse().ok());
    let steep = only_exit(parser.here, |way| matches!(way, Direction::Up | Direction::Down));
    named.or(steep).map_or_else(|| go(parser, text), |direction| Ok(Intent::Walk(direction)))
}

fn only_exit(here: Here, wanted: impl Fn(Direction) -> bool) -> Option<Direction> {
    let mut exits = ways::exits(here, here.id).map(|(way, _)| way).filter(|&way| wanted(way));
    exits.next().filter(|_| exits.next().is_none())
}

/// The way that `text` names, if it names one.
fn way(parser: &Parser, text: &str) -> Option<Intent> {
    let (here, back) = (parser.here, parser.me().member.came.map(Direction::opposite));
    let direction = match words(text).join(" ").as_str() {
        "back" | "out" | "outside" => back,
        "on" | "in" | "inside" | "onward" | "forward" => {
            only_exit(here, |way| Some(way) != back).or_else(|| only_exit(here, |_| true))
        }
        plain => plain.parse().ok(),
    };
    let only = |candidates: Vec<Candidate>| match *parser.matching(&candidates, text) {
        [Candidate { target: Target::SideWay(to), .. }] => Some(Intent::TakeSideWay(to)),
        [Candidate { target: Target::Exit(way), .. }] if !text.is_empty() => {
            Some(Intent::Walk(way))
        }
        _ => None,
    };
    let by_name = || only(candidates::side_ways(here)).or_else(|| only(exits_by_name(here)));
    direction.map(Intent::Walk).or_else(by_name)
}

/// Each exit under the names of its door, its gate and the room beyond.
fn exits_by_name(here: Here) -> Vec<Candidate> {
    let dungeon = &here.world.dungeon;
    let names = |(way, to): (Direction, _)| {
        let exit = &here.room.exits[&way];
        let door = exit.door.as_ref().and_then(|id| Some(&*dungeon.objects.get(id)?.name));
        let gate = exit.gate.as_ref().map(|id| dungeon.puzzle_name(id));
        let beyond = ways::is_visited(here, to).then(|| &*here.world[to].name);
        let names = [door, gate, beyond].into_iter().flatten();
        names.map(move |name| candidates::named(Target::Exit(way), name))
    };
    ways::exits(here, here.id).flat_map(names).collect()
}

pub fn regroup(parser: &mut Parser, name: &str) -> Done<Intent> {
    let here = parser.here;
    let friend = match name {
        "" => company::main_body(here, parser.who).ok_or(Unclear::NobodyElsewhere)?,
        _ => (here.shared().online().find(|other| other.name.eq_ignore_ascii_case(name)))
            .ok_or(Unclear::NoSuchFriend)?,
    };
    match here.world.find(&friend.room).filter(|&room| room != here.id) {
        Some(room) => Ok(Intent::Regroup(room, friend.name.clone())),
        None => Err(Refusal::FriendIsHere { name: friend.name.clone() }),
    }
}
