//! Many parties, each in a delve of its own.

use std::cell::{Cell, RefCell};
use std::io;
use std::rc::Rc;
use std::time::Duration;

use tokio::time::{Instant, sleep, sleep_until};

use crate::bot::{self, Bot, Transport};
use crate::common::Host;
use crate::meter::{Latencies, Stopwatch, memory_kib, verdict};
use crate::party::{self, Party};
use crate::{Plan, disk, one_room};

/// Each player gives a command this often.
const THINKING: Duration = Duration::from_secs(2);
const MIB: f64 = 1024.0;

fn start(plan: &Plan) -> Host {
    let setup = plan.setup().set("game.private_delves=true").set("limits.max_connections=20000");
    setup.set("network.metrics=0").start()
}

pub async fn moves(plan: &Plan) {
    let parties = plan.scaled(250);
    let players = parties * party::SIZE;
    println!("moves: {players} players in {parties} delves, each moving again as soon as answered");
    let unit = one_room::floors_reply(plan).await;
    for (half, most) in [(Transport::Telnet, 4.0), (plan.browser(), 5.0)] {
        let micros = move_cost(plan, parties, half).await;
        unit.into_iter().for_each(|unit| judge_cpu(micros / unit, most));
    }
}

fn judge_cpu(replies: f64, most: f64) {
    let figure = format!("the CPU of {replies:.1} of the floor's replies");
    verdict(replies <= most, &figure, &format!("{most} or fewer"));
}

/// The server's CPU for each, in microseconds.
async fn move_cost(plan: &Plan, parties: usize, half: Transport) -> f64 {
    let mut host = start(plan);
    let parties = bot::gather(parties, async |number| Party::meet(&host, number, half).await).await;
    let mut bots: Vec<_> = parties.into_iter().flat_map(|party| party.bots).collect();
    bot::settle(&mut bots).await;

    let before = [host.metric("writes_total"), host.metric("commit_seconds_count")];
    let (watch, end) = (Stopwatch::start(host.pid()), Instant::now() + plan.span());
    let rung = bot::together(bots.into_iter().map(|bot| ring_until(bot, end))).await;
    let spent = watch.read();
    let saved = host.metric("writes_total") - before[0];
    let commits = host.metric("commit_seconds_count") - before[1];
    let summary = Latencies::summary(rung.into_iter().map(|(latencies, _)| latencies));
    let browsers =
        if half == Transport::Telnet { "".into() } else { format!(" and {}", half.name()) };
    println!("  telnet{browsers}: {}; {summary}", spent.on(summary.count));
    println!("  {} moves, {saved} saved changes, {commits} commits", summary.count);
    assert!(saved >= summary.count as f64, "some moves wrote nothing");
    spent.micros(summary.count)
}

/// The first bell starts the sequence and, rung again, breaks it: each move changes the puzzle.
async fn ring_until(mut bot: Bot, end: Instant) -> (Latencies, Bot) {
    let (mut latencies, mut asked) = (Latencies::default(), Instant::now());
    while asked < end {
        bot.ask("activate tin", &["You activate"]).await.unwrap();
        bot.until_prompt("[PUZZLE SOLVED]").await.unwrap();
        let answered = Instant::now();
        latencies.record(answered - std::mem::replace(&mut asked, answered));
    }
    (latencies, bot)
}

pub async fn crowd(plan: &Plan) {
    let count = plan.scaled(2500);
    let players = count * party::SIZE;
    println!("crowd: {players} players in {count} delves, a command every 2 s each");
    let unit = one_room::floors_reply(plan).await;
    if !plan.alone {
        disk::sync_latency();
    }
    let mut host = start(plan);
    // Parties start at different points, so that every kind of command is always in the mix.
    let parties = bot::gather(count, async |number| {
        let mut party = Party::meet(&host, number, plan.browser()).await?;
        for _ in 0..number % party::LAP {
            party.play().await?;
        }
        Ok(party)
    });
    let parties = parties.await;

    let gap = THINKING / party::SIZE as u32;
    let began = Instant::now() + Duration::from_secs(1);
    let end = began + plan.span() * 3;
    let playing = parties.into_iter().enumerate().map(|(number, mut party)| async move {
        let (mut latencies, mut due) =
            (<[Latencies; 2]>::default(), began + gap * number as u32 / count as u32);
        party.delves_finished = 0;
        while due < end {
            sleep_until(due).await;
            let kind = usize::from(party.is_regrouping());
            latencies[kind].record(party.play().await.expect("nobody is dropped"));
            due += gap;
        }
        (latencies, party)
    });
    let (playing, watch) = tokio::join!(bot::together(playing), async {
        sleep_until(began).await;
        Stopwatch::start(host.pid())
    });
    let spent = watch.read();
    let (latencies, parties): (Vec<_>, Vec<_>) = playing.into_iter().unzip();
    let of_kind = |kind: usize| Latencies::summary(latencies.iter().map(|it| it[kind].clone()));
    let (playing, regrouping) = (of_kind(0), of_kind(1));
    let summary = Latencies::summary(latencies.into_iter().flatten());
    let finished: usize = parties.iter().map(|party| party.delves_finished).sum();
    println!("  Runehold: {}; {summary}; {finished} delves finished", spent.on(summary.count));
    println!("  {} in a delve: {playing}", playing.count);
    println!("  {} to change delve: {regrouping}", regrouping.count);

    let dropped = players as f64 - host.metric("players");
    verdict(dropped == 0.0, &format!("{dropped} dropped"), "none");
    let peak = memory_kib(host.pid(), "VmHWM") / MIB;
    verdict(peak < 500.0, &format!("{peak:.0} MiB at the peak"), "under 500");
    verdict(summary.p99 < 50.0, &format!("p99 is {:.1} ms", summary.p99), "under 50");
    unit.into_iter().for_each(|unit| judge_cpu(spent.micros(summary.count) / unit, 15.0));
}

/// What the soak's parties have done since the last sample.
#[derive(Default)]
struct Tally {
    parties: Cell<usize>,
    latencies: RefCell<Latencies>,
}

pub async fn soak(plan: &Plan) {
    let (places, minutes) = (plan.scaled(125), plan.minutes);
    println!("soak: {} players coming and going for {minutes} minutes", places * party::SIZE);
    let (host, tally) = (Rc::new(start(plan)), Rc::new(Tally::default()));
    let end = Instant::now() + Duration::from_secs(minutes * 60);
    let visits = (0..places).map(|_| {
        let (host, tally, half) = (host.clone(), tally.clone(), plan.browser());
        async move {
            while Instant::now() < end {
                visit(&host, half, &tally, end).await.expect("nobody is dropped");
            }
        }
    });
    let sampling = async {
        let size = |name: &str| {
            let file = std::fs::metadata(host.setup.data().join(name));
            file.map_or(0.0, |file| file.len() as f64 / 1024.0 / MIB)
        };
        for minute in 1..=minutes {
            sleep(Duration::from_secs(60)).await;
            println!(
                "  minute {minute:2}: memory {:.1} MiB, WAL {:.1} MiB, database {:.1} MiB; \
                 {} logins so far, {} commands",
                memory_kib(host.pid(), "VmRSS") / MIB,
                size("runehold.db-wal"),
                size("runehold.db"),
                tally.parties.get() * party::SIZE,
                Latencies::summary([tally.latencies.take()]).count,
            );
        }
    };
    tokio::join!(bot::together(visits), sampling);
}

/// A new party plays for a while. Half of it then quits, and half just vanishes.
async fn visit(host: &Host, half: Transport, tally: &Tally, end: Instant) -> io::Result<()> {
    let number = tally.parties.replace(tally.parties.get() + 1);
    let mut party = Party::meet(host, number, half).await?;
    for _ in (0..10 + number * 7 % (2 * party::LAP)).take_while(|_| Instant::now() < end) {
        sleep(THINKING / party::SIZE as u32).await;
        let took = party.play().await?;
        tally.latencies.borrow_mut().record(took);
    }
    for bot in &mut party.bots[..party::SIZE / 2] {
        bot.send("quit").await?;
        while bot.listen().await.is_ok() {}
    }
    Ok(())
}

pub async fn start_up(plan: &Plan) {
    const DELVES_EACH: usize = 10;
    let characters = plan.scaled(10_000);
    println!("start: from launch to greeting, with {} stored delves", characters * DELVES_EACH);
    let (empty, full) = (start(plan), start(plan));
    bot::gather(characters, async |index| {
        let mut bot = Bot::guest(&full, Transport::Telnet, index).await?;
        for delve in 1..=DELVES_EACH {
            bot.ask("activate tin", &["[Step 1/3"]).await?;
            if delve < DELVES_EACH {
                bot.ask("delve new gatehouse", &["Rain drums"]).await?;
            }
        }
        Ok(())
    })
    .await;

    let mut servers = [empty, full].map(|host| (host, Latencies::default()));
    for _ in 0..21 {
        for (host, latencies) in &mut servers {
            latencies.record(relaunch(host).await);
        }
    }
    let bytes = std::fs::metadata(servers[1].0.setup.data().join("runehold.db")).unwrap().len();
    let [empty, full] = servers.map(|(_, latencies)| Latencies::summary([latencies]).p50);
    println!("  median of 21: {empty:.1} ms empty, {full:.1} ms with {} MiB stored", bytes >> 20);
    verdict(full <= 2.0 * empty, &format!("{:.2} times empty", full / empty), "2 or less");
}

async fn relaunch(host: &mut Host) -> Duration {
    host.signal("TERM");
    host.wait();
    let launched = Instant::now();
    host.restart();
    let mut bot = Bot::telnet(host.telnet, 0).await.unwrap();
    bot.until(&["Name: "]).await.unwrap();
    launched.elapsed()
}
