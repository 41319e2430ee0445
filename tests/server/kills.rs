//! Rounds of `kill -9` under load. `KILL_ROUNDS=200` runs more than the usual few.
//!
//! Each walker does the same five moves in hall after hall, so all that they have and see follows
//! from how many moves they have made. After a kill that must be the number they were told of, or
//! the one more that was in flight, and no mixture of the two.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use serde_json::json;

use crate::common::host::Setup;
use crate::common::{Client, Host, eventually};

const PARTIES: usize = 12;
const HALLS: usize = 40;
const MOVES: [(&str, &str); 5] = [
    ("take pebble", "You take"),
    ("activate ash", "[Step 1/3"),
    ("activate elm", "[Step 2/3"),
    ("activate oak", "[PUZZLE SOLVED]"),
    ("north", "Bare walls"),
];
const ALL_MOVES: usize = (HALLS - 1) * MOVES.len();

fn corridor() -> serde_json::Value {
    let hall = |n: usize| {
        let onward =
            json!({"north": {"to": format!("hall{}", n + 1), "gate": format!("levers{n}")}});
        json!({
            "id": format!("hall{n}"), "name": format!("Hall {n}"), "description": "Bare walls.",
            "puzzles": [format!("levers{n}")], "items": [{"id": "pebble", "quantity": 1}],
            "exits": onward,
        })
    };
    let levers = |n: usize| {
        json!({
            "id": format!("levers{n}"), "name": "Levers", "description": "Ash, elm, then oak.",
            "type": "Sequence", "sequenceData": {"requiredSequence": ["ash", "elm", "oak"]},
        })
    };
    let end = json!({"id": format!("hall{HALLS}"), "name": "End", "description": "Daylight."});
    json!({
        "dungeon": {
            "id": "corridor", "name": "Corridor", "description": "A long way.",
            "start": "hall0", "goal": format!("hall{HALLS}"),
        },
        "rooms": (0..HALLS).map(hall).chain([end]).collect::<Vec<_>>(),
        "puzzles": (0..HALLS).map(levers).collect::<Vec<_>>(),
        "items": [{"id": "pebble", "name": "Pebble", "description": "Round."}],
    })
}

#[derive(Debug, PartialEq)]
struct Standing {
    hall: usize,
    pebble_on_floor: bool,
    steps: usize,
    pebbles: usize,
    legend: usize,
}

impl Standing {
    fn after(moves: usize) -> Self {
        let (hall, here) = (moves / MOVES.len(), moves % MOVES.len());
        Self {
            hall,
            pebble_on_floor: here == 0,
            steps: here.saturating_sub(1),
            pebbles: hall + usize::from(here > 0),
            legend: 25 * (hall + usize::from(here == 4)),
        }
    }

    fn of(walker: &mut Client) -> Self {
        walker.catch_up();
        let [room, levers, pack] = ["look", "examine levers", "i"].map(|line| walker.reply(line));
        let steps = (0..3).find(|steps| levers.contains(&format!("{steps}/3 steps")));
        Self {
            hall: number_after(&room, "Hall ").unwrap(),
            pebble_on_floor: room.contains("Pebble"),
            steps: if room.contains("(solved)") { 3 } else { steps.unwrap() },
            pebbles: number_after(&pack, "Pebble (").unwrap_or(pack.contains("Pebble").into()),
            legend: legend(walker),
        }
    }
}

fn number_after(text: &str, before: &str) -> Option<usize> {
    text.split_once(before)?.1.split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok()
}

fn legend(player: &mut Client) -> usize {
    number_after(&player.reply("score"), "Legend: ").unwrap()
}

/// A walker, and a watcher who stays in the first hall and is paid for each solve from afar.
struct Party {
    number: usize,
    moves_told: usize,
    watchers_legend_told: usize,
    has_met: bool,
}

impl Party {
    fn new(number: usize) -> Self {
        Self { number, moves_told: 0, watchers_legend_told: 0, has_met: false }
    }

    /// Logs both in, and checks what the last kill left.
    fn return_to(&mut self, host: &Host) -> [Client; 2] {
        let mut both = [host.telnet(), host.websocket()];
        both.rotate_left(self.number % 2);
        let [walker, watcher] = &mut both;
        walker.ask(&format!("guest Walker{}", self.number), "Bare walls");
        watcher.ask(&format!("guest Watcher{}", self.number), "Bare walls");
        if !std::mem::replace(&mut self.has_met, true) {
            watcher.ask(&format!("join {}", walker.invitation()), "With you");
        }

        let (found, told) = (Standing::of(walker), self.moves_told);
        let moves = [told, told + 1].into_iter().find(|moves| found == Standing::after(*moves));
        self.moves_told = moves.unwrap_or_else(|| panic!("told of {told} moves, found {found:?}"));
        let paid = legend(watcher);
        assert!((self.watchers_legend_told..=found.legend).contains(&paid), "{paid}, {found:?}");
        self.watchers_legend_told = paid;
        both
    }

    fn walk_until_killed(&mut self, [mut walker, mut watcher]: [Client; 2], moves: &AtomicUsize) {
        while self.moves_told < ALL_MOVES {
            let (line, reply) = MOVES[self.moves_told % MOVES.len()];
            walker.send(line);
            if walker.try_expect_any(&[reply]).is_err() {
                break;
            }
            self.moves_told += 1;
            moves.fetch_add(1, Ordering::Relaxed);
        }
        self.watchers_legend_told += 25 * watcher.expect_closed().matches("[+25 Legend]").count();
    }
}

#[test]
fn nothing_told_is_lost_and_no_move_is_half_done() {
    let rounds = std::env::var("KILL_ROUNDS").map_or(4, |rounds| rounds.parse().unwrap());
    let setup = Setup::new().dungeon("corridor.json").set("game.private_delves=true");
    std::fs::write(setup.folder().join("corridor.json"), corridor().to_string()).unwrap();
    let mut host = setup.start();
    let mut parties: Vec<_> = (0..PARTIES).map(Party::new).collect();
    let (mut random, mut all_moves) = (ChaCha8Rng::seed_from_u64(9), 0);

    for _ in 0..rounds {
        let mut clients = Vec::new();
        for party in &mut parties {
            clients.push(party.return_to(&host));
            if party.moves_told > ALL_MOVES / 2 {
                *party = Party::new(party.number + PARTIES);
                *clients.last_mut().unwrap() = party.return_to(&host);
            }
        }
        let (moves, enough) = (AtomicUsize::new(0), random.random_range(1..PARTIES * 25));
        std::thread::scope(|scope| {
            for (party, clients) in parties.iter_mut().zip(clients) {
                scope.spawn(|| party.walk_until_killed(clients, &moves));
            }
            eventually("they are busy", || (moves.load(Ordering::Relaxed) >= enough).then_some(()));
            std::thread::sleep(Duration::from_micros(random.random_range(0..2000)));
            host.kill();
        });
        all_moves += moves.into_inner();
        host.restart();
        host.database().assert_sound();
    }
    parties.iter_mut().for_each(|party| drop(party.return_to(&host)));
    println!("{rounds} kills, {all_moves} moves told, none lost");
}
