//! Latencies, and what Linux says a process has used.

use std::fmt;
use std::time::{Duration, Instant};

/// Microseconds.
#[derive(Clone, Default)]
pub struct Latencies(Vec<u32>);

impl Latencies {
    pub fn record(&mut self, took: Duration) {
        self.0.push(took.as_micros().try_into().unwrap_or(u32::MAX));
    }

    pub fn summary(parts: impl IntoIterator<Item = Self>) -> Summary {
        let mut all: Vec<u32> = parts.into_iter().flat_map(|part| part.0).collect();
        all.sort_unstable();
        let millis = |share: f64| {
            let rank = (all.len() as f64 * share).ceil() as usize;
            all.get(rank.saturating_sub(1)).map_or(f64::NAN, |micros| f64::from(*micros) / 1e3)
        };
        Summary { count: all.len(), p50: millis(0.5), p99: millis(0.99), max: millis(1.0) }
    }
}

/// Milliseconds.
#[derive(Clone, Copy)]
pub struct Summary {
    pub count: usize,
    pub p50: f64,
    pub p99: f64,
    pub max: f64,
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "p50 {:.2} ms, p99 {:.2} ms, worst {:.1} ms", self.p50, self.p99, self.max)
    }
}

/// A field of `/proc/PID/status`, such as `VmRSS`.
pub fn memory_kib(pid: u32, field: &str) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{pid}/status")).expect("a live process");
    let line = status.lines().find_map(|line| line.strip_prefix(field)?.strip_prefix(':'));
    line.and_then(|line| line.split_whitespace().next()?.parse().ok()).expect("a memory field")
}

/// User and system time of all threads, past and present, in steps of 10 ms.
fn cpu_seconds(pid: u32) -> f64 {
    let stat = std::fs::read_to_string(format!("/proc/{pid}/stat")).expect("a live process");
    let fields = stat.rsplit_once(") ").expect("a stat line").1.split(' ');
    fields.skip(11).take(2).filter_map(|ticks| ticks.parse::<f64>().ok()).sum::<f64>() / 100.0
}

/// Times the server and the generator from now on.
pub struct Stopwatch {
    server: u32,
    began: Instant,
    server_cpu: f64,
    own_cpu: f64,
}

/// Seconds.
#[derive(Clone, Copy)]
pub struct Spent {
    pub wall: f64,
    pub server_cpu: f64,
    pub own_cpu: f64,
}

impl Stopwatch {
    pub fn start(server: u32) -> Self {
        let (server_cpu, own_cpu) = (cpu_seconds(server), cpu_seconds(std::process::id()));
        Self { server, began: Instant::now(), server_cpu, own_cpu }
    }

    pub fn read(&self) -> Spent {
        Spent {
            wall: self.began.elapsed().as_secs_f64(),
            server_cpu: cpu_seconds(self.server) - self.server_cpu,
            own_cpu: cpu_seconds(std::process::id()) - self.own_cpu,
        }
    }
}

impl Spent {
    /// The cost of `count` pieces of work.
    pub fn on(self, count: usize) -> String {
        format!(
            "{:.0}/s, {:.1} µs of server CPU each; server {:.0}% of a core, generator {:.0}%",
            self.rate(count),
            self.micros(count),
            self.server_cpu * 100.0 / self.wall,
            self.own_cpu * 100.0 / self.wall,
        )
    }

    /// The server's CPU for each.
    pub fn micros(self, count: usize) -> f64 {
        self.server_cpu * 1e6 / count as f64
    }

    pub fn rate(self, count: usize) -> f64 {
        count as f64 / self.wall
    }
}

/// Prints how a figure stands against its target.
pub fn verdict(met: bool, figure: &str, target: &str) {
    println!("  {}: {figure} (target: {target})", if met { "met" } else { "MISSED" });
}
