use super::*;
use crate::grid::CellSet;
use crate::minesweeper::finish::Contest;
use crate::minesweeper::receipts::Acknowledged;

/// The bytes are worked out from docs/reference/storage.md, and not by the code.
#[test]
fn the_formats_are_as_documented() {
    #[rustfmt::skip]
    let bytes = [
        2, 3, 1, 2, 1, 1,                      // 2×3, 1 bomb, any, cascade, custom
        1, 0xE8, 0x07, 1, 0x94, 0x0A,          // from 1000 to 1300
        1, 0b10_0000, 1, 0b01_1111, 1, 0b10_0000,
        3, 3, 0, 0, 21, 100, 6, 0xC8, 0x01,    // 3 clicks, and 3 in the log
    ];
    let mut game = drawn("... ..*", true);
    for (script, now) in [("r0,0", 1_000), ("+1,2", 1_100), ("c0,1", 1_300)] {
        play(&mut game, script, now);
    }
    assert_stored_as(&game, 1, &bytes);

    game.hints = 5;
    let bytes = [&bytes[..], &[0, 5]].concat();
    assert_stored_as(&game, 2, &bytes);
    assert_eq!(game.pack().unwrap(), [&bytes[..], &[0, 0, 0, 0, 0]].concat());

    game.wasted_clicks = 2;
    game.receipts.clients.push(Acknowledged { client: Fingerprint([7; 5]), ack: 300 });
    game.receipts.hint_keys.push(Fingerprint([9; 5]));
    let bytes = [&bytes[..], &[2, 1], &[7; 5], &[0xAC, 0x02, 1], &[9; 5]].concat();
    assert_stored_as(&game, 3, &bytes);

    let challenge = Some(Challenge {
        id: "ab".to_owned(),
        closes_at: 9,
        same_board: true,
        board: 1,
        boards: 1,
        is_late: false,
    });
    let settlement = Some(Settlement::Entered(Placement { rank: Some(7), personal_best: true }));
    let contest = Contest { settlement, ..Contest::new(Preset::Expert, challenge) };
    game.contest = Some(contest.clone());
    assert_stored_as(&game, 4, &[&bytes[..], &[1, 2, 1, 2, b'a', b'b', 9, 1, 1, 7, 1]].concat());

    game.contest = Some(Contest { clock_ms: 5, clock_ran_back: true, ..contest });
    let bytes =
        [&bytes[..], &[1, 2, 1, 2, b'a', b'b', 9, 1, 1, 1, 0, 1, 0, 1, 7, 1, 5, 1, 0]].concat();
    assert_stored_as(&game, 5, &bytes);
    assert_eq!(game.pack().unwrap(), bytes);
}

#[track_caller]
fn assert_stored_as(game: &Game, format: u64, bytes: &[u8]) {
    for other in 0..=Game::FORMAT + 1 {
        assert_eq!(Game::unpack(other, bytes).ok().as_ref(), (other == format).then_some(game));
    }
}

#[test]
fn a_record_that_no_play_could_produce_is_refused() {
    let mut game = drawn("*..*.", true);
    play(&mut game, "r0,1 m0,0", 50);
    type Damage = fn(&mut Game);
    let damage: [(&str, Damage); 11] = [
        ("another size", |g| g.field.mines = CellSet::empty(Size::fixed(1, 9))),
        ("another size", |g| _ = g.flags.set(5, true)),
        ("number of bombs", |g| _ = g.field.mines.set(3, false)),
        ("promises", |g| g.settings = g.settings.with_first_click(FirstClick::Safe)),
        ("has a flag", |g| _ = g.flags.set(1, true)),
        ("times", |g| g.started_at = None),
        ("times", |g| g.ended_at = Some(60)),
        ("times", |g| _ = g.revealed.set(3, true)),
        ("times", |g| (_, g.ended_at) = (g.revealed.set(3, true), Some(49))),
        ("log", |g| g.log.total = 3),
        ("log", |g| g.log.kept[0].played.cell.row = 1),
    ];
    for (reason, damage) in damage {
        let mut game = game.clone();
        damage(&mut game);
        let error = stored(&game).unwrap_err().to_string();
        assert!(error.contains(reason), "{error:?} should mention {reason:?}");
    }
}
