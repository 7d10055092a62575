//! What clients receive.

use minefield_core::room::{Refusal, View};
use serde::Serialize;
use serde_json::{Number, json};

use super::id::RoomId;
use crate::edge::message_id::MessageId;
use crate::edge::socket::error_frame;
use crate::error::{Error, Reason};

#[derive(Serialize)]
#[serde(tag = "type", rename = "room")]
pub(super) struct ViewBody {
    /// Of the message that it answers. A push has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<MessageId>,
    pub room: RoomId,
    pub version: u64,
    #[serde(flatten)]
    pub view: View,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub client_time: Option<Number>,
}

/// Tells a socket that it has lost its place in a room.
pub(super) fn unseated_frame(reason: Refusal, room: &RoomId) -> String {
    let mut frame = error_frame(&reason.into(), None);
    frame["room"] = json!(room);
    frame.to_string()
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        let reason = match refusal {
            Refusal::Behind => return Self::Busy(refusal.to_string()),
            Refusal::Malformed(mismatch) => return mismatch.into(),
            Refusal::ByGame(by_game) => {
                return Self::new(Reason::RefusedByGame, refusal).with("code", by_game.code());
            }
            Refusal::Stuck => return Self::GameFault(refusal.to_string()),
            Refusal::NumberOfPlayers { fewest, most } => {
                return Self::out_of_range("players", fewest..=most, refusal);
            }
            Refusal::NoWinners => {
                return Self::new(Reason::InvalidField, refusal).with("field", "game");
            }
            Refusal::RemovesMaker => {
                return Self::new(Reason::InvalidField, refusal).with("field", "remove");
            }
            Refusal::SeatNotKept => Reason::SeatNotKept,
            Refusal::Removed => Reason::Removed,
            Refusal::NotTheMaker => Reason::NotTheMaker,
            Refusal::NoBots => Reason::NoBots,
            Refusal::RoomFull => Reason::RoomFull,
            Refusal::TooManyWatchers => Reason::TooManyWatchers,
            Refusal::AlreadyStarted => Reason::AlreadyStarted,
            Refusal::WrongPhase(_) => Reason::WrongPhase,
            Refusal::NotSeated => Reason::NotSeated,
            Refusal::NotEnoughPlayers => Reason::NotEnoughPlayers,
            Refusal::Replaced => Reason::Replaced,
        };
        Self::new(reason, refusal)
    }
}
