//! Taking a player's followers along.

use super::transaction::Transaction;
use super::{journeys, movement};
use crate::game::event::{Done, Sharing};
use crate::game::query::{company, crews, trials};
use crate::game::state::{Arrival, Onward, Player};
use crate::rules::character::CharacterId;

/// For someone who has just set out. Nobody is taken from a board, a hold or a crowd.
pub fn bring_along(tx: &mut Transaction, leader: CharacterId) {
    let here = tx.here();
    let Some(Onward::ToRoom(how)) = tx.player(leader).visit.onward.clone() else { return };
    let is_free = |it: &&Player| {
        it.member.following == Some(leader)
            && !(it.is_departing() || it.is_downed() || it.needs.away || it.visit.holding.is_some())
            && !(trials::is_in_one(here, it.id()) || crews::holds_a_share(here, it.id()))
    };
    let followers: Vec<_> = match company::is_crowded(here) {
        true => return,
        false => here.players().filter(is_free).map(Player::id).collect(),
    };
    for who in followers {
        if go_after(tx, who, leader, &how).is_ok() {
            journeys::share(tx, who, leader);
            bring_along(tx, who);
        }
    }
}

fn go_after(tx: &mut Transaction, who: CharacterId, leader: CharacterId, how: &Arrival) -> Done {
    if let Arrival::Walked(direction) = *how {
        movement::check_way(tx.here(), who, direction)?;
    }
    tx.emit(Sharing::Followed { who, leader });
    match (how, tx.world.find(tx.player(leader).room())) {
        (&Arrival::Walked(direction), _) => return movement::walk(tx, who, direction),
        (_, Some(room)) => movement::go_to(tx, who, room, Arrival::Slipped),
        (_, None) => {}
    }
    Ok(())
}
