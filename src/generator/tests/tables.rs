//! The weights, the DCs and the templates.

use std::collections::BTreeSet;

use super::super::ingredients::{PuzzleForm, RoomKind};
use super::super::puzzle::PuzzleSite;
use super::*;
use crate::content::format::{Archetype, Category, Room};

#[test]
fn a_weight_is_the_rooms_plus_the_biomes_and_never_negative() {
    // Mechanical, Environmental, Logic, Combination, Ritual, Hardware, Security, Obstruction.
    for (room, biome, weights) in [
        (RoomKind::EntryHall, Biome::Roots, [50, 20, 20, 10, 0, 30, 20, 40]),
        (RoomKind::Corridor, Biome::Muspelheim, [25, 70, 0, 5, 15, 15, 20, 30]),
        (RoomKind::Chamber, Biome::Niflheim, [40, 60, 40, 15, 15, 10, 10, 10]),
        (RoomKind::Vault, Biome::Alfheim, [0, 15, 45, 35, 55, 5, 40, 10]),
        (RoomKind::Workshop, Biome::Jotunheim, [80, 20, 40, 10, 25, 30, 10, 10]),
    ] {
        assert_eq!(INGREDIENTS.balance.category_weights(room, biome), weights);
    }
}

#[test]
fn categories_come_up_as_often_as_their_weights_say() {
    const DRAWS: u32 = 1500;
    for (kind, biome) in
        [(RoomKind::Corridor, Biome::Muspelheim), (RoomKind::Vault, Biome::Alfheim)]
    {
        let mut draft = Draft::new(Dice::new(7), 1, biome);
        for room in 0..DRAWS as usize {
            draft.pack.rooms.push(Room::default());
            draft.rooms.push(draft::RoomDraft::new(kind));
            puzzle::add_puzzle(
                &mut draft,
                PuzzleForm::Spiral,
                PuzzleSite::before(room, String::new()),
            );
        }
        let weights = INGREDIENTS.balance.category_weights(kind, biome);
        for (&category, weight) in Category::ALL.iter().zip(&weights) {
            let drawn = draft.pack.puzzles.iter().filter(|p| p.category == Some(category)).count();
            let (drawn, due) = (drawn as u32, DRAWS * weight / weights.iter().sum::<u32>());
            assert!(drawn.abs_diff(due) <= 3 * due.isqrt(), "{category}: {drawn}, not {due}");
        }
    }
}

#[test]
fn dcs_keep_to_their_tier() {
    let tiers = [
        [2..=3, 2..=3, 1..=2],
        [3..=4, 3..=4, 2..=3],
        [4..=5, 4..=5, 3..=4],
        [5..=5, 5..=6, 4..=5],
        [5..=5, 6..=6, 5..=5],
    ];
    for (pack, [primary, alternative, bypass]) in SAMPLE.iter().zip(tiers.iter().cycle()) {
        let lists = pack.puzzles.iter().map(|puzzle| &puzzle.solutions);
        for approaches in lists.chain(pack.riddle_npcs.iter().map(|keeper| &keeper.solutions)) {
            assert!(primary.contains(&approaches[0].dc));
            for other in &approaches[1..] {
                let range = if other.archetype == Archetype::Bypass { bypass } else { alternative };
                assert!(range.contains(&other.dc), "{other:?}");
            }
        }
    }
}

#[test]
fn every_template_category_and_barrier_is_used() {
    let puzzles = || SAMPLE.iter().chain([&*LARGE]).flat_map(|pack| &pack.puzzles);
    let keepers = LARGE.riddle_npcs.iter().flat_map(|keeper| &keeper.solutions);
    let approaches = puzzles().flat_map(|puzzle| &puzzle.solutions).chain(keepers);
    let used: BTreeSet<_> = approaches.map(|approach| approach.solution_id.as_str()).collect();
    let promised = "force_open push_aside break_through pick_lock manipulate squeeze_through \
        disarm analyze_pattern find_weakness hack_terminal find_alternate wire_bypass \
        improvise_lever bridge_gap wedge_open";
    let written =
        INGREDIENTS.templates.iter().map(|template| template.approach.solution_id.as_str());
    for id in promised.split(' ').chain(written) {
        assert!(used.contains(id), "{id} is never used");
    }
    // A chamber in Niflheim can have any category.
    let mut draft = Draft::new(Dice::new(7), 1, Biome::Niflheim);
    for (room, &form) in PuzzleForm::MECHANISMS.iter().cycle().take(1500).enumerate() {
        draft.pack.rooms.push(Room::default());
        draft.rooms.push(draft::RoomDraft::new(RoomKind::Chamber));
        puzzle::add_puzzle(&mut draft, form, PuzzleSite::before(room, String::new()));
    }
    for category in Category::ALL {
        for barrier in &INGREDIENTS.barriers[category] {
            let mut uses = draft.pack.puzzles.iter().filter(|puzzle| puzzle.name == barrier.name);
            let due = Some(*category).filter(|_| !barrier.not_in.contains(&Biome::Niflheim));
            assert_eq!(uses.next().and_then(|p| p.category), due, "{}", barrier.name);
        }
    }
}

#[test]
fn every_category_has_a_subtype_for_every_mechanism() {
    for (category, barriers) in &INGREDIENTS.barriers {
        for form in PuzzleForm::MECHANISMS {
            assert!(barriers.iter().any(|b| b.forms.contains(form)), "{category} {form:?}");
        }
    }
}
