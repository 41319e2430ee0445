//! Coming into a room and leaving it, talking, and keeping in step with the rest of the delve.

use super::transaction::Transaction;
use super::{
    crews, following, interactions, journeys, loot, movement, openings, recovery, shop, stealth,
    trials,
};
use crate::game::event::{Company, Danger, Done, Lapse, Refusal, Remark, Topic};
use crate::game::query::{Here, company, dangers, puzzles};
use crate::game::state::{Arrival, CROWD, Change, Fact, Leaving, Onward, Player, Shared};
use crate::game::view::{Channel, PuzzleMark};
use crate::rules::character::CharacterId;
use crate::world::{Flag, PuzzleId, Sight};

pub fn arrive(tx: &mut Transaction, player: Box<Player>, how: Arrival) {
    let (who, is_new, joined) = (player.id(), player.newcomer, how == Arrival::Joined);
    let is_resuming = how == Arrival::Resumed;
    let is_on_foot = matches!(how, Arrival::Walked(_) | Arrival::Slipped);
    // The connection that they have taken over from may have been dead for some time.
    let was_away = joined || how == Arrival::TookOver;
    tx.admit(player);
    tx.doer = Some(who);
    tx.note_stirring(who);
    tx.visit(who).is_returning = !is_new && (was_away || is_resuming);
    if was_away {
        tx.renew_watch(who);
    }
    if is_new {
        tx.emit(Company::Enrolled { who });
        tx.member(who).joined_after_the_end = tx.here().shared().is_finished();
    }
    tx.emit(Company::Arrived { who, how });
    let is_discovery = !tx.here().is_set(None, Flag::Visited(tx.here().id));
    if is_discovery {
        tx.record(Fact::Visited);
    }
    let here = tx.here();
    let is_late =
        !here.progress().solved.is_empty() || company::elsewhere(here, who).next().is_some();
    if was_away && is_late {
        tx.show(who, Topic::Recap);
    }
    if was_away && !is_new && missed_the_ending(tx, who) {
        tx.show(who, Topic::Ending);
        tx.member(who).saw_ending = true;
    }
    trials::resume(tx, who, joined);
    recovery::take_shelter(tx, who);
    loot::settle_room(tx);
    loot::settle_player(tx, who);
    if is_discovery {
        tx.emit(Company::Discovered { who });
    }
    let halt = journeys::press_on(tx, who);
    if is_discovery || !tx.player(who).is_departing() {
        tx.show(who, Topic::Arrival);
    }
    if is_on_foot {
        stealth::risk_being_seen(tx, who, Lapse::Entering);
        shop::offer(tx, who);
    }
    halt.into_iter().for_each(|halt| tx.emit(halt));
    if !is_resuming {
        interactions::greet(tx, who);
    }
    crews::resume(tx, who, was_away);
    following::bring_along(tx, who);
    if tx.world.dungeon.ends_in(&tx.here().room.id) {
        reach_goal(tx, who);
    }
}

fn missed_the_ending(tx: &Transaction, who: CharacterId) -> bool {
    let (player, ended) = (tx.player(who), tx.here().progress().finished_at);
    ended.is_some_and(|at| player.away_since.map_or(!player.member.saw_ending, |since| at >= since))
}

fn reach_goal(tx: &mut Transaction, who: CharacterId) {
    if !tx.here().shared().is_finished() {
        finish(tx, who);
    } else if tx.player(who).member.joined_after_the_end && !tx.player(who).member.saw_ending {
        // Everyone else was told at the time, or on coming back.
        tx.show(who, Topic::Ending);
    }
    tx.member(who).saw_ending = true;
}

fn finish(tx: &mut Transaction, who: CharacterId) {
    let seconds = (tx.now.turn as f64 * tx.tuning.turn_seconds) as u32;
    let (by, ending) = (tx.player(who).name().to_owned(), ending(tx.here()));
    let party = company::seat_holders(tx.here());
    tx.record(Fact::Finished { by, seconds, ending, party });
    let (here, ledger) = (tx.here(), tx.here().ledger());
    let party = company::everyone(here).into_iter().take(CROWD);
    let party = party.filter_map(|who| company::name_of(here, who)).map(str::to_owned).collect();
    let (clock, peak_alert, hints) =
        (ledger.minutes, ledger.alert.peak(), ledger.journal.hints_used());
    let marks = puzzles::marks(here).map(PuzzleMark::letter).collect();
    tx.write(Change::Finished { seconds, clock, peak_alert, hints, party, marks });
    tx.emit(Company::Finished);
}

/// The last of the dungeon's other endings that applies in this room.
fn ending(here: Here) -> Option<usize> {
    let header = &here.world.dungeon.header;
    header.endings.iter().enumerate().rposition(|(nth, ending)| {
        *ending.room.as_ref().unwrap_or(&header.goal) == here.room.id
            && (!ending.overtime || here.ledger().happenings.is_overtime)
            && here.shows(None, Sight::Ending(nth))
    })
}

pub fn leave(tx: &mut Transaction, who: CharacterId, why: Leaving) {
    movement::part_company(tx, who);
    tx.emit(Company::Left { who, why });
    tx.send_on(who, Onward::OutOfDelve(why));
}

/// Takes the coordinator's latest, and notes what it has done to this room.
pub fn sync(tx: &mut Transaction, shared: Shared) {
    if shared.looks_the_same(tx.here().shared()) {
        return tx.adopt(shared);
    }
    openings::noting(tx, |tx| {
        let before = dangers::hunters(tx.here()).count();
        tx.adopt(shared);
        match dangers::hunters(tx.here()).count().cmp(&before) {
            std::cmp::Ordering::Greater => tx.emit(Danger::WardenCame),
            std::cmp::Ordering::Less => tx.emit(Danger::WardenWent),
            std::cmp::Ordering::Equal => {}
        }
    });
}

pub fn speak(tx: &mut Transaction, who: CharacterId, channel: Channel, words: String) -> Done {
    let here = tx.here();
    if here.ledger().is_muted(who) {
        return Err(Refusal::Muted);
    }
    let hearers = (channel != Channel::Party && !company::is_crowded(here)).then(|| tx.players());
    tx.emit(Company::Spoke(Remark { who, channel, words, at: tx.now.millis, hearers }));
    Ok(())
}

/// Speech that sets nothing off.
pub fn talk(tx: &mut Transaction, who: CharacterId, channel: Channel, words: String) -> Done {
    speak(tx, who, channel, words)?;
    let (here, player) = (tx.here(), tx.player(who));
    let is_riddle = |puzzle: PuzzleId| {
        here.world[puzzle].riddle().is_some() && puzzles::check_playable(here, puzzle).is_ok()
    };
    let may_mean_to_answer = channel == Channel::Say
        && !player.visit.told_to_answer
        && player.attention.focus.is_some_and(is_riddle);
    if may_mean_to_answer {
        tx.visit(who).told_to_answer = true;
        tx.emit(Company::SpokeAtRiddle { who });
    }
    Ok(())
}
