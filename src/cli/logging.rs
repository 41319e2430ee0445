//! Logs go to standard error through a thread of their own, so a stalled reader stalls no game.

use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, OnceLock, mpsc};
use std::time::Duration;

use tracing::level_filters::LevelFilter;
use tracing_appender::non_blocking::{ErrorCounter, NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use super::settings::{Log, LogFormat, LogLevel};

const QUEUED_LINES: usize = 1024;
const FLUSH_LIMIT: Duration = Duration::from_secs(1);

/// Dropping it waits briefly for the last lines to be written.
pub struct Logging(Option<WorkerGuard>);

pub fn start(log: Log) -> Logging {
    let dropped = Arc::<OnceLock<_>>::default();
    let (queue, guard) = NonBlockingBuilder::default()
        .buffered_lines_limit(QUEUED_LINES)
        .thread_name("log")
        .finish(LogOutput { dropped: dropped.clone(), reported: 0 });
    dropped.get_or_init(|| queue.error_counter());

    let lines = tracing_subscriber::fmt::layer().with_writer(queue);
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
    Logging(Some(guard))
}

fn filter(level: LogLevel) -> LevelFilter {
    level.name().parse().unwrap_or(LevelFilter::INFO)
}

/// Standard error, with a note of any lines that the queue had no room for.
struct LogOutput {
    dropped: Arc<OnceLock<ErrorCounter>>,
    reported: usize,
}

impl Write for LogOutput {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        io::stderr().write(line)
    }

    /// Called when the queue has emptied.
    fn flush(&mut self) -> io::Result<()> {
        let dropped = self.dropped.get().map_or(0, ErrorCounter::dropped_lines);
        if let lines @ 1.. = dropped - std::mem::replace(&mut self.reported, dropped) {
            tracing::warn!(lines, "dropped log lines, because standard error was not being read");
        }
        Ok(())
    }
}

impl Drop for Logging {
    /// With a full queue the guard complains on standard output, which may be stalled or closed
    /// too. So it is dropped on a thread that the exit need not wait for.
    fn drop(&mut self) {
        let (guard, (working, finished)) = (self.0.take(), mpsc::channel::<()>());
        let _ = std::thread::Builder::new().spawn(move || drop((guard, working)));
        let _ = finished.recv_timeout(FLUSH_LIMIT);
    }
}
