//! A game's own account of how a round ended.

use serde::Serialize;
use serde_json::Value;

/// Why a round ended, and who came where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// A word for clients, such as `checkmate`. Results and matches show it.
    pub reason: &'static str,
    /// The seats that it leaves out share the last place, with no points.
    pub placings: Vec<Placing>,
    /// An object, or null.
    pub(crate) totals: Value,
    /// Unless they are the seats that are in play.
    pub(crate) alive: Option<Vec<usize>>,
}

impl Outcome {
    /// With these placings, which [`rank`] can make.
    pub fn ranked(reason: &'static str, placings: Vec<Placing>) -> Self {
        Self { reason, placings, totals: Value::Null, alive: None }
    }

    /// This seat is first, and the others share second place.
    pub fn winner(reason: &'static str, seat: usize) -> Self {
        Self::ranked(reason, vec![Placing { seat, place: 1, score: 0 }])
    }

    /// Everyone shares first place.
    pub fn draw(reason: &'static str) -> Self {
        Self::ranked(reason, Vec::new())
    }

    /// The highest score is first. `scores` has one for each seat, from seat 0.
    pub fn by_score(reason: &'static str, scores: impl IntoIterator<Item = i32>) -> Self {
        let scores = Vec::from_iter(scores);
        Self::ranked(reason, rank(scores.iter().copied().enumerate(), |seat| scores[seat]))
    }

    /// Adds the fields of a struct to the round's result, such as how many tricks were played.
    #[must_use]
    pub fn with_totals(self, totals: impl Serialize) -> Self {
        let totals = serde_json::to_value(totals).unwrap_or_else(|error| error.to_string().into());
        Self { totals, ..self }
    }

    /// Says which seats the standings show as `alive`, in place of those that are
    /// [in play](super::Game::is_in_play). First place is a win only for one of those, so a team that has
    /// lost names none. A player who has left is never alive.
    #[must_use]
    pub fn with_alive(self, seats: impl IntoIterator<Item = usize>) -> Self {
        Self { alive: Some(seats.into_iter().collect()), ..self }
    }
}

/// Why a room stops a round that has no outcome yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// Its time has run out, or an operator has ended it.
    Timeout,
    /// A player has left, and that [ends the round](super::Leaving::EndsRound).
    Forfeit,
    /// Only bots are still in play.
    Deserted,
}

impl Stop {
    /// The reason that the result has by default.
    pub fn reason(self) -> &'static str {
        match self {
            Self::Timeout => "timeout",
            Self::Forfeit => "forfeit",
            Self::Deserted => "deserted",
        }
    }
}

/// Where one seat came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placing {
    /// The seat's number.
    pub seat: usize,
    /// From 1. Equals share a place.
    pub place: usize,
    /// The seat's points.
    pub score: i32,
}

/// Places seats by their `merit`, the highest first. Each of `scores` is a seat and its points.
///
/// ```
/// use minefield_core::game::rank;
///
/// let points = [3, 7, 7];
/// let placings = rank(points.into_iter().enumerate(), |seat| points[seat]);
/// let places: Vec<_> = placings.iter().map(|placing| (placing.seat, placing.place)).collect();
/// assert_eq!(places, [(1, 1), (2, 1), (0, 3)]);
/// ```
pub fn rank<Merit: Ord>(
    scores: impl Iterator<Item = (usize, i32)> + Clone,
    merit: impl Fn(usize) -> Merit,
) -> Vec<Placing> {
    let placing = |(seat, score)| {
        let better = scores.clone().filter(|&(other, _)| merit(other) > merit(seat));
        Placing { seat, place: 1 + better.count(), score }
    };
    let mut placings: Vec<Placing> = scores.clone().map(placing).collect();
    placings.sort_by_key(|placing| placing.place);
    placings
}
