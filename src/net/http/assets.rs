//! The web client's files, which are inside the binary.

use std::borrow::Cow;
use std::io::Read;
use std::sync::{Arc, OnceLock};

use axum::Router;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use bytes::Bytes;
use flate2::Compression;
use flate2::read::GzEncoder;

use super::headers::{PLAIN_TEXT, items};

#[derive(rust_embed::Embed)]
#[folder = "web/public"]
struct Files;

struct Asset {
    content_type: &'static str,
    /// Weak, since one tag stands for both encodings.
    tag: String,
    plain: Bytes,
    /// Made on first use; `None` when it would be no smaller.
    gzipped: OnceLock<Option<Bytes>>,
}

/// One for each file, and `/` for the page.
pub fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    let mut routes = Router::new();
    for name in Files::iter().filter(|name| !name.starts_with('.')) {
        let Some(asset) = Asset::load(&name).map(Arc::new) else { continue };
        let answer = get(move |request: HeaderMap| std::future::ready(asset.answer(&request)));
        if name == "index.html" {
            routes = routes.route("/", answer.clone());
        }
        routes = routes.route(&format!("/{name}"), answer);
    }
    routes
}

impl Asset {
    fn load(name: &str) -> Option<Self> {
        let file = Files::get(name)?;
        let digest = u128::from_be_bytes(*file.metadata.sha256_hash().first_chunk()?);
        Some(Self {
            content_type: content_type(name),
            tag: format!("W/\"{digest:032x}\""),
            plain: match file.data {
                Cow::Borrowed(bytes) => Bytes::from_static(bytes),
                Cow::Owned(bytes) => bytes.into(),
            },
            gzipped: OnceLock::new(),
        })
    }

    fn gzipped(&self) -> Option<Bytes> {
        let compress = || {
            let mut packed = Vec::new();
            GzEncoder::new(&self.plain[..], Compression::best()).read_to_end(&mut packed).ok()?;
            (packed.len() < self.plain.len()).then(|| packed.into())
        };
        self.gzipped.get_or_init(compress).clone()
    }

    fn answer(&self, request: &HeaderMap) -> Response {
        let headers = [
            (header::CONTENT_TYPE, self.content_type),
            (header::ETAG, &self.tag),
            // Checked on every load, so that a page never outlives the server that it was made for.
            (header::CACHE_CONTROL, "no-cache"),
            (header::VARY, "accept-encoding"),
        ];
        let packed = accepts_gzip(request).then(|| self.gzipped()).flatten();
        let encoding = packed.is_some().then_some([(header::CONTENT_ENCODING, "gzip")]);
        let body = packed.unwrap_or_else(|| self.plain.clone());
        if items(request, header::IF_NONE_MATCH).any(|tag| tag == self.tag) {
            // The body is not sent, but a HEAD is told its length.
            return (StatusCode::NOT_MODIFIED, headers, body).into_response();
        }
        (headers, encoding, body).into_response()
    }
}

fn accepts_gzip(request: &HeaderMap) -> bool {
    items(request, header::ACCEPT_ENCODING).any(|item| {
        let (name, weight) = item.split_once(';').unwrap_or((item, ""));
        let weight = weight.trim().strip_prefix("q=").and_then(|q| q.parse::<f32>().ok());
        name.trim().eq_ignore_ascii_case("gzip") && weight != Some(0.0)
    })
}

fn content_type(name: &str) -> &'static str {
    match name.rsplit_once('.').map_or("", |(_, extension)| extension) {
        "html" => "text/html; charset=utf-8",
        "js" | "mjs" => "text/javascript; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "json" => "application/json",
        "webmanifest" => "application/manifest+json",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        "ico" => "image/x-icon",
        "woff2" => "font/woff2",
        _ => PLAIN_TEXT,
    }
}
