//! Whether the cost of a command grows with its delve: with the map, or with its age.

use std::io;
use std::time::Duration;

use serde_json::json;
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection};
use tokio::time::{Instant, sleep};

use crate::Plan;
use crate::bot::{Bot, Transport};
use crate::common::Host;
use crate::meter::{Latencies, Stopwatch, verdict};

const WALLS: &str = "Bare walls";
/// Rooms in each row of the maze.
const WIDTH: usize = 20;
/// How far the walker goes before turning back.
const STRIDE: usize = 10;
/// Facts that the stored snapshot lacks. One is made after every 256.
const SINCE_SNAPSHOT: u32 = 128;

pub async fn rooms(plan: &Plan) {
    println!("rooms: one browser walks to and fro, in a delve whose rooms it has all seen");
    let mut costs = Vec::new();
    for rooms in [40, 400, 4000] {
        costs.push(step_cost(plan, rooms).await.unwrap());
    }
    costs.sort_by(f64::total_cmp);
    let times = costs[2] / costs[0];
    verdict(times <= 1.5, &format!("the dearest is {times:.2} times the cheapest"), "1.5 or less");
}

/// The way from one room of the maze to the next, and the way back.
fn ways(room: usize) -> [&'static str; 2] {
    match (room % WIDTH == WIDTH - 1, (room / WIDTH).is_multiple_of(2)) {
        (true, _) => ["north", "south"],
        (false, true) => ["east", "west"],
        (false, false) => ["west", "east"],
    }
}

/// One path, folded into rows. Its last room is the goal, and one more than `rooms`.
fn maze(rooms: usize) -> serde_json::Value {
    let room = |n: usize| {
        let onward = (n < rooms).then(|| (ways(n)[0], n + 1));
        let back = n.checked_sub(1).map(|last| (ways(last)[1], last));
        let exit = |(way, to): (&str, usize)| (way.to_owned(), json!(format!("r{to}")));
        let exits: serde_json::Map<_, _> = onward.into_iter().chain(back).map(exit).collect();
        json!({"id": format!("r{n}"), "name": format!("Room {n}"), "description": WALLS, "exits": exits})
    };
    json!({
        "dungeon": {"id": "maze", "name": "Maze", "description": "A long way.",
            "start": "r0", "goal": format!("r{rooms}")},
        "rooms": (0..=rooms).map(room).collect::<Vec<_>>(),
    })
}

/// The server's CPU for a step, in microseconds.
async fn step_cost(plan: &Plan, rooms: usize) -> io::Result<f64> {
    let setup = plan.setup().dungeon("maze.json");
    std::fs::write(setup.folder().join("maze.json"), maze(rooms).to_string())?;
    let host = setup.start();
    let Transport::WebSocket(hello) = plan.browser() else { unreachable!() };
    let mut walker = Bot::websocket(host.web, 0, hello).await?;
    walker.ask(&format!("guest {}", walker.name), &[WALLS]).await?;
    walker.until_prompt(WALLS).await?;
    let mut walk = async |way| {
        walker.ask(way, &[WALLS]).await?;
        walker.until(&[r#"{"type":"prompt""#]).await
    };

    let began = Instant::now();
    for room in 0..rooms - 1 {
        walk(ways(room)[0]).await?;
    }
    let exploring = began.elapsed().as_secs_f64() * 1e3 / rooms as f64;

    let (watch, end) = (Stopwatch::start(host.pid()), Instant::now() + plan.span());
    let (stretch, mut steps) = (rooms - 1 - STRIDE..rooms - 1, 0);
    while Instant::now() < end {
        let back = stretch.clone().rev().map(|room| ways(room)[1]);
        for way in back.chain(stretch.clone().map(|room| ways(room)[0])) {
            walk(way).await?;
            steps += 1;
        }
    }
    let spent = watch.read();
    println!("  {rooms} rooms: {}; a step to a new room took {exploring:.2} ms", spent.on(steps));
    Ok(spent.micros(steps))
}

pub async fn resume(plan: &Plan) {
    println!("resume: from logging in to the first room, in a delve that nobody is in");
    let (young, old) = (delay(plan, 1000).await.unwrap(), delay(plan, 100_000).await.unwrap());
    verdict(old <= 2.0 * young, &format!("{:.2} times as long", old / young), "2 or less");
}

/// The median, in milliseconds.
async fn delay(plan: &Plan, facts: u32) -> io::Result<f64> {
    let mut host = plan.setup().set("network.metrics=0").start();
    visit(&mut host).await?;
    add_facts(&host, facts - SINCE_SNAPSHOT).await;
    let unaided = visit(&mut host).await?;
    add_facts(&host, SINCE_SNAPSHOT).await;
    let mut latencies = Latencies::default();
    for _ in 0..21 {
        latencies.record(visit(&mut host).await?);
    }
    let median = Latencies::summary([latencies]).p50;
    println!("  {facts} facts: {median:.1} ms, the median of 21; {unaided:.0?} with no snapshot");
    Ok(median)
}

/// Logs in and out, and returns once the delve has stopped.
async fn visit(host: &mut Host) -> io::Result<Duration> {
    let mut bot = Bot::telnet(host.telnet, 0).await?;
    let began = Instant::now();
    bot.ask(&format!("guest {}", bot.name), &["Rain drums"]).await?;
    let took = began.elapsed();
    bot.send("quit").await?;
    while bot.listen().await.is_ok() {}
    while host.metric("delves") > 0.0 {
        sleep(Duration::from_millis(10)).await;
    }
    Ok(took)
}

/// Wrong guesses and time spent, which are what a delve can gather without end.
async fn add_facts(host: &Host, count: u32) {
    let sql = "WITH RECURSIVE last AS (SELECT delve, source, max(seq) AS seq FROM facts), \
            next (seq) AS (SELECT seq + 1 FROM last UNION ALL SELECT seq + 1 FROM next LIMIT ?) \
        INSERT INTO facts (delve, source, seq, turn, entry) \
        SELECT delve, source, next.seq, 0, json_object('source', source, 'seq', next.seq, \
            'turn', 0, 'millis', 0, 'fact', json(iif(next.seq % 2, '{\"Spent\":{\"minutes\":1}}', \
            json_object('Guessed', json_object('puzzle', 'lock', 'guess', '' || next.seq))))) \
        FROM last, next";
    let options = SqliteConnectOptions::new().filename(host.setup.data().join("runehold.db"));
    let mut database = options.connect().await.unwrap();
    let added = sqlx::query(sql).bind(count).execute(&mut database).await.unwrap();
    assert_eq!(added.rows_affected(), u64::from(count));
    database.close().await.unwrap();
}
