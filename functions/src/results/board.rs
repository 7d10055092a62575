//! The leaderboards, and the partition of each.

use minefield_core::minesweeper::Preset;
use minefield_core::{Millis, PlayerId};
use strum::IntoEnumIterator;

use super::ChallengeId;
use crate::App;
use crate::account::id;
use crate::store::Key;

pub(crate) const DAY: Millis = 24 * 3_600_000;
const TABLE_PREFIX: &str = "board#";
pub(super) const ENTRY_PREFIX: &str = "entry#";

/// Such as `2026-12-25`, in UTC.
pub(super) fn date(at: Millis) -> String {
    let time = i64::try_from(at).ok().and_then(|at| jiff::Timestamp::from_millisecond(at).ok());
    time.unwrap_or(jiff::Timestamp::MAX).strftime("%Y-%m-%d").to_string()
}

/// A standard board, with or without guessing.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct TimeBoard {
    pub preset: Preset,
    pub no_guess: bool,
}

impl TimeBoard {
    pub fn all() -> impl Iterator<Item = Self> {
        Preset::iter().flat_map(|preset| [false, true].map(|no_guess| Self { preset, no_guess }))
    }

    pub fn name(self) -> String {
        format!("{}{}", <&str>::from(self.preset), if self.no_guess { "-no-guess" } else { "" })
    }
}

#[derive(Clone, PartialEq)]
pub(crate) enum Board {
    Times(TimeBoard),
    /// By the game's name.
    Ratings(String),
    Challenge(ChallengeId),
}

#[derive(Clone, Copy, PartialEq, strum::EnumIter, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Period {
    All,
    /// From Monday, in UTC.
    Week,
    Day,
}

/// One board in one period: a partition with a row for each player.
#[derive(Clone)]
pub(crate) struct Table {
    pub(super) name: String,
    pub(super) expires_at: Option<Millis>,
}

impl Board {
    /// In any letter case, and with `_` for `-`.
    pub fn parse(app: &App, text: &str) -> Option<Self> {
        if let Some(game) = app.games.get(text).filter(|game| game.is_rated()) {
            return Some(Self::Ratings(game.name().to_owned()));
        }
        let name = text.trim().to_ascii_lowercase().replace('_', "-");
        let times = TimeBoard::all().find(|board| board.name() == name).map(Self::Times);
        times.or_else(|| ChallengeId::parse(&name, app.now()).map(Self::Challenge))
    }

    pub fn name(&self) -> String {
        match self {
            Self::Times(board) => board.name(),
            Self::Ratings(game) => game.clone(),
            Self::Challenge(id) => id.as_str().to_owned(),
        }
    }

    /// The first is [`Period::All`].
    pub fn periods(&self) -> &'static [Period] {
        match self {
            Self::Times(_) => &[Period::All, Period::Week, Period::Day],
            Self::Ratings(_) | Self::Challenge(_) => &[Period::All],
        }
    }

    /// Its table for the period that holds this time. That is kept for a day after the period ends.
    pub fn table(&self, period: Period, at: Millis) -> Table {
        let today = at / DAY;
        let (first_day, days) = match period {
            Period::All => return Table { name: format!("{}#all", self.name()), expires_at: None },
            // 1970 began on a Thursday.
            Period::Week => (today.saturating_sub((today + 3) % 7), 7),
            Period::Day => (today, 1),
        };
        Table {
            name: format!("{}#{}#{}", self.name(), <&str>::from(period), date(first_day * DAY)),
            expires_at: Some((first_day + days + 1) * DAY),
        }
    }
}

impl Table {
    pub fn partition(&self) -> String {
        format!("{TABLE_PREFIX}{}", self.name)
    }

    /// Where a player's own copy of their entry is.
    pub(super) fn entry_key(&self, player: PlayerId) -> Key {
        id::key_in(player, format!("{ENTRY_PREFIX}{}", self.name))
    }
}
