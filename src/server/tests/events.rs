//! Events, as their host and their players meet them.

use super::{BELLS, Client, Rig};
use crate::contest::views::{CellState, ConsoleView, MomentKind, Phase};
use crate::server::{Console, PageError};

/// Ada and Bo are Red, and Cy is Blue.
struct Occasion {
    rig: Rig,
    host: Client,
    players: [Client; 3],
    code: String,
    key: String,
}

impl Occasion {
    async fn in_the_lobby() -> Self {
        let rig = Rig::new().await;
        let mut host = rig.host().await;
        host.send("event new gatehouse 30 minutes teams of 2");
        let (code, key) =
            (host.word_after("event join ").await, host.word_after("console.html#").await);
        let mut players = [rig.guest("Ada").await, rig.guest("Bo").await, rig.guest("Cy").await];
        for (player, team) in players.iter_mut().zip(["Red", "red", "Blue"]) {
            player.ask(&format!("event join {code} {team}"), "start everyone at once").await;
        }
        Self { rig, host, players, code, key }
    }

    async fn begun() -> Self {
        let mut it = Self::in_the_lobby().await;
        it.host.ask("event start", "has started, with 2 teams").await;
        for player in &mut it.players {
            player.sees("You may be watched").await;
        }
        it
    }

    async fn console(&self) -> Console {
        self.rig.server.event_console(&self.key).await.unwrap()
    }

    async fn view_once(&self, holds: impl Fn(&ConsoleView) -> bool) -> ConsoleView {
        let waiting = async {
            loop {
                match self.console().await.view().await.unwrap() {
                    view if holds(&view) => return view,
                    _ => tokio::time::sleep(std::time::Duration::from_millis(20)).await,
                }
            }
        };
        tokio::time::timeout(super::PATIENCE, waiting).await.expect("the console never showed it")
    }
}

/// A delve learns of a ruling a moment after its players are told.
async fn soon(player: &mut Client, lines: &str, wanted: &str) {
    let trying = async { while !player.reply(lines).await.contains(wanted) {} };
    tokio::time::timeout(super::PATIENCE, trying).await.expect(wanted);
}

fn flat(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[tokio::test]
async fn nobody_sees_the_dungeon_until_the_start_and_each_team_has_its_own() {
    let mut it = Occasion::in_the_lobby().await;
    let mut di = it.rig.connect();
    let seen = di.ask(&format!("event join {}\nguest Di", it.code), "You have joined").await;
    assert!(
        seen.contains("The Lobby") && !seen.contains("Gatehouse") && !seen.contains("Porch"),
        "{seen}"
    );
    let teams = flat(&di.reply("event").await);
    assert!(teams.contains("Red 0 Ada, Bo") && teams.contains("Blue 1 Cy"), "{teams}");
    di.ask("event team Red", "Red is full").await;
    di.ask("event start", "Only the server's host").await;
    it.host.send("event start");
    di.sees("Your team is Blue, with Cy").await;
    let [ada, bo, cy] = &mut it.players;
    assert!(!ada.sees("You may be watched").await.contains("leaves"));
    bo.sees("You may be watched").await;
    ada.send(BELLS);
    bo.sees("SOLVED").await;
    assert!(!cy.reply("").await.contains("SOLVED"));
    let table = flat(&cy.reply("event standings").await);
    assert!(table.contains("1 Red 1 of") && table.contains("2 Blue 0 of"), "{table}");
}

#[tokio::test]
async fn no_team_can_help_itself_or_reach_a_rival() {
    let mut it = Occasion::begun().await;
    let (mut di, [ada, bo, cy]) = (it.rig.guest("Di").await, &mut it.players);
    for power in ["skip", "restore", "calm", "pause", "unpause", "kick Bo", "mute Bo", "bench Bo"] {
        ada.ask(power, "only the host can do that").await;
    }
    for escape in [
        "delve new gatehouse",
        "delve leave",
        "delve shared",
        "delve resume 1",
        "tutorial",
        "daily",
    ] {
        ada.ask(escape, "taking part in an event").await;
    }
    for line in ["tell Cy 7142", "tell Di 7142", "join Cy"] {
        ada.ask(line, "only among itself").await;
    }
    di.ask("tell Ada 7142", "only among itself").await;
    ada.send("tell Bo psst\ntell Odin hello");
    bo.sees("psst").await;
    it.host.sees("hello").await;

    cy.ask("event leave", "only its host could bring you back").await;
    cy.ask("event leave now", "no longer in the event").await;
    cy.ask(&format!("event join {} Blue", it.code), "Only its host").await;
    it.host.send("event move Cy Red");
    cy.sees("Your team is Red, with Ada and Bo").await;
    it.host.send("event end");
    ada.sees("Your team's place is 1").await;
    ada.ask("delve new gatehouse", "You lead").await;
}

#[tokio::test]
async fn only_the_host_stops_the_clock_and_then_nobody_can_play() {
    let mut it = Occasion::begun().await;
    it.host.ask("event pause", "You paused").await;
    let mut di = it.rig.guest("Di").await;
    di.ask(&format!("event join {} Green", it.code), "and is paused").await;
    for player in [&mut it.players[0], &mut di] {
        soon(player, "activate lead", "The delve is paused").await;
    }
    let left = it.view_once(|_| true).await.board.millis_left;
    it.host.ask("event extend 5", "added 5 minutes").await;
    assert_eq!(it.view_once(|_| true).await.board.millis_left, left + 300_000);
    it.host.send("event resume");
    di.sees("running again, from 3").await;
    soon(&mut di, BELLS, "SOLVED").await;
}

#[tokio::test]
async fn the_host_accepts_an_answer_opens_a_puzzle_and_clears_a_lockout() {
    let mut it = Occasion::begun().await;
    it.players[0].ask(&format!("{BELLS}\nnorth\ninput 1111"), "not the code").await;
    let view = it.view_once(|view| !view.guesses.is_empty()).await;
    let (first, lock) = (&view.puzzles[0].id, &view.guesses[0].puzzle);
    assert!(!serde_json::to_string(&view).unwrap().contains("7142"));
    let place = view.puzzles.iter().position(|it| it.id == *lock).unwrap();

    let reply = it.console().await.obey(&format!("open #2 {first} 5")).await.unwrap();
    assert!(reply.done && reply.lines[1].contains("penalty of 5 minutes"), "{reply:?}");

    let [_, _, cy] = &mut it.players;
    cy.sees("opened by the host").await;
    cy.reply("north\ninput 2000\ninput 2001\ninput 2002\ninput 2003\ninput 2004\ninput 2005").await;
    it.view_once(|view| view.teams[1].cells[place].state == CellState::LockedOut).await;
    it.host.ask(&format!("event clear Blue {lock}"), "attempts").await;
    it.view_once(|view| view.teams[1].cells[place].state == CellState::Unsolved).await;

    it.host.ask(&format!("event accept {lock} 1111"), "credited Red").await;
    let [ada, _, cy] = &mut it.players;
    ada.sees("accepts an answer that you gave").await;
    ada.sees("SOLVED").await;
    soon(cy, "input 1-1-1-1", "SOLVED").await;
    it.host.ask(&format!("event answer {lock}"), "input 7142").await;
    let audit = it.host.reply("audit").await;
    assert!(
        ["event open", "event clear", "event accept", "event answer"]
            .iter()
            .all(|it| audit.contains(it)),
        "{audit}"
    );
    let view = it.view_once(|view| view.board.standings.iter().all(|it| it.solved == 2)).await;
    assert_eq!((&*view.board.standings[1].team, view.board.standings[1].penalty), ("Blue", 300));
}

#[tokio::test]
async fn a_request_is_answered_by_a_nudge_that_an_absent_player_gets_later() {
    let mut it = Occasion::begun().await;
    it.players[1].ask("quit", "<closed").await;
    it.players[0].send("event help the bells; `look`");
    it.host.sees("Ada, of Red, asks for help").await;
    assert_eq!(it.view_once(|_| true).await.requests[0].text, "the bells; `look`");
    it.host.send("event nudge red Light to heavy");
    it.players[0].sees("Light to heavy").await;
    assert!(it.view_once(|_| true).await.requests.is_empty());
    assert!(!it.players[2].reply("event").await.contains("Light to heavy"));
    let mut bo = it.rig.connect();
    assert!(bo.ask("guest Bo", "Light to heavy").await.contains("Your team is Red"));
}

#[tokio::test]
async fn a_host_watches_unseen_and_can_replay_a_game() {
    let mut it = Occasion::begun().await;
    it.host.ask("event watch Red", "unseen").await;
    let seen = it.players[0].reply(&format!("say which bell?\n{BELLS}\nnorth")).await;
    assert!(!seen.contains("Odin"), "{seen}");
    it.host.sees("which bell?").await;
    it.host.sees("Ada solves").await;
    it.host.sees("The team finds").await;
    let replay = it.console().await.replay(1).await.unwrap();
    let steps = replay
        .moments
        .iter()
        .filter(|it| it.kind == MomentKind::Came && it.player.as_deref() == Some("Ada"));
    let rooms: Vec<_> = steps.map(|it| it.room.clone().unwrap()).collect();
    assert!(
        rooms.len() == 2
            && replay.rooms[0].id == rooms[0]
            && replay.rooms[0].exits.contains(&rooms[1])
    );
}

#[tokio::test]
async fn the_host_hears_of_a_latecomer_and_can_keep_out_more() {
    let mut it = Occasion::begun().await;
    let (mut di, mut ed) = (it.rig.guest("Di").await, it.rig.guest("Ed").await);
    di.ask(&format!("event join {} 7142", it.code), "You may be watched").await;
    it.host.sees("Di has come late").await;
    di.reply("activate lead").await;
    it.view_once(|view| view.teams.get(2).is_some_and(|it| it.cells[0].wrong == 1)).await;
    it.host.ask("event close\nevent remove Di", "removed Di").await;
    ed.ask(&format!("event join {}", it.code), "closed to newcomers").await;
    let board = it.view_once(|view| view.closed).await.board;
    assert!(board.invitation.is_none() && board.standings.len() == 2);
}

#[tokio::test]
async fn a_team_that_finishes_is_told_its_place_and_the_last_ends_the_event() {
    let mut it = Occasion::begun().await;
    for (player, team, then) in [(2, "Blue", "in place 1"), (0, "Red", "Every team has finished")] {
        for puzzle in ["bell", "tally lock", "tollkeeper", "sluice"] {
            it.host.ask(&format!("event open {team} {puzzle}"), "You opened").await;
            it.players[player].sees("opened by the host").await;
        }
        it.players[player]
            .ask("north\neast\nnorth\nnorth", &format!("{team} finishes in 0:"))
            .await;
        it.players[player].sees(then).await;
        it.host.sees(then).await;
    }
    it.host.ask("event accept tally 1111", "You accepted").await;
}

#[tokio::test]
async fn someone_who_was_away_at_the_end_is_told_their_place_even_after_a_restart() {
    let mut it = Occasion::begun().await;
    it.players[2].ask("quit", "<closed").await;
    it.host.ask("event open Red bell", "You opened").await;
    it.players[0].sees("opened by the host").await;
    it.host.ask("event end", "The host has ended the event").await;
    let rig = it.rig.restart(|_| {}).await;
    let mut cy = rig.connect();
    cy.ask("guest Cy", "The event is over. Your team's place is 2 of 2.").await;
    let delves = cy.ask("delves", "returns to one").await;
    assert!(!delves.contains("An Event"), "{delves}");
}

#[tokio::test]
async fn the_host_is_shown_a_password_or_else_the_last_hint() {
    let rig = Rig::new().await;
    let mut host = rig.host().await;
    host.ask("event new unclaimed", "console.html#").await;
    host.ask("event answer intercom", "say thank you driver").await;
    host.ask("event answer great doors", "Its last hint is").await;
}

#[tokio::test]
async fn the_console_is_for_a_host_alone() {
    let mut it = Occasion::begun().await;
    let board = it.view_once(|_| true).await.board_key;
    assert_eq!(it.rig.server.event_board(&board).await.unwrap().standings.len(), 2);
    for key in ["", &it.code, &board] {
        assert!(matches!(it.rig.server.event_console(key).await, Err(PageError::NotAHost)));
    }
    for order in
        ["console", "guesses", "puzzles", "log", "answer gate", "watch Blue", "replay Blue", "list"]
    {
        it.players[0].ask(&format!("event {order}"), "Only the server's host").await;
    }
    it.rig.meddle("UPDATE characters SET host = 0").await;
    assert!(it.rig.server.event_console(&it.key).await.is_err());
    it.rig.meddle("UPDATE characters SET host = 1 WHERE name = 'Odin'").await;
    it.console().await;
    it.host.ask("event revoke", "cancelled every link").await;
    assert!(it.rig.server.event_console(&it.key).await.is_err());
}

#[tokio::test]
async fn the_event_ends_when_its_time_is_up_and_later_solves_do_not_count() {
    let Occasion { rig, key, .. } = Occasion::begun().await;
    rig.server.shutdown().await;
    // As if it had run for all but its last three seconds.
    rig.meddle(
        "UPDATE contest_log SET records = json_set(records, '$[0].at', (records ->> '$[0].at') - 1797000) \
         WHERE records LIKE '%\"Started\"%'",
    )
    .await;
    let rig = Rig::start(rig.options, rig.folder).await;
    let console = async || rig.server.event_console(&key).await.unwrap();
    rig.until(|hub| hub.contests.all()[0].state().phase() == Phase::Over).await;
    let mut ada = rig.guest("Ada").await;
    ada.ask(BELLS, "SOLVED").await;
    let board = console().await.view().await.unwrap().board;
    assert_eq!((board.millis_left, board.standings[0].solved), (0, 0));
    assert!(console().await.obey("extend 2").await.unwrap().done);
    ada.sees("The host adds 2 minutes").await;
}
