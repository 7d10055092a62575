//! Callers who show an operator's key. It is checked afresh each time, so a revocation holds at once.

use minefield_core::PlayerId;

use super::{TOKEN_NEEDED, UserId, bearer_text, caller};
use crate::App;
use crate::edge::http::Request;
use crate::error::{Error, Reason, Result};
use crate::keys::{Duty, KEY_PREFIX, KeyRing, Operator};

const KEY_NEEDED: &str = "this needs an operator's key, as Authorization: Bearer KEY";
const KEY_UNKNOWN: Error =
    Error::fixed(Reason::KeyUnknown, "the key is wrong, or has been revoked");

/// A caller of a route that serves both players and operators.
pub(crate) enum Actor {
    Player(PlayerId),
    Key(Operator),
}

impl Actor {
    pub fn player(&self) -> Option<PlayerId> {
        match self {
            Self::Player(player) => Some(*player),
            Self::Key(_) => None,
        }
    }

    /// Whose `Idempotency-Key` a request has. No real user id has a slash.
    pub fn user(&self) -> UserId {
        match self {
            Self::Player(player) => UserId::of(*player),
            Self::Key(operator) => UserId::for_operator(&format!("key/{}", operator.name)),
        }
    }
}

fn key_text(request: &Request) -> Option<String> {
    bearer_text(request).filter(|text| text.starts_with(KEY_PREFIX))
}

/// The holder of the request's key, if it carries one.
pub(super) async fn key_holder(app: &App, request: &Request) -> Result<Option<Operator>> {
    let Some(text) = key_text(request) else { return Ok(None) };
    KeyRing::read(app).await?.holder_of(&text).cloned().map(Some).ok_or(KEY_UNKNOWN)
}

/// Like [`key_holder`], but only for counting requests, since it may not know of a revocation.
pub(crate) async fn likely_key_holder(app: &App, request: &Request) -> Result<Option<Operator>> {
    let Some(text) = key_text(request) else { return Ok(None) };
    match KeyRing::remembered(app).holder_of(&text) {
        Some(operator) => Ok(Some(operator.clone())),
        None => key_holder(app, request).await,
    }
}

/// The holder of the key that the request must carry.
pub(crate) async fn operator(app: &App, request: &Request, duty: Duty) -> Result<Operator> {
    if request.authorization().is_none() {
        return Err(Error::fixed(Reason::TokenMissing, KEY_NEEDED));
    }
    if key_text(request).is_none() {
        return Err(match super::optional_token(request) {
            Ok(_) => Error::fixed(Reason::NeedsKey, KEY_NEEDED),
            Err(_) => KEY_UNKNOWN,
        });
    }
    let operator = key_holder(app, request).await?.ok_or(KEY_UNKNOWN)?;
    operator.require(duty).map(|()| operator)
}

/// The player or the operator who asks, if the request says.
pub(crate) async fn optional_actor(
    app: &App,
    request: &Request,
    duty: Duty,
) -> Result<Option<Actor>> {
    match key_holder(app, request).await? {
        Some(operator) => operator.require(duty).map(|()| Some(Actor::Key(operator))),
        None => Ok(caller(app, request).await?.map(Actor::Player)),
    }
}

pub(crate) async fn actor(app: &App, request: &Request, duty: Duty) -> Result<Actor> {
    optional_actor(app, request, duty).await?.ok_or(TOKEN_NEEDED)
}
