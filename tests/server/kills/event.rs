//! An event that runs through the kills, and gives way to another before its scripts run out.

use std::io::{Read, Write};
use std::thread::Scope;

use serde_json::{Value, json};

use super::ROOM;
use super::refereeing::{self, CASES, Referee};
use super::teams::{HALLS, Team};
use super::told::Told;
use crate::common::client::{Closed, dial};
use crate::common::{Client, Host};

const TEAMS: usize = 3;

/// A lock in each hall for the teams, and in the first a safe and a chest for each of the host's cases.
pub fn vaults() -> Value {
    let ids = |kind: &'static str, count: usize| (0..count).map(move |n| format!("{kind}{n}"));
    let for_the_host = || ids("safe", CASES).chain(ids("chest", CASES));
    let hall = |n: usize| {
        let onward = json!({"north": {"to": format!("hall{}", n + 1), "gate": format!("lock{n}")}});
        let puzzles: Vec<_> =
            for_the_host().filter(|_| n == 0).chain([format!("lock{n}")]).collect();
        json!({
            "id": format!("hall{n}"), "name": format!("Hall {n}"), "description": ROOM,
            "puzzles": puzzles, "exits": onward,
        })
    };
    let lock = |id: String| json!({"id": id, "name": id, "description": "Four dials.", "combinationData": {"solution": "7142"}});
    let end = json!({"id": format!("hall{HALLS}"), "name": "End", "description": "Daylight."});
    json!({
        "dungeon": {
            "id": "vaults", "name": "Vaults", "description": "For teams.", "theme": "plain",
            "start": "hall0", "goal": format!("hall{HALLS}"),
        },
        "rooms": (0..HALLS).map(hall).chain([end]).collect::<Vec<_>>(),
        "puzzles": ids("lock", HALLS).chain(for_the_host()).map(lock).collect::<Vec<_>>(),
    })
}

/// Types a line until the host's pause no longer stops it.
pub fn insist(player: &mut Client, line: &str, reply: &str) -> Result<(), Closed> {
    loop {
        player.send(line);
        if player.try_expect_any(&[reply, "You can still look and talk"])? == 0 {
            return Ok(());
        }
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
}

/// A team as the console shows it: its place in the standings, and its row of cells.
pub fn team_on<'a>(console: &'a Value, name: &str) -> (&'a Value, &'a [Value]) {
    let named = |rows: &'a Value, field: &str| {
        let row = rows.as_array().unwrap().iter().find(|row| row[field] == name);
        row.unwrap_or_else(|| panic!("the team {name} is lost"))
    };
    let cells = named(&console["teams"], "name")["cells"].as_array().unwrap();
    (named(&console["board"]["standings"], "team"), cells)
}

pub fn figure(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

pub struct Event {
    number: usize,
    code: String,
    key: String,
    referee: Referee,
    teams: Vec<Team>,
}

pub struct Seats {
    hild: Client,
    asker: Client,
    racers: Vec<Client>,
}

impl Event {
    pub fn first(host: &Host) -> Self {
        let mut hild = host.telnet();
        hild.ask(&format!("create Hild {}", crate::common::client::PASSWORD), ROOM);
        hild.ask(&format!("host {}", host.host_code()), "You are now the host");
        Self::found(host, &mut hild, 0)
    }

    fn found(host: &Host, hild: &mut Client, number: usize) -> Self {
        hild.send(&format!("event new vaults {} minutes", refereeing::MINUTES));
        let (code, key) = (hild.word_after("event join "), hild.word_after("console.html#"));
        let referee = Referee::new(format!("Asker{number}"));
        let teams: Vec<_> =
            (0..TEAMS).map(|nth| Team::new(format!("Racer{}", number * TEAMS + nth))).collect();
        let enter = |name: &String| {
            let mut player = host.telnet();
            player.ask(&format!("guest {name}"), ROOM);
            player.ask(&format!("event join {code} {name}"), "The Lobby");
            player
        };
        let players: Vec<_> =
            teams.iter().map(|it| &it.name).chain([&referee.asker]).map(enter).collect();
        hild.ask("event start", "The event has started");
        for mut player in players {
            player.expect(ROOM);
            player.send("quit");
            player.expect_closed();
        }
        Self { number, code, key, referee, teams }
    }

    /// Logs everyone in, and checks what the last kill left.
    pub fn return_to(&mut self, host: &Host) -> Seats {
        let mut hild = host.telnet().connect("Hild", ROOM);
        let (mut asker, mut racers) = self.check(host);
        if self.referee.is_far_along() || self.teams.iter().any(Team::is_far_along) {
            drop((asker, racers));
            hild.ask("event end", "You ended the event");
            // A server keeps only so many.
            super::assert_nothing_solved_twice(host);
            hild.ask(&format!("event delete {}", self.code), "The event is deleted");
            *self = Self::found(host, &mut hild, self.number + 1);
            (asker, racers) = self.check(host);
        }
        Seats { hild, asker, racers }
    }

    fn check(&mut self, host: &Host) -> (Client, Vec<Client>) {
        let log_in = |mut player: Client, name: &str| {
            player.ask(&format!("guest {name}"), ROOM);
            player.catch_up();
            player
        };
        let console = || console(host, &self.key);
        let mut asker = log_in(host.telnet(), &self.referee.asker);
        self.referee.check(&mut asker, console);
        let shown = console();
        let racers = self.teams.iter_mut().enumerate().map(|(nth, team)| {
            let wire = if nth % 2 == 0 { host.websocket() } else { host.telnet() };
            let mut racer = log_in(wire, &team.name);
            team.check(&mut racer, &shown);
            racer
        });
        let racers = racers.collect();
        let standings = shown["board"]["standings"].as_array().unwrap();
        assert!(
            standings.iter().rev().is_sorted_by_key(|it| figure(&it["solved"])),
            "{standings:?}"
        );
        (asker, racers)
    }

    pub fn play_until_killed<'scope>(
        &'scope mut self,
        scope: &'scope Scope<'scope, '_>,
        Seats { hild, asker, racers }: Seats,
        told: &'scope Told,
    ) {
        let Self { referee, teams, .. } = self;
        scope.spawn(move || referee.rule_until_killed(hild, asker, told));
        for (team, racer) in teams.iter_mut().zip(racers) {
            scope.spawn(move || team.race_until_killed(racer, told));
        }
    }
}

fn console(host: &Host, key: &str) -> Value {
    let mut socket = dial(host.web);
    let head = format!("Host: x\r\nAuthorization: Bearer {key}\r\nConnection: close");
    write!(socket, "GET /event/console HTTP/1.1\r\n{head}\r\n\r\n").unwrap();
    let mut response = String::new();
    socket.read_to_string(&mut response).unwrap();
    serde_json::from_str(response.split_once("\r\n\r\n").unwrap().1).unwrap()
}
