//! One room at work: its state, who stands in it, and its copy of what the delve shares.

use std::sync::Arc;

use indexmap::IndexMap;

use super::scene::Scene;
use super::show::panels::Printed;
use super::state::{Entry, Player, RoomState, Shared};
use super::{Now, Outcome, RoomInput, Shown, Tuning};
use crate::content::Dungeon;
use crate::rules::Turn;
use crate::rules::character::CharacterId;
use crate::rules::dice::Dice;

pub struct Room {
    dungeon: Arc<Dungeon>,
    tuning: Arc<Tuning>,
    /// Its place among the dungeon's rooms.
    index: usize,
    pub(super) live: Live,
}

/// The part of a room that changes.
#[cfg_attr(test, derive(Clone))]
pub(super) struct Live {
    pub state: RoomState,
    pub players: IndexMap<CharacterId, Box<Player>>,
    /// The coordinator's latest, with `unheard` folded in.
    pub shared: Shared,
    /// This room's facts that the coordinator has yet to show it has heard.
    pub unheard: Vec<Entry>,
    /// The turn of the last input.
    pub turn: Turn,
    pub deadline: Option<Turn>,
    /// Replies to `look` since the last change.
    pub looks: Vec<(Viewpoint, Arc<Shown>)>,
    /// The map and the journal, until something that they show may have changed.
    pub common_panels: Option<[Printed; 2]>,
}

/// What sets one viewer's room apart from another's: their place among the people, and their tip.
type Viewpoint = (usize, Option<usize>);

impl Room {
    pub fn new(
        dungeon: Arc<Dungeon>,
        tuning: Arc<Tuning>,
        id: &str,
        mut state: RoomState,
        shared: Shared,
    ) -> Self {
        // A delve keeps its dungeon, so only a damaged row can name a room that is not in it.
        let index = dungeon.rooms.get_index_of(id).unwrap_or(0);
        if !std::mem::replace(&mut state.stocked, true) {
            for stack in &dungeon.rooms[index].items {
                state.floor.add(&stack.id, stack.amount());
            }
        }
        let live = Live {
            state,
            players: IndexMap::new(),
            shared,
            unheard: Vec::new(),
            turn: 0,
            // Timers may have run out while it was empty.
            deadline: Some(0),
            looks: Vec::new(),
            common_panels: None,
        };
        Self { dungeon, tuning, index, live }
    }

    /// Input about someone who is not here does nothing.
    pub fn handle(&mut self, input: RoomInput, now: Now, dice: &mut Dice) -> Outcome {
        let mut scene =
            Scene::new(&self.dungeon, &self.tuning, self.index, &mut self.live, now, dice);
        scene.catch_up();
        match input {
            RoomInput::Arrive { player, how } => scene.arrive(player, how),
            RoomInput::Sync(shared) => scene.sync(shared),
            RoomInput::Tick => {}
            RoomInput::Command { who, line } => {
                scene.with_seat(who, |scene, seat| scene.command(seat, &line))
            }
            RoomInput::Order { who, order } => {
                scene.with_seat(who, |scene, seat| scene.order(seat, order))
            }
            RoomInput::Needs { who, needs } => scene.with_seat(who, |scene, seat| {
                scene.set_needs(seat, needs);
                Ok(())
            }),
            RoomInput::Leave { who, why } => scene.leave(who, why),
        }
        scene.finish()
    }

    /// The turn on which it wants a tick.
    pub fn deadline(&self) -> Option<Turn> {
        self.live.deadline.filter(|_| !self.is_empty())
    }

    pub fn is_empty(&self) -> bool {
        self.live.players.is_empty()
    }
}
