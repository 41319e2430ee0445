//! IPv4 and IPv6.

use std::net::{Ipv6Addr, SocketAddr, TcpListener};

use crate::common::host::Setup;
use crate::common::{Client, Host};

fn on(telnet: &str, web: &str) -> Host {
    Setup::new().arg("--telnet").arg(telnet).arg("--web").arg(web).start()
}

#[test]
fn a_bare_port_and_localhost_serve_both_families_and_print_ipv4() {
    let host = on("0", "localhost:0");
    assert_eq!([host.telnet, host.web].map(|it| it.ip().to_string()), ["127.0.0.1"; 2]);
    host.telnet().guest("Ann");
    if TcpListener::bind("[::1]:0").is_ok() {
        let six = |four: SocketAddr| (Ipv6Addr::LOCALHOST, four.port()).into();
        Client::telnet(six(host.telnet)).guest("Bob");
        Client::websocket(six(host.web)).guest("Cy");
    }
}

#[test]
fn a_port_that_is_taken_only_in_ipv6_gets_a_warning() {
    let Ok(rival) = TcpListener::bind("[::1]:0") else { return };
    let taken = rival.local_addr().unwrap();
    let host = on(&taken.port().to_string(), "0");
    host.expect_log(&format!("another program has {taken}"));
    host.telnet().guest("Ann");
}
