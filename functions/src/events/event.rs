//! An event as it is stored. It names players by their ids alone, so a rename or a deletion need not find it.

use minefield_core::Millis;
use minefield_core::room::PlayedRound;
use serde::{Deserialize, Serialize};

use crate::store::{Record, packed_as_it_stands};

const TIME_DIGITS: usize = 16;
const RANDOM_DIGITS: usize = 8;

/// A variant is stored by its place, so a new one goes last.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum Event {
    GameFinished {
        player: [u8; 16],
        board: String,
        won: bool,
        time_ms: u64,
        standing: Standing,
        challenge: Option<String>,
        replay: Option<String>,
    },
    ResultHeld {
        player: [u8; 16],
        board: String,
        time_ms: u64,
        replay: String,
    },
    RoundStarted {
        room: String,
        game: String,
        round: u32,
        players: Vec<[u8; 16]>,
    },
    RoundFinished {
        room: String,
        game: String,
        round: PlayedRound,
    },
    MatchFinished {
        room: String,
        game: String,
        winner: Option<[u8; 16]>,
    },
    ReportCreated {
        report: String,
        player: [u8; 16],
        about: String,
        replay: Option<String>,
    },
    OperatorActed {
        key: String,
        action: String,
        subject: Option<String>,
        reason: Option<String>,
    },
    /// A browser has reported an error. Anyone can do that, so it is only counted.
    PageError,
}

/// How a game placed when it ended.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Standing {
    pub listed: bool,
    pub reason: Option<String>,
    pub rank: Option<u32>,
    pub personal_best: bool,
}

impl Event {
    /// Whether the feed and the webhook get it.
    pub fn is_published(&self) -> bool {
        *self != Self::PageError
    }

    pub fn players(&self) -> Vec<[u8; 16]> {
        match self {
            Self::GameFinished { player, .. }
            | Self::ResultHeld { player, .. }
            | Self::ReportCreated { player, .. } => vec![*player],
            Self::RoundStarted { players, .. } => players.clone(),
            Self::RoundFinished { round, .. } => {
                round.standings.iter().filter_map(|line| line.player).collect()
            }
            Self::MatchFinished { winner, .. } => Vec::from_iter(*winner),
            Self::OperatorActed { .. } | Self::PageError => Vec::new(),
        }
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredEvent {
    pub(super) event: Event,
    pub(super) expires_at: Millis,
}

packed_as_it_stands!(StoredEvent);

impl Record for StoredEvent {
    const WRITES_KEPT: usize = 1;

    fn expires_at(&self, _: Option<Millis>) -> Option<Millis> {
        Some(self.expires_at)
    }
}

/// A place among the events, and an event's sort key: microseconds since 1970, and then random hex digits.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Cursor(String);

impl Cursor {
    pub(super) fn new(micros: u64, random: u32) -> Self {
        Self(format!("{micros:0TIME_DIGITS$}{random:0RANDOM_DIGITS$x}"))
    }

    /// Before every event from this time on.
    pub fn before(time: Millis) -> Self {
        let micros = time.saturating_mul(1_000).min(10_u64.pow(TIME_DIGITS as u32));
        Self::new(micros.saturating_sub(1), u32::MAX)
    }

    /// After every event.
    pub fn last() -> Self {
        Self("9".repeat(TIME_DIGITS + RANDOM_DIGITS))
    }

    pub fn parse(text: &str) -> Option<Self> {
        let (time, random) = text.split_at_checked(TIME_DIGITS)?;
        let cursor = Self::new(time.parse().ok()?, u32::from_str_radix(random, 16).ok()?);
        (cursor.0 == text).then_some(cursor)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn time(&self) -> Millis {
        self.micros() / 1_000
    }

    pub(super) fn micros(&self) -> u64 {
        self.0.get(..TIME_DIGITS).and_then(|digits| digits.parse().ok()).unwrap_or_default()
    }
}

/// An event, and where it stands.
#[derive(Clone)]
pub(crate) struct Logged {
    pub cursor: Cursor,
    pub event: Event,
}

impl Logged {
    pub const ID_PREFIX: &str = "evt_";

    pub fn id(&self) -> String {
        format!("{}{}", Self::ID_PREFIX, self.cursor.0)
    }
}
