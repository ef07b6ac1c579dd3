//! The HTTP server. It listens on loopback alone, and answers only its own page.

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use tokio::sync::oneshot;

use super::{Refusal, Site};
use crate::sync::Worker;

const MAX_BODY_BYTES: usize = 1 << 20;

#[derive(rust_embed::Embed)]
#[folder = "page"]
struct Page;

/// The debugger's page, being served. Dropping it stops the server.
#[derive(Debug)]
pub struct Server {
    port: u16,
    // Dropped in this order: the first stops the thread, and the second waits for it.
    _stop: oneshot::Sender<()>,
    _thread: Worker,
}

impl Server {
    pub(crate) fn start(port: u16, site: Arc<Site>) -> io::Result<Server> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        let port = listener.local_addr()?.port();
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().max_blocking_threads(4).build()?;
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
        let app = Router::new()
            .fallback(respond)
            .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
            .layer(middleware::from_fn_with_state(port, guard))
            .with_state(site);
        let (stop, stopped) = oneshot::channel();
        let thread = Worker::spawn("server", move || {
            runtime.spawn(axum::serve(listener, app).into_future());
            _ = runtime.block_on(stopped);
        })?;
        Ok(Server { port, _stop: stop, _thread: thread })
    }

    /// Where to point a browser.
    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }
}

/// Why a request cannot be from the page. Checking `Host` stops a site whose name has been pointed at loopback.
fn objection(port: u16, method: &Method, path: &str, headers: &HeaderMap) -> Option<&'static str> {
    let text = |name: &str| headers.get(name).map(|value| value.to_str().unwrap_or("?"));
    let host = text("host").unwrap_or_default();
    let (name, named_port) = host.split_once(':').unwrap_or((host, "80"));
    if !["127.0.0.1", "localhost"].iter().any(|own| own.eq_ignore_ascii_case(name)) || named_port != port.to_string() {
        return Some("this server answers only to 127.0.0.1 and localhost");
    }
    // A link from elsewhere may open the page, but no other site may read or command through it.
    let is_foreign_fetch =
        path.starts_with("/api/") && text("sec-fetch-site").is_some_and(|site| !matches!(site, "same-origin" | "none"));
    if is_foreign_fetch || text("origin").is_some_and(|origin| origin.strip_prefix("http://") != Some(host)) {
        return Some("this server answers only its own page");
    }
    (method == Method::POST && !text("content-type").is_some_and(|ty| ty.starts_with("application/json")))
        .then_some("a request must be application/json")
}

async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    let mut response = match objection(port, request.method(), request.uri().path(), request.headers()) {
        Some(objection) => Refusal(StatusCode::FORBIDDEN, objection.into()).into_response(),
        None => next.run(request).await,
    };
    let policy =
        "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'; form-action 'none'";
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, policy),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

async fn respond(State(site): State<Arc<Site>>, method: Method, uri: Uri, body: Bytes) -> Result<Response, Refusal> {
    if !uri.path().starts_with("/api/") {
        let path = uri.path().strip_prefix('/').filter(|path| !path.is_empty()).unwrap_or("index.html");
        let file =
            Page::iter().find(|name| name == path).and_then(|name| Page::get(&name)).ok_or_else(Refusal::not_found)?;
        return Ok(([(header::CONTENT_TYPE, file.metadata.mimetype().to_owned())], file.data).into_response());
    }
    let answer = tokio::task::spawn_blocking(move || {
        site.answer(&method, &uri.path()["/api/".len()..], uri.query().unwrap_or_default(), &body)
    });
    let json = answer.await.map_err(|error| Refusal(StatusCode::INTERNAL_SERVER_ERROR, error.to_string()))??;
    Ok(([(header::CONTENT_TYPE, "application/json")], json).into_response())
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, [(header::CONTENT_TYPE, "application/json")], serde_json::json!({ "error": self.1 }).to_string())
            .into_response()
    }
}
