//! Telnet, HTTP and WebSocket. Knows no game rule.
//!
//! A player's [`Connection`](connection::Connection) is a dialect (telnet or JSON), which does no
//! I/O, on a carrier (TCP, TLS or WebSocket), which knows no dialect.

mod byte_stream;
mod connection;
mod endpoint;
mod forwarded;
mod gateway;
mod http;
mod json;
mod listener;
mod options;
mod pending;
mod proxy_faults;
mod renderings;
mod send_buffer;
pub(crate) mod telnet;
#[cfg(test)]
mod tests;
mod tls;
mod websocket;

use std::net::SocketAddr;
use std::sync::Arc;

use crate::server::Server;
pub use endpoint::Endpoint;
use gateway::Gateway;
use listener::{Listener, Service};
pub use options::{NetOptions, TlsOptions};

/// Bound sockets, not yet accepting.
pub struct BoundPorts {
    pub telnet_address: SocketAddr,
    pub web_address: SocketAddr,
    pub tls_address: Option<SocketAddr>,
    pub metrics_address: Option<SocketAddr>,
    listeners: Vec<Listener>,
    options: NetOptions,
}

impl BoundPorts {
    /// Call it inside the runtime. The error names the address or file, the cause and the fix.
    pub fn bind(options: NetOptions) -> Result<Self, String> {
        let mut listeners = Vec::new();
        let mut bind = |address, service| {
            let (address, bound) = Listener::bind(address, service)?;
            listeners.extend(bound);
            Ok::<_, String>(address)
        };
        let telnet_address = bind(options.telnet, Service::Telnet)?;
        let web_address = bind(options.web, Service::Web)?;
        let tls_address = match &options.tls {
            Some(tls) => Some(bind(tls.address, Service::Tls(tls::Certificate::load(tls)?))?),
            None => None,
        };
        let metrics_address = options.metrics.map(|at| bind(at, Service::Metrics)).transpose()?;
        Ok(Self { telnet_address, web_address, tls_address, metrics_address, listeners, options })
    }

    /// Accepts until the server begins to stop.
    pub async fn serve(self, server: Server) {
        let counted = server.clone();
        let telnet = telnet::TelnetService {
            max_line_bytes: self.options.max_line_bytes,
            compressors: telnet::Compressors::new(self.options.max_compressed),
            census: Box::new(move || counted.census()),
            port: self.telnet_address.port(),
            tls_port: self.tls_address.map(|address| address.port()),
        };
        let gateway = Arc::new(Gateway {
            server: server.clone(),
            options: self.options,
            telnet: Arc::new(telnet),
            pending: Default::default(),
            proxy_faults: Default::default(),
        });
        let routes = http::Routes::new(&gateway);
        let mut accepting = tokio::task::JoinSet::new();
        for listener in self.listeners {
            accepting.spawn(listener.accept_for_ever(gateway.clone(), routes.clone()));
        }
        server.stopping().await;
        accepting.shutdown().await;
    }
}
