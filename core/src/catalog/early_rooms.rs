//! Reading the earlier formats of a room. Formats 1 and 2 could hold only a Race or a Chase.

use serde::Deserialize;
use serde_json::json;

use super::early_rounds::{GameName1, PlayedRound1, Reason1, Round1};
use crate::chase::BoardSize;
use crate::game::Level;
use crate::grid::Totals;
use crate::packed::{self, FormatError, Packed, Time1, UNKNOWN_FORMAT};
use crate::room::record::*;

#[derive(Deserialize)]
struct Room1 {
    game: GameName1,
    mode: ModeRecord,
    round: u32,
    time: Time1,
    seats: Vec<Option<Seat1>>,
    stage: StageRecord<Round1>,
    result: Option<Result1>,
}

#[derive(Deserialize)]
struct Seat1 {
    player: [u8; 16],
    name: String,
    connection: Option<(String, Time1)>,
    connected: bool,
    heard_or_gone_at: Time1,
    seated_at: Time1,
    left: bool,
    ready: bool,
    wins: u32,
    ack: u32,
    spent_until: Time1,
}

#[derive(Deserialize)]
struct Result1 {
    reason: Reason1,
    standings: Vec<Standing1>,
    duration_ms: u64,
    totals: Totals,
}

#[derive(Deserialize)]
struct Standing1 {
    seat: usize,
    name: String,
    place: usize,
    score: i32,
}

/// Format 2 is format 1, and then this.
#[derive(Default, Deserialize)]
struct Additions2 {
    size: BoardSize,
    /// For each seat that is taken.
    seats: Vec<Seat2>,
    watchers: Vec<WatcherRecord>,
    unsettled: Vec<PlayedRound1>,
}

#[derive(Default, Deserialize)]
struct Seat2 {
    device: Option<[u8; 8]>,
    bot: Option<BotRecord>,
    bots_wanted: Option<Level>,
}

/// What both formats kept in the item's attribute `notes`.
#[derive(Deserialize)]
struct Notes {
    earlier_result: Option<Result1>,
    /// For each standing of the result, and then of the earlier one.
    standings: Vec<StandingNote>,
    /// The seats whose players have quit this round.
    quit: Vec<usize>,
}

#[derive(Deserialize)]
struct StandingNote {
    player: Option<[u8; 16]>,
    bot: Option<Level>,
    alive: Option<bool>,
}

/// Format 4 is format 3, and then its maker, those removed and its match. A 0 stands for none of each.
const NO_ADDITIONS_4: [u8; 3] = [0; 3];

impl Packed for RoomRecord {
    const FORMAT: u64 = 4;

    fn pack(&self) -> Result<Vec<u8>, FormatError> {
        packed::write(self)
    }

    fn unpack(format: u64, bytes: &[u8]) -> Result<Self, FormatError> {
        match format {
            1 => upgrade(packed::read(bytes)?, Additions2::default()),
            2 => packed::read(bytes).and_then(|(room, added)| upgrade(room, added)),
            3 => packed::read(&[bytes, &NO_ADDITIONS_4].concat()),
            4 => packed::read(bytes),
            _ => Err(UNKNOWN_FORMAT),
        }
    }
}

fn upgrade(room: Room1, added: Additions2) -> Result<RoomRecord, FormatError> {
    let mut additions = added.seats.into_iter();
    let mut upgrade_seat = |seat: Seat1| seat.upgrade(additions.next().unwrap_or_default());
    let seats = Vec::from_iter(room.seats.into_iter().map(|seat| seat.map(&mut upgrade_seat)));
    let mut result = room.result.map(Result1::upgrade);
    // Without notes, a standing is that of the player in its seat if their names agree.
    for line in result.iter_mut().flat_map(|result| &mut result.standings) {
        let seated = seats.get(line.seat).and_then(Option::as_ref).map(SeatRecord::who);
        if let Some((who, seated)) =
            line.who.as_mut().zip(seated).filter(|(who, seated)| who.name == seated.name)
        {
            *who = seated;
        }
        if let StageRecord::Finished { round, .. } = &room.stage {
            line.alive = Some(round.is_in_play(line.seat));
        }
    }
    Ok(RoomRecord {
        game: room.game.name(),
        mode: room.mode,
        round: room.round,
        time: room.time,
        setup: room.game.setup(added.size),
        seats,
        stage: match room.stage {
            StageRecord::Lobby { since } => StageRecord::Lobby { since },
            StageRecord::Countdown { round } => {
                StageRecord::Countdown { round: round.to_record(room.game)? }
            }
            StageRecord::Playing { round } => {
                StageRecord::Playing { round: round.to_record(room.game)? }
            }
            StageRecord::Finished { round, at } => {
                StageRecord::Finished { round: round.to_record(room.game)?, at }
            }
        },
        result,
        earlier_result: None,
        watchers: added.watchers,
        unsettled: added.unsettled.into_iter().map(Into::into).collect(),
        maker: None,
        removed: Vec::new(),
        the_match: None,
    })
}

impl Seat1 {
    fn upgrade(self, Seat2 { device, bot, bots_wanted }: Seat2) -> SeatRecord {
        SeatRecord {
            player: self.player,
            name: self.name,
            connection: self.connection.map(|(id, opened_at)| ConnectionRecord {
                id,
                opened_at,
                device,
            }),
            connected: self.connected,
            heard_or_gone_at: self.heard_or_gone_at,
            seated_at: self.seated_at,
            left: self.left,
            ready: self.ready,
            wins: self.wins,
            ack: self.ack,
            spent_until: self.spent_until,
            bot,
            bots_wanted,
            played: self.ack > 0 || bot.is_some(),
            gave_up_at: None,
            refused: None,
        }
    }
}

impl Result1 {
    fn upgrade(self) -> ResultRecord {
        let standing = |Standing1 { seat, name, place, score }| StandingRecord {
            seat,
            who: Some(WhoRecord { name, player: None, bot: None }),
            place,
            score,
            alive: None,
            played: true,
            gave_up: false,
        };
        ResultRecord {
            reason: <&str>::from(self.reason).to_owned(),
            void: false,
            standings: self.standings.into_iter().map(standing).collect(),
            duration_ms: self.duration_ms,
            totals: json!(self.totals).to_string(),
        }
    }
}

impl RoomRecord {
    /// A room of format 1 or 2, with its notes put back. It does without any that it cannot read.
    #[must_use]
    pub fn with_notes(mut self, bytes: &[u8]) -> Self {
        let Ok(notes) = packed::read::<Notes>(bytes) else { return self };
        for nth in notes.quit {
            if let Some(Some(seat)) = self.seats.get_mut(nth) {
                seat.gave_up_at = Some(self.time);
            }
        }
        self.earlier_result = notes.earlier_result.map(Result1::upgrade);
        let results = self.result.iter_mut().chain(&mut self.earlier_result);
        for (line, note) in results.flat_map(|result| &mut result.standings).zip(notes.standings) {
            line.alive = note.alive;
            if let Some(who) = &mut line.who {
                who.player = note.player;
                who.bot = note.bot;
            }
        }
        self
    }
}
