//! The commands that name a puzzle.

use super::finding::{choose_puzzle, find_puzzle};
use super::intent::Intent;
use super::names::{before_word, words};
use super::parser::Parser;
use super::{candidates, looking};
use crate::game::event::{Done, Sought, Topic, Unclear};
use crate::game::query::{puzzles, trials};
use crate::game::state::Target;
use crate::mechanisms::riddle;

pub fn solve(parser: &mut Parser, text: &str) -> Done<Intent> {
    if trials::is_in_one(parser.here, parser.who) && ["", "trial"].contains(&text) {
        return Ok(Intent::Look(Topic::Thing(Target::Trial)));
    }
    find_puzzle(parser, text).map(Intent::Study)
}

pub fn talk(parser: &mut Parser, text: &str) -> Done<Intent> {
    let (here, text) = (parser.here, before_word(text, "about"));
    let keepers: Vec<_> =
        puzzles::all(here).filter(|&puzzle| puzzles::takes(here, puzzle, riddle::ANSWER)).collect();
    let is_keeper = parser.names_any(&candidates::puzzles(here, keepers.clone()), text);
    let others = parser.matching(&candidates::everything(here, parser.who, text), text);
    let is_scenery = others.iter().any(|other| !matches!(other.target, Target::Person(_)));
    // Scenery has no conversation, but what it would say is in its description.
    if !is_keeper && !text.is_empty() && is_scenery {
        return looking::examine(parser, text);
    }
    let puzzle = choose_puzzle(parser, &keepers, text, Sought::Keeper)?;
    Ok(match here.world[puzzle].keeper {
        Some(_) => Intent::Ask(puzzle),
        None => Intent::Examine(Target::Puzzle(puzzle)),
    })
}

pub fn hint(parser: &mut Parser, text: &str) -> Done<Intent> {
    match text {
        "" if trials::is_in_one(parser.here, parser.who) => Err(Unclear::BoardsHaveNoHints.into()),
        "" if puzzles::unsolved(parser.here).is_empty() => Err(Unclear::NothingToSolve.into()),
        _ => find_puzzle(parser, text).map(Intent::Hint),
    }
}

pub fn reset(parser: &mut Parser, text: &str) -> Done<Intent> {
    let mut failed = puzzles::unsolved(parser.here);
    failed.retain(|&puzzle| puzzles::has_failed(parser.here, puzzle));
    match text.is_empty() && !failed.is_empty() {
        true => choose_puzzle(parser, &failed, "", Sought::Puzzle).map(Intent::Reset),
        false => find_puzzle(parser, text).map(Intent::Reset),
    }
}

pub fn repair(parser: &mut Parser, text: &str) -> Done<Intent> {
    match before_word(text, "with") {
        text if words(text) == ["toolkit"] => Ok(Intent::MendToolkit),
        text => find_puzzle(parser, text).map(Intent::Repair),
    }
}

pub fn insulate(parser: &mut Parser, text: &str) -> Done<Intent> {
    find_puzzle(parser, before_word(text, "with")).map(Intent::Insulate)
}
