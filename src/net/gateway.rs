//! From an accepted socket to a session, or to a refusal.

use std::io;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use tokio::net::TcpStream;

use super::byte_stream::ByteStream;
use super::connection::{Carrier, Connection, Dialect};
use super::options::NetOptions;
use super::pending::PendingConnections;
use super::proxy_faults::ProxyFaultLog;
use super::telnet::{Telnet, TelnetService};
use super::{forwarded, tls};
use crate::game::Shown;
use crate::game::view::Note;
use crate::server::Server;
use crate::server::link::Link;

/// The time allowed for a PROXY header and a TLS handshake, or for an HTTP request's headers.
pub const HANDSHAKE_TIME: Duration = Duration::from_secs(10);

/// What every listener shares.
pub struct Gateway {
    pub server: Server,
    pub options: NetOptions,
    pub telnet: Arc<TelnetService>,
    pub pending: PendingConnections,
    pub proxy_faults: ProxyFaultLog,
}

impl Gateway {
    pub fn accept_telnet(
        self: &Arc<Self>,
        socket: TcpStream,
        peer: IpAddr,
        certificate: Option<Arc<tls::Certificate>>,
    ) {
        let proxied = self.options.proxy_protocol && self.trusts(peer);
        if !proxied && certificate.is_none() {
            return self.let_in(Box::new(ByteStream(socket)), self.telnet_dialect(), peer);
        }
        let gateway = self.clone();
        self.pending.enter(async move {
            let opening = handshake(socket, proxied, certificate);
            match tokio::time::timeout(HANDSHAKE_TIME, opening).await {
                Ok(Ok((carrier, source))) => {
                    gateway.let_in(carrier, gateway.telnet_dialect(), source.unwrap_or(peer));
                }
                Ok(Err(error)) => tracing::debug!(%peer, %error, "handshake failed"),
                Err(_) => tracing::debug!(%peer, "handshake took too long"),
            }
        });
    }

    pub fn telnet_dialect(&self) -> Box<dyn Dialect> {
        Box::new(Telnet::new(self.telnet.clone()))
    }

    pub fn trusts(&self, peer: IpAddr) -> bool {
        forwarded::is_trusted(&self.options.trusted_proxies, peer)
    }

    /// The session gets a task of its own, so it keeps nothing that the handshake needed.
    pub fn let_in(&self, carrier: Box<dyn Carrier>, dialect: Box<dyn Dialect>, peer: IpAddr) {
        let mut link = Connection::new(carrier, dialect);
        match self.server.admit(peer) {
            Ok(permit) => {
                link.open();
                tokio::spawn(self.server.attend(link, permit));
            }
            Err(parting) => {
                link.show(&Shown::new(Note::refusal(parting.words())));
                self.pending.enter(link.close(parting));
            }
        }
    }
}

/// Gives the carrier, and the player's address if a proxy named one.
async fn handshake(
    mut socket: TcpStream,
    proxied: bool,
    certificate: Option<Arc<tls::Certificate>>,
) -> io::Result<(Box<dyn Carrier>, Option<IpAddr>)> {
    let source = if proxied { forwarded::read_proxy_header(&mut socket).await? } else { None };
    Ok(match certificate {
        Some(certificate) => {
            (Box::new(ByteStream(certificate.acceptor().accept(socket).await?)), source)
        }
        None => (Box::new(ByteStream(socket)), source),
    })
}
