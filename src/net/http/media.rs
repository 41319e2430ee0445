//! A pack's pictures and sounds.

use std::ops::Range;
use std::sync::Arc;

use axum::body::Body;
use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use http_range_header::parse_range_header;

use super::headers::{items, not_found, text};
use crate::net::gateway::Gateway;

/// Even in a tab of its own, a picture has no script, no origin and nothing to fetch.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; \
                      font-src data:; frame-ancestors 'none'; sandbox";

pub async fn answer(
    State(gateway): State<Arc<Gateway>>,
    Path(name): Path<String>,
    request: HeaderMap,
) -> Response {
    let file = match gateway.server.download(&name).await {
        Ok(Some(file)) => file,
        Ok(None) => return not_found(),
        Err(error) => {
            tracing::warn!(%error, "a picture or a sound cannot be read");
            return text(StatusCode::SERVICE_UNAVAILABLE, "This cannot be read just now.");
        }
    };
    let (size, tag) = (file.size, format!("\"{name}\""));
    let (status, range) = match wanted(&request, size) {
        _ if items(&request, header::IF_NONE_MATCH)
            .any(|it| it.trim_start_matches("W/") == tag) =>
        {
            (StatusCode::NOT_MODIFIED, 0..size)
        }
        None => (StatusCode::OK, 0..size),
        Some(range) if range.is_empty() => {
            let refusal = text(StatusCode::RANGE_NOT_SATISFIABLE, "The file has no such bytes.");
            return ([(header::CONTENT_RANGE, format!("bytes */{size}"))], refusal).into_response();
        }
        Some(range) => (StatusCode::PARTIAL_CONTENT, range),
    };
    let headers = [
        (header::CONTENT_TYPE, file.content_type.clone()),
        (header::CONTENT_LENGTH, (range.end - range.start).to_string()),
        (header::CONTENT_SECURITY_POLICY, POLICY.into()),
        (header::ACCEPT_RANGES, "bytes".into()),
        // An address names its bytes, so they never change.
        (header::CACHE_CONTROL, "private, max-age=31536000, immutable".into()),
        (header::ETAG, tag),
    ];
    let part = (status == StatusCode::PARTIAL_CONTENT).then(|| {
        [(header::CONTENT_RANGE, format!("bytes {}-{}/{size}", range.start, range.end - 1))]
    });
    (status, headers, part, Body::from_stream(file.read(range))).into_response()
}

/// Empty if it lies outside the file. Several ranges, or a malformed one, get the whole.
fn wanted(request: &HeaderMap, size: u64) -> Option<Range<u64>> {
    let ranges = parse_range_header(request.get(header::RANGE)?.to_str().ok()?).ok()?;
    match ranges.validate(size).as_deref() {
        Ok([only]) => Some(*only.start()..only.end() + 1),
        Err(_) if ranges.len() == 1 => Some(0..0),
        _ => None,
    }
}
