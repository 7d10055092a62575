"""The overloads that come through sockets."""

import asyncio
import json
from collections.abc import AsyncIterator

from load import Load
from wire import Http, Socket


async def sockets(load: Load) -> AsyncIterator[None]:
    """10,000 sockets close at once, each with a seat in a lobby of four"""
    seated: list[Socket] = []

    async def fill_room(http: Http) -> None:
        tokens = [(await http.call("POST", "/players"))["token"] for _ in range(4)]
        room = (await http.call("POST", "/rooms", {"game": "chase"}, tokens[0]))["room"]
        for token in tokens:
            connection = await Socket.open(load.port)
            while True:
                connection.send({"action": "join", "room": room, "token": token})
                frame = json.loads(await connection.receive())
                if frame.get("type") == "room":
                    break
                assert frame.get("code", "busy") in ("busy", "outcome_unknown"), frame
                await asyncio.sleep(1)
            seated.append(connection)

    await load.prepare(load.scaled(2_500), fill_room)
    yield
    for connection in seated:
        connection.close()
    await asyncio.sleep(0)
    load.outcomes["hung up"] = len(seated)
