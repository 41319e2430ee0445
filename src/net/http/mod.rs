//! The routes of the web port and the metrics port.

mod assets;
mod events;
mod headers;
mod media;
mod upgrade;

use std::net::IpAddr;
use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::{Method, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpStream;

use super::gateway::{Gateway, HANDSHAKE_TIME};
use headers::{PLAIN_TEXT, text, uncached};

const MAX_HEADER_BYTES: usize = 32 * 1024;
const METRICS_TEXT: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

#[derive(Clone)]
pub struct Routes {
    pub web: Router,
    pub metrics: Router,
}

impl Routes {
    pub fn new(gateway: &Arc<Gateway>) -> Self {
        let web = assets::routes()
            .merge(events::routes())
            .route("/ws", get(upgrade::answer))
            .route("/media/{name}", get(media::answer));
        let metrics = Router::new().route("/metrics", get(metrics));
        Self {
            web: with_common_routes(web, gateway),
            metrics: with_common_routes(metrics, gateway),
        }
    }
}

fn with_common_routes(routes: Router<Arc<Gateway>>, gateway: &Arc<Gateway>) -> Router {
    routes
        .route("/healthz", get(health))
        .fallback(async || headers::not_found())
        .layer(middleware::from_fn(only_get_and_head))
        .layer(middleware::from_fn(headers::secure))
        .with_state(gateway.clone())
}

/// Serves one connection. `axum::serve` sets no limit on the time or the size of headers.
pub async fn serve(routes: Router, socket: TcpStream, peer: IpAddr) {
    let routes = TowerToHyperService::new(routes);
    let service = service_fn(move |mut request: Request<_>| {
        request.extensions_mut().insert(peer);
        routes.call(request)
    });
    let mut builder = http1::Builder::new();
    builder.timer(TokioTimer::new()).header_read_timeout(HANDSHAKE_TIME);
    builder.max_buf_size(MAX_HEADER_BYTES).half_close(true);
    let connection = builder.serve_connection(TokioIo::new(socket), service);
    if let Err(error) = connection.with_upgrades().await {
        tracing::trace!(%error, "an HTTP connection ended badly");
    }
}

/// A whole 503 response, for when there are no descriptors to spare for a conversation.
pub fn raw_unavailable(text: &str) -> String {
    format!(
        "HTTP/1.1 503 Service Unavailable\r\ncontent-type: {PLAIN_TEXT}\r\n\
         content-length: {}\r\nconnection: close\r\n\r\n{text}",
        text.len()
    )
}

async fn only_get_and_head(request: Request, next: Next) -> Response {
    if matches!(*request.method(), Method::GET | Method::HEAD)
        || request.uri().path() == events::COMMAND
    {
        return next.run(request).await;
    }
    let refusal = text(StatusCode::METHOD_NOT_ALLOWED, "Only GET and HEAD are served.");
    ([(header::ALLOW, "GET, HEAD")], refusal).into_response()
}

async fn health(State(gateway): State<Arc<Gateway>>) -> Response {
    match gateway.server.health() {
        Ok(()) => text(StatusCode::OK, "ok"),
        Err(reason) => text(StatusCode::SERVICE_UNAVAILABLE, &reason),
    }
}

async fn metrics(State(gateway): State<Arc<Gateway>>) -> Response {
    uncached(StatusCode::OK, METRICS_TEXT, gateway.server.metrics())
}
