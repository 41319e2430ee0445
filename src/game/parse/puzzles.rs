//! The commands that name a puzzle.

use super::access::Access;
use super::finding::{choose_puzzle, find_puzzle};
use super::intent::Intent;
use super::names::{split_at_any, words};
use super::parser::Parser;
use super::{candidates, looking};
use crate::game::event::{Done, Refusal, Sought, Suggestion, Topic, Unclear};
use crate::game::query::{objects, puzzles, trials};
use crate::game::state::{Candidate, Target};
use crate::mechanisms::deduction::HINT;
use crate::mechanisms::riddle;
use crate::rules::text::first_word;
use crate::world::{ItemId, PuzzleId};

pub fn solve(parser: &mut Parser, text: &str) -> Done<Intent> {
    if trials::is_in_one(parser.here, parser.who) && ["", "trial"].contains(&text) {
        return Ok(Intent::Look(Topic::Thing(Target::Trial)));
    }
    find_puzzle(parser, text).map(Intent::Study)
}

pub fn talk(parser: &mut Parser, text: &str) -> Done<Intent> {
    let here = parser.here;
    let keepers: Vec<_> =
        puzzles::all(here).filter(|&puzzle| puzzles::takes(here, puzzle, riddle::ANSWER)).collect();
    let named = candidates::puzzles(here, keepers.clone());
    let (text, topic) = match split_at_any(text, &["about", "for"]) {
        _ if parser.names_any(&named, text) => (text, ""),
        Some(parts) => parts,
        None if matches!(first_word(text).0, "about" | "for") => ("", text),
        None if parser.names_any(&named, first_word(text).0) => first_word(text),
        None => (text, ""),
    };
    let is_keeper = parser.names_any(&named, text);
    let others = parser.matching(&candidates::everything(here, parser.who, text), text);
    let is_scenery = others.iter().any(|other| !matches!(other.target, Target::Person(_)));
    // Scenery has no conversation, but what it would say is in its description.
    if !is_keeper && !text.is_empty() && is_scenery {
        return looking::examine(parser, text);
    }
    if !is_keeper && !text.is_empty() && others.is_empty() {
        check_not_elsewhere(parser, text)?;
    }
    // Whatever else they are called, there is nobody else that it could be.
    let text = if !is_keeper && others.is_empty() && keepers.len() == 1 { "" } else { text };
    let puzzle = choose_puzzle(parser, &keepers, text, Sought::Keeper)?;
    if words(topic).last().is_some_and(|word| matches!(&**word, "hint" | "clue" | "help")) {
        return Access::Trusted.check(parser).map(|()| Intent::Hint(puzzle));
    }
    Ok(match here.world[puzzle].keeper {
        Some(_) => Intent::Ask(puzzle),
        None => Intent::Examine(Target::Puzzle(puzzle)),
    })
}

/// Refuses a line that begins with the name of one of the dungeon's people or keepers who is not here.
fn check_not_elsewhere(parser: &Parser, text: &str) -> Done {
    let (here, all) = (parser.here, candidates::all_people(parser.here));
    let mut named = [text, first_word(text).0].into_iter().map(|name| parser.matching(&all, name));
    let Some(named) = named.find(|it| !it.is_empty()) else { return Ok(()) };
    let is_here = |it: &Candidate| match it.target {
        Target::Puzzle(keeper) => puzzles::all(here).any(|it| it == keeper),
        Target::Object(person) => objects::seen(here).any(|it| it == person),
        _ => false,
    };
    if named.iter().any(is_here) {
        return Ok(());
    }
    let mut seen = candidates::seen_fixtures(here).into_iter().map(|it| it.target);
    Err(Refusal::NotHere(seen.find(|it| named.iter().any(|own| own.target == *it))))
}

pub fn hint(parser: &mut Parser, text: &str) -> Done<Intent> {
    let text =
        ["for ", "about ", "on "].iter().find_map(|it| text.strip_prefix(it)).unwrap_or(text);
    let trial = trials::board(parser.here, parser.who).filter(|_| ["", "trial"].contains(&text));
    match (text, trial) {
        (_, Some((mechanism, state))) if mechanism.kind().gives_hints() => {
            Ok(Intent::TrialMove(mechanism.read(state, HINT, "").map_err(Unclear::Misread)?))
        }
        (_, Some(_)) => Err(Unclear::BoardsHaveNoHints.into()),
        ("", _) if puzzles::unsolved(parser.here).is_empty() => Err(Unclear::NothingToSolve.into()),
        _ => {
            let puzzle = find_puzzle(parser, text)?;
            let board =
                puzzles::mechanism(parser.here, puzzle).filter(|it| it.0.kind().gives_hints());
            let made = board.and_then(|(mechanism, state)| mechanism.read(state, HINT, "").ok());
            Ok(made.map_or(Intent::Hint(puzzle), |made| Intent::Move(puzzle, made)))
        }
    }
}

pub fn reset(parser: &mut Parser, text: &str) -> Done<Intent> {
    let mut failed = puzzles::unsolved(parser.here);
    failed.retain(|&puzzle| puzzles::has_failed(parser.here, puzzle));
    let is_of_trial = matches!(text, "" | "trial" | "board") && failed.is_empty();
    if is_of_trial && trials::board(parser.here, parser.who).is_some() {
        return Err(Unclear::NotACommand(Some(Suggestion::Line("trial restart".into()))).into());
    }
    match text.is_empty() && !failed.is_empty() {
        true => choose_puzzle(parser, &failed, "", Sought::Puzzle).map(Intent::Reset),
        false => find_puzzle(parser, text).map(Intent::Reset),
    }
}

pub fn repair(parser: &mut Parser, text: &str) -> Done<Intent> {
    if words(text) == ["toolkit"] {
        return Ok(Intent::MendToolkit);
    }
    with_means(parser, text).map(|(puzzle, with)| Intent::Repair(puzzle, with))
}

pub fn insulate(parser: &mut Parser, text: &str) -> Done<Intent> {
    with_means(parser, text).map(|(puzzle, with)| Intent::Insulate(puzzle, with))
}

/// "winch", or "winch with wire".
fn with_means(parser: &mut Parser, text: &str) -> Done<(PuzzleId, Option<ItemId>)> {
    let is_one_name = parser.names_any(&candidates::all_puzzles(parser.here), text);
    let (name, means) =
        split_at_any(text, &["with", "using"]).filter(|_| !is_one_name).unwrap_or((text, ""));
    let puzzle = find_puzzle(parser, name)?;
    if means.is_empty() || words(means).contains(&"toolkit".into()) {
        return Ok((puzzle, None));
    }
    match parser.find(&candidates::carried(parser.here, parser.who), means, Sought::Carried)? {
        Target::Item(item) => Ok((puzzle, Some(item))),
        _ => Ok((puzzle, None)),
    }
}
