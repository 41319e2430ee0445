//! What the operating system asks of a running server.

pub use platform::Signals;

pub enum Request {
    Stop,
    #[cfg_attr(not(unix), expect(dead_code))]
    Reload,
}

impl Signals {
    /// From here on, these signals no longer end the process by themselves.
    pub fn listen() -> Result<Self, String> {
        Self::register().map_err(|error| format!("cannot listen for Ctrl-C: {error}"))
    }

    pub async fn stop_requested(&mut self) {
        while !matches!(self.next().await, Request::Stop) {}
    }
}

#[cfg(unix)]
mod platform {
    use tokio::signal::unix::{Signal, SignalKind, signal};

    use super::Request;

    const FILE_TOO_LARGE: SignalKind = SignalKind::from_raw(25);

    pub struct Signals {
        interrupt: Signal,
        terminate: Signal,
        hangup: Signal,
    }

    impl Signals {
        pub(super) fn register() -> std::io::Result<Self> {
            // With SIGXFSZ caught, a limit on file size is a failed write, like a full disk.
            drop(signal(FILE_TOO_LARGE)?);
            Ok(Self {
                interrupt: signal(SignalKind::interrupt())?,
                terminate: signal(SignalKind::terminate())?,
                hangup: signal(SignalKind::hangup())?,
            })
        }

        pub async fn next(&mut self) -> Request {
            tokio::select! {
                _ = self.interrupt.recv() => Request::Stop,
                _ = self.terminate.recv() => Request::Stop,
                _ = self.hangup.recv() => Request::Reload,
            }
        }
    }
}

#[cfg(windows)]
mod platform {
    use tokio::signal::windows::{CtrlC, ctrl_c};

    use super::Request;

    pub struct Signals(CtrlC);

    impl Signals {
        pub(super) fn register() -> std::io::Result<Self> {
            ctrl_c().map(Self)
        }

        pub async fn next(&mut self) -> Request {
            self.0.recv().await;
            Request::Stop
        }
    }
}
