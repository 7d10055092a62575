//! The routes for keys, but for those of moderation.

mod feed;
mod members;
mod settings;
mod sign_ins;
mod status;

pub(crate) use feed::{get_key, list_audit, list_events};
pub(crate) use members::{find_players, member_json};
pub(crate) use settings::{get_settings, update_settings};
pub(crate) use sign_ins::create_sign_in;
pub(crate) use status::get_status;
