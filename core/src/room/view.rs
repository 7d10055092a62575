//! What a viewer may know. These types serialise to the fields of the wire protocol.

use std::sync::Arc;

use serde::Serialize;

use super::results::as_text;
use super::seat::{RefusedInput, Seat};
use super::state::Stage;
use super::{Audience, MatchView, Room, RoundResult};
use crate::game::{Fault, Kind, Level, Mode, Picture, Sight, Viewer};
use crate::json::Fields;
use crate::{Millis, PlayerId};

/// How far a round has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// Players are gathering.
    Lobby,
    /// The game is dealt and on show, but takes no input yet.
    Countdown,
    /// Inputs count.
    Playing,
    /// The result is on show.
    Finished,
}

/// A room as one viewer sees it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct View {
    /// The game that the room is for.
    #[serde(rename = "game")]
    pub kind: Kind,
    /// Who may sit down.
    pub mode: Mode,
    /// The player who made the room, if one did.
    #[serde(serialize_with = "as_text")]
    pub maker: Option<PlayerId>,
    /// Its match, if it is one.
    #[serde(rename = "match")]
    pub the_match: Option<MatchView>,
    /// How far the round has come.
    pub phase: Phase,
    /// The round's number, from 1.
    pub round: u32,
    /// The number of its seats, taken or not.
    pub seats: usize,
    /// The viewer's seat.
    pub you: Option<usize>,
    /// The number of the viewer's latest input in this round.
    pub ack: u32,
    /// The viewer's latest input that was refused, unless one has been accepted since.
    pub refused: Option<RefusedInput>,
    /// The set-up of this round, or in a lobby of the next.
    pub setup: Fields,
    /// The number of connections that watch.
    pub watchers: usize,
    /// When bots will fill the lobby.
    pub bots_at: Option<Millis>,
    /// Until when the lobby waits for those who are not ready.
    pub ready_by: Option<Millis>,
    /// When the next round's countdown starts by itself.
    pub next_round_at: Option<Millis>,
    /// The present, and what is due.
    #[serde(flatten)]
    pub times: Times,
    /// What the game shows.
    #[serde(flatten)]
    pub game: Arc<Fields>,
    /// The seats that are taken.
    pub players: Arc<[PlayerView]>,
    /// The last round's result, until the next round starts.
    pub result: Option<RoundResult>,
    /// The result of the round before this one.
    pub last_result: Option<RoundResult>,
}

/// The times in a view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Times {
    /// The room's present.
    pub server_time: Millis,
    /// When the room next changes by itself, if someone asks.
    pub wake_at: Option<Millis>,
    /// The end of the countdown.
    pub starts_at: Option<Millis>,
    /// When the game will time out, or when it ended.
    pub ends_at: Option<Millis>,
}

/// One seat in a view.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct PlayerView {
    /// The seat's number.
    pub seat: usize,
    /// The player's id, unless it is a bot.
    #[serde(serialize_with = "as_text")]
    pub player: Option<PlayerId>,
    /// The player's name.
    pub name: String,
    /// Its level, if it is a bot.
    pub bot: Option<Level>,
    /// When the player forfeits, unless they come back.
    pub forfeit_at: Option<Millis>,
    /// Whether the player has been heard from lately.
    pub connected: bool,
    /// Whether the player wants the next round.
    pub ready: bool,
    /// Whether the player left this round, or forfeited it, while still in play.
    pub gave_up: bool,
    /// Rounds won in this room.
    pub wins: u32,
    /// What the game shows of this seat.
    #[serde(flatten)]
    pub game: Fields,
}

/// The views of one room at one moment. Those that see the game alike share its part, which is drawn once.
pub(super) struct Views<'a> {
    room: &'a Room,
    now: Millis,
    drawn: Vec<GamePart>,
}

/// The fields of a view that its game has a hand in.
#[derive(Clone)]
struct GamePart {
    sight: Option<Sight>,
    fields: Arc<Fields>,
    players: Arc<[PlayerView]>,
}

impl<'a> Views<'a> {
    pub fn of(room: &'a Room, now: Millis) -> Self {
        Self { room, now: now.max(room.time), drawn: Vec::new() }
    }

    pub fn for_audience(&mut self, audience: Audience) -> Result<View, Fault> {
        self.draw(audience, audience)
    }

    pub fn for_watcher(&mut self, player: PlayerId) -> Result<View, Fault> {
        let seat = self.room.seat_of(player);
        self.draw(Audience::Watcher, seat.map_or(Audience::Watcher, Audience::Seat))
    }

    /// The room as `audience` sees it, with the game as `games_audience` does.
    fn draw(&mut self, audience: Audience, games_audience: Audience) -> Result<View, Fault> {
        let room = self.room;
        let GamePart { sight, fields, players } = self.game_part(room.sight(games_audience))?;
        let shown = room.dealt().filter(|_| sight.is_some());
        let own = audience.seat().and_then(|nth| room.seat(nth));
        let last_result = if room.dealt().is_some() { &room.earlier_result } else { &room.result };
        Ok(View {
            kind: room.kind,
            mode: room.mode,
            maker: room.maker,
            the_match: room.match_view(),
            phase: room.phase(),
            round: room.round,
            seats: room.seats.len(),
            you: audience.seat(),
            ack: own.map_or(0, |seat| seat.ack),
            refused: own.and_then(|seat| seat.refused.clone()),
            setup: room.current_setup().fields.clone(),
            watchers: room.watchers.len(),
            bots_at: room.bots_due().map(|(due, _)| due),
            ready_by: room.ready_by(),
            next_round_at: room.next_round_at(),
            times: Times {
                server_time: self.now,
                wake_at: room.wake_at(audience),
                starts_at: shown.map(|round| round.starts_at),
                ends_at: match room.stage {
                    Stage::Finished { at, .. } => Some(at),
                    _ => shown.map(|round| round.ends_at()),
                },
            },
            game: fields,
            players,
            result: room.result.as_ref().map(RoundResult::shown).transpose()?,
            last_result: last_result.as_ref().map(RoundResult::shown).transpose()?,
        })
    }

    fn game_part(&mut self, sight: Option<Sight>) -> Result<GamePart, Fault> {
        if let Some(part) = self.drawn.iter().find(|part| part.sight == sight) {
            return Ok(part.clone());
        }
        let part = self.room.game_part(sight, self.now)?;
        self.drawn.push(part.clone());
        Ok(part)
    }
}

impl Room {
    /// What this audience may know at `now`, to which the room must have been advanced.
    ///
    /// # Errors
    ///
    /// If the game's part of it is faulty.
    pub fn view(&self, audience: Audience, now: Millis) -> Result<View, Fault> {
        Views::of(self, now).for_audience(audience)
    }

    /// What this player sees if they watch. One who has a seat sees the game as from that seat, since a
    /// watcher's view would tell them what the others have seen too.
    ///
    /// # Errors
    ///
    /// As for [`Self::view`].
    pub fn watchers_view(&self, player: PlayerId, now: Millis) -> Result<View, Fault> {
        Views::of(self, now).for_watcher(player)
    }

    fn game_part(&self, sight: Option<Sight>, now: Millis) -> Result<GamePart, Fault> {
        let shown = self.dealt().zip(sight);
        let is_shown = |&nth: &usize| shown.is_some() && self.is_in_round(nth);
        let (in_round, others): (Vec<_>, Vec<_>) =
            self.taken().map(|(nth, _)| nth).partition(is_shown);
        let blank = || self.kind.0.blank_view(&self.current_setup().fields, &others);
        let (mut picture, mut newcomers) = match shown {
            Some((round, sight)) if others.is_empty() => {
                (round.game.picture(sight, &in_round, now)?, Picture::default())
            }
            Some((round, sight)) => (round.game.picture(sight, &in_round, now)?, blank()?),
            None => (blank()?, Picture::default()),
        };
        let player = |(nth, seat)| {
            let fields = picture.take_player(nth).or_else(|| newcomers.take_player(nth));
            self.player_view(nth, seat, fields.unwrap_or_default())
        };
        let players = self.taken().map(player).collect();
        Ok(GamePart { sight, players, fields: Arc::new(picture.fields) })
    }

    fn player_view(&self, nth: usize, seat: &Seat, game: Fields) -> PlayerView {
        PlayerView {
            seat: nth,
            player: seat.bot.is_none().then_some(seat.player.id),
            name: seat.player.name.as_str().to_owned(),
            bot: seat.bot.map(|bot| bot.level),
            forfeit_at: self.forfeit_at(nth),
            connected: seat.is_connected(),
            ready: seat.ready,
            gave_up: seat.gave_up_at.is_some(),
            wins: seat.wins,
            game,
        }
    }

    /// `None` if there is no round that they may see.
    fn sight(&self, audience: Audience) -> Option<Sight> {
        let viewer = audience
            .seat()
            .filter(|&nth| self.is_in_round(nth) && !self.kind.0.has_same_view_for_all())
            .map_or(Viewer::Watcher, Viewer::Seat);
        match self.stage {
            Stage::Lobby { .. } => None,
            Stage::Finished { .. } => Some(Sight::After(viewer)),
            _ => (audience != Audience::Outsider).then_some(Sight::During(viewer)),
        }
    }

    /// A newcomer to a finished room has no part in its round, and must not see the secrets of their seat.
    fn is_in_round(&self, nth: usize) -> bool {
        let Some(seat) = self.seat(nth) else { return false };
        let mut standings = self.result.iter().flat_map(|result| &result.standings);
        self.is_live()
            || standings.any(|line| {
                line.seat == nth && (seat.bot.is_some() || line.player == Some(seat.player.id))
            })
    }

    fn phase(&self) -> Phase {
        match self.stage {
            Stage::Lobby { .. } => Phase::Lobby,
            Stage::Countdown { .. } => Phase::Countdown,
            Stage::Playing { .. } => Phase::Playing,
            Stage::Finished { .. } => Phase::Finished,
        }
    }
}
