//! Telnet, HTTP and WebSocket. Knows no game rule.

mod json;

use std::net::SocketAddr;
use std::path::PathBuf;

use crate::server::Server;

#[derive(Clone, Debug)]
pub struct Options {
    pub telnet: SocketAddr,
    pub web: SocketAddr,
    pub tls: Option<TlsOptions>,
    /// `/metrics` is served here and nowhere else.
    pub metrics: Option<SocketAddr>,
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
    pub address: SocketAddr,
    pub certificate: PathBuf,
    pub key: PathBuf,
}

/// Bound sockets, not yet accepting.
pub struct Listeners {
    pub telnet_address: SocketAddr,
    pub web_address: SocketAddr,
    pub tls_address: Option<SocketAddr>,
    pub metrics_address: Option<SocketAddr>,
}

impl Listeners {
    /// Call it inside the runtime. The error names the address or file, the cause and the fix.
    pub fn bind(_options: Options) -> Result<Self, String> {
        todo!()
    }

    /// Accepts until the server begins to stop.
    pub async fn serve(self, _server: Server) {
        todo!()
    }
}
