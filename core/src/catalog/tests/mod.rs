//! Rooms, played with the real games.

mod bots;
mod chase_rounds;
mod lobbies;
mod matches;
mod properties;
mod race_rounds;
mod seats;
mod watchers;

use rand::SeedableRng;
use rand::rngs::StdRng;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::chase::{BoardSize, Chase};
use crate::game::{Games, Kind, Level, Mode};
use crate::json::Fields;
use crate::race::Race;
use crate::room::*;
use crate::{Cell, Millis, Name, Player, PlayerId, chase, race};

/// What both games add to a view.
#[derive(Deserialize)]
struct Shown {
    board: Option<Vec<String>>,
    mines_left: Option<usize>,
    mines_total: Option<usize>,
    bonuses: Vec<Value>,
}

/// What both add to a player.
#[derive(Deserialize)]
struct Figures {
    score: i32,
    alive: bool,
    position: Option<[usize; 2]>,
}

impl View {
    fn shown(&self) -> Shown {
        serde_json::from_value(json!(self.game)).unwrap()
    }
}

impl PlayerView {
    fn figures(&self) -> Figures {
        serde_json::from_value(json!(self.game)).unwrap()
    }
}

fn sent(input: impl Serialize) -> Value {
    json!(input)
}

/// An input of a Race that changes nothing.
fn idle() -> Value {
    sent(race::Input::Chord(Cell { row: 0, column: 0 }))
}

fn sized(size: BoardSize) -> Fields {
    Fields::from_iter([("size".to_owned(), json!(size))])
}

/// A room and a clock. Player n sits on the connection `c<n>`.
#[derive(Clone)]
struct Table {
    room: Room,
    now: Millis,
    seed: u64,
}

type Answer = Result<Option<usize>, Refusal>;

fn player(nth: usize) -> Player {
    Player { id: PlayerId([nth as u8; 16]), name: Name::new(&format!("Player {nth}")).unwrap() }
}

fn connection(id: &str, opened_at: Millis) -> Option<Connection> {
    Some(Connection { id: id.to_owned(), opened_at, device: None })
}

fn caller(nth: usize) -> Caller {
    Caller::Connection(format!("c{nth}"))
}

impl Table {
    /// With that many players seated, at time 0.
    fn new(kind: Kind, mode: Mode, players: usize) -> Self {
        let mut table =
            Self { room: Room::new(kind, mode, Some(player(0).id), 0).unwrap(), now: 0, seed: 0 };
        for nth in 0..players {
            assert_eq!(table.sit(nth), Ok(Some(nth)));
        }
        table
    }

    fn apply(&mut self, command: &Command) -> Answer {
        self.seed += 1;
        self.room.apply(command, self.now, &mut StdRng::seed_from_u64(self.seed))
    }

    fn sit(&mut self, nth: usize) -> Answer {
        let player = player(nth);
        let connection = connection(&format!("c{nth}"), 0);
        match self.overview().mode {
            Mode::Public => self.apply(&Command::Queue { player, connection, bots: None }),
            _ => self.apply(&Command::Join { player, connection }),
        }
    }

    fn ask(&mut self, nth: usize, request: Request) -> Answer {
        self.apply(&Command::Ask { caller: caller(nth), round: self.overview().round, request })
    }

    fn play(&mut self, nth: usize, inputs: impl IntoIterator<Item = Value>) {
        let next = self.view(nth).ack + 1;
        self.ask(nth, Request::Play { first_seq: next, inputs: inputs.into_iter().collect() })
            .unwrap();
    }

    fn configure(&mut self, size: Option<BoardSize>, bots: Option<&[Level]>) -> Answer {
        self.ask(
            0,
            Request::Configure(Settings { setup: size.map(sized), bots: bots.map(<[_]>::to_vec) }),
        )
    }

    fn watch(&mut self, nth: usize) -> Answer {
        let connection = connection(&format!("c{nth}"), self.now);
        self.apply(&Command::Watch { player: player(nth).id, connection })
    }

    fn hang_up(&mut self, nth: usize) {
        self.apply(&Command::HangUp { connection: format!("c{nth}") }).unwrap();
    }

    /// Lets time pass, while these players keep in touch.
    fn wait(&mut self, length: Millis, present: &[usize]) {
        let end = self.now + length;
        while self.now < end {
            self.now = end.min(self.now + 10_000);
            self.room.advance(self.now, &mut StdRng::seed_from_u64(self.now));
            for &nth in present {
                let _ = self.apply(&Command::Sync(caller(nth)));
            }
        }
    }

    fn view(&self, seat: usize) -> View {
        self.room.view(Audience::Seat(seat), self.now).unwrap()
    }

    fn overview(&self) -> View {
        self.room.view(Audience::Outsider, self.now).unwrap()
    }

    /// The phase, the round, and each seat's number with `-` if disconnected and `?` if not ready.
    fn status(&self) -> String {
        let view = self.overview();
        let seats = view.players.iter().map(|player| {
            format!(
                " {}{}{}",
                player.seat,
                if player.connected { "" } else { "-" },
                if player.ready { "" } else { "?" }
            )
        });
        format!("{:?} {}:{}", view.phase, view.round, seats.collect::<String>())
    }

    /// The reason, and the seats with their places.
    fn result(&self) -> (&'static str, Vec<(usize, usize)>) {
        let result = self.overview().result.unwrap();
        (
            result.reason.leak(),
            result.standings.iter().map(|standing| (standing.seat, standing.place)).collect(),
        )
    }

    fn hidden_mines(&self) -> Vec<Cell> {
        let live =
            self.room.solution().unwrap().filter(|_| self.overview().phase != Phase::Finished);
        let rows = live.map(|solution| serde_json::from_value::<Shown>(json!(solution)).unwrap());
        let rows = rows.and_then(|shown| shown.board).unwrap_or_default();
        let mines = rows.iter().enumerate().flat_map(|(row, text)| {
            text.match_indices('*').map(move |(column, _)| Cell { row, column })
        });
        mines.collect()
    }

    /// Makes an input that changes nothing.
    fn dawdle(&mut self, nth: usize) {
        let nowhere = Cell { row: 99, column: 99 };
        let step = chase::Input {
            action: chase::Action::Step,
            direction: chase::Direction::Up,
            from: Some(nowhere.into()),
        };
        let input = match self.room.kind().name() {
            "race" => idle(),
            _ => sent(step),
        };
        self.play(nth, [input]);
    }

    /// Flags that many of a Race's mines.
    fn claim(&mut self, nth: usize, mines: usize) {
        for mine in self.hidden_mines().into_iter().take(mines) {
            self.wait(50, &[]);
            self.play(nth, [sent(race::Input::Flag(mine))]);
        }
    }
}
