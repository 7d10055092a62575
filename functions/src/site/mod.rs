//! What an owner sets while the service runs. A process remembers it, so that a move needs no lookup.

mod webhook;

use std::sync::{Arc, Mutex, PoisonError};

use minefield_core::Millis;
use serde::{Deserialize, Serialize};
pub(crate) use webhook::{Webhook, WebhookItem, webhook};

use crate::App;
use crate::error::{Error, Reason, Result};
use crate::store::{Key, Record, packed_as_it_stands};

/// Holds the keys' fingerprints and the webhook. No export has it, so no backup can bring back a revoked key.
pub(crate) const SECRET_PARTITION: &str = "secret";
/// A change reaches every process within this time.
const MEMORY_LASTS: Millis = 25_000;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum SignUp {
    #[default]
    Open,
    /// Only a key makes players.
    Closed,
}

/// The settings that anyone may know.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Settings {
    pub sign_up: SignUp,
    pub paused: bool,
    pub banner: Option<String>,
}

packed_as_it_stands!(Settings);

impl Record for Settings {
    const WRITES_KEPT: usize = 8;
}

#[derive(Default)]
struct Memory(Mutex<Option<Reading>>);

#[derive(Clone)]
struct Reading {
    /// When the call was made, which is no later than the state that it saw.
    at: Millis,
    settings: Arc<Settings>,
}

impl Settings {
    pub fn key() -> Key {
        Key { partition: "site".to_owned(), sort: "settings".to_owned() }
    }

    /// As they were at most 25 s ago.
    pub async fn lately(app: &App) -> Result<Arc<Self>> {
        let memory = app.memory::<Memory>();
        let reading = memory.0.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let is_fresh = |reading: &Reading| {
            app.now().checked_sub(reading.at).is_some_and(|age| age < MEMORY_LASTS)
        };
        match reading.filter(is_fresh) {
            Some(reading) => Ok(reading.settings),
            None => Self::read(app).await,
        }
    }

    pub async fn read(app: &App) -> Result<Arc<Self>> {
        let at = app.now();
        let stored = app.store().get::<Self>(&Self::key()).await?;
        let settings = Arc::new(stored.map(|stored| stored.value).unwrap_or_default());
        let reading = Reading { at, settings: settings.clone() };
        *app.memory::<Memory>().0.lock().unwrap_or_else(PoisonError::into_inner) = Some(reading);
        Ok(settings)
    }
}

/// Call before making a game, a room or an attempt.
pub(crate) async fn require_unpaused(app: &App) -> Result<()> {
    if Settings::lately(app).await?.paused {
        let message = "the operator has paused the service; games in progress can be finished";
        return Err(Error::fixed(Reason::Paused, message));
    }
    Ok(())
}

/// Call before serving someone whom no key has signed in.
pub(crate) async fn require_open_sign_up(app: &App) -> Result<()> {
    if Settings::lately(app).await?.sign_up == SignUp::Closed {
        let message = "only members can play here; sign in through the organiser";
        return Err(Error::fixed(Reason::SignUpClosed, message));
    }
    Ok(())
}
