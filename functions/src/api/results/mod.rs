//! The handlers of leaderboards, profiles and match records.

mod cursor;
mod leaderboards;
mod lookups;
mod profiles;
mod ranks;

pub(crate) use leaderboards::get_leaderboard;
pub(crate) use profiles::{get_profile, list_matches};
