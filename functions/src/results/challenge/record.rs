//! A challenge's own item.

use minefield_core::Millis;
use minefield_core::minesweeper::{Challenge, Difficulty, Game, Preset};
use rand::Rng;
use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use super::ChallengeId;
use crate::App;
use crate::error::{Error, Result};
use crate::results::DAY;
use crate::results::packed_game::PackedGame;
use crate::store::{Record, Stored, packed_as_it_stands};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct ChallengeRecord {
    pub closes_at: Millis,
    preset: String,
    /// In the order of play.
    boards: Vec<BoardSource>,
    pub created_at: Millis,
    pub opens_at: Option<Millis>,
    pub title: Option<String>,
    /// Nobody makes a daily challenge, and format 1 does not say.
    pub maker: Option<Maker>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Maker {
    Player([u8; 16]),
    Key,
}

/// Where each entrant's board comes from.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct BoardSource(Source);

#[derive(Clone, PartialEq, Serialize, Deserialize)]
enum Source {
    /// A game with the opening revealed. Whoever has seen it can tell the others where its mines are.
    Shared(PackedGame),
    /// What each entrant's own board is dealt to match.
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
        let boards = vec![BoardSource(Source::Shared(board))];
        Self { closes_at, preset, boards, created_at: 0, opens_at: None, title: None, maker: None }
    }
}

packed_as_it_stands!(ChallengeRecord, after Challenge1);

impl Record for ChallengeRecord {
    const WRITES_KEPT: usize = 1;
}

fn no_board() -> Error {
    Error::Busy("no board was found for a challenge".to_owned())
}

impl BoardSource {
    pub fn shared(preset: Preset, rng: &mut impl Rng) -> Result<Self> {
        let board = Game::deal(preset, rng).ok_or_else(no_board)?;
        Ok(Self(Source::Shared(PackedGame::new(&board)?)))
    }

    pub fn matched(preset: Preset, rng: &mut impl Rng) -> Result<Self> {
        let Difficulty { bbbv, two_number_steps } =
            Difficulty::draw(preset, rng).ok_or_else(no_board)?;
        Ok(Self(Source::Matched { bbbv, two_number_steps }))
    }
}

impl ChallengeRecord {
    /// One that is open at once, and has neither a title nor a maker.
    pub fn new(
        preset: Preset,
        boards: Vec<BoardSource>,
        created_at: Millis,
        closes_at: Millis,
    ) -> Self {
        let preset = <&str>::from(preset).to_owned();
        Self { closes_at, preset, boards, created_at, opens_at: None, title: None, maker: None }
    }

    /// Today's daily challenge is made by whoever asks first, from fresh randomness.
    pub async fn load(app: &App, id: &ChallengeId) -> Result<Self> {
        let now = app.now();
        let decide = |stored: Option<&Stored<Self>>| match stored {
            Some(stored) => Ok(stored.value.clone()),
            None if *id == ChallengeId::daily(now) => {
                let board = BoardSource::matched(Preset::Intermediate, &mut app.rng())?;
                let midnight = (now / DAY + 1) * DAY;
                Ok(Self::new(Preset::Intermediate, vec![board], now, midnight))
            }
            None => Err(Error::NotFound("challenge")),
        };
        Ok(app.store().update(&id.key(), decide).await?.value)
    }

    pub fn preset(&self) -> Result<Preset> {
        let preset = Preset::iter().find(|&preset| <&str>::from(preset) == self.preset);
        preset.ok_or_else(|| Error::Internal("a challenge has an unknown preset".to_owned()))
    }

    pub fn board_count(&self) -> u8 {
        self.boards.len().try_into().unwrap_or(u8::MAX)
    }

    pub fn has_same_board(&self) -> bool {
        matches!(self.boards.first(), Some(BoardSource(Source::Shared(_))))
    }

    /// Whether a finished attempt would give its board away to others.
    pub fn is_sealed(&self, now: Millis) -> bool {
        self.has_same_board() && now < self.closes_at
    }

    /// The board of this number, from 1, for one more entrant. Finding one of their own takes a search.
    pub fn deal(&self, board: u8, rng: &mut impl Rng) -> Result<Game> {
        let source = self.boards.get(usize::from(board.saturating_sub(1))).ok_or_else(no_board)?;
        match source.0 {
            Source::Shared(ref game) => game.open(),
            Source::Matched { bbbv, two_number_steps } => {
                Difficulty { bbbv, two_number_steps }.deal(self.preset()?, rng).ok_or_else(no_board)
            }
        }
    }

    /// What an attempt at the board of this number knows of its challenge.
    pub fn for_attempt(&self, id: &ChallengeId, board: u8) -> Challenge {
        Challenge {
            id: id.as_str().to_owned(),
            closes_at: self.closes_at,
            same_board: self.has_same_board(),
            board,
            boards: self.board_count(),
            is_late: false,
        }
    }
}
