//! What one simulated player has on their screen.

use std::fmt::Debug;

use crate::game::view::{
    InventoryView, JournalView, Panel, PuzzleView, RoomView, StatusView, ThingKind, View,
};

#[derive(Default)]
pub struct Panels {
    pub room: Option<RoomView>,
    pub inventory: Option<InventoryView>,
    puzzles: Vec<PuzzleView>,
    status: Option<StatusView>,
    journal: Option<JournalView>,
}

impl Panels {
    pub fn update(&mut self, view: View) {
        let View::Panel { panel } = view else { return };
        match Panel::clone(&panel) {
            Panel::Room(room) => self.room = Some(room),
            Panel::Inventory(inventory) => self.inventory = Some(inventory),
            Panel::Puzzles(puzzles) => self.puzzles = puzzles,
            Panel::Status(status) => self.status = Some(status),
            Panel::Journal(journal) => self.journal = Some(journal),
            _ => {}
        }
    }

    /// The room's puzzles, without the player's trial.
    pub fn puzzles(&self) -> impl Iterator<Item = &PuzzleView> {
        self.puzzles.iter().filter(|puzzle| puzzle.id != "trial")
    }

    /// What follows from the store alone, whoever else is here and whatever the turn.
    pub fn lasting(&self) -> impl Debug + PartialEq + '_ {
        let room = self.room.as_ref().unwrap();
        let floor: Vec<_> = (room.things.iter().filter(|thing| thing.kind == ThingKind::Item))
            .map(|item| (&item.name, item.quantity))
            .collect();
        let pack = self.inventory.as_ref().unwrap();
        let carried: Vec<_> = (pack.carried.iter().chain(&pack.party_pack))
            .map(|item| (&item.name, item.quantity))
            .collect();
        let puzzles: Vec<_> = (self.puzzles())
            .map(|puzzle| {
                let ways: Vec<_> =
                    puzzle.approaches.iter().map(|way| (way.dc, way.progress)).collect();
                // A timer is sent as it stood, and the client counts it down.
                let mut board = serde_json::json!(puzzle.board);
                board.as_object_mut().map(|fields| fields.shift_remove("turnsLeft"));
                (puzzle.status, puzzle.attempts, board, &puzzle.hints, ways)
            })
            .collect();
        let status = self.status.as_ref().map(|status| (status.hp, status.legend, status.clock));
        (&room.id, floor, carried, pack.coins, pack.charges, puzzles, status, &self.journal)
    }
}
