//! Joining a crew and leaving it, and keeping its shares with those who can play them.

use super::transaction::Transaction;
use super::trial_teams;
use crate::game::event::{CrewRefusal, Crewing, Done, Job, Topic};
use crate::game::query::crews::{self, IDLE_TURNS};
use crate::game::query::{Here, puzzles};
use crate::game::state::{Crew, CrewId, Hand, Onward, Target, Task};
use crate::mechanisms::Viewer;
use crate::rules::Turn;
use crate::rules::character::CharacterId;
use crate::world::PuzzleId;

/// How often one player may call the delve to a crew.
const CALL_TURNS: Turn = 10;
/// The half-played trials that a room holds while none of their crew is there.
const IDLE_TRIALS: usize = 8;

/// `solve`, at a puzzle that takes a crew.
pub fn join_at(tx: &mut Transaction, who: CharacterId, puzzle: PuzzleId) -> Done {
    enlist_at(tx, who, puzzle)?;
    tx.show(who, Topic::Thing(Target::Puzzle(puzzle)));
    Ok(())
}

pub fn join(tx: &mut Transaction, who: CharacterId, id: CrewId) -> Done {
    let here = tx.here();
    puzzles::check_not_benched(here, who)?;
    match crews::by_id(here, id).and_then(|crew| crews::job(here, crew)) {
        Some(Job::Puzzle(puzzle)) => return join_at(tx, who, puzzle),
        Some(Job::Trial(_)) => trial_teams::step_off(tx, who),
        None => return Err(CrewRefusal::NoneToJoin.into()),
    }
    enlist(tx, who, id);
    tx.show(who, Topic::Thing(Target::Trial));
    Ok(())
}

pub fn enlist_at(tx: &mut Transaction, who: CharacterId, puzzle: PuzzleId) -> Done {
    puzzles::check_playable(tx.here(), puzzle)?;
    let (found, task) =
        (crews::at(tx.here(), puzzle), Task::Puzzle(tx.world.written(puzzle).clone()));
    let id = found.map(|crew| crew.id).unwrap_or_else(|| tx.room().crews.add(task));
    // A move with no aim would go to their trial.
    trial_teams::step_off(tx, who);
    tx.attention(who).focus = Some(puzzle);
    enlist(tx, who, id);
    Ok(())
}

fn enlist(tx: &mut Transaction, who: CharacterId, id: CrewId) {
    if crews::of(tx.here(), who).is_some_and(|crew| crew.id == id) {
        return;
    }
    _ = leave(tx, who);
    let (here, turn) = (tx.here(), tx.now.turn);
    let is_first = crews::by_id(here, id).is_none_or(|crew| crews::present(here, crew).is_empty());
    let calls =
        is_first && tx.player(who).visit.called_crew.is_none_or(|it| it + CALL_TURNS <= turn);
    if calls {
        tx.visit(who).called_crew = Some(turn);
    }
    let name = tx.player(who).name().to_owned();
    let hand = Hand { id: who, name, lent_from: None, is_relieved: false };
    tx.crew(id).into_iter().for_each(|crew| crew.hands.push(hand.clone()));
    tx.set_in_crew(who, true);
    tx.emit(Crewing::Joined { who, crew: id, calls });
    settle(tx);
}

pub fn leave(tx: &mut Transaction, who: CharacterId) -> Done {
    let here = tx.here();
    let crew = crews::of(here, who).ok_or(CrewRefusal::NotInOne)?;
    let (id, job) = (crew.id, crews::job(here, crew));
    tx.crew(id).into_iter().for_each(|crew| crew.hands.retain(|hand| hand.id != who));
    tx.set_in_crew(who, false);
    job.into_iter().for_each(|job| tx.emit(Crewing::Left { who, job }));
    Ok(())
}

/// For someone who has just come in.
pub fn resume(tx: &mut Transaction, who: CharacterId, was_away: bool) {
    if crews::of(tx.here(), who).is_some() {
        tx.set_in_crew(who, true);
        if was_away {
            tx.emit(Crewing::Resumed { who });
        }
    } else if let Some(job) = crews::left_by(tx.here(), who) {
        tx.emit(Crewing::CameBack { who, job });
    }
}

pub fn relieve(tx: &mut Transaction, who: CharacterId, idler: CharacterId) -> Done {
    let here = tx.here();
    let (crew, player) = (crews::of(here, who).ok_or(CrewRefusal::NotInOne)?, here.player(idler));
    let name = player.name().to_owned();
    if crew.viewer(idler) == Viewer::ANYONE || idler == who {
        return Err(CrewRefusal::NothingToTakeOver(name).into());
    }
    if let turns @ 1.. = (player.visit.acted + IDLE_TURNS).saturating_sub(here.now.turn) {
        return Err(CrewRefusal::NotIdle { name, turns }.into());
    }
    let (id, shares) = (crew.id, crew.viewer(idler));
    set_relieved(tx, idler, true);
    tx.emit(Crewing::Relieved { who, idler });
    // Whoever asked is the one most surely at the keyboard.
    if let Some(crew) = tx.crew(id) {
        shares.shares(crew.shares.len()).for_each(|it| crew.shares[it].stand_in = Some(who));
    }
    tx.emit(Crewing::Passed { crew: id, to: who, shares, is_return: false });
    Ok(())
}

/// Any command at all shows that they are there.
pub fn stir(tx: &mut Transaction, who: CharacterId) {
    tx.visit(who).acted = tx.now.turn;
    if crews::of(tx.here(), who).and_then(|crew| crew.hand(who)).is_some_and(|it| it.is_relieved) {
        set_relieved(tx, who, false);
        settle(tx);
    }
}

fn set_relieved(tx: &mut Transaction, who: CharacterId, is_relieved: bool) {
    let hands = tx.room().crews.all.iter_mut().flat_map(|crew| &mut crew.hands);
    hands.filter(|hand| hand.id == who).for_each(|hand| hand.is_relieved = is_relieved);
}

/// Every input ends with this, so no way of coming or going needs to know about crews.
pub fn settle(tx: &mut Transaction) {
    let here = tx.here();
    let before = &here.state().crews.all;
    let mut after: Vec<_> = before.iter().filter_map(|crew| settled(here, crew)).collect();
    let idle =
        after.iter().rev().filter(|it| it.trial().is_some() && crews::present(here, it).is_empty());
    let forgotten: Vec<_> = idle.skip(IDLE_TRIALS).map(|crew| crew.id).collect();
    after.retain(|crew| !forgotten.contains(&crew.id));
    if after == *before {
        return;
    }
    let before = std::mem::replace(&mut tx.room().crews.all, after.clone());
    for old in before {
        let new = after.iter().find(|crew| crew.id == old.id);
        for Hand { id: who, .. } in old.hands.iter().cloned() {
            if new.is_none_or(|new| new.hand(who).is_none()) {
                tx.set_in_crew(who, false);
                let onward = tx.here().find_player(who).and_then(|it| it.visit.onward.as_ref());
                if matches!(onward, Some(Onward::ToRoom(_))) && old.viewer(who) != Viewer::ANYONE {
                    tx.emit(Crewing::WalkedOff { who });
                }
            }
        }
        new.into_iter().for_each(|new| tell_of_passes(tx, &old, new));
    }
}

/// `None` once it has nothing left to be for.
fn settled(here: Here, crew: &Crew) -> Option<Crew> {
    if matches!(crews::job(here, crew)?, Job::Puzzle(puzzle) if puzzles::is_solved(here, puzzle)) {
        return None;
    }
    let mut crew = crew.clone();
    if crew.is_in_play() && crews::standing(here, &crew).shares.is_empty() {
        crew.shares.clear();
    }
    crew.settle(here.now.turn, |hand| crews::attendance(here, hand));
    (crew.is_in_play() || !crew.hands.is_empty()).then_some(crew)
}

fn tell_of_passes(tx: &mut Transaction, old: &Crew, new: &Crew) {
    for to in new.holders().map(|hand| hand.id) {
        let (had, has) = (old.claim(to), new.claim(to));
        for is_return in [true, false] {
            let gained = has.shares(new.shares.len()).filter(|&it| !had.holds(it));
            let shares = Viewer::holding(
                gained.filter(|&it| new.shares[it].stand_in.is_none() == is_return),
            );
            if shares != Viewer::ANYONE {
                tx.emit(Crewing::Passed { crew: new.id, to, shares, is_return });
            }
        }
    }
}
