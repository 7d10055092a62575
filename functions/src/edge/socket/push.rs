//! Sending to a connection, through the gateway's management API.

use std::time::Duration;

use serde_json::{Value, json};

use super::{ManagementApi, PostError};
use crate::App;
use crate::error::Error;

/// Long enough for a first push to open its connection to the gateway.
pub(crate) const PUSH_TIMEOUT: Duration = Duration::from_secs(1);
/// Before a throttled post is tried again. The player who caused it is waiting too.
const THROTTLED_PAUSE: Duration = Duration::from_millis(100);

#[derive(PartialEq)]
pub(crate) enum Pushed {
    /// Or lost, which a client makes up for by asking again.
    Sent,
    /// The connection has closed.
    Gone,
}

/// An error on the socket. One that answers no message has no `action`.
pub(crate) fn error_frame(error: &Error, action: Option<&str>) -> Value {
    let mut frame = json!(error.cause());
    frame["type"] = json!("error");
    frame["action"] = json!(action);
    frame["message"] = json!(error.to_string());
    if let Error::RateLimited { seconds, .. } = error {
        frame["retry_after"] = json!(seconds);
    }
    frame
}

/// Why a post did not arrive, for the log.
enum Failure {
    /// Another try would meet the same answer.
    Refused(String),
    /// Most likely the connection to the gateway died while the function was frozen.
    Passing(String),
    /// The gateway takes no more for the moment.
    Throttled,
}

impl App {
    /// It makes at most two attempts, each with this timeout. A view that arrives twice does no harm.
    pub(crate) async fn push(&self, connection: &str, text: String, timeout: Duration) -> Pushed {
        let Some(sockets) = &self.sockets else { return Pushed::Sent };
        let post = || self.post(&*sockets.management, connection, &text, timeout);
        let result = match post().await {
            Err(Failure::Passing(_)) => post().await,
            Err(Failure::Throttled) => {
                self.clock.pause(THROTTLED_PAUSE).await;
                post().await
            }
            result => result,
        };
        result.unwrap_or_else(|failure| {
            let cause = match &failure {
                Failure::Refused(cause) | Failure::Passing(cause) => cause.as_str(),
                Failure::Throttled => "the gateway throttled it",
            };
            // The template's alarm counts this event.
            self.log_event("push_lost", &format!("a push was lost: {cause}"));
            Pushed::Sent
        })
    }

    async fn post(
        &self,
        management: &dyn ManagementApi,
        connection: &str,
        text: &str,
        timeout: Duration,
    ) -> Result<Pushed, Failure> {
        let result = tokio::select! {
            biased;
            result = management.post(connection, text) => result,
            () = self.clock.timeout(timeout) => return Err(Failure::Passing(format!("no answer in {timeout:?}"))),
        };
        let Err(PostError { status, cause }) = result else { return Ok(Pushed::Sent) };
        match status {
            Some(410) => Ok(Pushed::Gone),
            Some(429) => Err(Failure::Throttled),
            Some(400..500) => Err(Failure::Refused(cause)),
            Some(_) | None => Err(Failure::Passing(cause)),
        }
    }
}
