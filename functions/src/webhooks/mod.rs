//! Posting each event to the owner's webhook, at least once.
//!
//! On AWS the table's stream says which events are new, and under `minefield serve` the feed does.
//! Both give them to the one [`Sender`], and give them again while any of them waits for another try.
//! So what waits is in the table, and never in memory.

mod feed;
mod post;
mod sender;
mod signature;
mod stream;

use minefield_core::Millis;
pub use sender::{PostCounts, Sender};
pub use stream::{StreamBatch, StreamReply};

/// The name of the function that the table's stream wakes. It is no route.
pub const DELIVER_EVENTS: &str = "deliver-events";

/// An event that is older on its arrival is history, such as what an import brings back. The template
/// gives the stream's records the same age.
const HISTORY_AFTER: Millis = 15 * 60_000;
