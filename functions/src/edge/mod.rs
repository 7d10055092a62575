//! What stands between an event and a handler. It knows no game.

mod allowance;
pub(crate) mod auth;
pub(crate) mod caller;
mod debt;
pub(crate) mod failures;
pub(crate) mod fields;
pub(crate) mod http;
pub(crate) mod json;
pub(crate) mod lambda;
pub(crate) mod log;
pub(crate) mod message_id;
pub(crate) mod needs;
mod repeats;
pub(crate) mod socket;
pub(crate) mod words;
