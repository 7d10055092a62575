//! Every way in which a request can fail.

mod code;
mod mismatch;
mod reason;
mod rules;

use std::borrow::Cow;
use std::ops::RangeInclusive;

use serde::Serialize;
use serde_json::{Map, Value};

pub(crate) use code::Code;
pub(crate) use reason::Reason;

/// `Display` is the message for the caller. What only the operator may see is in [`Self::detail`].
#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    /// The request itself is at fault. `params` are the names and numbers in the message.
    #[error("{message}")]
    Refused { reason: Reason, message: Cow<'static, str>, params: Vec<(&'static str, Value)> },
    #[error("the {0} has not been found")]
    NotFound(&'static str),
    #[error("If-Match does not name the current version, which is {0}")]
    VersionMismatch(u64),
    /// `caller` is for the log.
    #[error("too many requests; the request was not applied, so try again in {seconds} s")]
    RateLimited { caller: String, seconds: u64 },
    #[error("the request was not applied; try again")]
    Busy(String),
    #[error("the server's disk is full, so the request was not applied")]
    DiskFull(String),
    #[error("the request may have been applied; read the game before trying again")]
    OutcomeUnknown(String),
    /// A bug in a game that is played in rooms.
    #[error("the game's rules have failed, so nothing was applied")]
    GameFault(String),
    #[error("something went wrong on the server")]
    Internal(String),
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// The fields that an error has in every kind of answer, beside its message.
#[derive(Serialize)]
pub(crate) struct Cause {
    code: Code,
    reason: Reason,
    #[serde(skip_serializing_if = "Map::is_empty")]
    params: Map<String, Value>,
}

impl Error {
    pub const TOKEN_UNKNOWN: Self = Self::fixed(Reason::TokenUnknown, "no player has this token");

    pub fn new(reason: Reason, message: impl ToString) -> Self {
        Self::Refused { reason, message: message.to_string().into(), params: Vec::new() }
    }

    /// Like [`Self::new`], for a constant.
    pub const fn fixed(reason: Reason, message: &'static str) -> Self {
        Self::Refused { reason, message: Cow::Borrowed(message), params: Vec::new() }
    }

    /// Adds one of the names or numbers in a refusal's message.
    pub fn with(mut self, name: &'static str, value: impl Into<Value>) -> Self {
        if let Self::Refused { params, .. } = &mut self {
            params.push((name, value.into()));
        }
        self
    }

    pub fn missing(field: &str) -> Self {
        Self::new(Reason::MissingField, format!("{field} is required")).with("field", field)
    }

    pub fn must_be(field: &str, what: &str) -> Self {
        Self::new(Reason::InvalidField, format!("{field} must be {what}")).with("field", field)
    }

    pub fn repeated(field: &str) -> Self {
        Self::new(Reason::RepeatedField, format!("{field} is given twice, with different values"))
            .with("field", field)
    }

    pub fn conflicting(field: &str, other: &str) -> Self {
        Self::new(Reason::ConflictingFields, format!("{field} and {other} cannot both be given"))
            .with("field", field)
            .with("other", other)
    }

    pub fn out_of_range(field: &str, range: RangeInclusive<usize>, message: impl ToString) -> Self {
        let (min, max) = range.into_inner();
        Self::new(Reason::OutOfRange, message)
            .with("field", field)
            .with("min", min)
            .with("max", max)
    }

    /// What to answer once part of a request has been applied: `busy` would say that none of it was.
    pub fn after_a_change(self) -> Self {
        match self {
            Self::Busy(cause) | Self::DiskFull(cause) => Self::OutcomeUnknown(cause),
            other => other,
        }
    }

    pub fn reason(&self) -> Reason {
        match self {
            Self::Refused { reason, .. } => *reason,
            Self::NotFound(_) => Reason::NotFound,
            Self::VersionMismatch(_) => Reason::VersionMismatch,
            Self::RateLimited { .. } => Reason::RateLimited,
            Self::Busy(_) => Reason::Busy,
            Self::DiskFull(_) => Reason::DiskFull,
            Self::OutcomeUnknown(_) => Reason::OutcomeUnknown,
            Self::GameFault(_) => Reason::GameError,
            Self::Internal(_) => Reason::Internal,
        }
    }

    pub fn code(&self) -> Code {
        self.reason().code()
    }

    pub fn cause(&self) -> Cause {
        let params = match *self {
            Self::Refused { ref params, .. } => params.clone(),
            Self::NotFound(what) => vec![("what", what.into())],
            Self::VersionMismatch(version) => vec![("version", version.into())],
            Self::RateLimited { seconds, .. } => vec![("seconds", seconds.into())],
            _ => Vec::new(),
        };
        let params = params.into_iter().map(|(name, value)| (name.to_owned(), value)).collect();
        Cause { code: self.code(), reason: self.reason(), params }
    }

    /// What went wrong inside, for the log.
    pub fn detail(&self) -> Option<&str> {
        match self {
            Self::Busy(detail)
            | Self::DiskFull(detail)
            | Self::OutcomeUnknown(detail)
            | Self::GameFault(detail)
            | Self::Internal(detail) => Some(detail),
            _ => None,
        }
    }
}
