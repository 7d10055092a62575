//! The routes for keys, but for those of moderation.

mod feed;

pub(crate) use feed::{get_key, list_audit, list_events};
