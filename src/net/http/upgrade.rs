//! The WebSocket handshake. Axum's own never gives back the socket, which the carrier writes to.

use std::net::IpAddr;
use std::sync::Arc;

use axum::Extension;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderName, Method, StatusCode, Version, header};
use axum::response::{IntoResponse, Response};
use hyper::upgrade::OnUpgrade;
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::handshake::derive_accept_key;

use super::headers::{items, text};
use crate::net::forwarded;
use crate::net::gateway::Gateway;
use crate::net::json::Json;
use crate::net::proxy_faults::ProxyFault;
use crate::net::websocket::{Framing, WebSocket};

const TELNET: &str = "telnet.mudstandards.org";
/// A browser does not tell a page why its handshake failed. The page asks again by plain HTTP,
/// with its origin in this header, and is given the refusal.
const PAGE_ORIGIN: HeaderName = HeaderName::from_static("runehold-origin");
const BAD_KEY: &str = "The handshake needs one Sec-WebSocket-Key, of 16 bytes in base64.";

pub async fn answer(
    State(gateway): State<Arc<Gateway>>,
    Extension(peer): Extension<IpAddr>,
    request: Request,
) -> Response {
    let headers = request.headers();
    let value = |name| headers.get(name).map(|it| it.to_str().unwrap_or_default());
    let origin = value(header::ORIGIN).or(value(PAGE_ORIGIN));
    // A browser always sends `Origin`, so a handshake without one comes from a script.
    let is_own_page = origin.is_none_or(|origin| {
        origin_is_allowed(origin, headers, &gateway.options.allowed_origins, gateway.trusts(peer))
    });
    let fault = match asks_for_websocket(&request) {
        _ if !is_own_page => Some((ProxyFault::DropsHost, StatusCode::FORBIDDEN)),
        false => Some((ProxyFault::DropsUpgrade, StatusCode::UPGRADE_REQUIRED)),
        true => None,
    };
    if let Some((fault, status)) = fault {
        if let Some(origin) = value(header::ORIGIN) {
            let host = value(header::HOST).unwrap_or_default();
            gateway.proxy_faults.report(fault, peer, origin, host);
        }
        let wanted = [(header::UPGRADE, "websocket"), (header::SEC_WEBSOCKET_VERSION, "13")];
        let wanted = (status == StatusCode::UPGRADE_REQUIRED).then_some(wanted);
        return (wanted, text(status, fault.explanation())).into_response();
    }
    let Some(key) = handshake_key(headers) else {
        return text(StatusCode::BAD_REQUEST, BAD_KEY);
    };
    let accept = [(header::SEC_WEBSOCKET_ACCEPT, derive_accept_key(key))];
    let wants_telnet = items(headers, header::SEC_WEBSOCKET_PROTOCOL).any(|name| name == TELNET);
    let protocol = wants_telnet.then_some([(header::SEC_WEBSOCKET_PROTOCOL, TELNET)]);
    let framing = if wants_telnet { Framing::Stream } else { Framing::Messages };
    let hops = headers.get_all("x-forwarded-for").into_iter().map(|line| line.as_bytes());
    let player = forwarded::client_address(&gateway.options.trusted_proxies, peer, hops);
    tokio::spawn(take_over(gateway, hyper::upgrade::on(request), framing, player));
    let upgrade = [(header::CONNECTION, "upgrade"), (header::UPGRADE, "websocket")];
    (StatusCode::SWITCHING_PROTOCOLS, upgrade, accept, protocol, ()).into_response()
}

/// Takes the bare socket back from hyper, and leaves hyper's buffers behind.
async fn take_over(gateway: Arc<Gateway>, upgrade: OnUpgrade, framing: Framing, player: IpAddr) {
    let Ok(Ok(parts)) = upgrade.await.map(|taken| taken.downcast::<TokioIo<TcpStream>>()) else {
        return;
    };
    let (socket, early) = (parts.io.into_inner(), parts.read_buf.to_vec());
    let longest = gateway.options.max_line_bytes;
    let carrier = Box::new(WebSocket::new(socket, early, framing, longest).await);
    let dialect = match framing {
        Framing::Stream => gateway.telnet_dialect(),
        Framing::Messages => Box::new(Json::new(longest)),
    };
    gateway.let_in(carrier, dialect, player);
}

fn asks_for_websocket(request: &Request) -> bool {
    let has = |name: HeaderName, wanted: &str| {
        items(request.headers(), name).any(|item| item.eq_ignore_ascii_case(wanted))
    };
    request.method() == Method::GET
        && request.version() == Version::HTTP_11
        && has(header::CONNECTION, "upgrade")
        && has(header::UPGRADE, "websocket")
        && has(header::SEC_WEBSOCKET_VERSION, "13")
}

fn handshake_key(headers: &HeaderMap) -> Option<&[u8]> {
    let mut keys = headers.get_all(header::SEC_WEBSOCKET_KEY).into_iter();
    let (Some(key), None) = (keys.next(), keys.next()) else { return None };
    data_encoding::BASE64_MIME_PERMISSIVE
        .decode(key.as_bytes())
        .is_ok_and(|nonce| nonce.len() == 16)
        .then_some(key.as_bytes())
}

fn origin_is_allowed(
    origin: &str,
    headers: &HeaderMap,
    allowed: &[String],
    from_proxy: bool,
) -> bool {
    let is_listed = |listed: &String| {
        listed == "*" || listed.trim_end_matches('/').eq_ignore_ascii_case(origin)
    };
    let forwarded = items(headers, HeaderName::from_static("x-forwarded-host"));
    let mut hosts = items(headers, header::HOST).chain(forwarded.filter(|_| from_proxy));
    allowed.iter().any(is_listed) || hosts.any(|host| is_own(origin, host))
}

fn is_own(origin: &str, host: &str) -> bool {
    let (authority, usual_port) = match origin.split_once("://") {
        Some(("http", authority)) => (authority, ":80"),
        Some(("https", authority)) => (authority, ":443"),
        _ => return false,
    };
    authority.trim_end_matches(usual_port).eq_ignore_ascii_case(host.trim_end_matches(usual_port))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_pages_own_origin_and_listed_ones_are_let_in() {
        let allowed = ["https://friends.example/".to_owned()];
        for (origin, host, from_proxy, verdict) in [
            ("http://hold.example:4080", "hold.example:4080", false, true),
            ("https://hold.example", "Hold.example:443", false, true),
            ("http://[::1]:4080", "[::1]:4080", false, true),
            ("https://friends.example", "hold.example", false, true),
            ("https://front.example", "127.0.0.1:4080", true, true),
            ("https://front.example", "127.0.0.1:4080", false, false),
            ("http://hold.example:9999", "hold.example:4080", false, false),
            ("http://hold.example.evil.example", "hold.example", false, false),
            ("null", "hold.example", false, false),
            ("", "hold.example", false, false),
        ] {
            let lines = [("host", host), ("x-forwarded-host", "front.example")];
            let headers =
                lines.map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap()));
            let found =
                origin_is_allowed(origin, &HeaderMap::from_iter(headers), &allowed, from_proxy);
            assert_eq!(found, verdict, "{origin} at {host}");
        }
    }
}
