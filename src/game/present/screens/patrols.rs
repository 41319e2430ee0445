//! Patrols as the map shows them. A room that the party has not seen is never named.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::game::present::phrases::{clause, seconds_until};
use crate::game::query::{Here, patrols, ways};
use crate::game::state::Target;
use crate::game::view::{MapRoom, PatrolView};
use crate::rules::Id;

/// Those that pass through these rooms.
pub fn views(here: Here, rooms: &[Arc<MapRoom>]) -> Vec<PatrolView> {
    let passing = rooms.iter().flat_map(|room| here.world.dungeon.patrols_through(&room.id));
    BTreeSet::from_iter(passing).into_iter().filter_map(|&patrol| view(here, patrol)).collect()
}

fn view(here: Here, patrol: usize) -> Option<PatrolView> {
    let (round, now) = (patrols::get(here, patrol), here.now.turn);
    let moves = patrols::next_move(here, patrol)?;
    let (at, next) = (patrols::room_on(here, patrol, now), patrols::room_on(here, patrol, moves)?);
    let seen = |room: &Id| here.ledger().visited.get(room).cloned();
    let mut stops: Vec<_> = round.route.iter().map(&seen).collect();
    stops.dedup();
    let name = |stop: &Option<Id>| match stop {
        Some(room) => here.world.dungeon.room_name(room).to_owned(),
        None => "somewhere unseen".to_owned(),
    };
    let names: Vec<_> = stops.iter().map(name).collect();
    let then = if round.is_ring() { "round and round" } else { "and back" };
    let is_lured = patrols::lure_holding(here, patrol, now).is_some();
    let next_place = place(here, next);
    let news = match at.map(|room| place(here, room)) {
        None => format!("It has been driven off, and comes back to {next_place}"),
        Some(at) if is_lured => format!("It has been lured to {at}, and goes to {next_place}"),
        Some(at) => format!("It is in {at}, and goes to {next_place}"),
    };
    Some(PatrolView {
        round: format!("{} {}, {then}.", clause(here, Target::Warden, "walk"), names.join(", ")),
        route: stops,
        at: at.and_then(seen),
        next: seen(next),
        turns_left: (moves - now) as u32,
        seconds_left: seconds_until(here, moves),
        news,
    })
}

/// A room's name, or else the way to it from a room that the party has seen.
fn place(here: Here, room: &Id) -> String {
    let world = here.world;
    if here.ledger().visited.contains(room) {
        return world.dungeon.room_name(room).to_owned();
    }
    let neighbours = world.dungeon.rooms.get(room).into_iter().flat_map(|it| it.exits.values());
    let mut seen = neighbours.filter_map(|exit| world.find(&exit.to));
    let way_in = seen.find_map(|from| {
        let (way, _) = ways::exits(here, from).find(|&(_, to)| world.written(to) == room)?;
        let from_name = &world[from].name;
        ways::is_visited(here, from).then(|| format!("the room {way} from {from_name}"))
    });
    way_in.unwrap_or_else(|| "an unseen room".to_owned())
}
