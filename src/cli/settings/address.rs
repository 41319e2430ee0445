//! Addresses as a host writes them.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use ipnet::IpNet;
use serde::{Deserialize, Serialize};

/// Where to listen. A bare port leaves the interface to `network.public`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Address {
    interface: Option<IpAddr>,
    port: u16,
}

impl Address {
    pub const fn port(port: u16) -> Self {
        Self { interface: None, port }
    }

    pub fn resolve(self, public: bool) -> SocketAddr {
        let usual = if public { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
        SocketAddr::new(self.interface.unwrap_or(usual.into()), self.port)
    }
}

impl TryFrom<String> for Address {
    type Error = String;

    /// Looks up no name, since the server makes no outbound connection.
    fn try_from(text: String) -> Result<Self, String> {
        let plain = text.trim().to_lowercase().replace("localhost:", "127.0.0.1:");
        if let Ok(port) = plain.strip_prefix(':').unwrap_or(&plain).parse() {
            return Ok(Self::port(port));
        }
        let Ok(address) = plain.parse::<SocketAddr>() else {
            return Err(format!(
                "\"{text}\" is not an address to listen on; give a port from 0 to 65535, \
                 or an IP address and a port, like 127.0.0.1:4000 or [::]:4000"
            ));
        };
        Ok(Self { interface: Some(address.ip()), port: address.port() })
    }
}

impl From<Address> for String {
    fn from(address: Address) -> Self {
        match address.interface {
            Some(ip) => SocketAddr::new(ip, address.port).to_string(),
            None => address.port.to_string(),
        }
    }
}

/// One address, or a network of them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Proxy(pub IpNet);

impl TryFrom<String> for Proxy {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let network = text.parse().or_else(|_| text.parse::<IpAddr>().map(IpNet::from));
        network.map(Self).map_err(|_| {
            format!("\"{text}\" is not an IP address or a network; write it like 127.0.0.1 or 10.0.0.0/8")
        })
    }
}
