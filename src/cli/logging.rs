//! Logs go to standard error through a thread of their own, so a stalled reader stalls no game.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::{Duration, Instant};

use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use super::settings::{Log, LogFormat, LogLevel};

const QUEUED_LINES: usize = 1024;
const FLUSH_LIMIT: Duration = Duration::from_secs(1);

/// Dropping it waits briefly for the last lines to be written.
pub struct Logging(Queue);

pub fn start(log: Log) -> Logging {
    let (sender, receiver) = mpsc::sync_channel(QUEUED_LINES);
    let queue = Queue { sender, dropped: Arc::default() };
    let dropped = queue.dropped.clone();
    let _ = std::thread::Builder::new().name("log".into()).spawn(move || drain(receiver, &dropped));

    let writer = queue.clone();
    let lines = tracing_subscriber::fmt::layer().with_writer(move || writer.clone());
    let colour = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    let lines = match log.format {
        LogFormat::Text => lines.with_target(false).with_ansi(colour).boxed(),
        LogFormat::Json => lines.json().flatten_event(true).boxed(),
    };
    // Libraries would log what players type, passwords too, at their finer levels.
    let level = filter(log.level);
    let targets = Targets::new().with_default(level.min(LevelFilter::ERROR));
    let _ = tracing_subscriber::registry()
        .with(lines)
        .with(targets.with_target("runehold", level))
        .try_init();
    if log.level != LogLevel::Off {
        std::panic::set_hook(Box::new(|panic| tracing::error!("{panic}")));
    }
    Logging(queue)
}

fn filter(level: LogLevel) -> LevelFilter {
    level.name().parse().unwrap_or(LevelFilter::INFO)
}

enum Entry {
    Line(Vec<u8>),
    /// Dropped once all before it is written.
    Marker(mpsc::Sender<()>),
}

#[derive(Clone)]
struct Queue {
    sender: SyncSender<Entry>,
    dropped: Arc<AtomicU64>,
}

impl Write for Queue {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        if self.sender.try_send(Entry::Line(line.to_vec())).is_err() {
            self.dropped.fetch_add(1, Ordering::Relaxed);
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn drain(entries: Receiver<Entry>, dropped: &AtomicU64) {
    while let Ok(first) = entries.recv() {
        for entry in std::iter::once(first).chain(entries.try_iter()) {
            match entry {
                Entry::Line(line) => drop(io::stderr().write_all(&line)),
                Entry::Marker(marker) => drop(marker),
            }
        }
        if let lines @ 1.. = dropped.swap(0, Ordering::Relaxed) {
            tracing::warn!(lines, "dropped log lines, because standard error was not being read");
        }
    }
}

impl Drop for Logging {
    fn drop(&mut self) {
        let deadline = Instant::now() + FLUSH_LIMIT;
        let (marker, reached) = mpsc::channel();
        let mut entry = Entry::Marker(marker);
        while let Err(mpsc::TrySendError::Full(refused)) = self.0.sender.try_send(entry) {
            if Instant::now() > deadline {
                return;
            }
            entry = refused;
            std::thread::sleep(Duration::from_millis(5));
        }
        let _ = reached.recv_timeout(deadline.saturating_duration_since(Instant::now()));
    }
}
