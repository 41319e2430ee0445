//! What a dungeon asks of a party: insight, crews, little busywork, and something new each time.

use std::collections::BTreeSet;

use super::super::lore::LORE;
use super::*;
use crate::content::format::PuzzleDef;
use crate::mechanisms::Kind;

/// The name of its kind, if its nudge is an insight's.
fn insight(puzzle: &PuzzleDef) -> Option<&'static str> {
    let begins = |hint: usize, text: &str| {
        puzzle
            .hints
            .get(hint)
            .is_some_and(|it| it.text.starts_with(text.split('{').next().unwrap()))
    };
    let fits =
        |scene: &super::super::lore::Scene| begins(0, &scene.nudge) && begins(1, &scene.method);
    let kind = LORE.kinds.iter().find(|kind| kind.scenes.iter().any(fits)).map(|kind| &*kind.name);
    kind.or(LORE.finales.iter().any(fits).then_some("finale"))
}

fn from_tier_two() -> impl Iterator<Item = Pack> {
    let sizes = (5..=45).map(|rooms| pack(rooms * 5 + 1 + rooms % 4, rooms));
    SAMPLE.iter().filter(|pack| !pack.dungeon.description.contains("tier 1")).cloned().chain(sizes)
}

#[test]
fn a_third_of_the_puzzles_are_insights_and_a_quarter_of_the_way_is_for_a_crew() {
    for pack in from_tier_two().chain([LARGE.clone()]) {
        let (name, all) = (&pack.dungeon.description, pack.puzzles.len() + pack.riddle_npcs.len());
        let insights = pack.puzzles.iter().filter_map(insight).count();
        assert!(3 * insights >= all, "{name}: {insights} of {all}");
        let on_the_way: Vec<_> = pack.puzzles.iter().filter_map(|it| it.r#type).collect();
        let crews = on_the_way.iter().filter(|kind| kind.is_crew()).count();
        assert!(4 * crews >= on_the_way.len(), "{name}: {crews} of {}", on_the_way.len());
    }
}

#[test]
fn a_dungeon_develops_a_few_kinds_and_ends_in_a_meta_puzzle() {
    for pack in SAMPLE.iter() {
        let kinds: Vec<_> = pack.puzzles.iter().filter_map(insight).collect();
        assert_eq!(kinds.last(), Some(&"finale"));
        assert!(kinds.len() == 7 && BTreeSet::from_iter(&kinds).len() <= 5, "{kinds:?}");
        let finale = pack.puzzles.iter().rfind(|it| insight(it).is_some()).unwrap();
        let code = |it: &PuzzleDef| it.combination_data.as_ref().unwrap().solution.clone();
        let recalled =
            pack.interactions.iter().filter_map(|it| Some((it, it.on.after.as_ref()?.ids()[0])));
        let earlier: Vec<_> = recalled
            .map(|(told, id)| {
                let answer = code(pack.puzzles.iter().find(|it| it.id == *id).unwrap());
                assert!(told.text.contains(&answer) && finale.clues.ids().contains(&&told.id));
                answer
            })
            .collect();
        assert!(
            earlier.len() >= 3
                && code(finale)
                    .chars()
                    .zip(&earlier)
                    .all(|(symbol, answer)| answer.contains(symbol))
        );
    }
}

#[test]
fn every_kind_comes_up_and_busywork_is_rare() {
    let puzzles: Vec<_> = SAMPLE.iter().chain([&*LARGE]).flat_map(|pack| &pack.puzzles).collect();
    assert_eq!(
        BTreeSet::from_iter(puzzles.iter().filter_map(|it| insight(it))).len(),
        LORE.kinds.len() + 1
    );
    let kinds: Vec<_> = puzzles.iter().filter_map(|it| it.r#type).collect();
    assert!(Kind::ALL.iter().all(|kind| kinds.contains(kind) || *kind == Kind::Sums));
    let busywork = kinds
        .iter()
        .filter(|kind| matches!(kind, Kind::Arrow | Kind::Spiral | Kind::Jigsaw))
        .count();
    assert!(busywork * 30 < kinds.len(), "{busywork} of {}", kinds.len());
}

#[test]
fn no_clue_names_its_lock() {
    for pack in SAMPLE.iter() {
        let texts = pack
            .objects
            .iter()
            .filter_map(|it| it.text.as_ref())
            .chain(pack.interactions.iter().map(|it| &it.text));
        for text in texts {
            assert!(
                !text.contains("part 1 of")
                    && !pack.puzzles.iter().any(|it| text.contains(&it.name)),
                "{text}"
            );
        }
    }
}

/// For each pair of 20-room dungeons in one biome, the per cent of `parts` that they share.
fn shares(parts: impl Fn(&Pack) -> BTreeSet<String>) -> Vec<usize> {
    let mut shares = Vec::new();
    for &biome in Biome::ALL {
        let made = |seed: u32| recipe(&format!("s{seed}"), 20, 2 + seed % 2, Some(biome));
        let sets: Vec<_> =
            (0..12).map(|seed| parts(&generate_pack(&made(seed)).unwrap())).collect();
        for (nth, one) in sets.iter().enumerate() {
            let share = |other| 100 * one.intersection(other).count() / one.len();
            shares.extend(sets[..nth].iter().map(share));
        }
    }
    shares
}

#[test]
fn two_dungeons_of_one_biome_share_at_most_a_third() {
    let descriptions = shares(|pack| pack.rooms.iter().map(|it| it.description.clone()).collect());
    let names = shares(|pack| {
        let keepers = pack.riddle_npcs.iter().map(|it| it.name.clone());
        pack.puzzles.iter().map(|it| it.name.clone()).chain(keepers).collect()
    });
    for (what, shares) in [("descriptions", descriptions), ("names", names)] {
        let over: Vec<_> = shares.iter().filter(|&&share| share > 33).collect();
        // Seeds are independent, so nothing can rule out an unlucky pair.
        assert!(over.len() * 50 <= shares.len(), "{what}: {over:?} among {} pairs", shares.len());
        let mean = shares.iter().sum::<usize>() / shares.len();
        assert!(mean <= 20, "{what}: {mean}%");
        println!("{what}: {mean}% on average, and {} of {} over", over.len(), shares.len());
    }
}
