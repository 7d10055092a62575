"""Records what single requests use, in a way that does not depend on this machine's speed."""

import asyncio
import subprocess
import uuid
from contextlib import closing
from pathlib import Path
from typing import Any

from bench.harness import Json
from bench.harness.clients import HOST, Http, request
from bench.harness.counting import CountedServer, Usage, counted_server
from bench.harness.processes import ENVIRONMENT

LONGEST_NAME = "💣" * 32


class Recorder:
    """Keeps the usage of each measured request, by its route."""

    def __init__(self, binary: Path, server: CountedServer, http: Http) -> None:
        self.binary = binary
        self.server = server
        self.http = http
        self.usages: dict[str, list[Usage]] = {}
        self.token = ""
        self.games = ""

    async def prepare(self, method: str, path: str, body: Json | None = None) -> Any:
        """A request that is not measured."""
        return await self.http.call(method, path, body, self.token)

    async def sign_up(self) -> Json:
        player: Json = await self.http.call("POST", "/players", {"name": LONGEST_NAME})
        self.token = player["token"]
        self.games = f"/users/{player['id']}/games"
        return player

    async def use_key(self) -> None:
        """The next requests are an owner's."""
        database = f"http://{HOST}:{self.server.database_port}"
        command = [str(self.binary), "admin", "--dynamodb-endpoint", database]
        command += ["key", "create", "owner", "--role", "owner"]
        printed = await asyncio.to_thread(
            subprocess.check_output, command, env=ENVIRONMENT, stderr=subprocess.STDOUT
        )
        self.token = printed.split()[-1].decode()

    async def measure(
        self, method: str, path: str, body: Json | None = None, name: str = ""
    ) -> Any:
        """On a new process, since an older one remembers accounts and games, but not for long."""
        async with counted_server(self.binary, database_port=self.server.database_port) as server:
            return await self.measure_on(server, method, path, body, name)

    async def measure_on(
        self, server: CountedServer, method: str, path: str, body: Json | None, name: str
    ) -> Any:
        headers = {"authorization": f"Bearer {self.token}"} if self.token else {}
        if method == "POST":
            # With a key, creating is a read and a transaction.
            headers["idempotency-key"] = str(uuid.uuid4())
        with closing(Http(server.port)) as http:
            answer = await http.send(request(method, path, body, headers))
        assert answer.status < 300, (method, path, answer)
        usage = await server.take_usage_of(requests=1)
        usage.counts["bytes out"] = answer.size
        self.record(usage, name)
        return answer.json() if "json" in answer.headers.get("content-type", "") else None

    def record(self, usage: Usage, name: str = "") -> None:
        """A name keeps it apart from the other requests of its route."""
        [route] = usage.routes
        self.usages.setdefault(f"{route}: {name}" if name else route, []).append(usage)
