//! What a Sprint shows. All the boards have the same mines, so nobody sees another's.

use serde::Serialize;

use super::game::Sprint;
use crate::game::Millis;
use crate::mines;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct View {
    #[serde(flatten)]
    pub(super) board: mines::View,
    /// Each goes with its player.
    #[serde(skip)]
    pub(super) runners: Vec<SeatView>,
}

/// All that anyone sees of another player. A move that changes none of it is pushed to nobody else.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(super) struct SeatView {
    pub progress: u8,
    pub frozen_until: Option<Millis>,
    pub finished_ms: Option<Millis>,
}

impl Sprint {
    pub(super) fn view_with(&self, board: mines::View, now: Millis) -> View {
        let seat_view = |seat: usize| SeatView {
            progress: self.boards[seat].progress(),
            frozen_until: self.frozen_until(seat, now),
            finished_ms: self.runners[seat].finished_ms(),
        };
        View { board, runners: (0..self.runners.len()).map(seat_view).collect() }
    }
}
