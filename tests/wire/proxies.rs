//! Whose address counts. One connection is allowed from each, so a refusal shows which was used.

use crate::common::{Client, Host};
use crate::handshake;

fn behind(proxies: &str) -> Host {
    Host::with(&[
        "limits.rate_limits=true",
        "limits.connections_per_address=1",
        "network.proxy_protocol=true",
        &format!("network.trusted_proxies=[\"{proxies}\"]"),
    ])
}

fn forwarded(host: &Host, chain: &str) -> Client {
    Client::over(handshake(host.web, &[("x-forwarded-for", chain)]).unwrap())
}

#[track_caller]
fn assert_refused(mut client: Client) {
    assert_eq!(client.expect_frame("farewell")["reason"], "refused");
}

#[test]
fn a_trusted_proxy_names_the_player() {
    let host = behind("127.0.0.1/32");
    let _ada = forwarded(&host, "192.0.2.1").guest("Ada");
    let _bo = forwarded(&host, "192.0.2.1, 192.0.2.2").guest("Bo");
    assert_refused(forwarded(&host, "192.0.2.3, 192.0.2.1"));

    let mut cy = host.telnet();
    cy.send_raw(b"PROXY TCP4 192.0.2.4 127.0.0.1 50000 4000\r\nguest Cy\r\n");
    cy.expect("Toll Porch");
    let mut di = host.telnet();
    di.send_raw(b"\r\n\r\n\0\r\nQUIT\n\x21\x11\0\x0c\xc0\0\x02\x05\x7f\0\0\x01\xc3\x50\x0f\xa0");
    let _di = di.guest("Di");
    assert_refused(forwarded(&host, "192.0.2.4"));
    assert_refused(forwarded(&host, "192.0.2.5"));

    let mut headless = host.telnet();
    headless.send("guest Eve scholar");
    assert_eq!(headless.expect_closed(), "");
}

#[test]
fn nobody_else_is_believed() {
    let host = behind("192.0.2.0/24");
    let mut ada = host.telnet();
    ada.send("PROXY TCP4 198.51.100.1 127.0.0.1 50000 4000");
    let _ada = ada.guest("Ada");
    assert_refused(forwarded(&host, "198.51.100.2"));
}

#[test]
fn a_proxy_that_drops_a_header_is_named_to_the_page_and_once_in_the_log() {
    use std::io::{Read, Write};

    let host = Host::start();
    let ask = |headers: &str| {
        let mut socket = crate::common::client::dial(host.web);
        write!(socket, "GET /ws HTTP/1.0\r\n{headers}\r\n\r\n").unwrap();
        let mut response = String::new();
        socket.read_to_string(&mut response).unwrap();
        response
    };
    for (host_header, status, cause) in
        [("hold.example", "426", "pass on the Upgrade"), ("127.0.0.1:1", "403", "pass on the Host")]
    {
        for origin in ["Runehold-Origin", "Origin", "Origin"] {
            let response = ask(&format!("Host: {host_header}\r\n{origin}: https://hold.example"));
            assert!(response.contains(status) && response.contains(cause), "{response}");
        }
        host.expect_log(cause);
    }
    assert_eq!(host.log().matches("pass on the Upgrade").count(), 1);
}

#[cfg(unix)]
#[test]
#[ignore = "needs nginx, and takes 70 seconds"]
fn an_idle_websocket_stays_open_behind_stock_nginx() {
    use std::process::{Child, Command};

    struct Nginx(Child);
    impl Drop for Nginx {
        fn drop(&mut self) {
            let _ = self.0.kill();
            let _ = self.0.wait();
        }
    }

    let host = Host::start();
    let front = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let (folder, back) = (host.setup.folder(), host.web);
    let scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        .map(|kind| format!("{kind}_temp_path {kind};"))
        .concat();
    let config = format!(
        "daemon off; master_process off; pid nginx.pid; events {{}}
        http {{ access_log off; {scratch} server {{ listen {front}; location / {{
            proxy_pass http://{back}; proxy_http_version 1.1;
            proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection upgrade;
            proxy_set_header Host $http_host;
        }} }} }}"
    );
    std::fs::write(folder.join("nginx.conf"), config).unwrap();
    let mut nginx = Command::new("nginx");
    nginx.args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(folder);
    let _nginx = Nginx(nginx.spawn().expect("nginx is on the PATH"));
    crate::common::eventually("nginx listens", || std::net::TcpStream::connect(front).ok());

    let socket = handshake(front, &[("origin", &format!("http://{front}"))]).unwrap();
    let mut ada = Client::over(socket).guest("Ada");
    // Nginx drops a connection on which nothing has moved for 60 seconds.
    std::thread::sleep(std::time::Duration::from_secs(70));
    ada.ask("look", "Toll Porch");
}
