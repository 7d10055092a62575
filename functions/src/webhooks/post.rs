//! One attempt at one post.

use std::time::Duration;

use aws_smithy_http_client::Connector;
use aws_smithy_http_client::proxy::ProxyConfig;
use aws_smithy_http_client::tls::Provider;
use aws_smithy_http_client::tls::rustls_provider::CryptoMode;
use aws_smithy_runtime_api::client::http::HttpConnector;
use aws_smithy_runtime_api::client::orchestrator::HttpRequest;
use lambda_http::http::Request;

use super::signature::sign;
use crate::App;
use crate::site::Webhook;

/// From the lookup of the name to the answer's status.
const TIMEOUT: Duration = Duration::from_secs(10);
/// Shorter than most servers keep a connection, so that a post seldom meets one that has just been closed.
const KEEP_CONNECTIONS: Duration = Duration::from_secs(4);
const USER_AGENT: &str = concat!("Minefield/", env!("CARGO_PKG_VERSION"));

/// For the log. It has no word of the client's own errors, which can name the host.
#[derive(Debug, thiserror::Error)]
pub(super) enum PostFailure {
    #[error("the receiver answered {0}")]
    Status(u16),
    #[error("the receiver did not answer within {TIMEOUT:?}")]
    TimedOut,
    #[error("the connection failed; check the receiver, its address and its certificate")]
    Connection,
    #[error("no request can be made to the address")]
    Address,
}

/// The SDK's own client, which follows no redirect. This blocks while it reads the system's certificates.
pub(super) fn connector() -> Connector {
    (Connector::builder().tls_provider(Provider::Rustls(CryptoMode::AwsLc)))
        .proxy_config(ProxyConfig::disabled())
        .pool_idle_timeout(KEEP_CONNECTIONS)
        .build()
}

/// Only the answer's status counts, so its body is never read.
pub(super) async fn post(
    app: &App,
    connector: &Connector,
    webhook: &Webhook,
    id: String,
    body: String,
) -> Result<(), PostFailure> {
    let request = signed_request(webhook, &id, app.clock.now().as_secs(), body);
    let request = request.ok_or(PostFailure::Address)?;
    let answer = tokio::select! {
        biased;
        answer = connector.call(request) => answer.map_err(|_| PostFailure::Connection)?,
        () = app.clock.timeout(TIMEOUT) => return Err(PostFailure::TimedOut),
    };
    let status = answer.status();
    if status.is_success() { Ok(()) } else { Err(PostFailure::Status(status.as_u16())) }
}

fn signed_request(
    webhook: &Webhook,
    id: &str,
    timestamp: u64,
    body: String,
) -> Option<HttpRequest> {
    let request = Request::post(&webhook.url)
        .header("content-type", "application/json")
        .header("content-length", body.len())
        .header("user-agent", USER_AGENT)
        .header("webhook-id", id)
        .header("webhook-timestamp", timestamp)
        .header("webhook-signature", sign(&webhook.secret, id, timestamp, &body).ok()?);
    HttpRequest::try_from(request.body(body.into()).ok()?).ok()
}
