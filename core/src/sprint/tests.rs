use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt, SeedableRng};
use serde_json::json;

use super::rules::Setup;
use super::view::View;
use super::{Sprint, bot};
use crate::check::{Checkable, Checker};
use crate::game::{Game, Level, Millis, Outcome, Refusal, Stop, Viewer};
use crate::mines::tests::{DRAWN, moves};
use crate::mines::{Action, Board, Input};

const START: Millis = 1_000;

fn drawn(players: usize) -> Sprint {
    Sprint::new(Board::from_picture(DRAWN).unwrap(), players, START)
}

/// The letters are for reveal, chord and flag.
fn play(sprint: &mut Sprint, script: &str, now: Millis) -> Result<(), Refusal> {
    moves(script).try_for_each(|(seat, letter, cell)| {
        let action = match letter {
            'r' => Action::Reveal,
            'c' => Action::Chord,
            _ => Action::Flag,
        };
        sprint.play(seat, Input::new(action, cell), now, &mut StdRng::seed_from_u64(0))
    })
}

fn finish(sprint: &mut Sprint, seat: usize, now: Millis) {
    let script = "#r0,5 #r1,2 #r2,1 #r3,1 #r3,2".replace('#', &seat.to_string());
    play(sprint, &script, now).unwrap();
}

fn leave(sprint: &mut Sprint, seat: usize) {
    sprint.leave(seat, START, &mut StdRng::seed_from_u64(0));
}

/// The seat, the place and the score.
fn standings(outcome: &Outcome) -> Vec<(usize, usize, i32)> {
    outcome.placings.iter().map(|placing| (placing.seat, placing.place, placing.score)).collect()
}

#[test]
fn each_sees_their_own_board_and_a_watcher_none_until_the_end() {
    let mut sprint = drawn(2);
    play(&mut sprint, "0r0,5 0f0,2 1f0,3 1r2,0", START).unwrap();
    let viewers = [Viewer::Seat(0), Viewer::Seat(1), Viewer::Watcher];
    assert_eq!(
        viewers.map(|viewer| sprint.view(viewer, START).board.picture()),
        ["01a1000 13.2011 ...102. ...102.", "01.b... 13..... B...... .......", ""]
    );
    assert_eq!(
        json!(sprint.view(Viewer::Watcher, START).runners),
        json!([
            {"progress": 81, "frozen_until": null, "finished_ms": null},
            {"progress": 18, "frozen_until": 6_000, "finished_ms": null},
        ])
    );
    assert_eq!(
        viewers.map(|viewer| sprint.final_view(viewer, START).board.picture()),
        [
            "01a1000 13.2011 *.*102* *..102*",
            "01*.... 13..... B.*...* *.....*",
            "01*1000 1322011 *3*102* *31102*"
        ]
    );
}

#[test]
fn each_mine_freezes_its_player_alone_for_five_seconds() {
    for (script, thaw) in [("0r0,2", 7_000), ("0f1,2 0f2,1 0f2,2 0c1,1", 12_000)] {
        let mut sprint = drawn(2);
        play(&mut sprint, script, 2_000).unwrap();
        assert_eq!(play(&mut sprint, "1r0,5", 2_000), Ok(()));
        assert_eq!(play(&mut sprint, "0f3,0", thaw - 1), Err(Refusal::new("frozen")));
        // A mine that has gone off does no more harm.
        assert_eq!(play(&mut sprint, "0r0,2 0r0,5", thaw), Ok(()));
    }
}

#[test]
fn only_a_revealed_cell_buys_time_and_only_until_someone_finishes() {
    let mut sprint = drawn(2);
    play(&mut sprint, "0f3,0 0r0,0 0c0,1 0r0,2", 50_000).unwrap();
    assert_eq!(sprint.ends_at(), Some(START + 120_000));
    play(&mut sprint, "0r1,2", 60_000).unwrap();
    assert_eq!(sprint.ends_at(), Some(180_000));
    finish(&mut sprint, 1, 70_000);
    play(&mut sprint, "0r0,5", 100_000).unwrap();
    assert_eq!(sprint.ends_at(), Some(130_000));
}

#[test]
fn those_who_finish_rank_by_time_and_the_rest_by_progress() {
    let mut sprint = drawn(5);
    finish(&mut sprint, 3, 5_000);
    finish(&mut sprint, 1, 6_000);
    play(&mut sprint, "4r0,5", 7_000).unwrap();
    assert_eq!(sprint.outcome(), None);
    let outcome = sprint.stopped(Stop::Timeout).unwrap();
    assert_eq!(standings(&outcome), [(3, 1, 100), (1, 2, 100), (4, 3, 81), (0, 4, 18), (2, 4, 18)]);
    assert_eq!(outcome.totals, json!({"finished_ms": [null, 5_000, null, 4_000, null]}));
}

#[test]
fn the_last_one_running_plays_on_after_a_winner_and_wins_if_all_the_others_have_left() {
    let reason = |sprint: &Sprint| sprint.outcome().map(|outcome| outcome.reason);
    let mut sprint = drawn(3);
    leave(&mut sprint, 0);
    assert_eq!(reason(&sprint), None);

    let mut abandoned = sprint.clone();
    leave(&mut abandoned, 1);
    assert_eq!(reason(&abandoned), Some("forfeit"));

    finish(&mut sprint, 1, 5_000);
    assert_eq!(reason(&sprint), None);
    finish(&mut sprint, 2, 6_000);
    assert_eq!(reason(&sprint), Some("cleared"));
}

#[test]
fn each_level_of_bot_takes_about_the_time_that_the_manual_gives() {
    for (level, seconds) in
        [(Level::Easy, 160..195), (Level::Medium, 85..105), (Level::Hard, 38..48)]
    {
        let time = |seed| {
            let rng = &mut StdRng::seed_from_u64(seed);
            let mut sprint = Sprint::deal(&Setup::default(), &[0, 1], 0, rng).unwrap();
            let mut now = 1_000;
            while sprint.is_in_play(0) {
                let turn = bot::turn(&sprint.view(Viewer::Seat(0), now), 0, level, rng);
                if let Some(input) = turn.input {
                    sprint.play(0, input, now, rng).unwrap();
                }
                // As the room's tick does.
                now += turn.rest.next_multiple_of(250);
            }
            sprint.best_ms().unwrap()
        };
        let mean = (0..30).map(time).sum::<Millis>() / 30_000;
        assert!(seconds.contains(&mean), "{level:?}: {mean} s");
    }
}

impl Checkable for Sprint {
    fn sample_input(view: &View, _: usize, rng: &mut dyn Rng) -> Input {
        use Action::*;
        let action = *[Reveal, Reveal, Reveal, Reveal, Flag, Chord].choose(rng).unwrap();
        let mut input = Input::new(action, view.board.sample_cell(rng));
        input.flagged = rng.random_ratio(1, 8);
        input
    }

    /// The mines that the viewer has not come near move, and so does all that the others have done.
    fn redraw(&mut self, viewer: Viewer, rng: &mut dyn Rng) {
        let mut own = self.boards[viewer.seat().unwrap_or(0)].clone();
        own.redraw(rng);
        for (seat, board) in self.boards.iter_mut().enumerate() {
            let is_own = viewer == Viewer::Seat(seat);
            *board = if is_own { own.clone() } else { board.elsewhere_on(&own, rng) };
        }
    }
}

#[test]
fn the_checker_finds_no_problem() {
    Checker::<Sprint>::new().assert();
}
