//! Challenges: their ids, and their items.

use minefield_core::minesweeper::{Challenge, Difficulty, Game, Preset};
use minefield_core::{Millis, PlayerId};
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use super::packed_game::PackedGame;
use crate::App;
use crate::account::id;
use crate::error::{Error, Result};
use crate::store::{Key, Record, Stored, packed_as_it_stands};

pub(super) const DAY: Millis = 24 * 3_600_000;
const DAILY_PREFIX: &str = "daily-";
const DIGITS: usize = 16;

/// Such as `2026-12-25`, in UTC.
pub(super) fn date(at: Millis) -> String {
    let time = i64::try_from(at).ok().and_then(|at| jiff::Timestamp::from_millisecond(at).ok());
    time.unwrap_or(jiff::Timestamp::MAX).strftime("%Y-%m-%d").to_string()
}

/// `daily-` and a date, or 16 hex digits.
#[derive(Clone, PartialEq)]
pub(crate) struct ChallengeId(String);

impl ChallengeId {
    pub fn new(rng: &mut impl Rng) -> Self {
        Self(format!("{:0DIGITS$x}", rng.random::<u64>()))
    }

    fn daily(now: Millis) -> Self {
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

    pub fn attempt_key(&self, player: PlayerId) -> Key {
        id::key_in(player, format!("attempt#{}", self.0))
    }

    /// The key of the player's attempt, if they have begun one.
    pub async fn attempt_of(&self, app: &App, player: PlayerId) -> Result<Option<Key>> {
        let attempt = app.store().get::<Attempt>(&self.attempt_key(player)).await?;
        Ok(attempt.map(|attempt| id::key_in(player, attempt.value.game)))
    }

    /// Today's is made by whoever asks first, from fresh randomness.
    pub async fn load(&self, app: &App) -> Result<ChallengeRecord> {
        let now = app.now();
        let decide = |stored: Option<&Stored<ChallengeRecord>>| match stored {
            Some(stored) => Ok(stored.value.clone()),
            None if *self == Self::daily(now) => {
                let midnight = (now / DAY + 1) * DAY;
                ChallengeRecord::new(
                    Preset::Intermediate,
                    midnight,
                    Boards::OneEach,
                    &mut app.rng(),
                )
            }
            None => Err(Error::NotFound("challenge")),
        };
        Ok(app.store().update(&self.key(), decide).await?.value)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Boards {
    /// Whoever has seen it can tell the others where its mines are.
    OneForAll,
    OneEach,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct ChallengeRecord {
    pub closes_at: Millis,
    preset: String,
    source: BoardSource,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
enum BoardSource {
    /// A game with the opening revealed, hidden mines included.
    Shared(PackedGame),
    /// What each entrant's board is dealt to match.
    Matched { bbbv: u64, two_number_steps: u64 },
}

#[derive(Deserialize)]
struct Challenge1 {
    closes_at: Millis,
    preset: String,
    board: PackedGame,
}

impl From<Challenge1> for ChallengeRecord {
    fn from(Challenge1 { closes_at, preset, board }: Challenge1) -> Self {
        Self { closes_at, preset, source: BoardSource::Shared(board) }
    }
}

packed_as_it_stands!(ChallengeRecord, after Challenge1);

impl Record for ChallengeRecord {
    const WRITES_KEPT: usize = 1;
}

fn no_board() -> Error {
    Error::Busy("no board was found for a challenge".to_owned())
}

impl ChallengeRecord {
    pub fn new(
        preset: Preset,
        closes_at: Millis,
        boards: Boards,
        rng: &mut impl Rng,
    ) -> Result<Self> {
        let source = match boards {
            Boards::OneForAll => BoardSource::Shared(PackedGame::new(
                &Game::deal(preset, rng).ok_or_else(no_board)?,
            )?),
            Boards::OneEach => {
                let Difficulty { bbbv, two_number_steps } =
                    Difficulty::draw(preset, rng).ok_or_else(no_board)?;
                BoardSource::Matched { bbbv, two_number_steps }
            }
        };
        Ok(Self { closes_at, preset: <&str>::from(preset).to_owned(), source })
    }

    pub fn preset(&self) -> Result<Preset> {
        let preset = Preset::iter().find(|&preset| <&str>::from(preset) == self.preset);
        preset.ok_or_else(|| Error::Internal("a challenge has an unknown preset".to_owned()))
    }

    pub fn has_same_board(&self) -> bool {
        matches!(self.source, BoardSource::Shared(_))
    }

    /// Whether a finished attempt would give its board away to others.
    pub fn is_sealed(&self, now: Millis) -> bool {
        self.has_same_board() && now < self.closes_at
    }

    /// The board for one more entrant. Finding one of their own takes a search.
    pub fn board(&self, rng: &mut impl Rng) -> Result<Game> {
        match self.source {
            BoardSource::Shared(ref board) => board.open(),
            BoardSource::Matched { bbbv, two_number_steps } => {
                Difficulty { bbbv, two_number_steps }.deal(self.preset()?, rng).ok_or_else(no_board)
            }
        }
    }

    /// An attempt on that board, whose clock starts now.
    pub fn attempt(&self, id: &ChallengeId, board: &Game, now: Millis) -> Result<Game> {
        let same_board = self.has_same_board();
        let challenge = Challenge { id: id.0.clone(), closes_at: self.closes_at, same_board };
        Ok(board.attempt(self.preset()?, challenge, now))
    }
}

/// Leads from a player and a challenge to their one game of it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Attempt {
    /// The game's sort key.
    pub game: String,
}

packed_as_it_stands!(Attempt);

impl Record for Attempt {
    const WRITES_KEPT: usize = 1;
}
