//! Who is in the room, and who is elsewhere in the delve.

use std::collections::BTreeSet;

use std::collections::BTreeMap;

use super::Here;
use crate::game::state::{CROWD, Companion, Player};
use crate::rules::Turn;
use crate::rules::character::CharacterId;

/// How often the delve is told that someone who stays in one room is still playing.
pub const PLAY_REPORTED_TURNS: Turn = 10;
/// Someone who has played within this long of the latest play is part of it.
const IN_PLAY_TURNS: Turn = 2 * PLAY_REPORTED_TURNS;

pub fn is_crowded(here: Here) -> bool {
    here.players().len() > CROWD
}

/// A player as the rest of the delve knows them.
pub fn presence(
    Player { character, member, visit, needs, played, counts_until, watch_began, .. }: &Player,
) -> Companion {
    Companion {
        id: character.id,
        name: character.name.clone(),
        build: character.build,
        room: member.room.clone(),
        hp: member.hp,
        max_hp: character.max_hp(),
        online: true,
        hidden: member.hidden,
        wanted_until: member.wanted_until,
        holding: visit.holding,
        away: needs.away,
        is_in_crew: visit.is_in_crew,
        played: *played,
        counts_until: *counts_until,
        watching: member.watching.map(|friend| (friend, *watch_began)),
    }
}

/// Everyone online in the delve, sorted.
pub fn everyone(here: Here) -> Vec<CharacterId> {
    let online = here.shared().online().map(|companion| companion.id);
    let mut everyone: Vec<_> = online.chain(here.players().map(Player::id)).collect();
    everyone.sort_unstable();
    everyone.dedup();
    everyone
}

/// The names of everyone online in the delve, and of those whose seats are held, sorted.
pub fn seat_holders(here: Here) -> Vec<String> {
    let listed = here.shared().party.iter().map(|it| it.name.as_str());
    let names: BTreeSet<_> = listed.chain(here.players().map(Player::name)).collect();
    names.into_iter().map(str::to_owned).collect()
}

/// Someone who has done nothing for about this long is not waited for.
pub const IDLE_TURNS: Turn = 3 * PLAY_REPORTED_TURNS;

/// Someone whose connection has gone is waited for this long, which is enough for a reload.
pub const RECONNECTING_TURNS: Turn = 2;

/// After a restart, the first player back must not be taken for the whole party before this turn.
pub fn settled_from(here: Here) -> Turn {
    let from =
        |it: &Player| if it.visit.is_returning { it.visit.arrived + RECONNECTING_TURNS } else { 0 };
    here.players().map(from).min().unwrap_or(0)
}

/// The party that is present: those whom a deed for everyone must count on.
pub fn at_hand(here: Here) -> Vec<Companion> {
    let far = here
        .shared()
        .party
        .iter()
        .map(|it| &**it)
        .filter(|it| here.find_player(it.id).is_none())
        .cloned();
    let is_able = |it: &Companion| {
        !it.away && it.hp > 0 && !here.ledger().is_benched(it.id) && here.now.turn < it.counts_until
    };
    here.players().map(presence).chain(far).filter(is_able).collect()
}

pub fn name_of(here: Here<'_>, who: CharacterId) -> Option<&str> {
    let near = here.find_player(who).map(Player::name);
    near.or_else(|| Some(&here.shared().companion(who)?.name))
}

/// A player's companions who are online in other rooms.
pub fn elsewhere(here: Here<'_>, who: CharacterId) -> impl Iterator<Item = &Companion> {
    here.shared().online().filter(move |other| other.id != who && other.room != here.room.id)
}

/// Someone in the room where the play is: the one with the most people who have played lately.
/// `None` if that is this room.
pub fn main_body(here: Here<'_>, who: CharacterId) -> Option<&Companion> {
    let others = || here.shared().online().filter(|other| other.id != who);
    let played = |other: &Companion| other.played.filter(|_| !other.away);
    let latest = others().filter_map(played).max().unwrap_or(0);
    let mut rooms = BTreeMap::<_, (usize, Option<Turn>, usize)>::new();
    for other in others() {
        let (playing, last, present) = rooms.entry(&other.room).or_default();
        *playing += usize::from(played(other).is_some_and(|turn| turn + IN_PLAY_TURNS >= latest));
        (*last, *present) = (played(other).max(*last), *present + 1);
    }
    let best = elsewhere(here, who).max_by_key(|other| (rooms[&other.room], played(other)))?;
    rooms.get(&here.room.id).is_none_or(|own| own.0 <= rooms[&best.room].0).then_some(best)
}

/// Those in other rooms who watch someone in this one, each with that friend.
pub fn watchers(here: Here<'_>) -> impl Iterator<Item = (&Companion, &Player)> {
    here.shared().watchers.iter().filter_map(move |watcher| {
        let friend = here.find_player(watcher.watching?.0).filter(|it| !it.is_departing())?;
        here.find_player(watcher.id).is_none().then_some((&**watcher, friend))
    })
}
