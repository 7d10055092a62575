use super::*;
use crate::Packed;

const MINUTE: Millis = 60_000;
const SHOW_BY: Millis = 10 * MINUTE;
const DAY: Millis = 24 * 60 * MINUTE;

fn kind(name: &str) -> Kind {
    Games::standard().get(name).unwrap()
}

impl Table {
    /// A match that player 0 has made, for the first `named` players, with these seated.
    fn for_match(game: &str, named: usize, first_to: u32, seated: &[usize]) -> Self {
        let mut table = Self::new(kind(game), Mode::Private, 0);
        let players = (0..named).map(player).collect();
        let terms = MatchTerms { players, first_to, show_by: (named > 0).then_some(SHOW_BY) };
        table.room.make_match(terms).unwrap();
        for &nth in seated {
            table.sit(nth).unwrap();
        }
        table
    }

    /// The wins of each player, and how the match stands. The room must also survive being stored.
    fn score(&self) -> String {
        let bytes = self.room.to_record().unwrap().pack().unwrap();
        let record = RoomRecord::unpack(RoomRecord::FORMAT, &bytes).unwrap();
        assert_eq!(record.open(&Games::standard()).unwrap(), self.room);

        let view = self.overview().the_match.unwrap();
        let wins = Vec::from_iter(view.players.iter().map(|player| player.wins.to_string()));
        let state = match (view.over, view.winner) {
            (false, None) => "goes on".to_owned(),
            (true, None) => "no winner".to_owned(),
            (true, Some(winner)) => format!("won by {}", winner.0[0]),
            (false, Some(_)) => panic!("a winner before the end"),
        };
        format!("{} {state}", wins.join(":"))
    }

    /// Waits for a Race's countdown, and flags mines until the round is won.
    fn win_race(&mut self, nth: usize) {
        self.wait(3_000, &[0, 1]);
        while self.room.is_live() {
            self.claim(nth, 1);
        }
    }

    fn ban(&mut self, nth: usize) {
        let status =
            Status { player: player(nth).id, may_play: false, devices: vec![], name: None };
        self.apply(&Command::Vet(vec![status])).unwrap();
    }
}

#[test]
fn rounds_follow_each_other_until_one_has_the_wins_and_nobody_can_call_them_off() {
    let mut table = Table::for_match("race", 2, 2, &[1, 0]);
    assert_eq!(table.room.seat_of(player(0).id), Some(0));
    for (round, winner, score) in [(1, 0, "1:0 goes on"), (2, 1, "1:1 goes on")] {
        table.win_race(winner);
        assert_eq!(table.score(), score);
        table.ask(1 - winner, Request::CallOff).unwrap();
        assert_eq!(table.overview().next_round_at, Some(table.now + 5_000));
        table.wait(5_000, &[0, 1]);
        assert_eq!(table.status(), format!("Countdown {}: 0 1", round + 1));
    }
    table.win_race(1);
    assert_eq!(table.score(), "1:2 won by 1");
}

#[test]
fn nothing_changes_a_match_that_is_over_and_it_is_kept_for_30_days() {
    let mut table = Table::for_match("race", 2, 1, &[0, 1]);
    table.win_race(0);
    let (ended, ended_at) = (table.overview(), table.now);
    assert_eq!(ended.next_round_at, None);

    for request in [Request::Again, Request::Start(None)] {
        assert_eq!(table.ask(1, request), Err(Refusal::WrongPhase("the match is over")));
    }
    table.wait(MINUTE, &[0, 1]);
    table.ask(0, Request::Leave).unwrap();
    assert_eq!([0, 2].map(|nth| table.sit(nth)), [const { Err(Refusal::SeatNotKept) }; 2]);
    table.ban(0);
    table.apply(&Command::End).unwrap();
    table.wait(SHOW_BY, &[]);

    let view = table.overview();
    assert_eq!((view.the_match, view.result, view.round), (ended.the_match, ended.result, 1));
    assert_eq!(table.room.expires_at(), ended_at + 30 * DAY);
}

#[test]
fn at_show_by_whoever_is_not_there_loses() {
    // Who looks in at first, who of them stays, and who is banned.
    type Players = &'static [usize];
    let cases: [(Players, Players, Players, &str); 6] = [
        (&[], &[], &[], "no winner"),
        (&[1], &[1], &[], "won by 1"),
        (&[1], &[], &[], "won by 1"),
        (&[1], &[], &[1], "no winner"),
        (&[0, 1], &[1], &[], "won by 1"),
        (&[0, 1], &[], &[], "no winner"),
    ];
    for (came, stay, banned, end) in cases {
        let mut table = Table::for_match("chase", 3, 1, came);
        banned.iter().for_each(|&nth| table.ban(nth));
        table.wait(SHOW_BY - 1, stay);
        assert_eq!(table.score(), "0:0:0 goes on");
        table.wait(1, &[]);
        assert_eq!(table.score(), format!("0:0:0 {end}"), "{came:?} {stay:?}");
        assert_eq!(table.room.unsettled(), []);
        assert!(table.room.must_be_kept());
    }
}

#[test]
fn those_who_are_there_at_show_by_play_without_the_others() {
    let mut table = Table::for_match("chase", 3, 1, &[0, 2]);
    assert_eq!(table.ask(0, Request::Start(None)), Err(Refusal::NotEnoughPlayers));
    assert_eq!(table.sit(3), Err(Refusal::SeatNotKept));
    table.wait(SHOW_BY, &[0, 2]);
    assert_eq!(table.status(), "Countdown 1: 0 2");
    assert_eq!(table.sit(1), Err(Refusal::SeatNotKept));

    table.ask(0, Request::Leave).unwrap();
    assert_eq!(table.result(), ("forfeit", vec![(2, 1), (0, 2)]));
    assert_eq!(table.score(), "0:0:1 won by 2");
}

#[test]
fn a_player_who_makes_no_input_loses_even_to_a_worse_score() {
    let mut table = Table::for_match("race", 2, 1, &[0, 1]);
    table.wait(3_000, &[0, 1]);
    let (mines, board) = (table.hidden_mines(), table.view(0).shown().board.unwrap());
    let covered = board.iter().enumerate().flat_map(|(row, text)| {
        text.match_indices('.').map(move |(column, _)| Cell { row, column })
    });
    let safe = Vec::from_iter(covered).into_iter().find(|cell| !mines.contains(cell)).unwrap();
    table.play(0, [sent(race::Input::Flag(safe))]);
    table.wait(11 * MINUTE, &[0, 1]);
    assert_eq!(table.result(), ("timeout", vec![(0, 1), (1, 2)]));
    assert_eq!(table.score(), "1:0 won by 0");

    let mut unplayed = Table::for_match("race", 2, 3, &[0, 1]);
    unplayed.wait(11 * MINUTE, &[0, 1]);
    assert_eq!(unplayed.score(), "0:0 no winner");
}

#[test]
fn drawn_rounds_are_played_again_but_not_for_ever() {
    let mut table = Table::for_match("race", 2, 1, &[0, 1]);
    for _ in 0..5 {
        assert_eq!(table.score(), "0:0 goes on");
        table.wait(10_000, &[0, 1]);
        table.dawdle(0);
        table.dawdle(1);
        table.wait(table.view(0).times.ends_at.unwrap() - table.now, &[0, 1]);
    }
    assert_eq!((table.score().as_str(), table.overview().round), ("0:0 no winner", 5));
}

#[test]
fn between_rounds_a_leaver_loses_at_once_and_an_absent_player_after_a_minute() {
    let mut ahead = Table::for_match("race", 2, 2, &[0, 1]);
    ahead.win_race(0);

    let mut table = ahead.clone();
    table.ask(0, Request::Leave).unwrap();
    assert_eq!(table.score(), "1:0 won by 1");

    ahead.hang_up(0);
    ahead.wait(MINUTE - 1, &[1]);
    let mut table = ahead.clone();
    table.sit(0).unwrap();
    assert_eq!(table.status(), "Countdown 2: 0 1");
    ahead.wait(1, &[1]);
    assert_eq!(ahead.score(), "1:0 won by 1");
}

#[test]
fn an_outage_between_rounds_costs_nobody_the_match_and_an_abandoned_one_goes_to_the_leader() {
    let mut away = Table::for_match("race", 2, 2, &[0, 1]);
    away.win_race(1);
    away.hang_up(0);
    away.hang_up(1);
    away.wait(9 * MINUTE, &[]);

    let mut table = away.clone();
    table.sit(0).unwrap();
    table.wait(30_000, &[0]);
    table.sit(1).unwrap();
    assert_eq!(table.status(), "Countdown 2: 0 1");
    away.wait(MINUTE, &[]);
    assert_eq!(away.score(), "0:1 won by 1");
}

#[test]
fn a_leaver_is_out_while_the_others_play_on() {
    let mut table = Table::for_match("sprint", 3, 2, &[0, 1, 2]);
    table.ask(1, Request::Leave).unwrap();
    assert_eq!((table.sit(1), table.room.is_live()), (Err(Refusal::SeatNotKept), true));
    table.ban(0);
    assert_eq!(table.score(), "0:0:1 won by 2");
}

#[test]
fn an_operator_ends_a_match_with_no_winner_whoever_leads() {
    let mut table = Table::for_match("race", 2, 1, &[0, 1]);
    table.wait(3_000, &[0, 1]);
    table.claim(0, 1);
    table.apply(&Command::End).unwrap();
    table.wait(MINUTE, &[0, 1]);
    assert_eq!((table.score().as_str(), table.overview().round), ("0:0 no winner", 1));
}

#[test]
fn nobody_changes_the_terms_of_a_match() {
    let mut table = Table::for_match("chase", 2, 1, &[0]);
    let before = table.room.clone();
    let refusals = [
        table.configure(Some(BoardSize::Huge), None),
        table.configure(None, Some(&[Level::Hard])),
        table.ask(0, Request::Start(Some(sized(BoardSize::Huge)))),
        table.ask(0, Request::Remove(player(1).id)),
    ];
    assert!(refusals.iter().all(|answer| matches!(answer, Err(Refusal::WrongPhase(_)))));
    assert_eq!(table.room, before);
}

#[test]
fn a_match_that_names_nobody_is_for_those_who_play_its_first_round() {
    let mut table = Table::for_match("chase", 0, 2, &[4, 5]);
    table.ask(4, Request::Start(None)).unwrap();
    assert_eq!(table.sit(6), Err(Refusal::SeatNotKept));
    table.ask(4, Request::Leave).unwrap();
    assert_eq!(table.score(), "0:1 won by 5");

    let mut unplayed = Table::for_match("race", 0, 2, &[4]);
    unplayed.now = 30 * DAY;
    unplayed.apply(&Command::Look).unwrap();
    assert_eq!(unplayed.score(), " no winner");
}
