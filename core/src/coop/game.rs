//! What each input does to a round of Co-op.

use serde::{Deserialize, Serialize};

use crate::game::Millis;
use crate::mines::{self, Board, Cell, Uncovered};

/// How long the others see the cell that a player points at.
const POINTING_TIME: Millis = 4_000;
/// A flag that changed this lately may not have reached the screen of a player who chords beside it.
const FLAG_GRACE: Millis = 1_000;

pub type Input = mines::Input<Action>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Reveal,
    Flag,
    Chord,
    Point,
}

/// One round, hidden mines included. It is stored as it stands, so the fields here and in their types,
/// and their order, are format 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Coop {
    pub(super) board: Board,
    /// Those that are left.
    pub(super) lives: u8,
    /// By seat.
    pub(super) teammates: Vec<Teammate>,
    /// Those that were within [`FLAG_GRACE`] at the latest input. A seat's allowance of inputs limits them.
    flag_changes: Vec<FlagChange>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Teammate {
    pub cells_revealed: usize,
    pub lives_lost: u8,
    /// The cell of their latest input.
    pub position: Option<Cell>,
    pub pointing: Option<Pointing>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Pointing {
    pub row: usize,
    pub column: usize,
    pub until: Millis,
}

/// The flags that one seat has set or lifted at one moment. A message can hold dozens.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct FlagChange {
    cells: Vec<Cell>,
    seat: usize,
    at: Millis,
}

impl Coop {
    pub(super) fn new(board: Board, lives: u8, players: usize) -> Self {
        let teammates = vec![Teammate::default(); players];
        Self { board, lives, teammates, flag_changes: Vec::new() }
    }

    pub(super) fn act(&mut self, seat: usize, input: Input, now: Millis) {
        let cell = input.cell();
        self.flag_changes.retain(|change| now < change.at + FLAG_GRACE);
        self.teammates[seat].position = Some(cell);
        match input.action {
            Action::Reveal => {
                let uncovered = self.board.reveal(cell, seat);
                self.count(seat, uncovered, false);
            }
            Action::Chord => {
                let by_others = self.flag_changes.iter().filter(|change| change.seat != seat);
                let mut changed = by_others.flat_map(|change| &change.cells);
                let is_excused = changed.any(|&flag| distance(flag, cell) == 1);
                let uncovered = self.board.chord(cell, seat);
                self.count(seat, uncovered, is_excused);
            }
            Action::Flag => {
                if self.board.flag(cell, seat, input.flagged) {
                    self.note_flag_change(cell, seat, now);
                }
            }
            Action::Point => {
                let Cell { row, column } = cell;
                let pointing = Pointing { row, column, until: now + POINTING_TIME };
                self.teammates[seat].pointing = Some(pointing);
            }
        }
    }

    fn note_flag_change(&mut self, cell: Cell, seat: usize, now: Millis) {
        match self.flag_changes.last_mut() {
            Some(latest) if (latest.seat, latest.at) == (seat, now) => latest.cells.push(cell),
            _ => self.flag_changes.push(FlagChange { cells: vec![cell], seat, at: now }),
        }
    }

    /// One input costs one life at most, however many mines it sets off.
    fn count(&mut self, seat: usize, uncovered: Uncovered, is_excused: bool) {
        let teammate = &mut self.teammates[seat];
        teammate.cells_revealed += uncovered.cells;
        if uncovered.mines > 0 && !is_excused {
            teammate.lives_lost += 1;
            self.lives = self.lives.saturating_sub(1);
        }
    }
}

/// In a king's moves, so that the neighbours of a cell are at 1.
pub(super) fn distance(from: Cell, to: Cell) -> usize {
    from.row.abs_diff(to.row).max(from.column.abs_diff(to.column))
}
