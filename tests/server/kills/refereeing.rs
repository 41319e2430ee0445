//! An event's host takes one team through case after case: it guesses wrong and asks for help, and
//! the host accepts the guess, adds time, answers, pauses, opens a chest at a price, and resumes.

use serde_json::Value;

use super::event::{figure, insist, team_on};
use super::told::{Kind, Told};
use super::told_or_one_more;
use crate::common::{Client, eventually};

pub const MINUTES: usize = 600;
pub const CASES: usize = 10;
const ALL_STEPS: usize = CASES * CASE.len();
/// The console shows no more of the log.
const LOG_SHOWN: usize = 100;

#[derive(Clone, Copy, PartialEq)]
enum Step {
    Guess,
    Ask,
    Accept,
    Extend,
    Nudge,
    Pause,
    Open,
    Resume,
}
use Step::*;

const CASE: [Step; 8] = [Guess, Ask, Accept, Extend, Nudge, Pause, Open, Resume];

impl Step {
    /// What is typed, and part of the reply.
    fn exchange(self, team: &str, case: usize) -> (String, &'static str) {
        match self {
            Guess => (format!("input 9999 on safe{case}"), "not the code"),
            Ask => (format!("event help stuck{case}"), "asks the host for help"),
            Accept => (format!("event accept safe{case} 9999"), "You accepted"),
            Extend => ("event extend 1".into(), "You added"),
            Nudge => (format!("event nudge {team} word{case}"), "You nudged"),
            Pause => ("event pause".into(), "You paused"),
            Open => (format!("event open {team} chest{case} 1"), "You opened"),
            Resume => ("event resume".into(), "You started the clock"),
        }
    }

    /// Where there are two lines, a kill must not come between them.
    fn logged(self, team: &str, case: usize) -> Vec<String> {
        match self {
            Guess => vec![],
            Ask => vec![format!("asked for help for {team}:stuck{case}")],
            Accept => vec![
                format!("accepted one more answer for safe{case}:9999"),
                format!("credited {team} with safe{case}"),
            ],
            Extend => vec!["added 1 minute".into()],
            Nudge => vec![format!("nudged {team}:word{case}")],
            Pause => vec!["paused the clock".into()],
            Open => vec![
                format!("opened chest{case} for {team}"),
                format!("gave {team} a penalty of 1 minute"),
            ],
            Resume => vec!["started the clock again".into()],
        }
    }
}

/// How many of the first `steps` are of this kind.
fn among(steps: usize, kind: Step) -> usize {
    (0..steps).filter(|nth| CASE[nth % CASE.len()] == kind).count()
}

#[derive(Debug, PartialEq)]
struct Standing {
    /// Since the start, newest first, without the times that the server was down.
    log: Vec<String>,
    is_paused: bool,
    minutes: usize,
    requests: usize,
    nudges: usize,
    penalty_minutes: usize,
    /// Guesses that are still wrong.
    wrong: usize,
}

impl Standing {
    fn after(steps: usize, team: &str) -> Self {
        let logged = |nth: usize| CASE[nth % CASE.len()].logged(team, nth / CASE.len());
        let done = |kind| among(steps, kind);
        Self {
            log: (0..steps).flat_map(logged).rev().collect(),
            is_paused: done(Pause) > done(Resume),
            minutes: MINUTES + done(Extend),
            requests: done(Ask) - done(Nudge),
            nudges: done(Nudge),
            penalty_minutes: done(Open),
            wrong: done(Guess) - done(Accept),
        }
    }

    fn on(console: &Value, team: &str) -> Self {
        let (board, (place, cells)) = (&console["board"], team_on(console, team));
        let text =
            |line: &Value| ["text", "quote"].map(|it| line[it].as_str().unwrap_or("")).concat();
        let lines = console["log"].as_array().unwrap().iter().map(text);
        let log = lines.take_while(|line| line != "started the event");
        let unsolved = cells.iter().filter(|cell| cell["solved"].is_null());
        Self {
            log: log.filter(|line| !line.starts_with("The server was down")).collect(),
            is_paused: board["phase"] == "paused",
            minutes: figure(&board["limit"]) / 60,
            requests: console["requests"].as_array().unwrap().len(),
            nudges: figure(&place["nudges"]),
            penalty_minutes: figure(&place["penalty"]) / 60,
            wrong: unsolved.map(|cell| figure(&cell["wrong"])).sum(),
        }
    }
}

pub struct Referee {
    /// The team's name, and that of its one player.
    pub asker: String,
    steps_told: usize,
}

impl Referee {
    pub fn new(asker: String) -> Self {
        Self { asker, steps_told: 0 }
    }

    pub fn is_far_along(&self) -> bool {
        self.steps_told > ALL_STEPS * 3 / 4
    }

    pub fn check(&mut self, asker: &mut Client, console: impl Fn() -> Value) {
        let (shown, team) = (console(), &self.asker);
        let found = Standing::on(&shown, team);
        let is_cut_short = shown["log"].as_array().unwrap().len() == LOG_SHOWN;
        let after = |steps| {
            let mut standing = Standing::after(steps, team);
            standing.log.truncate(if is_cut_short { found.log.len() } else { usize::MAX });
            standing
        };
        self.steps_told = told_or_one_more(self.steps_told, &found, after);

        // A ruling that the kill kept from the team's delve reaches it just after they come in.
        let solved = among(self.steps_told, Accept) + among(self.steps_told, Open);
        eventually(&format!("{team} has the {solved} puzzles that the host gave it"), || {
            let in_the_room = asker.reply("look").matches("(solved)").count();
            let in_the_standings = figure(&team_on(&console(), team).0["solved"]);
            (in_the_room == solved && in_the_standings == solved).then_some(())
        });
    }

    pub fn rule_until_killed(&mut self, mut hild: Client, mut asker: Client, told: &Told) {
        while self.steps_told < ALL_STEPS {
            let step = CASE[self.steps_told % CASE.len()];
            let (line, reply) = step.exchange(&self.asker, self.steps_told / CASE.len());
            let (typist, kind) = match step {
                Guess => (&mut asker, Kind::TeamMove),
                Ask => (&mut asker, Kind::HelpAsked),
                _ => (&mut hild, Kind::Ruling),
            };
            if insist(typist, &line, reply).is_err() {
                return;
            }
            self.steps_told += 1;
            told.add(kind);
        }
        asker.expect_closed();
    }
}
