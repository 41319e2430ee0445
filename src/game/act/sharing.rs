//! Writing in the journal, showing, watching and following.

use super::transaction::Transaction;
use super::{looking, movement};
use crate::game::event::{Done, Refusal, Sharing, Showing, Witnesses};
use crate::game::query::company;
use crate::game::state::{Fact, LONGEST_NOTE, NOTES_EACH, NOTES_IN_ALL, Needs, Target};
use crate::rules::character::CharacterId;

fn check_heard(tx: &Transaction, who: CharacterId) -> Done {
    if tx.here().ledger().is_muted(who) { Err(Refusal::Muted) } else { Ok(()) }
}

pub fn note(tx: &mut Transaction, who: CharacterId, text: String) -> Done {
    check_heard(tx, who)?;
    let journal = &tx.here().ledger().journal;
    let are_own = journal.notes.iter().filter(|note| note.by == who).count() >= NOTES_EACH;
    if text.chars().count() > LONGEST_NOTE {
        return Err(Refusal::JottingTooLong);
    }
    if are_own || journal.notes.len() >= NOTES_IN_ALL {
        return Err(Refusal::TooManyJottings { are_own });
    }
    let (number, name) = (journal.last_note.saturating_add(1), tx.player(who).name().to_owned());
    tx.record(Fact::Wrote { number, by: who, name, text: text.clone() });
    tx.emit(Sharing::Wrote { who, number, text });
    Ok(())
}

pub fn erase(tx: &mut Transaction, who: CharacterId, number: u32) -> Done {
    let mut notes = tx.here().ledger().journal.notes.iter();
    notes.find(|note| (note.number, note.by) == (number, who)).ok_or(Refusal::NoSuchJotting)?;
    tx.record(Fact::Erased { number, by: who });
    tx.emit(Sharing::Erased { who, number });
    Ok(())
}

pub fn show(tx: &mut Transaction, who: CharacterId, shown: Showing) -> Done {
    check_heard(tx, who)?;
    let here = tx.here();
    if shown.is_near && !here.has_light() {
        return Err(Refusal::TooDark);
    }
    let stays_here = shown.is_near
        && match shown.to {
            Witnesses::Friend(friend) => here.find_player(friend).is_some(),
            Witnesses::Room => true,
            Witnesses::Party => company::elsewhere(here, who).next().is_none(),
        };
    if let Target::Object(id) = shown.target
        && here.world[id].split_clue_for.is_some()
        && !stays_here
        && !here.ledger().journal.read.get(here.world.written(id)).is_some_and(|it| it.copied)
    {
        return Err(Refusal::TooFineToShow(id));
    }
    if shown.is_near {
        looking::take_in(tx, &shown.target);
    }
    tx.emit(Sharing::Showed { who, shown });
    Ok(())
}

pub fn watch(tx: &mut Transaction, who: CharacterId, friend: Option<CharacterId>) -> Done {
    friend.or(tx.player(who).member.watching).ok_or(Refusal::NotWatching)?;
    tx.member(who).watching = friend;
    tx.renew_watch(who);
    tx.emit(Sharing::Watches { who, friend });
    Ok(())
}

/// Someone who follows a friend in another room goes to them first.
pub fn follow(tx: &mut Transaction, who: CharacterId, leader: Option<CharacterId>) -> Done {
    leader.or(tx.player(who).member.following).ok_or(Refusal::NotFollowing)?;
    tx.member(who).following = leader;
    tx.emit(Sharing::Follows { who, leader });
    let here = tx.here();
    let far = leader
        .filter(|&it| here.find_player(it).is_none())
        .and_then(|it| here.shared().companion(it));
    let far = far.and_then(|it| Some((here.world.find(&it.room)?, it.name.clone())));
    if let Some((room, name)) = far.filter(|(room, _)| *room != here.id) {
        movement::regroup(tx, who, room, name);
    }
    Ok(())
}

pub fn dismiss(tx: &mut Transaction, who: CharacterId, follower: CharacterId) {
    tx.member(follower).following = None;
    tx.emit(Sharing::Dismissed { who, follower });
}

pub fn set_needs(tx: &mut Transaction, who: CharacterId, needs: Needs) {
    if tx.player(who).needs.away != needs.away {
        tx.emit(Sharing::Away { who, is_away: needs.away });
    }
    tx.set_needs(who, needs);
}
