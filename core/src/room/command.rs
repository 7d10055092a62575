//! What can be asked of a room.

use serde_json::Value;

use super::seat::Seat;
use super::{Connection, Status};
use crate::game::Level;
use crate::json::Fields;
use crate::{Player, PlayerId};

/// Whose message it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Caller {
    /// Someone who has shown this player's token.
    Player(PlayerId),
    /// Whoever sits on this connection.
    Connection(String),
}

/// Something that happens to a room.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// Takes a seat in a private or solo lobby, or returns to one's own.
    Join {
        /// Who wants the seat.
        player: Player,
        /// The socket that is to hear of changes. A client that polls has none.
        connection: Option<Connection>,
    },
    /// Takes a seat in a public lobby, or returns to one's own if it is still in play. A seat that
    /// is not in play is given up, and the command refused.
    Queue {
        /// Who wants the seat.
        player: Player,
        /// The socket that is to hear of changes. A client that polls has none.
        connection: Option<Connection>,
        /// The bots that are to fill the room if the player stays alone.
        bots: Option<Level>,
    },
    /// Follows the room without a seat.
    Watch {
        /// Who watches.
        player: PlayerId,
        /// The socket that is to hear of changes. Without one, this only advances the room.
        connection: Option<Connection>,
    },
    /// Only advances the room, for someone who is no player. They see what a watcher does.
    Look,
    /// The queue sends nobody more to this public lobby. It starts if it can, and else closes.
    PassOver,
    /// An operator empties a public room for good. Unlike deleting it, that keeps its id used.
    Close,
    /// A connection has closed, or has gone to another room.
    HangUp {
        /// The connection's id.
        connection: String,
    },
    /// Only advances the room, and counts as a sign of life.
    Sync(Caller),
    /// A seated player's request.
    Ask {
        /// Who asks.
        caller: Caller,
        /// The round that they mean. In any other round, the command does what `Sync` does.
        round: u32,
        /// What they ask for.
        request: Request,
    },
    /// Brings the room into line with what has become of its players' accounts.
    Vet(Vec<Status>),
    /// An operator ends the game as a timeout, or empties the lobby. A match is then over with no winner.
    End,
}

/// What a seated player may ask.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// To leave.
    Leave,
    /// To start a round, with these changes to the room's set-up for that round alone.
    Start(Option<Fields>),
    /// To change a private lobby.
    Configure(Settings),
    /// To take this player out of a private lobby for good. Only its maker may, who needs no seat.
    Remove(PlayerId),
    /// To play another round.
    Again,
    /// That the next round wait until everyone has asked for it.
    CallOff,
    /// To play inputs.
    Play {
        /// The number of the first input. A seat counts from 1 in each round.
        first_seq: u32,
        /// The inputs, in the order in which they were made.
        inputs: Vec<Value>,
    },
}

/// What players choose for their room. What is `None` stays as it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    /// Changes to the set-up of its rounds.
    pub setup: Option<Fields>,
    /// All its bots.
    pub bots: Option<Vec<Level>>,
}

impl Command {
    pub(super) fn is_from(&self, seat: &Seat) -> bool {
        match self {
            Self::Join { player, .. } | Self::Queue { player, .. } => seat.player.id == player.id,
            Self::HangUp { connection } => seat.is_on(connection),
            Self::Sync(caller) | Self::Ask { caller, .. } => match caller {
                Caller::Player(id) => seat.player.id == *id,
                Caller::Connection(id) => seat.is_on(id),
            },
            Self::Watch { .. }
            | Self::Look
            | Self::PassOver
            | Self::Close
            | Self::Vet(_)
            | Self::End => false,
        }
    }

    /// Whether it shows that a seat's player is there, without asking for the seat.
    pub(super) fn is_sign_of_life(&self) -> bool {
        matches!(self, Self::Sync(_) | Self::Ask { .. })
    }
}
