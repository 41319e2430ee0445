//! Putting players on boards of the ladder and taking them off, and paying those who win one.

use super::transaction::Transaction;
use crate::game::event::Win;
use crate::game::query::trials;
use crate::game::state::{Change, SharedTrial, Trial, TrialRecord};
use crate::mechanisms::ladder;
use crate::rules::character::CharacterId;

/// Puts a player on a board of their own, or back on the shared one that it is a copy of.
pub fn take_up(tx: &mut Transaction, who: CharacterId, trial: Trial) {
    step_off(tx, who);
    let here = tx.here();
    let number = trial.shared.as_ref().filter(|(room, _)| *room == here.room.id).map(|(_, it)| *it);
    let shared = number.and_then(|number| Some((number, here.state().trials.boards.get(&number)?)));
    let (number, trial) =
        shared.map_or((None, trial), |(number, it)| (Some(number), it.trial.clone()));
    let member = tx.member(who);
    member.take_up(trial);
    member.playing = Some(who);
    number.into_iter().for_each(|number| step_on_shared(tx, who, number));
}

/// Puts a player on a friend's board, which becomes the room's if it is not yet.
pub fn share(tx: &mut Transaction, who: CharacterId, friend: CharacterId) {
    let Some(trial) = trials::current(tx.here(), friend).cloned() else { return };
    step_off(tx, who);
    let number = trials::shared(tx.here(), friend).map(|(number, _)| number).unwrap_or_else(|| {
        let in_play: Vec<_> = tx.here().players().filter_map(|it| it.member.joined).collect();
        let (room, trials) = (tx.world.written(tx.here().id), tx.shared_trials());
        let number = trials.add(room, trial, &in_play);
        let copy = trials.boards[&number].trial.clone();
        tx.member(friend).take_up(copy);
        step_on_shared(tx, friend, number);
        number
    });
    step_on_shared(tx, who, number);
}

fn step_on_shared(tx: &mut Transaction, who: CharacterId, number: u32) {
    let name = tx.player(who).name().to_owned();
    if let Some(shared) = tx.shared_trials().boards.get_mut(&number) {
        shared.players.insert(who, name);
    }
    let member = tx.member(who);
    (member.joined, member.playing) = (Some(number), None);
}

/// Whoever began a shared board or has moved on it keeps a copy. False for anyone else.
pub fn keep_copy(tx: &mut Transaction, who: CharacterId) -> bool {
    let Some((_, SharedTrial { trial, .. })) = trials::shared(tx.here(), who) else { return false };
    let player = tx.player(who);
    let took_part =
        player.member.has_copy_of(trial) || trial.team.iter().any(|it| it == player.name());
    if took_part {
        let trial = trial.clone();
        tx.member(who).keep_copy(&trial);
    }
    took_part
}

/// Only someone who merely watched gives up a shared board's star.
pub fn step_off(tx: &mut Transaction, who: CharacterId) {
    if let Some(number) = tx.player(who).member.joined
        && !keep_copy(tx, who)
    {
        tx.shared_trials().strike_off(number, who);
    }
    let member = tx.member(who);
    (member.joined, member.playing) = (None, None);
}

/// Release 0.1.0 stored a shared board with its owner, and only the owner's id with each friend.
pub fn rejoin_stored_teams(tx: &mut Transaction, arrival: CharacterId) {
    if !trials::is_in_one(tx.here(), arrival) && tx.player(arrival).member.playing.is_none() {
        return;
    }
    for who in tx.players() {
        let owner = tx.player(who).member.playing;
        if let Some(owner) = owner.filter(|&it| it != who && tx.here().find_player(it).is_some()) {
            share(tx, who, owner);
        }
    }
}

/// Stores a player's board after a move on it.
pub fn save(tx: &mut Transaction, who: CharacterId, trial: Trial) {
    match trials::shared(tx.here(), who).map(|(number, _)| number) {
        Some(number) => {
            _ = tx.shared_trials().boards.entry(number).and_modify(|it| it.trial = trial)
        }
        // A copy that is played apart is a board of its own from then on.
        None => tx.member(who).take_up(Trial { shared: None, ..trial }),
    }
}

/// Ends a player's board as solved. Returns its winners' names, and the wins of those here.
pub fn win(tx: &mut Transaction, who: CharacterId, trial: &Trial) -> (Vec<String>, Vec<Win>) {
    let here = tx.here();
    let Some((number, SharedTrial { players, .. })) = trials::shared(here, who) else {
        step_off(tx, who);
        tx.member(who).discard(trial.rung());
        return (vec![tx.player(who).name().to_owned()], vec![pay_star(tx, who, trial.clone())]);
    };
    let names = trial.team.iter().filter(|mover| players.values().any(|name| name == *mover));
    let near = players.keys().copied().filter(|&it| here.find_player(it).is_some());
    let (names, near): (_, Vec<_>) = (names.cloned().collect(), near.collect());
    tx.shared_trials().boards.entry(number).and_modify(|shared| shared.won = true);
    (names, near.into_iter().flat_map(|who| collect_wins(tx, who)).collect())
}

/// Pays a player for each of this room's shared boards that has been won, with or without them.
pub fn collect_wins(tx: &mut Transaction, who: CharacterId) -> Vec<Win> {
    let boards = tx.here().state().trials.boards.iter();
    let owed = boards.filter(|(_, it)| it.won && it.players.contains_key(&who));
    let owed: Vec<_> = owed.map(|(number, shared)| (*number, shared.trial.clone())).collect();
    let pay = |(number, trial): (u32, Trial)| {
        tx.shared_trials().strike_off(number, who);
        let member = tx.member(who);
        member.joined.take_if(|joined| *joined == number);
        if member.has_copy_of(&trial) {
            member.discard(trial.rung());
        }
        pay_star(tx, who, trial)
    };
    owed.into_iter().map(pay).collect()
}

fn pay_star(tx: &mut Transaction, who: CharacterId, trial: Trial) -> Win {
    let (trial, player) = (Box::new(trial), tx.player(who));
    let (level, difficulty) = trial.rung();
    let is_open = ladder::open_difficulties(&player.character, level).contains(&difficulty);
    if trial.team.iter().any(|mover| mover == player.name()) {
        let (character, name, result) = (who, player.name().to_owned(), trial.record());
        if is_open && level.track.is_none() {
            let TrialRecord { moves, millis, team, .. } = result.clone();
            tx.write(Change::Trial {
                character,
                level: level.number,
                difficulty,
                moves,
                millis,
                team,
            });
        }
        tx.write(Change::FirstSolve { character, name, result });
    }
    let stars = is_open.then(|| ladder::award(tx.character(who), level, difficulty));
    Win { who, trial, stars }
}
