//! How a round ended.

use std::cmp::Reverse;

use serde::{Serialize, Serializer};

use serde_json::Value;

use crate::game::{Fault, Level, Placing, object, rank};
use crate::{Millis, PlayerId};

/// The game's placings, but with whoever gave up below the others. Of two, the one who went first is lower.
pub(crate) fn rank_leavers_last(
    placings: &[Placing],
    gave_up_at: impl Fn(usize) -> Option<Millis>,
) -> Vec<Placing> {
    #[derive(PartialEq, Eq, PartialOrd, Ord)]
    enum Merit {
        GaveUpAt(Millis),
        Stayed(Reverse<Option<usize>>),
    }
    let place_of = |seat| Some(placings.iter().find(|placing| placing.seat == seat)?.place);
    let merit = |seat| match gave_up_at(seat) {
        Some(at) => Merit::GaveUpAt(at),
        None => Merit::Stayed(Reverse(place_of(seat))),
    };
    rank(placings.iter().map(|placing| (placing.seat, placing.score)), merit)
}

/// A round's result, as a room keeps and shows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct RoundResult {
    /// Why it ended.
    pub reason: String,
    /// Whether it was public, and ended before two seats had played. Everyone then shares first
    /// place, and it counts for nothing.
    pub void: bool,
    /// The best first.
    pub standings: Vec<Standing>,
    /// From the end of the countdown.
    pub duration_ms: Millis,
    /// The game's figures of the round as a whole.
    #[serde(flatten)]
    pub totals: Value,
}

impl RoundResult {
    /// A copy for a view.
    pub(in crate::room) fn shown(&self) -> Result<Self, Fault> {
        let is_taken =
            |field: &str| ["reason", "void", "standings", "duration_ms"].contains(&field);
        let totals = object("the outcome's totals", &self.totals, is_taken)?.into();
        Ok(Self { reason: self.reason.clone(), standings: self.standings.clone(), totals, ..*self })
    }

    /// The seat that beat every other. A round with one player has none.
    pub(in crate::room) fn winner(&self) -> Option<usize> {
        match &self.standings[..] {
            [first, second, ..] if second.place > 1 => Some(first.seat),
            _ => None,
        }
    }
}

/// One player's line in a result.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Standing {
    /// The seat that they had.
    pub seat: usize,
    /// Who they are. `None` for a bot, and if the stored room does not say.
    #[serde(serialize_with = "as_text")]
    pub player: Option<PlayerId>,
    /// Its level, if it is a bot.
    pub bot: Option<Level>,
    /// Their name, since the seat may be someone else's while the result is still on show.
    pub name: String,
    /// From 1. Equals share a place.
    pub place: usize,
    /// Their points.
    pub score: i32,
    /// Whether they were still in play at the end, or the outcome names them as alive.
    /// `None` if the stored room does not say.
    pub alive: Option<bool>,
    /// Whether they made an input after the countdown.
    pub played: bool,
    /// Whether they left, or forfeited, while still in play.
    pub gave_up: bool,
}

pub(in crate::room) fn as_text<S: Serializer>(
    player: &Option<PlayerId>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    player.map(|player| format!("p_{:032x}", u128::from_be_bytes(player.0))).serialize(serializer)
}
