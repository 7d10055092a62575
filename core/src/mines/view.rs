//! A board as players see it, and what a bot can tell from that.

use serde::Serialize;

use super::Board;
use crate::game::MAX_SEATS;
use crate::grid::{CellSet, Find};
use crate::solver::Position;
use crate::{Cell, Size};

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
        self.draw(&CellSet::empty(self.field.size))
    }

    /// The view with every mine on show. Wrong flags are left out, so each letter is a mine too.
    pub fn view_with_mines(&self) -> View {
        let mut board = self.clone();
        board.marks.retain(|&index, _| self.field.mines.contains(index));
        board.draw(&self.field.mines)
    }

    /// Every number and every mine, and nothing that players did.
    pub fn solution(&self) -> View {
        let mut board = Self::covered(self.field.clone());
        for index in 0..self.field.size.area() {
            board.revealed.set(index, !self.field.mines.contains(index));
        }
        board.draw(&self.field.mines)
    }

    fn draw(&self, shown_mines: &CellSet) -> View {
        let size = self.field.size;
        // Counting from the mines is several times less work than counting around each revealed cell.
        let mut numbers = vec![b'0'; size.area()];
        for mine in self.field.mines.iter() {
            size.neighbours(mine).for_each(|near| numbers[near] += 1);
        }
        let mut symbols = vec![b'.'; size.area()];
        self.revealed.iter().for_each(|index| symbols[index] = numbers[index]);
        shown_mines.iter().for_each(|index| symbols[index] = b'*');
        for (&index, mark) in &self.marks {
            symbols[index] = mark.symbol();
        }
        let rows = symbols.chunks(size.columns());
        let mines = self.field.mines.count();
        View {
            board: Some(rows.map(|row| String::from_utf8_lossy(row).into_owned()).collect()),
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
        let size = Size::new(rows.len(), rows.first()?.len()).ok()?;
        let symbols =
            Some(rows.concat().into_bytes()).filter(|symbols| symbols.len() == size.area())?;
        let number = |symbol: &u8| symbol.is_ascii_digit().then(|| symbol - b'0');
        let position = Position::new(size, symbols.iter().map(number).collect(), self.mines_total?);
        let is_set_off = |index: usize| symbols[index].is_ascii_uppercase();
        let explosions = (0..size.area()).filter(|&index| is_set_off(index));
        let known_mines = Vec::from_iter(explosions.map(|index| (index, true)));
        let chances = position.quick_chances(&known_mines)?.cells;

        let covered = |index: usize| {
            Some(Covered {
                chance: chances[index].filter(|_| !is_set_off(index))?,
                cell: size.cell(index),
                is_flagged: symbols[index].is_ascii_lowercase(),
                touches_number: size.neighbours(index).any(|near| symbols[near].is_ascii_digit()),
            })
        };
        Some((0..size.area()).filter_map(covered).collect())
    }
}
