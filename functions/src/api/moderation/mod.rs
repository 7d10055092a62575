//! Players' reports, the queue in which they wait, and what a moderator does to a player or a result.

pub(crate) mod actions;
mod handlers;
mod queue;
mod report;
mod reporting;
mod results;
pub(crate) mod timed_bans;

pub(crate) use handlers::{
    ban_player, create_player_code, dismiss_report, remove_player, set_player_name, unban_player,
};
pub(crate) use queue::{get_queue, waiting};
pub(crate) use report::{OwnReport, Report};
pub(crate) use reporting::create_report;
pub(crate) use results::{
    approve_result, list_player_results, strike_board, strike_result, unstrike_result,
};
