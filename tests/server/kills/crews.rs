//! Crews of two play through lock after lock. Every crew is dealt the same stages, so one that
//! was never interrupted shows what the others must see after any number of moves.

use serde_json::{Value, json};

use super::told::{Kind, Told};
use super::{ROOM, legend, number_after, told_or_one_more};
use crate::common::{Client, Host};
use crate::support::run_in;

pub const CREWS: usize = 3;
const LOCKS: usize = 6;

pub fn locks() -> Value {
    let room = |n: usize| {
        let onward = json!({"north": {"to": format!("hall{}", n + 1), "gate": format!("gate{n}")}});
        json!({
            "id": format!("hall{n}"), "name": format!("Hall {n}"), "description": ROOM,
            "puzzles": [format!("gate{n}")], "exits": onward,
        })
    };
    let gate = |n: usize| {
        let game = ["Manual", "Pilot"][n % 2];
        json!({"id": format!("gate{n}"), "name": "Gate", "description": "Shut.", "type": game})
    };
    let end = json!({"id": format!("hall{LOCKS}"), "name": "End", "description": "Daylight."});
    json!({
        "dungeon": {
            "id": "locks", "name": "Locks", "description": "For crews.",
            "start": "hall0", "goal": format!("hall{LOCKS}"),
        },
        "rooms": (0..LOCKS).map(room).chain([end]).collect::<Vec<_>>(),
        "puzzles": (0..LOCKS).map(gate).collect::<Vec<_>>(),
    })
}

/// What one of a crew has and sees.
#[derive(Clone, Debug, PartialEq)]
struct Standing {
    hall: usize,
    legend: usize,
    /// Its status and attempts, their share of its stage, and who holds the others.
    gate: String,
}

impl Standing {
    fn of_crew(both: &mut [Client; 2], number: usize) -> [Self; 2] {
        both.each_mut().map(|hand| {
            hand.catch_up();
            hand.frames.clear();
            hand.send("examine gate");
            let frame = hand.expect_frame("puzzle");
            let gate = json!(["status", "attempts", "board", "crew"].map(|field| &frame[field]));
            let nameless = |text: String, name: String| text.replace(&name, &name[..3]);
            Self {
                hall: number_after(&hand.reply("look"), "Hall ").unwrap(),
                legend: legend(hand),
                gate: names(number).into_iter().fold(gate.to_string(), nameless),
            }
        })
    }
}

fn names(number: usize) -> [String; 2] {
    ["Bow", "Aft"].map(|name| format!("{name}{number}"))
}

fn log_in(host: &Host, number: usize, is_new: bool) -> [Client; 2] {
    let mut both = names(number).map(|name| {
        let mut hand = host.websocket();
        hand.ask(&format!("guest {name}"), ROOM);
        hand
    });
    if is_new {
        let [bow, aft] = &mut both;
        bow.ask("delve new locks", "Gate");
        aft.ask(&format!("join {}", bow.invitation()), "With you");
    }
    both
}

struct Move {
    hand: usize,
    line: String,
    /// What it is to be counted as.
    kinds: Vec<Kind>,
}

impl Move {
    /// Words that only the one who made it is told.
    fn replies(&self) -> &'static [&'static str] {
        match self.line.split(' ').next().unwrap() {
            "solve" => &["You join the crew"],
            "begin" => &["begins a stage"],
            "north" => &[ROOM],
            _ => &["You pull", "You steer", "You hold"],
        }
    }
}

pub struct Rehearsal {
    moves: Vec<Move>,
    /// Before the first move, and after each.
    standings: Vec<[Standing; 2]>,
}

impl Rehearsal {
    pub fn on(host: &Host) -> Self {
        const NUMBER: usize = 999_999;
        let arguments = ["walkthrough", "locks.json", "--crew", "2"];
        let walkthrough = run_in(host.setup.folder(), &arguments).unwrap();
        let lines: Vec<_> = walkthrough.lines().map(|it| it.split_once(": ").unwrap()).collect();
        let mut both = log_in(host, NUMBER, true);
        let (mut moves, mut standings) = (Vec::new(), vec![Standing::of_crew(&mut both, NUMBER)]);
        // The last two would end the delve.
        for &(hand, line) in &lines[..lines.len() - 2] {
            let hand = usize::from(hand == "2");
            let reply = both[hand].reply(line);
            let signs = [
                ("", Kind::CrewMove),
                ("complete]", Kind::CrewStage),
                ("SOLVED]", Kind::CrewSolve),
            ];
            let kinds = signs.iter().filter(|it| reply.contains(it.0)).map(|it| it.1).collect();
            moves.push(Move { hand, line: line.into(), kinds });
            let standing = Standing::of_crew(&mut both, NUMBER);
            assert!(!standings.contains(&standing), "losing `{line}` would not show");
            standings.push(standing);
        }
        Self { moves, standings }
    }
}

pub struct Crew<'a> {
    number: usize,
    rehearsal: &'a Rehearsal,
    moves_told: usize,
    has_met: bool,
}

impl<'a> Crew<'a> {
    pub fn new(number: usize, rehearsal: &'a Rehearsal) -> Self {
        Self { number, rehearsal, moves_told: 0, has_met: false }
    }

    /// Logs both in, and checks what the last kill left. Those who are far along make way for others.
    pub fn return_to(&mut self, host: &Host) -> [Client; 2] {
        let both = self.check(host);
        if self.moves_told <= self.rehearsal.moves.len() * 2 / 3 {
            return both;
        }
        *self = Self::new(self.number + CREWS, self.rehearsal);
        self.check(host)
    }

    fn check(&mut self, host: &Host) -> [Client; 2] {
        let mut both = log_in(host, self.number, !std::mem::replace(&mut self.has_met, true));
        let found = Standing::of_crew(&mut both, self.number);
        let after = |moves: usize| self.rehearsal.standings.get(moves);
        self.moves_told = told_or_one_more(self.moves_told, &Some(&found), after);
        both
    }

    pub fn play_until_killed(&mut self, mut both: [Client; 2], told: &Told) {
        for next in &self.rehearsal.moves[self.moves_told..] {
            both[next.hand].send(&next.line);
            if both[next.hand].try_expect_any(next.replies()).is_err() {
                return;
            }
            self.moves_told += 1;
            next.kinds.iter().for_each(|&kind| told.add(kind));
        }
        both[0].expect_closed();
    }
}
