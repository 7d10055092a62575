//! From a record to its room.

use serde::de::DeserializeOwned;

use super::*;
use crate::game::{Fault, Games, Kind, MAX_SEATS, Mode, Setup};
use crate::room::matches::{Contender, Match};
use crate::room::round::Round;
use crate::room::seat::{Bot, Presence, RefusedInput, Seat, Watcher};
use crate::room::state::Stage;
use crate::room::{Connection, MatchEnd, Room, RoundResult, Standing};
use crate::{DeviceId, FormatError, Name, Player, PlayerId};

const DAMAGED: Fault = Fault::Storage(FormatError("no play reaches the room"));

/// Why a record gives no room. It must then be left as it is.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Unopened {
    #[error("the room is for the game {0}, which this server does not offer")]
    UnknownGame(String),
    #[error("the round is in format {0} of its game, which is newer than this server's")]
    NewerFormat(u32),
    #[error(transparent)]
    Fault(#[from] Fault),
}

impl RoomRecord {
    /// The room, if its game is among these. This calls the game's rules.
    ///
    /// # Errors
    ///
    /// If it is not, or cannot load the round.
    pub fn open(&self, games: &Games) -> Result<Room, Unopened> {
        let kind = games.get(&self.game).ok_or_else(|| Unopened::UnknownGame(self.game.clone()))?;
        let (mode, maker) = match self.mode {
            ModeRecord::Public => (Mode::Public, None),
            ModeRecord::Private => (Mode::Private, self.maker.map(PlayerId)),
            ModeRecord::Solo(maker) => (Mode::Solo, Some(PlayerId(maker))),
        };
        if !(1..=MAX_SEATS).contains(&self.seats.len()) {
            return Err(DAMAGED.into());
        }
        let setup = open_setup(kind, mode, &self.setup)?;
        let round = |record| open_round(record, kind, mode, &setup);
        let result = |record| self.open_result(record);
        let watcher = |record: &WatcherRecord| Watcher {
            player: PlayerId(record.player),
            connection: record.connection.open(),
        };
        Ok(Room {
            kind,
            mode,
            maker,
            removed: self.removed.iter().copied().map(PlayerId).collect(),
            the_match: self.the_match.as_ref().map(MatchState::open),
            round: self.round,
            time: self.time.into(),
            seats: self.seats.iter().map(|seat| seat.as_ref().map(SeatRecord::open)).collect(),
            stage: match &self.stage {
                StageRecord::Lobby { since } => Stage::Lobby { since: (*since).into() },
                StageRecord::Countdown { round: record } => {
                    Stage::Countdown { round: round(record)? }
                }
                StageRecord::Playing { round: record } => Stage::Playing { round: round(record)? },
                StageRecord::Finished { round: record, at } => {
                    Stage::Finished { round: round(record)?, at: (*at).into() }
                }
            },
            result: self.result.as_ref().map(result).transpose()?,
            earlier_result: self.earlier_result.as_ref().map(result).transpose()?,
            watchers: self.watchers.iter().map(watcher).collect(),
            unsettled: self.unsettled.iter().map(|round| self.open_played(round)).collect(),
            setup,
        })
    }

    fn open_played(&self, record: &PlayedRound) -> PlayedRound {
        let mut round = record.clone();
        for line in round.standings.iter_mut().filter(|line| line.bot.is_none()) {
            let seated = self.seats.get(line.seat).and_then(Option::as_ref);
            line.player = line.player.or(seated.map(|seat| seat.player));
        }
        round
    }

    fn open_result(&self, record: &ResultRecord) -> Result<RoundResult, Fault> {
        let standing = |line: &StandingRecord| {
            let StandingRecord { seat, place, score, alive, played, gave_up, .. } = *line;
            let seated = || Some(self.seats.get(seat)?.as_ref()?.who());
            let WhoRecord { name, player, bot } =
                line.who.clone().or_else(seated).ok_or(DAMAGED)?;
            Ok(Standing {
                seat,
                player: player.map(PlayerId),
                bot,
                name,
                place,
                score,
                alive,
                played,
                gave_up,
            })
        };
        Ok(RoundResult {
            reason: record.reason.clone(),
            void: record.void,
            standings: record.standings.iter().map(standing).collect::<Result<_, Fault>>()?,
            duration_ms: record.duration_ms,
            totals: parse(&record.totals)?,
        })
    }
}

fn parse<T: DeserializeOwned>(json: &str) -> Result<T, Fault> {
    serde_json::from_str(json).or(Err(DAMAGED))
}

fn open_setup(kind: Kind, mode: Mode, json: &str) -> Result<Setup, Fault> {
    Setup::new(kind, mode, parse(json)?).map_err(|refusal| Fault::Policy(refusal.to_string()))
}

fn open_round(
    record: &RoundRecord,
    kind: Kind,
    mode: Mode,
    rooms_setup: &Setup,
) -> Result<Round, Unopened> {
    if record.format > kind.0.format() {
        return Err(Unopened::NewerFormat(record.format));
    }
    Ok(Round {
        game: kind.0.load(record.format, &record.state).map_err(Fault::Storage)?,
        setup: match &record.setup {
            Some(json) => open_setup(kind, mode, json)?,
            None => rooms_setup.clone(),
        },
        starts_at: record.starts_at.into(),
        active_at: record.active_at.into(),
    })
}

impl MatchState {
    fn open(&self) -> Match {
        let contender = |record: &ContenderRecord| Contender {
            player: Player {
                id: PlayerId(record.player),
                name: Name::restore(record.name.clone()),
            },
            wins: record.wins,
            came: record.came,
        };
        Match {
            created_at: self.created_at.into(),
            first_to: self.first_to,
            show_by: self.show_by.map(Into::into),
            waits_until: self.waits_until.into(),
            contenders: self.contenders.iter().map(contender).collect(),
            end: self.end.map(|end| MatchEnd {
                at: end.at.into(),
                winner: end.winner.map(PlayerId),
                is_settled: end.is_settled,
            }),
        }
    }
}

impl ConnectionRecord {
    fn open(&self) -> Connection {
        Connection {
            id: self.id.clone(),
            opened_at: self.opened_at.into(),
            device: self.device.map(DeviceId),
        }
    }
}

impl SeatRecord {
    fn open(&self) -> Seat {
        let presence = if self.connected { Presence::Heard } else { Presence::Gone };
        Seat {
            player: Player { id: PlayerId(self.player), name: Name::restore(self.name.clone()) },
            connection: self.connection.as_ref().map(ConnectionRecord::open),
            presence: presence(self.heard_or_gone_at.into()),
            seated_at: self.seated_at.into(),
            left: self.left,
            gave_up_at: self.gave_up_at.map(Into::into),
            played: self.played,
            ready: self.ready,
            wins: self.wins,
            ack: self.ack,
            refused: self.refused.clone().map(|(seq, code)| RefusedInput { seq, code }),
            spent_until: self.spent_until.into(),
            bot: self.bot.map(|bot| Bot { level: bot.level, rests_until: bot.rests_until.into() }),
            bots_wanted: self.bots_wanted,
        }
    }
}
