//! Why a connection ends, and the last words that go with each cause.

use crate::rules::wire;

wire! {
    #[derive(Copy)]
    pub enum Parting {
        Quit,
        /// `quit`, where there is no progress to keep.
        Left,
        /// They deleted their character.
        Deleted,
        Replaced,
        Kicked,
        Banned,
        PasswordReset,
        TooManyTries,
        /// They took too long over logging in.
        TooSlow,
        /// HTTP came to the telnet port.
        WrongPort,
        ServerFull,
        AddressFull,
        Stopping,
        NotReading,
        Fault,
        /// The peer went.
        Gone,
    }

    /// What a client should do about a [`Parting`].
    #[derive(Copy)]
    pub enum Farewell {
        Quit,
        /// A second login took over.
        Replaced,
        /// Kicked, banned or over a limit.
        Refused,
        /// The server is stopping; a client should reconnect.
        Stopping,
        /// The peer went or stopped reading; a client should reconnect.
        Lost,
    }
}

impl Parting {
    pub fn farewell(self) -> Farewell {
        self.meaning().0
    }

    /// Empty if nobody is there to read them.
    pub fn words(self) -> &'static str {
        self.meaning().1
    }

    fn meaning(self) -> (Farewell, &'static str) {
        use Farewell::{Lost, Quit, Refused, Replaced, Stopping};
        match self {
            Self::Quit => (Quit, "Farewell. Your progress is saved."),
            Self::Left => (Quit, "Farewell."),
            Self::Deleted => (Quit, "Your character has been deleted. Farewell."),
            Self::Replaced => {
                (Replaced, "You have logged in from somewhere else, which takes over from here.")
            }
            Self::Kicked => (Refused, "The host has disconnected you."),
            Self::Banned => (Refused, "You are banned from this server."),
            Self::PasswordReset => (Refused, "The host has reset your password. Ask them for it."),
            Self::TooManyTries => (Refused, "Too many tries. Connect again to start afresh."),
            Self::TooSlow => {
                (Refused, "The time to log in has run out. Connect again when you are ready.")
            }
            Self::WrongPort => (Refused, "This port is for telnet, not for browsers."),
            Self::ServerFull => {
                (Refused, "The server is full: it has too many connections. Try again later.")
            }
            Self::AddressFull => {
                (Refused, "Too many connections from your address. Close one and try again.")
            }
            Self::Stopping => (Stopping, "The server is stopping. Your progress is saved."),
            Self::NotReading => (Lost, "Your client stopped reading, so the server has hung up."),
            Self::Fault => {
                (Lost, "The server met a fault, which has been logged. Your progress is saved.")
            }
            Self::Gone => (Lost, ""),
        }
    }
}
