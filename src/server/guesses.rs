//! The limit on wrong passwords and codes.

use std::net::IpAddr;
use std::sync::Mutex;
use std::time::Duration;

use prometheus_client::metrics::counter::Counter;

use super::locks::locked;
use super::options::Limits;
use super::throttle::Throttle;
use crate::rules::character::CharacterId;

/// Who is guessing. Each has an allowance that no other kind can use up, so that strangers cannot
/// shut out those whom the server knows.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Guesser {
    /// Anyone at an address.
    Address(IpAddr),
    /// Anyone who tries an account from an address that it has never been used from.
    StrangerTo(CharacterId),
    /// Someone who tries an account from an address that it has been used from.
    AtHome(CharacterId, IpAddr),
    /// Someone who is logged in to this account.
    LoggedIn(CharacterId),
    /// A browser at this address that has a good token.
    Returning(IpAddr),
}

pub struct Guesses {
    wrong: Throttle<Guesser>,
    /// Held from the last check of a guess until it has been counted.
    verdict: Mutex<()>,
    metric: Counter,
}

impl Guesses {
    pub fn new(limits: &Limits, metric: Counter) -> Self {
        let wrong = Throttle::new(limits, limits.failures_per_minute, Duration::from_secs(60));
        Self { wrong, verdict: Mutex::default(), metric }
    }

    /// The error is a sentence that says how long to wait.
    pub fn check(&self, guessers: &[Guesser]) -> Result<(), String> {
        guessers.iter().try_for_each(|guesser| {
            let what = match guesser {
                Guesser::Address(_) | Guesser::Returning(_) => "wrong tries from here",
                _ => "wrong tries for that name",
            };
            self.wrong.check(guesser).map_err(|wait| wait.too_many(what))
        })
    }

    /// Gives the verdict on a guess, and counts it if it is wrong. Past the limit there is no
    /// verdict, right or wrong, however many guesses were made at once. Right ones cost nothing,
    /// so a class can all log in together.
    pub fn judge(&self, guessers: &[Guesser], is_right: bool) -> Result<bool, String> {
        let _alone = locked(&self.verdict);
        self.check(guessers)?;
        if !is_right {
            guessers.iter().for_each(|&guesser| drop(self.wrong.take(guesser)));
            self.metric.inc();
        }
        Ok(is_right)
    }
}
