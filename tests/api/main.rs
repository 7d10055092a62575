//! The API through its real handlers and the embedded database.
//!
//! This is one test binary, because each one links the AWS SDK and SQLite.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic, reason = "tests may panic")]

mod support;

mod accounts;
mod admin;
mod infra;
mod minesweeper;
mod operator;
mod own_games;
mod requests;
mod results;
mod rooms;
mod serve;
mod store;
mod tictactoe;
mod webhooks;
