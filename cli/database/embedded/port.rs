//! The port of `minefield db`. It checks no signature, so it must never answer a web page.

use std::io;
use std::net::IpAddr;

use axum::Router;
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::serve::ListenerExt;
use tokio::net::TcpListener;

use super::operations::Call;
use super::worker::Queue;
use crate::stand_in::Answer;

/// As DynamoDB's.
const MAX_BODY_BYTES: usize = 16 << 20;

pub async fn serve(listener: TcpListener, queue: Queue) -> io::Result<()> {
    let router = Router::new().fallback(answer).layer(DefaultBodyLimit::max(MAX_BODY_BYTES));
    let listener = listener.tap_io(|socket| drop(socket.set_nodelay(true)));
    axum::serve(listener, router.with_state(queue)).await
}

async fn answer(
    State(queue): State<Queue>,
    method: Method,
    headers: HeaderMap,
    body: Bytes,
) -> Response {
    let Answer { status, body } = match admitted_target(&method, &headers) {
        Ok(target) => queue.call(Call { target, body: body.into() }).await,
        Err(reason) => Answer::error(StatusCode::FORBIDDEN, "AccessDeniedException", reason),
    };
    (status, [(header::CONTENT_TYPE, "application/x-amz-json-1.0")], body).into_response()
}

/// A browser adds `Origin` to every POST and preflight. Should an old one not, another site still cannot
/// send `X-Amz-Target` without a preflight, and one that has pointed its name here shows that in `Host`.
fn admitted_target(method: &Method, headers: &HeaderMap) -> Result<String, &'static str> {
    let text = |name| headers.get(name).and_then(|value| value.to_str().ok());
    if headers.contains_key(header::ORIGIN) || headers.contains_key("sec-fetch-site") {
        return Err("this database answers no browser");
    }
    let host = text("host").and_then(|host| host.parse::<Authority>().ok());
    if !host.is_some_and(|host| is_no_site(host.host())) {
        return Err("call this database by its IP address, or by a local name such as localhost");
    }
    let target = text("x-amz-target").filter(|_| method == Method::POST);
    target.map(str::to_owned).ok_or("a call is a POST with X-Amz-Target")
}

/// Whether nobody on the internet can own this name. Containers call each other by names without a dot.
fn is_no_site(host: &str) -> bool {
    let host = host.to_ascii_lowercase();
    host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
        || !host.contains('.')
        || [".localhost", ".internal"].iter().any(|ending| host.ends_with(ending))
}
