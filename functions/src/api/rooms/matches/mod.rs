//! Making matches, and finding them again. Their rules are the room's, in the core.

mod listing;
mod notes;
mod terms;

pub(crate) use listing::list_rooms;
pub(crate) use notes::MatchNote;
pub(super) use notes::{latest_rooms, note_arrival, note_new_match};
pub(super) use terms::terms;
