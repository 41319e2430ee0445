//! An event's board, which anyone with its key may read, and its console, which is a host's.

use std::sync::Arc;

use axum::Router;
use axum::body::{Body, to_bytes};
use axum::extract::{FromRequestParts, Path, State};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use qrcode::render::svg;
use serde::Serialize;

use super::headers::{text, uncached};
use crate::net::gateway::{Gateway, HANDSHAKE_TIME};
use crate::server::{Console, PageError};

/// The one address that takes a POST.
pub const COMMAND: &str = "/event/command";
const LONGEST_COMMAND: usize = 4096;

type Answer = Result<Response, PageError>;

pub fn routes() -> Router<Arc<Gateway>> {
    Router::new()
        .route("/event/board/{key}", get(board))
        .route("/event/board/{key}/qr.svg", get(qr_code))
        .route("/event/console", get(async |console: Console| json(console.view().await)))
        .route(
            "/event/replay/{team}",
            get(async |console: Console, Path(team)| json(console.replay(team).await)),
        )
        .route("/event/export/{file}", get(export))
        .route(COMMAND, post(command))
}

/// The key travels in a header, which no other site can make a browser send.
impl FromRequestParts<Arc<Gateway>> for Console {
    type Rejection = PageError;

    async fn from_request_parts(
        parts: &mut Parts,
        gateway: &Arc<Gateway>,
    ) -> Result<Self, PageError> {
        let given = parts.headers.get(header::AUTHORIZATION).and_then(|it| it.to_str().ok());
        let key = given.and_then(|it| it.strip_prefix("Bearer ")).ok_or(PageError::NotAHost)?;
        gateway.server.event_console(key).await
    }
}

impl IntoResponse for PageError {
    fn into_response(self) -> Response {
        match self {
            Self::NotFound => {
                text(StatusCode::NOT_FOUND, "No event has this address. Ask its host for the link.")
            }
            Self::NotAHost => text(
                StatusCode::FORBIDDEN,
                "This is for a host. In the game, `event console` gives a link.",
            ),
            Self::Unavailable(why) => text(StatusCode::SERVICE_UNAVAILABLE, &why),
        }
    }
}

fn json(view: Result<impl Serialize, PageError>) -> Answer {
    let body =
        serde_json::to_string(&view?).map_err(|it| PageError::Unavailable(it.to_string()))?;
    Ok(uncached(StatusCode::OK, "application/json", body))
}

async fn board(State(gateway): State<Arc<Gateway>>, Path(key): Path<String>) -> Answer {
    json(gateway.server.event_board(&key).await)
}

async fn qr_code(State(gateway): State<Arc<Gateway>>, Path(key): Path<String>) -> Answer {
    let picture = gateway.server.event_qr_code(&key)?.render::<svg::Color>().build();
    Ok(uncached(StatusCode::OK, "image/svg+xml", picture))
}

async fn export(console: Console, Path(name): Path<String>) -> Answer {
    let file = uncached(StatusCode::OK, "text/csv; charset=utf-8", console.file(&name).await?);
    Ok(([(header::CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\""))], file)
        .into_response())
}

async fn command(console: Console, body: Body) -> Answer {
    match tokio::time::timeout(HANDSHAKE_TIME, to_bytes(body, LONGEST_COMMAND)).await {
        Ok(Ok(line)) => json(console.obey(&String::from_utf8_lossy(&line)).await),
        _ => Ok(text(
            StatusCode::BAD_REQUEST,
            &format!("Send one line, of up to {LONGEST_COMMAND} bytes."),
        )),
    }
}
