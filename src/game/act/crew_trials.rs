//! The ladder's crew tracks: choosing a board, and winning it.

use super::crews as membership;
use super::transaction::Transaction;
use crate::game::event::{Crewing, Done};
use crate::game::query::{crews, puzzles};
use crate::game::state::{Change, Crew, CrewId, CrewTrial, Task, TrialRecord};
use crate::mechanisms::Difficulty;
use crate::mechanisms::ladder::{self, TrackRung, TrackWish};
use crate::rules::character::CharacterId;

/// A crew that is between stages moves there together. Anyone else joins a crew that is at such a
/// board, goes back to one that they left half played, or forms one.
pub fn take_up(tx: &mut Transaction, who: CharacterId, wish: TrackWish) -> Done {
    let here = tx.here();
    puzzles::check_not_benched(here, who)?;
    let suits = |crew: &&Crew| crew.trial().is_some_and(|trial| wish.is_met_by(trial.rung));
    let own = crews::on_trial(here, who);
    let difficulty = own.and_then(Crew::trial).map_or(Difficulty::Easy, |it| it.rung.difficulty);
    let rung = wish
        .or(ladder::next_level(&here.player(who).character, Some(wish.track)).number, difficulty);
    let has_company = |crew: &Crew| crews::present(here, crew).iter().any(|&it| it != who);
    let other =
        crews::all(here).rev().filter(suits).find(|it| has_company(it) || it.was_dealt(who));
    let moving = own.filter(|own| !own.is_in_play() && (other.is_none() || has_company(own)));
    let id = match (own.filter(suits), moving, other) {
        (None, Some(&Crew { id, .. }), _) => {
            set(tx, id, rung);
            tx.emit(Crewing::Chose { who, crew: id });
            id
        }
        (Some(crew), ..) | (_, _, Some(crew)) => crew.id,
        _ => tx.room().crews.add(Task::Trial(CrewTrial::new(rung))),
    };
    membership::join(tx, who, id)
}

fn set(tx: &mut Transaction, id: CrewId, rung: TrackRung) {
    if let Some(crew) = tx.crew(id) {
        (crew.task, crew.shares) = (Task::Trial(CrewTrial::new(rung)), Vec::new());
    }
}

/// Those who held a share at the end are its crew, and go on to the next level.
pub fn win(tx: &mut Transaction, id: CrewId) {
    let here = tx.here();
    let Some((crew, trial)) = crews::by_id(here, id).and_then(|it| Some((it, it.trial()?))) else {
        return;
    };
    let (winners, team): (Vec<_>, Vec<_>) =
        crew.holders().map(|it| (it.id, it.name.clone())).unzip();
    let (rung, slips) = (trial.rung, crews::standing(here, crew).slips);
    let millis = trial.started.map_or(0, |started| here.now.millis.saturating_sub(started));
    let (level, difficulty, size) = (rung.level(), rung.difficulty, team.len() as u32);
    let result = TrialRecord {
        level,
        difficulty,
        size,
        hints: 0,
        slips,
        moves: 0,
        millis,
        team: team.clone(),
    };
    for (character, name) in winners.into_iter().zip(team.clone()) {
        tx.write(Change::FirstSolve { character, name, result: result.clone() });
        ladder::award(tx.character(character), level, difficulty);
    }
    set(tx, id, TrackRung { number: level.next().number, ..rung });
    tx.emit(Crewing::TrialWon { crew: id, rung, team, slips, millis });
}
