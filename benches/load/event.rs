//! Teams that play the gatehouse in an event with its console open, and the same with no event.

use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use serde_json::Value;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::time::{Instant, sleep_until};

use crate::Plan;
use crate::bot::{self, Bot};
use crate::common::Host;
use crate::meter::{Latencies, Stopwatch, Summary, verdict};

const SIZE: usize = 6;
/// Each player gives a command this often.
const THINKING: Duration = Duration::from_secs(1);
/// As the page does.
const POLL: Duration = Duration::from_millis(400);
/// The two kinds of run take turns, since the machine drifts.
const ROUNDS: usize = 3;
const SOLVED: &str = "SOLVED]";

/// A line, some text of its reply, and whether each player gives it.
type Step = (&'static str, &'static str, bool);

const WAITING: [Step; 2] = [("look", "Rain drums", false), ("say what now?", "what now?", false)];
const SOLVING: [Step; 10] = [
    ("activate tin", "[Step 1/3", false),
    ("activate silver", "[Step 2/3", false),
    ("activate lead", SOLVED, false),
    ("north", "seven carts", true),
    ("input 7124", "[Feedback", false),
    ("hint", "[HINT REVEALED]", false),
    ("input 7142", SOLVED, false),
    ("east", "Iron planks", true),
    ("answer moths", "not the fare", false),
    ("answer rust", SOLVED, false),
];
const WANDERING: [Step; 3] = [
    ("west", "seven carts", true),
    ("say this way", "this way", false),
    ("east", "Iron planks", true),
];

/// When each team saw each of its solves, or when the console first showed it.
type Solves = Vec<Vec<Instant>>;

pub async fn event(plan: &Plan) {
    let teams = plan.scaled(50);
    println!("event: {teams} teams of {SIZE}, half in browsers, a command a second each");
    let (mut ordinary, mut racing, mut lags) = (Vec::new(), Vec::new(), Latencies::default());
    for _ in 0..ROUNDS {
        ordinary.extend(run(plan, teams, None).await);
        racing.extend(run(plan, teams, Some(&mut lags)).await);
    }
    let [ordinary, racing, lag]: [Summary; 3] =
        [ordinary, racing, vec![lags]].map(Latencies::summary);
    println!("  no event: {ordinary}\n  in an event: {racing}");
    println!("  from a solve to the console's showing it, {} times: {lag}", lag.count);
    verdict(
        lag.max < 1000.0,
        &format!("the console is at most {:.0} ms behind", lag.max),
        "under 1,000",
    );
    let times = racing.p99 / ordinary.p99;
    verdict(times <= 1.5, &format!("p99 is {times:.2} times that with no event"), "1.5 or less");
}

/// With `lags`, in an event.
async fn run(plan: &Plan, teams: usize, lags: Option<&mut Latencies>) -> Vec<Latencies> {
    let server = plan.setup().set("game.private_delves=true").start();
    let guest = async |index| Bot::guest(&server, plan.browser().for_half(index), index).await;
    let mut bots = bot::gather(teams * SIZE, guest).await;
    let console = match lags {
        Some(_) => Some(begin_event(&server, &mut bots).await.expect("an event")),
        None => form_parties(&mut bots).await.map(|()| None).expect("parties"),
    };
    bot::settle(&mut bots).await;

    let (watch, began) = (Stopwatch::start(server.pid()), Instant::now());
    let (end, gap, mut bots) = (began + plan.span(), THINKING / SIZE as u32, bots.into_iter());
    let playing = (0..teams).map(|team| {
        let first = began + gap * team as u32 / teams as u32;
        play(bots.by_ref().take(SIZE).collect(), team % 20, first, end)
    });
    let polling = async { Some(poll(server.web, console.as_ref()?, teams, end + 3 * POLL).await) };
    let playing = async { (bot::together(playing).await, watch.read()) };
    let ((played, spent), shown) = tokio::join!(playing, polling);
    let (mut latencies, mut commands) = (Vec::new(), 0);
    let mut lags = lags.zip(shown);
    for (team, (own, solves, given, _bots)) in played.into_iter().enumerate() {
        if let Some((lags, shown)) = &mut lags {
            assert_eq!(shown[team].len(), solves.len(), "the console missed a solve");
            shown[team].iter().zip(solves).for_each(|(shown, solved)| lags.record(*shown - solved));
        }
        latencies.push(own);
        commands += given;
    }
    let kind = if console.is_some() { "event" } else { "none " };
    println!("  {kind}: {}", spent.on(commands));
    latencies
}

async fn form_parties(bots: &mut [Bot]) -> io::Result<()> {
    for party in bots.chunks_mut(SIZE) {
        party[0].ask("invite", &["join "]).await?;
        let line = format!("join {}", party[0].word().await?);
        for friend in &mut party[1..] {
            friend.skim()?;
            friend.ask(&line, &["Rain drums"]).await?;
        }
    }
    Ok(())
}

/// Returns the console's key.
async fn begin_event(server: &Host, bots: &mut [Bot]) -> io::Result<String> {
    let mut host = Bot::telnet(server.telnet, bots.len()).await?;
    host.ask("create Odin ravens-two scholar", &["Toll Porch"]).await?;
    host.ask(&format!("host {}", server.host_code()), &["now the host"]).await?;
    host.ask("event new gatehouse", &["event join "]).await?;
    let code = host.word().await?;
    host.until(&["console.html#"]).await?;
    let key = host.word().await?;
    for (index, bot) in bots.iter_mut().enumerate() {
        bot.ask(&format!("event join {code} Team {}", index / SIZE), &["The Lobby"]).await?;
    }
    bot::settle(bots).await;
    let asked = Instant::now();
    host.send("event start").await?;
    for bot in bots {
        bot.until(&["Rain drums"]).await?;
    }
    println!(
        "  everyone had the first room within {} ms of the start",
        asked.elapsed().as_millis()
    );
    Ok(key)
}

/// Teams wait for different lengths of time, so that their solves are spread out.
async fn play(
    mut bots: Vec<Bot>,
    waits: usize,
    first: Instant,
    end: Instant,
) -> (Latencies, Vec<Instant>, usize, Vec<Bot>) {
    let steps = WAITING.iter().cycle().take(waits).chain(&SOLVING).chain(WANDERING.iter().cycle());
    let commands = steps.flat_map(|step| std::iter::repeat_n(step, if step.2 { SIZE } else { 1 }));
    let (mut latencies, mut solves, mut given) = (Latencies::default(), Vec::new(), 0);
    for &(line, reply, _) in commands {
        let due = first + THINKING / SIZE as u32 * given as u32;
        if due >= end {
            break;
        }
        sleep_until(due).await;
        let bot = &mut bots[given % SIZE];
        bot.skim().expect("nobody is dropped");
        let asked = Instant::now();
        bot.ask(line, &[reply]).await.expect("a reply");
        solves.extend((reply == SOLVED).then(Instant::now));
        bot.until_prompt(SOLVED).await.expect("a prompt");
        latencies.record(asked.elapsed());
        given += 1;
    }
    (latencies, solves, given, bots)
}

async fn poll(address: SocketAddr, key: &str, teams: usize, end: Instant) -> Solves {
    let mut shown = vec![Vec::new(); teams];
    while Instant::now() < end {
        let mut socket = bot::dial(address).await.expect("the web port");
        let head = format!("Host: {address}\r\nAuthorization: Bearer {key}\r\nConnection: close");
        socket
            .write_all(format!("GET /event/console HTTP/1.1\r\n{head}\r\n\r\n").as_bytes())
            .await
            .expect("a request");
        let mut response = String::new();
        socket.read_to_string(&mut response).await.expect("a response");
        // Only the standings are parsed, since this thread also times the players.
        let standings = response.split_once("\"standings\":").expect("the console's view").1;
        let standings: Vec<Value> =
            serde_json::Deserializer::from_str(standings).into_iter().next().unwrap().unwrap();
        for standing in standings {
            let [number, solved] =
                ["number", "solved"].map(|it| standing[it].as_u64().unwrap() as usize);
            shown[number - 1].resize(solved, Instant::now());
        }
        tokio::time::sleep(POLL).await;
    }
    shown
}
