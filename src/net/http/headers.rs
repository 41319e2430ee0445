//! The headers that responses share, and reading those of a request.

use axum::extract::Request;
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

pub const PLAIN_TEXT: &str = "text/plain; charset=utf-8";

const ON_EVERY_RESPONSE: [(&str, &str); 5] = [
    ("x-content-type-options", "nosniff"),
    ("x-frame-options", "DENY"),
    // An invitation's code is in the page's address.
    ("referrer-policy", "no-referrer"),
    ("cross-origin-resource-policy", "same-origin"),
    ("permissions-policy", "camera=(), microphone=(), geolocation=()"),
];

/// Tells browsers what a response may do.
pub async fn secure(request: Request, next: Next) -> Response {
    let policy = content_policy(request.headers().get(header::HOST));
    let response = next.run(request).await;
    if response.status() == StatusCode::SWITCHING_PROTOCOLS {
        return response;
    }
    // Media comes with a stricter one.
    let has_policy = response.headers().contains_key(header::CONTENT_SECURITY_POLICY);
    let policy = (!has_policy).then_some([(header::CONTENT_SECURITY_POLICY, policy)]);
    (policy, ON_EVERY_RESPONSE, response).into_response()
}

fn content_policy(host: Option<&HeaderValue>) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b".-:".contains(&byte);
    let host = host.and_then(|host| host.to_str().ok()).filter(|host| host.bytes().all(is_plain));
    // Older Safari does not count a WebSocket to the page's own host as 'self'.
    let sockets = host.map(|host| format!(" ws://{host} wss://{host}")).unwrap_or_default();
    format!(
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
         font-src 'self'; media-src 'self'; manifest-src 'self'; connect-src 'self'{sockets}; \
         base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    )
}

pub fn not_found() -> Response {
    text(StatusCode::NOT_FOUND, "There is nothing at this address.")
}

pub fn text(status: StatusCode, sentence: &str) -> Response {
    uncached(status, PLAIN_TEXT, format!("{sentence}\n"))
}

pub fn uncached(
    status: StatusCode,
    content_type: &'static str,
    body: impl IntoResponse,
) -> Response {
    let headers = [(header::CONTENT_TYPE, content_type), (header::CACHE_CONTROL, "no-store")];
    (status, headers, body).into_response()
}

/// The items of a header that is a list, however many lines it came in.
pub fn items(headers: &HeaderMap, name: HeaderName) -> impl Iterator<Item = &str> {
    let lines = headers.get_all(name).into_iter().filter_map(|line| line.to_str().ok());
    lines.flat_map(|line| line.split(',')).map(str::trim)
}
