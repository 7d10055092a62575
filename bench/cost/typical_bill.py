"""The launch-day crowd on AWS: what player_hour.json comes to at each capacity."""

import json
from pathlib import Path

from bench.cost.prices import (
    DATABASE_CALL_MS,
    RANK_READ_UNITS,
    Amounts,
    add,
    dollars,
    function_time,
    invocation,
    times,
)
from bench.cost.template import Route, Throttles
from bench.harness import Json

PLAYER_HOUR_FILE = Path(__file__).with_name("player_hour.json")
PEAK_HOURS_A_DAY = 6
PLAYERS = {"small": 50, "medium": 1_000, "large": 10_000}
# A quota or a throttle should leave room for this many times the peak's usage.
HEADROOM = 2
TYPICAL_SOLVING_MS = 20
# The names on a page of a leaderboard.
NAME_READ_UNITS = 25
PARTITION_WRITE_UNITS = 1_000


def billed_usage(totals: Amounts, invocations: Amounts, routes: list[Route]) -> Amounts:
    """What AWS would bill for the play that was counted on a local server."""
    sent = {kind: totals[kind] for kind in ("read units", "write units", "bytes out", "log bytes")}
    gateway = {
        "requests": totals.get("preflights", 0),
        "messages": totals["socket messages out"],
        "connection minutes": totals["connection seconds"] / 60,
    }
    functions = [
        times(
            invocation(route, work_ms=TYPICAL_SOLVING_MS if route.is_solver else 0),
            invocations.get(route.name, 0),
        )
        for route in routes
    ]
    waiting = function_time(totals["database calls"] * DATABASE_CALL_MS)
    return add(sent, gateway, waiting, *functions)


class TypicalBill:
    def __init__(self, throttles: Throttles) -> None:
        self.throttles = throttles
        self.counted: Json = json.loads(PLAYER_HOUR_FILE.read_text())
        self.hourly: Json = self.counted["each player-hour"]
        # `serve` has no function for a new socket, and there are as many as close.
        connections = {"socket-connect": self.hourly["invocations"]["socket-disconnect"]}
        self.invocations: Amounts = self.hourly["invocations"] | connections
        self.shared_writes: Amounts = self.hourly["write units of shared partitions"]
        counted_reads: Amounts = self.hourly["read units of shared partitions"]
        # The counted leaderboards were nearly empty, so each read of one was a single unit.
        self.shared_reads = {
            partition: units * (1 + RANK_READ_UNITS if partition.startswith("board#") else 1)
            for partition, units in counted_reads.items()
        }
        ranks = sum(self.shared_reads.values()) - sum(counted_reads.values())
        names = self.invocations["get-leaderboard"] * NAME_READ_UNITS
        counted = billed_usage(self.hourly["totals"], self.invocations, throttles.routes)
        self.player_hour = add(counted, {"read units": ranks + names})

    def day(self, capacity: str) -> float:
        """In dollars."""
        return dollars(self.player_hour) * PLAYERS[capacity] * PEAK_HOURS_A_DAY

    def peak(self, hourly: float, capacity: str) -> float:
        """A second, from what each player uses in an hour."""
        return hourly * PLAYERS[capacity] / 3600

    def share_of_throttle(self, route: Route, capacity: str) -> float:
        return self.peak(self.invocations.get(route.name, 0), capacity) / route.rates[capacity]

    def has_headroom(self) -> bool:
        shares = [
            self.share_of_throttle(route, capacity)
            for route in self.throttles.routes
            for capacity in PLAYERS
        ]
        for capacity, rate in self.throttles.socket_rates.items():
            shares.append(self.peak(self.player_hour["messages"], capacity) / rate)
        shares.append(self.peak(max(self.shared_writes.values()), "large") / PARTITION_WRITE_UNITS)
        return max(shares) * HEADROOM <= 1
