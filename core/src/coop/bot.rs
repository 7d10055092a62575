//! A bot in Co-op. It plays only what it can prove, so it never costs its team a life.

use super::game::{Action, Input, distance};
use super::view::{SeatView, View};
use crate::game::rand::seq::SliceRandom;
use crate::game::rand::{Rng, RngExt};
use crate::game::{Level, Millis, Turn};
use crate::mines::{Cell, Covered};

/// It leaves the cells this near to another player to them, while it has work elsewhere.
const ELBOW_ROOM: usize = 2;

/// The mean time between two inputs of a bot with one teammate.
fn pace(level: Level) -> Millis {
    match level {
        Level::Easy => 3_000,
        Level::Medium => 1_500,
        Level::Hard => 700,
    }
}

pub(super) fn turn(view: &View, seat: usize, level: Level, rng: &mut dyn Rng) -> Turn<Input> {
    let cell_of = |teammate: &SeatView| teammate.position.map(|[row, column]| Cell { row, column });
    let own_position = view.teammates.get(seat).and_then(cell_of);
    let others = view.teammates.iter().enumerate().filter(|&(other, _)| other != seat);
    let is_in_the_way = |cell: Cell| {
        let mut positions = others.clone().filter_map(|(_, other)| cell_of(other));
        positions.any(|position| distance(position, cell) <= ELBOW_ROOM)
    };
    let mut inputs = Vec::from_iter(view.board.covered().into_iter().filter_map(proved_input));
    inputs.shuffle(rng);
    let input = inputs.into_iter().min_by_key(|input| {
        let cell = input.cell();
        (is_in_the_way(cell), own_position.map(|position| distance(position, cell)))
    });

    // Seven bots together are no quicker than one, which leaves a person as much to do.
    let pace = pace(level) * others.count().max(1) as Millis;
    Turn { input, rest: rng.random_range(pace / 2..=pace * 3 / 2) }
}

fn proved_input(Covered { cell, chance, is_flagged, .. }: Covered) -> Option<Input> {
    let (is_safe, is_mine) = (chance == 0.0, chance == 1.0);
    if is_safe && !is_flagged {
        return Some(Input::new(Action::Reveal, cell));
    }
    let mut flag = Input::new(Action::Flag, cell);
    flag.flagged = is_mine;
    (is_safe || (is_mine && !is_flagged)).then_some(flag)
}
