//! A challenge's id.

use minefield_core::Millis;
use minefield_core::minesweeper::Game;
use rand::{Rng, RngExt};

use crate::results::board::date;
use crate::store::Key;

const DAILY_PREFIX: &str = "daily-";
const DIGITS: usize = 16;

/// `daily-` and a date, or 16 hex digits.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct ChallengeId(String);

impl ChallengeId {
    pub fn new(rng: &mut impl Rng) -> Self {
        Self(format!("{:0DIGITS$x}", rng.random::<u64>()))
    }

    pub(super) fn daily(now: Millis) -> Self {
        Self(format!("{DAILY_PREFIX}{}", date(now)))
    }

    /// In any letter case. `daily` is today's.
    pub fn parse(text: &str, now: Millis) -> Option<Self> {
        let text = text.trim().to_ascii_lowercase();
        if text == "daily" {
            return Some(Self::daily(now));
        }
        let is_daily = text.strip_prefix(DAILY_PREFIX).is_some_and(|day| {
            day.len() == "2026-12-25".len() && day.parse::<jiff::civil::Date>().is_ok()
        });
        let is_made = text.len() == DIGITS && text.bytes().all(|digit| digit.is_ascii_hexdigit());
        (is_daily || is_made).then_some(Self(text))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn key(&self) -> Key {
        Key { partition: format!("challenge#{}", self.0), sort: "challenge".to_owned() }
    }

    /// The challenge that a game is an attempt at.
    pub fn of(game: &Game) -> Option<Self> {
        Self::parse(&game.challenge()?.id, 0)
    }

    pub fn is_daily(&self) -> bool {
        self.0.starts_with(DAILY_PREFIX)
    }
}
