//! What has happened, as one partition that is sorted by time.
//!
//! An event is one more item in the transaction that does what it tells of, so it exists exactly once.
//! The feed, the webhooks and the console's figures all read that partition.

pub(crate) mod activity;
mod event;
mod reading;
mod showing;
mod writing;

pub(crate) use event::{Cursor, Event, Logged, Standing, StoredEvent};
pub(crate) use reading::{Stream, newest_before, page_after};
pub(crate) use showing::{show, who};
pub(crate) use writing::{add, add_after, record};
