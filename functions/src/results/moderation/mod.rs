//! What an operator does to results. The routes and `minefield admin` both come here.

mod bans;
mod one_result;
mod refunds;
mod unrecorded;
mod whole_board;

pub(crate) use bans::match_rows_to_ban;
pub(crate) use one_result::{Decision, decide};
pub use whole_board::Struck;
pub(crate) use whole_board::strike_board;

/// The most of a player's latest results on one board that a strike reads.
const MAX_RESULTS: usize = 20_000;
