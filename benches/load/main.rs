//! The load generator. It starts each server itself, on loopback, and reads Linux's `/proc`.
//! `docs/performance.md` has its figures.

mod bot;
#[path = "../../tests/common/mod.rs"]
mod common;
mod delves;
mod disk;
mod event;
mod floor;
mod meter;
mod one_room;
mod party;
mod peer;
mod size;
mod step;

use std::path::PathBuf;
use std::time::Duration;

use clap::{Parser, ValueEnum, value_parser};

use bot::Transport;
use common::host::Setup;

#[derive(Clone, Copy, ValueEnum)]
enum Scenario {
    /// 50 players look, in a closed loop
    Look,
    /// 1,000 players in one room speak once a second
    Say,
    /// The memory and CPU of 1,000 idle players
    Idle,
    /// 1,000 players in 250 delves make durable moves, in a closed loop
    Moves,
    /// 10,000 players in 2,500 delves play the gatehouse
    Crowd,
    /// One player walks about a 100-room delve that has 99 browsers in it
    Step,
    /// One player walks about delves of 40, 400 and 4,000 rooms
    Rooms,
    /// One player returns to delves of 1,000 and 100,000 facts
    Resume,
    /// 50 teams of six play with a console open, and then with no event
    Event,
    /// From launch to greeting, with 100,000 stored delves
    Start,
    /// 500 players come and go
    Soak,
}

/// Measures Runehold under load: cargo bench -- [SCENARIO]... [OPTIONS]
#[derive(Parser)]
struct Plan {
    #[arg(default_values = [
        "look", "say", "idle", "moves", "crowd", "step", "rooms", "resume", "event", "start",
    ])]
    scenarios: Vec<Scenario>,

    /// The server to measure, in place of the one built with this generator
    #[arg(long, value_name = "FILE")]
    server: Option<PathBuf>,

    /// The share of each scenario's players
    #[arg(long, default_value_t = 100, value_parser = value_parser!(u64).range(1..=190))]
    percent: u64,

    /// How long each measurement lasts; the crowd's lasts three times this
    #[arg(long, default_value_t = 10, value_parser = value_parser!(u64).range(1..=60))]
    seconds: u64,

    /// How long the soak lasts
    #[arg(long, default_value_t = 20, value_parser = value_parser!(u64).range(1..=240))]
    minutes: u64,

    /// Leave out the floor, TinyMUX and the disk, as when profiling
    #[arg(long)]
    alone: bool,

    /// Browsers ask for whole panels, and not for patches as the page does
    #[arg(long)]
    whole_panels: bool,

    /// Be the floor, on this port
    #[arg(long, hide = true)]
    floor: Option<u16>,

    /// Passed by `cargo bench`, and not by `cargo test`
    #[arg(long, hide = true)]
    bench: bool,
}

impl Plan {
    fn setup(&self) -> Setup {
        let setup = Setup::new().set("game.seed=");
        self.server.iter().fold(setup, |setup, path| setup.binary(path))
    }

    fn browser(&self) -> Transport {
        Transport::WebSocket(if self.whole_panels { bot::PANELS } else { bot::PATCHES })
    }

    fn scaled(&self, count: usize) -> usize {
        (count * self.percent as usize).div_ceil(100)
    }

    fn span(&self) -> Duration {
        Duration::from_secs(self.seconds)
    }

    async fn run(&self) {
        for scenario in &self.scenarios {
            match scenario {
                Scenario::Look => one_room::look(self).await,
                Scenario::Say => one_room::say(self).await,
                Scenario::Idle => one_room::idle(self).await,
                Scenario::Moves => delves::moves(self).await,
                Scenario::Crowd => delves::crowd(self).await,
                Scenario::Step => step::step(self).await,
                Scenario::Rooms => size::rooms(self).await,
                Scenario::Resume => size::resume(self).await,
                Scenario::Event => event::event(self).await,
                Scenario::Start => delves::start_up(self).await,
                Scenario::Soak => delves::soak(self).await,
            }
        }
    }
}

fn main() -> std::io::Result<()> {
    if !std::env::args().any(|argument| argument == "--bench" || argument == "--floor") {
        return Ok(());
    }
    let plan = Plan::parse();
    rlimit::increase_nofile_limit(32_768)?;
    if let Some(port) = plan.floor {
        return floor::serve(port);
    }
    // One thread, so that the server has the rest of the machine.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    tokio::task::LocalSet::new().block_on(&runtime, plan.run());
    Ok(())
}
