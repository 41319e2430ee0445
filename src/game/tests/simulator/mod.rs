//! Many players type at random while connections drop, writes fail and the server restarts.
//! Everything follows from a seed. For a long run, or to replay a failure:
//!
//! `RUNEHOLD_SEEDS=0..500 cargo test --lib simulator`

mod bots;
mod invariants;

use super::*;
use crate::forge::{self, Recipe};
use crate::game::Leaving;
use crate::rules::dice::Dice;

use invariants::Auditor;

const NAMES: [&str; 4] = ["Ada", "Bo", "Cy", "Di"];
const STEPS: usize = 500;

fn seeds() -> std::ops::Range<u64> {
    let Ok(range) = std::env::var("RUNEHOLD_SEEDS") else { return 0..3 };
    let (from, to) = range.split_once("..").expect("RUNEHOLD_SEEDS is a range such as 0..500");
    from.parse().unwrap()..to.parse().unwrap()
}

fn simulate(dungeon: Arc<Dungeon>, seed: u64) -> Table {
    println!("seed {seed}");
    let mut chance = Dice::new(!seed);
    let mut table = Table::new(dungeon, seed);
    let mut auditor = Auditor::default();
    let build_of = |name: &str| {
        Build::ALL[(seed as usize + name.len() + name.as_bytes()[0] as usize) % Build::ALL.len()]
    };
    for _ in 0..STEPS {
        let name = *chance.pick(&NAMES).unwrap();
        match chance.below(100) {
            _ if !table.is_online(name) => table.join(name, build_of(name)),
            0 | 1 => table.leave(name, Leaving::Dropped),
            2 | 3 => table.restart(),
            4..=6 => table.fail_next_write = true,
            7..=11 => table.pass_turns(1 + chance.below(4) as u64),
            luck => {
                // A third of all rolls are forced fumbles.
                table.dice.load(if luck % 3 == 0 { vec![1; 12] } else { Vec::new() });
                if let Some(line) = bots::whim(&table, name, &mut chance) {
                    table.send(name, &line);
                }
            }
        }
        // The coordinator lags behind the rooms by a random amount.
        let caught_up = (0..chance.below(8)).any(|_| !table.step());
        auditor.inspect(&mut table, caught_up);
    }
    table.fail_next_write = false;
    table.dice.load([]);
    table.restart();
    auditor.inspect(&mut table, true);

    let survivor = *chance.pick(&NAMES).unwrap();
    if !table.is_online(survivor) {
        table.join(survivor, build_of(survivor));
    }
    NAMES
        .iter()
        .filter(|&&name| name != survivor)
        .for_each(|name| table.leave(name, Leaving::Quit));
    assert!(
        bots::finish(&mut table, survivor),
        "seed {seed}: {survivor} is stuck in {}",
        table.room_of(survivor)
    );
    auditor.inspect(&mut table, true);
    table
}

#[test]
fn the_gatehouse_withstands_anything() {
    for seed in seeds() {
        simulate(content::gatehouse(), seed);
    }
}

#[test]
fn the_tutorial_withstands_anything() {
    let dungeon = forge::open("tutorial").unwrap().dungeon;
    for seed in seeds() {
        simulate(dungeon.clone(), seed);
    }
}

#[test]
fn the_campaign_withstands_anything() {
    let dungeon = forge::open("campaign").unwrap().dungeon;
    for seed in seeds() {
        simulate(dungeon.clone(), seed);
    }
}

#[test]
fn generated_dungeons_withstand_anything() {
    for seed in seeds() {
        let recipe = Recipe {
            seed: seed.to_string(),
            rooms: 18,
            tier: 1 + seed as u32 % 5,
            biome: None,
            identity: None,
        };
        simulate(forge::generate(&recipe).unwrap().dungeon, seed);
    }
}

#[test]
fn a_seed_replays_exactly() {
    assert_eq!(simulate(content::gatehouse(), 9).disk, simulate(content::gatehouse(), 9).disk);
}
