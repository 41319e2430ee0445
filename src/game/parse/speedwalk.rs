//! `3n`, and `run 2n3e`.

use super::access::Access;
use super::intent::Intent;
use super::movement;
use super::parser::Parser;
use crate::content::format::Direction;
use crate::game::event::{Done, Unclear};
use crate::game::state::MOST_STEPS;
use crate::rules::text::place_of;

/// With no `run` before it, it needs a digit: `new` is no walk. Nor is `2nd`.
pub fn bare(parser: &mut Parser, text: &str) -> Option<Done<Intent>> {
    let steps = (text.contains(|c: char| c.is_ascii_digit())
        && place_of(&text.to_lowercase()).is_none())
    .then(|| read(parser, text))??;
    Some(Access::Active.check(parser).and(steps))
}

pub fn run(parser: &mut Parser, text: &str) -> Done<Intent> {
    read(parser, text).unwrap_or_else(|| movement::go(parser, text))
}

fn read(parser: &Parser, text: &str) -> Option<Done<Intent>> {
    let (world, lower) = (parser.here.world, text.to_lowercase());
    let (mut rest, mut steps, mut room) = (lower.trim(), Vec::new(), Some(parser.here.room));
    while !rest.is_empty() {
        let after_count = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let count = &rest[..rest.len() - after_count.len()];
        let count = if count.is_empty() { 1 } else { count.parse().unwrap_or(usize::MAX) };
        let letters = after_count.trim_start();
        let word = letters.split(|c: char| !c.is_ascii_alphabetic()).next()?;
        // `ne` is one step where there is such a way, and otherwise two.
        let is_way = |way: &Direction| room.is_some_and(|room| room.exits.contains_key(way));
        let spelled =
            |length: usize| Some((word.get(..length)?.parse::<Direction>().ok()?, length));
        let in_full = spelled(word.len()).filter(|_| word.len() > 2 || word == "up");
        let (way, length) =
            in_full.or_else(|| spelled(2).filter(|(way, _)| is_way(way))).or_else(|| spelled(1))?;
        if count == 0 || count > MOST_STEPS - steps.len() {
            return Some(Err(Unclear::WalkTooLong.into()));
        }
        for _ in 0..count {
            steps.push(way);
            room = room.and_then(|room| world.dungeon.rooms.get(&room.exits.get(&way)?.to));
        }
        rest = letters[length..].trim_start_matches([' ', ',']);
    }
    (!steps.is_empty()).then_some(Ok(Intent::Run(steps)))
}
