//! Co-op's answers to a room.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::bot;
use super::game::{Coop, Input, Teammate};
use super::view::View;
use crate::game::rand::Rng;
use crate::game::{
    Bot, Forfeit, FormatError, Game, Leaving, MAX_SEATS, Millis, Mode, Outcome, Policy, Refusal,
    Stop, Viewer, rank,
};
use crate::mines::{self, Board, Preset};
use crate::packed;

const LIVES: RangeInclusive<u8> = 1..=9;
/// Nobody waits for a team, so it can take a long break.
const IDLE_LIMIT: Millis = 3_600_000;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Setup {
    pub(super) preset: Preset,
    pub(super) lives: u8,
}

impl Default for Setup {
    fn default() -> Self {
        Self { preset: Preset::default(), lives: 3 }
    }
}

impl Game for Coop {
    const NAME: &str = "coop";
    const SEATS: RangeInclusive<usize> = 1..=MAX_SEATS;
    const SAME_VIEW_FOR_ALL: bool = true;
    const BOT: Option<Bot<Self>> = Some(bot::turn);

    type Setup = Setup;
    type Input = Input;
    type View = View;

    fn policy(setup: &Setup, mode: Mode) -> Result<Policy, Refusal> {
        if mode == Mode::Public {
            return Err(Refusal::new("no_queue"));
        }
        if !LIVES.contains(&setup.lives) {
            return Err(Refusal::new("lives_out_of_range"));
        }
        Ok(Policy {
            fewest: 1,
            drop_in: true,
            forfeit: Forfeit::Never,
            idle_limit: IDLE_LIMIT,
            rated: false,
            has_winners: false,
            ..Policy::live(Self::SEATS, mode)?
        })
    }

    fn deal(setup: &Setup, seats: &[usize], _: Millis, rng: &mut dyn Rng) -> Result<Self, Refusal> {
        Ok(Self::new(Board::deal(setup.preset, rng)?, setup.lives, seats.len()))
    }

    fn play(
        &mut self,
        seat: usize,
        input: Input,
        now: Millis,
        _: &mut dyn Rng,
    ) -> Result<(), Refusal> {
        self.board.require_cell(input.cell())?;
        self.act(seat, input, now);
        Ok(())
    }

    fn join(&mut self, seat: usize, _: Millis, _: &mut dyn Rng) {
        if seat >= self.teammates.len() {
            self.teammates.resize(seat + 1, Teammate::default());
        }
    }

    fn leave(&mut self, seat: usize, _: Millis, _: &mut dyn Rng) -> Leaving {
        let teammate = &mut self.teammates[seat];
        teammate.position = None;
        teammate.pointing = None;
        Leaving::PlaysOn
    }

    fn outcome(&self) -> Option<Outcome> {
        if self.lives == 0 {
            return Some(self.all_first("all_dead"));
        }
        self.board.is_cleared().then(|| self.all_first("cleared"))
    }

    fn stopped(&self, cause: Stop) -> Option<Outcome> {
        Some(self.all_first(cause.reason()))
    }

    fn view(&self, _: Viewer, now: Millis) -> View {
        self.view_with(self.board.view(), now)
    }

    /// Nobody points any more.
    fn revealed(&self) -> Option<View> {
        Some(self.view_with(self.board.view_with_mines(), Millis::MAX))
    }

    fn blank_view(setup: &Setup) -> Option<View> {
        Some(View { board: mines::View::default(), lives: setup.lives, teammates: Vec::new() })
    }

    fn player_fields(view: &View, seat: usize) -> impl Serialize {
        view.teammates.get(seat).copied().unwrap_or_default()
    }

    fn save(&self) -> Result<Vec<u8>, FormatError> {
        packed::write(self)
    }

    fn load(_: u32, bytes: &[u8]) -> Result<Self, FormatError> {
        packed::read(bytes)
    }
}

impl Coop {
    /// Only a team that has cleared its board is alive, and so has won.
    fn all_first(&self, reason: &'static str) -> Outcome {
        let scores = self.teammates.iter().map(|teammate| teammate.cells_revealed as i32);
        let alive = (0..self.teammates.len()).filter(|_| self.board.is_cleared());
        Outcome::ranked(reason, rank(scores.enumerate(), |_| ())).with_alive(alive)
    }
}
