//! Dealing a crew its stage, and making a move in it.

use super::transaction::Transaction;
use super::{crew_trials, crews as membership, effort, reactions, solving};
use crate::game::event::{CrewMove, CrewRefusal, Crewing, Done, Job};
use crate::game::query::{Here, crews, puzzles};
use crate::game::state::{Crew, CrewId, NoiseCause, Task, Way};
use crate::mechanisms::{MechanismState, Move, Verdict, Viewer};
use crate::rules::character::CharacterId;
use crate::world::PuzzleId;

/// Enough to raise the alert by one.
const LOST_STAGE_NOISE: u32 = 7;

/// With a puzzle, they join its crew first.
pub fn begin(tx: &mut Transaction, who: CharacterId, at: Option<PuzzleId>, afresh: bool) -> Done {
    if let Some(puzzle) = at {
        if crews::at(tx.here(), puzzle).is_some_and(|it| it.is_in_play() && it.hand(who).is_none())
        {
            return membership::join_at(tx, who, puzzle);
        }
        membership::enlist_at(tx, who, puzzle)?;
    }
    let here = tx.here();
    let (crew, job) = playing(here, who)?;
    let (id, able, may_redeal) =
        (crew.id, crews::able(here, crew), crews::may_redeal(here, crew, who));
    if crew.is_in_play() && !(afresh && may_redeal) {
        return Err(CrewRefusal::InPlay { may_redeal }.into());
    }
    let board = crews::board(here, crew).filter(|_| able.contains(&who));
    let (mechanism, state) = board.ok_or(CrewRefusal::NotInOne)?;
    let mut state = state.clone();
    mechanism.begin(&mut state, able.len());
    let present = crews::present(here, crew);
    save(tx, id, job, state);
    let turn = tx.now.turn;
    if let Some(crew) = tx.crew(id) {
        crew.hands
            .retain(|it| present.contains(&it.id) || it.lent_from.is_some_and(|from| turn < from));
        crew.deal(&able);
    }
    able.iter().for_each(|&it| tx.visit(it).acted = turn);
    tx.emit(Crewing::Dealt { who, crew: id });
    Ok(())
}

/// Their crew, if it can be played now.
fn playing(here: Here<'_>, who: CharacterId) -> Done<(&Crew, Job)> {
    puzzles::check_not_benched(here, who)?;
    let crew = crews::of(here, who).ok_or(CrewRefusal::NotInOne)?;
    let job = crews::job(here, crew).ok_or(CrewRefusal::NotInOne)?;
    if let Job::Puzzle(puzzle) = job {
        puzzles::check_playable(here, puzzle)?;
    }
    Ok((crew, job))
}

fn save(tx: &mut Transaction, id: CrewId, job: Job, state: MechanismState) {
    let now = tx.now.millis;
    if let Job::Puzzle(puzzle) = job {
        let stored = tx.puzzle(puzzle);
        (stored.mechanism, stored.begun, stored.fumbled) = (Some(state), true, false);
    } else if let Some(Crew { task: Task::Trial(trial), .. }) = tx.crew(id) {
        (trial.board, trial.started) = (state, trial.started.or(Some(now)));
    }
}

/// `made` was read from this puzzle's board or, with none, from their trial's.
pub fn play(tx: &mut Transaction, who: CharacterId, at: Option<PuzzleId>, made: &Move) -> Done {
    let here = tx.here();
    let (crew, job) = playing(here, who)?;
    let board = crews::board(here, crew).filter(|_| at.is_none_or(|it| job == Job::Puzzle(it)));
    let (mechanism, state) = board.ok_or(CrewRefusal::NotInOne)?;
    check_worker(crew, who, mechanism.workers(state, made))?;
    let mut state = state.clone();
    let outcome = mechanism.apply(&mut state, made, puzzles::moment(here));
    let (id, verdict, ends_stage) =
        (crew.id, outcome.verdict, mechanism.standing(&state).shares.is_empty());
    let viewers = crews::present(here, crew).into_iter().map(|it| (it, crew.viewer(it))).collect();
    save(tx, id, job, state);
    let mut noise = None;
    if let Job::Puzzle(puzzle) = job {
        effort::break_cover(tx, who);
        reactions::interrupt(tx, Some(puzzle));
        if ends_stage && verdict == Verdict::Setback {
            let cause = NoiseCause::StageLost { puzzle: tx.world.written(puzzle).clone() };
            noise = effort::make_noise(tx, None, LOST_STAGE_NOISE, cause);
        }
    }
    let made = CrewMove { who, crew: id, job, outcome, viewers, ends_stage, noise };
    tx.emit(Crewing::Moved(Box::new(made)));
    match job {
        _ if verdict != Verdict::Solved => {}
        Job::Puzzle(puzzle) => solving::conclude(tx, who, puzzle, Way::Mechanism),
        Job::Trial(_) => crew_trials::win(tx, id),
    }
    Ok(())
}

fn check_worker(crew: &Crew, who: CharacterId, workers: Option<Viewer>) -> Done {
    let can = |held: Viewer| {
        workers.is_none_or(|it| it.shares(crew.shares.len()).any(|it| held.holds(it)))
    };
    match crew.viewer(who) {
        Viewer::ANYONE => Err(CrewRefusal::NoShare.into()),
        held if can(held) => Ok(()),
        _ => {
            let others = crew.hands.iter().filter(|hand| can(crew.claim(hand.id)));
            Err(CrewRefusal::NotYours(others.map(|hand| hand.name.clone()).collect()).into())
        }
    }
}
