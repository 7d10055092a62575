"""`minefield serve`, with a count of its calls to the database and of what it logs."""

import asyncio
import json
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

from bench.harness.capacity_units import Charge, charges
from bench.harness.clients import BROKEN, HOST
from bench.harness.processes import Running, running

# The seconds that a call takes to reach DynamoDB from a function, roughly.
NETWORK_DELAY = 0.005
# What Lambda itself logs for each invocation.
PLATFORM_LOG_BYTES = 270
LOG_TIMEOUT_SECONDS = 60
WEBHOOK_PARTITION = b'"secret"'


@dataclass
class Usage:
    counts: Counter[str] = field(default_factory=Counter)
    # Invocations.
    routes: Counter[str] = field(default_factory=Counter)
    charges: list[Charge] = field(default_factory=list)

    def totals(self, extra_bytes: int = 0) -> Counter[str]:
        """The counts and the units, as if all that was read or written had the extra bytes."""
        totals = self.counts.copy()
        for charge in self.charges:
            totals[charge.kind] += charge.units(extra_bytes)
        return totals

    def count_log_line(self, line: bytes) -> None:
        entry = json.loads(line)
        self.counts["log bytes"] += len(line)
        if "route" in entry:
            self.routes[entry["route"]] += 1
            self.counts["invocations"] += 1
            self.counts["log bytes"] += PLATFORM_LOG_BYTES
            # Lambda bills whole milliseconds, rounded up.
            self.counts["function ms"] += entry["ms"] + 1


@dataclass
class CountedServer:
    database_port: int
    delay: float
    usage: Usage = field(default_factory=Usage)
    port: int = field(init=False)
    log: BinaryIO = field(init=False)
    unfinished_line: bytes = b""

    def take_usage(self) -> Usage:
        """All that the server has used since the last time."""
        self.read_log()
        taken, self.usage = self.usage, Usage()
        return taken

    async def take_usage_of(self, requests: int) -> Usage:
        """Waits until that many are logged, since a line may come after its answer."""

        async def logged() -> None:
            while self.usage.routes.total() < requests:
                await asyncio.sleep(0.002)
                self.read_log()

        await asyncio.wait_for(logged(), LOG_TIMEOUT_SECONDS)
        return self.take_usage()

    def read_log(self) -> None:
        *lines, self.unfinished_line = (self.unfinished_line + self.log.read()).split(b"\n")
        for line in lines:
            if line.startswith(b"{"):
                self.usage.count_log_line(line + b"\n")

    async def relay(self, calls: asyncio.StreamReader, caller: asyncio.StreamWriter) -> None:
        """Stands between one of the server's connections and the database."""
        with suppress(*BROKEN, asyncio.CancelledError), closing(caller):
            answers, database = await asyncio.open_connection(HOST, self.database_port)
            with closing(database):
                while True:
                    head, call = await read_message(calls)
                    await asyncio.sleep(self.delay)
                    database.write(head + call)
                    answer_head, answer = await read_message(answers)
                    if calls.at_eof():
                        # This machine stalled, so the server gave up and sends the call again.
                        return
                    caller.write(answer_head + answer)
                    operation = head.split(b"DynamoDB_20120810.")[1].split()[0].decode()
                    self.count_call(operation, call, answer)

    def count_call(self, operation: str, call: bytes, answer: bytes) -> None:
        # A task of `serve` looks for a webhook in its own time, which is no part of any request.
        if operation == "GetItem" and WEBHOOK_PARTITION in call:
            return
        self.usage.counts["database calls"] += 1
        self.usage.counts["writes"] += operation in ("PutItem", "UpdateItem")
        self.usage.charges += charges(operation, json.loads(call), json.loads(answer))


async def read_message(reader: asyncio.StreamReader) -> tuple[bytes, bytes]:
    head = await reader.readuntil(b"\r\n\r\n")
    length = head.lower().split(b"content-length:")[1].split()[0]
    return head, await reader.readexactly(int(length))


@asynccontextmanager
async def counted_server(
    binary: Path, delay: float = 0, database_port: int | None = None
) -> AsyncIterator[CountedServer]:
    """`delay` is added to each call. Without `database_port` it gets an empty database."""
    with ExitStack() as stack:

        async def start(*args: str) -> Running:
            # On a thread, because the relay must answer the calls of a server that is starting.
            return await asyncio.to_thread(stack.enter_context, running(binary, *args))

        server = CountedServer(database_port or (await start("db", "--memory")).port, delay)
        proxy = await asyncio.start_server(server.relay, HOST, backlog=1024)
        stack.callback(proxy.close)
        endpoint = f"http://{HOST}:{proxy.sockets[0].getsockname()[1]}"
        process = await start("serve", "--dynamodb-endpoint", endpoint)
        server.port = process.port
        server.log = stack.enter_context(process.log.open("rb"))
        server.take_usage()
        yield server
