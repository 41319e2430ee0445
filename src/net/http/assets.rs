//! The web client's files, which are inside the binary.

use std::borrow::Cow;
use std::collections::HashMap;
use std::io::Read;
use std::sync::{LazyLock, OnceLock};

use bytes::Bytes;
use flate2::Compression;
use flate2::read::GzEncoder;
use hyper::header::{self, HeaderValue};
use hyper::{HeaderMap, StatusCode};

use super::{PLAIN_TEXT, Response, items, respond, with};

#[derive(rust_embed::Embed)]
#[folder = "web/public"]
struct Files;

struct Asset {
    kind: &'static str,
    /// Weak, since one tag stands for both encodings.
    tag: HeaderValue,
    plain: Bytes,
    /// Made on first use; `None` when it would be no smaller.
    gzipped: OnceLock<Option<Bytes>>,
}

static ASSETS: LazyLock<HashMap<String, Asset>> = LazyLock::new(|| {
    let visible = Files::iter().filter(|name| !name.starts_with('.'));
    visible.filter_map(|name| Some((format!("/{name}"), Asset::load(&name)?))).collect()
});

impl Asset {
    fn load(name: &str) -> Option<Self> {
        let file = Files::get(name)?;
        let digest = u128::from_be_bytes(*file.metadata.sha256_hash().first_chunk()?);
        Some(Self {
            kind: content_type(name),
            tag: format!("W/\"{digest:032x}\"").try_into().ok()?,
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
}

pub fn answer(path: &str, request: &HeaderMap) -> Option<Response> {
    let asset = ASSETS.get(if path == "/" { "/index.html" } else { path })?;
    let mut response = if items(request, header::IF_NONE_MATCH).any(|tag| tag == asset.tag) {
        respond(StatusCode::NOT_MODIFIED, Bytes::new())
    } else if let Some(packed) = accepts_gzip(request).then(|| asset.gzipped()).flatten() {
        with(respond(StatusCode::OK, packed), [("content-encoding", "gzip")])
    } else {
        respond(StatusCode::OK, asset.plain.clone())
    };
    response.headers_mut().insert(header::ETAG, asset.tag.clone());
    // Checked on every load, so that a page never outlives the server that it was made for.
    let caching = [("cache-control", "no-cache"), ("vary", "accept-encoding")];
    Some(with(with(response, caching), [("content-type", asset.kind)]))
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
