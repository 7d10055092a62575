//! A board as players see it, and what a bot can tell from that.

use serde::Serialize;

use super::Board;
use crate::Cell;
use crate::game::MAX_SEATS;
use crate::grid::{BoardView, Find};
use crate::solver::Reading;

/// A board as players see it. Put it in your view with `#[serde(flatten)]`. The default shows no board.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct View {
    /// Rows of text, with a digit for a revealed cell and `.` for a covered one. `a` to `h` are the flags
    /// of seats 0 to 7, `A` to `H` the mines that they set off, and `*` any other mine that is on show.
    pub board: Option<Vec<String>>,
    /// The mines, less the flags and the explosions. Wrong flags can make it negative.
    pub mines_left: Option<isize>,
    /// All the mines.
    pub mines_total: Option<usize>,
}

/// A covered cell, as far as a view tells.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Covered {
    /// Where it is.
    pub cell: Cell,
    /// Its chance of a mine, which is 0 or 1 only if that is proved.
    pub chance: f64,
    /// Whether anyone has flagged it.
    pub is_flagged: bool,
    /// Whether it is beside a revealed cell.
    pub touches_number: bool,
}

impl Board {
    /// What its players may know.
    pub fn view(&self) -> View {
        self.draw(self.revealed.iter())
    }

    /// The view with every mine on show. Wrong flags are left out, so each letter is a mine too.
    pub fn view_with_mines(&self) -> View {
        let mut board = self.clone();
        board.marks.retain(|&index, _| self.field.mines.contains(index));
        board.draw(self.revealed.iter().chain(self.field.mines.iter()))
    }

    /// Every number and every mine, and nothing that players did.
    pub fn solution(&self) -> View {
        Self::covered(self.field.clone()).draw(0..self.field.size.area())
    }

    fn draw(&self, shown: impl Iterator<Item = usize>) -> View {
        let mines = self.field.mines.count();
        View {
            board: Some(self.field.draw(shown, &self.marks)),
            mines_left: Some(mines as isize - self.marks.len() as isize),
            mines_total: Some(mines),
        }
    }
}

impl View {
    /// How many flags each seat has on the board.
    pub fn flags_by_seat(&self) -> [usize; MAX_SEATS] {
        let mut flags = [0; MAX_SEATS];
        for symbol in self.board.iter().flatten().flat_map(|row| row.bytes()) {
            let seat = symbol.checked_sub(Find::Flagged(0).symbol());
            if let Some(count) = seat.and_then(|seat| flags.get_mut(usize::from(seat))) {
                *count += 1;
            }
        }
        flags
    }

    /// The covered cells in reading order, flagged or not, for a bot. The chances follow from the numbers
    /// and the explosions alone, since a flag can be wrong. Without a board there are none.
    pub fn covered(&self) -> Vec<Covered> {
        self.read().unwrap_or_default()
    }

    fn read(&self) -> Option<Vec<Covered>> {
        let rows = self.board.as_ref()?;
        let is_flag = |symbol: char| symbol.is_ascii_lowercase();
        let board = rows.iter().map(|row| row.replace(is_flag, ".")).collect();
        let unflagged = BoardView { board, mines_total: self.mines_total?, ..BoardView::default() };
        let reading = Reading::new(&unflagged, None)?;

        let symbols = rows.concat().into_bytes();
        let covered = |(index, chance)| Covered {
            chance,
            cell: reading.size.cell(index),
            is_flagged: is_flag(char::from(symbols[index])),
            touches_number: reading.touches_revealed(index),
        };
        Some(reading.covered().map(covered).collect())
    }
}
