//! HTTP and the WebSocket.

use std::io::{Read, Write};

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::Message;

use crate::common::client::dial;
use crate::common::host::http_get;
use crate::common::{Client, Host, assert_has, assert_lacks, project};
use crate::{IAC, count, handshake};

/// The head, in lower case, and the body.
fn request(host: &Host, start: &str, headers: &str) -> (String, Vec<u8>) {
    let mut socket = dial(host.web);
    let request = format!("{start} HTTP/1.1\r\nHost: hold\r\nConnection: close\r\n{headers}\r\n");
    socket.write_all(request.as_bytes()).unwrap();
    let mut response = Vec::new();
    socket.read_to_end(&mut response).unwrap();
    let end = response.windows(4).position(|window| window == b"\r\n\r\n").unwrap() + 4;
    (String::from_utf8_lossy(&response[..end]).to_lowercase(), response[end..].into())
}

#[test]
fn the_page_is_served_safely_compressed_and_cached() {
    let host = Host::start();
    let (head, page) = request(&host, "GET /?join=ABCDEF", "Accept-Encoding: gzip;q=0\r\n");
    assert_eq!(page, std::fs::read(project("web/public/index.html")).unwrap());
    for wanted in ["text/html; charset=utf-8", "default-src 'none'", "nosniff", "wss://hold;"] {
        assert_has(&head, wanted);
    }
    assert_lacks(&head, "unsafe-");

    let (packed_head, packed) = request(&host, "GET /", "Accept-Encoding: br, gzip\r\n");
    assert_has(&packed_head, "content-encoding: gzip");
    let mut unpacked = Vec::new();
    flate2::read::GzDecoder::new(&packed[..]).read_to_end(&mut unpacked).unwrap();
    assert_eq!(unpacked, page);

    let tag = head.lines().find_map(|line| line.strip_prefix("etag: w/")).unwrap();
    let (head, body) = request(&host, "GET /", &format!("If-None-Match: W/{tag}\r\n"));
    assert!(head.starts_with("http/1.1 304") && body.is_empty(), "{head}");
}

#[test]
fn other_requests_get_their_own_status() {
    let mut host = Host::with(&["network.metrics=127.0.0.1:0"]);
    for (start, status) in [
        ("GET /healthz", 200),
        ("HEAD /", 200),
        ("GET /metrics", 404),
        ("GET /../Cargo.toml", 404),
        ("GET /ws", 426),
        ("POST /", 405),
        ("DELETE /nowhere", 405),
    ] {
        let (head, _) = request(&host, start, "");
        assert_has(&head, &format!("http/1.1 {status}"));
        assert_has(&head, "frame-ancestors 'none'");
    }
    assert_has(&http_get(host.address("metrics: http://"), "/metrics"), "runehold_");
}

#[test]
fn a_handshake_needs_one_key_of_sixteen_bytes() {
    let host = Host::start();
    let upgrade = "Connection: upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n";
    let sound = "dGhlIHNhbXBsZSBub25jZQ==";
    for (keys, status) in [
        (&[sound][..], "101"),
        // The example in RFC 6455, section 4.1, whose padding bits are not zero.
        (&["AQIDBAUGBwgJCgsMDQ4PEC=="], "101"),
        (&[], "400"),
        (&[""], "400"),
        (&["c2hvcnQ="], "400"),
        (&["!!!!!!!!!!!!!!!!!!!!!!=="], "400"),
        (&["dGhlIHNhbXBsZSBub25jZSEh"], "400"),
        (&[sound, sound], "400"),
    ] {
        let lines: String =
            keys.iter().map(|key| format!("Sec-WebSocket-Key: {key}\r\n")).collect();
        let (mut socket, mut start) = (dial(host.web), [0; 12]);
        write!(socket, "GET /ws HTTP/1.1\r\nHost: hold\r\n{upgrade}{lines}\r\n").unwrap();
        socket.read_exact(&mut start).unwrap();
        assert_eq!(&start[9..], status.as_bytes(), "{keys:?}");
    }
}

#[test]
fn a_page_from_another_site_cannot_connect() {
    let host = Host::with(&[r#"network.allowed_origins=["https://friends.example"]"#]);
    let from = |origin: &str| handshake(host.web, &[("origin", origin)]);
    assert_eq!(from("https://strangers.example").err(), Some(403));
    Client::over(from("https://friends.example").unwrap()).guest("Ada");
    Client::over(from(&format!("http://{}", host.web)).unwrap()).guest("Bo");
}

#[test]
fn a_script_gets_text_and_no_signals() {
    let host = Host::start();
    let mut ada = host.websocket();
    assert_eq!(ada.expect_frame("welcome")["server"], "Runehold");
    assert!(ada.expect_frame("prompt")["text"].is_string());
    ada.send_raw(b"guest Ada");
    ada.expect("Toll Porch");
    ada.catch_up();
    assert!(ada.frames.iter().all(|frame| frame["type"] != "loggedIn" && frame["type"] != "panel"));
    assert_eq!(ada.expect_frame("prompt").get("text"), None);

    for malformed in [json!({"type": "dance"}), json!({"type": "command", "text": 7}), json!({})] {
        ada.send_json(&malformed);
        assert_has(ada.expect_frame("error")["text"].as_str().unwrap(), "not understood");
    }
    ada.send_json(&json!({"type": "ping"}));
    ada.expect_frame("pong");
    ada.send("quit");
    assert_eq!(ada.expect_frame("farewell")["reason"], "quit");
    ada.expect_closed();
}

#[test]
fn hello_brings_panels_and_a_token_that_resumes() {
    let host = Host::start();
    let greet = || {
        let mut client = host.websocket();
        client.send_json(&json!({"type": "hello", "panels": true, "reader": false}));
        client
    };
    let mut first = greet().guest("Ada");
    let token = first.expect_frame("loggedIn")["token"].clone();
    assert_eq!(first.expect_frame("panel").get("text"), None);

    let mut second = greet();
    second.send_json(&json!({"type": "resume", "token": "not a token"}));
    second.expect_frame("resumeFailed");
    second.send_json(&json!({"type": "resume", "token": token}));
    second.expect("Toll Porch");
    assert_eq!(first.expect_frame("farewell")["reason"], "replaced");
}

#[test]
fn telnet_runs_inside_a_websocket() {
    let host = Host::start();
    let offer = ("sec-websocket-protocol", "other.example, telnet.mudstandards.org");
    let mut socket = handshake(host.web, &[offer]).unwrap();
    // Frames are not lines.
    for part in [&b"\xff\xfd\x19gue"[..], b"st Ada\r", b"\nquit\r\n"] {
        socket.send(Message::binary(part)).unwrap();
    }
    let mut stream = Vec::new();
    while let Message::Binary(bytes) = socket.read().unwrap() {
        stream.extend(bytes);
    }
    assert!(stream.starts_with(&[IAC, 253, 24]));
    assert_eq!(count(&stream, b"Toll Porch"), 1);
    assert!(count(&stream, b"> \xff\xef") > 0);
}

#[test]
fn only_a_client_that_asks_for_patches_gets_them() {
    let host = Host::start();
    let [mut patched, mut plain] = [("Pat", true), ("Wol", false)].map(|(name, patches)| {
        let mut client = host.websocket();
        client.send_json(&json!({"type": "hello", "panels": true, "patches": patches}));
        client.guest(name)
    });
    let mut ann = host.telnet().guest("Ann");
    for client in [&mut patched, &mut plain] {
        client.catch_up();
    }
    ann.ask("activate tin", "[Step 1/3 correct]");
    let step = json!({"op": "replace", "path": "/0/status", "value": "inProgress"});
    let is_begun = |frame: Value| frame["panel"] == "puzzles" && frame["ops"][0] == step;
    assert!(std::iter::repeat_with(|| patched.expect_frame("patch")).any(is_begun));
    let is_begun = |frame: Value| frame["panel"]["state"][0]["status"] == "inProgress";
    assert!(std::iter::repeat_with(|| plain.expect_frame("panel")).any(is_begun));
}
