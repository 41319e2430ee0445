//! The web port and the metrics port.

mod assets;
mod upgrade;

use std::convert::Infallible;
use std::net::IpAddr;
use std::sync::Arc;

use bytes::Bytes;
use http_body_util::Full;
use hyper::body::Incoming;
use hyper::header::{self, HeaderName, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{HeaderMap, Method, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::TcpStream;

use super::door::{Door, HANDSHAKE_TIME};

type Request = hyper::Request<Incoming>;
type Response = hyper::Response<Full<Bytes>>;

const MAX_HEADER_BYTES: usize = 32 * 1024;
const PLAIN_TEXT: &str = "text/plain; charset=utf-8";
const METRICS_TEXT: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

const ON_EVERY_RESPONSE: [(&str, &str); 6] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
         font-src 'self'; media-src 'self'; manifest-src 'self'; connect-src 'self'; \
         base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    ("x-frame-options", "DENY"),
    // An invitation's code is in the page's address.
    ("referrer-policy", "no-referrer"),
    ("cross-origin-resource-policy", "same-origin"),
    ("permissions-policy", "camera=(), microphone=(), geolocation=()"),
];

pub async fn serve_public(door: Arc<Door>, socket: TcpStream, peer: IpAddr) {
    serve(socket, move |request| match request.uri().path() {
        "/ws" => upgrade::answer(&door, request, peer),
        "/healthz" => health(&door),
        path => assets::answer(path, request.headers()).unwrap_or_else(not_found),
    })
    .await;
}

pub async fn serve_metrics(door: Arc<Door>, socket: TcpStream) {
    serve(socket, move |request| match request.uri().path() {
        "/metrics" => uncached(StatusCode::OK, METRICS_TEXT, door.server.metrics()),
        "/healthz" => health(&door),
        _ => not_found(),
    })
    .await;
}

/// A whole 503 response, for when there are no descriptors to spare for a conversation.
pub fn raw_unavailable(text: &str) -> String {
    format!(
        "HTTP/1.1 503 Service Unavailable\r\ncontent-type: {PLAIN_TEXT}\r\n\
         content-length: {}\r\nconnection: close\r\n\r\n{text}",
        text.len()
    )
}

async fn serve(socket: TcpStream, route: impl Fn(Request) -> Response) {
    let service = service_fn(move |request: Request| {
        let host = request.headers().get(header::HOST).cloned();
        let mut response = match *request.method() {
            Method::GET | Method::HEAD => route(request),
            _ => with(
                text(StatusCode::METHOD_NOT_ALLOWED, "Only GET and HEAD are served."),
                [("allow", "GET, HEAD")],
            ),
        };
        if response.status() != StatusCode::SWITCHING_PROTOCOLS {
            response = with(response, ON_EVERY_RESPONSE);
            name_own_socket(response.headers_mut(), host);
        }
        std::future::ready(Ok::<_, Infallible>(response))
    });
    let mut builder = http1::Builder::new();
    builder.timer(TokioTimer::new()).header_read_timeout(HANDSHAKE_TIME);
    builder.max_buf_size(MAX_HEADER_BYTES).half_close(true);
    if let Err(error) =
        builder.serve_connection(TokioIo::new(socket), service).with_upgrades().await
    {
        tracing::trace!(%error, "an HTTP connection ended badly");
    }
}

/// Older Safari does not count a WebSocket to the page's own host as `'self'`.
fn name_own_socket(headers: &mut HeaderMap, host: Option<HeaderValue>) -> Option<()> {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b".-:".contains(&byte);
    let host = host.as_ref()?.to_str().ok().filter(|host| host.bytes().all(is_plain))?;
    let policy = headers.get_mut(header::CONTENT_SECURITY_POLICY)?;
    let widened = format!("connect-src 'self' ws://{host} wss://{host}");
    *policy = policy.to_str().ok()?.replace("connect-src 'self'", &widened).try_into().ok()?;
    Some(())
}

fn health(door: &Door) -> Response {
    match door.server.health() {
        Ok(()) => text(StatusCode::OK, "ok"),
        Err(reason) => text(StatusCode::SERVICE_UNAVAILABLE, &reason),
    }
}

fn not_found() -> Response {
    text(StatusCode::NOT_FOUND, "There is nothing at this address.")
}

fn text(status: StatusCode, sentence: &str) -> Response {
    uncached(status, PLAIN_TEXT, format!("{sentence}\n"))
}

fn uncached(status: StatusCode, kind: &'static str, body: String) -> Response {
    with(respond(status, body.into()), [("content-type", kind), ("cache-control", "no-store")])
}

fn respond(status: StatusCode, body: Bytes) -> Response {
    let mut response = Response::new(Full::new(body));
    *response.status_mut() = status;
    response
}

fn with<const N: usize>(
    mut response: Response,
    headers: [(&'static str, &'static str); N],
) -> Response {
    for (name, value) in headers {
        let (name, value) = (HeaderName::from_static(name), HeaderValue::from_static(value));
        response.headers_mut().insert(name, value);
    }
    response
}

/// The items of a header that is a list, however many lines it came in.
fn items(headers: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    let lines = headers.get_all(name).into_iter().filter_map(|line| line.to_str().ok());
    lines.flat_map(|line| line.split(',')).map(str::trim)
}
