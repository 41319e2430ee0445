//! Everyone in one room: looking, talking and standing idle.

use std::io;
use std::time::Duration;

use tokio::time::{Instant, sleep, sleep_until};

use crate::Plan;
use crate::bot::{self, Bot, Transport};
use crate::common::Host;
use crate::meter::{Latencies, Stopwatch, Summary, memory_kib, verdict};
use crate::peer::Peer;

/// How long stragglers are waited for before they count as lost.
const DRAIN: Duration = Duration::from_secs(15);

enum Server {
    Runehold(Box<Host>),
    Floor(Peer),
    TinyMux(Peer),
}

impl Server {
    fn runehold(plan: &Plan) -> Self {
        Self::Runehold(Box::new(plan.setup().start()))
    }

    /// Its name, and some text that stands once in each reply to `look`.
    fn described(&self) -> (&'static str, &'static str) {
        match self {
            Self::Runehold(_) => ("Runehold", "Toll Porch"),
            Self::Floor(_) => ("the floor", "Exits: none"),
            Self::TinyMux(_) => ("TinyMUX", "Limbo"),
        }
    }

    fn pid(&self) -> u32 {
        match self {
            Self::Runehold(host) => host.pid(),
            Self::Floor(peer) | Self::TinyMux(peer) => peer.process.id(),
        }
    }

    async fn log_in(&self, transport: Transport, index: usize) -> io::Result<Bot> {
        let peer = match self {
            Self::Runehold(host) => return Bot::guest(host, transport, index).await,
            Self::Floor(peer) | Self::TinyMux(peer) => peer,
        };
        let mut bot = Bot::telnet(peer.address, index).await?;
        bot.ask(&format!("create {} benchpass1", bot.name), &[self.described().1]).await?;
        Ok(bot)
    }

    async fn fill(&self, players: usize, transport: Transport) -> Vec<Bot> {
        self.top_up(Vec::new(), players, transport).await
    }

    async fn top_up(&self, mut bots: Vec<Bot>, players: usize, transport: Transport) -> Vec<Bot> {
        while bots.len() < players {
            let from = bots.len();
            let log_in = async |index| self.log_in(transport, from + index).await;
            bots.extend(bot::gather((players - from).min(100), log_in).await);
            // Those already in must read of the newcomers, or be dropped for falling behind.
            bots.iter_mut().try_for_each(Bot::skim).expect("an idle player stays connected");
        }
        bot::settle(&mut bots).await;
        bots
    }
}

pub async fn look(plan: &Plan) {
    let players = plan.scaled(50);
    println!("look: {players} players in one room, each asking again as soon as answered");
    let ours = look_cost(Server::runehold(plan), players, plan.span()).await.rate;
    if plan.alone {
        return;
    }
    let share = ours / look_cost(Server::Floor(Peer::floor()), players, plan.span()).await.rate;
    verdict(share >= 0.75, &format!("{share:.2} of the floor"), "0.75 or more");
    if let Some(peer) = Peer::tinymux() {
        let times = ours / look_cost(Server::TinyMux(peer), players, plan.span()).await.rate;
        verdict(times >= 2.0, &format!("{times:.2} times TinyMUX"), "2 or more");
    }
}

/// The floor's CPU for one reply, in microseconds: a unit that leaves out the machine's speed.
pub async fn floors_reply(plan: &Plan) -> Option<f64> {
    if plan.alone {
        return None;
    }
    Some(look_cost(Server::Floor(Peer::floor()), 50, plan.span()).await.micros)
}

struct Cost {
    rate: f64,
    micros: f64,
}

async fn look_cost(server: Server, players: usize, span: Duration) -> Cost {
    let (name, marker) = server.described();
    let bots = server.fill(players, Transport::Telnet).await;
    let (watch, end) = (Stopwatch::start(server.pid()), Instant::now() + span);
    let looks = bot::together(bots.into_iter().map(|mut bot| async move {
        let (mut latencies, mut asked) = (Latencies::default(), Instant::now());
        while asked < end {
            bot.send("look").await.unwrap();
            bot.until(&[marker]).await.unwrap();
            let answered = Instant::now();
            latencies.record(answered - std::mem::replace(&mut asked, answered));
        }
        (latencies, bot)
    }));
    let looks = tokio::time::timeout(span + DRAIN, looks).await.expect("every look is answered");
    let spent = watch.read();
    let summary = Latencies::summary(looks.into_iter().map(|(latencies, _)| latencies));
    println!("  {name}: {}; {summary}", spent.on(summary.count));
    Cost { rate: spent.rate(summary.count), micros: spent.micros(summary.count) }
}

pub async fn say(plan: &Plan) {
    let players = plan.scaled(1000);
    println!("say: {players} players in one room, each speaking once a second");
    let (ours, lost) = say_delay(Server::runehold(plan), players, plan.seconds as usize).await;
    verdict(lost == 0, &format!("{lost} lost"), "none");
    if plan.alone {
        return;
    }
    let (floor, _) = say_delay(Server::Floor(Peer::floor()), players, plan.seconds as usize).await;
    let times = ours.p99 / floor.p99;
    verdict(times <= 1.5, &format!("p99 is {times:.2} times the floor's"), "1.5 or less");
    if let Some(peer) = Peer::tinymux() {
        say_delay(Server::TinyMux(peer), players, plan.seconds as usize).await;
    }
}

/// Returns the delays and the number of deliveries that never came.
async fn say_delay(server: Server, players: usize, seconds: usize) -> (Summary, usize) {
    let bots = server.fill(players, Transport::Telnet).await;
    let watch = Stopwatch::start(server.pid());
    let rota = Rota { start: Instant::now() + Duration::from_millis(50), players, seconds };
    let talks = bots.into_iter().enumerate().map(|(seat, bot)| rota.talk(bot, seat));
    let talks = bot::together(talks).await;
    let spent = watch.read();
    let summary = Latencies::summary(talks.into_iter().map(|(latencies, _)| latencies));
    let lost = players * rota.remarks() - summary.count;
    println!("  {}: {}; {summary}; {lost} lost", server.described().0, spent.on(summary.count));
    (summary, lost)
}

/// Who speaks when. Delay runs from when a remark was due, so a late sender hides none of it.
#[derive(Clone, Copy)]
struct Rota {
    start: Instant,
    players: usize,
    seconds: usize,
}

impl Rota {
    fn remarks(self) -> usize {
        self.players * self.seconds
    }

    fn due(self, remark: usize) -> Instant {
        self.start + Duration::from_secs(remark as u64) / self.players as u32
    }

    async fn talk(self, mut bot: Bot, seat: usize) -> (Latencies, Bot) {
        let mut latencies = Latencies::default();
        let (mut heard, mut unheard) = (vec![false; self.remarks()], self.remarks());
        let mut remark = seat;
        let mut alarm = std::pin::pin!(sleep_until(self.due(remark)));
        while unheard > 0 {
            tokio::select! {
                biased;
                () = &mut alarm => {
                    if remark >= self.remarks() || bot.send(&format!("say ~{remark:07}")).await.is_err() {
                        break;
                    }
                    remark += self.players;
                    let patience = if remark < self.remarks() { Duration::ZERO } else { DRAIN };
                    alarm.as_mut().reset(self.due(remark) + patience);
                }
                arrived = bot.listen() => {
                    let now = Instant::now();
                    if arrived.is_err() {
                        break;
                    }
                    take_remarks(&mut bot.heard, |remark| {
                        assert!(!std::mem::replace(&mut heard[remark], true), "heard twice");
                        latencies.record(now - self.due(remark));
                        unheard -= 1;
                    });
                }
            }
        }
        (latencies, bot)
    }
}

/// Passes on the number of each whole remark, and keeps only a last part of one.
fn take_remarks(text: &mut Vec<u8>, mut each: impl FnMut(usize)) {
    let mut used = text.len();
    for at in memchr::memchr_iter(b'~', text) {
        match text.get(at + 1..at + 8) {
            Some(digits) => {
                each(digits.iter().fold(0, |n, digit| n * 10 + usize::from(digit - b'0')))
            }
            None => used = at,
        }
    }
    text.drain(..used);
}

pub async fn idle(plan: &Plan) {
    let players = plan.scaled(1000);
    println!("idle: {players} players in one room, doing nothing");
    for (transport, target) in [(Transport::Telnet, 5.0), (plan.browser(), 8.0)] {
        let server = Server::runehold(plan);
        let empty = memory_kib(server.pid(), "VmRSS");
        let bots = server.fill(players, transport).await;
        let watch = Stopwatch::start(server.pid());
        sleep(plan.span()).await;
        let spent = watch.read();
        let full = memory_kib(server.pid(), "VmRSS");
        let each = (full - empty) / players as f64;
        println!(
            "  {}: {:.1} MiB when empty; {:.2} s of CPU in {:.0} s",
            transport.name(),
            empty / 1024.0,
            spent.server_cpu,
            spent.wall
        );
        verdict(each <= target, &format!("{each:.1} KiB a player"), &format!("{target} or less"));
        // The first players also pay for code that is paged in, and for SQLite's caches.
        let _bots = server.top_up(bots, 2 * players, transport).await;
        let more = (memory_kib(server.pid(), "VmRSS") - full) / players as f64;
        println!("  {more:.1} KiB for each of as many again");
    }
}
