//! Walkers do the same five moves in hall after hall, so all that they have and see follows from
//! how many moves they have made.

use serde_json::json;

use super::told::{Kind, Told};
use super::{ROOM, legend, number_after, told_or_one_more};
use crate::common::{Client, Host};

pub const PARTIES: usize = 12;
const HALLS: usize = 40;
const MOVES: [(&str, &str); 5] = [
    ("take pebble", "You take"),
    ("activate ash", "[Step 1/3"),
    ("activate elm", "[Step 2/3"),
    ("activate oak", "[PUZZLE SOLVED]"),
    ("north", ROOM),
];
const ALL_MOVES: usize = (HALLS - 1) * MOVES.len();

pub fn corridor() -> serde_json::Value {
    let hall = |n: usize| {
        let onward =
            json!({"north": {"to": format!("hall{}", n + 1), "gate": format!("levers{n}")}});
        json!({
            "id": format!("hall{n}"), "name": format!("Hall {n}"), "description": ROOM,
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

/// A walker, and a watcher who stays in the first hall and is paid for each solve from afar.
pub struct Party {
    number: usize,
    moves_told: usize,
    watchers_legend_told: usize,
    has_met: bool,
}

impl Party {
    pub fn new(number: usize) -> Self {
        Self { number, moves_told: 0, watchers_legend_told: 0, has_met: false }
    }

    /// Logs both in, and checks what the last kill left. Those who are far along make way for others.
    pub fn return_to(&mut self, host: &Host) -> [Client; 2] {
        let both = self.check(host);
        if self.moves_told <= ALL_MOVES / 2 {
            return both;
        }
        *self = Self::new(self.number + PARTIES);
        self.check(host)
    }

    fn check(&mut self, host: &Host) -> [Client; 2] {
        let mut both = [host.telnet(), host.websocket()];
        both.rotate_left(self.number % 2);
        let [walker, watcher] = &mut both;
        walker.ask(&format!("guest Walker{}", self.number), ROOM);
        watcher.ask(&format!("guest Watcher{}", self.number), ROOM);
        if !std::mem::replace(&mut self.has_met, true) {
            watcher.ask(&format!("join {}", walker.invitation()), "With you");
        }

        let found = Standing::of(walker);
        self.moves_told = told_or_one_more(self.moves_told, &found, Standing::after);
        let paid = legend(watcher);
        assert!((self.watchers_legend_told..=found.legend).contains(&paid), "{paid}, {found:?}");
        self.watchers_legend_told = paid;
        both
    }

    pub fn walk_until_killed(&mut self, [mut walker, mut watcher]: [Client; 2], told: &Told) {
        while self.moves_told < ALL_MOVES {
            let (line, reply) = MOVES[self.moves_told % MOVES.len()];
            walker.send(line);
            if walker.try_expect_any(&[reply]).is_err() {
                break;
            }
            self.moves_told += 1;
            told.add(Kind::Walk);
        }
        self.watchers_legend_told += 25 * watcher.expect_closed().matches("[+25 Legend]").count();
    }
}
