//! The host's settings: defaults, then a TOML file, then `RUNEHOLD_*`, then flags.

mod address;
mod assign;
mod file;
mod sources;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::net;
use crate::rules::spelling::spelled_enum;
use crate::server::options::{self, Access, Backups, Expiry, Game};
use address::{Address, Proxy};
pub use sources::{Flags, Location};

/// Every setting. Its shape is the shape of `config/runehold.toml`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub data: PathBuf,
    pub game: Game,
    pub network: Network,
    pub tls: Tls,
    pub access: Access,
    pub limits: Limits,
    pub backups: Backups,
    pub expiry: Expiry,
    pub log: Log,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Network {
    pub public: bool,
    pub telnet: Address,
    pub web: Address,
    pub metrics: Option<Address>,
    pub trusted_proxies: Vec<Proxy>,
    pub proxy_protocol: bool,
    pub allowed_origins: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tls {
    pub address: Option<Address>,
    pub certificate: Option<PathBuf>,
    pub key: Option<PathBuf>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Limits {
    #[serde(flatten)]
    pub server: options::Limits,
    pub max_line_bytes: usize,
    pub max_compressed: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Log {
    pub level: LogLevel,
    pub format: LogFormat,
}

spelled_enum! {
    LogLevel, "a log level" {
        Off = "off",
        Error = "error",
        Warn = "warn" | "warning",
        Info = "info",
        Debug = "debug",
        Trace = "trace",
    }
}

spelled_enum! {
    LogFormat, "a log format" {
        Text = "text",
        Json = "json",
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            data: "runehold-data".into(),
            game: Game::default(),
            network: Network {
                public: false,
                telnet: Address::Port(4000),
                web: Address::Port(4080),
                metrics: None,
                trusted_proxies: Vec::new(),
                proxy_protocol: false,
                allowed_origins: Vec::new(),
            },
            tls: Tls::default(),
            access: Access::default(),
            limits: Limits {
                server: options::Limits::default(),
                max_line_bytes: 2048,
                max_compressed: 200,
            },
            backups: Backups::default(),
            expiry: Expiry::default(),
            log: Log { level: LogLevel::Info, format: LogFormat::Text },
        }
    }
}

impl Settings {
    pub fn for_server(&self) -> options::Options {
        options::Options {
            data: self.data.clone(),
            own_url: None,
            game: self.game.clone(),
            access: self.access.clone(),
            limits: self.limits.server.clone(),
            backups: self.backups.clone(),
            expiry: self.expiry.clone(),
        }
    }

    /// The error is about settings that make sense only together.
    pub fn for_net(&self) -> Result<net::NetOptions, String> {
        let network = &self.network;
        if network.proxy_protocol && network.trusted_proxies.is_empty() {
            return Err("network.proxy_protocol is on, but network.trusted_proxies is empty; \
                        list your proxy's address there"
                .into());
        }
        Ok(net::NetOptions {
            telnet: network.telnet.resolve(network.public),
            web: network.web.resolve(network.public),
            tls: self.tls_options()?,
            // Metrics stay private unless their address names another interface.
            metrics: network.metrics.map(|address| address.resolve(false)),
            trusted_proxies: network.trusted_proxies.iter().map(|proxy| proxy.0).collect(),
            proxy_protocol: network.proxy_protocol,
            allowed_origins: network.allowed_origins.clone(),
            max_line_bytes: self.limits.max_line_bytes,
            max_compressed: self.limits.max_compressed,
        })
    }

    fn tls_options(&self) -> Result<Option<net::TlsOptions>, String> {
        let missing = match self.tls.clone() {
            Tls { address: None, certificate: None, key: None } => return Ok(None),
            Tls { address: Some(address), certificate: Some(certificate), key: Some(key) } => {
                let address = address.resolve(self.network.public);
                return Ok(Some(net::TlsOptions { address, certificate, key }));
            }
            Tls { address: None, .. } => "tls.address",
            Tls { certificate: None, .. } => "tls.certificate",
            Tls { key: None, .. } => "tls.key",
        };
        Err(format!(
            "{missing} is not set; telnet over TLS needs tls.address, tls.certificate and tls.key"
        ))
    }

    /// Checks each value by itself. The error names the setting.
    fn validate(&self) -> Result<(), String> {
        let line_bytes = self.limits.max_line_bytes;
        if !(128..=65_536).contains(&line_bytes) {
            return Err(format!(
                "limits.max_line_bytes is {line_bytes}; it must be from 128 to 65536"
            ));
        }
        if self.game.name.trim().is_empty() {
            return Err("game.name is empty; give the server a name".into());
        }
        if self.data.as_os_str().is_empty() {
            return Err("data is empty; it must name a folder".into());
        }
        let origins = self.network.allowed_origins.iter().map(|o| ("network.allowed_origins", o));
        let mut urls = origins.chain(self.access.web_url.iter().map(|url| ("access.web_url", url)));
        if let Some((key, url)) =
            urls.find(|(_, url)| !url.starts_with("http://") && !url.starts_with("https://"))
        {
            return Err(format!("{key} has \"{url}\"; it must begin with http:// or https://"));
        }
        self.for_server().validate()
    }
}
