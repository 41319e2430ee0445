//! What solving a puzzle pays, and what it changes.

use super::pack_struct;
use crate::rules::Id;
use crate::rules::dice::Formula;
use crate::rules::spelling::spelled_enum;

pack_struct! {
    /// Some of one item. A bare item id stands for `{"id": id}`.
    #[derive(Default)]
    Stack {
        id: Id,
        ..
        /// Default: 1.
        #[schemars(range(min = 1, max = 10_000))]
        quantity: Option<u32>,
    }
}

impl Stack {
    pub fn amount(&self) -> u32 {
        self.quantity.unwrap_or(1)
    }
}

pack_struct! {
    #[derive(Default)]
    Reward {
        id: Id,
        ..
        /// For everyone in the delve. Default: 25.
        #[schemars(range(min = 0, max = 100_000))]
        legend: Option<u32>,
        items: Vec<Stack>,
        /// Coins, as a number or as dice.
        currency: Option<Formula>,
        loot_table_id: Option<Id>,
    }
}

pack_struct! {
    #[derive(Default)]
    LootTable {
        id: Id,
        entries: Vec<LootEntry>,
        ..
        /// How many entries are drawn. Default: 1.
        #[schemars(range(min = 1, max = 100))]
        rolls: Option<u32>,
    }
}

pack_struct! {
    /// One thing that a loot table may give. With no item and no currency, it gives nothing.
    #[derive(Default)]
    LootEntry {
        ..
        item_id: Option<Id>,
        quantity: Option<Formula>,
        currency: Option<Formula>,
        /// Default: 1.
        #[schemars(range(min = 0, max = 1_000_000))]
        weight: Option<u32>,
    }
}

pack_struct! {
    /// A lasting change, in this room or another. Nothing undoes one.
    Effect {
        r#type: EffectType,
        ..
        target_id: Id,
        /// Told to the room where it was caused, and to the room where it happens.
        description: String,
        /// Where SpawnItem puts it. Default: where the effect was caused.
        room_id: Option<Id>,
        /// How many SpawnItem makes. Default: 1.
        #[schemars(range(min = 1, max = 10_000))]
        quantity: Option<u32>,
    }
}

spelled_enum! {
    EffectType, "an effect type" {
        /// Unlocks and opens a door or a container, revealing it if it was hidden.
        OpenDoor = "OpenDoor" | "Open" | "UnlockDoor" | "OpenContainer",
        /// Brings a hidden object to light.
        RevealSecret = "RevealSecret" | "Reveal",
        DisableTrap = "DisableTrap",
        DisableHazard = "DisableHazard",
        SpawnItem = "SpawnItem",
        /// Only tells its description.
        Message = "Message",
        /// Puts an item in the party pack.
        GiveItem = "GiveItem",
        /// Uses an item up.
        TakeItem = "TakeItem" | "RemoveItem",
        SolvePuzzle = "SolvePuzzle",
    }
}
