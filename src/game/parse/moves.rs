//! Moves on mechanisms: finding the one that is meant, and having it read the move.

use super::access::Access;
use super::intent::Intent;
use super::names::{Fit, best_fit, split_at_word};
use super::opening::{Opening, without_courtesy};
use super::parser::{Parser, prefer};
use super::{candidates, codes, finding::choose_puzzle, looking};
use crate::game::event::{BoardOf, Done, Noticed, Sought, Unclear};
use crate::game::query::{Here, crews, puzzles, trials};
use crate::game::state::{Candidate, Target};
use crate::mechanisms::combination::INPUT;
use crate::mechanisms::pattern::PATTERN;
use crate::mechanisms::riddle::ANSWER;
use crate::mechanisms::sequence::ACTIVATE;
use crate::mechanisms::{Mechanism, MechanismState, Move, Verb, Verdict, Viewer};
use crate::world::PuzzleId;

/// Whether anything here takes this verb, solved or not.
pub fn anything_takes(parser: &Parser, verb: Verb) -> bool {
    let here = parser.here;
    trials::takes(here, parser.who, verb)
        || puzzles::all(here).any(|puzzle| puzzles::takes(here, puzzle, verb))
}

/// Whether this is a legal move on something unsolved here, or on the player's trial.
pub fn is_legal(parser: &Parser, verb: Verb, text: &str) -> bool {
    let (here, (text, aim)) = (parser.here, split_aim(parser, text));
    let trial = trials::board(here, parser.who).filter(|(mechanism, _)| mechanism.takes(verb));
    trial.is_some_and(|(mechanism, state)| read_on(&mechanism, state, verb, text).is_ok())
        || puzzles::unsolved(here).into_iter().any(|puzzle| {
            aim.is_none_or(|aim| aim == BoardOf::Puzzle(puzzle))
                && puzzles::takes(here, puzzle, verb)
                && read(here, puzzle, verb, text).is_ok()
        })
}

/// `step b2` on a minefield, or `pull 3` with a crew's device in hand.
pub fn by_synonym(parser: &mut Parser, typed: &Opening) -> Option<Done<Intent>> {
    let (here, who) = (parser.here, parser.who);
    let kinds = puzzles::all(here).filter_map(|id| {
        let kind = here.world[id].mechanism.as_ref().map(Mechanism::kind);
        kind.filter(|it| !it.synonyms().is_empty() && !puzzles::is_solved(here, id))
    });
    let mut kinds = trials::board(here, who).map(|(it, _)| it.kind()).into_iter().chain(kinds);
    let is_cell = |word: &str| matches!(word.as_bytes(), [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8']);
    let verb = kinds.find_map(|kind| {
        let &(_, verb) = kind.synonyms().iter().find(|(word, _)| *word == typed.verb)?;
        let is_meant = match kind.is_crew() {
            true => crews::holds_a_share(here, who) && is_legal(parser, verb, typed.rest),
            false => typed.rest.split([' ', ',', '.']).any(is_cell),
        };
        is_meant.then_some(verb)
    })?;
    Some(Access::Trusted.check(parser).and_then(|()| make(parser, verb, typed.rest)))
}

fn read(here: Here, puzzle: PuzzleId, verb: Verb, text: &str) -> Result<Move, Unclear> {
    let (mechanism, state) = puzzles::mechanism(here, puzzle).ok_or(Unclear::NothingTakes(verb))?;
    read_on(mechanism, state, verb, text)
}

/// As typed first, since a full stop may be one of a pattern's cells.
fn read_on(
    mechanism: &Mechanism,
    state: &MechanismState,
    verb: Verb,
    text: &str,
) -> Result<Move, Unclear> {
    let read = |text| mechanism.read(state, verb, text);
    let ends_in_a_cell = verb == PATTERN && text.ends_with('.');
    read(text)
        .or_else(|first| {
            let tidied = mechanism.read(state, verb, &without_courtesy(text));
            tidied.map_err(|second| if ends_in_a_cell { first } else { second })
        })
        .map_err(Unclear::Misread)
}

/// Whether this would be right, or nearly.
fn is_close(parser: &Parser, puzzle: PuzzleId, verb: Verb, text: &str) -> bool {
    let here = parser.here;
    let played = puzzles::mechanism(here, puzzle).zip(read(here, puzzle, verb, text).ok());
    played.is_some_and(|((mechanism, state), made)| {
        let outcome = mechanism.apply(&mut state.clone(), &made, puzzles::moment(here));
        matches!(outcome.verdict, Verdict::Solved | Verdict::Near)
    })
}

/// Whether the `on` in a move is part of it, as in "the key is on the piano".
fn holds_its_own_on(
    parser: &Parser,
    verb: Verb,
    whole: &str,
    (head, aim): (&str, PuzzleId),
) -> bool {
    let here = parser.here;
    let takers: Vec<_> =
        puzzles::unsolved(here).into_iter().filter(|&it| puzzles::takes(here, it, verb)).collect();
    if verb != ANSWER {
        let reads = |puzzle, text| {
            puzzles::takes(here, puzzle, verb) && read(here, puzzle, verb, text).is_ok()
        };
        return verb != ACTIVATE && !reads(aim, head) && takers.iter().any(|&it| reads(it, whole));
    }
    let name = split_at_word(whole, "on").map_or("", |(_, name)| name);
    let is_exact = best_fit(&candidates::all_puzzles(here), name) >= Some(Fit::WholeName);
    let is_aimed = takers.contains(&aim)
        && (is_exact || takers.len() > 1 || is_close(parser, aim, verb, head));
    !head.is_empty()
        && !takers.is_empty()
        && (!is_aimed && !is_exact || takers.iter().any(|&it| is_close(parser, it, verb, whole)))
}

/// Splits `1234 on vault` into the move and what it is aimed at.
pub fn split_aim<'t>(parser: &Parser, text: &'t str) -> (&'t str, Option<BoardOf>) {
    // A blank move leaves only its aim, which is then a whole name, and must not be taken for a guess.
    let is_aim =
        |name: &&str| best_fit(&candidates::all_puzzles(parser.here), name) >= Some(Fit::WholeName);
    let blank = || {
        text.strip_prefix("on ")
            .filter(|name| *name == "trial" || is_aim(name))
            .map(|name| ("", name))
    };
    let Some((rest, name)) = split_at_word(text, "on").or_else(blank) else { return (text, None) };
    if without_courtesy(name).eq_ignore_ascii_case("trial")
        && trials::is_in_one(parser.here, parser.who)
    {
        return (rest, Some(BoardOf::Trial));
    }
    match *parser.matching(&candidates::all_puzzles(parser.here), name) {
        [Candidate { target: Target::Puzzle(puzzle), .. }] => (rest, Some(BoardOf::Puzzle(puzzle))),
        _ => (text, None),
    }
}

/// `input` gives an answer, where there is a riddle and no lock that it could be for.
pub fn meant(parser: &Parser, verb: Verb, text: &str) -> Verb {
    let here = parser.here;
    let is_for_a_riddle = || match split_aim(parser, text).1 {
        Some(BoardOf::Puzzle(aim)) if puzzles::takes(here, aim, INPUT) => false,
        Some(BoardOf::Puzzle(aim)) if puzzles::takes(here, aim, ANSWER) => true,
        _ => {
            puzzles::awaits(here, ANSWER)
                && !puzzles::awaits(here, INPUT)
                && !trials::takes(here, parser.who, INPUT)
        }
    };
    if verb == INPUT && is_for_a_riddle() { ANSWER } else { verb }
}

pub fn make(parser: &mut Parser, verb: Verb, text: &str) -> Done<Intent> {
    let (text, aim) = match split_aim(parser, text) {
        (head, Some(BoardOf::Puzzle(aim))) if holds_its_own_on(parser, verb, text, (head, aim)) => {
            (text, None)
        }
        split => split,
    };
    if verb == INPUT
        && aim.is_none()
        && !is_legal(parser, verb, text)
        && let Some(code) = codes::among_words(parser, text)
    {
        return code;
    }
    match (aim, trials::takes(parser.here, parser.who, verb)) {
        (Some(BoardOf::Puzzle(puzzle)), _) => on(parser, puzzle, verb, text),
        (Some(BoardOf::Trial), _) | (None, true) => on_trial(parser, verb, text),
        (None, false) => {
            let puzzle = likeliest(parser, verb, text)?;
            on(parser, puzzle, verb, text)
        }
    }
}

pub fn on_trial(parser: &Parser, verb: Verb, text: &str) -> Done<Intent> {
    let board = trials::board(parser.here, parser.who).filter(|(it, _)| it.takes(verb));
    let (mechanism, state) = board.ok_or(Unclear::NothingTakes(verb))?;
    Ok(Intent::TrialMove(read_on(&mechanism, state, verb, text)?))
}

/// The puzzle that a move with no aim is for.
fn likeliest(parser: &mut Parser, verb: Verb, text: &str) -> Done<PuzzleId> {
    let (here, focus) = (parser.here, parser.attention.focus);
    let mut options: Vec<_> =
        puzzles::all(here).filter(|&puzzle| puzzles::takes(here, puzzle, verb)).collect();
    let is_unsolved = |&puzzle: &PuzzleId| !puzzles::is_solved(here, puzzle);
    let reads = |&puzzle: &PuzzleId| read(here, puzzle, verb, text).is_ok();
    let is_unlocked = |&puzzle: &PuzzleId| !puzzles::is_locked(here, puzzle);
    let is_own = |&puzzle: &PuzzleId| crews::viewer(here, parser.who, puzzle) != Viewer::ANYONE;
    prefer(&mut options, &[&is_unsolved, &reads, &is_own, &is_unlocked, &|&it| focus == Some(it)]);
    match options[..] {
        [] => match looking::notice(parser, text).filter(|_| verb != ANSWER && verb != INPUT) {
            Some(Noticed::Thing(it @ (Target::Detail(_) | Target::Object(_)))) => {
                Err(Unclear::DoesNotWork(it).into())
            }
            _ => Err(Unclear::NothingTakes(verb).into()),
        },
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
