mod lessons;
mod proof;
mod prose;
mod shape;
mod tables;

use std::sync::LazyLock;

use sha2::{Digest, Sha256};

use super::*;

fn recipe(seed: &str, rooms: u32, tier: u32, biome: Option<Biome>) -> Recipe {
    Recipe { seed: seed.to_owned(), rooms, tier, biome, identity: None }
}

/// Any 25 numbers in a row cover every tier in every biome.
fn numbered(number: u32, rooms: u32) -> Recipe {
    recipe(
        &format!("seed {number}"),
        rooms,
        number % 5 + 1,
        Some(Biome::ALL[number as usize / 5 % 5]),
    )
}

fn pack(number: u32, rooms: u32) -> Pack {
    generate_pack(&numbered(number, rooms)).unwrap()
}

/// Fifty dungeons of the usual size.
static SAMPLE: LazyLock<Vec<Pack>> = LazyLock::new(|| (0..50).map(|n| pack(n, 20)).collect());

/// Enough rooms to use up every name and epithet.
static LARGE: LazyLock<Pack> = LazyLock::new(|| pack(1, 600));

#[test]
fn a_recipe_always_makes_the_same_bytes() {
    let recipes = [
        recipe("ember", 20, 2, None),
        recipe("small", 5, 1, Some(Biome::Roots)),
        recipe("två ord", 33, 3, Some(Biome::Muspelheim)),
        recipe("42", 12, 4, Some(Biome::Niflheim)),
        recipe("glass", 20, 5, Some(Biome::Alfheim)),
        recipe("giants", 150, 2, Some(Biome::Jotunheim)),
    ];
    let line = |recipe: &Recipe| {
        let made = generate(recipe).unwrap();
        let hash: String =
            Sha256::digest(&made.canonical).iter().map(|b| format!("{b:02x}")).collect();
        format!("{}: {} {hash}", recipe.seed, made.world.dungeon.header.id)
    };
    insta::assert_snapshot!("goldens", recipes.iter().map(line).collect::<Vec<_>>().join("\n"));
}

#[test]
fn every_part_of_the_recipe_changes_the_id() {
    let roots = Some(Biome::Roots);
    let recipes = [
        recipe("a", 5, 1, roots),
        recipe("b", 5, 1, roots),
        recipe("a", 6, 1, roots),
        recipe("a", 5, 2, roots),
        recipe("a", 5, 1, Some(Biome::Alfheim)),
    ];
    let ids = recipes.map(|recipe| generate_pack(&recipe).unwrap().dungeon.id);
    assert_distinct(&ids);
    assert!(ids.iter().all(|id| id.len() == 10 && id.bytes().all(|c| c.is_ascii_lowercase())));
}

#[test]
fn the_ending_gives_an_open_seed() {
    let ending = generate_pack(&recipe("ember", 5, 1, None)).unwrap().dungeon.ending.unwrap();
    assert!(ending.ends_with("the seed \"ember\"."), "{ending}");
}

#[test]
fn a_secret_seed_leaves_no_trace() {
    let open = recipe("hunter2-secret", 8, 2, None);
    let word = generate_pack(&open).unwrap().dungeon.id;
    let identity = Some(("daily-1".to_owned(), "The Daily Delve".to_owned()));
    let made = generate(&Recipe { identity, ..open }).unwrap();
    let header = &made.world.dungeon.header;
    assert_eq!((&*header.id, &*header.name), ("daily-1", "The Daily Delve"));
    let text = made.canonical.to_lowercase();
    assert!(!text.contains("hunter2") && !text.contains(&word));
}

#[test]
fn a_recipe_out_of_range_says_what_to_change() {
    for (bad, says) in [
        (recipe(" ", 20, 2, None), "seed is empty"),
        (recipe(&"x".repeat(201), 20, 2, None), "at most 200 characters"),
        (recipe("a", 4, 2, None), "from 5 to 10000, not 4"),
        (recipe("a", u32::MAX, 2, None), "from 5 to 10000"),
        (recipe("a", 20, 0, None), "to 5, not 0"),
        (recipe("a", 20, 6, None), "to 5, not 6"),
    ] {
        let error = generate_pack(&bad).unwrap_err();
        assert!(error.contains(says), "{error}");
    }
}

#[track_caller]
fn assert_distinct<T: Ord + std::fmt::Debug>(values: impl IntoIterator<Item = T>) {
    let mut seen = std::collections::BTreeSet::new();
    for value in values {
        assert!(!seen.contains(&value), "{value:?} comes twice");
        seen.insert(value);
    }
}
