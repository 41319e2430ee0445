//! Who is on which board of the ladder.

use super::{Here, crews};
use crate::game::state::{SharedTrial, Trial};
use crate::mechanisms::{Board, Mechanism, MechanismState, Verb, Viewer};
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

/// A level of the ladder, or of a crew track.
pub fn is_in_one(here: Here, who: CharacterId) -> bool {
    current(here, who).is_some() || crews::on_trial(here, who).is_some()
}

/// The board of either sort that a player is on.
pub fn board(here: Here<'_>, who: CharacterId) -> Option<(Mechanism, &MechanismState)> {
    let of_crew = crews::on_trial(here, who).and_then(|crew| crew.trial());
    let of_crew = of_crew.map(|trial| (trial.rung.mechanism(), &trial.board));
    of_crew.or_else(|| current(here, who).map(|trial| (trial.mechanism(), &trial.board)))
}

/// That board as they see it.
pub fn view(here: Here, who: CharacterId) -> Option<Board> {
    let viewer = crews::on_trial(here, who).map_or(Viewer::ANYONE, |crew| crew.viewer(who));
    board(here, who).map(|(mechanism, state)| mechanism.view(state, viewer, 0))
}

/// Those here who are on this player's board, and the player.
pub fn team(here: Here, who: CharacterId) -> Vec<CharacterId> {
    let Some((number, shared)) = shared(here, who) else { return vec![who] };
    let near = shared.players.keys().filter_map(|&other| here.find_player(other));
    near.filter(|other| other.member.joined == Some(number)).map(|other| other.id()).collect()
}

pub fn takes(here: Here, who: CharacterId, verb: Verb) -> bool {
    board(here, who).is_some_and(|(mechanism, _)| mechanism.takes(verb))
}
