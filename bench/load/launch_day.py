"""Launch day: how many players one `minefield serve` holds, and what happens at twice that."""

import argparse
import asyncio
import gc
import math
import sys
import time
from collections import Counter
from dataclasses import dataclass

import uvloop

from bench.harness import percentile
from bench.harness.bystander import (
    LONGEST_RECOVERY,
    MOST_MB,
    NORMAL_MS,
    bystander,
    normal_from,
    report,
)
from bench.harness.processes import (
    Running,
    allow_many_files,
    cpu_seconds,
    memory_mb,
    new_parser,
    server_on_disk,
)
from bench.load.crowd import Crowd, crowd_size
from bench.load.visitor import Wait

# The longest countdown, so that those who came last are playing when the measuring begins.
SETTLING_SECONDS = 9
CATCH_UP_SECONDS = 5


@dataclass(frozen=True)
class Stage:
    """A time with a steady number of players."""

    players: int
    began: float
    ended: float
    refusals: Counter[str]
    machine: str

    def report(self, all_waits: list[Wait]) -> bool:
        """Returns whether the server held these players."""
        waits = [wait for wait in all_waits if self.began <= wait.due < self.ended]
        print(f"{self.players} players")
        is_held = not self.refusals
        for kind, name in (("move", "moves"), ("other", "other requests")):
            times = [wait.ms() for wait in waits if wait.kind == kind]
            median = percentile(times, 0.5)
            p99 = percentile(times, 0.99)
            is_held &= p99 < NORMAL_MS
            print(
                f"  {len(times) / (self.ended - self.began):.0f} {name} a second: median "
                f"{median:.0f} ms, p99 {p99:.0f} ms, max {percentile(times, 1):.0f} ms"
            )
        unanswered = sum(wait.is_abandoned or not wait.ended for wait in waits)
        print(f"  refusals: {dict(self.refusals) or 'none'}; {unanswered} still unanswered")
        print(self.machine, flush=True)
        return is_held


async def hold(crowd: Crowd, players: int, server: Running, options: argparse.Namespace) -> Stage:
    crowd.grow(players, options.arrival)
    await asyncio.sleep(options.arrival + SETTLING_SECONDS)
    refusals = crowd.record.refusals.copy()
    server_cpu = cpu_seconds(server.pid)
    crowd_cpu = time.process_time()
    began = time.monotonic()
    lags = []
    while (now := time.monotonic()) < began + options.seconds:
        await asyncio.sleep(0.05)
        lags.append((time.monotonic() - now - 0.05) * 1000)
    server_cores = (cpu_seconds(server.pid) - server_cpu) / (now - began)
    crowd_cores = (time.process_time() - crowd_cpu) / (now - began)
    machine = (
        f"  the server: {server_cores:.2f} cores, {memory_mb(server.pid, 'VmHWM'):.0f} MB at most\n"
        f"  the crowd: {crowd_cores:.2f} cores, timers {percentile(lags, 0.99):.0f} ms late at p99"
    )
    stage = Stage(players, began, now, crowd.record.refusals - refusals, machine)
    # Whatever is unanswered after this has missed the target.
    await asyncio.sleep(0.5)
    return stage


def calm_after(waits: list[Wait], since: float, seconds: int) -> float:
    """The whole seconds until the crowd's p99 is on target for three seconds together."""
    later = [wait for wait in waits if wait.due >= since]
    for start in range(seconds - 3):
        times = [wait.ms() for wait in later if start <= wait.due - since < start + 3]
        if percentile(times, 0.99) < NORMAL_MS:
            return start
    return math.inf


async def overload(crowd: Crowd, held: int, server: Running, options: argparse.Namespace) -> bool:
    """Doubles the crowd, and then sends most away. Returns whether the targets are met."""
    players = 2 * held
    # Those who stay make up for lost time, at up to twice their pace. So only with half as many as
    # the server holds is the overload surely over.
    staying = held // 2
    await crowd.shrink(players)
    stage = await hold(crowd, players, server, options)
    async with bystander(server.port) as moves:
        await asyncio.sleep(3)
        left_at = time.monotonic()
        await crowd.shrink(staying)
        await asyncio.sleep(CATCH_UP_SECONDS)
        catch_up_pace = crowd.record.acknowledged_moves(since=left_at) / CATCH_UP_SECONDS
        await asyncio.sleep(options.after - CATCH_UP_SECONDS)
    stage.report(crowd.record.waits)
    report("a bystander", [move for move in moves if move.due < left_at])
    recovery = normal_from(moves, left_at) - left_at
    calm = calm_after(crowd.record.waits, left_at, options.after)
    print(f"All but {staying} leave at once")
    print(f"  those make {catch_up_pace:.0f} moves a second for the next {CATCH_UP_SECONDS} s")
    report("a bystander", [move for move in moves if move.due >= left_at])
    print(f"  the bystander is served normally after {recovery:.1f} s (at most {LONGEST_RECOVERY})")
    print(f"  the crowd is served normally after {calm:.0f} s")
    peak = memory_mb(server.pid, "VmHWM")
    print(f"Peak memory: {peak:.0f} MB (at most {MOST_MB})")
    return peak <= MOST_MB and recovery <= LONGEST_RECOVERY


async def find_capacity(server: Running, options: argparse.Namespace) -> bool:
    crowd = Crowd(server.port)
    held = 0
    for players in range(options.players, options.most + 1, options.step):
        stage = await hold(crowd, players, server, options)
        if not stage.report(crowd.record.waits):
            break
        held = players
    print(f"Held with no refusal and a p99 under {NORMAL_MS} ms: {held} players")
    survives = held > 0 and await overload(crowd, held, server, options)
    return await crowd.check_moves() and survives


def main() -> int:
    parser = new_parser(__doc__)
    parser.add_argument("--players", type=crowd_size, default=200, help="at first")
    parser.add_argument("--step", type=crowd_size, default=200, help="players added while it holds")
    parser.add_argument("--most", type=int, default=4_000, help="players to stop adding at")
    parser.add_argument("--arrival", type=float, default=8, help="seconds in which a step arrives")
    parser.add_argument("--seconds", type=float, default=15, help="measured at each step")
    parser.add_argument("--after", type=int, default=20, help="seconds of watching the recovery")
    options = parser.parse_args()
    allow_many_files()
    # A collection would stop every player at once, and show as the server's delay.
    gc.disable()
    with server_on_disk(options.binary) as server:
        return int(not uvloop.run(find_capacity(server, options)))


if __name__ == "__main__":
    sys.exit(main())
