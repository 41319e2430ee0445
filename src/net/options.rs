//! The host's settings for the network.

use std::path::PathBuf;

use super::endpoint::Endpoint;

#[derive(Clone, Debug)]
pub struct NetOptions {
    pub telnet: Endpoint,
    pub web: Endpoint,
    pub tls: Option<TlsOptions>,
    /// `/metrics` is served here and nowhere else.
    pub metrics: Option<Endpoint>,
    /// Only these may send `X-Forwarded-For` or a PROXY header.
    pub trusted_proxies: Vec<ipnet::IpNet>,
    /// Telnet connections from trusted proxies begin with a PROXY header.
    pub proxy_protocol: bool,
    /// Origins that may open the WebSocket besides the page's own.
    pub allowed_origins: Vec<String>,
    pub max_line_bytes: usize,
    /// Connections that may use MCCP2 at once.
    pub max_compressed: usize,
}

/// Telnet over TLS.
#[derive(Clone, Debug)]
pub struct TlsOptions {
    pub address: Endpoint,
    pub certificate: PathBuf,
    pub key: PathBuf,
}
