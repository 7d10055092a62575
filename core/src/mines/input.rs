//! A move, as a client sends it.

use serde::{Deserialize, Serialize};

use crate::Cell;
use crate::json::Count;

/// What a player does to a cell, such as `{"do": "flag", "row": 3, "column": 4, "flagged": false}`.
///
/// A game with more actions than the classic three gives an enum of its own as `A`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Input<A = Action> {
    /// Clients send it as `do`.
    #[serde(rename = "do")]
    pub action: A,
    row: Count,
    column: Count,
    /// Whether a flag is set or lifted. It is never a toggle, so two players who flag one cell agree.
    #[serde(default = "is_set_by_default")]
    pub flagged: bool,
}

fn is_set_by_default() -> bool {
    true
}

impl<A> Input<A> {
    /// This action on this cell, with `flagged` true.
    pub fn new(action: A, Cell { row, column }: Cell) -> Self {
        Self { action, row: Count(row), column: Count(column), flagged: true }
    }

    /// The cell, which [need not be on the board](super::Board::require_cell).
    pub fn cell(&self) -> Cell {
        Cell { row: self.row.0, column: self.column.0 }
    }
}

/// The classic moves, each of which is a function of [`Board`](super::Board).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Action {
    Reveal,
    Flag,
    Chord,
}
