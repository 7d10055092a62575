//! The handlers, and the items that they keep.

pub(crate) mod challenges;
pub(crate) mod erasure;
pub(crate) mod idempotency;
pub(crate) mod info;
pub(crate) mod minesweeper;
pub(crate) mod moderation;
pub(crate) mod operator;
pub(crate) mod page_errors;
pub(crate) mod players;
pub(crate) mod results;
pub(crate) mod rooms;
pub(crate) mod tictactoe;
