//! Standing state for clients that show it. Panels are made afresh from the state and sent when
//! they differ, so no command has to remember them.

use std::hash::BuildHasher;
use std::sync::Arc;

use crate::game::scene::{Scene, Seat, Stir};
use crate::game::view::{Panel, View};
use crate::game::{Audience, CROWD, Message, Shown};

/// A panel, and the hash by which a player is known to have it.
pub type Printed = (u64, Arc<Shown>);

impl Scene<'_> {
    pub fn renew_panels(&mut self) {
        // In a crowd, each arrival would otherwise redraw every screen.
        let everyone = self.stir == Stir::Everything || self.live.players.len() <= CROWD;
        let seats = if everyone { self.seats().collect() } else { self.touched.clone() };
        // Viewers whose panels are alike share one, so that it is encoded once.
        let mut latest: [Option<Printed>; 5] = Default::default();
        for seat in seats {
            if !self.player(seat).needs.panels || self.is_departing(seat) {
                continue;
            }
            for (slot, panel) in self.own_panels(seat).into_iter().enumerate() {
                let print = fingerprint(&panel);
                if self.player(seat).panels[slot] != print {
                    let alike = latest[slot].take().filter(|(other, _)| *other == print);
                    let printed = alike.unwrap_or_else(|| (print, shown(panel)));
                    self.send_panel(seat, slot, latest[slot].insert(printed));
                }
            }
            for (slot, printed) in (latest.len()..).zip(&self.common_panels()) {
                self.send_panel(seat, slot, printed);
            }
        }
    }

    fn send_panel(&mut self, seat: Seat, slot: usize, (print, view): &Printed) {
        let player = &mut self.live.players[seat];
        if std::mem::replace(&mut player.panels[slot], *print) != *print {
            self.out.messages.push(Message { to: Audience::One(player.id()), view: view.clone() });
        }
    }

    /// These grow with the dungeon, and most moves change neither, so they are kept.
    fn common_panels(&mut self) -> [Printed; 2] {
        let make = || [Panel::Map(self.map_view()), Panel::Journal(self.journal_view())];
        if let Some(kept) = &self.live.common_panels {
            debug_assert_eq!(make().each_ref().map(fingerprint), kept.each_ref().map(|it| it.0));
            return kept.clone();
        }
        let made = make().map(|panel| (fingerprint(&panel), shown(panel)));
        self.live.common_panels.insert(made).clone()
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

fn fingerprint(panel: &Panel) -> u64 {
    foldhash::quality::FixedState::default().hash_one(panel)
}

fn shown(panel: Panel) -> Arc<Shown> {
    Shown::new(View::Panel { panel: Box::new(panel) })
}
