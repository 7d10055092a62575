//! The handlers of rooms, for any game that is registered.

mod body;
mod handlers;
mod id;
mod input;
mod live;
mod matches;
mod message;
pub(crate) mod operator;
mod queue;
mod recent_rooms;
mod record;
mod renaming;
mod settling;
mod tickets;
mod updater;

pub(crate) use handlers::*;
pub(crate) use live::live_among;
pub(crate) use matches::{MatchNote, list_rooms};
pub(crate) use recent_rooms::{RecentRooms, catch_up};
pub(crate) use record::{RoomItem, RoomRef};
pub(crate) use renaming::rename;
