//! From a room to its record.

use serde_json::Value;

use super::*;
use crate::game::{Fault, Mode};
use crate::json::Fields;
use crate::room::matches::{Contender, Match};
use crate::room::round::Round;
use crate::room::seat::{Presence, Seat, Watcher};
use crate::room::state::Stage;
use crate::room::{Connection, Room, RoundResult, Standing};

/// DynamoDB's item holds 400 KB, and the room needs some of that.
const MAX_STATE_BYTES: usize = 256 * 1024;

impl Room {
    /// The room as it is stored.
    ///
    /// # Errors
    ///
    /// If the game cannot save its round, or the round is too large.
    pub fn to_record(&self) -> Result<RoomRecord, Fault> {
        let seats = Vec::from_iter(self.seats.iter().map(|seat| seat.as_ref().map(seat_record)));
        let result = |result: &RoundResult| result_record(result, &seats);
        let watcher = |Watcher { player, connection }: &Watcher| WatcherRecord {
            player: player.0,
            connection: connection_record(connection),
        };
        Ok(RoomRecord {
            game: self.kind.name().to_owned(),
            mode: match (self.mode, self.maker) {
                (Mode::Public, _) => ModeRecord::Public,
                (Mode::Private, _) => ModeRecord::Private,
                (Mode::Solo, maker) => {
                    ModeRecord::Solo(maker.map(|maker| maker.0).unwrap_or_default())
                }
            },
            round: self.round,
            time: self.time.into(),
            setup: json_text(&self.setup.fields),
            stage: match &self.stage {
                Stage::Lobby { since } => StageRecord::Lobby { since: (*since).into() },
                Stage::Countdown { round } => {
                    StageRecord::Countdown { round: self.round_record(round)? }
                }
                Stage::Playing { round } => {
                    StageRecord::Playing { round: self.round_record(round)? }
                }
                Stage::Finished { round, at } => {
                    StageRecord::Finished { round: self.round_record(round)?, at: (*at).into() }
                }
            },
            result: self.result.as_ref().map(result),
            earlier_result: self.earlier_result.as_ref().map(result),
            watchers: self.watchers.iter().map(watcher).collect(),
            unsettled: self.unsettled.iter().map(|round| played_record(round, &seats)).collect(),
            seats,
            maker: self.maker.filter(|_| self.mode == Mode::Private).map(|maker| maker.0),
            removed: self.removed.iter().map(|player| player.0).collect(),
            the_match: self.the_match.as_ref().map(match_state),
        })
    }

    fn round_record(&self, round: &Round) -> Result<RoundRecord, Fault> {
        let state = round.game.save().map_err(Fault::Storage)?;
        if state.len() > MAX_STATE_BYTES {
            return Err(Fault::TooLarge {
                part: "the state",
                bytes: state.len(),
                most: MAX_STATE_BYTES,
            });
        }
        Ok(RoundRecord {
            format: self.kind.0.format(),
            state,
            setup: (round.setup != self.setup).then(|| json_text(&round.setup.fields)),
            starts_at: round.starts_at.into(),
            active_at: round.active_at.into(),
        })
    }
}

fn json_text(fields: &Fields) -> String {
    Value::Object(fields.clone()).to_string()
}

fn match_state(the_match: &Match) -> MatchState {
    let contender = |Contender { player, wins, came }: &Contender| ContenderRecord {
        player: player.id.0,
        name: player.name.as_str().to_owned(),
        wins: *wins,
        came: *came,
    };
    MatchState {
        created_at: the_match.created_at.into(),
        first_to: the_match.first_to,
        show_by: the_match.show_by.map(Into::into),
        waits_until: the_match.waits_until.into(),
        contenders: the_match.contenders.iter().map(contender).collect(),
        end: the_match.end.map(|end| MatchEndRecord {
            at: end.at.into(),
            winner: end.winner.map(|winner| winner.0),
            is_settled: end.is_settled,
        }),
    }
}

fn connection_record(connection: &Connection) -> ConnectionRecord {
    ConnectionRecord {
        id: connection.id.clone(),
        opened_at: connection.opened_at.into(),
        device: connection.device.map(|device| device.0),
    }
}

fn seat_record(seat: &Seat) -> SeatRecord {
    let (Presence::Heard(at) | Presence::Gone(at)) = seat.presence;
    SeatRecord {
        player: seat.player.id.0,
        name: seat.player.name.as_str().to_owned(),
        connection: seat.connection.as_ref().map(connection_record),
        connected: seat.is_connected(),
        heard_or_gone_at: at.into(),
        seated_at: seat.seated_at.into(),
        left: seat.left,
        ready: seat.ready,
        wins: seat.wins,
        ack: seat.ack,
        spent_until: seat.spent_until.into(),
        bot: seat
            .bot
            .map(|bot| BotRecord { level: bot.level, rests_until: bot.rests_until.into() }),
        bots_wanted: seat.bots_wanted,
        played: seat.played,
        gave_up_at: seat.gave_up_at.map(Into::into),
        refused: seat.refused.clone().map(|refused| (refused.seq, refused.code)),
    }
}

fn result_record(result: &RoundResult, seats: &[Option<SeatRecord>]) -> ResultRecord {
    let standing = |line: &Standing| {
        let Standing { seat, place, score, alive, played, gave_up, bot, .. } = *line;
        let who =
            WhoRecord { name: line.name.clone(), player: line.player.map(|player| player.0), bot };
        let seated = seats.get(seat).and_then(Option::as_ref).map(SeatRecord::who);
        let who = Some(who).filter(|who| Some(who) != seated.as_ref());
        StandingRecord { seat, who, place, score, alive, played, gave_up }
    };
    ResultRecord {
        reason: result.reason.clone(),
        void: result.void,
        standings: result.standings.iter().map(standing).collect(),
        duration_ms: result.duration_ms,
        totals: result.totals.to_string(),
    }
}

fn played_record(round: &PlayedRound, seats: &[Option<SeatRecord>]) -> PlayedRound {
    let mut record = round.clone();
    for line in &mut record.standings {
        let seated = seats.get(line.seat).and_then(Option::as_ref);
        line.player.take_if(|player| seated.is_some_and(|seat| seat.player == *player));
    }
    record
}
