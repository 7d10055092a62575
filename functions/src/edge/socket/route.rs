use std::pin::Pin;

use futures_util::FutureExt;
use lambda_http::aws_lambda_events::apigw::ApiGatewayWebsocketProxyRequest;
use minefield_core::room::Connection;
use serde_json::json;

use super::push::{PUSH_TIMEOUT, error_frame};
use crate::App;
use crate::edge::allowance::{Admitted, Storing};
use crate::edge::caller::Caller;
use crate::edge::json::Object;
use crate::edge::message_id::MessageId;
use crate::edge::needs::Needs;
use crate::edge::{allowance, auth, log};
use crate::error::{Error, Reason, Result};

/// What an API Gateway WebSocket API sends to a function.
pub type SocketEvent = ApiGatewayWebsocketProxyRequest;

type Handling<'a> = Pin<Box<dyn Future<Output = Result<()>> + Send + 'a>>;

/// One route of the socket, and its handler.
pub struct SocketRoute {
    /// The function's name, such as `socket-join`.
    pub name: &'static str,
    /// The route key: an `action`, `$disconnect` or `$default`.
    pub key: &'static str,
    /// What its function needs of AWS.
    pub needs: Needs,
    /// It answers the sender itself. Its result is for the log.
    pub(crate) handler: for<'a> fn(&'a App, &'a Frame) -> Handling<'a>,
}

/// A message, and the connection that it came on.
pub(crate) struct Frame {
    pub connection: Connection,
    body: String,
}

impl Frame {
    /// The longest message, 32 inputs, needs a fraction of this.
    const MAX_BYTES: usize = 16 * 1024;

    pub fn json(&self) -> Result<Object> {
        if self.body.len() > Self::MAX_BYTES {
            let error = Error::new(Reason::MessageTooLarge, "a message must be at most 16 KB");
            return Err(error.with("max", Self::MAX_BYTES));
        }
        Object::parse(self.body.as_bytes())
    }

    /// The answer that refuses this message.
    pub fn refusal(&self, error: &Error, action: Option<&str>) -> String {
        let mut frame = error_frame(error, action);
        if let Some(id) = MessageId::salvaged_from(self.body.as_bytes()) {
            frame["id"] = json!(id);
        }
        frame.to_string()
    }
}

impl SocketRoute {
    /// Handles an event, and logs one line. Whatever it has to say is pushed before it returns.
    /// Returns the status in that line, which no client sees.
    pub async fn call(&self, app: &App, event: SocketEvent) -> u16 {
        log::noting_subject(self.answer_and_log(app, event)).await
    }

    async fn answer_and_log(&self, app: &App, event: SocketEvent) -> u16 {
        let began = app.now();
        let context = event.request_context;
        let result = match context.connection_id {
            Some(id) => {
                let connection = Connection {
                    id,
                    opened_at: context.connected_at.try_into().unwrap_or_default(),
                    device: None,
                };
                let frame = Frame { connection, body: event.body.unwrap_or_default() };
                self.answer(app, &frame, context.identity.source_ip.as_deref()).await
            }
            None => Err(Error::Internal("the event names no connection".to_owned())),
        };
        let status = result.as_ref().map_or_else(|error| error.code().status(), |()| 200);
        app.log_request(
            self.name,
            context.request_id.as_deref(),
            began,
            status,
            result.as_ref().err(),
        );
        status
    }

    /// Logs that a gateway has had no room to call the route.
    pub fn shed(&self, app: &App, cause: &str) {
        app.log_shed(self.name, &Error::Busy(cause.to_owned()));
    }

    async fn answer(&self, app: &App, frame: &Frame, client_ip: Option<&str>) -> Result<()> {
        // `$disconnect` has no throttle, since no client sends it.
        if app.rate_limits && self.needs.throttle.is_some() {
            self.answer_within_allowance(app, frame, client_ip).boxed().await
        } else {
            (self.handler)(app, frame).await
        }
    }

    async fn answer_within_allowance(
        &self,
        app: &App,
        frame: &Frame,
        client_ip: Option<&str>,
    ) -> Result<()> {
        match self.admit(app, frame, client_ip).await {
            Ok(admitted) => admitted.run((self.handler)(app, frame)).await,
            Err(error) => {
                let action = Some(self.key).filter(|key| !key.starts_with('$'));
                let text = frame.refusal(&error, action);
                app.push(&frame.connection.id, text, PUSH_TIMEOUT).boxed().await;
                Err(error)
            }
        }
    }

    async fn admit<'a>(
        &self,
        app: &'a App,
        frame: &Frame,
        client_ip: Option<&str>,
    ) -> Result<Admitted<'a>> {
        let player = match self.needs.knows_players().then(|| frame.json()) {
            Some(Ok(message)) => auth::sender(app, &message).await,
            _ => Ok(None),
        };
        let caller = Caller::new(player, client_ip)?.on_socket(app, &frame.connection.id);
        allowance::admit(app, self.name, &self.needs, Storing::Yes, caller).await
    }
}
