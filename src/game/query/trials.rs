//! Who is on which board of the ladder.

use super::Here;
use crate::game::state::{SharedTrial, Trial};
use crate::mechanisms::Verb;
use crate::rules::character::CharacterId;

/// The room's shared board that a player is on, and its number.
pub fn shared(here: Here<'_>, who: CharacterId) -> Option<(u32, &SharedTrial)> {
    let number = here.player(who).member.joined?;
    Some((number, here.state().trials.boards.get(&number)?))
}

pub fn current(here: Here<'_>, who: CharacterId) -> Option<&Trial> {
    let member = &here.player(who).member;
    let own = member.trial.as_deref().filter(|_| member.playing == Some(who));
    shared(here, who).map(|(_, shared)| &shared.trial).or(own)
}

pub fn is_in_one(here: Here, who: CharacterId) -> bool {
    current(here, who).is_some()
}

/// Those here who are on this player's board, and the player.
pub fn team(here: Here, who: CharacterId) -> Vec<CharacterId> {
    let Some((number, shared)) = shared(here, who) else { return vec![who] };
    let near = shared.players.keys().filter_map(|&other| here.find_player(other));
    near.filter(|other| other.member.joined == Some(number)).map(|other| other.id()).collect()
}

pub fn takes(here: Here, who: CharacterId, verb: Verb) -> bool {
    current(here, who).is_some_and(|trial| trial.mechanism().takes(verb))
}
