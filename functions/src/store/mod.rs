//! The table: one item per game, read consistently and written under a condition.

mod attempt;
mod batch;
mod booking;
mod counter;
mod disk;
pub(crate) mod growth;
mod item;
mod items;
mod plain;
mod range;
mod read;
mod scan;
mod table;
mod tickets;
mod transaction;
mod write;
mod write_cache;

pub use attempt::Failure;
pub(crate) use attempt::{RetryBudget, describe};
pub(crate) use batch::Found;
pub(crate) use booking::{Booking, Pace};
pub use disk::DISK_FULL_CODE;
pub use item::{Attributes, Key};
pub(crate) use item::{Item, Record, Stored};
pub(crate) use items::SdkItems;
pub use items::{Attempt, FailedCondition, Items, Put, Revision};
pub(crate) use plain::packed_as_it_stands;
pub(crate) use range::Walk;
pub(crate) use read::{Order, Page, Range};
pub use scan::PAGE_ITEMS;
pub(crate) use table::Store;
pub(crate) use tickets::Ticket;
pub(crate) use transaction::Transaction;
pub(crate) use write::Expected;
pub(crate) use write_cache::Remembered;
