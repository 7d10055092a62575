"""A seat in one round of Race or Chase, kept by the client rules of docs/reference/rooms.md.

The Python library does the same, but thousands of its players would take the cores that the
server is being measured on. For the same reason, a seat runs on callbacks and one timer.
"""

import asyncio
import math
import time
from collections.abc import Callable, Coroutine
from contextlib import closing
from dataclasses import dataclass
from typing import Any, TypedDict, cast

from msgspec import json

from bench.harness import Json
from bench.harness.clients import Socket, Unexpected
from bench.harness.room_socket import FIRST_RESEND_SECONDS, RoomSocket, Tally

INPUTS_A_MESSAGE = 32
# In seconds.
FIRST_PLAY_RESEND = 0.5
PLAY_GAP = 0.1
SYNC_GAP = 0.24
KEEP_ALIVE = 10.0
# Timers count in milliseconds, so what is due within this time is due now.
TIMER_GRAIN = 0.002


async def first_of(*coroutines: Coroutine[Any, Any, object]) -> None:
    """Runs them together until one returns or raises."""
    tasks = [asyncio.create_task(coroutine) for coroutine in coroutines]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        await asyncio.gather(*done)
    finally:
        for task in tasks:
            task.cancel()


class PlayerOutline(TypedDict, total=False):
    seat: int
    alive: bool | None


class Outline(TypedDict, total=False):
    """The fields that a seat reads in every frame. Building the others would be wasted on most."""

    type: str
    action: str | None
    code: str
    room: str | None
    round: int
    version: int
    phase: str
    you: int | None
    ack: int | None
    players: list[PlayerOutline]
    wake_at: int | None
    server_time: int
    client_time: float | None


OUTLINE_DECODER = json.Decoder(Outline)


def decode_outline(text: bytes) -> Json:
    """The whole text comes with it, as `text`."""
    outline = cast(Json, OUTLINE_DECODER.decode(text))
    outline["text"] = text
    return outline


def shows_outcome(message: Json, frame: Json) -> bool:
    """It goes by no `id`, so that the same crowd can measure any release of the server."""
    if frame["type"] == "error":
        return bool(frame["action"] == message["action"])
    match message["action"]:
        case "play":
            return bool(frame["ack"] and frame["ack"] >= message["seq"])
        case "sync":
            return bool(frame.get("client_time") == message["client_time"])
        case "start":
            return bool(frame["phase"] != "lobby")
        case _:
            return frame["you"] is not None


@dataclass(slots=True)
class Input:
    body: Json
    on_acknowledged: Callable[[], None]


class Seat:
    socket: RoomSocket

    def __init__(self, entry: Json, tally: Tally) -> None:
        """`entry` is the message that takes the seat: `join` or `queue`."""
        self.entry = entry
        self.tally = tally
        self.outline: Json = {}
        self.whole_view: Json | None = None
        self.phase = "lobby"
        self.is_seated = False
        self.wants_start = False
        self.has_next_round_begun = False
        self.unacknowledged: list[Input] = []
        self.ack = 0
        # The actions of the messages that have no answer yet.
        self.under_way: set[str] = set()
        self.wake_at = math.inf
        self.asked_at = 0.0
        self.played_at = 0.0
        self.synced_at = 0.0
        self.timer: asyncio.TimerHandle | None = None
        self.timer_at = math.inf
        self.waiters: dict[asyncio.Future[None], Callable[[], object]] = {}

    @property
    def view(self) -> Json:
        if self.whole_view is None:
            self.whole_view = json.decode(self.outline.get("text", b"{}"))
        return self.whole_view

    def has_entered(self) -> bool:
        return bool(self.outline)

    def add_input(self, body: Json, on_acknowledged: Callable[[], None]) -> None:
        self.unacknowledged.append(Input(body, on_acknowledged))
        self.send_what_is_due()

    def message(self, action: str, **fields: object) -> Json:
        outline = self.outline
        return {"action": action, "room": outline["room"], "round": outline["round"], **fields}

    async def until(self, is_done: Callable[[], object]) -> None:
        """It looks again after each frame."""
        while not is_done():
            waiter: asyncio.Future[None] = asyncio.Future()
            self.waiters[waiter] = is_done
            try:
                await waiter
            finally:
                del self.waiters[waiter]

    async def start(self) -> None:
        """Starts a private round. If its socket breaks meanwhile, it asks again on the next."""
        self.wants_start = True
        self.send_what_is_due()
        await self.until(lambda: self.phase != "lobby")
        self.wants_start = False

    async def hold(self, socket: Socket) -> None:
        """Keeps the seat until it is cancelled. Raises if the socket breaks."""
        self.socket = RoomSocket(socket, self.tally, self.take_frame, decode_outline)
        with closing(self.socket):
            try:
                self.enter()
                await asyncio.wait([socket.ended])
                raise socket.ended.result()
            finally:
                self.is_seated = False
                self.cancel_timer()

    def enter(self) -> None:
        if self.phase != "lobby":
            self.entry = {
                "action": "join",
                "room": self.outline["room"],
                "token": self.entry["token"],
            }
        self.is_seated = False
        self.socket.withdraw_all()
        self.under_way.clear()
        self.put(self.entry)

    def send_what_is_due(self) -> None:
        if not self.is_seated:
            return
        if self.wants_start and self.phase == "lobby" and "start" not in self.under_way:
            self.put(self.message("start"))
        now = time.monotonic()
        play_at = math.inf
        if self.unacknowledged and "play" not in self.under_way:
            play_at = self.played_at + PLAY_GAP
        if play_at <= now + TIMER_GRAIN:
            play_at = math.inf
            self.played_at = now
            inputs = [made.body for made in self.unacknowledged[:INPUTS_A_MESSAGE]]
            self.put(self.message("play", seq=self.ack + 1, inputs=inputs), FIRST_PLAY_RESEND)
        sync_at = math.inf
        if "sync" not in self.under_way:
            sync_at = max(min(self.wake_at, self.asked_at + KEEP_ALIVE), self.synced_at + SYNC_GAP)
        # One that came before `wake_at` would find nothing to do.
        if sync_at <= now:
            sync_at = math.inf
            self.synced_at = now
            self.put(
                {"action": "sync", "room": self.outline["room"], "client_time": int(now * 1000)}
            )
        self.look_again_by(min(play_at, sync_at + TIMER_GRAIN), now)

    def look_again_by(self, due: float, now: float) -> None:
        """A timer that is set for earlier stays, since most views only put the next message off."""
        if due < self.timer_at - TIMER_GRAIN:
            self.cancel_timer()
            self.timer_at = due
            self.timer = self.socket.loop.call_later(due - now, self.on_timer)

    def on_timer(self) -> None:
        self.cancel_timer()
        self.send_what_is_due()

    def cancel_timer(self) -> None:
        if self.timer:
            self.timer.cancel()
        self.timer = None
        self.timer_at = math.inf

    def put(self, message: Json, first_wait: float = FIRST_RESEND_SECONDS) -> None:
        action = message["action"]

        def take_answer(answer: Json) -> None:
            self.under_way.remove(action)
            if answer["type"] == "room":
                self.is_seated = True
            elif answer["code"] != "not_seated":
                raise Unexpected(f"socket: {action} got {answer['code']}")

        self.asked_at = time.monotonic()
        self.under_way.add(action)
        self.socket.put(message, shows_outcome, take_answer, first_wait)

    def take_frame(self, frame: Json) -> None:
        if frame["type"] == "room" and frame["you"] is not None:
            self.take_view(frame)
        elif frame.get("code") == "not_seated" and self.entry["action"] not in self.under_way:
            self.enter()
        self.send_what_is_due()
        for waiter, is_done in self.waiters.items():
            if is_done() and not waiter.done():
                waiter.set_result(None)

    def take_view(self, view: Json) -> None:
        if view["room"] == self.outline.get("room"):
            if view["version"] < self.outline["version"]:
                return
            if view["round"] != self.outline["round"]:
                self.has_next_round_begun = True
                return
        if view["ack"] < self.ack:
            raise Unexpected("a newer view with a lower ack")
        while self.ack < view["ack"]:
            self.unacknowledged.pop(0).on_acknowledged()
            self.ack += 1
        self.outline = view
        self.whole_view = None
        self.phase = view["phase"]
        wake_in_ms = (view["wake_at"] or math.inf) - view["server_time"]
        self.wake_at = time.monotonic() + wake_in_ms / 1000
