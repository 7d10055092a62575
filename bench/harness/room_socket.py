"""A socket that sends each message again until it is answered."""

import asyncio
import itertools
import random
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any

from msgspec import json

from bench.harness import Json
from bench.harness.clients import Http, Socket

FIRST_RESEND_SECONDS = 2.0
LONGEST_RESEND_SECONDS = 8.0
# A message that is refused for one of these is sent again.
PASSING_CODES = ("busy", "outcome_unknown", "rate_limited")
JOIN_SECONDS = 120


@dataclass
class Tally:
    """What some clients have sent and received, and how often they were turned away."""

    traffic: Counter[str] = field(default_factory=Counter)
    refusals: Counter[str] = field(default_factory=Counter)


def resend_waits(first: float) -> Iterator[float]:
    """The seconds between the copies of a message, as the client libraries wait."""
    wait = first
    while True:
        yield wait * random.uniform(1, 1.1)
        wait = min(wait * 2, LONGEST_RESEND_SECONDS)


@dataclass(slots=True, eq=False)
class Question:
    """A message that is under way."""

    message: Json
    # It is given the message and a frame.
    is_answer: Callable[[Json, Json], bool]
    take_answer: Callable[[Json], None]
    waits: Iterator[float]
    resend: asyncio.TimerHandle | None = None


def has_its_id(message: Json, frame: Json) -> bool:
    return bool(frame.get("id") == message["id"])


class RoomSocket:
    def __init__(
        self,
        socket: Socket,
        tally: Tally,
        take_frame: Callable[[Json], None] | None = None,
        decode: Callable[[bytes], Json] = json.decode,
    ) -> None:
        """`take_frame` gets each answer and each push, but no passing refusal."""
        self.socket = socket
        self.tally = tally
        self.take_frame = take_frame
        self.decode = decode
        self.loop = asyncio.get_running_loop()
        self.ids = itertools.count(1)
        self.questions: list[Question] = []
        socket.take_text = self.take_text

    def send(self, message: Json) -> None:
        self.socket.send(message)
        self.tally.traffic["socket messages in"] += 1

    async def ask(self, message: Json, first_wait: float = FIRST_RESEND_SECONDS) -> Json:
        """Sends copies with one id, until one is answered with a view or a lasting error."""
        answer: asyncio.Future[Json] = asyncio.Future()
        question = self.put(message, has_its_id, answer.set_result, first_wait)
        awaited: list[asyncio.Future[Any]] = [answer, self.socket.ended]
        try:
            await asyncio.wait(awaited, return_when=asyncio.FIRST_COMPLETED)
        finally:
            self.withdraw(question)
        if not answer.done():
            raise self.socket.ended.result()
        return answer.result()

    def put(
        self,
        message: Json,
        is_answer: Callable[[Json, Json], bool],
        take_answer: Callable[[Json], None],
        first_wait: float,
    ) -> Question:
        """Like `ask`, for a caller that has no task to wait in."""
        numbered = {**message, "id": next(self.ids)}
        question = Question(numbered, is_answer, take_answer, resend_waits(first_wait))
        self.questions.append(question)
        self.send_copy(question)
        return question

    def send_copy(self, question: Question) -> None:
        self.send(question.message)
        question.resend = self.loop.call_later(next(question.waits), self.send_copy, question)

    def withdraw(self, question: Question) -> None:
        if question.resend:
            question.resend.cancel()
            question.resend = None
            self.questions.remove(question)

    def withdraw_all(self) -> None:
        while self.questions:
            self.withdraw(self.questions[-1])

    def take_text(self, text: bytes) -> None:
        traffic = self.tally.traffic
        traffic["socket messages out"] += 1
        traffic["bytes out"] += len(text)
        frame = self.decode(text)
        if "type" not in frame or frame.get("code") in PASSING_CODES:
            self.tally.refusals[f"socket: {frame.get('code', 'the gateway')}"] += 1
            return
        for question in self.questions.copy():
            if question.is_answer(question.message, frame):
                self.withdraw(question)
                question.take_answer(frame)
        if self.take_frame:
            self.take_frame(frame)

    def close(self) -> None:
        """Stops listening. The socket itself stays open, for whoever opened it."""
        self.withdraw_all()
        self.socket.take_text = None
        self.take_frame = None


async def enter_room(port: int, entry: Json) -> Socket:
    """Opens a socket that joins or watches a room. It waits out a busy server."""
    socket = await Socket.open(port)
    with closing(RoomSocket(socket, Tally())) as room_socket:
        answer = await asyncio.wait_for(room_socket.ask(entry), JOIN_SECONDS)
    assert answer["type"] == "room", answer
    return socket


async def new_room(http: Http, settings: Json, players: int) -> list[Json]:
    """Signs players up, and makes a private room. Gives the message with which each joins it."""
    tokens = [(await http.call("POST", "/players"))["token"] for _ in range(players)]
    room = (await http.call("POST", "/rooms", settings, tokens[0]))["room"]
    return [{"action": "join", "room": room, "token": token} for token in tokens]
