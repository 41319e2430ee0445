//! What a dungeon asks of a party: insight, crews, little busywork, and something new each time.

use std::collections::BTreeSet;

use super::super::lore::{LORE, Taking};
use super::*;
use crate::content::format::PuzzleDef;
use crate::mechanisms::Kind;

/// The name of its kind, if its nudge is an insight's.
fn insight(puzzle: &PuzzleDef) -> Option<&'static str> {
    let has = |hint: usize, text: &str| {
        puzzle.hints.get(hint).is_some_and(|it| it.text.contains(text.split('{').next().unwrap()))
    };
    let fits = |scene: &super::super::lore::Scene| has(0, &scene.nudge) && has(1, &scene.method);
    let kind = LORE.kinds.iter().find(|kind| kind.scenes.iter().any(fits)).map(|kind| &*kind.name);
    kind.or(LORE.finales.iter().any(|it| fits(&it.scene)).then_some("finale"))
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
fn a_dungeon_has_five_new_ideas_varies_one_and_repeats_no_crew_game() {
    for pack in SAMPLE.iter() {
        let kinds: Vec<_> = pack.puzzles.iter().filter_map(insight).collect();
        assert_eq!(kinds.last(), Some(&"finale"));
        assert_eq!((kinds.len(), BTreeSet::from_iter(&kinds).len()), (7, 6), "{kinds:?}");
        assert!(LORE.kinds.iter().any(|it| it.has_rule && kinds.contains(&&*it.name)));
        let crews = pack.puzzles.iter().filter_map(|it| it.r#type).filter(|it| it.is_crew());
        assert_distinct(crews.map(|it| it.to_string()));
    }
}

/// Each answer that the party is told for the finale, by its motif, in the order that `clue` has them.
fn recalled<'a>(pack: &'a Pack, clue: &'a str) -> Vec<(&'a str, &'a str)> {
    let told = pack.interactions.iter().filter_map(|told| {
        let lock = told.on.after.as_ref()?.ids()[0];
        let lock = pack.puzzles.iter().find(|it| it.id == *lock)?;
        let (motif, code) = (told.name.as_ref()?.split(' ').nth(1)?, code(lock));
        assert!(told.text.contains(code) && lock.description.contains(motif));
        Some((motif, code))
    });
    let told: Vec<_> = told.collect();
    let shown = clue.split(|it: char| !it.is_alphabetic()).map(|word| word.trim_end_matches('s'));
    shown.filter_map(|word| told.iter().find(|it| it.0 == word).copied()).collect()
}

fn code(lock: &PuzzleDef) -> &str {
    &lock.combination_data.as_ref().unwrap().solution
}

#[test]
fn the_finale_follows_from_its_clue_and_the_answers_in_the_journal() {
    let mut met = BTreeSet::new();
    for pack in from_tier_two() {
        let lock = pack.puzzles.iter().find(|it| insight(it) == Some("finale")).unwrap();
        let finale = LORE.finales.iter().find(|it| it.scene.nudge == lock.hints[0].text).unwrap();
        let id = lock.clues.ids()[0];
        let written = pack.objects.iter().find(|it| it.id == *id).and_then(|it| it.text.as_ref());
        let told = pack.interactions.iter().find(|it| it.id == *id).map(|it| &it.text);
        let clue = written.or(told).unwrap();
        let answers = recalled(&pack, clue);
        let codes = answers.iter().map(|it| it.1);
        let worked_out: String = match finale.taking {
            Taking::Sum => codes.map(|it| it.parse::<u32>().unwrap()).sum::<u32>().to_string(),
            Taking::Diagonal => codes.enumerate().map(|(nth, it)| &it[nth..=nth]).collect(),
            Taking::Absent => (codes.zip(clue.lines().skip(2)))
                .flat_map(|(code, table)| code.chars().filter(|&it| !table.contains(it)))
                .collect(),
            Taking::Count => {
                let place =
                    |word| ["one", "two", "three", "four"].iter().position(|&it| it == word);
                codes.zip(clue.split(' ').filter_map(place)).map(|(it, n)| &it[n..=n]).collect()
            }
        };
        assert_eq!(worked_out, code(lock), "{clue} {answers:?}");
        assert!(worked_out.len() >= 3);
        met.insert(&finale.scene.noun);
    }
    assert_eq!(met.len(), LORE.finales.len());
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
fn no_two_insights_have_one_code() {
    for seed in 0..60 {
        let pack = generate_pack(&recipe(&format!("s{seed}"), 20, 2 + seed % 4, None)).unwrap();
        let told = pack.interactions.iter().filter_map(|it| Some(it.on.after.as_ref()?.ids()[0]));
        let locks = told.filter_map(|id| pack.puzzles.iter().find(|it| it.id == *id));
        let codes: Vec<_> =
            locks.filter_map(|it| Some(&it.combination_data.as_ref()?.solution)).collect();
        assert!(
            codes.len() > 1 && BTreeSet::from_iter(&codes).len() == codes.len(),
            "{seed}: {codes:?}"
        );
    }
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
