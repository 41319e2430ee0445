//! What the operating system asks of a running server.

#[cfg(unix)]
mod hangup;

pub use platform::Signals;

pub enum Signalled {
    Stop,
    TerminalClosed,
    #[cfg_attr(not(unix), expect(dead_code))]
    Reload,
}

impl Signals {
    /// From here on, these signals no longer end the process by themselves.
    pub fn listen() -> Result<Self, String> {
        Self::register().map_err(|error| format!("cannot listen for Ctrl-C: {error}"))
    }

    /// Ctrl-C or SIGTERM. A closing terminal often signals twice, which is not impatience.
    pub async fn stop_requested(&mut self) {
        while !matches!(self.next().await, Signalled::Stop) {}
    }
}

#[cfg(unix)]
mod platform {
    use tokio::signal::unix::{Signal, SignalKind, signal};

    use super::Signalled;
    use super::hangup::{Hangup, Hangups};

    const FILE_TOO_LARGE: SignalKind = SignalKind::from_raw(25);

    pub struct Signals {
        interrupt: Signal,
        terminate: Signal,
        hangups: Hangups,
    }

    impl Signals {
        pub(super) fn register() -> std::io::Result<Self> {
            // With SIGXFSZ caught, a limit on file size is a failed write, like a full disk.
            drop(signal(FILE_TOO_LARGE)?);
            Ok(Self {
                interrupt: signal(SignalKind::interrupt())?,
                terminate: signal(SignalKind::terminate())?,
                hangups: Hangups::new(signal(SignalKind::hangup())?),
            })
        }

        pub async fn next(&mut self) -> Signalled {
            tokio::select! {
                _ = self.interrupt.recv() => Signalled::Stop,
                _ = self.terminate.recv() => Signalled::Stop,
                hangup = self.hangups.next() => match hangup {
                    Hangup::Signalled => Signalled::Reload,
                    Hangup::TerminalClosed => Signalled::TerminalClosed,
                },
            }
        }
    }
}

#[cfg(windows)]
mod platform {
    use tokio::signal::windows::{CtrlC, CtrlClose, ctrl_c, ctrl_close};

    use super::Signalled;

    pub struct Signals {
        interrupt: CtrlC,
        close: CtrlClose,
    }

    impl Signals {
        pub(super) fn register() -> std::io::Result<Self> {
            Ok(Self { interrupt: ctrl_c()?, close: ctrl_close()? })
        }

        pub async fn next(&mut self) -> Signalled {
            tokio::select! {
                _ = self.interrupt.recv() => Signalled::Stop,
                _ = self.close.recv() => Signalled::TerminalClosed,
            }
        }
    }
}
