//! Accepting on a port, come what may.

use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::FutureExt;
use socket2::{SockRef, Socket, TcpKeepalive};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};

use super::endpoint::Endpoint;
use super::gateway::Gateway;
use super::{http, tls};

/// What the kernel may hold for a peer that does not read; by itself it would allow megabytes.
const SEND_BUFFER_BYTES: usize = 128 * 1024;
const PAUSE: Duration = Duration::from_millis(20);
const FULL: &str = "The server is full. Try again in a minute.\r\n";

#[derive(Clone)]
pub enum Service {
    Telnet,
    Tls(Arc<tls::Certificate>),
    Web,
    Metrics,
}

impl Service {
    /// Its name, and how a host moves it.
    fn described(&self) -> (&'static str, &'static str) {
        match self {
            Self::Telnet => ("telnet", "--telnet HOST:PORT"),
            Self::Tls(_) => ("telnet over TLS", "the setting tls.address"),
            Self::Web => ("the web", "--web HOST:PORT"),
            Self::Metrics => ("metrics", "the setting network.metrics"),
        }
    }
}

pub struct Listener {
    address: SocketAddr,
    socket: TcpListener,
    service: Service,
    /// A descriptor to give up when there are no more, so that a caller can be told.
    spare: Option<Socket>,
}

impl Listener {
    /// The address to tell people, and a listener for each family.
    pub fn bind(wanted: Endpoint, service: Service) -> Result<(SocketAddr, Vec<Self>), String> {
        let cannot = |error| explain(&error, wanted.address(), &service);
        let (first, second) = wanted.bind().map_err(cannot)?;
        let address = first.local_addr().map_err(cannot)?;
        let listeners = [Some(first), second].into_iter().flatten().map(|socket| {
            let spare = SockRef::from(&socket).try_clone().ok();
            Self { address, socket, service: service.clone(), spare }
        });
        Ok((address, listeners.collect()))
    }

    pub async fn accept_for_ever(mut self, gateway: Arc<Gateway>, routes: http::Routes) {
        let mut complained: Option<Instant> = None;
        loop {
            while !gateway.pending.make_room() {
                tokio::time::sleep(PAUSE).await;
            }
            match self.socket.accept().await {
                Ok((socket, peer)) => self.dispatch(&gateway, &routes, socket, peer),
                Err(error) if is_callers_fault(&error) => {}
                Err(error) => {
                    if complained.is_none_or(|at| at.elapsed() > Duration::from_secs(60)) {
                        complained = Some(Instant::now());
                        tracing::warn!(
                            "cannot accept connections on {}: {error}. Newcomers are turned away \
                             until others leave; raise the limit on open files (ulimit -n)",
                            self.address
                        );
                    }
                    if !gateway.pending.evict() {
                        self.turn_one_away().await;
                    }
                    tokio::time::sleep(PAUSE).await;
                }
            }
        }
    }

    fn dispatch(
        &self,
        gateway: &Arc<Gateway>,
        routes: &http::Routes,
        socket: TcpStream,
        peer: SocketAddr,
    ) {
        if let Err(error) = tune(&socket) {
            tracing::debug!(%peer, %error, "cannot set socket options");
        }
        let peer = peer.ip().to_canonical();
        match &self.service {
            Service::Telnet => gateway.accept_telnet(socket, peer, None),
            Service::Tls(certificate) => {
                gateway.accept_telnet(socket, peer, Some(certificate.clone()))
            }
            Service::Web => gateway.pending.enter(http::serve(routes.web.clone(), socket, peer)),
            Service::Metrics => {
                gateway.pending.enter(http::serve(routes.metrics.clone(), socket, peer))
            }
        }
    }

    async fn turn_one_away(&mut self) {
        self.spare = None;
        if let Some(Ok((mut socket, _))) = self.socket.accept().now_or_never() {
            let reply = match self.service {
                Service::Telnet => FULL.to_owned(),
                Service::Tls(_) => String::new(),
                Service::Web | Service::Metrics => http::raw_unavailable(FULL),
            };
            // Closing with input unread would reset the connection and lose the reply.
            let tell = async {
                socket.write_all(reply.as_bytes()).await?;
                socket.read(&mut [0; 4096]).await
            };
            let _ = tokio::time::timeout(PAUSE, tell).await;
        }
        self.spare = SockRef::from(&self.socket).try_clone().ok();
    }
}

fn tune(socket: &TcpStream) -> io::Result<()> {
    socket.set_nodelay(true)?;
    let socket = SockRef::from(socket);
    socket.set_send_buffer_size(SEND_BUFFER_BYTES)?;
    // Telnet's "synch" sends one byte of a command as urgent data.
    socket.set_out_of_band_inline(true)?;
    #[cfg(target_os = "linux")]
    socket.set_tcp_user_timeout(Some(Duration::from_secs(120)))?;
    let keepalive = TcpKeepalive::new().with_time(Duration::from_secs(60));
    socket.set_tcp_keepalive(&keepalive.with_interval(Duration::from_secs(15)))
}

fn is_callers_fault(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::ConnectionAborted | ErrorKind::ConnectionReset)
}

fn explain(error: &io::Error, address: SocketAddr, service: &Service) -> String {
    let (name, flag) = service.described();
    let advice = match error.kind() {
        ErrorKind::AddrInUse => {
            "the port is already in use. Stop the program that has it, or choose another".into()
        }
        ErrorKind::PermissionDenied => {
            "permission was denied. Ports below 1024 need privileges; choose another".into()
        }
        ErrorKind::AddrNotAvailable => {
            "this machine has no such address. Choose one that it has".into()
        }
        _ => format!("{error}. Choose another address"),
    };
    format!("cannot listen for {name} on {address}: {advice} with {flag}.")
}
