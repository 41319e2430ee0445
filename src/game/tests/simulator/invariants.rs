//! What must hold after every step.

use std::collections::{BTreeMap, BTreeSet};

use super::super::Screen;
use super::NAMES;
use crate::game::state::{Items, Way};
use crate::game::{RoomState, Table};
use crate::rules::Id;

#[derive(Default)]
pub struct Auditor {
    solved: BTreeSet<Id>,
    /// How many of each item are gone from the delve.
    spent: BTreeMap<Id, i64>,
    /// Legend as each player was told of it.
    told: BTreeMap<&'static str, u64>,
    /// All that anyone has seen since the last full inspection.
    transcript: String,
}

impl Auditor {
    /// `caught_up` says that the coordinator has heard everything.
    pub fn inspect(&mut self, table: &mut Table, caught_up: bool) {
        for name in NAMES {
            let screen = Screen::of(&table.seen(name)).0;
            let awards = screen.lines().filter_map(|line| {
                line.strip_prefix("[+")?.split_once(" Legend]")?.0.parse::<u64>().ok()
            });
            *self.told.entry(name).or_default() += awards.sum::<u64>();
            self.transcript += &screen;
        }
        if caught_up {
            self.stored_is_live(table);
            self.solved_stays_solved(table);
            self.items_are_accounted_for(table);
            self.legend_is_as_told(table);
            self.transcript.clear();
        }
    }

    fn stored_is_live(&self, table: &Table) {
        let stored = table.disk.open_delve(&table.dungeon);
        assert_eq!(stored.shared().ledger, table.delve.shared().ledger);
        assert_eq!(stored.shared().wardens, table.delve.shared().wardens);
        for (id, room) in &table.rooms {
            assert_eq!(room.live.shared.ledger, stored.shared().ledger, "{id}'s ledger");
            assert_eq!(room.live.state, stored_room(table, id), "{id}");
            for (&who, player) in &room.live.players {
                assert_eq!(Some(&player.member), table.disk.member(who).as_ref());
                assert_eq!(player.character, table.disk.character(who));
                assert_eq!(player.room(), id);
            }
        }
    }

    fn solved_stays_solved(&mut self, table: &Table) {
        let solved: BTreeSet<_> =
            table.delve.shared().ledger.world.solved.keys().cloned().collect();
        assert!(solved.is_superset(&self.solved));
        self.solved = solved;
    }

    /// The pack, spawns and rewards make items. They go only when someone is told of their use.
    fn items_are_accounted_for(&mut self, table: &Table) {
        let (dungeon, world) = (&table.dungeon, &table.delve.shared().ledger.world);
        let members: Vec<_> =
            NAMES.iter().filter_map(|name| table.disk.member(Table::id(name))).collect();
        let (mut made, mut found, mut paid) = (Items::default(), Items::default(), Vec::new());
        for room in dungeon.rooms.values() {
            let state = stored_room(table, &room.id);
            room.items.iter().for_each(|stack| made.add(&stack.id, stack.amount()));
            state
                .spawned
                .iter()
                .map(|name| &world.spawns[&room.id][name])
                .for_each(|(item, amount)| made.add(item, *amount));
            state.floor.iter().for_each(|(item, amount)| found.add(item, amount));
            for puzzle in dungeon
                .puzzles_in(room)
                .filter(|puzzle| state.puzzles.get(&puzzle.def.id).is_some_and(|state| state.paid))
            {
                let way = &world.solve_of(&puzzle.def.id).unwrap().way;
                let spoiled =
                    matches!(way, Way::Approach(id) if puzzle.approach(id).unwrap().spoils_loot);
                paid.extend(puzzle.def.reward_id.iter().filter(|_| !spoiled));
            }
        }
        for member in &members {
            member.items.iter().for_each(|(item, amount)| found.add(item, amount));
            paid.extend(member.paid.iter().flat_map(|whole| &dungeon.multi_parts[whole].reward_id));
        }
        paid.into_iter()
            .flat_map(|id| &dungeon.rewards[id].items)
            .for_each(|stack| made.add(&stack.id, stack.amount()));
        let by_chance: BTreeSet<_> = dungeon
            .loot_tables
            .values()
            .flat_map(|table| &table.entries)
            .flat_map(|entry| &entry.item_id)
            .collect();
        for item in dungeon
            .items
            .values()
            .filter(|item| !dungeon.is_key(&item.id) && !by_chance.contains(&item.id))
        {
            let spent = i64::from(made.count(&item.id)) - i64::from(found.count(&item.id));
            let before = self.spent.insert(item.id.clone(), spent).unwrap_or(0);
            let tells_of_use = |line: &str| {
                line.contains(&item.name)
                    && ["Used up", "You use", "You repair", "You insulate"]
                        .iter()
                        .any(|how| line.contains(how))
            };
            assert!(spent >= before, "{} was made from nothing:\n{}", item.id, self.transcript);
            assert!(
                spent == before || self.transcript.lines().any(tells_of_use),
                "{} was lost:\n{}",
                item.id,
                self.transcript
            );
        }
    }

    /// The store itself refuses a second award for one puzzle.
    fn legend_is_as_told(&self, table: &Table) {
        for (name, told) in self
            .told
            .iter()
            .filter(|(name, _)| table.disk.characters.contains_key(&Table::id(name)))
        {
            assert_eq!(table.disk.character(Table::id(name)).legend, *told, "{name}");
        }
    }
}

/// A room as it would open now.
fn stored_room(table: &Table, id: &Id) -> RoomState {
    crate::game::Room::new(
        table.dungeon.clone(),
        table.tuning.clone(),
        id,
        table.disk.room(id),
        Default::default(),
    )
    .live
    .state
}
