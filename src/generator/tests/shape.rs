//! The map, and what stands where.

use std::collections::{BTreeMap, BTreeSet};

use super::*;
use crate::content::Dungeon;
use crate::content::format::{Exit, ObjectType};

#[test]
fn rooms_sit_on_a_grid_with_two_way_exits_and_loops() {
    for (pack, rooms) in
        (5..=40).map(|rooms| (pack(rooms, rooms), rooms)).chain([(LARGE.clone(), 600)])
    {
        let dungeon = Dungeon::new(pack);
        let mut places = BTreeMap::from([(&dungeon.header.start, [0; 3])]);
        let mut unseen = vec![&dungeon.header.start];
        while let Some(id) = unseen.pop() {
            for (direction, exit) in &dungeon.rooms[id].exits {
                assert_eq!(dungeon.rooms[&exit.to].exits[&direction.opposite()].to, *id);
                let at: [i32; 3] = std::array::from_fn(|n| places[id][n] + direction.offset()[n]);
                match places.insert(&exit.to, at) {
                    Some(before) => assert_eq!(before, at),
                    None => unseen.push(&exit.to),
                }
            }
        }
        assert_eq!((places.len(), dungeon.rooms.len()), (rooms as usize, rooms as usize));
        assert_distinct(places.values());
        let ways = dungeon.rooms.values().map(|room| room.exits.len()).sum::<usize>() / 2;
        assert!(ways >= dungeon.rooms.len(), "a tree has no loop");
    }
}

#[test]
fn the_usual_dungeon_has_all_the_trimmings() {
    for pack in SAMPLE.iter() {
        let has = |kind| pack.objects.iter().any(|object| object.r#type == kind);
        assert!(has(ObjectType::Container) && has(ObjectType::Hold) && !pack.traps.is_empty());

        assert!(pack.rooms.iter().filter(|room| room.sanctuary).count() >= 2);
        assert!(pack.rooms.iter().all(|room| !room.details.is_empty()));
        let [finale] = &pack.multi_part_puzzles[..] else { panic!("one finale") };
        assert_eq!(finale.component_puzzle_ids.len(), 3);
        let exits = pack.rooms.iter().flat_map(|room| room.exits.values());
        let gate_to = |room: &String| exits.clone().find(|exit| exit.to == *room)?.gate.clone();
        assert_eq!(gate_to(&pack.rooms[18].id), Some(finale.id.clone().into()));
        assert_eq!(gate_to(&pack.dungeon.goal), Some("last-deed".to_owned().into()));
        let approaches = pack.puzzles.iter().flat_map(|puzzle| &puzzle.solutions);
        for (material, _) in approaches.flat_map(|approach| approach.materials()) {
            let mut lying = pack.rooms.iter().flat_map(|room| &room.items);
            assert!(lying.any(|stack| stack.id == *material), "no {material} to be found");
        }
    }
    assert!(!LARGE.hazards.is_empty());
    assert!(LARGE.objects.iter().any(|object| object.split_clue_for.is_some()));
}

/// The unsolved mechanisms whose rooms and clues can be reached. Doors are taken to be shut.
fn open_puzzles<'a>(dungeon: &'a Dungeon, solved: &BTreeSet<&'a String>) -> Vec<&'a String> {
    let passes = |exit: &&Exit| {
        exit.door.is_none()
            && exit.gate.iter().flat_map(|it| it.ids()).all(|id| solved.contains(id))
    };
    let (mut reached, mut unseen) = (BTreeSet::new(), vec![&dungeon.header.start]);
    while let Some(id) = unseen.pop() {
        if reached.insert(id) {
            unseen.extend(dungeon.rooms[id].exits.values().filter(passes).map(|exit| &exit.to));
        }
    }
    let open = dungeon.puzzles.values().filter(|puzzle| {
        let homes = |clue: &'a String| match dungeon.interactions.get(clue) {
            Some(told) => dungeon.sites(told),
            None if dungeon.rooms.contains_key(clue) => std::slice::from_ref(clue),
            None => dungeon.homes(clue),
        };
        let clue_rooms = puzzle.def.clues.ids().into_iter().flat_map(homes);
        puzzle.mechanism.is_some()
            && !solved.contains(&puzzle.def.id)
            && puzzle.def.prerequisite_puzzle_id.iter().all(|id| solved.contains(id))
            && clue_rooms.chain(&puzzle.room).all(|room| reached.contains(room))
    });
    open.map(|puzzle| &puzzle.def.id).collect()
}

#[test]
fn each_zone_opens_with_two_or_three_puzzles() {
    for pack in SAMPLE.iter().take(12).filter(|pack| !pack.dungeon.description.contains("tier 1")) {
        let dungeon = Dungeon::new(pack.clone());
        let mut solved = BTreeSet::new();
        let mut counts = Vec::new();
        // Puzzles are listed zone by zone, each zone's gate after its tasks.
        let mechanisms = dungeon
            .puzzles
            .values()
            .map(|it| &it.def)
            .filter(|it| it.r#type.is_some() && it.riddle_id.is_none());
        for gate in mechanisms.skip(3).step_by(4) {
            counts.push(open_puzzles(&dungeon, &solved).len());
            while !solved.contains(&gate.id) {
                let open = open_puzzles(&dungeon, &solved);
                solved.insert(open.iter().find(|id| ***id != gate.id).copied().unwrap_or(open[0]));
            }
        }
        assert!(counts.len() == 3 && counts.iter().all(|n| (2..=3).contains(n)), "{counts:?}");
    }
}
