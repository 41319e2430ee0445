//! Why a thing is as it is: locked, failed, out of reach, or loud. Screens and replies share these.

use super::phrases::{self, clause, handle, the};
use crate::content::format::{Consequence, ObjectType};
use crate::game::event::Hindrance;
use crate::game::query::{Here, objects, puzzles};
use crate::game::state::{Failure, NoiseCause};
use crate::rules::text::{capitalise, count, list};
use crate::world::{Flag, ObjectId, PuzzleId, Thing, World};

pub fn lock(here: Here, puzzle: PuzzleId) -> Option<String> {
    let unmet = puzzles::locked_by(here, puzzle);
    let name = |thing| here.world.dungeon.the(here.world.name(thing));
    Some(match unmet.first()?.subject() {
        Thing::Puzzle(_) | Thing::MultiPart(_) => {
            let solves =
                unmet.iter().filter(|it| matches!(it, Flag::Solved(_) | Flag::Completed(_)));
            let waiting: Vec<_> = solves.map(|flag| name(flag.subject())).collect();
            format!("Solve {} first.", list(&waiting, "and"))
        }
        hold @ Thing::Object(_) => {
            format!("It works only while someone holds {}, or once that is wedged.", name(hold))
        }
        other @ (Thing::Room(_)
        | Thing::Item(_)
        | Thing::Trap(_)
        | Thing::Hazard(_)
        | Thing::Interaction(_)) => {
            format!("It waits on {}.", name(other))
        }
    })
}

/// Naming an item, a room or an interaction that a way waits for would give it away.
pub fn is_named_when_shutting(here: Here, barrier: Thing) -> bool {
    match barrier {
        Thing::Puzzle(_) | Thing::MultiPart(_) => true,
        Thing::Object(object) => {
            objects::is_workable(here, object) && objects::is_seen(here, object)
        }
        _ => false,
    }
}

/// How a failed mechanism stands, without its full stop.
pub fn failed(here: Here, puzzle: PuzzleId) -> String {
    let (verb, state) = match puzzles::consequence(&here.world[puzzle]) {
        None => ("have", "seized"),
        Some(Consequence::BecomeHostile) => ("are", "hostile"),
        Some(Consequence::Disappear) => ("have", "vanished"),
        Some(Consequence::Reset | Consequence::ApplyPenalty) => ("have", "fallen silent"),
    };
    format!("{} {state}", clause(here, puzzle, verb))
}

/// The same, and when it recovers.
pub fn failure(here: Here, puzzle: PuzzleId, failure: &Failure) -> String {
    let failed = failed(here, puzzle);
    let Some(until) = failure.until else {
        let when = if here.now.turn > failure.since { "now" } else { "after one turn" };
        return format!("{failed}. You can `reset {}` {when}.", handle(here, puzzle));
    };
    let left = phrases::turns(here, until.saturating_sub(here.now.turn).max(1));
    match puzzles::consequence(&here.world[puzzle]) {
        None => format!("{failed}. It resets in {left}."),
        Some(Consequence::BecomeHostile) => {
            format!("{failed}, and will hear no answer for {left}.")
        }
        Some(Consequence::Disappear) => format!("{failed} for {left}, and the way stays shut."),
        Some(Consequence::Reset | Consequence::ApplyPenalty) => format!("{failed} for {left}."),
    }
}

pub fn current_failure(here: Here, puzzle: PuzzleId) -> Option<String> {
    here.puzzle_state(puzzle).failure.as_ref().map(|it| failure(here, puzzle, it))
}

pub fn hindrance(here: Here, hindrance: Hindrance) -> String {
    match hindrance {
        Hindrance::NothingToLearn => "There is nothing more to learn that way.".to_owned(),
        Hindrance::NotTrained(needed) => format!("Only a {needed} can do that."),
        Hindrance::Lacks(item, amount) => {
            let is_near = here.floor().count(here.world.written(item)) > 0;
            let near = if is_near { " There is some here to take." } else { "" };
            format!("You need {}.{near}", phrases::pile(here, (item, amount)))
        }
        Hindrance::ToolkitBroken => {
            "Your toolkit is broken. Any sanctuary will mend it.".to_owned()
        }
        Hindrance::LacksCharges(charges) => {
            format!(
                "You need {}. Any sanctuary refills the toolkit.",
                count(charges, "toolkit charge")
            )
        }
    }
}

/// A word or two: "open", "held by Ada".
pub fn object_state(here: Here, object: ObjectId) -> Option<String> {
    let state = match (here.world[object].r#type, objects::is_worked(here, object)) {
        (ObjectType::Scenery | ObjectType::Readable | ObjectType::Person, _) => return None,
        (_, true) if objects::is_sprung(here, object) => return None,
        (ObjectType::Door | ObjectType::Container, true) => "open",
        (ObjectType::Lever, true) => "pulled",
        (ObjectType::Button, true) => "pressed",
        (ObjectType::Hold, true) => "wedged",
        (ObjectType::Hold, false) if objects::is_on(here, object) => {
            return Some(format!("held by {}", here.holder(object)?));
        }
        _ if here.world.has_lock(object) => "locked",
        (ObjectType::Door | ObjectType::Container, false) => "shut",
        (ObjectType::Hold | ObjectType::Lever | ObjectType::Button, false) => return None,
    };
    Some(state.to_owned())
}

/// "with the Iron Key", or with no item a charge of the toolkit.
pub fn means(here: Here, with: Option<crate::world::ItemId>) -> String {
    format!("with {}", with.map_or("a toolkit charge".to_owned(), |item| the(here, item)))
}

/// A sentence without its full stop.
pub fn noise(World { dungeon, .. }: &World, cause: &NoiseCause) -> String {
    let the_puzzle = |puzzle| dungeon.the(dungeon.puzzle_name(puzzle));
    let try_at = |puzzle: &String, approach: &String| {
        let known = dungeon.puzzles.get(puzzle).and_then(|puzzle| puzzle.approach(approach));
        format!(
            "{} on {}",
            known.map_or(approach, |it| &it.name),
            dungeon.the(dungeon.puzzle_name(puzzle))
        )
    };
    match cause {
        NoiseCause::Tried { by, puzzle, approach } => {
            format!("{by} tried {}", try_at(puzzle, approach))
        }
        NoiseCause::Fumbled { by, puzzle, approach } => {
            format!("{by} fumbled {}", try_at(puzzle, approach))
        }
        NoiseCause::Wedged { by, object } => {
            let name = dungeon.objects.get(object).map_or(object, |object| &object.name);
            format!("{by} wedged {}", dungeon.the(name))
        }
        NoiseCause::TimedOut { puzzle, approach: Some(approach) } => {
            format!("{} ran out of time", try_at(puzzle, approach))
        }
        NoiseCause::TimedOut { puzzle, approach: None } => {
            format!("{} ran out of time", capitalise(&the_puzzle(puzzle)))
        }
        NoiseCause::StageLost { puzzle } => {
            format!("A crew lost a stage of {}", the_puzzle(puzzle))
        }
        NoiseCause::Misstep { by, puzzle } => {
            format!("{by} put a foot wrong at {}", the_puzzle(puzzle))
        }
        NoiseCause::Seen { by } => {
            format!("{by} was seen by {}", dungeon.the(dungeon.warden_name()))
        }
        NoiseCause::Lured { by } => format!("{by} made a racket"),
        NoiseCause::Worded(words) => words.clone(),
    }
}
