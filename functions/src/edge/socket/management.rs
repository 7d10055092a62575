//! The gateway's management API, which is a function's only way to a connection.

use aws_sdk_apigatewaymanagement::Client;
use aws_sdk_apigatewaymanagement::error::ProvideErrorMetadata;
use aws_sdk_apigatewaymanagement::primitives::Blob;
use futures_util::FutureExt;
use futures_util::future::BoxFuture;

use crate::store::describe;

/// API Gateway's through the SDK, or that of a gateway in the same process.
pub trait ManagementApi: Send + Sync {
    /// Makes one attempt to send a text to a connection.
    fn post<'a>(
        &'a self,
        connection: &'a str,
        text: &'a str,
    ) -> BoxFuture<'a, Result<(), PostError>>;
}

/// Why a post failed.
pub struct PostError {
    /// The HTTP status of the answer, if there was one.
    pub status: Option<u16>,
    /// For the log.
    pub cause: String,
}

impl ManagementApi for Client {
    fn post<'a>(
        &'a self,
        connection: &'a str,
        text: &'a str,
    ) -> BoxFuture<'a, Result<(), PostError>> {
        let call = self.post_to_connection().connection_id(connection).data(Blob::new(text));
        let answer = call.send().map(|result| {
            let Err(error) = result else { return Ok(()) };
            let status = error.raw_response().map(|answer| answer.status().as_u16());
            let cause = match status {
                Some(status) => format!("{status} {}", error.code().unwrap_or_default()),
                None => describe(&error),
            };
            Err(PostError { status, cause })
        });
        answer.boxed()
    }
}
