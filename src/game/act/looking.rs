//! What looking changes: a clue noted in the journal, a secret found, a timer begun.

use super::transaction::Transaction;
use super::{effort, hints, openings, reactions};
use crate::content::format::ObjectType;
use crate::game::event::{Done, Finds, Handling, Refusal, Rolling, Topic};
use crate::game::query::objects::COPY_MINUTES;
use crate::game::query::{dangers, objects, puzzles};
use crate::game::state::{Fact, Target, TrapState};
use crate::mechanisms::Nudge;
use crate::rules::Id;
use crate::rules::character::{Attribute, CharacterId};
use crate::world::{Effect, Flag, ObjectId, PuzzleId, Trigger};

const USUAL_TRAP_DC: u32 = 8;

pub fn examine(tx: &mut Transaction, who: CharacterId, target: Target) -> Done {
    match target {
        Target::Puzzle(puzzle) | Target::Part(puzzle, _) => examine_puzzle(tx, who, puzzle),
        Target::Item(_) if !tx.here().has_light() => return Err(Refusal::TooDark),
        Target::Object(object) if tx.here().has_light() => {
            openings::noting(tx, |tx| examine_object(tx, who, object));
        }
        _ => {
            take_in(tx, &target);
            tx.show(who, Topic::Thing(target));
        }
    }
    Ok(())
}

/// Puts a thing's writing in the journal, as examining it would.
pub fn take_in(tx: &mut Transaction, target: &Target) {
    let world = tx.world;
    match *target {
        _ if !tx.here().has_light() => {}
        Target::Item(id) if world[id].text.is_some() => note_reading(tx, world.written(id), true),
        Target::Object(id)
            if world[id].text.is_some() || world[id].r#type == ObjectType::Readable =>
        {
            note_reading(tx, world.written(id), world[id].split_clue_for.is_none());
        }
        _ => {}
    }
}

pub fn examine_puzzle(tx: &mut Transaction, who: CharacterId, puzzle: PuzzleId) {
    tx.attention(who).focus = Some(puzzle);
    if puzzles::check_playable(tx.here(), puzzle).is_ok() {
        reactions::nudge(tx, puzzle, Nudge::Examined);
    }
    tx.show(who, Topic::Thing(Target::Puzzle(puzzle)));
}

fn examine_object(tx: &mut Transaction, who: CharacterId, id: ObjectId) {
    let (world, object) = (tx.world, &tx.world[id]);
    let is_read = |tx: &Transaction| tx.here().ledger().journal.read.contains_key(&object.id);
    let is_split = object.split_clue_for.is_some();
    if object.text.is_some() || object.r#type == ObjectType::Readable || is_split {
        if !is_read(tx) {
            tx.emit(Handling::Read { who, object: id });
        }
        note_reading(tx, &object.id, !is_split);
    }
    tx.show(who, Topic::Thing(Target::Object(id)));
    let effects = world.reading(&object.id).into_iter().flat_map(|read| world.consequences(read));
    let found: Vec<_> = effects.filter_map(Effect::discovery).collect();
    for puzzle in puzzles::unsolved(tx.here()) {
        for &approach in found.iter().filter(|approach| approach.puzzle == puzzle) {
            let revealed = hints::reveal_approach(tx, approach);
            revealed.into_iter().for_each(|it| tx.emit(Rolling::Learnt(vec![it])));
        }
    }
    // What follows may be in another room, which learns of it through the ledger.
    let is_awaited =
        world.reading(&object.id).is_some_and(|read| world.interactions.is_asked_about(read));
    if (is_awaited || !found.is_empty()) && !is_read(tx) {
        note_reading(tx, &object.id, true);
    }
}

fn note_reading(tx: &mut Transaction, thing: &Id, copied: bool) {
    if tx.here().ledger().journal.read.get(thing).is_none_or(|known| copied && !known.copied) {
        tx.record(Fact::Read { thing: thing.clone(), copied });
    }
}

pub fn copy(tx: &mut Transaction, who: CharacterId, id: ObjectId) -> Done {
    let object = &tx.world[id];
    tx.here().has_light().then_some(()).ok_or(Refusal::TooDark)?;
    if tx.here().ledger().journal.read.get(&object.id).is_some_and(|known| known.copied) {
        return Err(Refusal::CopiedAlready(id));
    }
    note_reading(tx, &object.id, true);
    let minutes = if object.split_clue_for.is_some() { COPY_MINUTES } else { 0 };
    let minutes = effort::spend_minutes(tx, minutes);
    tx.emit(Handling::Copied { who, object: id, minutes });
    Ok(())
}

pub fn search(tx: &mut Transaction, who: CharacterId) -> Done {
    let (world, here) = (tx.world, tx.here());
    here.has_light().then_some(()).ok_or(Refusal::TooDark)?;
    let mut traps = dangers::armed_traps(here);
    traps.retain(|&trap| !dangers::is_found(here, trap));
    let is_findable = |&object: &ObjectId| {
        !here.is_set(None, Flag::Revealed(object))
            && world.rule(Trigger::FindObject(object)).is_some()
    };
    let mut secrets: Vec<_> = objects::all(here).filter(is_findable).collect();
    let ways = puzzles::unsolved(here).into_iter().flat_map(|puzzle| world.approach_ids(puzzle));
    let approaches: Vec<_> =
        ways.flat_map(|it| hints::discover(tx, Trigger::FindApproach(it))).collect();
    let hidden = traps.len() + secrets.len();
    if hidden == 0 {
        tx.emit(Handling::Searched { who, finds: Finds { approaches, ..Finds::default() } });
        return Ok(());
    }
    // A search that is sure to find something need not wait.
    if approaches.is_empty() && secrets.iter().all(|&secret| world[secret].search_dc > Some(0)) {
        effort::check_rested(tx.here(), who)?;
    }
    let roll = effort::check(tx, who, Attribute::Wits, tx.here().state().search_misses, 0).check;
    traps.retain(|&trap| roll.reaches(world[trap].search_dc.unwrap_or(USUAL_TRAP_DC)));
    secrets.retain(|&secret| roll.reaches(world[secret].search_dc.unwrap_or(0)));
    let missed = traps.len() + secrets.len() < hidden;
    openings::noting(tx, |tx| {
        for &trap in &traps {
            tx.room().traps.insert(world.written(trap).clone(), TrapState::Found);
        }
        for &secret in &secrets {
            tx.record(Fact::Revealed { object: world.written(secret).clone() });
        }
        if missed {
            tx.room().search_misses += 1;
            effort::tire(tx, who, 1);
        }
        effort::spend_minutes(tx, 1);
        let finds = Finds { approaches, traps, objects: secrets, missed };
        tx.emit(Handling::Searched { who, finds });
    });
    Ok(())
}
