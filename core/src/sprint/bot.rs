//! A bot in a Sprint. It is given its seat's view, and so cannot see a hidden mine. It sets no flags.

use super::view::View;
use crate::game::rand::seq::IteratorRandom;
use crate::game::rand::{Rng, RngExt};
use crate::game::{Level, Millis, Turn};
use crate::mines::{Action, Covered, Input};

struct Skill {
    /// The mean time between two inputs, before the room's tick rounds it up.
    pace: Millis,
    /// One input in this many is made without proof.
    slips_once_in: u32,
}

fn skill(level: Level) -> Skill {
    match level {
        Level::Easy => Skill { pace: 2_000, slips_once_in: 20 },
        Level::Medium => Skill { pace: 1_000, slips_once_in: 40 },
        Level::Hard => Skill { pace: 400, slips_once_in: 80 },
    }
}

pub(super) fn turn(view: &View, seat: usize, level: Level, rng: &mut dyn Rng) -> Turn<Input> {
    if view.runners.get(seat).is_none_or(|own| own.frozen_until.is_some()) {
        return Turn::PASS;
    }
    let Skill { pace, slips_once_in } = skill(level);
    let covered = view.board.covered();
    let slip = if rng.random_ratio(1, slips_once_in) { in_doubt(&covered, rng) } else { None };
    let chosen = slip.or_else(|| safest(&covered, rng));
    Turn {
        input: chosen.map(|chosen| Input::new(Action::Reveal, chosen.cell)),
        rest: rng.random_range(pace / 2..=pace * 3 / 2),
    }
}

fn safest<'a>(covered: &'a [Covered], rng: &mut dyn Rng) -> Option<&'a Covered> {
    let least = covered.iter().map(|cell| cell.chance).min_by(f64::total_cmp)?;
    covered.iter().filter(|cell| cell.chance == least).choose(rng)
}

fn in_doubt<'a>(covered: &'a [Covered], rng: &mut dyn Rng) -> Option<&'a Covered> {
    let is_in_doubt = |cell: &&Covered| 0.0 < cell.chance && cell.chance < 1.0;
    covered.iter().filter(|cell| cell.touches_number).filter(is_in_doubt).choose(rng)
}
