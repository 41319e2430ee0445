//! The trial ladder: beginning, joining, leaving and playing a board.

use super::transaction::Transaction;
use super::{crew_stages, crews, trial_teams};
use crate::game::event::{Done, Refusal, Topic, Trialling};
use crate::game::query::crews::on_trial;
use crate::game::query::{puzzles, trials};
use crate::game::state::{Rung, Target, Trial};
use crate::mechanisms::ladder;
use crate::mechanisms::{Difficulty, Move, Verdict};
use crate::rules::character::{Character, CharacterId};

pub fn begin(tx: &mut Transaction, who: CharacterId, rung: Rung, afresh: bool) -> Done {
    let player = tx.player(who);
    let own = player.member.board(rung).cloned();
    if own.is_none() {
        check_unlocked(&player.character, rung)?;
    }
    if !player.member.has_room_for(rung) {
        return Err(Refusal::TooManyBoards);
    }
    _ = crews::leave(tx, who);
    let trial =
        own.map(|own| if afresh && own.is_begun() { own.restarted(tx.now.millis) } else { own });
    trial_teams::take_up(tx, who, trial.unwrap_or_else(|| Trial::deal(rung, tx.now.millis)));
    tx.emit(Trialling::TookUp { who, rung });
    tx.show(who, Topic::Thing(Target::Trial));
    Ok(())
}

fn check_unlocked(character: &Character, (level, difficulty): Rung) -> Done {
    match ladder::open_difficulties(character, level).last() {
        None => Err(Refusal::LevelLocked(level)),
        Some(_) if difficulty == Difficulty::Expert && !level.has_expert() => {
            Err(Refusal::NoExpertBoard)
        }
        Some(&hardest) if hardest < difficulty => Err(Refusal::DifficultyLocked(level, hardest)),
        Some(_) => Ok(()),
    }
}

pub fn join(tx: &mut Transaction, who: CharacterId, friend: CharacterId) -> Done {
    if let Some(crew) = on_trial(tx.here(), friend) {
        return crews::join(tx, who, crew.id);
    }
    if !trials::is_in_one(tx.here(), friend) {
        return Err(Refusal::FriendNotInTrial(friend));
    }
    if !trials::team(tx.here(), friend).contains(&who) {
        _ = crews::leave(tx, who);
        trial_teams::share(tx, who, friend);
        tx.emit(Trialling::Joined { who, friend });
    }
    tx.show(who, Topic::Thing(Target::Trial));
    Ok(())
}

pub fn leave(tx: &mut Transaction, who: CharacterId) -> Done {
    if on_trial(tx.here(), who).is_some() {
        return crews::leave(tx, who);
    }
    if !trials::is_in_one(tx.here(), who) {
        return Err(Refusal::NotInTrial);
    }
    trial_teams::step_off(tx, who);
    tx.emit(Trialling::Left { who });
    Ok(())
}

pub fn play(tx: &mut Transaction, who: CharacterId, made: &Move) -> Done {
    if on_trial(tx.here(), who).is_some() {
        return crew_stages::play(tx, who, None, made);
    }
    let here = tx.here();
    let mut trial = Box::new(trials::current(here, who).ok_or(Refusal::NotInTrial)?.clone());
    trial.mechanism().sign(&mut trial.board, here.player(who).name());
    let outcome = Box::new(trial.mechanism().apply(&mut trial.board, made, puzzles::moment(here)));
    trial.note_move(here.player(who).name(), here.now.millis);
    trial_teams::save(tx, who, Trial::clone(&trial));
    let team = trials::team(tx.here(), who);
    team.iter().for_each(|&player| tx.mark(player));
    let won = (outcome.verdict == Verdict::Solved).then(|| trial.clone());
    tx.emit(Trialling::Moved { who, team, trial, outcome });
    if let Some(trial) = won {
        let (names, wins) = trial_teams::win(tx, who, &trial);
        tx.emit(Trialling::Won { trial, names, wins });
    }
    Ok(())
}

/// For someone who has just come in: their board, and any that was won while they were away.
pub fn resume(tx: &mut Transaction, who: CharacterId, has_joined: bool) {
    trial_teams::rejoin_stored_teams(tx, who);
    for win in trial_teams::collect_wins(tx, who) {
        tx.emit(Trialling::WonWhileAway(win));
    }
    if has_joined && trials::current(tx.here(), who).is_some() {
        tx.emit(Trialling::Resumed { who });
    }
}
