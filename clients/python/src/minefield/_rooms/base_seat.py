"""What `Seat` and `AsyncSeat` have in common, which is everything but the I/O."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterable
from copy import copy
from typing import Any, Generic, Literal, TypeVar

from minefield._errors import Refused, Unavailable
from minefield._models.minesweeper import Cell
from minefield._models.parse import Json
from minefield._models.rooms import RaceOrChasePlayer, RoomBot, RoomView, Size
from minefield._rooms.frames import Arrival, Closed
from minefield._rooms.inputs import RefusedInput, copy_to_send
from minefield._rooms.sender import RoomRequest
from minefield._rooms.session import L, Session, no_seat

Direction = Literal["up", "down", "left", "right"]
DIRECTIONS: dict[Direction, Cell] = {
    "up": (-1, 0),
    "down": (1, 0),
    "left": (0, -1),
    "right": (0, 1),
}
# It yields the seconds to wait for a frame, and is sent what came.
RoomOperation = Generator[float, Arrival, RoomView]
Condition = Callable[[RoomView], object]
# What the methods that talk to the server return: a view, or a coroutine that gives one.
Result = TypeVar("Result")

_MAX_PENDING = 5_000
_FLAG_SYMBOLS = "abcd"
_NO_SEAT_TO_LEAVE = {
    "not_seated",
    "replaced",
    "room_full",
    "already_started",
    "unauthorized",
    "forbidden",
    "banned",
}


class BaseSeat(ABC, Generic[L, Result]):
    def __init__(self, session: Session[L]) -> None:
        self._session = session
        self._position: Cell | None = None

    @property
    def view(self) -> RoomView:
        """The latest view."""
        assert self._session.view is not None, "a seat is handed out only once it has a view"
        return self._session.view

    @property
    def watching(self) -> bool:
        """Whether this is a watcher, for whom `view.you` is None."""
        return self._session.watching

    @property
    def dropped(self) -> list[Any]:
        """The inputs for which a method has raised `Refused`, which will never be applied."""
        return list(self._session.inputs.dropped)

    def play(self, input: object) -> None:
        """Lines up an input of any game: a JSON value of up to 15,000 bytes."""
        if self.watching:
            raise no_seat()
        pending = self._session.inputs.pending
        if len(pending) >= _MAX_PENDING:
            raise Unavailable(None, "queue_full", "5,000 inputs are waiting already; call flush")
        pending.append(copy_to_send("an input", input))

    def take_refusals(self) -> list[RefusedInput]:
        """The inputs that the game's rules have refused since the last call, the oldest first."""
        refused = list(self._session.inputs.refused)
        self._session.inputs.refused.clear()
        return refused

    # Race, Co-op and Sprint

    def reveal(self, row: int, column: int) -> None:
        self.play({"do": "reveal", "row": row, "column": column})

    def flag(self, row: int, column: int) -> None:
        self.play({"do": "flag", "row": row, "column": column})

    def chord(self, row: int, column: int) -> None:
        self.play({"do": "chord", "row": row, "column": column})

    def unflag(self, row: int, column: int) -> None:
        """Lifts a flag in Co-op or Sprint."""
        # Race would read this input as a flag, and charge for a wrong one.
        if self.view.game == "race":
            raise ValueError("a flag in a Race cannot be lifted")
        self.play({"do": "flag", "row": row, "column": column, "flagged": False})

    def point(self, row: int, column: int) -> None:
        """Shows a cell to the other players of Co-op."""
        self.play({"do": "point", "row": row, "column": column})

    # Chase

    @property
    def position(self) -> Cell | None:
        """Where the inputs so far will have taken the player. It is kept up during `vanish` too."""
        self._follow_position(self.view)
        return self._position

    def step(self, direction: Direction) -> None:
        _check_direction(direction)
        here = self.position
        board = self.view.board
        self.play({"do": "step", "direction": direction, "from": here})
        if here and board:
            down, right = DIRECTIONS[direction]
            row = (here[0] + down) % len(board)
            column = (here[1] + right) % len(board[0])
            blocked_by_flag = board[row][column] in _FLAG_SYMBOLS
            self._position = here if blocked_by_flag else (row, column)

    def flag_towards(self, direction: Direction) -> None:
        _check_direction(direction)
        self.play({"do": "flag", "direction": direction, "from": self.position})

    def _follow_position(self, view: RoomView) -> None:
        if not isinstance(view.me, RaceOrChasePlayer):
            self._position = None
        elif view.me.position and not self._session.inputs.pending:
            self._position = view.me.position

    # The methods that talk to the server

    def wait(self, until: Condition, timeout: float | None = None) -> Result:
        """Returns the first view for which `until` is true, or raises `TimeoutError`."""
        return self._run(self._wait(until, timeout))

    def flush(self, timeout: float | None = None) -> Result:
        """Waits until every input has been acknowledged."""
        return self.wait(lambda view: not self._session.inputs.pending, timeout)

    def start(self, size: Size | None = None, *, setup: Json | None = None) -> Result:
        """Starts a round. A `setup`, or a Chase's `size`, holds for that round alone."""
        return self._run(self._request(RoomRequest("start", _settings(setup, size))))

    def configure(
        self,
        *,
        setup: Json | None = None,
        size: Size | None = None,
        bots: Iterable[RoomBot] | None = None,
    ) -> Result:
        """Changes a private lobby. Another member's choice may win, which the view then shows."""
        return self._run(self._request(RoomRequest("configure", _settings(setup, size, bots))))

    def remove(self, player: str) -> Result:
        """Unseats someone, by their id, from the lobby of a private room that this player made."""
        return self._run(self._request(RoomRequest("configure", {"remove": player})))

    def want_bots(self, wanted: bool) -> Result:
        """Says in a public lobby whether bots may fill it. False keeps waiting for people."""
        self._session.entry["bots"] = wanted
        return self._run(self._request(RoomRequest("enter")))

    def renew_name(self, name: str | None = None) -> Result:
        """Shows a lobby the player's new name. The server knows it, so `name` is not needed."""
        return self._run(self._request(RoomRequest("enter")))

    def take_seat(self) -> Result:
        """Sits down as a watcher. After `Refused` the watching goes on."""
        return self._run(self._request(RoomRequest("join")))

    def again(self, *, ready: bool = True) -> Result:
        """Asks for another round, or with `ready=False` calls off one that starts by itself."""
        return self._run(self._request(RoomRequest("again", {"ready": ready})))

    @abstractmethod
    def _run(self, operation: RoomOperation) -> Result: ...

    def _leave(self) -> RoomOperation:
        try:
            yield from self._request(RoomRequest("leave"))
        except Refused as error:
            if error.code not in _NO_SEAT_TO_LEAVE:
                raise
        return self.view

    def _request(self, request: RoomRequest) -> RoomOperation:
        def is_answered(view: RoomView) -> bool:
            if request.refusal:
                raise copy(request.refusal)
            return request not in self._session.requests

        self._session.ask(request)
        try:
            return (yield from self._wait(is_answered))
        finally:
            self._session.withdraw(request)

    def _wait(self, until: Condition, timeout: float | None = None) -> RoomOperation:
        session = self._session
        deadline = math.inf if timeout is None else session.clock() + timeout
        known_failure = session.last_failure
        while True:
            if session.last_failure and session.last_failure is not known_failure:
                raise copy(session.last_failure)
            if session.view:
                self._follow_position(session.view)
                if until(session.view):
                    return session.view
            if session.ended:
                raise copy(session.ended)
            if session.clock() >= deadline:
                raise TimeoutError("the room did not get there in time")
            due_at = session.advance()
            arrival = yield max(min(due_at, deadline) - session.clock(), 0)
            if isinstance(arrival, Closed):
                session.reconnect()
            elif arrival:
                session.receive(arrival)


def _settings(setup: Json | None, size: Size | None, bots: Iterable[RoomBot] | None = None) -> Json:
    settings = {
        "setup": None if setup is None else copy_to_send("a set-up", dict(setup)),
        "size": size,
        "bots": None if bots is None else list(bots),
    }
    return {name: value for name, value in settings.items() if value is not None}


def _check_direction(direction: Direction) -> None:
    if direction not in DIRECTIONS:
        raise ValueError("direction must be up, down, left or right")
