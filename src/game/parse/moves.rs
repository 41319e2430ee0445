//! Moves on mechanisms: finding the one that is meant, and having it read the move.

use super::intent::Intent;
use super::names::{Fit, best_fit, split_at_word};
use super::parser::{Parser, prefer};
use super::{candidates, finding::choose_puzzle};
use crate::game::event::{BoardOf, Done, Sought, Unclear};
use crate::game::query::{Here, puzzles, trials};
use crate::game::state::{Candidate, Target};
use crate::mechanisms::{Move, Verb};
use crate::world::PuzzleId;

/// Whether anything here takes this verb, solved or not.
pub fn anything_takes(parser: &Parser, verb: Verb) -> bool {
    let here = parser.here;
    trials::takes(here, parser.who, verb)
        || puzzles::all(here).any(|puzzle| puzzles::takes(here, puzzle, verb))
}

/// Whether this is a legal move on something unsolved here.
pub fn is_legal(parser: &Parser, verb: Verb, text: &str) -> bool {
    let (here, (text, aim)) = (parser.here, split_aim(parser, text));
    puzzles::unsolved(here).into_iter().any(|puzzle| {
        aim.is_none_or(|aim| aim == BoardOf::Puzzle(puzzle))
            && puzzles::takes(here, puzzle, verb)
            && read(here, puzzle, verb, text).is_ok()
    })
}

fn read(here: Here, puzzle: PuzzleId, verb: Verb, text: &str) -> Result<Move, Unclear> {
    let (mechanism, state) = puzzles::mechanism(here, puzzle).ok_or(Unclear::NothingTakes(verb))?;
    mechanism.read(&state, verb, text).map_err(Unclear::Misread)
}

/// Splits `1234 on vault` into the move and what it is aimed at.
pub fn split_aim<'t>(parser: &Parser, text: &'t str) -> (&'t str, Option<BoardOf>) {
    // A blank move leaves only its aim, which is then a whole name, and must not be taken for a guess.
    let is_aim =
        |name: &&str| best_fit(&candidates::all_puzzles(parser.here), name) >= Some(Fit::WholeName);
    let blank = || text.strip_prefix("on ").filter(is_aim).map(|name| ("", name));
    let Some((rest, name)) = split_at_word(text, "on").or_else(blank) else { return (text, None) };
    if name.eq_ignore_ascii_case("trial") && trials::is_in_one(parser.here, parser.who) {
        return (rest, Some(BoardOf::Trial));
    }
    match *parser.matching(&candidates::all_puzzles(parser.here), name) {
        [Candidate { target: Target::Puzzle(puzzle), .. }] => (rest, Some(BoardOf::Puzzle(puzzle))),
        _ => (text, None),
    }
}

pub fn make(parser: &mut Parser, verb: Verb, text: &str) -> Done<Intent> {
    let (text, aim) = split_aim(parser, text);
    let trial = trials::current(parser.here, parser.who).map(|trial| (trial, trial.mechanism()));
    match (aim, trial) {
        (Some(BoardOf::Puzzle(puzzle)), _) => on(parser, puzzle, verb, text),
        (_, Some((trial, mechanism))) if mechanism.takes(verb) => {
            let made = mechanism.read(&trial.board, verb, text).map_err(Unclear::Misread)?;
            Ok(Intent::TrialMove(made))
        }
        (Some(BoardOf::Trial), _) => Err(Unclear::NothingTakes(verb).into()),
        (None, _) => {
            let puzzle = likeliest(parser, verb, text)?;
            on(parser, puzzle, verb, text)
        }
    }
}

/// The puzzle that a move with no aim is for.
fn likeliest(parser: &mut Parser, verb: Verb, text: &str) -> Done<PuzzleId> {
    let (here, focus) = (parser.here, parser.attention.focus);
    let mut options: Vec<_> =
        puzzles::all(here).filter(|&puzzle| puzzles::takes(here, puzzle, verb)).collect();
    let is_unsolved = |&puzzle: &PuzzleId| !puzzles::is_solved(here, puzzle);
    let reads = |&puzzle: &PuzzleId| read(here, puzzle, verb, text).is_ok();
    let is_unlocked = |&puzzle: &PuzzleId| !puzzles::is_locked(here, puzzle);
    prefer(&mut options, &[&is_unsolved, &reads, &is_unlocked, &|&it| focus == Some(it)]);
    match options[..] {
        [] => Err(Unclear::NothingTakes(verb).into()),
        [only] => Ok(only),
        // All would refuse it, so there is no need to ask which.
        [first, ..] if !options.iter().any(|it| is_unsolved(it) && reads(it)) => Ok(first),
        _ => choose_puzzle(parser, &options, "", Sought::Puzzle),
    }
}

/// A move on this puzzle. Why it cannot be played matters more than a slip in the move.
pub fn on(parser: &Parser, puzzle: PuzzleId, verb: Verb, text: &str) -> Done<Intent> {
    let here = parser.here;
    if !puzzles::takes(here, puzzle, verb) {
        return Err(Unclear::NothingTakes(verb).into());
    }
    read(here, puzzle, verb, text).map(|made| Intent::Move(puzzle, made)).or_else(|misread| {
        puzzles::check_not_benched(here, parser.who)?;
        puzzles::check_playable(here, puzzle)?;
        Err(misread.into())
    })
}
