use crate::game;
use crate::json::Mismatch;

/// Why a command was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Refusal {
    #[error("the room has no free seat")]
    RoomFull,
    #[error("the room has all the watchers that it pushes to; ask for its view instead")]
    TooManyWatchers,
    #[error("the room has more to catch up on than one message may do")]
    Behind,
    /// A bug in the game. The room must not be saved.
    #[error("the game's events never let time go on")]
    Stuck,
    #[error("the room's game has already started")]
    AlreadyStarted,
    #[error("{0}")]
    WrongPhase(&'static str),
    #[error("you have no seat in this room; send join or queue")]
    NotSeated,
    #[error("the game needs more players who are connected and ready")]
    NotEnoughPlayers,
    #[error("a newer connection has taken your seat over")]
    Replaced,
    #[error("this game has no bots")]
    NoBots,
    #[error("the match keeps no seat for you, but you may watch it")]
    SeatNotKept,
    #[error("the room's maker has removed you from it")]
    Removed,
    #[error("only the room's maker may remove a player")]
    NotTheMaker,
    #[error("remove must be another player; send leave to give your own seat up")]
    RemovesMaker,
    #[error("this game has no winners, so it cannot be played as a match")]
    NoWinners,
    #[error("players must name from {fewest} to {most} players for this game")]
    NumberOfPlayers { fewest: usize, most: usize },
    /// An input or a set-up is not of the game's type.
    #[error(transparent)]
    Malformed(#[from] Mismatch),
    #[error("the game's rules refuse such a room: {0}")]
    ByGame(#[from] game::Refusal),
}
