use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt, SeedableRng};
use serde_json::json;

use super::game::{Action, Input};
use super::rules::Setup;
use super::view::View;
use super::{Coop, bot};
use crate::check::{Checkable, Checker};
use crate::game::{Game, Level, Millis, Mode, Viewer};
use crate::mines::tests::{DRAWN, moves};
use crate::mines::{Board, Cell, Preset};

fn drawn(lives: u8) -> Coop {
    Coop::new(Board::from_picture(DRAWN).unwrap(), lives, 3)
}

/// The letters are for reveal, chord, point, flag and unflag.
fn play(coop: &mut Coop, script: &str, now: Millis) {
    for (seat, letter, cell) in moves(script) {
        let action = match letter {
            'r' => Action::Reveal,
            'c' => Action::Chord,
            'p' => Action::Point,
            _ => Action::Flag,
        };
        let mut input = Input::new(action, cell);
        input.flagged = letter != 'u';
        coop.play(seat, input, now, &mut StdRng::seed_from_u64(0)).unwrap();
    }
}

#[test]
fn who_pays_for_a_mine() {
    #[rustfmt::skip]
    let cases = [
        ("whoever reveals it, once", "", 0, "1r0,2 0r0,2", [0, 1, 0]),
        ("a chord on two mines costs one life", "0f1,2 0f2,1 0f2,2", 0, "0c1,1", [1, 0, 0]),
        ("one's own flag is no excuse", "0f1,2", 0, "0c0,1", [1, 0, 0]),
        ("another's new flag is", "1f1,2", 999, "0c0,1", [0, 0, 0]),
        ("for a second", "1f1,2", 1_000, "0c0,1", [1, 0, 0]),
        ("so is a flag that they have lifted", "0f0,2 0f1,2 1u0,2", 999, "0c0,1", [0, 0, 0]),
        ("but not one elsewhere", "0f1,2 1f0,3", 0, "0c0,1", [1, 0, 0]),
        ("nor one that changed nothing", "0f1,2 1f1,2 1u0,2", 0, "0c0,1", [1, 0, 0]),
        ("and no flag excuses a reveal", "1f1,2", 0, "0r0,2", [1, 0, 0]),
    ];
    for (rule, first, pause, second, lost) in cases {
        let mut coop = drawn(3);
        play(&mut coop, first, 0);
        play(&mut coop, second, pause);
        let view = coop.view(Viewer::Watcher, pause);
        assert!(view.board.picture().contains(['A', 'B']), "{rule}");
        let paid = Vec::from_iter(view.teammates.iter().map(|teammate| teammate.lives_lost));
        assert_eq!((paid, view.lives), (lost.to_vec(), 3 - lost.iter().sum::<u8>()), "{rule}");
    }
}

#[test]
fn the_view_shows_what_each_has_done_and_a_pointer_for_four_seconds() {
    let mut coop = drawn(3);
    play(&mut coop, "0r0,5 1f0,2 1f1,2 1p3,3 1f2,2", 100);
    let shown = |now| json!(coop.view(Viewer::Seat(2), now).teammates);
    assert_eq!(
        shown(4_099),
        json!([
            {"score": 14, "position": [0, 5], "pointing": null, "flags": 0, "lives_lost": 0},
            {"score": 0, "position": [2, 2], "pointing": {"row": 3, "column": 3, "until": 4_100}, "flags": 3, "lives_lost": 0},
            {"score": 0, "position": null, "pointing": null, "flags": 0, "lives_lost": 0},
        ])
    );
    assert_eq!(shown(4_100)[1]["pointing"], json!(null));
}

#[test]
fn everyone_is_first_and_only_a_cleared_board_leaves_them_alive() {
    for (script, reason, scores, alive) in [
        ("0r0,5 1r1,2 1r2,1 1r3,1 0r0,2 2r3,2", "cleared", [14, 3, 1], vec![0, 1, 2]),
        ("0r0,2 1r1,2 2r2,2", "all_dead", [0, 1, 0], vec![]),
    ] {
        let mut coop = drawn(2);
        for word in script.split(' ') {
            assert_eq!(coop.outcome(), None);
            play(&mut coop, word, 0);
        }
        let outcome = coop.outcome().unwrap();
        let placings = outcome.placings.iter().map(|placing| (placing.place, placing.score));
        assert_eq!(Vec::from_iter(placings), scores.map(|score| (1, score)));
        assert_eq!((outcome.reason, outcome.alive), (reason, Some(alive)));
    }
}

#[test]
fn lives_are_from_one_to_nine() {
    let takes = |lives| Coop::policy(&Setup { lives, ..Setup::default() }, Mode::Private).is_ok();
    assert_eq!([0, 1, 9, 10].map(takes), [false, true, true, false]);
}

#[test]
fn a_bot_clears_a_board_strewn_with_flags_loses_no_life_and_lifts_no_right_flag() {
    let mut times = Vec::new();
    for level in [Level::Easy, Level::Medium, Level::Hard] {
        let rng = &mut StdRng::seed_from_u64(1);
        let mut coop = Coop::deal(&Setup::default(), &[0, 1], 0, rng).unwrap();
        for _ in 0..40 {
            let cell = Cell { row: rng.random_range(0..16), column: rng.random_range(0..16) };
            coop.play(0, Input::new(Action::Flag, cell), 0, rng).unwrap();
        }
        let right_flags = |coop: &Coop| coop.board.view_with_mines().flags_by_seat()[0];
        let (before, mut now) = (right_flags(&coop), 0);
        while coop.outcome().is_none() {
            let turn = bot::turn(&coop.view(Viewer::Seat(1), now), 1, level, rng);
            coop.play(1, turn.input.unwrap(), now, rng).unwrap();
            now += turn.rest;
        }
        assert!(before > 0);
        assert_eq!((coop.board.is_cleared(), coop.lives, right_flags(&coop)), (true, 3, before));
        times.push(now);
    }
    assert!(times.is_sorted_by(|slower, quicker| *slower > quicker * 3 / 2), "{times:?}");
}

#[test]
fn a_bot_keeps_away_from_a_person_and_slows_down_in_a_crowd() {
    let board = Board::from_picture(".0000000.").unwrap();
    for seed in 0..20 {
        let mut coop = Coop::new(board.clone(), 3, 8);
        play(&mut coop, "0p0,2 1p0,1", 0);
        let view = coop.view(Viewer::Seat(1), 0);
        let turn = bot::turn(&view, 1, Level::Hard, &mut StdRng::seed_from_u64(seed));
        assert_eq!(turn.input.unwrap().cell().column, 8);
        assert!(turn.rest >= 7 * 350);
    }
}

impl Checkable for Coop {
    fn sample_input(view: &View, _: usize, rng: &mut dyn Rng) -> Input {
        use Action::*;
        let action = *[Reveal, Reveal, Reveal, Flag, Chord, Point].choose(rng).unwrap();
        let mut input = Input::new(action, view.board.sample_cell(rng));
        input.flagged = rng.random_ratio(1, 3);
        input
    }

    fn redraw(&mut self, _: Viewer, rng: &mut dyn Rng) {
        self.board.redraw(rng);
    }
}

#[test]
fn the_checker_finds_no_problem() {
    Checker::<Coop>::new().setup(Setup { preset: Preset::Beginner, lives: 9 }).assert();
}
