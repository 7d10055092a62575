//! A Chase's answers to a room.

use rand::Rng;
use serde::{Deserialize, Serialize};

use super::bonus::Bonuses;
use super::{BoardSize, Bonus, BonusView, Chase, Input, SeatView, View, bot};
use crate::game::{
    Bot, Forfeit, Game, Leaving, Mode, Outcome, Policy, Refusal, Stop, Viewer, rank,
};
use crate::{Cell, FormatError, Millis, packed};

const TIME_LIMIT: Millis = 3_600_000;
/// How long a game of two or more may go without a correct flag.
const IDLE_LIMIT: Millis = 120_000;

/// What the players of a Chase choose.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Setup {
    /// The board's.
    pub size: BoardSize,
}

impl Game for Chase {
    const NAME: &str = "chase";
    const SAME_VIEW_FOR_ALL: bool = true;
    const BOT: Option<Bot<Self>> = Some(bot::turn);

    type Setup = Setup;
    type Input = Input;
    type View = View;

    fn policy(_: &Setup, mode: Mode) -> Result<Policy, Refusal> {
        Ok(Policy {
            // A seat's number gives its corner.
            keeps_gaps: true,
            countdown: match mode {
                Mode::Public => 9_000,
                Mode::Private => 6_000,
                Mode::Solo => 4_000,
            },
            forfeit: Forfeit::WhenHoldingUp(15_000),
            ..Policy::live(1..=4, mode)?
        })
    }

    /// Finding no fair board is all but impossible.
    fn deal(
        setup: &Setup,
        seats: &[usize],
        starts_at: Millis,
        rng: &mut dyn Rng,
    ) -> Result<Self, Refusal> {
        let field = setup.size.lay(rng).ok_or(Refusal::new("no_board_found"))?;
        let mut chase = Self::new(field, seats, starts_at);
        if seats.len() > 1 {
            chase.bonuses = Bonuses::new(starts_at, rng);
        }
        Ok(chase)
    }

    fn play(
        &mut self,
        seat: usize,
        input: Input,
        now: Millis,
        rng: &mut dyn Rng,
    ) -> Result<(), Refusal> {
        let walker = self.walker(seat).filter(|walker| walker.alive).ok_or(Refusal::NOT_IN_PLAY)?;
        if self.suffers(seat, Bonus::Freeze, now).is_some() {
            return Err(Refusal::new("frozen"));
        }
        if input
            .from
            .is_some_and(|from| Cell::from(from) != self.board.field.size.cell(walker.position))
        {
            return Err(Refusal::new("not_there"));
        }
        self.act(seat, input, now, rng);
        Ok(())
    }

    fn leave(&mut self, seat: usize, _: Millis, _: &mut dyn Rng) -> Leaving {
        if let Some(walker) = &mut self.walkers[seat] {
            walker.alive = false;
        }
        Leaving::PlaysOn
    }

    fn ends_at(&self) -> Option<Millis> {
        let latest = self.starts_at + TIME_LIMIT;
        match self.walkers.iter().flatten().count() {
            1 => Some(latest),
            _ => Some(latest.min(self.scored_at + IDLE_LIMIT)),
        }
    }

    fn next_event(&self) -> Option<Millis> {
        let expiries = self.walkers.iter().flatten().filter_map(|walker| Some(walker.bonus?.until));
        expiries.chain(self.bonuses.next_at).min()
    }

    fn run_event(&mut self, now: Millis, rng: &mut dyn Rng) {
        for walker in self.walkers.iter_mut().flatten() {
            walker.bonus = walker.bonus.filter(|held| held.until > now);
        }
        if self.bonuses.next_at.is_some_and(|due| due <= now) {
            let cells = 0..self.board.field.size.area();
            let covered = cells.filter(|&index| self.board.is_covered(index, &self.revealed));
            self.bonuses.drop_on(covered, now, rng);
        }
    }

    fn is_in_play(&self, seat: usize) -> bool {
        self.walker(seat).is_some_and(|walker| walker.alive)
    }

    fn outcome(&self) -> Option<Outcome> {
        self.ending().map(|reason| self.ranking(reason))
    }

    fn stopped(&self, cause: Stop) -> Option<Outcome> {
        Some(self.ranking(if cause == Stop::Deserted { "all_dead" } else { cause.reason() }))
    }

    fn view(&self, _: Viewer, now: Millis) -> View {
        let bonus_view = |(&index, &kind)| {
            let Cell { row, column } = self.board.field.size.cell(index);
            BonusView { row, column, kind }
        };
        View {
            board: Some(self.board.view(&self.revealed)),
            size: self.size(),
            bonuses: self.bonuses.lying.iter().map(bonus_view).collect(),
            walkers: self.seat_views(now),
        }
    }

    /// As it is once every bonus has run out.
    fn revealed(&self) -> Option<View> {
        let walkers = self.seat_views(Millis::MAX);
        Some(View {
            board: Some(self.board.solution()),
            size: self.size(),
            bonuses: Vec::new(),
            walkers,
        })
    }

    fn blank_view(setup: &Setup) -> Option<View> {
        Some(View { size: setup.size, ..View::default() })
    }

    fn player_fields(view: &View, seat: usize) -> impl Serialize {
        view.walkers.get(seat)
    }

    fn save(&self) -> Result<Vec<u8>, FormatError> {
        packed::write(self)
    }

    fn load(_: u32, bytes: &[u8]) -> Result<Self, FormatError> {
        packed::read(bytes)
    }
}

impl Chase {
    /// Survivors rank first, except after a timeout, or standing still would be a way to win.
    fn ranking(&self, reason: &'static str) -> Outcome {
        let score = |seat| self.walker(seat).map(|walker| walker.score);
        let scores = (0..self.walkers.len()).filter_map(|seat| Some((seat, score(seat)?)));
        let merit = |seat| (self.is_in_play(seat) || reason == Stop::Timeout.reason(), score(seat));
        Outcome::ranked(reason, rank(scores, merit)).with_totals(self.board.totals(&self.revealed))
    }

    fn seat_views(&self, now: Millis) -> [SeatView; 4] {
        std::array::from_fn(|seat| self.seat_view(seat, now).unwrap_or_default())
    }

    pub(super) fn seat_view(&self, seat: usize, now: Millis) -> Option<SeatView> {
        let walker = self.walker(seat)?;
        let visible = self.suffers(seat, Bonus::Vanish, now).is_none();
        let Cell { row, column } = self.board.field.size.cell(walker.position);
        Some(SeatView {
            score: walker.score,
            mistakes: walker.mistakes,
            last_mistake: walker.last_mistake.filter(|_| visible),
            frozen_until: self.suffers(seat, Bonus::Freeze, now),
            position: visible.then_some([row, column]),
            alive: walker.alive,
            bonus: walker.bonus.filter(|held| held.until > now),
        })
    }
}
