use serde::Serialize;

/// The kind of an error, which tells a client what to do about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Code {
    InvalidInput,
    Unauthorized,
    Forbidden,
    Banned,
    NotFound,
    Conflict,
    VersionMismatch,
    TooLarge,
    RateLimited,
    Internal,
    Busy,
    OutcomeUnknown,
    Paused,

    GameOver,
    GameNotOver,
    NoBoardFound,
    ChallengeOpen,
    NotOpen,

    NotYourTurn,
    CellTaken,
    SeatTaken,

    RoomFull,
    AlreadyStarted,
    WrongPhase,
    NotSeated,
    NotEnoughPlayers,
    Replaced,
}

impl Code {
    /// The HTTP status that goes with it.
    pub fn status(self) -> u16 {
        match self {
            Self::InvalidInput
            | Self::GameOver
            | Self::GameNotOver
            | Self::ChallengeOpen
            | Self::NotOpen
            | Self::NotYourTurn
            | Self::CellTaken
            | Self::SeatTaken
            | Self::RoomFull
            | Self::AlreadyStarted
            | Self::WrongPhase
            | Self::NotSeated
            | Self::NotEnoughPlayers
            | Self::Replaced => 400,
            Self::Unauthorized => 401,
            Self::Forbidden | Self::Banned => 403,
            Self::NotFound => 404,
            Self::Conflict => 409,
            Self::VersionMismatch => 412,
            Self::TooLarge => 413,
            Self::NoBoardFound => 422,
            Self::RateLimited => 429,
            Self::Internal => 500,
            Self::Busy | Self::OutcomeUnknown | Self::Paused => 503,
        }
    }
}
