//! A finished round, without names. It is stored as it stands, so its fields never change.

use serde::{Deserialize, Serialize};

use crate::Millis;
use crate::game::Level;

/// A round, as its players' records keep it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayedRound {
    /// Its number in its room.
    pub round: u32,
    /// When it began. A room that is restored in mid-round may end otherwise, but began at the same time.
    pub started_at: Millis,
    /// When it ended.
    pub at: Millis,
    /// Whether its game is rated, and its room was public and had no bots. It is then rated among those who played.
    pub rated: bool,
    /// Why it ended.
    pub reason: String,
    /// The best first.
    pub standings: Vec<Played>,
}

/// One seat's part in a round.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Played {
    /// The seat's number.
    pub seat: usize,
    /// The person's id.
    pub player: Option<[u8; 16]>,
    /// Or else the bot's level.
    pub bot: Option<Level>,
    /// From 1. Equals share a place.
    pub place: usize,
    /// The seat's points.
    pub score: i32,
    /// Whether it was in play at the end, or the outcome named it as alive.
    pub alive: bool,
    /// Whether its player left, or forfeited, while still in play.
    pub gave_up: bool,
    /// Whether it made an input after the countdown.
    pub played: bool,
}
