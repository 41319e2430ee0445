//! Telnet, HTTP and WebSocket. Knows no game rule.
//!
//! A player's [`Connection`](connection::Connection) is a dialect (telnet or JSON), which does no
//! I/O, on a carrier (TCP, TLS or WebSocket), which knows no dialect.

mod connection;
mod door;
mod forwarded;
mod http;
mod json;
mod listener;
mod lobby;
mod outbox;
mod renderings;
mod stream;
pub(crate) mod telnet;
#[cfg(test)]
mod tests;
mod tls;
mod websocket;

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;

use crate::server::Server;
use door::Door;
use listener::{Listener, Service};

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
    listeners: Vec<Listener>,
    options: Options,
}

impl Listeners {
    /// Call it inside the runtime. The error names the address or file, the cause and the fix.
    pub fn bind(options: Options) -> Result<Self, String> {
        let mut listeners = Vec::new();
        let mut bind = |address, service| {
            let listener = Listener::bind(address, service)?;
            let address = listener.address;
            listeners.push(listener);
            Ok::<_, String>(address)
        };
        let telnet_address = bind(options.telnet, Service::Telnet)?;
        let web_address = bind(options.web, Service::Web)?;
        let tls_address = match &options.tls {
            Some(tls) => Some(bind(tls.address, Service::Tls(tls::Identity::load(tls)?))?),
            None => None,
        };
        let metrics_address = options.metrics.map(|at| bind(at, Service::Metrics)).transpose()?;
        Ok(Self { telnet_address, web_address, tls_address, metrics_address, listeners, options })
    }

    /// Accepts until the server begins to stop.
    pub async fn serve(self, server: Server) {
        let counted = server.clone();
        let site = telnet::Site {
            max_line_bytes: self.options.max_line_bytes,
            compressors: telnet::Compressors::new(self.options.max_compressed),
            census: Box::new(move || counted.census()),
            port: self.telnet_address.port(),
            tls_port: self.tls_address.map(|address| address.port()),
        };
        let door = Arc::new(Door {
            server: server.clone(),
            options: self.options,
            site: Arc::new(site),
            lobby: Default::default(),
        });
        let mut accepting = tokio::task::JoinSet::new();
        for listener in self.listeners {
            accepting.spawn(listener.accept_for_ever(door.clone()));
        }
        server.stopping().await;
        accepting.shutdown().await;
    }
}
