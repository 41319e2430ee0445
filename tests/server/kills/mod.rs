//! Rounds of `kill -9` under load. `KILL_ROUNDS=200` runs more than the usual few.
//!
//! Walkers, crews, an event's teams and its host each follow a script, one step at a time. After a
//! kill, each must be where the steps that they were told of lead, or the one more that was in
//! flight, and at no mixture of the two.

mod crews;
mod event;
mod refereeing;
mod teams;
mod told;
mod walkers;

use std::fmt::Debug;
use std::time::Duration;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::common::host::Setup;
use crate::common::{Client, Host, eventually};
use crews::{CREWS, Crew, Rehearsal};
use event::Event;
use told::{Kind, Told};
use walkers::{PARTIES, Party};

/// The description of every room in every pack here.
const ROOM: &str = "Bare walls.";

fn number_after(text: &str, before: &str) -> Option<usize> {
    text.split_once(before)?.1.split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok()
}

fn legend(player: &mut Client) -> usize {
    number_after(&player.reply("score"), "Legend: ").unwrap()
}

/// How many steps were taken, by what was `found` after a kill.
#[track_caller]
fn told_or_one_more<T: Debug + PartialEq>(
    told: usize,
    found: &T,
    after: impl Fn(usize) -> T,
) -> usize {
    let steps = [told, told + 1].into_iter().find(|steps| *found == after(*steps));
    let Some(steps) = steps else {
        panic!("told of {told} steps, which lead to\n{:?}\nbut found\n{found:?}", after(told));
    };
    steps
}

fn start() -> Host {
    let setup = Setup::new().dungeon("corridor.json").set("game.private_delves=true");
    let packs =
        [("corridor", walkers::corridor()), ("locks", crews::locks()), ("vaults", event::vaults())];
    for (id, pack) in packs {
        std::fs::write(setup.folder().join(format!("{id}.json")), pack.to_string()).unwrap();
    }
    setup.set(r#"game.packs=["locks.json", "vaults.json"]"#).start()
}

fn assert_nothing_solved_twice(host: &Host) {
    let twice = "SELECT entry ->> '$.fact.Solved.puzzle' AS puzzle FROM facts \
                 WHERE puzzle IS NOT NULL GROUP BY delve, puzzle HAVING count(*) > 1";
    assert_eq!(host.database().run(twice), [""; 0]);
}

#[test]
fn nothing_told_is_lost_and_no_move_is_half_done() {
    let rounds = std::env::var("KILL_ROUNDS").map_or(4, |rounds| rounds.parse().unwrap());
    let mut host = start();
    let rehearsal = Rehearsal::on(&host);
    let mut parties: Vec<_> = (0..PARTIES).map(Party::new).collect();
    let mut crews: Vec<_> = (0..CREWS).map(|number| Crew::new(number, &rehearsal)).collect();
    let mut event = Event::first(&host);
    let (mut random, told) = (ChaCha8Rng::seed_from_u64(9), &Told::default());

    for _ in 0..rounds {
        let walkers: Vec<_> = parties.iter_mut().map(|party| party.return_to(&host)).collect();
        let hands: Vec<_> = crews.iter_mut().map(|crew| crew.return_to(&host)).collect();
        let seats = event.return_to(&host);
        let walks = random.random_range(1..PARTIES * 25);
        let least =
            [(Kind::Walk, walks), (Kind::CrewMove, 1), (Kind::TeamMove, 1), (Kind::Ruling, 1)];
        let enough = least.map(|(kind, more)| (kind, told.count(kind) + more));
        std::thread::scope(|scope| {
            for (party, clients) in parties.iter_mut().zip(walkers) {
                scope.spawn(|| party.walk_until_killed(clients, told));
            }
            for (crew, clients) in crews.iter_mut().zip(hands) {
                scope.spawn(|| crew.play_until_killed(clients, told));
            }
            event.play_until_killed(scope, seats, told);
            let is_busy = || enough.iter().all(|&(kind, count)| told.count(kind) >= count);
            eventually("they are all busy", || is_busy().then_some(()));
            std::thread::sleep(Duration::from_micros(random.random_range(0..2000)));
            host.kill();
        });
        host.restart();
        host.database().assert_sound();
    }
    parties.iter_mut().for_each(|party| drop(party.return_to(&host)));
    crews.iter_mut().for_each(|crew| drop(crew.return_to(&host)));
    event.return_to(&host);
    assert_nothing_solved_twice(&host);
    println!("{rounds} kills, and nothing lost of what was told:{told}");
}
