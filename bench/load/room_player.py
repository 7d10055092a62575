"""A person in the crowd who plays a round of Race or Chase."""

import asyncio
import time
from contextlib import closing

from bench.harness import Json
from bench.harness.clients import BROKEN, Http, Socket, Unexpected
from bench.harness.room_socket import FIRST_RESEND_SECONDS, resend_waits
from bench.harness.seat import Seat, first_of
from bench.load.room_inputs import chase_inputs, race_inputs
from bench.load.visitor import Visitor, resumed, sleep_until

SECONDS_AN_INPUT = {"race": 0.8, "chase": 0.35}


class RoomPlayer:
    def __init__(self, visitor: Visitor, game: str, entry: Json) -> None:
        self.visitor = visitor
        self.token = visitor.token
        self.game = game
        self.seat = Seat({**entry, "token": visitor.token}, visitor.record)

    async def play(self) -> Json:
        """Gives the last view, once the round is over or the player is dead."""
        self.visitor.record.checks.append(self.is_kept)
        await first_of(self.stay_connected(), self.play_round())
        return self.seat.view

    async def stay_connected(self) -> None:
        record = self.visitor.record
        for wait in resend_waits(FIRST_RESEND_SECONDS):
            record.open_sockets += 1
            try:
                with closing(await Socket.open(self.visitor.http.port)) as socket:
                    await self.seat.hold(socket)
            except BROKEN:
                record.refusals["broken socket"] += 1
            finally:
                record.open_sockets -= 1
            await asyncio.sleep(wait)

    async def play_round(self) -> None:
        seat = self.seat
        entering = self.visitor.begin_wait("other", time.monotonic())
        await seat.until(seat.has_entered)
        entering.end()
        if self.game == "chase" and seat.view["mode"] == "private":
            await seat.start()
        await first_of(self.make_inputs(), seat.until(self.is_over))
        seat.socket.send(seat.message("leave"))

    def is_playing(self) -> bool:
        outline = self.seat.outline
        for player in outline["players"]:
            if player["seat"] == outline["you"]:
                return self.seat.phase == "playing" and bool(player["alive"])
        raise Unexpected("a view without the player's own seat")

    def is_over(self) -> bool:
        seat = self.seat
        has_ended = seat.phase in ("playing", "finished") and not self.is_playing()
        return seat.has_next_round_begun or (has_ended and not seat.unacknowledged)

    async def make_inputs(self) -> None:
        """Inputs fall due at a person's pace whatever the server does, until this is cancelled."""
        seat = self.seat
        plan = race_inputs if self.game == "race" else chase_inputs
        planned: list[Json] = []
        await seat.until(self.is_playing)
        due = time.monotonic()
        while True:
            due += self.visitor.gap(SECONDS_AN_INPUT[self.game])
            await sleep_until(due)
            if not planned:
                # They must first see what their last inputs did. The next one is late from now on.
                await seat.until(lambda: not seat.unacknowledged)
            await seat.until(self.is_playing)
            if not planned:
                planned = plan(seat.view, self.visitor.rng)
                due = resumed(due)
            seat.add_input(planned.pop(0), self.visitor.begin_wait("move", due).end)

    async def is_kept(self, http: Http) -> bool:
        view = self.seat.view
        if self.seat.ack == 0:
            return True
        stored = await http.call("GET", f"/rooms/{view['room']}?watch=true", token=self.token)
        if stored["version"] < view["version"]:
            return False
        if stored["round"] != view["round"]:
            return True
        # A watcher sees each mine that was found, and by whom.
        squares = zip("".join(view["board"]), "".join(stored["board"]), strict=True)
        return all(now == was for was, now in squares if was.isalpha())
