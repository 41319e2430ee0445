//! What one player's step costs in a large delve, where every browser shows a map with them on it.

use std::collections::HashSet;
use std::io;
use std::time::Duration;

use tokio::time::sleep;

use crate::Plan;
use crate::bot::{self, Bot, PANELS, PATCHES};
use crate::common::host::Setup;
use crate::common::{Host, runehold};
use crate::meter::{Stopwatch, verdict};

/// Long enough for every browser to hear of one step before the next.
const PAUSE: Duration = Duration::from_millis(200);
const ROOM: &str = r#"{"type":"room""#;
const OPPOSITES: [[&str; 2]; 5] = [
    ["north", "south"],
    ["east", "west"],
    ["northeast", "southwest"],
    ["northwest", "southeast"],
    ["up", "down"],
];

pub async fn step(plan: &Plan) {
    let browsers = plan.scaled(99);
    println!("step: one player walks to and fro in a 100-room delve with {browsers} browsers");
    cost(plan, "whole panels", PANELS, browsers).await.unwrap();
    let (millis, bytes) = cost(plan, "patches", PATCHES, browsers).await.unwrap();
    verdict(millis < 5.0, &format!("{millis:.1} ms of server CPU"), "under 5");
    verdict(bytes < 1000, &format!("at most {bytes} bytes to a browser"), "under 1,000");
}

/// For each step: the server's CPU in milliseconds, and the most bytes that any browser was sent.
async fn cost(plan: &Plan, name: &str, hello: &str, count: usize) -> io::Result<(f64, usize)> {
    let (host, walkthrough) = start(plan.setup());
    let log_in = async |index| {
        let mut bot = Bot::websocket(host.web, index, hello).await?;
        bot.ask(&format!("guest {}", bot.name), &[ROOM]).await?;
        Ok(bot)
    };
    let mut browsers = bot::gather(count, log_in).await;
    let mut walker = log_in(count).await?;
    spread_out(&mut walker, &mut browsers, &walkthrough).await?;
    let ways = walkthrough.lines().find_map(|line| {
        let [one, other] = *OPPOSITES.iter().find(|pair| pair.contains(&line))?;
        Some(if line == one { [one, other] } else { [other, one] })
    });

    bot::settle(&mut browsers).await;
    browsers.iter_mut().for_each(|browser| browser.received = 0);
    let steps = plan.span().div_duration_f64(PAUSE) as usize;
    let watch = Stopwatch::start(host.pid());
    for way in ways.expect("a way out of the first room").into_iter().cycle().take(steps) {
        walker.skim()?;
        walker.ask(way, &[ROOM]).await?;
        sleep(PAUSE).await;
        browsers.iter_mut().try_for_each(Bot::skim)?;
    }
    bot::settle(&mut browsers).await;

    let millis = watch.read().server_cpu * 1e3 / steps as f64;
    let each = || browsers.iter().map(|browser| browser.received / steps);
    let (all, most) = (each().sum::<usize>(), each().max().unwrap_or(0));
    let mean = all / count;
    println!("  {name}: {millis:.1} ms of server CPU, {mean} bytes to each browser, {all} in all");
    Ok((millis, most))
}

/// A server of a generated dungeon, and the commands that finish it. No turn passes, so nothing
/// but the walker changes anything.
fn start(setup: Setup) -> (Host, String) {
    let run = |arguments: &str| {
        let output = runehold().args(arguments.split(' ')).current_dir(setup.folder()).output();
        let output = output.unwrap();
        assert!(output.status.success(), "`runehold {arguments}` failed");
        String::from_utf8(output.stdout).unwrap()
    };
    run("generate --seed step --rooms 100 --out pack.json");
    let walkthrough = run("walkthrough pack.json");
    assert!(!walkthrough.contains('#'), "the walkthrough must need no dice");
    (setup.dungeon("pack.json").set("game.turn_seconds=3600").start(), walkthrough)
}

/// The walker plays the dungeon through, leaves a browser in each new room, and goes back.
async fn spread_out(walker: &mut Bot, browsers: &mut [Bot], walkthrough: &str) -> io::Result<()> {
    let (mut seen, mut placed) = (HashSet::new(), 0);
    for line in walkthrough.lines() {
        walker.ask("look", &[ROOM]).await?;
        walker.until(&[r#""number":"#]).await?;
        if seen.insert(walker.word().await?)
            && let Some(browser) = browsers.get_mut(placed)
        {
            order(browser, &format!("regroup {}", walker.name)).await?;
            placed += 1;
        }
        order(walker, line).await?;
        browsers.iter_mut().try_for_each(Bot::skim)?;
    }
    // The first of them was already where the walker began.
    order(walker, &format!("regroup {}", browsers[0].name)).await?;
    println!("  {} rooms on the map, {placed} with a browser", seen.len() + 1);
    Ok(())
}

/// Types a line, and waits until it has been carried out.
async fn order(bot: &mut Bot, line: &str) -> io::Result<()> {
    bot.send(line).await?;
    bot.ask("score", &[r#"{"type":"score""#]).await.map(drop)
}
