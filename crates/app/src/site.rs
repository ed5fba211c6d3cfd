//! Decides who may be answered, and hands out the page's files.

use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State, WebSocketUpgrade};
use axum::http::{HeaderName, StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use include_dir::{Dir, include_dir};

use crate::{Shared, session};

static PAGE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/page");

/// The page states the rest of its policy itself, since the static site has no headers.
const HEADERS: [(&str, &str); 6] = [
    ("cache-control", "no-store"),
    ("content-security-policy", "frame-ancestors 'none'"),
    ("cross-origin-opener-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "no-referrer"),
    ("x-content-type-options", "nosniff"),
];

/// A collection is saved as one message.
const LARGEST_MESSAGE: usize = 256 << 20;

pub fn router(shared: Arc<Shared>) -> Router {
    Router::new()
        .route("/{secret}/socket", get(socket))
        .fallback(get(file))
        .layer(middleware::from_fn_with_state(shared.clone(), guard))
        .with_state(shared)
}

/// The first part of a path, and the rest.
fn split(uri: &Uri) -> (&str, &str) {
    uri.path().trim_start_matches('/').split_once('/').unwrap_or_default()
}

/// Refuses a request that lacks the secret, is meant for another host, or comes from another site.
async fn guard(State(shared): State<Arc<Shared>>, request: Request, next: Next) -> Response {
    let headers = request.headers();
    let value = |name: HeaderName| headers.get(name).map(|value| value.as_bytes());
    let (secret, name) = split(request.uri());
    // Comparing hashes takes a time that tells nothing of the secret.
    let has_secret = blake3::hash(secret.as_bytes()) == blake3::hash(shared.secret.as_bytes());
    let is_own_origin = match value(header::ORIGIN) {
        Some(origin) => origin.strip_prefix(b"http://") == Some(shared.host.as_bytes()),
        None => name != "socket",
    };
    if !has_secret || !is_own_origin || value(header::HOST) != Some(shared.host.as_bytes()) {
        let advice = "This is not the address of dawson's page. Start dawson again.";
        return (StatusCode::FORBIDDEN, HEADERS, advice).into_response();
    }
    (HEADERS, next.run(request).await).into_response()
}

async fn socket(State(shared): State<Arc<Shared>>, upgrade: WebSocketUpgrade) -> Response {
    let upgrade = upgrade.max_message_size(LARGEST_MESSAGE).max_frame_size(LARGEST_MESSAGE);
    upgrade.on_upgrade(|socket| session::attend(socket, shared))
}

/// One of the files that are built into the program.
async fn file(uri: Uri) -> Response {
    let name = Some(split(&uri).1).filter(|name| !name.is_empty()).unwrap_or("index.html");
    let shared = dawson_report::SHARED_FILES.iter().find(|file| file.0 == name);
    let own = || PAGE.get_file(name).map(include_dir::File::contents);
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/plain; charset=utf-8",
    };
    match shared.map(|file| file.1.as_bytes()).or_else(own) {
        Some(bytes) => ([(header::CONTENT_TYPE, kind)], bytes).into_response(),
        None => StatusCode::NOT_FOUND.into_response(),
    }
}
