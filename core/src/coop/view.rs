//! What a round of Co-op shows. Players and watchers all see the same.

use serde::Serialize;

use super::game::{Coop, Pointing, Teammate};
use crate::game::Millis;
use crate::mines::{self, Cell};

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct View {
    #[serde(flatten)]
    pub(super) board: mines::View,
    pub(super) lives: u8,
    /// Each goes with its player.
    #[serde(skip)]
    pub(super) teammates: Vec<SeatView>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(super) struct SeatView {
    /// The cells that they have revealed.
    pub score: usize,
    /// The row and the column.
    pub position: Option<[usize; 2]>,
    pub pointing: Option<Pointing>,
    /// Those of theirs that are on the board.
    pub flags: usize,
    pub lives_lost: u8,
}

impl Coop {
    pub(super) fn view_with(&self, board: mines::View, now: Millis) -> View {
        let seat_view = |(teammate, flags): (&Teammate, usize)| SeatView {
            score: teammate.cells_revealed,
            position: teammate.position.map(|Cell { row, column }| [row, column]),
            pointing: teammate.pointing.filter(|pointing| now < pointing.until),
            flags,
            lives_lost: teammate.lives_lost,
        };
        let teammates = self.teammates.iter().zip(board.flags_by_seat()).map(seat_view).collect();
        View { board, lives: self.lives, teammates }
    }
}
