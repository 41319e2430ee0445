//! What must hold after every step.

use std::collections::{BTreeMap, BTreeSet};

use super::super::Screen;
use super::announced::Announced;
use super::panels::Panels;
use super::{NAMES, PANELS};
use crate::game::state::{Items, Way};
use crate::game::{Arrival, Now, Room, RoomInput, Shared};
use crate::rules::Id;
use crate::rules::dice::Dice;
use crate::scheduler::table::Table;

#[derive(Default)]
pub struct Auditor {
    panels: [Panels; NAMES.len()],
    announced: Announced,
    /// How many of each item are gone from the delve.
    spent: BTreeMap<Id, i64>,
    /// Legend as each player was told of it.
    legend: [u64; NAMES.len()],
    /// All that anyone has seen since the last full inspection.
    transcript: String,
    /// As they stood at the last full inspection.
    untold_commits: u32,
}

impl Auditor {
    pub fn panels(&self, name: &str) -> &Panels {
        &self.panels[NAMES.iter().position(|known| *known == name).unwrap()]
    }

    /// Takes in what everyone has been shown.
    pub fn watch(&mut self, table: &mut Table) {
        for (number, name) in NAMES.into_iter().enumerate() {
            let views = table.seen(name);
            let screen = Screen::of(&views).0;
            let awards = screen.lines().filter_map(|line| {
                line.strip_prefix("[+")?.split_once(" Legend]")?.0.parse::<u64>().ok()
            });
            self.legend[number] += awards.sum::<u64>();
            self.transcript += &screen;
            for view in views {
                self.announced.note(&view);
                self.panels[number].update(view);
            }
        }
    }

    /// Returns what is stored.
    pub fn check_announced(&mut self, table: &mut Table) -> Shared {
        self.watch(table);
        let stored = table.stored();
        self.announced.assert_stored(&table.world, &stored.ledger);
        stored
    }

    /// Some things hold only while nothing is under way. Returns whether those were checked too.
    pub fn inspect(&mut self, table: &mut Table) -> bool {
        let stored = self.check_announced(table);
        let is_at_rest = table.transit.parcels.is_empty()
            && table.coordinator.as_ref().is_none_or(|coordinator| coordinator.is_playing());
        let was_all_told = is_at_rest && self.untold_commits == table.untold_commits;
        self.legend_is_as_told(table, is_at_rest, was_all_told);
        if is_at_rest {
            self.stored_is_live(table, &stored);
            self.items_are_accounted_for(table, &stored, was_all_told);
            self.transcript.clear();
            self.untold_commits = table.untold_commits;
        }
        is_at_rest
    }

    /// Each player sees what they would see in a room made afresh from the store.
    fn stored_is_live(&self, table: &Table, stored: &Shared) {
        let Some(coordinator) = &table.coordinator else { return };
        let live = coordinator.shared();
        assert_eq!((&stored.ledger, &stored.wardens), (&live.ledger, &live.wardens));
        let now = Now { turn: coordinator.turn(table.now.steady), millis: table.now.millis };
        for name in NAMES.into_iter().filter(|name| table.is_visiting(Table::id(name))) {
            assert!(table.is_ready(Table::id(name)), "{name} is left waiting");
            let player = table.disk.player(&table.world, Table::id(name), PANELS);
            let arrival = RoomInput::Arrive { player, how: Arrival::Resumed };
            let outcome = stored_room(table, &table.room_of(name), live).handle(
                arrival,
                now,
                &mut Dice::new(0),
            );
            // Otherwise a timer has run out, which the live room holds off after a failure.
            if outcome.changes.is_empty() {
                let mut afresh = Panels::default();
                outcome
                    .messages
                    .iter()
                    .for_each(|message| afresh.update(message.view.view.clone()));
                assert_eq!(self.panels(name).lasting(), afresh.lasting(), "{name}");
            }
        }
    }

    /// The pack, spawns and rewards make items. They go only when someone is told of their use.
    fn items_are_accounted_for(&mut self, table: &Table, stored: &Shared, was_all_told: bool) {
        let (dungeon, progress) = (&table.world.dungeon, &stored.ledger.progress);
        let members: Vec<_> =
            NAMES.iter().filter_map(|name| table.disk.member(Table::id(name))).collect();
        let (mut made, mut found, mut paid) = (Items::default(), Items::default(), Vec::new());
        for room in dungeon.rooms.values() {
            let state = table.disk.room(&room.id);
            let laid_out = room.items.iter().filter(|_| state.stocked);
            laid_out.for_each(|stack| made.add(&stack.id, stack.amount()));
            state
                .spawned
                .iter()
                .map(|name| &progress.spawns[&room.id][name])
                .for_each(|(item, amount)| made.add(item, *amount));
            state.floor.iter().for_each(|(item, amount)| found.add(item, amount));
            for puzzle in dungeon
                .puzzles_in(room)
                .filter(|puzzle| state.puzzles.get(&puzzle.def.id).is_some_and(|state| state.paid))
            {
                let way = &progress.solve_of(&puzzle.def.id).unwrap().way;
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
                spent == before || !was_all_told || self.transcript.lines().any(tells_of_use),
                "{} was lost:\n{}",
                item.id,
                self.transcript
            );
        }
    }

    /// The disk itself refuses a second award for one puzzle.
    fn legend_is_as_told(&mut self, table: &Table, is_at_rest: bool, was_all_told: bool) {
        for (name, told) in NAMES.into_iter().zip(&mut self.legend) {
            let stored = table.disk.character(Table::id(name)).legend;
            assert!(stored >= *told, "{name}'s Legend was announced, and is not stored");
            assert!(stored == *told || !was_all_told, "{name} was paid and not told");
            if is_at_rest {
                *told = stored;
            }
        }
    }
}

fn stored_room(table: &Table, id: &Id, shared: &Shared) -> Room {
    Room::new(table.world.clone(), table.tuning.clone(), id, table.disk.room(id), shared.clone())
}
