"""The overloads that come through sockets."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

from bench.harness.clients import (
    BROKEN,
    CONTINUATION_FRAME,
    HOST,
    PING_FRAME,
    SOCKET_HANDSHAKE,
    TEXT_FRAME,
    Http,
    Socket,
    frame,
    read_answer,
)
from bench.harness.room_socket import enter_room, new_room
from bench.overload.overloaders import Overloaders


async def sockets(overloaders: Overloaders) -> AsyncIterator[None]:
    """10,000 sockets close at once, each with a seat in a lobby of four"""
    seated: list[Socket] = []

    async def fill_room(http: Http) -> None:
        for entry in await new_room(http, {"game": "chase"}, players=4):
            seated.append(await enter_room(overloaders.port, entry))

    # One room fewer than the server holds, since the bystander needs a socket too.
    await overloaders.prepare(overloaders.scaled(2_499), fill_room)
    yield
    for connection in seated:
        connection.close()
    await asyncio.sleep(0)
    overloaders.outcomes["hung up"] = len(seated)


def filled_buffers(limit: int) -> bytes:
    """A whole message, a first fragment, and most of a second one, each as long as `limit`."""
    part = b" " * limit
    first = frame(TEXT_FRAME, part, is_final=False)
    return frame(TEXT_FRAME, part) + first + frame(CONTINUATION_FRAME, part)[:-1]


async def half_sent(overloaders: Overloaders) -> AsyncIterator[None]:
    """10,000 sockets each stop in the middle of a message, or after a long one"""
    large = filled_buffers(32 * 1024)
    # The server closes most of those. These are just small enough to be kept.
    small = frame(TEXT_FRAME, b" " * 2_000)
    held: list[Socket] = []

    async def stop_after(sent: bytes) -> None:
        try:
            connection = await Socket.open(overloaders.port)
        except BROKEN:
            overloaders.outcomes["refused"] += 1
            return
        connection.transport.write(sent)
        held.append(connection)

    yield
    for _ in range(overloaders.scaled(6_000)):
        await stop_after(large)
    for _ in range(overloaders.scaled(10_000)):
        await stop_after(small)
    await asyncio.sleep(overloaders.seconds)
    for connection in held:
        overloaders.outcomes["closed" if connection.transport.is_closing() else "kept"] += 1
        connection.transport.abort()
    overloaders.require("kept")


async def pings(overloaders: Overloaders) -> AsyncIterator[None]:
    """8 sockets ping without pause, and read nothing"""
    volley = frame(PING_FRAME, b" " * 125) * 1_000

    async def keep_pinging() -> None:
        # A `Socket` would read the pongs.
        reader, writer = await asyncio.open_connection(HOST, overloaders.port)
        writer.write(SOCKET_HANDSHAKE)
        assert (await read_answer(reader)).status == 101
        try:
            while True:
                writer.write(volley)
                await writer.drain()
                overloaders.outcomes["thousands sent"] += 1
                await asyncio.sleep(0)
        except BROKEN:
            overloaders.outcomes["closed"] += 1
        finally:
            writer.transport.abort()

    yield
    with suppress(asyncio.TimeoutError):
        await asyncio.wait_for(
            asyncio.gather(*(keep_pinging() for _ in range(8))), overloaders.seconds
        )
    overloaders.require("thousands sent")
