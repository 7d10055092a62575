"""Launch day: how many players one `minefield serve` holds, and what happens at twice that."""

import argparse
import asyncio
import gc
import math
import sys
import time
from dataclasses import dataclass, replace

import uvloop

from bench.harness import percentile
from bench.harness.bystander import (
    LONGEST_RECOVERY,
    MOST_MB,
    NORMAL_MS,
    Move,
    bystander,
    normal_from,
    report,
)
from bench.harness.processes import (
    Running,
    allow_many_files,
    built_file,
    memory_mb,
    new_parser,
    server_on_disk,
)
from bench.load.capacity import (
    ARRIVAL_SECONDS,
    Search,
    Stage,
    gentle_arrival,
    run_stage,
    whole_crowd,
)
from bench.load.crowd import Crowd, crowd_size
from bench.load.visitor import Wait

# The target: a server holds this many times the players that its baseline holds.
TIMES_THE_BASELINE = 2.5
# The crowd counts as served normally once its p99 is on target for this long.
CALM_SECONDS = 3


@dataclass(frozen=True)
class Surge:
    """The crowd doubled, the newcomers left at once, and those who stayed were watched."""

    stage: Stage
    left_at: float
    watched_until: float

    def report(self, all_waits: list[Wait], all_moves: list[Move]) -> float:
        """Returns the seconds after which the bystander was served normally."""
        self.stage.report(all_waits)
        moves = [move for move in all_moves if self.stage.began <= move.due < self.watched_until]
        report("a bystander", [move for move in moves if move.due < self.left_at])
        waits = [wait for wait in all_waits if self.left_at <= wait.due < self.watched_until]
        pace = sum(wait.kind == "move" for wait in waits) / (self.watched_until - self.left_at)
        recovery = normal_from(moves, self.left_at) - self.left_at
        print(f"Half of them leave at once, and the others make {pace:.0f} moves a second")
        report("a bystander", [move for move in moves if move.due >= self.left_at])
        print(f"  the bystander is served normally after {recovery:.1f} s")
        print(f"  the crowd is served normally after {self.calm_after(waits):.0f} s")
        return recovery

    def calm_after(self, waits: list[Wait]) -> float:
        for start in range(int(self.watched_until - self.left_at) - CALM_SECONDS):
            since = self.left_at + start
            times = [wait.ms() for wait in waits if since <= wait.due < since + CALM_SECONDS]
            if percentile(times, 0.99) < NORMAL_MS:
                return start
        return math.inf


async def survives_surges(
    crowd: Crowd, server: Running, held: int, options: argparse.Namespace
) -> bool:
    await crowd.shrink(held)
    surges = []
    async with bystander(server.port) as moves:
        for number in range(1, options.surges + 1):
            print(f"Surge {number} of {options.surges}", flush=True)
            stage = await run_stage(crowd, server, 2 * held, ARRIVAL_SECONDS, options.seconds)
            left_at = time.monotonic()
            await crowd.shrink(held)
            await asyncio.sleep(options.after)
            surges.append(Surge(stage, left_at, time.monotonic()))
    # Working out a report would hold up the crowd, so none is made before the last surge is over.
    slowest = max(surge.report(crowd.record.waits, moves) for surge in surges)
    print(f"The slowest recovery: {slowest:.1f} s (at most {LONGEST_RECOVERY})")
    return slowest <= LONGEST_RECOVERY


async def measure_baseline(search: Search, server: Running) -> int:
    crowd = Crowd(server.port)
    held = await search.find_capacity(crowd, server)
    await crowd.shrink(0)
    return held


async def measure(search: Search, server: Running, options: argparse.Namespace) -> tuple[int, bool]:
    """Returns the players that it holds, and whether it meets the other targets."""
    crowd = Crowd(server.port)
    if options.surges_only:
        held = search.first
        arrival = gentle_arrival(crowd, held)
        stage = await run_stage(crowd, server, held, arrival, options.seconds)
        stage.report(crowd.record.waits)
    else:
        held = await search.find_capacity(crowd, server)
    is_met = held > 0
    if held and options.surges:
        # With a baseline, the first step is the crowd that the server must hold.
        usual = min(held, search.first) if options.baseline else held
        is_met = await survives_surges(crowd, server, usual, options)
    peak = memory_mb(server.pid, "VmHWM")
    print(f"Peak memory: {peak:.0f} MB (at most {MOST_MB})")
    return held, await crowd.check_moves() and is_met and peak <= MOST_MB


def read_options() -> argparse.Namespace:
    parser = new_parser(__doc__)
    either = parser.add_mutually_exclusive_group()
    either.add_argument(
        "--baseline",
        type=built_file,
        help=f"another build, which is measured first: hold {TIMES_THE_BASELINE} times its players",
    )
    either.add_argument("--surges-only", action="store_true", help="take --players as held")
    parser.add_argument("--players", type=crowd_size, default=600, help="at the first step")
    parser.add_argument("--step", type=int, default=10, help="percent by which the crowd changes")
    parser.add_argument("--most", type=int, default=10_000, help="players to stop adding at")
    parser.add_argument("--seconds", type=float, default=15, help="measured at each step")
    parser.add_argument("--surges", type=int, default=3, help="times that the crowd doubles")
    parser.add_argument("--after", type=int, default=15, help="seconds of watching each recovery")
    options = parser.parse_args()
    if not 1 <= options.step <= 100:
        parser.error("--step must be from 1 to 100")
    if options.surges < 0:
        parser.error("--surges cannot be negative")
    return options


def main() -> int:
    options = read_options()
    allow_many_files()
    # A collection would stop every player at once, and show as the server's delay.
    gc.disable()
    search = Search(options.players, options.most, options.step, options.seconds)
    baseline = 0
    if options.baseline:
        with server_on_disk(options.baseline) as server:
            print(f"The baseline, {options.baseline.name}, is process {server.pid}", flush=True)
            baseline = uvloop.run(measure_baseline(search, server))
        if not baseline:
            return 1
        gc.collect()
        search = replace(search, first=whole_crowd(TIMES_THE_BASELINE * baseline))
    with server_on_disk(options.binary) as server:
        print(f"The server, {options.binary.name}, is process {server.pid}", flush=True)
        held, is_met = uvloop.run(measure(search, server, options))
    if baseline:
        print(
            f"It holds {held} players, which is {held / baseline:.2f} times the baseline's "
            f"{baseline} (at least {TIMES_THE_BASELINE})"
        )
    return int(not is_met or held < TIMES_THE_BASELINE * baseline)


if __name__ == "__main__":
    sys.exit(main())
