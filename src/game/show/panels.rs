//! Standing state for clients that show it. Panels are made afresh from the state and sent when
//! they differ, so no command has to remember them.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::game::CROWD;
use crate::game::scene::{Scene, Seat, Stir};
use crate::game::state::encode;
use crate::game::view::{Panel, View};

impl Scene<'_> {
    pub fn renew_panels(&mut self) {
        // In a crowd, each arrival would otherwise redraw every screen.
        let everyone = self.stir == Stir::Everything || self.live.players.len() <= CROWD;
        let seats = if everyone { self.seats().collect() } else { self.touched.clone() };
        let mut common = None;
        for seat in seats {
            if self.player(seat).needs.panels && !self.is_departing(seat) {
                let common = common.get_or_insert_with(|| {
                    [Panel::Map(self.map_view()), Panel::Journal(self.journal_view())]
                        .map(fingerprinted)
                });
                let own = self.own_panels(seat).map(fingerprinted);
                for (slot, (print, panel)) in own.iter().chain(common.iter()).enumerate() {
                    if std::mem::replace(&mut self.live.players[seat].panels[slot], *print)
                        != *print
                    {
                        self.tell(seat, View::Panel { panel: Box::new(panel.clone()) });
                    }
                }
            }
        }
    }

    fn own_panels(&self, seat: Seat) -> [Panel; 5] {
        let puzzles = self.puzzles().map(|puzzle| self.puzzle_view(seat, puzzle));
        [
            Panel::Room(self.room_view(seat)),
            Panel::Puzzles(puzzles.chain(self.trial_view(seat)).collect()),
            Panel::Status(self.status_view(seat)),
            Panel::Party(self.party_view(seat)),
            Panel::Inventory(self.inventory_view(seat)),
        ]
    }
}

fn fingerprinted(panel: Panel) -> (u64, Panel) {
    let mut hasher = DefaultHasher::new();
    encode(&panel).hash(&mut hasher);
    (hasher.finish(), panel)
}
