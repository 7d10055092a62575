//! What `minefield admin` does. No route reaches this, since it shows hidden state.

mod admission;
mod error;
mod import;
mod item_check;
mod items;
mod keys;
mod player_list;
mod players;
mod results;
mod stats;

pub use error::AdminError;
pub use import::{Import, Part, Sorted};
pub use item_check::{is_secret, require_sound};
pub use items::{Target, delete, end_room, games, owner, show};
pub use keys::{ListedKey, create_key, list_keys, revoke_key};
pub use player_list::{Listed, list_players};
pub use players::{ban, link_code, rename, unban};
pub use results::{HeldResult, approve, held_results, strike, strike_result, unstrike_result};
pub use stats::{Count, Period, stats};

pub use crate::results::moderation::Struck;
pub use crate::store::PAGE_ITEMS;
