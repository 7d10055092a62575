"""Each function's own binary answers its event, under AWS's Runtime Interface Emulator."""

import json
import os
import platform
import signal
import socket
import subprocess
import threading
import time
from contextlib import ExitStack, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote

import boto3
import httpx
import pytest
import samcli
from conftest import BINARIES, ROOT
from webhook_receiver import receiver, store_owners_key

PROCESSOR = "x86_64" if platform.machine() == "x86_64" else "arm64"
EMULATOR = Path(samcli.__file__).parent / f"local/rapid/aws-lambda-rie-{PROCESSOR}"
ENVIRONMENT = {
    "AWS_ACCESS_KEY_ID": "local",
    "AWS_SECRET_ACCESS_KEY": "local",
    "AWS_REGION": "us-east-1",
    "AWS_EC2_METADATA_DISABLED": "true",
}
SESSION = boto3.Session("local", "local", region_name="us-east-1")
# What the events name.
GAME, ROOM, CONNECTION = "019b7900-7a00-7c3e-9d2b-5e8f4a6b1c90", "bkdrmtsnhq", "VxkYLdQmoAMCE3w="
CHALLENGE = "5c1e9a7b3d20f648"
# A stored result that was held, and then struck.
REJECTED_REPLAY = "d69ea20bdcd4c25357cfc3f7"


def read(path):
    return json.loads((ROOT / f"{path}.json").read_text())


@contextmanager
def running(command, **environment):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "start_new_session": True}
    with subprocess.Popen(command, env=ENVIRONMENT | environment, text=True, **options) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGKILL)


@contextmanager
def minefield(*args):
    with running([BINARIES / "minefield", *args, "--port", "0"]) as process:
        yield process.stdout.readline().split()[-1]


def dynamodb(url):
    return SESSION.client("dynamodb", endpoint_url=url)


def free_addresses(count):
    with ExitStack() as stack:
        probes = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [f"127.0.0.1:{probe.getsockname()[1]}" for probe in probes]


def invoke(name, environment, binary=None, event=None):
    event = event or read(f"events/{name}")
    outside, inside = free_addresses(2)
    command = [EMULATOR, "--runtime-interface-emulator-address", outside]
    command += ["--runtime-api-address", inside, binary or BINARIES / name]
    with running(command, **environment):
        for _ in range(600):
            try:
                url = f"http://{outside}/2015-03-31/functions/function/invocations"
                return httpx.post(url, json=event, timeout=60).json()
            except httpx.ConnectError:
                time.sleep(0.05)
    pytest.fail("the emulator did not start")


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    """The items that the events name. Ada and Bob are in the lobby of a Chase."""
    folder, ada = tmp_path_factory.mktemp("seed"), read("tests/fixtures/player-1/ada")
    names = ["player-1/ada", "minesweeper-1/won"]
    names += [f"tictactoe-1/{name}" for name in ("open", "awaiting-guest", "won-by-host")]
    items = [read(f"tests/fixtures/{name}")["item"] for name in names]
    items += read("tests/fixtures/player-2/two-devices")["items"]
    items += read("tests/fixtures/results-2/tournament")["items"]
    lines = [json.dumps({"Item": item}) for item in items]
    admin = [BINARIES / "minefield", "admin", "--data", folder]
    subprocess.run([*admin, "import"], input="\n".join(lines), text=True, check=True)

    def make():
        with minefield("serve", "--data", folder) as url, httpx.Client(base_url=url) as http:
            layout = {"rows": 3, "columns": 3, "mines": [[1, 2], [2, 0]]}
            game = http.post("/users/111/games", json=layout).json()["id"]
            http.put(f"/users/111/games/{game}/actions/reveal", json={"row": 0, "column": 1})
            http.post(read("events/share-replay")["rawPath"])
            http.headers["Authorization"] = f"Bearer {ada['token']}"
            room = http.post("/rooms", json={"game": "chase"}).json()["room"]
            challenge = http.post("/challenges", json={"preset": "beginner"}).json()["id"]
            for token in (ada["token"], http.post("/players").json()["token"]):
                http.headers["Authorization"] = f"Bearer {token}"
                http.post("/rooms/messages", json={"action": "join", "room": room})
            http.post("/reports", json={"player": ada["player"]["id"], "about": "name"})
        text = subprocess.check_output([*admin, "export"], text=True)
        renamed = text.replace(game, GAME).replace(room, ROOM).replace(challenge, CHALLENGE)
        # The items alone, since the checksum no longer fits them.
        return "\n".join(renamed.splitlines()[1:-1])

    return make


@pytest.fixture
def gateway():
    """A management API that keeps what is posted to it."""
    posts = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["content-length"]))
            assert "/execute-api/aws4_request" in self.headers["authorization"]
            posts.append((unquote(self.path), json.loads(body)))
            self.send_response(200)
            self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"ws://127.0.0.1:{server.server_port}/live", posts
        server.shutdown()


def test_the_streams_function_posts_an_event_and_uses_no_proxy():
    with minefield("db", "--memory") as database, receiver() as (url, events):
        table = dynamodb(database)
        store_owners_key(table, "minefield")
        environment = {"TABLE_NAME": "minefield", "DYNAMODB_ENDPOINT": database}
        change = {"body": json.dumps({"webhook_url": url}), "isBase64Encoded": False}
        invoke("update-settings", environment, event=read("events/update-settings") | change)
        items = table.scan(TableName="minefield")["Items"]
        [item] = [each for each in items if each["pk"] == {"S": "event"}]
        batch = read("events/deliver-events")
        batch["Records"][0]["dynamodb"]["Keys"]["sk"] = item["sk"]
        # The database is at 127.0.0.1 and the receiver at localhost. Nothing listens at the proxy.
        [proxy] = free_addresses(1)
        environment |= {"HTTP_PROXY": f"http://{proxy}", "NO_PROXY": "127.0.0.1"}

        assert invoke("deliver-events", environment, event=batch) == {"batchItemFailures": []}

        assert events.get_nowait()["id"] == f"evt_{item['sk']['S']}"


@pytest.mark.parametrize(
    "name", sorted({path.stem for path in (ROOT / "events").iterdir()} - {"deliver-events"})
)
def test_the_binary_answers_its_event(name, resources, backup, gateway):
    socket_url, posts = gateway
    function = resources[name.title().replace("-", "")]["Properties"]
    assert function["Code"]["S3Key"] == name
    with minefield("db", "--memory") as database:
        command = [BINARIES / "minefield", "admin", "import", "--dynamodb-endpoint", database]
        subprocess.run(command, input=backup(), text=True, check=True)
        store_owners_key(dynamodb(database), "minefield")

        # The template's own variables, with what CloudFormation would put in.
        values = {"TABLE_NAME": "minefield", "SOCKET_URL": socket_url}
        values |= {"OPEN_ACCESS": "true", "GAME_RETENTION_DAYS": "0", "MAX_CELLS": "65536"}
        declared = function["Environment"]["Variables"]
        environment = {
            key: value if isinstance(value, str) else values[key] for key, value in declared.items()
        }
        environment["DYNAMODB_ENDPOINT"] = database

        on_socket = name.startswith("socket-")
        if on_socket and name not in ("socket-join", "socket-default"):
            invoke("socket-join", environment)
        if name == "socket-play":
            invoke("socket-start", environment)
        event = read(f"events/{name}")
        if name.endswith("-result"):
            event["pathParameters"]["replay"] = REJECTED_REPLAY
        if name == "approve-result":
            invoke("unstrike-result", environment, event=event)
        posts.clear()
        assert invoke(name, environment, event=event)["statusCode"] in (200, 201, 204)

        if name == "socket-disconnect":
            command[2:3] = ["show", "room", ROOM]
            assert not json.loads(subprocess.check_output(command))["players"][0]["connected"]
        elif on_socket:
            [(path, frame)] = posts
            assert path == f"/live/@connections/{CONNECTION}"
            assert frame["type"] == ("error" if name == "socket-default" else "room")
