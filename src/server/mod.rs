//! Room actors, delve coordinators, accounts and sessions.

pub mod link;
pub mod options;

pub use options::Options;

/// A handle on the running server. Cheap to clone.
#[derive(Clone)]
pub struct Server {}

/// A connection's place under the limits, given back when dropped.
pub struct Permit {}

/// What a start has to tell the host.
pub struct Started {
    pub server: Server,
    /// Sentences for standard error: a changed pack, a backup made before a migration.
    pub notices: Vec<String>,
    /// While the server has no host: whoever types `host CODE` in the game becomes it.
    pub host_code: Option<String>,
}

impl Server {
    /// Loads the packs, then locks and opens the data folder. The error is the whole message,
    /// and nothing has been changed.
    pub async fn start(_options: Options) -> Result<Started, String> {
        todo!()
    }

    /// Tells the players, closes their connections, finishes the writes and frees the data folder.
    pub async fn shutdown(&self) {
        todo!()
    }

    /// Reads the packs again and says what changed. A bad pack is refused, and changes nothing.
    pub async fn reload(&self) -> Result<Vec<String>, String> {
        todo!()
    }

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
