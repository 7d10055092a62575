use std::collections::HashSet;

use strum::IntoEnumIterator;

use super::*;

fn attempt(preset: Preset) -> Game {
    let challenge = Challenge {
        id: "cup".to_owned(),
        closes_at: u64::MAX,
        same_board: false,
        board: 1,
        boards: 1,
        is_late: false,
    };
    Game::deal(preset, &mut rng(1)).unwrap().attempt(preset, challenge, 0)
}

fn won_at(game: &Game, now: u64) -> Game {
    let size = game.field.size;
    let safe = (0..size.area()).filter(|&index| !game.field.mines.contains(index));
    let moves = safe.map(|index| Move { action: Action::Reveal, cell: size.cell(index) });
    let mut game = game.clone();
    game.play(&Vec::from_iter(moves), now, &mut rng(0)).unwrap();
    game
}

#[test]
fn over_5_bbbv_a_second_is_held_on_the_larger_boards() {
    for preset in Preset::iter() {
        let game = attempt(preset);
        let at_five = game.difficulty().bbbv * 200;
        let unlisted = |now| won_at(&game, now).finish().unwrap().unlisted;
        let held = (preset != Preset::Beginner).then_some(Unlisted::Held);
        assert_eq!((unlisted(at_five), unlisted(at_five - 1)), (None, held), "{preset:?}");
    }
}

#[test]
fn a_clock_that_steps_back_by_more_than_machines_differ_spoils_the_time() {
    for (readings, unlisted) in [
        ([30_000, 30_000, 60_000], None),
        ([30_000, 29_950, 60_000], None),
        ([30_000, 29_949, 60_000], Some(Unlisted::ClockError)),
        ([30_000, 29_960, 29_920], Some(Unlisted::ClockError)),
    ] {
        let mut game = attempt(Preset::Intermediate);
        for now in readings {
            game.check_clock(now);
            game = stored(&game).unwrap();
        }
        assert_eq!(won_at(&game, 60_000).finish().unwrap().unlisted, unlisted, "{readings:?}");
    }
}

#[test]
fn the_closing_time_at_settling_decides_for_good_whether_an_attempt_was_late() {
    for (at_settling, afterwards, unlisted) in
        [(60_000, 90_000, Some(Unlisted::Closed)), (60_001, 10, None)]
    {
        let mut game = won_at(&attempt(Preset::Beginner), 60_000);
        game.set_closing_time(at_settling);
        game.settle(Settlement::Entered(Placement::default()));
        game = stored(&game).unwrap();
        game.set_closing_time(afterwards);
        assert_eq!(game.finish().unwrap().unlisted, unlisted);
    }
}

#[test]
fn two_numbers_are_counted_only_where_no_single_one_helps() {
    for (picture, opening, steps) in [("*.. ... ...", "r2,2", 0), ("*.* ... ...", "r2,1", 1)] {
        let mut game = drawn(picture, true);
        play(&mut game, opening, 0);
        assert_eq!(game.difficulty().two_number_steps, steps, "{picture}");
    }
}

#[test]
fn matched_boards_differ_but_are_equally_hard_and_need_no_guess() {
    for (seed, preset) in (0..6).zip(Preset::iter().cycle()) {
        let rng = &mut rng(seed);
        let wanted = Difficulty::draw(preset, rng).unwrap();
        let boards = Vec::from_iter((0..3).map(|_| wanted.deal(preset, rng).unwrap()));
        assert_eq!(
            HashSet::<_>::from_iter(boards.iter().map(|game| game.field.mines.to_bytes())).len(),
            3
        );
        for mut game in boards {
            let steps = game.difficulty().two_number_steps;
            assert!(steps.abs_diff(wanted.two_number_steps) * 10 <= wanted.two_number_steps);
            while game.state() == State::Ongoing {
                let hint = game.view().analyze().unwrap().hint.unwrap();
                assert!(hint.safe);
                game.play(&[Move { action: Action::Reveal, cell: hint.cell }], 0, rng).unwrap();
            }
            assert_eq!((game.state(), game.view().stats.unwrap().bbbv), (State::Won, wanted.bbbv));
        }
    }
}
