//! Addresses as a host writes them.

use std::net::{IpAddr, SocketAddr};

use ipnet::IpNet;
use serde::{Deserialize, Serialize};

use crate::net::Endpoint;

/// Where to listen. A bare port leaves the interface to `network.public`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Address {
    Port(u16),
    Fixed(Endpoint),
}

impl Address {
    pub fn resolve(self, public: bool) -> Endpoint {
        match self {
            Self::Port(port) if public => Endpoint::Everywhere(port),
            Self::Port(port) => Endpoint::Loopback(port),
            Self::Fixed(endpoint) => endpoint,
        }
    }
}

impl TryFrom<String> for Address {
    type Error = String;

    /// Looks up no name, since the server makes no outbound connection.
    fn try_from(text: String) -> Result<Self, String> {
        let plain = text.trim().to_lowercase();
        if let Ok(port) = plain.strip_prefix(':').unwrap_or(&plain).parse() {
            return Ok(Self::Port(port));
        }
        if let Some(Ok(port)) = plain.strip_prefix("localhost:").map(str::parse) {
            return Ok(Self::Fixed(Endpoint::Loopback(port)));
        }
        let Ok(address) = plain.parse::<SocketAddr>() else {
            return Err(format!(
                "\"{text}\" is not an address to listen on; give a port from 0 to 65535, \
                 or an IP address and a port, like 127.0.0.1:4000 or [::]:4000"
            ));
        };
        Ok(Self::Fixed(Endpoint::Exactly(address)))
    }
}

impl From<Address> for String {
    fn from(address: Address) -> Self {
        match address {
            Address::Port(port) => port.to_string(),
            Address::Fixed(Endpoint::Loopback(port)) => format!("localhost:{port}"),
            Address::Fixed(endpoint) => endpoint.address().to_string(),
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
