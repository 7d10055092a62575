//! What each move does to a board.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::record::Board1;
use crate::Cell;
use crate::game::Refusal;
use crate::grid::{CellSet, Field, Find};

/// The mines, and what players have revealed, flagged and set off. Show players its [`view`](Self::view) only.
///
/// A move that does not apply does nothing, and neither does one off the board. A mine that is set off
/// stays on show, and play can go on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Board1", into = "Board1")]
pub struct Board {
    pub(super) field: Field,
    /// Safe cells only.
    pub(super) revealed: CellSet,
    /// Flags, right or wrong, and explosions, by their place in reading order.
    pub(super) marks: BTreeMap<usize, Find>,
}

/// What a move has brought to light.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Uncovered {
    /// The safe cells that it revealed.
    pub cells: usize,
    /// The mines that it set off.
    pub mines: usize,
}

impl Board {
    pub(super) fn covered(field: Field) -> Self {
        Self { revealed: CellSet::empty(field.size), marks: BTreeMap::new(), field }
    }

    /// Checks a cell that a player has sent.
    ///
    /// # Errors
    ///
    /// `off_the_board`, if the board has no such cell.
    pub fn require_cell(&self, cell: Cell) -> Result<(), Refusal> {
        self.field.size.index(cell).map(drop).ok_or(Refusal::new("off_the_board"))
    }

    /// Reveals a cell for this seat, unless it has a flag. A 0 reveals its neighbours too, but for
    /// those with a flag.
    pub fn reveal(&mut self, cell: Cell, seat: usize) -> Uncovered {
        self.uncover(self.field.size.index(cell), seat)
    }

    /// Sets this seat's flag on a covered cell that has none, or with `false` lifts anyone's. Tells
    /// whether that changed the board.
    pub fn flag(&mut self, cell: Cell, seat: usize, flagged: bool) -> bool {
        let Some(index) = self.field.size.index(cell) else { return false };
        match (self.marks.get(&index), flagged) {
            (None, true) if !self.revealed.contains(index) => {
                self.marks.insert(index, Find::Flagged(seat as u8));
            }
            (Some(Find::Flagged(_)), false) => {
                self.marks.remove(&index);
            }
            _ => return false,
        }
        true
    }

    /// Reveals the other neighbours of a number that has as many flags and explosions around it.
    pub fn chord(&mut self, cell: Cell, seat: usize) -> Uncovered {
        let size = self.field.size;
        let Some(index) = size.index(cell).filter(|&index| self.revealed.contains(index)) else {
            return Uncovered::default();
        };
        let marked = size.neighbours(index).filter(|near| self.marks.contains_key(near));
        if marked.count() != usize::from(self.field.count(index)) {
            return Uncovered::default();
        }
        self.uncover(size.neighbours(index), seat)
    }

    fn uncover(&mut self, indexes: impl IntoIterator<Item = usize>, seat: usize) -> Uncovered {
        let mut marked = CellSet::empty(self.field.size);
        for &index in self.marks.keys() {
            marked.set(index, true);
        }
        let revealed_before = self.revealed.count();
        let mut mines = 0;
        for index in indexes.into_iter().filter(|&index| !marked.contains(index)) {
            if self.field.mines.contains(index) {
                self.marks.insert(index, Find::SetOff(seat as u8));
                mines += 1;
            } else {
                self.field.reveal(index, &mut self.revealed, &marked, true);
            }
        }
        Uncovered { cells: self.revealed.count() - revealed_before, mines }
    }

    /// The percentage of the safe cells that are revealed. It is rounded down, so 100 means all.
    pub fn progress(&self) -> u8 {
        let safe = self.field.size.area() - self.field.mines.count();
        (self.revealed.count() * 100).checked_div(safe).unwrap_or(100) as u8
    }

    /// Whether every safe cell is revealed.
    pub fn is_cleared(&self) -> bool {
        self.progress() == 100
    }
}
