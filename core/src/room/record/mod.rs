//! A room as it is stored. It can be read without its game, and is opened with it.

mod opening;
mod saving;

use serde::{Deserialize, Serialize};

pub use self::opening::Unopened;
use super::PlayedRound;
use crate::game::Level;
use crate::packed::Time1;

/// A stored room, in format 4, so the fields and their order never change. It holds all that is hidden.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct RoomRecord {
    pub(crate) game: String,
    pub(crate) mode: ModeRecord,
    pub(crate) round: u32,
    pub(crate) time: Time1,
    /// A JSON object.
    pub(crate) setup: String,
    pub(crate) seats: Vec<Option<SeatRecord>>,
    pub(crate) stage: StageRecord<RoundRecord>,
    pub(crate) result: Option<ResultRecord>,
    pub(crate) earlier_result: Option<ResultRecord>,
    pub(crate) watchers: Vec<WatcherRecord>,
    /// A line with neither a player nor a bot is that of whoever sits in its seat now.
    pub(crate) unsettled: Vec<PlayedRound>,
    /// Of a private room. That of a solo room is in its mode.
    pub(crate) maker: Option<[u8; 16]>,
    pub(crate) removed: Vec<[u8; 16]>,
    pub(crate) the_match: Option<MatchState>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct MatchState {
    pub created_at: Time1,
    pub first_to: u32,
    pub show_by: Option<Time1>,
    pub waits_until: Time1,
    pub contenders: Vec<ContenderRecord>,
    pub end: Option<MatchEndRecord>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct ContenderRecord {
    pub player: [u8; 16],
    pub name: String,
    pub wins: u32,
    pub came: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct MatchEndRecord {
    pub at: Time1,
    pub winner: Option<[u8; 16]>,
    pub is_settled: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum ModeRecord {
    Public,
    Private,
    Solo([u8; 16]),
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct SeatRecord {
    pub player: [u8; 16],
    pub name: String,
    pub connection: Option<ConnectionRecord>,
    pub connected: bool,
    pub heard_or_gone_at: Time1,
    pub seated_at: Time1,
    pub left: bool,
    pub ready: bool,
    pub wins: u32,
    pub ack: u32,
    pub spent_until: Time1,
    pub bot: Option<BotRecord>,
    pub bots_wanted: Option<Level>,
    pub played: bool,
    pub gave_up_at: Option<Time1>,
    /// The input's number, and the code.
    pub refused: Option<(u32, String)>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct ConnectionRecord {
    pub id: String,
    pub opened_at: Time1,
    pub device: Option<[u8; 8]>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct BotRecord {
    pub level: Level,
    pub rests_until: Time1,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct WatcherRecord {
    pub player: [u8; 16],
    pub connection: ConnectionRecord,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum StageRecord<Round> {
    Lobby { since: Time1 },
    Countdown { round: Round },
    Playing { round: Round },
    Finished { round: Round, at: Time1 },
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct RoundRecord {
    /// The game's own.
    pub format: u32,
    pub state: Vec<u8>,
    /// Unless it is the room's.
    pub setup: Option<String>,
    pub starts_at: Time1,
    pub active_at: Time1,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct ResultRecord {
    pub reason: String,
    pub void: bool,
    pub standings: Vec<StandingRecord>,
    pub duration_ms: u64,
    /// JSON.
    pub totals: String,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct StandingRecord {
    pub seat: usize,
    /// Unless it is whoever sits in that seat now.
    pub who: Option<WhoRecord>,
    pub place: usize,
    pub score: i32,
    pub alive: Option<bool>,
    pub played: bool,
    pub gave_up: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct WhoRecord {
    pub name: String,
    pub player: Option<[u8; 16]>,
    pub bot: Option<Level>,
}

impl RoomRecord {
    /// The name of its game.
    pub fn game(&self) -> &str {
        &self.game
    }

    /// Whether it is a match that is not over.
    pub fn is_undecided_match(&self) -> bool {
        self.the_match.as_ref().is_some_and(|the_match| the_match.end.is_none())
    }
}

impl SeatRecord {
    pub fn who(&self) -> WhoRecord {
        WhoRecord {
            name: self.name.clone(),
            player: self.bot.is_none().then_some(self.player),
            bot: self.bot.map(|bot| bot.level),
        }
    }
}
