"""The soak's server, which can be killed and started again, and what it uses of the machine."""

import os
import statistics
import tempfile
from contextlib import ExitStack
from itertools import combinations
from pathlib import Path

from bench.harness.processes import cpu_seconds, running
from bench.soak.faults import tally, unreliable_database

# Memory has levelled off if it grows by no more than this in the last third of a run.
LEVEL_MB_A_MINUTE = 0.05
FEWEST_MINUTES_TO_JUDGE = 30


class Server:
    def __init__(self, binary: Path, stack: ExitStack, has_proxy: bool) -> None:
        """Without the proxy it is the default set-up, whose database is in the same process."""
        self.binary = binary
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        self.database = None
        self.arguments = ["serve", "--data", folder]
        if has_proxy:
            self.database = stack.enter_context(running(binary, "db", "--data", folder))
            port = unreliable_database(self.database.port).server_port
            self.arguments = ["serve", "--dynamodb-endpoint", f"http://127.0.0.1:{port}"]
        self.lifetime = stack.enter_context(ExitStack())
        self.process = self.lifetime.enter_context(running(binary, *self.arguments))

    def kill_and_start(self) -> None:
        # Leaving `running` sends SIGKILL.
        self.lifetime.close()
        again = running(self.binary, *self.arguments, port=self.process.port)
        self.process = self.lifetime.enter_context(again)
        tally["kills of the server"] += 1

    def cpu_seconds_with_soak(self) -> float:
        """Of this process, of the servers that it has killed, and of those that are running."""
        own = os.times()
        ended = own.children_user + own.children_system
        live = sum(cpu_seconds(each.pid) for each in (self.process, self.database) if each)
        return own.user + own.system + ended + live


def growth_a_minute(memory: list[float]) -> float:
    """Over the last third: the median slope between two minutes, which one spike does not move."""
    last_third = enumerate(memory[len(memory) * 2 // 3 :])
    slopes = [
        (later_mb - mb) / (later - minute)
        for (minute, mb), (later, later_mb) in combinations(last_third, 2)
    ]
    return statistics.median(slopes)


def judge_memory(memory: list[float]) -> bool:
    """Takes the MB at each minute of one process. False if they have not levelled off."""
    if len(memory) < FEWEST_MINUTES_TO_JUDGE:
        print(f"Memory is not judged: that takes {FEWEST_MINUTES_TO_JUDGE} minutes with no kill")
        return True
    growth = growth_a_minute(memory)
    is_level = growth <= LEVEL_MB_A_MINUTE
    verdict = "has levelled off" if is_level else "is STILL RISING"
    print(
        f"Memory {verdict}: in the last third it grew by {growth:.3f} MB a minute"
        f" (at most {LEVEL_MB_A_MINUTE})"
    )
    return is_level
