//! Where patrols are. It follows from the turn and the ledger, so a round writes nothing.

use super::{Here, dangers, ways};
use crate::content::format::{Direction, Patrol};
use crate::game::state::{LURE_TURNS, Lure, RESPITE, Sensed};
use crate::rules::character::CharacterId;
use crate::rules::{Id, Turn};

/// A room is told this long before a patrol walks in.
pub const WARNING_TURNS: Turn = 2;

pub fn get(here: Here<'_>, patrol: usize) -> &Patrol {
    &here.world.dungeon.patrols[patrol]
}

pub fn lure(here: Here<'_>) -> Option<&Lure> {
    here.ledger().diversions.lure_on(here.now.turn)
}

/// The lure that has a patrol in its room on this turn.
pub fn lure_holding(here: Here<'_>, patrol: usize, turn: Turn) -> Option<&Lure> {
    let lure = here.ledger().diversions.lure_on(turn)?;
    (lure.began() + WARNING_TURNS <= turn && lure.patrols.contains(&get(here, patrol).id))
        .then_some(lure)
}

/// Of this turn or a later one. `None` while it is driven off, and once the dungeon is complete.
pub fn room_on(here: Here<'_>, patrol: usize, turn: Turn) -> Option<&Id> {
    let round = get(here, patrol);
    if here.shared().is_finished() || here.ledger().diversions.is_routed(&round.id, turn) {
        return None;
    }
    lure_holding(here, patrol, turn).map(Lure::room).or_else(|| round.room_on(turn))
}

/// The turn on which it next changes its room.
pub fn next_move(here: Here, patrol: usize) -> Option<Turn> {
    let (now, longest) = (here.now.turn, 2 * get(here, patrol).stay() + LURE_TURNS + RESPITE);
    let room = room_on(here, patrol, now);
    (now + 1..=now + longest).find(|&turn| room_on(here, patrol, turn) != room)
}

/// Those whose round has this room, or that have been lured to it.
fn visiting(here: Here, room: &Id) -> Vec<usize> {
    let dungeon = &here.world.dungeon;
    if dungeon.patrols.is_empty() {
        return Vec::new();
    }
    let lured = lure(here).filter(|it| it.room() == room).into_iter().flat_map(|it| &it.patrols);
    let mut all = dungeon.patrols_through(room).to_vec();
    all.extend(lured.filter_map(|id| dungeon.patrols.get_index_of(id)));
    all.sort_unstable();
    all.dedup();
    all
}

pub fn standing_in(here: Here, room: &Id) -> Vec<usize> {
    let mut all = visiting(here, room);
    all.retain(|&patrol| room_on(here, patrol, here.now.turn) == Some(room));
    all
}

/// In how many turns it walks in here, if that is soon enough to be heard.
pub fn due_in(here: Here, patrol: usize) -> Option<Turn> {
    let is_here = |ahead| room_on(here, patrol, here.now.turn + ahead) == Some(&here.room.id);
    (0..=WARNING_TURNS).find(|&ahead| is_here(ahead)).filter(|&ahead| ahead > 0)
}

pub fn coming(here: Here) -> Vec<usize> {
    let mut all = visiting(here, &here.room.id);
    all.retain(|&patrol| due_in(here, patrol).is_some());
    all
}

pub fn sense(here: Here) -> Sensed {
    if here.world.dungeon.patrols.is_empty() && here.shared().wardens.is_empty() {
        return Sensed::default();
    }
    let watched = ways::exits(here, here.id).filter(|&(_, to)| dangers::has_warden(here, to));
    Sensed {
        here: standing_in(here, &here.room.id),
        coming: coming(here),
        beyond: watched.map(|(way, _)| way).collect(),
    }
}

/// The way from this room to where a patrol now is.
pub fn way_to(here: Here, patrol: usize) -> Option<Direction> {
    let room = room_on(here, patrol, here.now.turn)?;
    ways::exits(here, here.id).find(|&(_, to)| here.world.written(to) == room).map(|(way, _)| way)
}

/// Those that come to this room or to one beside it.
pub fn near(here: Here<'_>) -> impl Iterator<Item = usize> {
    let rooms = here.room.exits.values().map(|exit| &exit.to).chain([&here.room.id]);
    rooms.flat_map(move |room| visiting(here, room))
}

/// Whether the party has seen part of its route.
pub fn is_known(here: Here, patrol: usize) -> bool {
    get(here, patrol).route.iter().any(|room| here.ledger().visited.contains(room))
}

pub fn is_luring(here: Here, who: CharacterId) -> bool {
    lure(here).is_some_and(|lure| lure.by == who && *lure.room() == here.room.id)
}

/// Whether someone is keeping up a racket in another room, in the open and on their feet.
pub fn is_noise_drowned(here: Here) -> bool {
    lure(here).is_some_and(|lure| *lure.room() != here.room.id) && here.shared().is_racket_kept_up()
}

/// When the room next has news of a patrol, or a map that must be drawn again.
pub fn deadline(here: Here) -> Option<Turn> {
    let (turn, patrols) = (here.now.turn, here.world.dungeon.patrols.len());
    let moves = near(here).filter_map(|patrol| next_move(here, patrol));
    let news = moves.flat_map(|at| [at, at.saturating_sub(WARNING_TURNS)]);
    let has_map = patrols > 0 && here.players().any(|player| player.needs.panels);
    let charted = (0..if has_map { patrols } else { 0 }).filter(|&it| is_known(here, it));
    let redraws = charted.filter_map(|patrol| next_move(here, patrol));
    news.chain(redraws).chain(lure(here).map(Lure::ends)).filter(|&at| at > turn).min()
}
