//! The servers that Runehold is measured against, each started afresh on loopback.

use std::net::{SocketAddr, TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use crate::common::eventually;

const TINYMUX_INSTALL: &str = "/usr/games/tinymux-install";
const TINYMUX_SETTINGS: &str = "ip_address 127.0.0.1\nhostnames no\ncommand_quota_max 100000000\n\
    command_quota_increment 10000000\npcreate_per_hour 100000\n";

pub struct Peer {
    pub address: SocketAddr,
    pub process: Child,
    _folder: Option<tempfile::TempDir>,
}

impl Peer {
    pub fn floor() -> Self {
        let address = free_address();
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args(["--floor", &address.port().to_string()]);
        Self::start(command, address, None)
    }

    /// `None` unless Debian's `tinymux` package is installed.
    pub fn tinymux() -> Option<Self> {
        if !Path::new(TINYMUX_INSTALL).exists() {
            println!("  TinyMUX is not installed, so it is left out");
            return None;
        }
        let (folder, address) = (tempfile::tempdir().unwrap(), free_address());
        let installed = Command::new(TINYMUX_INSTALL).current_dir(folder.path()).output().unwrap();
        assert!(installed.status.success(), "{TINYMUX_INSTALL} failed");

        let game = folder.path().join("tinymux/game");
        let stock = std::fs::read_to_string(game.join("netmux.conf")).unwrap();
        let stock: Vec<_> = stock.lines().filter(|line| !line.starts_with("port ")).collect();
        let settings = format!("{}\nport {}\n{TINYMUX_SETTINGS}", stock.join("\n"), address.port());
        std::fs::write(game.join("netmux.conf"), settings).unwrap();

        let mut command = Command::new(game.join("bin/netmux"));
        command.args(["-c", "netmux.conf", "-p", "netmux.pid", "-e", "."]);
        command.current_dir(&game).env("LD_LIBRARY_PATH", "bin");
        Some(Self::start(command, address, Some(folder)))
    }

    fn start(mut command: Command, address: SocketAddr, folder: Option<tempfile::TempDir>) -> Self {
        let process = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        let peer = Self { address, process, _folder: folder };
        eventually("the peer listens", || TcpStream::connect(address).ok());
        peer
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn free_address() -> SocketAddr {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap()
}
