//! A classic Minesweeper board for a [game](crate::game) of your own: dealing, moves, views, storage,
//! and what a bot can prove.
//!
//! ```
//! use minefield_core::mines::{Board, Cell};
//!
//! let mut board = Board::from_picture("*... ....").ok_or("no board")?;
//! let uncovered = board.reveal(Cell { row: 0, column: 3 }, 0);
//! assert_eq!((uncovered.cells, uncovered.mines), (6, 0));
//! board.flag(Cell { row: 0, column: 0 }, 2, true);
//! assert_eq!(board.view().board, Some(vec!["c100".to_owned(), ".100".to_owned()]));
//! # Ok::<(), &str>(())
//! ```

mod board;
pub mod copies;
mod dealing;
mod input;
mod record;
#[cfg(test)]
pub(crate) mod tests;
mod view;

pub use board::{Board, Uncovered};
pub use dealing::Preset;
pub use input::{Action, Input};
pub use view::{Covered, View};

pub use crate::Cell;
