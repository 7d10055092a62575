use std::fmt;
use std::time::Duration;

use minefield_core::Millis;
use minefield_core::minesweeper::Game;
use rand::{Rng, RngExt};
use uuid::fmt::Hyphenated;
use uuid::{Builder, Uuid};

use crate::App;
use crate::edge::auth::UserId;
use crate::edge::http::Request;
use crate::edge::log::{self, Subject};
use crate::error::{Error, Result};
use crate::results::challenge::follow_closing_time;
use crate::store::{Key, Stored};

pub(super) const NOT_FOUND: Error = Error::NotFound("game");

/// A UUID of version 7, so ids sort by the time of creation.
#[derive(Clone, Copy)]
pub(crate) struct GameId(Uuid);

impl GameId {
    pub const KEY_PREFIX: &str = "game#";

    pub fn new(now: Duration, rng: &mut impl Rng) -> Self {
        // The 12 bits after the version hold the fraction of the millisecond (RFC 9562, 6.2,
        // method 3), which keeps quick successive games in order.
        let fraction = u64::from(now.subsec_nanos() % 1_000_000) * 4096 / 1_000_000;
        let mut rest: [u8; 10] = rng.random();
        rest[..2].copy_from_slice(&(fraction as u16).to_be_bytes());
        Self(Builder::from_unix_timestamp_millis(now.as_millis() as u64, &rest).into_uuid())
    }

    /// Text that can name no game is simply not found.
    pub fn parse(text: &str) -> Result<Self> {
        text.parse::<Hyphenated>().map(|id| Self(id.into_uuid())).or(Err(NOT_FOUND))
    }

    /// The id of the game that is stored under this key.
    pub fn of(key: &Key) -> Result<Self> {
        Self::parse(key.sort.strip_prefix(Self::KEY_PREFIX).ok_or(NOT_FOUND)?)
    }

    pub fn created_at(self) -> Option<Millis> {
        let (seconds, nanoseconds) = self.0.get_timestamp()?.to_unix();
        Some(seconds * 1_000 + u64::from(nanoseconds) / 1_000_000)
    }

    pub fn key(self, user: &UserId) -> Key {
        Key { partition: user.partition(), sort: self.sort_key() }
    }

    pub fn sort_key(self) -> String {
        format!("{}{self}", Self::KEY_PREFIX)
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// The game in a route's path, which the caller may use.
pub(super) struct Address {
    pub user: UserId,
    pub id: GameId,
}

impl Address {
    pub async fn authorize(app: &App, request: &Request) -> Result<Self> {
        let user = UserId::authorize(app, request).await?;
        let id = GameId::parse(request.path_parameter("game_id"))?;
        log::about(Subject::Game(id.to_string()));
        Ok(Self { user, id })
    }

    pub fn key(&self) -> Key {
        self.id.key(&self.user)
    }

    /// The game, to show or to decide by. An attempt has its challenge's present closing time.
    pub async fn read(&self, app: &App) -> Result<Stored<Game>> {
        let mut stored = app.store().get(&self.key()).await?.ok_or(NOT_FOUND)?;
        follow_closing_time(app, &mut stored.value).await?;
        Ok(stored)
    }
}
