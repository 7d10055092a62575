//! What a game counts for, and what came of it.

use super::Preset;
use crate::Millis;

/// What a game counts for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Contest {
    pub preset: Preset,
    /// Without one, it is a ranked game.
    pub challenge: Option<Challenge>,
    /// Once the result has reached its player's record.
    pub settlement: Option<Settlement>,
    /// The latest time that the server's clock showed at a move, from the game's start.
    pub clock_ms: u64,
    /// Whether that clock has been seen to run backwards, which makes the time worthless.
    pub clock_ran_back: bool,
}

impl Contest {
    pub fn new(preset: Preset, challenge: Option<Challenge>) -> Self {
        Self { preset, challenge, settlement: None, clock_ms: 0, clock_ran_back: false }
    }
}

/// A competition in which each player has one attempt at each board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Challenge {
    /// Its name. The rules only keep it.
    pub id: String,
    /// An attempt that ends from then on is not listed. See [`Game::set_closing_time`](super::Game::set_closing_time).
    pub closes_at: Millis,
    /// Whether all play one board. Its mines then stay hidden until it closes, from those who have
    /// finished too.
    pub same_board: bool,
    /// Which of its boards this is, from 1.
    pub board: u8,
    /// How many boards it has.
    pub boards: u8,
    /// Whether the attempt came too late to be listed, even if the challenge opens again.
    pub is_late: bool,
}

/// What has become of a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Settlement {
    /// It is counted, and listed unless the rules say otherwise.
    Entered(Placement),
    /// It waits for an operator.
    Held,
    /// An operator has taken it off the leaderboards.
    Struck,
}

/// What a listed result achieved, at the time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Placement {
    /// The player's rank afterwards, if it is known.
    pub rank: Option<u32>,
    /// Whether they had done no better before.
    pub personal_best: bool,
}

/// Why a result is on no leaderboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Unlisted {
    /// A ranked game was lost.
    Lost,
    /// The board's 3BV is under the world ranking's minimum.
    TooEasy,
    /// It was faster than a person can play.
    TooFast,
    /// Its challenge had closed.
    Closed,
    /// The server's clock ran backwards while it was played.
    ClockError,
    /// It is so fast that an operator must look at it first.
    Held,
    /// An operator has taken it off.
    Struck,
}

/// The result of a finished game that counts. Nothing in it depends on a hidden mine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finish {
    /// Whether the board was cleared.
    pub won: bool,
    /// From the arrival of the first reveal, or the start of an attempt, to that of the last move.
    pub time_ms: u64,
    /// The openings revealed, and the revealed numbers that touch none of those. For a win it is the 3BV.
    pub bbbv_solved: u64,
    /// When it ended.
    pub at: Millis,
    /// `None` if it belongs on a leaderboard.
    pub unlisted: Option<Unlisted>,
}

impl Finish {
    /// Whether it is on a leaderboard, or may yet be.
    pub fn is_listed_or_held(&self) -> bool {
        matches!(self.unlisted, None | Some(Unlisted::Held))
    }
}
