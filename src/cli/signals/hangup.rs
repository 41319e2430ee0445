//! What SIGHUP means. From a terminal that is closing it means stop, and from anyone else, reload.
//!
//! The signal cannot say which, because a shell passes the terminal's on with `kill`. So the server
//! stops if the signal and the loss of its terminal come close together, in either order.

use std::io::{self, IsTerminal};
use std::time::Duration;

use tokio::signal::unix::Signal;
use tokio::time::{Instant, sleep};

const LOOK_EVERY: Duration = Duration::from_secs(1);
const CLOSE_TOGETHER: Duration = Duration::from_secs(5);

pub enum Hangup {
    Signalled,
    TerminalClosed,
}

pub struct Hangups {
    signal: Signal,
    last_signal: Option<Instant>,
    terminal: TerminalState,
}

#[derive(Clone, Copy, PartialEq)]
enum TerminalState {
    Open,
    Lost(Instant),
    /// There was none, or the server was meant to outlive it, as after `disown`.
    None,
}

impl Hangups {
    pub fn new(signal: Signal) -> Self {
        let terminal = if has_terminal() { TerminalState::Open } else { TerminalState::None };
        Self { signal, last_signal: None, terminal }
    }

    /// Cancel-safe.
    pub async fn next(&mut self) -> Hangup {
        let is_recent = |time: Instant| time.elapsed() < CLOSE_TOGETHER;
        loop {
            let signalled = tokio::select! {
                _ = self.signal.recv() => true,
                () = sleep(LOOK_EVERY), if self.terminal != TerminalState::None => false,
            };
            if signalled {
                self.last_signal = Some(Instant::now());
            }
            self.terminal = match self.terminal {
                TerminalState::Open if !has_terminal() => TerminalState::Lost(Instant::now()),
                TerminalState::Lost(when) if !is_recent(when) => {
                    tracing::info!("the terminal closed with no signal; running on without it");
                    TerminalState::None
                }
                same => same,
            };
            if matches!(self.terminal, TerminalState::Lost(_))
                && self.last_signal.is_some_and(is_recent)
            {
                return Hangup::TerminalClosed;
            }
            if signalled {
                return Hangup::Signalled;
            }
        }
    }
}

/// A terminal that has closed no longer answers as one. `nohup` takes the output off the terminal
/// everywhere, but the input only on Linux.
fn has_terminal() -> bool {
    io::stdout().is_terminal()
        || io::stderr().is_terminal()
        || (cfg!(target_os = "linux") && io::stdin().is_terminal())
}
