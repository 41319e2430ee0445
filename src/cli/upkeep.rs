//! `runehold backup`, `restore` and `health`: looking after a server from outside it.

use std::io::{self, Read, Write};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpStream};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use super::settings::{Flags, Location};
use super::{Outcome, block_on, print};
use crate::store;

const HEALTH_TIMEOUT: Duration = Duration::from_secs(3);

#[derive(clap::Args)]
pub struct Backup {
    #[command(flatten)]
    location: Location,

    /// The file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

#[derive(clap::Args)]
pub struct Restore {
    #[command(flatten)]
    location: Location,

    /// The backup to bring back
    #[arg(long, value_name = "FILE")]
    from: PathBuf,
}

#[derive(clap::Args)]
pub struct Health {
    /// The server's settings file
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,

    /// Where the server listens for browsers [default: 127.0.0.1:4080]
    #[arg(long, value_name = "ADDR")]
    web: Option<String>,
}

impl Backup {
    pub fn run(self) -> Outcome {
        let data = self.location.settings()?.data;
        block_on(store::backup(&data, &self.out))?;
        print(&format!("Backed up {} to {}.\n", data.display(), self.out.display()));
        Ok(ExitCode::SUCCESS)
    }
}

impl Restore {
    pub fn run(self) -> Outcome {
        let data = self.location.settings()?.data;
        let replaced = block_on(store::restore(&data, &self.from))?;
        print(&format!("Restored {} from {}.\n", data.display(), self.from.display()));
        if let Some(kept) = replaced {
            print(&format!("The database that it replaced is kept as {}.\n", kept.display()));
        }
        Ok(ExitCode::SUCCESS)
    }
}

impl Health {
    pub fn run(self) -> Outcome {
        let location = Location { config: self.config, data: None };
        let settings = Flags { location, web: self.web, ..Flags::default() }.settings()?;
        let address = on_this_machine(settings.network.web.resolve(false).address());
        let response = get_health(address).map_err(|error| {
            format!("no server answers at {address}: {error}; start it, or give its port as --web")
        })?;
        let (head, body) = response.split_once("\r\n\r\n").unwrap_or_default();
        if head.split(' ').nth(1) != Some("200") {
            return Err(format!("the server at {address} is not healthy: {body}"));
        }
        print("healthy\n");
        Ok(ExitCode::SUCCESS)
    }
}

fn on_this_machine(bound: SocketAddr) -> SocketAddr {
    match bound.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => (Ipv4Addr::LOCALHOST, bound.port()).into(),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => (Ipv6Addr::LOCALHOST, bound.port()).into(),
        _ => bound,
    }
}

fn get_health(address: SocketAddr) -> io::Result<String> {
    let mut socket = TcpStream::connect_timeout(&address, HEALTH_TIMEOUT)?;
    socket.set_read_timeout(Some(HEALTH_TIMEOUT))?;
    let request = format!("GET /healthz HTTP/1.1\r\nHost: {address}\r\nConnection: close\r\n\r\n");
    socket.write_all(request.as_bytes())?;
    let mut response = String::new();
    socket.take(4096).read_to_string(&mut response)?;
    Ok(response)
}
