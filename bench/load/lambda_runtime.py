"""Lambda's side of a function: the Runtime API, sample events, and a database behind TLS."""

import base64
import gzip
import json
import queue
import ssl
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path

from bench.harness import ROOT, Json
from bench.harness.http_server import Handler, Server
from bench.harness.processes import ENVIRONMENT, cpu_seconds, memory_mb


def make_certificates(folder: Path) -> tuple[ssl.SSLContext, Path]:
    """A server context for localhost, and the system's whole CA bundle with its issuer added."""
    new = "openssl req -x509 -newkey rsa:2048 -nodes -days 1"
    for command in (
        f"{new} -keyout ca.key -out ca.pem -subj /CN=benchmark -addext keyUsage=keyCertSign",
        f"{new} -keyout server.key -out server.pem -subj /CN=localhost -CA ca.pem -CAkey ca.key"
        " -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE",
    ):
        subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(folder / "server.pem", folder / "server.key")
    system = Path(ssl.get_default_verify_paths().cafile or "/etc/ssl/certs/ca-certificates.crt")
    bundle = folder / "bundle.pem"
    bundle.write_bytes(system.read_bytes() + (folder / "ca.pem").read_bytes())
    return context, bundle


class TlsDatabase:
    """TLS before `minefield db`. It counts connections, and records each call."""

    def __init__(self, port: int, folder: Path) -> None:
        self.calls: list[Json] = []
        self.connections = 0
        database = self

        class Forward(Handler):
            def setup(self) -> None:
                super().setup()
                database.connections += 1

            def do_POST(self) -> None:
                body = self.body()
                database.calls.append(json.loads(body))
                self.reply(*self.forward(port, body))

        context, self.bundle = make_certificates(folder)
        self.url = f"https://localhost:{Server(Forward, context).server_port}"


class Function:
    """A function's process, which takes its events from a Runtime API of its own."""

    def __init__(self, command: Sequence[Path], database: TlsDatabase) -> None:
        events: queue.Queue[Json] = queue.Queue()
        answers: queue.Queue[Json] = queue.Queue()
        self.events, self.answers = events, answers

        class RuntimeApi(Handler):
            def do_GET(self) -> None:
                event = json.dumps(events.get()).encode()
                headers = {
                    "lambda-runtime-aws-request-id": "benchmark",
                    "lambda-runtime-deadline-ms": str(int(time.time() * 1000) + 20_000),
                    "lambda-runtime-invoked-function-arn": "arn:aws:lambda:::function:benchmark",
                }
                self.reply(200, event, headers)

            def do_POST(self) -> None:
                answers.put(json.loads(self.body()))
                self.reply(202, b"", {})

        self.server = Server(RuntimeApi)
        environment = ENVIRONMENT | {
            "AWS_LAMBDA_RUNTIME_API": f"127.0.0.1:{self.server.server_port}",
            "AWS_LAMBDA_FUNCTION_NAME": "benchmark",
            "AWS_LAMBDA_FUNCTION_MEMORY_SIZE": "512",
            "AWS_LAMBDA_FUNCTION_VERSION": "1",
            "TABLE_NAME": "minefield",
            "DYNAMODB_ENDPOINT": database.url,
            "SSL_CERT_FILE": str(database.bundle),
            "AWS_CA_BUNDLE": str(database.bundle),
        }
        self.process = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL)

    def __enter__(self) -> "Function":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()
        self.server.shutdown()
        self.server.server_close()

    def invoke(self, event: Json, status: int) -> Json:
        self.events.put(event)
        answer = self.answers.get(timeout=30)
        assert answer.get("statusCode") == status, answer
        text = answer["body"]
        if answer.get("isBase64Encoded"):
            text = gzip.decompress(base64.b64decode(text))
        body: Json = json.loads(text)
        return body

    def cpu_ms(self) -> float:
        return cpu_seconds(self.process.pid) * 1000

    def peak_mb(self) -> float:
        return memory_mb(self.process.pid, "VmHWM")


def event(route: str, body: Json, **path_parameters: str) -> Json:
    """The route's sample event, with another body and path."""
    sample: Json = json.loads((ROOT / "events" / f"{route}.json").read_text())
    sample["pathParameters"] |= path_parameters
    return sample | {"body": json.dumps(body), "isBase64Encoded": False}
