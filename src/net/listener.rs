//! Binding a port and accepting on it, come what may.

use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::FutureExt;
use socket2::{Domain, SockRef, Socket, TcpKeepalive, Type};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};

use super::door::Door;
use super::{http, tls};

const BACKLOG: i32 = 4096;
/// What the kernel may hold for a peer that does not read; by itself it would allow megabytes.
const SEND_BUFFER_BYTES: usize = 128 * 1024;
const PAUSE: Duration = Duration::from_millis(20);
const FULL: &str = "The server is full. Try again in a minute.\r\n";

pub enum Service {
    Telnet,
    Tls(Arc<tls::Identity>),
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
    pub address: SocketAddr,
    socket: TcpListener,
    service: Service,
    /// A descriptor to give up when there are no more, so that a caller can be told.
    spare: Option<Socket>,
}

impl Listener {
    pub fn bind(wanted: SocketAddr, service: Service) -> Result<Self, String> {
        let bound = listen(wanted).and_then(|socket| Ok((socket.local_addr()?, socket)));
        let (address, socket) = bound.map_err(|error| explain(&error, wanted, &service))?;
        let spare = SockRef::from(&socket).try_clone().ok();
        Ok(Self { address, socket, service, spare })
    }

    pub async fn accept_for_ever(mut self, door: Arc<Door>) {
        let mut complained: Option<Instant> = None;
        loop {
            while !door.lobby.make_room() {
                tokio::time::sleep(PAUSE).await;
            }
            match self.socket.accept().await {
                Ok((socket, peer)) => self.dispatch(&door, socket, peer),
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
                    if !door.lobby.evict() {
                        self.turn_one_away().await;
                    }
                    tokio::time::sleep(PAUSE).await;
                }
            }
        }
    }

    fn dispatch(&self, door: &Arc<Door>, socket: TcpStream, peer: SocketAddr) {
        if let Err(error) = tune(&socket) {
            tracing::debug!(%peer, %error, "cannot set socket options");
        }
        let peer = peer.ip().to_canonical();
        match &self.service {
            Service::Telnet => door.telnet(socket, peer, None),
            Service::Tls(identity) => door.telnet(socket, peer, Some(identity.clone())),
            Service::Web => door.lobby.enter(http::serve_public(door.clone(), socket, peer)),
            Service::Metrics => door.lobby.enter(http::serve_metrics(door.clone(), socket)),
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

fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    // On Windows this would let two servers share the port.
    socket.set_reuse_address(cfg!(unix))?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    TcpListener::from_std(socket.into())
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
