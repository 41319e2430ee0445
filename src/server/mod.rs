//! Room actors, delve coordinators, accounts and sessions.

pub mod link;

/// A handle on the running server. Cheap to clone.
#[derive(Clone)]
pub struct Server {}

/// A connection's place under the limits, given back when dropped.
pub struct Permit {}

impl Server {
    /// Counts a connection from `peer`. The error is a sentence for whoever is turned away.
    pub fn admit(&self, _peer: std::net::IpAddr) -> Result<Permit, String> {
        todo!()
    }

    /// Greets, logs in and plays until either side ends it. It has closed the link by then.
    pub async fn attend(&self, _link: impl link::Link, _permit: Permit) {
        todo!()
    }

    /// Resolves when the server begins to stop; listeners then stop accepting.
    pub async fn stopping(&self) {
        todo!()
    }

    /// `Err` says why the server cannot serve players at present.
    pub fn health(&self) -> Result<(), String> {
        todo!()
    }

    /// Prometheus text.
    pub fn metrics(&self) -> String {
        todo!()
    }

    pub fn census(&self) -> Census {
        todo!()
    }
}

/// What MSSP tells.
pub struct Census {
    pub name: String,
    pub players: usize,
    /// Unix time.
    pub started: u64,
}
