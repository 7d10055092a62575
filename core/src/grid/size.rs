use serde::{Deserialize, Serialize};

/// A row and a column, counted from 0. It need not lie on any board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Cell {
    /// Counted from the top.
    pub row: usize,
    /// Counted from the left.
    pub column: usize,
}

/// The sides of a board, from 1×2 to 256×256.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    rows: usize,
    columns: usize,
}

/// Why there is no such board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SizeError {
    /// Too few or too many rows.
    #[error("rows must be from 1 to {}", Size::MAX_SIDE)]
    Rows,
    /// Too few or too many columns.
    #[error("columns must be from 1 to {}", Size::MAX_SIDE)]
    Columns,
    /// A 1×1 board.
    #[error("rows and columns must make at least 2 cells: one for a bomb and one that is safe")]
    SingleCell,
}

impl Size {
    /// The longest side.
    pub const MAX_SIDE: usize = 256;

    /// Checks the sides.
    pub fn new(rows: usize, columns: usize) -> Result<Self, SizeError> {
        let sides = 1..=Self::MAX_SIDE;
        if !sides.contains(&rows) {
            Err(SizeError::Rows)
        } else if !sides.contains(&columns) {
            Err(SizeError::Columns)
        } else if rows * columns < 2 {
            Err(SizeError::SingleCell)
        } else {
            Ok(Self { rows, columns })
        }
    }

    /// Unchecked, for sizes that the rules themselves name.
    pub(crate) const fn fixed(rows: usize, columns: usize) -> Self {
        Self { rows, columns }
    }

    /// The number of rows.
    pub fn rows(self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(self) -> usize {
        self.columns
    }

    /// The number of cells.
    pub fn area(self) -> usize {
        self.rows * self.columns
    }

    /// A cell's place in reading order, if it is on the board.
    pub(crate) fn index(self, cell: Cell) -> Option<usize> {
        (cell.row < self.rows && cell.column < self.columns)
            .then(|| cell.row * self.columns + cell.column)
    }

    pub(crate) fn cell(self, index: usize) -> Cell {
        Cell { row: index / self.columns, column: index % self.columns }
    }

    /// The up to eight cells that touch this one, in reading order.
    pub(crate) fn neighbours(self, index: usize) -> impl Iterator<Item = usize> + Clone {
        let Cell { row, column } = self.cell(index);
        let rows = row.saturating_sub(1)..(row + 2).min(self.rows);
        let columns = column.saturating_sub(1)..(column + 2).min(self.columns);
        rows.flat_map(move |row| columns.clone().map(move |column| row * self.columns + column))
            .filter(move |&other| other != index)
    }
}
