//! Four players who play the gatehouse to its end and then begin again.

use std::io;
use std::time::{Duration, Instant};

use crate::bot::{Bot, Transport};
use crate::common::Host;

pub const SIZE: usize = 4;

enum Step {
    /// A line, and some text of its reply.
    One(&'static str, &'static str),
    /// The same from each player in turn.
    Each(&'static str, &'static str),
    /// Rolled by each in turn, until the gate opens.
    Roll(&'static str),
    /// A new delve, an invitation, and the rest joining.
    Regroup,
}

use Step::{Each, One, Regroup, Roll};

const SCRIPT: &[Step] = &[
    One("examine frame", "Three bells"),
    One("take wire", "Copper Wire"),
    One("say lightest first, then", "lightest first"),
    One("activate lead", "[Wrong step]"),
    One("activate tin", "[Step 1/3"),
    One("activate silver", "[Step 2/3"),
    One("activate lead", "[PUZZLE SOLVED]"),
    Each("north", "seven carts"),
    One("examine lock", "Four dials"),
    One("input 7124", "[Feedback"),
    One("hint", "[HINT REVEALED]"),
    One("look", "seven carts"),
    One("input 7142", "[PUZZLE SOLVED]"),
    Each("east", "Iron planks"),
    One("talk tollkeeper", "red crumbs"),
    One("answer moths", "not the fare"),
    One("say look at its knees", "its knees"),
    One("answer rust", "[RIDDLE SOLVED]"),
    One("score", "Legend"),
    Each("north", "seized winch"),
    One("interact gate", "Counterweight"),
    Roll("analyze gate"),
    One("look", "seized winch"),
    Each("north", "Three centuries"),
    Regroup,
];

/// About how many commands one delve takes.
pub const LAP: usize = 44;

pub struct Party {
    pub bots: Vec<Bot>,
    step: usize,
    /// Commands given so far in this step.
    part: usize,
    turn: usize,
    code: String,
    pub delves_finished: usize,
}

impl Party {
    /// Logs in, and meets in a delve of its own. The server must give newcomers private delves.
    pub async fn meet(host: &Host, number: usize, half: Transport) -> io::Result<Self> {
        let mut bots = Vec::new();
        for index in number * SIZE..(number + 1) * SIZE {
            bots.push(Bot::guest(host, half.for_half(index), index).await?);
        }
        let code = String::new();
        let mut party =
            Self { bots, step: SCRIPT.len() - 1, part: 1, turn: number, code, delves_finished: 0 };
        while party.step != 0 {
            party.play().await?;
        }
        Ok(party)
    }

    /// Whether the next command begins a delve, invites to one or joins one.
    pub fn is_regrouping(&self) -> bool {
        matches!(SCRIPT[self.step], Regroup)
    }

    /// Gives the next command, and returns how long its whole reply took.
    pub async fn play(&mut self) -> io::Result<Duration> {
        let (seat, line, reply) = self.next_command();
        let bot = &mut self.bots[seat];
        bot.skim()?;
        let asked = Instant::now();
        bot.ask(&line, &[reply]).await?;
        if line == "invite" {
            self.code = bot.word().await?;
        }
        let is_solved = bot.until_prompt("[PUZZLE SOLVED]").await?;
        let took = asked.elapsed();

        (self.turn, self.part) = (self.turn + 1, self.part + 1);
        let is_step_over = match SCRIPT[self.step] {
            One(..) => true,
            Each(..) => self.part == SIZE,
            Roll(_) => is_solved,
            Regroup => self.part == SIZE + 1,
        };
        if is_step_over {
            (self.step, self.part) = ((self.step + 1) % SCRIPT.len(), 0);
            self.delves_finished += usize::from(self.step == SCRIPT.len() - 1);
        }
        Ok(took)
    }

    fn next_command(&self) -> (usize, String, &'static str) {
        let seat = self.turn % SIZE;
        match (&SCRIPT[self.step], self.part) {
            (One(line, reply) | Each(line, reply), _) => (seat, line.to_string(), reply),
            (Roll(line), _) => (seat, line.to_string(), "You roll"),
            (Regroup, 0) => (0, "delve new gatehouse".into(), "Rain drums"),
            (Regroup, 1) => (0, "invite".into(), "join "),
            (Regroup, part) => (part - 1, format!("join {}", self.code), "Rain drums"),
        }
    }
}
