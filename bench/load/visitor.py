"""One browser in the launch-day crowd, and the record that all of them keep."""

import asyncio
import random
import time
import uuid
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any, Literal

from msgspec import json

from bench.harness import Json
from bench.harness.clients import BROKEN, Http, Unexpected, request
from bench.harness.room_socket import Tally, resend_waits

FIRST_RESEND_SECONDS = 0.5
# A person who had to wait for the screen makes up for at most this many seconds of it.
LONGEST_CATCH_UP = 1.0
WaitKind = Literal["move", "other"]


async def sleep_until(moment: float) -> None:
    """It never returns early, as uvloop's timers can by a millisecond."""
    while (seconds := moment - time.monotonic()) > 0:
        await asyncio.sleep(seconds + 0.001)


def resumed(due: float) -> float:
    """When an act counts as due, if the person had to see the screen before they could think of it.

    Nobody who has stared at a frozen game for a minute then makes a minute's moves in a moment.
    """
    return max(due, time.monotonic() - LONGEST_CATCH_UP)


@dataclass(slots=True)
class Wait:
    """It counts from when a person acts, so a stall shows in all that it holds up."""

    kind: WaitKind
    due: float
    ended: float | None = None
    is_abandoned: bool = False

    def end(self) -> None:
        self.ended = time.monotonic()

    def ms(self) -> float:
        return ((self.ended or time.monotonic()) - self.due) * 1000


@dataclass
class CrowdRecord(Tally):
    waits: list[Wait] = field(default_factory=list)
    faults: Counter[str] = field(default_factory=Counter)
    open_sockets: int = 0
    # For each game, whether the server still has all that it acknowledged.
    checks: list[Callable[[Http], Awaitable[bool]]] = field(default_factory=list)
    # The bodies with which guests join games of tic-tac-toe.
    invitations: asyncio.Queue[Json] = field(default_factory=asyncio.Queue)

    def acknowledged_moves(self) -> int:
        moves = (wait for wait in self.waits if wait.kind == "move" and not wait.is_abandoned)
        return sum(wait.ended is not None for wait in moves)


class Visitor:
    def __init__(self, port: int, record: CrowdRecord, rng: random.Random) -> None:
        self.http = Http(port)
        self.record = record
        self.rng = rng
        self.player = ""
        self.token = ""
        self.open_waits: list[Wait] = []
        self.preflighted: set[str] = set()

    def begin_wait(self, kind: WaitKind, due: float) -> Wait:
        wait = Wait(kind, due)
        self.record.waits.append(wait)
        self.open_waits = [other for other in self.open_waits if not other.ended]
        self.open_waits.append(wait)
        return wait

    def leave(self) -> None:
        self.http.close()
        for wait in self.open_waits:
            if not wait.ended:
                wait.end()
                wait.is_abandoned = True

    def chance(self, share: float) -> bool:
        return self.rng.random() < share

    def gap(self, mean: float) -> float:
        """Seconds between two acts of a person: uneven, and never very short."""
        return mean * (0.4 + self.rng.expovariate(1 / 0.6))

    async def pause(self, mean: float) -> None:
        await asyncio.sleep(self.gap(mean))

    async def ask(
        self, method: str, path: str, body: Json | None = None, kind: WaitKind = "other"
    ) -> Any:
        wait = self.begin_wait(kind, time.monotonic())
        text = await self.deliver(method, path, body)
        wait.end()
        return json.decode(text) if text else None

    async def deliver(self, method: str, path: str, body: Json | None) -> bytes:
        """Sends until it is answered, with the waits of the client libraries. Gives the JSON."""
        headers = {"accept-encoding": "gzip"}
        if self.token:
            headers["authorization"] = f"Bearer {self.token}"
        if method == "POST":
            headers["idempotency-key"] = str(uuid.uuid4())
        if (self.token or body) and path not in self.preflighted:
            # On AWS the page has another origin than the API, so a browser asks first.
            self.preflighted.add(path)
            self.record.traffic["preflights"] += 1
        message = request(method, path, body, headers)
        waits = resend_waits(FIRST_RESEND_SECONDS)
        while True:
            try:
                answer = await self.http.send(message)
            except BROKEN:
                self.record.refusals["broken connection"] += 1
                retry_after = 0.0
            else:
                self.record.traffic["bytes out"] += answer.size
                if answer.status < 300:
                    return answer.text()
                code = answer.json().get("code", "")
                if answer.status not in (429, 503):
                    raise Unexpected(f"{answer.status} {code}")
                self.record.refusals[f"{answer.status} {code}"] += 1
                retry_after = float(answer.headers.get("retry-after", 0))
            await asyncio.sleep(max(retry_after, next(waits)))
