"""Finds how many players of the launch-day crowd a server holds."""

import asyncio
import math
import time
from collections import Counter
from dataclasses import dataclass

from bench.harness import percentile
from bench.harness.bystander import NORMAL_MS
from bench.harness.processes import Running, cpu_seconds, memory_mb
from bench.load.crowd import ROLES, Crowd
from bench.load.visitor import Wait

# The longest countdown, so that those who came last are playing when the measuring begins.
SETTLING_SECONDS = 9
# Newcomers take longer than this only if more of them would have to arrive in a second.
ARRIVAL_SECONDS = 8
ARRIVALS_A_SECOND = 150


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


async def run_stage(
    crowd: Crowd, server: Running, players: int, arrival_seconds: float, seconds: float
) -> Stage:
    await crowd.shrink(players)
    crowd.grow(players, arrival_seconds)
    await asyncio.sleep(arrival_seconds + SETTLING_SECONDS)
    refusals = crowd.record.refusals.copy()
    server_cpu = cpu_seconds(server.pid)
    crowd_cpu = time.process_time()
    began = time.monotonic()
    lags = []
    while (now := time.monotonic()) < began + seconds:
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


def whole_crowd(players: float) -> int:
    """Rounds up to a size at which every activity has its share of the players."""
    return math.ceil(players / len(ROLES)) * len(ROLES)


def gentle_arrival(crowd: Crowd, players: int) -> float:
    """The seconds in which the crowd can grow to that size without a rush."""
    return max(ARRIVAL_SECONDS, (players - len(crowd.players)) / ARRIVALS_A_SECOND)


@dataclass(frozen=True)
class Search:
    first: int
    most: int
    step_percent: int
    seconds: float

    def step(self, players: int) -> int:
        groups = round(players * self.step_percent / 100 / len(ROLES))
        return max(groups, 1) * len(ROLES)

    async def find_capacity(self, crowd: Crowd, server: Running) -> int:
        """Goes up while the server holds. If it cannot hold the first size, goes down instead."""

        async def holds(players: int) -> bool:
            arrival = gentle_arrival(crowd, players)
            stage = await run_stage(crowd, server, players, arrival, self.seconds)
            return stage.report(crowd.record.waits)

        held = self.first
        if await holds(held):
            while (larger := held + self.step(held)) <= self.most and await holds(larger):
                held = larger
        else:
            held -= self.step(held)
            while held > 0 and not await holds(held):
                held -= self.step(held)
        print(f"Held with no refusal and a p99 under {NORMAL_MS} ms: {held} players")
        return held
