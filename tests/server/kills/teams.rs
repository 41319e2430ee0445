//! An event's teams, of one player each, guess wrong, guess right and walk on in hall after hall.

use serde_json::Value;

use super::event::{figure, insist, team_on};
use super::told::{Kind, Told};
use super::{ROOM, number_after, told_or_one_more};
use crate::common::Client;

pub const HALLS: usize = 40;
const MOVES: usize = 3;
const ALL_MOVES: usize = (HALLS - 1) * MOVES;

#[derive(Debug, PartialEq)]
struct Standing {
    hall: usize,
    is_open: bool,
    /// These two are as the host sees them.
    solved: usize,
    wrong: usize,
}

impl Standing {
    fn after(moves: usize) -> Self {
        let (hall, here) = (moves / MOVES, moves % MOVES);
        Self {
            hall,
            is_open: here == 2,
            solved: hall + usize::from(here == 2),
            wrong: hall + usize::from(here > 0),
        }
    }
}

pub struct Team {
    /// Its player's too.
    pub name: String,
    moves_told: usize,
}

impl Team {
    pub fn new(name: String) -> Self {
        Self { name, moves_told: 0 }
    }

    pub fn is_far_along(&self) -> bool {
        self.moves_told > ALL_MOVES * 3 / 4
    }

    pub fn check(&mut self, racer: &mut Client, console: &Value) {
        let (room, (place, cells)) = (racer.reply("look"), team_on(console, &self.name));
        let found = Standing {
            hall: number_after(&room, "Hall ").unwrap(),
            is_open: room.contains("(solved)"),
            solved: figure(&place["solved"]),
            wrong: cells.iter().map(|cell| figure(&cell["wrong"])).sum(),
        };
        self.moves_told = told_or_one_more(self.moves_told, &found, Standing::after);
    }

    pub fn race_until_killed(&mut self, mut racer: Client, told: &Told) {
        while self.moves_told < ALL_MOVES {
            let (hall, here) = (self.moves_told / MOVES, self.moves_told % MOVES);
            let (line, reply) = match here {
                0 => (format!("input 1111 on lock{hall}"), "not the code"),
                1 => (format!("input 7142 on lock{hall}"), "SOLVED]"),
                _ => ("north".into(), ROOM),
            };
            if insist(&mut racer, &line, reply).is_err() {
                return;
            }
            self.moves_told += 1;
            told.add(Kind::TeamMove);
            if here == 1 {
                told.add(Kind::TeamSolve);
            }
        }
        racer.expect_closed();
    }
}
