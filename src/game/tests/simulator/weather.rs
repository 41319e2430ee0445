//! How the disk and the mail behave, for a spell.

use crate::rules::dice::Dice;
use crate::scheduler::table::{Actor, Mishap, Table};

const MISHAPS: [Mishap; 3] = [Mishap::Fails, Mishap::FailsAfterApplying, Mishap::Dawdles];

#[derive(Default)]
pub struct Weather {
    /// The share of deliveries that meet a mishap, in hundredths.
    mishaps: usize,
    /// Nothing reaches it until the weather changes.
    stalled: Option<Actor>,
}

impl Weather {
    /// A spell lasts about twelve steps.
    pub fn change(&mut self, table: &mut Table, chance: &mut Dice) {
        if chance.below(12) > 0 {
            return;
        }
        table.is_disk_locked = chance.below(12) == 0;
        self.mishaps = *chance.pick(&[0, 0, 10, 25, 60]).unwrap();
        let name = chance.pick(&super::NAMES).unwrap();
        self.stalled = match chance.below(12) {
            0 | 1 => Some(Actor::Coordinator),
            2 => Some(Actor::Room(table.room_of(name))),
            3 => Some(Actor::Session(Table::id(name))),
            4 => Some(Actor::Store),
            _ => None,
        };
    }

    /// Delivers some of what is in transit, in any order that a driver is allowed.
    pub fn deliver(&self, table: &mut Table, chance: &mut Dice) {
        for _ in 0..chance.below(30) {
            let parcels = table.transit.parcels.iter().enumerate();
            let moving = parcels.filter(|(_, parcel)| Some(&parcel.to) != self.stalled.as_ref());
            let places: Vec<_> = moving.map(|(place, _)| place).collect();
            let Some(&place) = chance.pick(&places) else { return };
            let mishap =
                chance.pick(&MISHAPS).copied().filter(|_| chance.below(100) < self.mishaps);
            table.deliver(place, mishap);
        }
    }
}
