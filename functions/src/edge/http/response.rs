use std::fmt::Display;

use lambda_http::Body;
use lambda_http::aws_lambda_events::apigw::ApiGatewayV2httpResponse;
use lambda_http::http::header::{self, HeaderName};
use lambda_http::http::{HeaderMap, HeaderValue};
use minefield_core::Millis;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;

use super::encoding::{Encoding, gzip};
use crate::edge::message_id::MessageId;
use crate::error::{Cause, Code, Error, Result};

/// What a function sends back to an HTTP API.
pub type HttpReply = ApiGatewayV2httpResponse;

/// An answer of up to this many bytes is not worth compressing.
const SMALL_BODY: usize = 1024;

const PLAIN_TEXT: HeaderValue = HeaderValue::from_static("text/plain; charset=utf-8");
const JSON: HeaderValue = HeaderValue::from_static("application/json");
const BEARER: HeaderValue = HeaderValue::from_static("Bearer");
const GZIP: HeaderValue = HeaderValue::from_static("gzip");

/// On AWS the gateway replaces the CORS headers with its own. Elsewhere these serve.
static ON_EVERY_REPLY: [(HeaderName, HeaderValue); 5] = [
    (header::ACCESS_CONTROL_ALLOW_ORIGIN, HeaderValue::from_static("*")),
    (
        header::ACCESS_CONTROL_EXPOSE_HEADERS,
        HeaderValue::from_static("ETag, Link, Location, Retry-After"),
    ),
    (header::CACHE_CONTROL, HeaderValue::from_static("no-store")),
    (header::VARY, HeaderValue::from_static("Accept-Encoding")),
    (header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff")),
];

/// How a route words its errors.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Dialect {
    Standard,
    /// The standard one, with the id of the room's message that is refused.
    Message,
    /// Tic-tac-toe's, as clients of noxes expect them.
    TicTacToe,
}

#[derive(Serialize)]
#[serde(untagged)]
enum ErrorBody {
    Standard {
        #[serde(skip_serializing_if = "Option::is_none")]
        id: Option<MessageId>,
        status: u16,
        #[serde(flatten)]
        cause: Cause,
        message: String,
    },
    TicTacToe {
        error: String,
        #[serde(flatten)]
        cause: Cause,
    },
}

pub(crate) struct Response {
    pub status: u16,
    headers: HeaderMap,
    body: String,
    /// What a list has read, which a filter can make far more than it shows.
    bytes_read: usize,
}

impl Response {
    pub fn empty(status: u16) -> Self {
        Self { status, headers: HeaderMap::new(), body: String::new(), bytes_read: 0 }
    }

    pub fn text(text: &str) -> Self {
        Self::ok(PLAIN_TEXT, text.to_owned())
    }

    pub fn json(value: &impl Serialize) -> Result<Self> {
        to_json(value).map(Self::json_text)
    }

    pub(super) fn json_text(body: String) -> Self {
        Self::ok(JSON, body)
    }

    fn ok(content_type: HeaderValue, body: String) -> Self {
        Self { body, ..Self::empty(200) }.with_value(header::CONTENT_TYPE, content_type)
    }

    pub(super) fn error(error: &Error, dialect: Dialect, id: Option<MessageId>) -> Self {
        let cause = error.cause();
        let message = error.to_string();
        let (status, body) = match (dialect, error.code().status()) {
            (Dialect::Standard | Dialect::Message, status) => {
                (status, ErrorBody::Standard { id, status, cause, message })
            }
            (Dialect::TicTacToe, status) => (
                if matches!(status, 401 | 403 | 413 | 429 | 500..) { status } else { 400 },
                ErrorBody::TicTacToe { error: message, cause },
            ),
        };
        let response = Self::json_text(to_json(&body).unwrap_or_default()).with_status(status);
        if let Error::RateLimited { seconds, .. } = *error {
            return response.with_value(header::RETRY_AFTER, seconds.into());
        }
        match status {
            401 => response.with_value(header::WWW_AUTHENTICATE, BEARER),
            503 if error.code() == Code::Paused => {
                response.with_value(header::RETRY_AFTER, 60.into())
            }
            503 => response.with_value(header::RETRY_AFTER, 1.into()),
            _ => response,
        }
    }

    pub(super) fn after_reading(self, bytes_read: usize) -> Self {
        Self { bytes_read, ..self }
    }

    /// The bytes that count against the caller's allowance.
    pub(super) fn weight(&self) -> usize {
        self.body.len().max(self.bytes_read)
    }

    pub fn with_status(self, status: u16) -> Self {
        Self { status, ..self }
    }

    /// Lets anyone keep an answer for a few seconds, unless it was made for a token's holder.
    pub fn shared_unless(self, is_personal: bool) -> Self {
        if is_personal {
            return self;
        }
        self.with_value(header::CACHE_CONTROL, HeaderValue::from_static("public, max-age=10"))
            .with_value(header::VARY, HeaderValue::from_static("Accept-Encoding, Authorization"))
    }

    /// Pass any text of a user's through [`escape`] first. A value that no header may hold is an error.
    pub fn with_header(self, name: HeaderName, value: &str) -> Result<Self> {
        match HeaderValue::from_str(value) {
            Ok(value) => Ok(self.with_value(name, value)),
            Err(error) => Err(Error::Internal(format!("the header {name}: {error}"))),
        }
    }

    fn with_value(mut self, name: HeaderName, value: HeaderValue) -> Self {
        self.headers.insert(name, value);
        self
    }

    pub(super) fn into_reply(self, encoding: Encoding) -> HttpReply {
        let mut reply = HttpReply::default();
        reply.status_code = self.status.into();
        reply.headers = ON_EVERY_REPLY.iter().cloned().collect();
        reply.headers.extend(self.headers);
        if encoding == Encoding::Gzip
            && self.body.len() > SMALL_BODY
            && let Some(compressed) = gzip(self.body.as_bytes())
        {
            reply.headers.insert(header::CONTENT_ENCODING, GZIP);
            // The reply is JSON, in which `Body` writes bytes as base64.
            reply.is_base64_encoded = true;
            reply.body = Some(Body::Binary(compressed));
        } else {
            reply.body = Some(Body::Text(self.body));
        }
        reply
    }
}

pub(crate) fn to_json(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(|error| Error::Internal(format!("writing JSON: {error}")))
}

/// Text as one segment of a path, or one value of a query.
pub(crate) fn escape(text: &str) -> impl Display {
    const RESERVED: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');
    utf8_percent_encode(text, RESERVED)
}

/// In UTC, and always with milliseconds, so that times sort as text.
pub(crate) fn rfc3339(time: Millis) -> String {
    let time = i64::try_from(time).ok().and_then(|ms| jiff::Timestamp::from_millisecond(ms).ok());
    format!("{:.3}", time.unwrap_or(jiff::Timestamp::MAX))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_header_that_cannot_be_sent_is_an_error() {
        let error = Response::empty(204).with_header(header::LOCATION, "/a\r\nb").err().unwrap();
        assert!(error.detail().unwrap().starts_with("the header location"));
    }
}
