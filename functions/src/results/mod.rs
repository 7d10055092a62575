//! What outlasts a game: careers, leaderboards, matches, challenges and shared replays.
//!
//! The write that ends a game leaves its result unsettled in the game's own item. One transaction then
//! enters it everywhere, and whoever next comes across it does that if the function died.

pub(crate) mod announced;
mod board;
mod career;
pub(crate) mod challenge;
mod entry;
pub(crate) mod games;
pub(crate) mod held;
pub(crate) mod history;
mod listing;
mod matches;
pub(crate) mod moderation;
mod packed_game;
mod rating;
pub(crate) mod repair;
pub(crate) mod replay;
pub(crate) mod rounds;
mod totals;

pub(crate) use board::{Board, DAY, Period, Table, TimeBoard};
pub(crate) use career::Career;
pub(crate) use challenge::{Attempts, ChallengeId, ChallengeRecord};
pub(crate) use entry::{
    Entry, OwnEntry, ROW_PREFIX, Score, own_entries, own_entry, place_of, rank_of,
};
pub(crate) use listing::board_name;
pub(crate) use matches::{MATCH_PREFIX, Match};
pub(crate) use totals::{BoardResult, Totals};
