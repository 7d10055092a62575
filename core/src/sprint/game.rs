//! What each input does to a Sprint.

use serde::{Deserialize, Serialize};

use crate::game::Millis;
use crate::mines::{self, Action, Board, Input, Uncovered};

/// For each mine, or a chord on wrong flags would find several for the price of one.
const FREEZE: Millis = 5_000;

/// One round, hidden mines included. It is stored as it stands, so the fields here and in their types,
/// and their order, are format 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sprint {
    /// By seat.
    #[serde(with = "mines::copies")]
    pub(super) boards: Vec<Board>,
    /// By seat.
    pub(super) runners: Vec<Runner>,
    pub(super) starts_at: Millis,
    /// The start, or when anyone last revealed a safe cell.
    pub(super) revealed_at: Millis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Runner {
    /// Frozen until this long after the start, which may be past.
    Running {
        thaws_ms: Millis,
    },
    /// This long after the start.
    Finished {
        ms: Millis,
    },
    Left,
}

impl Runner {
    pub fn is_running(self) -> bool {
        matches!(self, Self::Running { .. })
    }

    pub fn finished_ms(self) -> Option<Millis> {
        match self {
            Self::Finished { ms } => Some(ms),
            Self::Running { .. } | Self::Left => None,
        }
    }
}

impl Sprint {
    pub(super) fn new(board: Board, players: usize, starts_at: Millis) -> Self {
        Self {
            boards: vec![board; players],
            runners: vec![Runner::Running { thaws_ms: 0 }; players],
            starts_at,
            revealed_at: starts_at,
        }
    }

    pub(super) fn frozen_until(&self, seat: usize, now: Millis) -> Option<Millis> {
        let Runner::Running { thaws_ms: thaws_ms @ 1.. } = self.runners[seat] else { return None };
        Some(self.starts_at + thaws_ms).filter(|&until| now < until)
    }

    /// The winner's time, once there is one.
    pub(super) fn best_ms(&self) -> Option<Millis> {
        self.runners.iter().filter_map(|runner| runner.finished_ms()).min()
    }

    pub(super) fn act(&mut self, seat: usize, input: Input, now: Millis) {
        let (board, cell) = (&mut self.boards[seat], input.cell());
        let Uncovered { cells, mines } = match input.action {
            Action::Reveal => board.reveal(cell, seat),
            Action::Chord => board.chord(cell, seat),
            Action::Flag => {
                board.flag(cell, seat, input.flagged);
                return;
            }
        };
        if cells > 0 {
            self.revealed_at = now;
        }
        let ms = now.saturating_sub(self.starts_at);
        if board.is_cleared() {
            self.runners[seat] = Runner::Finished { ms };
        } else if mines > 0 {
            self.runners[seat] = Runner::Running { thaws_ms: ms + FREEZE * mines as Millis };
        }
    }
}
