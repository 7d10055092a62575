//! A Sprint's answers to a room.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::bot;
use super::game::{Runner, Sprint};
use super::view::View;
use crate::game::rand::Rng;
use crate::game::{
    Bot, FormatError, Game, Leaving, MAX_SEATS, Millis, Outcome, Refusal, Stop, Viewer, rank,
};
use crate::mines::{Board, Input, Preset};
use crate::packed;

/// How long the others have once the first has finished.
const TIME_AFTER_WINNER: Millis = 60_000;
/// How long a round may go without a revealed cell. Flags do not count, or they could stall it for ever.
const IDLE_LIMIT: Millis = 120_000;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Setup {
    pub(super) preset: Preset,
}

#[derive(Serialize)]
struct Totals {
    /// By seat.
    finished_ms: Vec<Option<Millis>>,
}

impl Game for Sprint {
    const NAME: &str = "sprint";
    const SEATS: RangeInclusive<usize> = 2..=MAX_SEATS;
    const BOT: Option<Bot<Self>> = Some(bot::turn);

    type Setup = Setup;
    type Input = Input;
    type View = View;

    fn deal(
        setup: &Setup,
        seats: &[usize],
        starts_at: Millis,
        rng: &mut dyn Rng,
    ) -> Result<Self, Refusal> {
        Ok(Self::new(Board::deal(setup.preset, rng)?, seats.len(), starts_at))
    }

    fn play(
        &mut self,
        seat: usize,
        input: Input,
        now: Millis,
        _: &mut dyn Rng,
    ) -> Result<(), Refusal> {
        self.boards[seat].require_cell(input.cell())?;
        if self.frozen_until(seat, now).is_some() {
            return Err(Refusal::new("frozen"));
        }
        self.act(seat, input, now);
        Ok(())
    }

    /// One who has finished is out of play, and so can go without losing their place.
    fn is_in_play(&self, seat: usize) -> bool {
        self.runners.get(seat).is_some_and(|runner| runner.is_running())
    }

    fn leave(&mut self, seat: usize, _: Millis, _: &mut dyn Rng) -> Leaving {
        self.runners[seat] = Runner::Left;
        Leaving::PlaysOn
    }

    fn ends_at(&self) -> Option<Millis> {
        Some(match self.best_ms() {
            Some(best_ms) => self.starts_at + best_ms + TIME_AFTER_WINNER,
            None => self.revealed_at + IDLE_LIMIT,
        })
    }

    fn outcome(&self) -> Option<Outcome> {
        let running = self.runners.iter().filter(|runner| runner.is_running()).count();
        match (self.best_ms(), running) {
            (Some(_), 0) => Some(self.ranking("cleared")),
            (None, 1) => Some(self.ranking(Stop::Forfeit.reason())),
            _ => None,
        }
    }

    /// The room does not wait for bots. If the board has been cleared, that is no desertion.
    fn stopped(&self, cause: Stop) -> Option<Outcome> {
        let is_cleared = cause == Stop::Deserted && self.best_ms().is_some();
        Some(self.ranking(if is_cleared { "cleared" } else { cause.reason() }))
    }

    fn view(&self, viewer: Viewer, now: Millis) -> View {
        let own = viewer.seat().and_then(|seat| self.boards.get(seat));
        self.view_with(own.map(Board::view).unwrap_or_default(), now)
    }

    fn revealed(&self) -> Option<View> {
        Some(self.final_view(Viewer::Watcher, Millis::MAX))
    }

    /// Nobody is frozen any more.
    fn final_view(&self, viewer: Viewer, _: Millis) -> View {
        let board = match viewer.seat().and_then(|seat| self.boards.get(seat)) {
            Some(own) => own.view_with_mines(),
            None => self.boards.first().map(Board::solution).unwrap_or_default(),
        };
        self.view_with(board, Millis::MAX)
    }

    fn blank_view(_: &Setup) -> Option<View> {
        Some(View::default())
    }

    fn player_fields(view: &View, seat: usize) -> impl Serialize {
        view.runners.get(seat).copied().unwrap_or_default()
    }

    fn save(&self) -> Result<Vec<u8>, FormatError> {
        packed::write(self)
    }

    fn load(_: u32, bytes: &[u8]) -> Result<Self, FormatError> {
        packed::read(bytes)
    }
}

impl Sprint {
    /// By progress, and at 100 by time. The room puts those who left below the others.
    fn ranking(&self, reason: &'static str) -> Outcome {
        let finished_ms = Vec::from_iter(self.runners.iter().map(|runner| runner.finished_ms()));
        let scores = self.boards.iter().map(|board| i32::from(board.progress())).enumerate();
        let merit = |seat: usize| (self.boards[seat].progress(), Reverse(finished_ms[seat]));
        let outcome = Outcome::ranked(reason, rank(scores, merit));
        // Finishing puts a runner out of play, but nothing knocks one out.
        outcome.with_alive(0..self.runners.len()).with_totals(Totals { finished_ms })
    }
}
