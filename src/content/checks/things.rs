//! Items, rewards, objects, traps, hazards and effects.

use super::Checker;
use crate::content::format::{Effect, EffectType, LootTable, Object, ObjectType, Stack, Trap};
use crate::content::report::{Place, Section};

impl Checker<'_> {
    pub(super) fn things(&mut self) {
        let dungeon = self.dungeon;
        for item in dungeon.items.values() {
            self.named(&Section::Item.at(&item.id), &item.name);
        }
        for reward in dungeon.rewards.values() {
            let entry = Section::Reward.at(&reward.id);
            self.stacks(&entry, "items", &reward.items);
            self.refer_if(&entry, "lootTableId", &reward.loot_table_id, &[Section::LootTable]);
        }
        dungeon.loot_tables.values().for_each(|table| self.loot_table(table));
        dungeon.objects.values().for_each(|object| self.object(object));
        dungeon.traps.values().for_each(|trap| self.trap(trap));
        for hazard in dungeon.hazards.values() {
            self.fixed(&Section::Hazard.at(&hazard.id), &hazard.name);
        }
    }

    pub(super) fn stacks(&mut self, owner: &Place, field: &str, stacks: &[Stack]) {
        for (index, stack) in stacks.iter().enumerate() {
            self.refer(&owner.nth(field, index).field("id"), &stack.id, &[Section::Item]);
        }
    }

    pub(super) fn effects(&mut self, owner: &Place, field: &str, effects: &[Effect]) {
        for (index, effect) in effects.iter().enumerate() {
            let place = owner.nth(field, index);
            self.refer_if(&place, "roomId", &effect.room_id, &[Section::Room]);
            let wanted: &[Section] = match effect.r#type {
                _ if self.report.is_faulty(&place.field("type")) => continue,
                EffectType::OpenDoor | EffectType::RevealSecret => &[Section::Object],
                EffectType::DisableTrap => &[Section::Trap],
                EffectType::DisableHazard => &[Section::Hazard],
                EffectType::SpawnItem | EffectType::GiveItem | EffectType::TakeItem => {
                    &[Section::Item]
                }
                EffectType::SolvePuzzle => &[Section::Puzzle, Section::Keeper],
                EffectType::Message => continue,
            };
            if effect.target_id.is_empty() {
                let noun = wanted[0].noun();
                let message = format!("{} needs the id of the {noun} to act on", effect.r#type);
                self.report.error(&place.field("targetId"), message);
            } else {
                self.refer(&place.field("targetId"), &effect.target_id, wanted);
            }
        }
    }

    fn loot_table(&mut self, table: &LootTable) {
        let entry = Section::LootTable.at(&table.id);
        for (index, loot) in table.entries.iter().enumerate() {
            self.refer_if(&entry.nth("entries", index), "itemId", &loot.item_id, &[Section::Item]);
        }
        if table.entries.iter().all(|loot| loot.weight == Some(0)) {
            let message = "nothing can be drawn; add an entry whose `weight` is above 0";
            self.report.error(&entry.field("entries"), message);
        }
    }

    fn fixed(&mut self, entry: &Place, name: &str) {
        self.named(entry, name);
        if self.dungeon.homes(&entry.id).is_empty() {
            self.in_no_room(entry, entry.section.key());
        }
    }

    fn object(&mut self, object: &Object) {
        let entry = Section::Object.at(&object.id);
        self.fixed(&entry, &object.name);
        self.refer_if(&entry, "key", &object.key, &[Section::Item]);
        let puzzles = [Section::Puzzle, Section::Keeper];
        self.refer_if(&entry, "splitClueFor", &object.split_clue_for, &puzzles);
        self.stacks(&entry, "contents", &object.contents);
        self.effects(&entry, "effects", &object.effects);
        self.passages(&entry, "greetings", &object.greetings);
        if self.report.is_faulty(&entry.field("type")) {
            return;
        }
        let kind = object.r#type;
        let (inert, workable) = (kind.is_inert(), "Lever, Button, Door, Container or Hold");
        let idle = [
            ("key", object.key.is_some() && inert, workable),
            ("locked", object.locked && inert, workable),
            ("contents", !object.contents.is_empty() && inert, "Container"),
            ("effects", !object.effects.is_empty() && inert, workable),
            (
                "greetingMessage",
                object.greeting_message.is_some() && kind != ObjectType::Person,
                "Person",
            ),
            ("greetings", !object.greetings.is_empty() && kind != ObjectType::Person, "Person"),
            ("narrated", object.narrated && kind != ObjectType::Person, "Person"),
        ];
        if !object.until.is_empty() && kind != ObjectType::Person {
            let message =
                "only a Person can leave; delete this, and describe what became of it in `changes`";
            self.report.error(&entry.field("until"), message);
        }
        for (field, _, types) in idle.into_iter().filter(|(_, idle, _)| *idle) {
            let or = if field == "effects" { ", or move these to an interaction" } else { "" };
            let message = format!("this does nothing when `type` is {kind}; make it {types}{or}");
            self.report.warn(&entry.field(field), message);
        }
    }

    fn trap(&mut self, trap: &Trap) {
        let entry = Section::Trap.at(&trap.id);
        self.fixed(&entry, &trap.name);
        self.refer_if(&entry, "objectId", &trap.object_id, &[Section::Object]);
        let rooms = self.dungeon.homes(&trap.id).iter().filter_map(|id| self.dungeon.rooms.get(id));
        for room in rooms {
            if let Some(way) = trap.direction.filter(|way| !room.exits.contains_key(way)) {
                let message =
                    format!("room \"{}\" has no {way} exit; name one that it has", room.id);
                self.report.warn(&entry.field("direction"), message);
            }
        }
    }
}
