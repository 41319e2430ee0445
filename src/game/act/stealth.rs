//! Wardens notice movement and noise, and nothing else: warnings of them, being seen, and lures.

use super::transaction::Transaction;
use super::{dangers::blow_in_passing, effort, shop, wardens};
use crate::game::event::{Done, Lapse, Refusal, Stealth};
use crate::game::query::{Here, dangers, patrols, puzzles};
use crate::game::state::{Fact, NoiseCause, Player, Sensed};
use crate::rules::Turn;
use crate::rules::character::CharacterId;
use crate::rules::runes::Rune;

const SEEN_RISE: u32 = 2;
/// Being seen never starts a hunt by itself, so that a walker who makes no noise is never downed.
const SEEN_CEILING: u32 = 5;
/// One sighting lasts this long, so that whoever blunders in can step out again.
const SIGHTING_TURNS: Turn = 2;
const LURE_RISE: u32 = 3;
const WANTED_TURNS: Turn = 10;

/// Has any warden here catch someone who is not hidden.
pub fn risk_being_seen(tx: &mut Transaction, who: CharacterId, lapse: Lapse) {
    let (here, turn, player) = (tx.here(), tx.now.turn, tx.player(who));
    let is_fresh = |it: &Player| it.visit.seen.is_some_and(|seen| turn < seen + SIGHTING_TURNS);
    let wardens: Vec<_> = dangers::watchful(here).collect();
    let Some(&by) = wardens.first() else { return };
    if player.member.hidden || player.is_downed() || is_fresh(player) {
        return;
    }
    // A party that walks in together raises the alert once.
    let is_news = !here.players().any(is_fresh);
    let rise = SEEN_CEILING.saturating_sub(here.alert()).min(SEEN_RISE);
    let cause = NoiseCause::Seen { by: player.name().to_owned() };
    let has_slipped_in = player.visit.is_stealthy;
    if lapse != Lapse::Noise && (has_slipped_in || shop::use_rune(tx, who, Rune::Stealth)) {
        tx.visit(who).is_stealthy = true;
        return;
    }
    tx.visit(who).seen = Some(turn);
    let noise = (is_news && rise > 0).then(|| effort::raise_alert(tx, rise, cause));
    tx.emit(Stealth::Seen { who, by, lapse, noise });
    wardens.into_iter().for_each(|warden| blow_in_passing(tx, who, warden));
}

pub fn make_wanted(tx: &mut Transaction, who: CharacterId) {
    tx.member(who).wanted_until = tx.now.turn + WANTED_TURNS;
}

pub fn lure(tx: &mut Transaction, who: CharacterId) -> Done {
    if tx.here().is_sanctuary() {
        return Err(Refusal::NoLureInSanctuary);
    }
    if let Some(lure) = patrols::lure(tx.here()) {
        return Err(Refusal::LuringAlready(lure.ends() - tx.now.turn));
    }
    effort::break_cover(tx, who);
    make_wanted(tx, who);
    let patrols = wardens::in_earshot(&tx.world.dungeon, &tx.here().room.id);
    tx.record(Fact::Lured { by: who, patrols });
    let cause = NoiseCause::Lured { by: tx.player(who).name().to_owned() };
    let noise = effort::raise_alert(tx, LURE_RISE, cause);
    tx.emit(Stealth::Lured { who, noise });
    Ok(())
}

pub fn keep_all_posted(tx: &mut Transaction) {
    keep_posted(tx, tx.players());
}

/// Tells these players whatever has changed about the wardens round them.
pub fn keep_posted(tx: &mut Transaction, players: Vec<CharacterId>) {
    let now = patrols::sense(tx.here());
    for who in players {
        let Some(player) = tx.here().find_player(who).filter(|it| !it.is_departing()) else {
            continue;
        };
        if player.visit.sensed.as_deref() == Some(&now) {
            continue;
        }
        // A newcomer is shown the room, which has all but the warning.
        let shown = || Sensed { coming: Vec::new(), ..now.clone() };
        let before = player.visit.sensed.as_deref().cloned().unwrap_or_else(shown);
        let (news, known) = news(tx.here(), player, &before, &now);
        tx.visit(who).sensed = Some(Box::new(known));
        news.into_iter().for_each(|event| tx.emit(event));
    }
}

/// What to tell a player, and what they then know.
fn news(here: Here, player: &Player, before: &Sensed, now: &Sensed) -> (Vec<Stealth>, Sensed) {
    fn only_in<T: Copy + PartialEq>(these: &[T], those: &[T]) -> Vec<T> {
        these.iter().copied().filter(|it| !those.contains(it)).collect()
    }
    let (who, turn, mut news) = (player.id(), here.now.turn, Vec::new());
    let mut told = Vec::new();
    for patrol in only_in(&before.here, &now.here) {
        // Whoever drove it off has been told so.
        if patrols::room_on(here, patrol, turn).is_some() {
            let to = patrols::way_to(here, patrol);
            told.extend(to);
            news.push(Stealth::Went { who, to });
        }
    }
    for patrol in only_in(&now.here, &before.here) {
        let stays = patrols::next_move(here, patrol).map_or(0, |at| at - turn);
        news.push(Stealth::Came { who, patrol, stays });
    }
    for patrol in only_in(&now.coming, &before.coming) {
        let turns = patrols::due_in(here, patrol).unwrap_or(0);
        news.push(Stealth::Coming { who, from: patrols::way_to(here, patrol), turns });
    }
    // News of the next room waits until they look up from their puzzle.
    let at_work = player.attention.focus.is_some_and(|it| !puzzles::is_solved(here, it));
    if at_work || player.visit.is_in_crew {
        return (news, Sensed { beyond: before.beyond.clone(), ..now.clone() });
    }
    let came = only_in(&only_in(&now.beyond, &before.beyond), &told);
    news.extend(came.into_iter().map(|way| Stealth::NextDoor { who, way, is_there: true }));
    if dangers::wardens(here).next().is_none() {
        let went = only_in(&before.beyond, &now.beyond);
        news.extend(went.into_iter().map(|way| Stealth::NextDoor { who, way, is_there: false }));
    }
    (news, now.clone())
}
