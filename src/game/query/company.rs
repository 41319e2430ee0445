//! Who is in the room, and who is elsewhere in the delve.

use std::collections::BTreeMap;

use super::Here;
use crate::game::state::{CROWD, Companion, Player};
use crate::rules::character::CharacterId;

pub fn is_crowded(here: Here) -> bool {
    here.players().len() > CROWD
}

/// A player as the rest of the delve knows them.
pub fn presence(Player { character, member, visit, .. }: &Player) -> Companion {
    Companion {
        id: character.id,
        name: character.name.clone(),
        build: character.build,
        room: member.room.clone(),
        hp: member.hp,
        max_hp: character.max_hp(),
        online: true,
        hidden: member.hidden,
        holding: visit.holding,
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

pub fn name_of(here: Here<'_>, who: CharacterId) -> Option<&str> {
    let near = here.find_player(who).map(Player::name);
    near.or_else(|| Some(&here.shared().companion(who)?.name))
}

/// A player's companions who are online in other rooms.
pub fn elsewhere(here: Here<'_>, who: CharacterId) -> impl Iterator<Item = &Companion> {
    here.shared().online().filter(move |other| other.id != who && other.room != here.room.id)
}

/// Someone in the other room that holds the most of the party.
pub fn main_body(here: Here<'_>, who: CharacterId) -> Option<&Companion> {
    let mut counts = BTreeMap::new();
    elsewhere(here, who).for_each(|other| *counts.entry(&other.room).or_insert(0) += 1);
    elsewhere(here, who).max_by_key(|other| counts[&other.room])
}
