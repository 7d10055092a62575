"""An event loop for thousands of clients that share their cores with the server."""

import asyncio
import time
from collections.abc import Coroutine
from typing import Any, TypeVar

import uvloop

# Waking for each message costs more than handling it. So the loop wakes only this often, and does
# all that has come meanwhile. That can add two ticks to a measured time, and takes nothing off one.
TICK_SECONDS = 0.003
# Enough for a message to arrive, for the task that awaits it to run, and for its reply to go out.
LOOP_PASSES_A_TICK = 2

Outcome = TypeVar("Outcome")


async def sleep_between_ticks() -> None:
    while True:
        next_tick = time.monotonic() + TICK_SECONDS
        for _ in range(LOOP_PASSES_A_TICK):
            await asyncio.sleep(0)
        # This holds up the whole loop on purpose.
        time.sleep(max(next_tick - time.monotonic(), 0))


def run_in_ticks(main: Coroutine[Any, Any, Outcome]) -> Outcome:
    async def with_ticks() -> Outcome:
        ticking = asyncio.create_task(sleep_between_ticks())
        try:
            return await main
        finally:
            ticking.cancel()

    return uvloop.run(with_ticks())
