//! Binding a port, in both families of address unless the host named one.

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};

use socket2::{Domain, Socket, Type};
use tokio::net::TcpListener;

const BACKLOG: i32 = 4096;
/// How many of IPv4's free ports to try for one that is free in IPv6 too.
const TRIES: usize = 8;

/// Where to listen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Endpoint {
    /// This port of 127.0.0.1 and ::1.
    Loopback(u16),
    /// This port of every interface.
    Everywhere(u16),
    Exactly(SocketAddr),
}

impl Endpoint {
    /// The address that must be bound, and that is printed.
    pub fn address(self) -> SocketAddr {
        match self {
            Self::Loopback(port) => (Ipv4Addr::LOCALHOST, port).into(),
            Self::Everywhere(port) => (Ipv4Addr::UNSPECIFIED, port).into(),
            Self::Exactly(address) => address,
        }
    }

    /// The socket for [`Self::address`], and one for IPv6 if that is wanted and can be had.
    pub(super) fn bind(self) -> io::Result<(TcpListener, Option<TcpListener>)> {
        let six = match self {
            Self::Loopback(_) => Ipv6Addr::LOCALHOST,
            Self::Everywhere(_) => Ipv6Addr::UNSPECIFIED,
            Self::Exactly(address) => return Ok((listen(address, false)?, None)),
        };
        let mut tries = if self.address().port() == 0 { TRIES } else { 1 };
        loop {
            let first = listen(self.address(), false)?;
            let address = SocketAddr::from((six, first.local_addr()?.port()));
            tries -= 1;
            match listen(address, true) {
                Ok(second) => return Ok((first, Some(second))),
                Err(error) if error.kind() != ErrorKind::AddrInUse => {
                    tracing::debug!(%address, %error, "serving IPv4 only");
                }
                Err(_) if tries > 0 => continue,
                Err(_) => tracing::warn!(
                    "another program has {address}, so clients that use IPv6 will reach it and \
                     not this server. Stop that program, or choose another port"
                ),
            }
            return Ok((first, None));
        }
    }
}

fn listen(address: SocketAddr, only_v6: bool) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    // On Windows this would let two servers share the port.
    socket.set_reuse_address(cfg!(unix))?;
    if address.is_ipv6() {
        socket.set_only_v6(only_v6)?;
    }
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    TcpListener::from_std(socket.into())
}
