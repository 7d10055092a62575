//! Where a board's mines come from.

use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use super::Board;
use crate::Size;
use crate::game::Refusal;
use crate::grid::{Field, Find};
use crate::solver::no_guess_field;

/// Now and then an opening clears a whole beginner's board, which is then dealt again.
const DEALS: usize = 8;

/// The boards that can be dealt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Preset {
    /// 9×9 with 10 mines.
    Beginner,
    /// 16×16 with 40 mines.
    #[default]
    Intermediate,
    /// 16 rows × 30 columns with 99 mines.
    Expert,
    /// 32 rows × 60 columns with 400 mines.
    Giant,
}

impl Preset {
    fn size_and_mines(self) -> (Size, usize) {
        match self {
            Self::Beginner => (Size::fixed(9, 9), 10),
            Self::Intermediate => (Size::fixed(16, 16), 40),
            Self::Expert => (Size::fixed(16, 30), 99),
            Self::Giant => (Size::fixed(32, 60), 400),
        }
    }
}

impl Board {
    /// A board with an opening revealed, from which it can be cleared without a guess.
    ///
    /// # Errors
    ///
    /// `no_board_found`, which is all but impossible.
    pub fn deal(preset: Preset, rng: &mut dyn Rng) -> Result<Self, Refusal> {
        let (size, mines) = preset.size_and_mines();
        let deal_one = |_| {
            let opening = size.cell(rng.random_range(0..size.area()));
            let mut board = Self::covered(no_guess_field(size, mines, opening, rng)?);
            board.reveal(opening, 0);
            (!board.is_cleared()).then_some(board)
        };
        (0..DEALS).find_map(deal_one).ok_or(Refusal::new("no_board_found"))
    }

    /// A board for a test, from rows such as `"*1. ..."`. A `*` is a mine, a digit is a revealed cell and
    /// a `.` is a covered one. `None` if the rows are no such board, or a number is wrong.
    pub fn from_picture(picture: &str) -> Option<Self> {
        let rows: Vec<&str> = picture.split_whitespace().collect();
        let size = Size::new(rows.len(), rows.first()?.len()).ok()?;
        if rows.iter().any(|row| row.len() != size.columns()) {
            return None;
        }
        let symbols = rows.concat().into_bytes();
        let mut board = Self::covered(Field::empty(size));
        for (index, symbol) in symbols.iter().enumerate() {
            board.field.mines.set(index, *symbol == b'*');
            board.revealed.set(index, !b"*.".contains(symbol));
        }
        let is_true = |index: usize| symbols[index] == b'0' + board.field.count(index);
        let numbers_are_true = board.revealed.iter().all(is_true);
        numbers_are_true.then_some(board)
    }

    /// Lays anew the hidden mines that touch no revealed cell, which leaves the view as it is. It is
    /// for [`Checkable::redraw`](crate::check::Checkable::redraw).
    pub fn redraw(&mut self, rng: &mut dyn Rng) {
        let is_set_off = |index| matches!(self.marks.get(&index), Some(Find::SetOff(_)));
        self.field.move_unseen_mines(&self.revealed, is_set_off, rng);
    }
}
