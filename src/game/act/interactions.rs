//! Interactions that happen in a room: by a command, by who stands there, or by levers worked together.

use std::collections::HashMap;

use super::openings;
use super::transaction::Transaction;
use crate::content::format::{Occasion, ShownTo};
use crate::game::event::{Done, Event, KnownTo, Refusal, Staging};
use crate::game::query::{Here, company, interactions, reach};
use crate::game::state::{CROWD, Fact, Summons};
use crate::rules::Turn;
use crate::rules::character::CharacterId;
use crate::world::{Effect, Flag, InteractionId, ObjectId, Trigger};

/// `matches` all fit what was typed. `usual` is how the same words fared as a command of the game's own,
/// whose events follow the first `began`.
pub fn prompt(
    tx: &mut Transaction,
    who: CharacterId,
    matches: &[InteractionId],
    usual: Option<Done>,
    began: usize,
) -> Done {
    let (here, is_own_deed) = (tx.here(), !matches!(usual, Some(Ok(()))));
    let is_unseen = |event: &Event| matches!(event, Event::Looked { .. });
    let mut known_to = match () {
        () if is_own_deed => KnownTo::Nobody,
        () if tx.events()[began..].iter().all(is_unseen) => KnownTo::Doer,
        () => KnownTo::Room,
    };
    let in_reach: Vec<_> =
        matches.iter().copied().filter(|&id| interactions::has_items(here, id)).collect();
    let ready: Vec<_> =
        in_reach.iter().copied().filter(|&id| interactions::is_ready(here, id)).collect();
    let is_due =
        |&id: &InteractionId| here.world.has_consequences(id) && !interactions::is_done(here, id);
    let due: Vec<_> = ready.iter().copied().filter(is_due).collect();
    let has_words = |&&id: &&InteractionId| here.world[id].otherwise.is_some();
    // What is still to be done is of more use than what has been.
    let pending = in_reach.iter().filter(has_words).find(|&id| !ready.contains(id));
    let is_old =
        |&id: &InteractionId| interactions::is_done(here, id) && !here.world[id].effects.is_empty();
    match (ready.last(), pending) {
        _ if !due.is_empty() => {
            for id in due {
                happen(tx, who, id, known_to);
                let is_for_all = tx.world[id].shown_to == ShownTo::Party;
                known_to = known_to.max(if is_for_all { KnownTo::Party } else { KnownTo::Room });
            }
        }
        (last, Some(&id)) if last.is_none_or(is_old) => tx.emit(Staging::NotYet { who, id }),
        (Some(&id), _) if interactions::is_done(here, id) => {
            tx.emit(Staging::Retold { who, id, is_own_deed })
        }
        (Some(&id), _) => happen(tx, who, id, known_to),
        (None, _) if in_reach.is_empty() => return usual.unwrap_or(Err(Refusal::NotTaken)),
        (None, _) => return usual.unwrap_or(Err(Refusal::NothingYet)),
    }
    Ok(())
}

fn happen(tx: &mut Transaction, who: CharacterId, id: InteractionId, known_to: KnownTo) {
    tx.doer.get_or_insert(who);
    openings::noting(tx, |tx| {
        let (interaction, by) = (tx.world.written(id).clone(), Some(tx.player(who).named()));
        let had = interactions::given_already(tx.here(), id);
        tx.record(Fact::Did { interaction, by });
        tx.emit(Staging::Happened { who, id, known_to, had });
    });
}

/// For someone who has just come in, and may be passing straight through.
pub fn greet(tx: &mut Transaction, who: CharacterId) {
    for id in interactions::current(tx.here()) {
        let (here, occasion) = (tx.here(), tx.world[id].on.occasion());
        let (is_ready, is_done) =
            (interactions::is_ready(here, id), interactions::is_done(here, id));
        match occasion {
            Occasion::Entering(_) if is_ready && interactions::is_superseded(here, id) => {}
            Occasion::Entering(_) if is_ready => _ = enter(tx, who, id),
            Occasion::Entering(_) | Occasion::Gathering(_)
                if !is_ready && !is_done && tx.world[id].otherwise.is_some() =>
            {
                // As a setback, it would stop the rest of their line.
                tx.emit(Staging::Foreshadowed { who, id });
            }
            Occasion::Gathering(_) if is_ready && !is_done && !tx.player(who).is_departing() => {
                let awaited = interactions::awaited(here).into_iter().filter(|it| it.online);
                let names: Vec<_> = awaited.map(|it| it.name).collect();
                if !names.is_empty() {
                    tx.emit(Staging::Awaited { names });
                }
            }
            _ => {}
        }
    }
}

/// True if it happened. One that is only words is told once to each player.
fn enter(tx: &mut Transaction, who: CharacterId, id: InteractionId) -> bool {
    let (interaction, is_new) = (&tx.world[id], !interactions::is_done(tx.here(), id));
    let is_for_each = interactions::is_a_welcome(tx.here(), id);
    if is_new {
        happen(tx, who, id, KnownTo::Doer);
    } else if is_for_each && !tx.player(who).member.greeted.contains(&interaction.id) {
        tx.emit(Staging::Retold { who, id, is_own_deed: false });
    }
    let hearers = if is_new { tx.players() } else { vec![who] };
    for hearer in hearers.into_iter().filter(|_| is_for_each) {
        tx.member(hearer).greeted.insert(interaction.id.clone());
    }
    is_new
}

/// Sets off whatever only waited for a condition, or for the party. True if anything happened.
pub fn settle(tx: &mut Transaction, typist: Option<CharacterId>) -> bool {
    let mut happened = false;
    for id in tx.world.interactions.in_room(tx.here().id) {
        let (here, occasion) = (tx.here(), tx.world[id].on.occasion());
        if occasion == Occasion::Typed
            || interactions::is_done(here, id)
            || !interactions::is_ready(here, id)
        {
            continue;
        }
        let staying = typist.and_then(|it| here.find_player(it)).into_iter().chain(here.players());
        let Some(who) = staying.filter(|it| !it.is_departing()).map(|it| it.id()).next() else {
            break;
        };
        match occasion {
            _ if here.ledger().is_paused() => break,
            Occasion::Entering(_) if interactions::is_superseded(here, id) => continue,
            Occasion::Entering(_) => _ = enter(tx, who, id),
            Occasion::Gathering(_)
                if interactions::awaited(here).is_empty()
                    && company::settled_from(here) <= here.now.turn =>
            {
                happen(tx, who, id, KnownTo::Doer)
            }
            Occasion::Gathering(_) => {
                summon(tx, who);
                continue;
            }
            Occasion::Together(_) if interactions::are_in_time(here, id) => {
                happen(tx, who, id, KnownTo::Doer)
            }
            _ => continue,
        }
        happened = true;
    }
    happened
}

/// Calls each player who is waited for, once, and again if they lose their way here.
fn summon(tx: &mut Transaction, who: CharacterId) {
    let (here, mut has_way) = (tx.here(), HashMap::new());
    let awaited = interactions::awaited(here);
    // A crowd would be called afresh by everyone who passed through.
    if awaited.len() > CROWD {
        return;
    }
    let far = awaited.iter().filter(|it| it.online && here.find_player(it.id).is_none());
    let far = far.filter(|it| it.room != here.room.id);
    let calls = far.map(|it| {
        let can_walk =
            has_way.entry(&it.room).or_insert_with(|| reach::can_walk(here, &it.room, here.id));
        Summons { to: here.id, friend: it.id, is_cut_off: !*can_walk }
    });
    let calls: Vec<_> =
        calls.filter(|call| here.players().all(|it| !it.summonses.contains(call))).collect();
    for are_cut_off in [false, true] {
        let alike = calls.iter().filter(|call| call.is_cut_off == are_cut_off);
        let friends: Vec<_> = alike.map(|call| call.friend).collect();
        if !friends.is_empty() {
            tx.emit(Staging::Summoned { who, friends, are_cut_off });
        }
    }
    calls.into_iter().for_each(|call| tx.note_summons(who, call));
}

/// After a lever has been worked that others must be worked along with.
pub fn pull(tx: &mut Transaction, who: CharacterId, lever: ObjectId) {
    let (object, relaxed) = (tx.world.written(lever).clone(), tx.player(who).needs.relaxed);
    tx.record(Fact::Pulled { object, by: who, relaxed });
    for &id in tx.world.interactions.of_lever(lever) {
        let here = tx.here();
        let is_enough = interactions::hands_needed(here, &tx.world[id].on.together) == 1
            || interactions::are_in_time(here, id);
        if is_enough && interactions::is_ready(here, id) && !interactions::is_done(here, id) {
            happen(tx, who, id, KnownTo::Doer);
        }
    }
    let here = tx.here();
    let mut waiting = here.world.interactions.of_lever(lever).iter().copied();
    let Some(id) = waiting.find(|&id| !interactions::is_done(here, id)) else { return };
    let levers = &here.world[id].on.together;
    let is_lever =
        |flag: &Flag| matches!(flag, Flag::Worked(it) if levers.contains(here.world.written(*it)));
    let unmet = here.unmet(Trigger::Interact(id)).unwrap_or_default();
    tx.emit(match unmet.iter().all(is_lever) {
        true => {
            Staging::InSuspense { who, lever, id, hands: interactions::hands_needed(here, levers) }
        }
        false => Staging::NotYet { who, id },
    });
}

/// The ledger knows nothing of holds, so the room sees to what follows from one.
pub fn hold(tx: &mut Transaction, who: CharacterId, object: ObjectId) {
    for rule in tx.world.watching(Flag::Held(object)) {
        if let [Effect::Set(Flag::Done(id))] = *rule.effects
            && !interactions::is_done(tx.here(), id)
            && !interactions::has_lapsed(tx.here(), id)
            && rule.condition.holds(&|flag| tx.here().is_set(None, flag))
        {
            happen(tx, who, id, KnownTo::Doer);
        }
    }
}

/// When someone whom this room is waiting for next stops counting.
pub fn deadline(here: Here) -> Option<Turn> {
    let is_waiting = |&id: &InteractionId| {
        here.world[id].on.everyone_in.is_some()
            && !interactions::is_done(here, id)
            && interactions::is_ready(here, id)
    };
    here.world.interactions.in_room(here.id).iter().any(is_waiting).then_some(())?;
    let lapses = interactions::awaited(here).into_iter().map(|it| it.counts_until);
    lapses.min().max(Some(company::settled_from(here)).filter(|&from| from > here.now.turn))
}
