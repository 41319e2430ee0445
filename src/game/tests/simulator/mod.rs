//! Many players type at random while mail lags, reads and writes fail, and the server crashes.
//! Everything follows from a seed. For a long run, or to replay a failure:
//!
//! `RUNEHOLD_SEEDS=0..500 cargo test --lib simulator -- --nocapture`

mod announced;
mod bots;
mod invariants;
mod panels;
mod tally;
mod weather;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use super::*;
use crate::game::{Arrival, EventClock, Leaving, Needs, Ruling};
use crate::generator::{self, Recipe};
use crate::prover;
use crate::rules::dice::Dice;
use crate::scheduler::Request;

use invariants::Auditor;
use tally::Tally;
use weather::Weather;

const NAMES: [&str; 4] = ["Ada", "Bo", "Cy", "Di"];
const USUAL_SEEDS: u64 = 3;
const STEPS: usize = 700;
const PANELS: Needs =
    Needs { panels: true, patches: false, relaxed: false, brief: false, away: false };

fn seeds() -> std::ops::Range<u64> {
    let Ok(range) = std::env::var("RUNEHOLD_SEEDS") else { return 0..USUAL_SEEDS };
    let (from, to) = range.split_once("..").expect("RUNEHOLD_SEEDS is a range such as 0..500");
    from.parse().unwrap()..to.parse().unwrap()
}

fn simulate(world: Arc<World>, seed: u64, tally: &mut Tally) -> Table {
    withstand(Table::new(world, seed), seed, tally)
}

fn withstand(mut table: Table, seed: u64, tally: &mut Tally) -> Table {
    let (mut chance, mut auditor) = (Dice::new(!seed), Auditor::default());
    riot(&mut table, seed, &mut chance, &mut auditor, Auditor::inspect);
    tally.add_riot(&table);
    let (_bookmark, commands) = (Bookmark { seed, step: STEPS }, table.transit.counts.commands);

    // Once its cause has gone, every fault clears without a restart.
    table.is_disk_locked = false;
    table.dice.load([]);
    if !table.rulings.is_empty() {
        table.rule(Ruling::Clock(EventClock::Over));
    }
    table.pass_turns(2);
    for who in NAMES.map(Table::id) {
        assert!(table.is_ready(who) || !table.is_visiting(who), "someone is left waiting");
    }
    assert!(auditor.inspect(&mut table), "the delve does not come to rest");

    NAMES.iter().for_each(|name| table.leave(name, Leaving::Quit));
    assert!(table.coordinator.is_none(), "an empty delve runs on");
    let survivor = *chance.pick(&NAMES).unwrap();
    table.enter(Table::id(survivor), Arrival::Joined);
    table.settle();
    let finished = bots::finish(&mut table, &mut auditor, survivor);
    assert!(finished, "{survivor} is stuck in {}", table.room_of(survivor));
    assert!(auditor.inspect(&mut table));
    tally.calm_commands += table.transit.counts.commands - commands;
    table
}

fn riot<T>(
    table: &mut Table,
    seed: u64,
    chance: &mut Dice,
    auditor: &mut Auditor,
    check: fn(&mut Auditor, &mut Table) -> T,
) {
    for (name, number) in NAMES.into_iter().zip(seed as usize..) {
        table.create(name, Build::ALL[number % Build::ALL.len()], PANELS);
    }
    let mut weather = Weather::default();
    for step in 0..STEPS {
        let _bookmark = Bookmark { seed, step };
        weather.change(table, chance);
        act(table, chance, auditor);
        weather.deliver(table, chance);
        check(auditor, table);
    }
}

fn act(table: &mut Table, chance: &mut Dice, auditor: &Auditor) {
    let name = *chance.pick(&NAMES).unwrap();
    let who = Table::id(name);
    match chance.below(100) {
        _ if !table.is_visiting(who) => table.enter(who, Arrival::Joined),
        0 | 1 => table.ask(who, Request::Leave(Leaving::Dropped)),
        2 => table.crash().into_iter().for_each(|who| table.enter(who, Arrival::Resumed)),
        3 => table.ask(who, Request::Line("@panic".into())),
        4 => table.sabotage(),
        13..=15 if !table.rulings.is_empty() => {
            let ruling = whim_of_a_host(table, chance);
            table.rule(ruling);
        }
        5..=7 => table.pass(Duration::from_millis(chance.below(1000) as u64)),
        8..=12 => table.pass(Duration::from_secs(chance.below(25) as u64)),
        luck => {
            // A third of all rolls are forced fumbles.
            table.dice.load(if luck % 3 == 0 { vec![1; 12] } else { Vec::new() });
            // Several at once, so that their commands cross.
            for name in NAMES {
                let who = Table::id(name);
                if table.is_ready(who)
                    && chance.below(4) > 0
                    && let Some(line) = bots::line(table, auditor.panels(name), chance)
                {
                    table.now.millis += 1;
                    table.ask(who, Request::Line(line));
                }
            }
        }
    }
}

fn whim_of_a_host(table: &Table, chance: &mut Dice) -> Ruling {
    let puzzles = &table.world.dungeon.puzzles;
    let puzzle = puzzles[chance.below(puzzles.len())].def.id.clone();
    match chance.below(10) {
        0 => Ruling::Clock(EventClock::Halted { millis_left: 60_000 }),
        1 => Ruling::Open { puzzle },
        2 | 3 => Ruling::Accept { puzzle, guess: chance.below(10_000).to_string() },
        4 | 5 => Ruling::Clear { puzzle },
        _ => Ruling::Clock(EventClock::Running { ends: table.now.millis + 60_000 }),
    }
}

/// Says where a run stood when it failed.
struct Bookmark {
    seed: u64,
    step: usize,
}

impl Drop for Bookmark {
    fn drop(&mut self) {
        if std::thread::panicking() {
            println!("seed {} failed at step {}", self.seed, self.step);
        }
    }
}

#[test]
fn a_store_that_loses_what_was_announced_is_caught() {
    let world = gatehouse();
    let is_caught = |seed| {
        let mut table = Table::new(world.clone(), seed);
        table.disk.is_careless = true;
        let (mut chance, mut auditor) = (Dice::new(!seed), Auditor::default());
        let run = || riot(&mut table, seed, &mut chance, &mut auditor, Auditor::check_announced);
        let complaint = catch_unwind(AssertUnwindSafe(run)).err();
        let complaint = complaint.and_then(|cause| cause.downcast::<String>().ok());
        complaint.is_some_and(|words| words.contains("was announced, and is not stored"))
    };
    assert!((0..50).any(is_caught));
}

fn built_in(id: &str) -> Arc<World> {
    prover::open(id).unwrap().world
}

fn fairground() -> Arc<World> {
    built_in(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/packs/fairground.json"))
}

/// Plays every seed, which between them must come to each of the `expected` kinds of play.
fn simulate_all(test: &str, world: &Arc<World>, expected: &[&str]) {
    let mut tally = Tally::default();
    for seed in seeds() {
        simulate(world.clone(), seed, &mut tally);
    }
    tally.report(test, expected);
}

#[test]
fn the_gatehouse_withstands_anything() {
    simulate_all("gatehouse", &gatehouse(), &[]);
}

#[test]
fn the_tutorial_withstands_anything() {
    simulate_all("tutorial", &built_in("tutorial"), &[]);
}

#[test]
fn the_campaign_withstands_anything() {
    simulate_all("campaign", &built_in("campaign"), &[]);
}

#[test]
fn the_escape_room_withstands_anything() {
    simulate_all("unclaimed", &built_in("unclaimed"), &["interactions"]);
}

#[test]
fn the_echo_office_withstands_anything() {
    simulate_all("echo", &built_in("echo"), &["interactions"]);
}

#[test]
fn the_fairground_withstands_anything() {
    let expected = ["crew_moves", "crew_stages", "interactions", "timers"];
    simulate_all("fairground", &fairground(), &expected);
}

#[test]
fn generated_dungeons_withstand_anything() {
    let mut tally = Tally::default();
    for seed in seeds() {
        let recipe = Recipe {
            seed: seed.to_string(),
            rooms: 18,
            tier: 1 + seed as u32 % 5,
            biome: None,
            identity: None,
        };
        simulate(generator::generate(&recipe).unwrap().world, seed, &mut tally);
    }
    tally.report("generated", &[]);
}

fn simulate_one_team(world: &Arc<World>, seed: u64, tally: &mut Tally) {
    let mut table = Table::new(world.clone(), seed);
    let ends = table.now.millis + 60_000;
    table.rule(Ruling::Clock(EventClock::Running { ends }));
    let table = withstand(table, seed, tally);
    assert_eq!(table.stored().ledger.rulings.count, table.rulings.len());
}

fn simulate_a_team(test: &str, world: &Arc<World>, expected: &[&str]) {
    let mut tally = Tally::default();
    seeds().for_each(|seed| simulate_one_team(world, seed, &mut tally));
    tally.report(test, expected);
}

#[test]
fn a_team_in_the_gatehouse_withstands_anything_and_records_each_ruling_once() {
    simulate_a_team("team-gatehouse", &gatehouse(), &["rulings"]);
}

#[test]
fn so_does_a_team_in_the_escape_room() {
    simulate_a_team("team-unclaimed", &built_in("unclaimed"), &["rulings", "interactions"]);
}

#[test]
fn so_does_a_team_at_the_fairground() {
    let expected = ["rulings", "crew_moves", "crew_stages", "interactions", "timers"];
    simulate_a_team("team-fairground", &fairground(), &expected);
}

#[test]
fn a_solve_and_a_hosts_opening_of_one_puzzle_may_cross() {
    simulate_one_team(&gatehouse(), 320, &mut Tally::default());
}

#[test]
fn a_seed_replays_exactly() {
    let disk = || simulate(fairground(), 9, &mut Tally::default()).disk.clone();
    assert_eq!(disk(), disk());
}
