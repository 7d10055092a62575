//! Challenges: their ids, their items, and each player's attempts.

mod attempts;
mod closing_times;
mod entrants;
mod id;
pub(crate) mod notes;
mod record;

pub(crate) use attempts::Attempts;
pub(crate) use closing_times::{ClosingTimes, follow_closing_time};
pub(crate) use entrants::Entrants;
pub(crate) use id::ChallengeId;
pub(crate) use record::{BoardSource, ChallengeRecord, Maker};
