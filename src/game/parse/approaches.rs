//! The verbs that pick an approach, some of which have a second meaning.

use super::access::Access;
use super::intent::Intent;
use super::names::{Fit, best_fit, split_at_any, words};
use super::opening::{Opening, without_courtesy};
use super::parser::{Parser, not_found, prefer};
use super::{candidates, finding::find_puzzle, items, looking, moves, objects};
use crate::content::format::Archetype;
use crate::game::event::{Done, Refusal, Sought, Unclear};
use crate::game::query::{approaches, puzzles};
use crate::game::state::{Candidate, Target};
use crate::mechanisms::arrow::TAP;
use crate::mechanisms::gauges::ADJUST;
use crate::mechanisms::sequence::ACTIVATE;
use crate::rules::text::first_word;
use crate::world::ApproachId;

/// `interact gate` opens the menu, and `interact gate 2` goes straight to an approach.
pub fn interact(parser: &mut Parser, text: &str) -> Done<Intent> {
    let puzzles = candidates::all_puzzles(parser.here);
    let (name, number) = numbered(parser, text);
    if !name.is_empty() && !parser.names_any(&puzzles, name) && objects::is_operable(parser, name) {
        return objects::operate(parser, name);
    }
    Ok(Intent::Interact(find_puzzle(parser, name)?, number))
}

/// A puzzle's name, and the number of an approach if one follows it.
fn numbered<'t>(parser: &Parser, text: &'t str) -> (&'t str, Option<usize>) {
    let is_a_name = best_fit(&candidates::all_puzzles(parser.here), text) >= Some(Fit::WholeName);
    let (name, last) = text.rsplit_once(' ').unwrap_or(("", text));
    last.parse().ok().filter(|_| !is_a_name).map_or((text, None), |number| (name, Some(number)))
}

/// `force gate`, `squeeze vent` and every other verb of an archetype.
pub fn by_verb(parser: &mut Parser, archetype: Archetype, verb: &str, text: &str) -> Done<Intent> {
    let (here, who) = (parser.here, parser.who);
    // An archetype's first verb is what buttons send, so no name may take it.
    let is_loose = archetype.verbs().first() != Some(&verb);
    let of_its_kind = candidates::approaches(here, who, |it| {
        it.archetype == archetype || is_loose && has_word(&it.name, verb)
    });
    let text = match split_at_any(text, &["with", "using"]) {
        Some((name, means))
            if !parser.names_any(&of_its_kind, text) && is_to_hand(parser, means) =>
        {
            name
        }
        _ => text,
    };
    if verb == "pick" && text.ends_with(" up") {
        return items::take(parser, text);
    }
    let mut options = parser.matching(&of_its_kind, text);
    if options.is_empty() {
        // The verb may belong to an approach of another archetype, or the text to its hint.
        options = parser.matching(&candidates::approaches_called(here, who, verb), text);
    }
    let is_move = match verb {
        "push" => {
            !text.is_empty()
                && (objects::is_operable(parser, text) || moves::is_legal(parser, TAP, text))
        }
        "adjust" => moves::is_legal(parser, ADJUST, text),
        _ => false,
    };
    if !is_move && !options.is_empty() {
        return one_of(parser, verb, options);
    }
    match verb {
        "push" if is_move || puzzles::awaits(here, ACTIVATE) => objects::operate(parser, text),
        "adjust" if moves::anything_takes(parser, ADJUST) => moves::make(parser, ADJUST, text),
        "pick" if parser.names_any(&candidates::floor(here), text) => items::take(parser, text),
        "study" if !text.is_empty() => looking::examine(parser, text),
        _ => Err(none_fits(parser, verb, text)),
    }
}

fn has_word(name: &str, word: &str) -> bool {
    words(name).iter().any(|it| it == word)
}

/// Part of oneself, or something carried.
fn is_to_hand(parser: &Parser, means: &str) -> bool {
    const BODY: [&str; 10] = [
        "shoulder", "hand", "hands", "fist", "fists", "foot", "feet", "strength", "force",
        "toolkit",
    ];
    words(means).last().is_some_and(|word| BODY.contains(&word.as_str()))
        || parser.names_any(&candidates::carried(parser.here, parser.who), means)
}

/// An approach whose name begins with the line's first word, as "Splice the Winch" does with `splice`.
pub fn by_name(parser: &mut Parser, typed: &Opening) -> Option<Done<Intent>> {
    let called = candidates::approaches_called(parser.here, parser.who, &typed.verb);
    let mut options = parser.matching(&called, &without_courtesy(typed.rest));
    if options.is_empty() {
        options.extend(called.into_iter().filter(|it| words(&it.name) == words(typed.line)));
    }
    (!options.is_empty())
        .then(|| Access::Trusted.check(parser).and_then(|()| one_of(parser, &typed.verb, options)))
}

/// `retry`, which may name the puzzle that it is for.
pub fn retry(parser: &mut Parser, text: &str) -> Done<Intent> {
    let last = parser.me().visit.last_try.map(|approach| approach.puzzle);
    match text.is_empty() || parser.names_any(&candidates::puzzles(parser.here, last), text) {
        true => Ok(Intent::Retry),
        false => {
            Err(Unclear::Surplus { verb: "retry", line: parser.attention.last_line.clone() }.into())
        }
    }
}

/// `persist`, `persist 2`, `persist gate 2` and `persist smash gate`.
pub fn persist(parser: &mut Parser, text: &str) -> Done<Intent> {
    let (here, who, visit) = (parser.here, parser.who, &parser.me().visit);
    let pick = |menu: &[ApproachId], number: usize| {
        let picked = number.checked_sub(1).and_then(|index| menu.get(index));
        picked.map(|&it| Intent::Persist(it)).ok_or(Refusal::NotOnMenu(Some(menu.len())))
    };
    if text.is_empty() {
        return visit.last_try.map(Intent::Persist).ok_or(Refusal::NothingToRetry);
    }
    if let Ok(number) = text.parse() {
        return pick(&visit.menu.as_ref().ok_or(Refusal::NotOnMenu(None))?.numbered, number);
    }
    let (verb, rest) = first_word(text);
    let verb = verb.to_lowercase();
    if let Some(&archetype) = Archetype::ALL.iter().find(|it| it.verbs().contains(&&*verb))
        && let Ok(Intent::Attempt(approach)) = by_verb(&mut parser.clone(), archetype, &verb, rest)
    {
        return Ok(Intent::Persist(approach));
    }
    let (name, number) = numbered(parser, text);
    let called = candidates::approaches(here, who, |it| has_word(&it.name, &verb));
    let called = parser.matching(&called, rest);
    if !called.is_empty()
        && !parser.names_any(&candidates::all_puzzles(here), name)
        && let Intent::Attempt(approach) = one_of(parser, &verb, called)?
    {
        return Ok(Intent::Persist(approach));
    }
    let puzzle = find_puzzle(parser, name)?;
    puzzles::check_open(here, puzzle)?;
    match (number, visit.last_try.filter(|last| last.puzzle == puzzle)) {
        (Some(number), _) => pick(&approaches::visible(here, who, puzzle), number),
        (None, Some(last)) => Ok(Intent::Persist(last)),
        (None, None) => Ok(Intent::Interact(puzzle, None)),
    }
}

pub fn one_of(parser: &mut Parser, verb: &str, mut options: Vec<Candidate>) -> Done<Intent> {
    let (here, who) = (parser.here, parser.who);
    let has_verb =
        |it: &Candidate| words(&it.name).iter().chain(&it.keywords).any(|word| word == verb);
    let is_available = |it: &Candidate| matches!(it.target, Target::Approach(id) if approaches::hindrance(here, who, id).is_none());
    let is_named = |it: &Candidate| has_word(&it.name, verb);
    prefer(&mut options, &[&is_named, &has_verb, &is_available]);
    match parser.choose(options)? {
        Target::Approach(approach) => Ok(Intent::Attempt(approach)),
        _ => Err(none_fits(parser, verb, "")),
    }
}

fn none_fits(parser: &Parser, verb: &str, text: &str) -> Refusal {
    let all = candidates::all_puzzles(parser.here);
    match parser.matching(&all, text).first() {
        Some(&Candidate { target: Target::Puzzle(puzzle), .. }) => {
            puzzles::check_open(parser.here, puzzle)
                .err()
                .unwrap_or(Unclear::WillNotYield(puzzle).into())
        }
        _ if looking::is_here(parser, text) => Unclear::NoGive.into(),
        _ => not_found(&all, text, Sought::ToRoll(verb.to_owned())),
    }
}

/// A trap, or an approach that is called "Disarm ...".
pub fn disarm(parser: &mut Parser, text: &str) -> Done<Intent> {
    let (here, traps) = (parser.here, candidates::traps(parser.here));
    let called = parser.matching(&candidates::approaches_called(here, parser.who, "disarm"), text);
    if !called.is_empty() && !parser.names_any(&traps, text) {
        return one_of(parser, "disarm", called);
    }
    match parser.find(&traps, text, Sought::Trap)? {
        Target::Trap(trap) => Ok(Intent::Disarm(trap)),
        _ => Err(not_found(&[], text, Sought::Trap)),
    }
}
