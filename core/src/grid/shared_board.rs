use std::collections::BTreeMap;

use serde::{Deserialize, Serialize, Serializer};

use super::{CellSet, Field};
use crate::{Cell, Millis};

/// How a mine was found, and by which seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Find {
    Flagged(u8),
    SetOff(u8),
}

impl Find {
    /// As a view shows it.
    pub fn symbol(self) -> u8 {
        match self {
            Self::Flagged(seat) => b'a' + seat,
            Self::SetOff(seat) => b'A' + seat,
        }
    }
}

/// A flag on a safe cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Mistake {
    /// The cell's row.
    pub row: usize,
    /// The cell's column.
    pub column: usize,
    /// When the flag was tried.
    pub at: Millis,
}

impl Mistake {
    pub(crate) fn cell(self) -> Cell {
        Cell { row: self.row, column: self.column }
    }
}

/// A shared board, as one viewer sees it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct BoardView {
    /// Rows of text, with `.` for a covered cell, a small letter for a seat's flag, and a capital
    /// for a mine that it set off.
    pub board: Vec<String>,
    /// The mines that nobody has found.
    pub mines_left: usize,
    /// All the mines.
    pub mines_total: usize,
}

impl BoardView {
    /// Writes its fields, and without a board the same fields as nulls.
    pub(crate) fn or_nulls<S: Serializer>(
        view: &Option<Self>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        match view {
            Some(view) => view.serialize(serializer),
            None => serializer
                .collect_map(["board", "mines_left", "mines_total"].map(|field| (field, ()))),
        }
    }
}

/// What the players of a round did together. Early rooms hold it as it stands, so its fields never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Totals {
    /// The mines that were claimed, and not set off.
    pub mines_flagged: usize,
    /// The cells that any player revealed.
    pub cells_revealed: usize,
}

/// A field whose mines up to four seats compete to find.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SharedBoard {
    pub field: Field,
    /// By the mine's place in reading order.
    pub finds: BTreeMap<usize, Find>,
}

impl SharedBoard {
    pub fn new(field: Field) -> Self {
        Self { field, finds: BTreeMap::new() }
    }

    /// Whether the cell has a mine that nobody has found.
    pub fn hides_mine(&self, index: usize) -> bool {
        self.field.mines.contains(index) && !self.finds.contains_key(&index)
    }

    /// Whether the cell is neither revealed nor a mine that has been found.
    pub fn is_covered(&self, index: usize, revealed: &CellSet) -> bool {
        !revealed.contains(index) && !self.finds.contains_key(&index)
    }

    pub fn mines_left(&self) -> usize {
        self.field.mines.count() - self.finds.len()
    }

    /// Reveals a cell with its cascade, unless it is a mine.
    pub fn uncover(&self, index: usize, revealed: &mut CellSet) {
        self.field.reveal(index, revealed, &self.field.mines, true);
    }

    pub fn totals(&self, revealed: &CellSet) -> Totals {
        let flags = self.finds.values().filter(|find| matches!(find, Find::Flagged(_)));
        Totals { mines_flagged: flags.count(), cells_revealed: revealed.count() }
    }

    /// What someone sees who has revealed these cells.
    pub fn view(&self, revealed: &CellSet) -> BoardView {
        self.draw(revealed.iter())
    }

    /// Every cell, the hidden mines too.
    pub fn solution(&self) -> BoardView {
        self.draw(0..self.field.size.area())
    }

    fn draw(&self, shown: impl Iterator<Item = usize>) -> BoardView {
        BoardView {
            board: self.field.draw(shown, &self.finds),
            mines_left: self.mines_left(),
            mines_total: self.field.mines.count(),
        }
    }
}

#[cfg(test)]
impl SharedBoard {
    /// Lays anew the hidden mines that touch none of these cells.
    pub fn move_unseen_mines(&mut self, revealed: &CellSet, rng: &mut dyn rand::Rng) {
        self.field.move_unseen_mines(revealed, |index| self.finds.contains_key(&index), rng);
    }
}
