"""Loads a server with full rooms of one game, and counts what each room costs."""

import asyncio
import json
import math
import random
import re
import sys
import time
from collections import Counter
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field
from pathlib import Path

from bench.cost import room_minute
from bench.cost.count_player_hour import SLOWEST_MOVE_MS
from bench.cost.prices import PRICES, dollars
from bench.cost.recorder import LONGEST_NAME
from bench.harness import Json, percentile
from bench.harness.clients import Http, Socket
from bench.harness.counting import NETWORK_DELAY, CountedServer, Usage, counted_server
from bench.harness.processes import new_parser
from bench.harness.room_socket import Tally, new_room
from bench.harness.seat import Seat
from bench.load.deduce import Finding, covered_cells, deduce
from bench.load.visitor import Wait

# An input that has no acknowledgement by then is taken for lost.
LAST_INPUT_SECONDS = 120
START_SECONDS = 300
LONGEST_ROUND_SECONDS = 600
FRAME_BYTES = 32 * 1024


@dataclass(frozen=True)
class Load:
    game: str
    setup: Json
    seats: int = 8
    inputs_a_second: int = 3
    # Each input has an equal slot of time, and comes at a random moment in this share of it.
    spread: float = 1
    most_item_bytes: int = 2048


LOADS = [
    Load("chase", {}, seats=4, inputs_a_second=8, spread=0.5, most_item_bytes=1024),
    Load("coop", {"preset": "expert", "lives": 9}),
    Load("sprint", {"preset": "expert"}),
]


@dataclass
class Run:
    """What was counted while the rooms were in play."""

    load: Load
    rooms: int
    bots: int
    waits: list[Wait] = field(default_factory=list)
    totals: Counter[str] = field(default_factory=Counter)
    invocations: Counter[str] = field(default_factory=Counter)
    endings: Counter[str] = field(default_factory=Counter)
    largest_item: int = 0

    @property
    def people(self) -> int:
        return self.load.seats - self.bots

    def add_usage(self, usage: Usage, tally: Tally) -> None:
        self.totals += usage.totals() + tally.traffic
        self.invocations += usage.routes
        sizes = [charge.size for charge in usage.charges if charge.partition.startswith("room#")]
        self.largest_item = max(self.largest_item, *sizes)

    def a_room_minute(self) -> Json:
        """Of a minute in which every person plays at the full pace."""
        inputs = self.people * self.load.inputs_a_second * 60
        share = inputs / len(self.waits)
        totals = {kind: round(count * share, 1) for kind, count in sorted(self.totals.items())}
        # The price assumes the functions' time, since this machine's says little of Lambda's.
        del totals["function ms"]
        calls = {name: round(count * share, 1) for name, count in sorted(self.invocations.items())}
        return {
            "players": self.people,
            "inputs": inputs,
            "totals": totals | {"connection seconds": self.people * 60},
            "invocations": calls,
        }

    def usage_a_minute(self) -> dict[str, float]:
        return room_minute.billed(self.a_room_minute())


def clearing_input(view: Json) -> Json:
    """In Co-op or Sprint: any cell that is proved, or else a guess. So every flag is right."""
    board = re.sub("[a-hA-H]", "*", "".join(view["board"]))
    columns = len(view["board"][0])
    findings = deduce(board, columns) or [Finding(random.choice(covered_cells(board)), False)]
    finding = random.choice(findings)
    row, column = divmod(finding.cell, columns)
    return {"do": "flag" if finding.is_mine else "reveal", "row": row, "column": column}


def pacing_input(view: Json, nth: int) -> Json:
    """In a Chase: to and fro in the player's corner, where there are no mines."""
    there_and_back = ["right", "left"] if view["you"] in (0, 2) else ["left", "right"]
    return {"do": "step", "direction": there_and_back[nth % 2]}


def has_finished(seat: Seat) -> bool:
    me = next(player for player in seat.view["players"] if player["seat"] == seat.view["you"])
    return seat.phase == "finished" or me.get("finished_ms") is not None


async def play(seat: Seat, load: Load, seconds: float) -> list[Wait]:
    """A Chase goes on for the seconds given, and a round of any other game until it is over."""
    is_chase = load.game == "chase"
    gap = 1 / load.inputs_a_second
    start = time.monotonic() + random.uniform(0, gap)
    waits = []
    for nth in range(math.ceil((seconds if is_chase else LONGEST_ROUND_SECONDS) / gap)):
        wait = Wait("move", due=start + (nth + random.uniform(0, load.spread)) * gap)
        await asyncio.sleep(wait.due - time.monotonic())
        if has_finished(seat):
            break
        body = pacing_input(seat.view, nth) if is_chase else clearing_input(seat.view)
        seat.add_input(body, wait.end)
        waits.append(wait)
    with suppress(asyncio.TimeoutError):
        await asyncio.wait_for(seat.until(lambda: not seat.unacknowledged), LAST_INPUT_SECONDS)
    return waits


async def until_playing(seat: Seat) -> None:
    await seat.until(lambda: seat.phase == "playing")


async def start_room(port: int, entries: list[Json], tally: Tally, stack: ExitStack) -> list[Seat]:
    """Returns once the countdown is over."""
    seats = [Seat(entry, tally) for entry in entries]
    for seat in seats:
        socket = stack.enter_context(closing(await Socket.open(port)))
        stack.callback(asyncio.create_task(seat.hold(socket)).cancel)
    await asyncio.gather(*(seat.until(seat.has_entered) for seat in seats))
    await seats[0].start()
    await asyncio.gather(*map(until_playing, seats))
    return seats


async def play_round(server: CountedServer, run: Run, seconds: float) -> float:
    """One round in each of the run's rooms, which are new. Returns the seconds of play."""
    settings = {"game": run.load.game, "setup": run.load.setup, "bots": ["hard"] * run.bots}
    tally = Tally()
    with ExitStack() as stack, closing(Http(server.port)) as http:

        async def start() -> list[Seat]:
            entries = await new_room(http, settings, run.people)
            return await start_room(server.port, entries, tally, stack)

        starting = asyncio.gather(*(start() for _ in range(run.rooms)))
        rooms = await asyncio.wait_for(starting, START_SECONDS)
        server.take_usage()
        tally.traffic.clear()
        began = time.monotonic()
        playing = [play(seat, run.load, seconds) for seats in rooms for seat in seats]
        for waits in await asyncio.gather(*playing):
            run.waits += waits
        run.add_usage(server.take_usage(), tally)
    for seats in rooms:
        results = [seat.view["result"] for seat in seats if seat.view["result"]]
        run.endings[results[0]["reason"] if results else "still in play"] += 1
    return time.monotonic() - began


async def measure(binary: Path, run: Run, seconds: float) -> None:
    async with counted_server(binary, NETWORK_DELAY) as server:
        played = await play_round(server, run, seconds)
        while run.load.game != "chase" and played < seconds:
            played += await play_round(server, run, seconds)


def report(run: Run) -> bool:
    """Returns whether the targets are met."""
    inputs = len(run.waits)
    times = [wait.ms() for wait in run.waits if wait.ended]
    lost = inputs - len(times)
    median = percentile(times, 0.5)
    p99 = percentile(times, 0.99)
    attempts = run.totals["writes"] / inputs
    # Each message that comes in has one answer, and all the rest are pushes.
    pushes = (run.totals["socket messages out"] - run.totals["socket messages in"]) / inputs
    usage = run.usage_a_minute()
    parts = [f"{kind} {dollars({kind: usage[kind]}):.4f}" for kind in PRICES if usage.get(kind)]
    targets = {
        "lost inputs": lost == 0,
        "p99": p99 < 100,
        "write attempts": run.bots > 0 or attempts <= 1.3,
        "the item": run.largest_item <= run.load.most_item_bytes,
    }
    print(f"{run.rooms} × {run.people} people and {run.bots} bots, {inputs} inputs, {lost} lost")
    print(f"  rounds: {', '.join(f'{count} {how}' for how, count in run.endings.items())}")
    print(f"  input to acknowledgement: median {median:.0f} ms, p99 {p99:.0f} ms (under 100)")
    print(f"  write attempts per input: {attempts:.2f} (at most 1.3 without bots)")
    print(f"  pushes per input: {pushes:.2f}")
    print(f"  the item: {run.largest_item} bytes (at most {run.load.most_item_bytes})")
    print(f"  dollars per room-minute: {dollars(usage):.4f} ({', '.join(parts)})")
    if missed := [name for name, is_met in targets.items() if not is_met]:
        print(f"  MISSED: {', '.join(missed)}")
    return not missed


def save(run: Run) -> bool:
    """Returns whether the count is sound, and so was saved."""
    if percentile([wait.ms() for wait in run.waits], 0.99) > SLOWEST_MOVE_MS:
        print("Nothing is saved, because the server did not keep up")
        return False
    room_minute.save(run.load.game, run.a_room_minute())
    print("Saved. Run `python3 -m bench.cost` to bring cost.md up to date")
    return True


async def giant_view_bytes(binary: Path, load: Load) -> int:
    """A watcher's view of a full room once all have left: a board, a result, the longest names."""
    async with counted_server(binary) as server:
        with closing(Http(server.port)) as http:
            tokens = []
            for _ in range(load.seats + 1):
                tokens.append(
                    (await http.call("POST", "/players", {"name": LONGEST_NAME}))["token"]
                )
            watcher = tokens.pop()
            settings = {"game": load.game, "setup": {"preset": "giant"}}
            room = (await http.call("POST", "/rooms", settings, watcher))["room"]
            entries = [{"action": "join", "room": room, "token": token} for token in tokens]
            with ExitStack() as stack:
                starting = start_room(server.port, entries, Tally(), stack)
                seats = await asyncio.wait_for(starting, START_SECONDS)
            for token in tokens:
                await http.call("POST", "/rooms/messages", seats[0].message("leave"), token)
            view = await http.call("GET", f"/rooms/{room}?watch=true", token=watcher)
    assert view["result"] and len(view["board"]) == 32, view
    return len(json.dumps(view, separators=(",", ":"), ensure_ascii=False).encode())


def main() -> int:
    loads = {load.game: load for load in LOADS}
    parser = new_parser(__doc__)
    parser.add_argument("--game", choices=loads, default="chase")
    parser.add_argument(
        "--seconds",
        type=float,
        default=60,
        help="of play, from 1 to 100; a round of Co-op or Sprint is always played to its end",
    )
    parser.add_argument("--rooms", type=int, default=10, help="in the larger run; 1 leaves it out")
    parser.add_argument("--save", action="store_true", help="keep one room's usage for cost.md")
    options = parser.parse_args()
    if not 1 <= options.seconds <= 100:
        parser.error("--seconds must be from 1 to 100")
    if options.rooms < 1:
        parser.error("--rooms must be at least 1")
    load = loads[options.game]
    random.seed(0)

    one_room = Run(load, rooms=1, bots=0)
    with_bots = Run(load, rooms=1, bots=load.seats - 1)
    runs = [one_room]
    if options.rooms > 1:
        runs.append(Run(load, options.rooms, bots=0))
    if load.game == "chase":
        runs.append(with_bots)
    are_met = []
    for run in runs:
        asyncio.run(measure(options.binary, run, options.seconds))
        are_met.append(report(run))
    if load.game == "chase":
        are_met.append(dollars(with_bots.usage_a_minute()) <= dollars(one_room.usage_a_minute()))
    else:
        view_bytes = asyncio.run(giant_view_bytes(options.binary, load))
        print(f"A view of the giant board: {view_bytes} bytes (at most {FRAME_BYTES})")
        are_met.append(view_bytes <= FRAME_BYTES)
    if options.save:
        are_met.append(save(one_room))
    return int(not all(are_met))


if __name__ == "__main__":
    sys.exit(main())
