//! Which lever, door, hold or step is meant.

use super::chain::has_separator;
use super::intent::Intent;
use super::looking;
use super::names::{Fit, best_fit, list_of, split_at_any, words};
use super::opening::Opening;
use super::parser::{Parser, prefer};
use super::{candidates, codes, moves, using};
use crate::content::format::{Direction, ObjectType};
use crate::game::event::{BoardOf, Done, Noticed, Refusal, Sought, Unclear};
use crate::game::query::{Here, objects, puzzles};
use crate::game::state::{Candidate, MOST_STEPS, Target};
use crate::mechanisms::sequence::ACTIVATE;
use crate::mechanisms::{Mechanism, arrow, gauges, spiral};
use crate::world::{ObjectId, PuzzleId};

fn workable(here: Here) -> Vec<Candidate> {
    candidates::objects(here, |object| objects::is_workable(here, object))
}

/// The sequence, if any, of which this object is a step, and that step.
fn step_of(here: Here<'_>, object: ObjectId) -> Option<(PuzzleId, &str)> {
    puzzles::unsolved(here).into_iter().find_map(|puzzle| {
        let Some(Mechanism::Sequence(sequence)) = &here.world[puzzle].mechanism else {
            return None;
        };
        let mut steps = sequence.step_object_ids.iter();
        let (step, _) = steps.find(|(_, id)| *id == here.world.written(object))?;
        Some((puzzle, step.as_str()))
    })
}

/// `activate`, `pull`, `press` and their kin: a step of a sequence, or an object.
pub fn operate(parser: &mut Parser, text: &str) -> Done<Intent> {
    let here = parser.here;
    let objects = candidates::objects(here, |object| {
        objects::is_workable(here, object) || step_of(here, object).is_some()
    });
    let is_named_in_full = best_fit(&objects, text) >= Some(Fit::WholeName);
    if !is_named_in_full && let Some(other) = other_than_one_thing(parser, text) {
        return other;
    }
    if is_named_in_full
        || parser.names_any(&objects, text) && !moves::is_legal(parser, ACTIVATE, text)
    {
        let object = parser.find_object(&objects, text, Sought::ToWork)?;
        return match step_of(here, object) {
            Some((puzzle, step)) => moves::on(parser, puzzle, ACTIVATE, step),
            None => Ok(Intent::Work(object)),
        };
    }
    if let Some(Target::Part(puzzle, part)) = &parser.attention.it
        && text.eq_ignore_ascii_case("it")
    {
        return moves::on(parser, *puzzle, ACTIVATE, part);
    }
    // `turn ring 2 +3`, `turn valve a +1`.
    let turned = [spiral::TWIST, gauges::ADJUST].into_iter();
    let turned = turned.filter(|_| !puzzles::awaits(here, ACTIVATE));
    let verb = turned.chain([ACTIVATE]).find(|&verb| moves::anything_takes(parser, verb));
    let is_scenery = || {
        matches!(
            looking::notice(parser, text),
            Some(Noticed::Thing(
                Target::Detail(_) | Target::Object(_) | Target::Item(_) | Target::Person(_)
            ))
        )
    };
    if let Some(verb) = verb.filter(|&verb| moves::is_legal(parser, verb, text) || !is_scenery()) {
        return moves::make(parser, verb, text);
    }
    Err(Unclear::DoesNotWork(anything(parser, text, Sought::ToWork)?).into())
}

/// A list, a code or a board's cells; or words that take back the thing that they name.
fn other_than_one_thing(parser: &mut Parser, text: &str) -> Option<Done<Intent>> {
    let (parts, name) = (parts(parser.here), moves::split_aim(parser, text).0);
    if parts.iter().any(|part| *part == name) || parts.iter().any(|part| words(part) == words(name))
    {
        return None;
    }
    if moves::is_legal(parser, arrow::TAP, text) && !is_operable(parser, text) {
        return Some(moves::make(parser, arrow::TAP, text));
    }
    let is_negated = words(text)
        .iter()
        .any(|word| matches!(&**word, "not" | "but" | "except" | "or" | "off" | "dont"));
    let is_list =
        has_separator(text) && (puzzles::awaits(parser.here, ACTIVATE) || list_of(text).len() > 1);
    let is_turn = !text.contains(';')
        && list_of(text).len() <= 2
        && [spiral::TWIST, gauges::ADJUST]
            .into_iter()
            .any(|verb| moves::is_legal(parser, verb, text));
    (codes::among_words(parser, text))
        .or_else(|| (!is_negated).then(|| several_steps(parser, text))?)
        .or_else(|| (is_negated || is_list && !is_turn).then(|| Err(Unclear::NotOneThing.into())))
}

fn parts(here: Here<'_>) -> Vec<&String> {
    let sequences =
        puzzles::unsolved(here).into_iter().filter(|&it| puzzles::takes(here, it, ACTIVATE));
    sequences.flat_map(|puzzle| candidates::parts(here, puzzle)).collect()
}

/// `None` unless it names two steps or levers or more, and nothing else.
pub fn several_steps(parser: &mut Parser, text: &str) -> Option<Done<Intent>> {
    let (steps, aim) = moves::split_aim(parser, text);
    let (parts, levers) = (parts(parser.here), workable(parser.here));
    let is_part = |name: &str| parts.iter().any(|part| words(part) == words(name));
    // With no commas, each word must be a step in full. A step may have its noun: "tin bell".
    let names = list_of(steps).into_iter().flat_map(|entry| {
        let each: Vec<_> =
            entry.split(' ').filter(|word| !word.eq_ignore_ascii_case("the")).collect();
        if !is_part(entry) && each.iter().all(|word| is_part(word)) { each } else { vec![entry] }
    });
    let names: Vec<_> = names.collect();
    let is_step = |name: &str| {
        let is_brief = words(name).len() <= 2 || is_part(name);
        let is_order =
            words(name).len() > 1 && super::table::named(&Opening::of(name).verb).is_some();
        is_part(name)
            || is_brief && !is_order && name.len() > 1 && moves::is_legal(parser, ACTIVATE, name)
    };
    if !(2..=MOST_STEPS).contains(&names.len())
        || !names.iter().all(|it| is_step(it) || aim.is_none() && parser.names_any(&levers, it))
    {
        return None;
    }
    let step = |name: &&str| match aim {
        Some(BoardOf::Puzzle(puzzle)) => moves::on(parser, puzzle, ACTIVATE, name),
        _ => operate(parser, name),
    };
    Some(names.iter().map(step).collect::<Done<_>>().map(Intent::Several))
}

/// Whether `text` names something that [`operate`] would work.
pub fn is_operable(parser: &Parser, text: &str) -> bool {
    moves::is_legal(parser, ACTIVATE, text) || parser.names_any(&workable(parser.here), text)
}

/// Whatever is named, so that a refusal can say what would work on it.
fn anything(parser: &mut Parser, text: &str, sought: Sought) -> Done<Target> {
    let everything =
        (!text.is_empty()).then(|| candidates::everything(parser.here, parser.who, text));
    match (
        parser.find(&everything.unwrap_or_default(), text, sought),
        looking::notice(parser, text),
    ) {
        (Err(Refusal::Unclear(Unclear::NotFound(..))), Some(Noticed::Mention)) => {
            Err(Refusal::Inert)
        }
        (
            Err(Refusal::Unclear(Unclear::NotFound(..))),
            Some(Noticed::Thing(it @ (Target::Detail(_) | Target::Puzzle(_)))),
        ) => Ok(it),
        (found, _) => found,
    }
}

pub fn open(parser: &mut Parser, text: &str) -> Done<Intent> {
    let here = parser.here;
    let is_one_name = parser.names_any(&candidates::everything(here, parser.who, text), text);
    if let Some((thing, means)) = split_at_any(text, &["with", "using"]).filter(|_| !is_one_name) {
        return codes::among_words(parser, text)
            .unwrap_or_else(|| using::item_on(parser, means, thing));
    }
    if let names @ [_, _, ..] = &list_of(text)[..]
        && !is_one_name
    {
        return names
            .iter()
            .map(|name| open(parser, name))
            .collect::<Done<_>>()
            .map(Intent::Several);
    }
    if !is_one_name
        && matches!(&*words(text).join(" "), "map" | "inventory" | "journal" | "pack" | "bag")
    {
        return looking::examine(parser, text);
    }
    let way = text
        .trim_end_matches(" door")
        .parse::<Direction>()
        .ok()
        .filter(|_| !is_one_name || !text.contains(' '));
    let text = way.and_then(|way| here.room.exits.get(&way)?.door.as_deref()).unwrap_or(text);
    let mut options =
        parser.matching(&[candidates::far_gates(here), workable(here)].concat(), text);
    let is_shut = |option: &Candidate| match option.target {
        Target::Object(object) => !objects::is_worked(here, object),
        _ => true,
    };
    prefer(&mut options, &[&is_shut]);
    let target = match options.is_empty() {
        true => anything(parser, text, Sought::ToOpen)?,
        false => parser.choose(options)?,
    };
    match target {
        Target::Object(object) if objects::is_workable(here, object) => Ok(Intent::Work(object)),
        Target::FarGate(puzzle) => Ok(Intent::OpenFarSide(puzzle)),
        other => Err(Unclear::DoesNotOpen(other).into()),
    }
}

pub fn close(_: &mut Parser, _: &str) -> Done<Intent> {
    Err(Refusal::NeverCloses)
}

fn find_hold(parser: &mut Parser, text: &str) -> Done<ObjectId> {
    let here = parser.here;
    let holds = candidates::objects(here, |object| here.world[object].r#type == ObjectType::Hold);
    let object = parser.find_object(&holds, text, Sought::ToHold)?;
    if objects::is_worked(here, object) { Err(Refusal::Wedged) } else { Ok(object) }
}

pub fn hold(parser: &mut Parser, text: &str) -> Done<Intent> {
    find_hold(parser, text).map(Intent::Hold)
}

pub fn wedge(parser: &mut Parser, text: &str) -> Done<Intent> {
    find_hold(parser, text).map(Intent::Wedge)
}
