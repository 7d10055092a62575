//! A game as it is stored.

use serde::{Deserialize, Serialize};

use super::finish::{Challenge, Contest, Placement, Settlement};
use super::moves::{LateLoss, MoveLog};
use super::receipts::{Acknowledged, Fingerprint, Receipts};
use super::{Action, FirstClick, Game, Layout, LoggedMove, Move, Preset, Settings, State};
use crate::Size;
use crate::grid::{CellSet, Field};
use crate::packed::{self, FormatError, Packed, UNKNOWN_FORMAT};

#[derive(Serialize, Deserialize)]
struct Format1 {
    rows: usize,
    columns: usize,
    bombs: usize,
    first_click: u8,
    cascade: bool,
    custom_layout: bool,
    started_at: Option<u64>,
    ended_at: Option<u64>,
    mines: Vec<u8>,
    revealed: Vec<u8>,
    flags: Vec<u8>,
    clicks: u64,
    /// The cell's place in reading order × 4 + the action, and the milliseconds since the move before.
    log: Vec<(usize, u64)>,
}

#[derive(Serialize, Deserialize)]
struct Format2 {
    game: Format1,
    no_guess: bool,
    hints: u64,
}

#[derive(Serialize, Deserialize)]
struct Format3 {
    game: Format2,
    wasted_clicks: u64,
    /// Each client's fingerprint, and the number of its last move.
    clients: Vec<([u8; 5], u32)>,
    hint_keys: Vec<[u8; 5]>,
}

#[derive(Deserialize)]
struct Format4 {
    game: Format3,
    contest: Option<Contest4>,
}

#[derive(Deserialize)]
struct Contest4 {
    /// Its place in [`PRESETS`].
    preset: usize,
    /// The id, and when it closes.
    challenge: Option<(String, u64)>,
    /// The rank, and whether it was a personal best.
    placement: Option<(Option<u32>, bool)>,
}

#[derive(Serialize, Deserialize)]
struct Format5 {
    game: Format3,
    contest: Option<Contest5>,
    /// The cell of a losing move that is not in the log, and the cells that were revealed before it.
    late_loss: Option<(usize, Vec<u8>)>,
}

#[derive(Serialize, Deserialize)]
struct Contest5 {
    /// Its place in [`PRESETS`].
    preset: usize,
    challenge: Option<Challenge5>,
    settlement: Option<Settlement5>,
    clock_ms: u64,
    clock_ran_back: bool,
}

#[derive(Serialize, Deserialize)]
struct Challenge5 {
    id: String,
    closes_at: u64,
    same_board: bool,
    board: u8,
    boards: u8,
    is_late: bool,
}

#[derive(Serialize, Deserialize)]
enum Settlement5 {
    Entered { rank: Option<u32>, personal_best: bool },
    Held,
    Struck,
}

const PRESETS: [Preset; 3] = [Preset::Beginner, Preset::Intermediate, Preset::Expert];

impl Packed for Game {
    const FORMAT: u64 = 5;

    fn pack(&self) -> Result<Vec<u8>, FormatError> {
        let contest = self.contest.clone().map(Contest5::new);
        let late_loss = self.log.late_loss.as_ref().map(LateLoss::pack);
        packed::write(&Format5 { game: Format3::new(self), contest, late_loss })
    }

    fn unpack(format: u64, bytes: &[u8]) -> Result<Self, FormatError> {
        let game = match format {
            1 => Format2 { game: packed::read(bytes)?, no_guess: false, hints: 0 }.open()?,
            2 => packed::read::<Format2>(bytes)?.open()?,
            3 => packed::read::<Format3>(bytes)?.open()?,
            4 => packed::read::<Format4>(bytes)?.open()?,
            5 => packed::read::<Format5>(bytes)?.open()?,
            _ => return Err(UNKNOWN_FORMAT),
        };
        game.check()?;
        Ok(game)
    }
}

impl Format4 {
    fn open(self) -> Result<Game, FormatError> {
        let contest = self.contest.map(Contest5::from);
        let mut game = Format5 { game: self.game, contest, late_loss: None }.open()?;
        // This format leaves a result such as a ranked loss unmarked. Settling it would announce it as new.
        if game.unsettled().is_some() && !game.adds_to_results() {
            game.settle(Settlement::Entered(Placement::default()));
        }
        Ok(game)
    }
}

impl Format5 {
    fn open(self) -> Result<Game, FormatError> {
        let mut game = self.game.open()?;
        game.contest = self.contest.map(Contest5::open).transpose()?;
        game.log.late_loss = self.late_loss.map(|loss| LateLoss::open(loss, &game)).transpose()?;
        Ok(game)
    }
}

impl LateLoss {
    fn pack(&self) -> (usize, Vec<u8>) {
        (self.cell, self.revealed_before.to_bytes())
    }

    fn open((cell, bytes): (usize, Vec<u8>), game: &Game) -> Result<Self, FormatError> {
        let fits = game.state() == State::Lost && game.revealed.contains(cell);
        let revealed_before = CellSet::from_bytes(game.field.size, bytes).filter(|_| fits);
        Ok(Self {
            cell,
            revealed_before: revealed_before.ok_or(FormatError("the losing move is wrong"))?,
        })
    }
}

/// Every challenge had one board then.
impl From<Contest4> for Contest5 {
    fn from(Contest4 { preset, challenge, placement }: Contest4) -> Self {
        Self {
            preset,
            challenge: challenge.map(|(id, closes_at)| Challenge5 {
                id,
                closes_at,
                same_board: true,
                board: 1,
                boards: 1,
                is_late: false,
            }),
            settlement: placement
                .map(|(rank, personal_best)| Settlement5::Entered { rank, personal_best }),
            clock_ms: 0,
            clock_ran_back: false,
        }
    }
}

impl Contest5 {
    fn new(contest: Contest) -> Self {
        let challenge = |Challenge { id, closes_at, same_board, board, boards, is_late }| {
            Challenge5 { id, closes_at, same_board, board, boards, is_late }
        };
        let settlement = |settlement| match settlement {
            Settlement::Entered(Placement { rank, personal_best }) => {
                Settlement5::Entered { rank, personal_best }
            }
            Settlement::Held => Settlement5::Held,
            Settlement::Struck => Settlement5::Struck,
        };
        Self {
            preset: contest.preset as usize,
            challenge: contest.challenge.map(challenge),
            settlement: contest.settlement.map(settlement),
            clock_ms: contest.clock_ms,
            clock_ran_back: contest.clock_ran_back,
        }
    }

    fn open(self) -> Result<Contest, FormatError> {
        let challenge = |Challenge5 { id, closes_at, same_board, board, boards, is_late }| {
            Challenge { id, closes_at, same_board, board, boards, is_late }
        };
        let settlement = |settlement| match settlement {
            Settlement5::Entered { rank, personal_best } => {
                Settlement::Entered(Placement { rank, personal_best })
            }
            Settlement5::Held => Settlement::Held,
            Settlement5::Struck => Settlement::Struck,
        };
        Ok(Contest {
            preset: *PRESETS.get(self.preset).ok_or(FormatError("an unknown preset"))?,
            challenge: self.challenge.map(challenge),
            settlement: self.settlement.map(settlement),
            clock_ms: self.clock_ms,
            clock_ran_back: self.clock_ran_back,
        })
    }
}

impl Format3 {
    fn new(game: &Game) -> Self {
        let Receipts { clients, hint_keys } = &game.receipts;
        Self {
            game: Format2::new(game),
            wasted_clicks: game.wasted_clicks,
            clients: clients.iter().map(|known| (known.client.0, known.ack)).collect(),
            hint_keys: hint_keys.iter().map(|key| key.0).collect(),
        }
    }

    fn open(self) -> Result<Game, FormatError> {
        let known = |(client, ack)| Acknowledged { client: Fingerprint(client), ack };
        let receipts = Receipts {
            clients: self.clients.into_iter().map(known).collect(),
            hint_keys: self.hint_keys.into_iter().map(Fingerprint).collect(),
        };
        Ok(Game { wasted_clicks: self.wasted_clicks, receipts, ..self.game.open()? })
    }
}

impl Format2 {
    fn new(game: &Game) -> Self {
        let size = game.field.size;
        let mut previous_ms = 0;
        let log =
            game.log.kept.iter().map(|&LoggedMove { played: Move { action, cell }, at_ms }| {
                let action = match action {
                    Action::Reveal => 0,
                    Action::Mark(_) => 1,
                    Action::Chord => 2,
                };
                let gap = at_ms.saturating_sub(previous_ms);
                previous_ms = at_ms;
                ((cell.row * size.columns() + cell.column) * 4 + action, gap)
            });
        let record = Format1 {
            rows: size.rows(),
            columns: size.columns(),
            bombs: game.settings.bombs(),
            first_click: match game.settings.first_click() {
                FirstClick::Opening => 0,
                FirstClick::Safe => 1,
                FirstClick::Any => 2,
            },
            cascade: game.settings.cascade(),
            custom_layout: game.layout == Layout::Custom,
            started_at: game.started_at,
            ended_at: game.ended_at,
            mines: game.field.mines.to_bytes(),
            revealed: game.revealed.to_bytes(),
            flags: game.flags.to_bytes(),
            clicks: game.log.total,
            log: log.collect(),
        };
        Self { game: record, no_guess: game.layout == Layout::NoGuess, hints: game.hints }
    }

    fn open(self) -> Result<Game, FormatError> {
        let record = self.game;
        let size = Size::new(record.rows, record.columns).ok();
        let settings = size.and_then(|size| Settings::new(size, record.bombs).ok());
        let settings = settings.ok_or(FormatError("no board has these sides and bombs"))?;
        let size = settings.size();
        let cells = |bytes| {
            CellSet::from_bytes(size, bytes).ok_or(FormatError("a set of cells has another size"))
        };
        let first_click = match record.first_click {
            0 => FirstClick::Opening,
            1 => FirstClick::Safe,
            2 => FirstClick::Any,
            _ => return Err(FormatError("an unknown first click")),
        };
        let mut at_ms = 0_u64;
        let log = record.log.iter().map(|&(code, gap)| {
            let action = match code % 4 {
                0 => Action::Reveal,
                1 => Action::Mark(None),
                2 => Action::Chord,
                _ => return Err(FormatError("an unknown action")),
            };
            at_ms = at_ms.saturating_add(gap);
            Ok(LoggedMove { played: Move { action, cell: size.cell(code / 4) }, at_ms })
        });
        Ok(Game {
            settings: settings.with_first_click(first_click).with_cascade(record.cascade),
            layout: match (record.custom_layout, self.no_guess) {
                (false, false) => Layout::Random,
                (false, true) => Layout::NoGuess,
                (true, false) => Layout::Custom,
                (true, true) => return Err(FormatError("a custom layout promises no guess")),
            },
            field: Field { size, mines: cells(record.mines)? },
            revealed: cells(record.revealed)?,
            flags: cells(record.flags)?,
            started_at: record.started_at,
            ended_at: record.ended_at,
            log: MoveLog {
                kept: log.collect::<Result<_, _>>()?,
                total: record.clicks,
                late_loss: None,
            },
            hints: self.hints,
            wasted_clicks: 0,
            receipts: Receipts::default(),
            contest: None,
        })
    }
}

impl Game {
    /// Refuses a game that no play could have produced.
    fn check(&self) -> Result<(), FormatError> {
        let require = |holds: bool, otherwise| holds.then_some(()).ok_or(FormatError(otherwise));
        let state = self.state();
        let laid = self.layout == Layout::Custom || state != State::New;
        let kept = &self.log.kept;

        let bombs = if laid { self.settings.bombs() } else { 0 };
        require(self.field.mines.count() == bombs, "the number of bombs is wrong")?;
        require(
            self.layout != Layout::Custom || self.settings.first_click() == FirstClick::Any,
            "a custom layout promises a first click",
        )?;
        require(!self.flags.intersects(&self.revealed), "a revealed cell has a flag")?;
        require(
            self.started_at.is_some() == (state != State::New)
                && self.ended_at.is_some() == state.is_over()
                && self.ended_at.is_none_or(|end| Some(end) >= self.started_at),
            "the times do not fit the board",
        )?;
        require(
            kept.len() as u64 == self.log.total.min(MoveLog::MAX_KEPT as u64)
                && kept.iter().all(|entry| self.field.size.index(entry.played.cell).is_some()),
            "the move log is wrong",
        )
    }
}
