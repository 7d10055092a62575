//! How a room is run. Each game chooses this for each mode.

use std::ops::RangeInclusive;

use super::Refusal;
use crate::Millis;

/// The most players in a room.
pub const MAX_SEATS: usize = 8;

const DAY: Millis = 24 * 3_600_000;

/// Who may sit down in a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// Players from the queue.
    Public,
    /// Anyone who knows the room.
    Private,
    /// Its creator alone.
    Solo,
}

/// How many play, how rounds begin and end, and how long the room waits.
///
/// Start from [`Self::live`] or [`Self::correspondence`], since later releases can add fields:
///
/// ```
/// use minefield_core::game::{Mode, Policy};
///
/// let friendly = Policy { rated: false, ..Policy::live(2..=6, Mode::Public)? };
/// assert_eq!((friendly.fewest, friendly.seats), (2, 6));
/// # Ok::<(), minefield_core::game::Refusal>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Policy {
    /// The most players, up to [`MAX_SEATS`].
    pub seats: usize,
    /// The fewest with whom a round can start.
    pub fewest: usize,
    /// Whether players keep their seats' numbers when a round starts. Otherwise they move up, so that
    /// the seats count from 0 without a gap.
    pub keeps_gaps: bool,
    /// Whether players come and go in mid-round. A newcomer may then [join](super::Game::join) the round
    /// of a private room, and one who has left may come back. Leaving does not lower their place.
    pub drop_in: bool,
    /// What ends the lobby.
    pub start: Start,
    /// From the end of the lobby to the first move.
    pub countdown: Millis,
    /// Whether players must stay connected.
    pub attendance: Attendance,
    /// How long a disconnected seat may keep another person waiting, before it counts as leaving.
    pub forfeit: Forfeit,
    /// How long a round may go without an accepted input, before it times out.
    pub idle_limit: Millis,
    /// What follows a result.
    pub rematch: Rematch,
    /// Whether a public round without bots changes its players' ratings.
    pub rated: bool,
    /// Whether players play against each other. A game in which they do not cannot be played as a match.
    pub has_winners: bool,
    /// How long the room is kept after its latest change. Less than a day counts as a day. A room in
    /// mid-round is also kept for half of this after the round is due to time out.
    pub lifetime: Millis,
}

impl Policy {
    /// For a game that is played in one sitting.
    ///
    /// A full room starts by itself. If fewer can play too, the queue starts with them after 15 s, and a
    /// private room starts when a player asks. A player who is away for a minute forfeits, and a round
    /// times out after 5 minutes without a move.
    ///
    /// # Errors
    ///
    /// `no_solo` for a solo room, unless one can play. `solo_only` for any other, unless two can.
    pub fn live(seats: RangeInclusive<usize>, mode: Mode) -> Result<Self, Refusal> {
        let (fewest, seats) = match (mode, seats.into_inner()) {
            (Mode::Solo, (1, _)) => (1, 1),
            (Mode::Solo, _) => return Err(Refusal::new("no_solo")),
            (_, (_, 1)) => return Err(Refusal::new("solo_only")),
            (_, (fewest, most)) => (fewest.max(2), most),
        };
        let (start, rematch) = match mode {
            Mode::Public => (Start::WhenFullOrAfter(15_000), Rematch::Never),
            Mode::Private if fewest == seats => (Start::WhenFull, Rematch::WhenAllAsk),
            Mode::Private => (Start::OnRequest, Rematch::OnRequest),
            Mode::Solo => (Start::WhenFull, Rematch::OnRequest),
        };
        Ok(Self {
            seats,
            fewest,
            keeps_gaps: false,
            drop_in: false,
            start,
            countdown: 3_000,
            attendance: Attendance::Required,
            forfeit: Forfeit::After(60_000),
            idle_limit: 5 * 60_000,
            rematch,
            rated: true,
            has_winners: true,
            lifetime: DAY,
        })
    }

    /// For a game whose players come and go, with `move_time` for each move. Nobody loses a seat by
    /// being away, and a room is kept for 30 days. Otherwise it is like [`Self::live`].
    ///
    /// # Errors
    ///
    /// As for [`Self::live`].
    pub fn correspondence(
        seats: RangeInclusive<usize>,
        mode: Mode,
        move_time: Millis,
    ) -> Result<Self, Refusal> {
        Ok(Self {
            countdown: 0,
            attendance: Attendance::Optional,
            forfeit: Forfeit::Never,
            idle_limit: move_time,
            lifetime: 30 * DAY,
            ..Self::live(seats, mode)?
        })
    }

    /// The policy as a room follows it.
    pub(super) fn checked(self, mode: Mode) -> Result<Self, Refusal> {
        let most = if mode == Mode::Solo { 1 } else { MAX_SEATS };
        if self.seats > most || !(1..=self.seats).contains(&self.fewest) {
            return Err(Refusal::new("impossible_number_of_seats"));
        }
        // The queue counts on a room lasting as long as a player's claim on it.
        Ok(Self { lifetime: self.lifetime.max(DAY), ..self })
    }
}

/// Whether players must stay connected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attendance {
    /// A lobby frees the seat of a player who goes, and starts only with those who are there. Bots
    /// wait while nobody is.
    Required,
    /// A player keeps their seat until they leave, and counts as being there.
    Optional,
}

/// When a disconnected seat counts as leaving. The time runs only while another person is connected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forfeit {
    /// It never does.
    Never,
    /// After this long.
    After(Millis),
    /// After this long, if no connected person is still in play.
    WhenHoldingUp(Millis),
}

/// What ends a lobby.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// Every seat is taken.
    WhenFull,
    /// Every seat is taken, or the fewest are and one of those players has waited this long.
    WhenFullOrAfter(Millis),
    /// A player asks.
    OnRequest,
}

/// What follows a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rematch {
    /// The next round, after this pause. Every player must ask for it after a timeout or a void
    /// round, and if one of them goes away.
    Automatic(Millis),
    /// The next round, once every seat is taken and has asked for it.
    WhenAllAsk,
    /// The next lobby, at the first request.
    OnRequest,
    /// Nothing.
    Never,
}
