//! Which lever, door, hold or step is meant.

use super::intent::Intent;
use super::names::{Fit, before_word, best_fit};
use super::parser::{Parser, prefer};
use super::{candidates, moves};
use crate::content::format::{Direction, ObjectType};
use crate::game::event::{Done, Refusal, Sought, Unclear};
use crate::game::query::{Here, objects, puzzles};
use crate::game::state::{Candidate, Target};
use crate::mechanisms::sequence::ACTIVATE;
use crate::mechanisms::{Mechanism, gauges, spiral};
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
    if let Some(verb) = turned.chain([ACTIVATE]).find(|&verb| moves::anything_takes(parser, verb)) {
        return moves::make(parser, verb, text);
    }
    Err(Unclear::DoesNotWork(anything(parser, text, Sought::ToWork)?).into())
}

/// Whether `text` names something that [`operate`] would work.
pub fn is_operable(parser: &Parser, text: &str) -> bool {
    moves::is_legal(parser, ACTIVATE, text) || parser.names_any(&workable(parser.here), text)
}

/// Whatever is named, so that a refusal can say what would work on it.
fn anything(parser: &mut Parser, text: &str, sought: Sought) -> Done<Target> {
    let everything =
        (!text.is_empty()).then(|| candidates::everything(parser.here, parser.who, text));
    parser.find(&everything.unwrap_or_default(), text, sought)
}

pub fn open(parser: &mut Parser, text: &str) -> Done<Intent> {
    let (here, text) = (parser.here, before_word(text, "with"));
    let way = text.parse::<Direction>().ok();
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
