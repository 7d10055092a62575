"""A client for Minefield's HTTP API and its rooms."""

from minefield._client.asynchronous import AsyncClient
from minefield._client.blocking import Client
from minefield._errors import MinefieldError, OutcomeUnknown, Refused, Unavailable
from minefield._models.generated import (
    Bonus,
    Challenge,
    ClassicRecord,
    Device,
    GameChallenge,
    GameInfo,
    GameStanding,
    HeldBonus,
    Hint,
    Info,
    LeaderboardEntry,
    Match,
    Mistake,
    Player,
    Pointing,
    Profile,
    Rating,
    Replay,
    Review,
    ReviewedMove,
    RoomPlayer,
    RoomResult,
    Settings,
    SharedReplay,
    Standing,
    Stats,
    TimedMove,
)
from minefield._models.minesweeper import Analysis, Game
from minefield._models.move import Move
from minefield._models.players import Code, NewPlayer
from minefield._models.results import Leaderboard
from minefield._models.rooms import (
    CoopPlayer,
    CoopView,
    RaceOrChasePlayer,
    RaceOrChaseResult,
    RaceOrChaseView,
    RoomView,
    SprintPlayer,
    SprintResult,
    SprintView,
)
from minefield._models.tictactoe import NewTicTacToe, TicTacToe
from minefield._moves.async_queue import AsyncMoveQueue
from minefield._moves.queue import MoveQueue
from minefield._rooms.async_seat import AsyncSeat
from minefield._rooms.base_seat import DIRECTIONS, Direction
from minefield._rooms.inputs import RefusedInput
from minefield._rooms.seat import Seat

__all__ = [
    "DIRECTIONS",
    "Analysis",
    "AsyncClient",
    "AsyncMoveQueue",
    "AsyncSeat",
    "Bonus",
    "Challenge",
    "ClassicRecord",
    "Client",
    "Code",
    "CoopPlayer",
    "CoopView",
    "Device",
    "Direction",
    "Game",
    "GameChallenge",
    "GameInfo",
    "GameStanding",
    "HeldBonus",
    "Hint",
    "Info",
    "Leaderboard",
    "LeaderboardEntry",
    "Match",
    "MinefieldError",
    "Mistake",
    "Move",
    "MoveQueue",
    "NewPlayer",
    "NewTicTacToe",
    "OutcomeUnknown",
    "Player",
    "Pointing",
    "Profile",
    "RaceOrChasePlayer",
    "RaceOrChaseResult",
    "RaceOrChaseView",
    "Rating",
    "Refused",
    "RefusedInput",
    "Replay",
    "Review",
    "ReviewedMove",
    "RoomPlayer",
    "RoomResult",
    "RoomView",
    "Seat",
    "Settings",
    "SharedReplay",
    "SprintPlayer",
    "SprintResult",
    "SprintView",
    "Standing",
    "Stats",
    "TicTacToe",
    "TimedMove",
    "Unavailable",
]
