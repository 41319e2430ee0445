//! What a proxy can do to a WebSocket handshake, in words for the page and for the log.

use std::net::IpAddr;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// A page tries again every few seconds, and anyone can send a bad handshake.
const LOG_EVERY: Duration = Duration::from_secs(60);
const LONGEST_HEADER: usize = 300;

#[derive(Clone, Copy)]
pub enum ProxyFault {
    DropsUpgrade,
    /// Or the page really is another site's.
    DropsHost,
}

impl ProxyFault {
    pub fn explanation(self) -> &'static str {
        match self {
            Self::DropsUpgrade => {
                "This address takes a WebSocket, and the request came without its Upgrade header. \
                 A proxy in front of the server must use HTTP/1.1, and pass on the Upgrade and \
                 Connection headers."
            }
            Self::DropsHost => {
                "A page from another site may not connect. If the page is this server's own, \
                 have the proxy pass on the Host header, or add the origin to network.allowed_origins."
            }
        }
    }
}

/// When each fault was last logged.
#[derive(Default)]
pub struct ProxyFaultLog(Mutex<[Option<Instant>; 2]>);

impl ProxyFaultLog {
    pub fn report(&self, fault: ProxyFault, peer: IpAddr, origin: &str, host: &str) {
        let mut logged = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let last = &mut logged[fault as usize];
        let [origin, host] = [origin, host].map(|it| &it[..it.floor_char_boundary(LONGEST_HEADER)]);
        if last.is_some_and(|last| last.elapsed() < LOG_EVERY) {
            return tracing::debug!(%peer, origin, host, "another browser could not connect");
        }
        *last = Some(Instant::now());
        tracing::warn!(%peer, origin, host, "a browser could not connect. {}", fault.explanation());
    }
}
