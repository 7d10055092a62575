"""HTTP and WebSocket clients for loopback, cheap enough to share their cores with the server."""

import asyncio
import re
import time
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, cast

from msgspec import json

from bench.harness import Json

HOST = "127.0.0.1"
# What a connection that is refused, reset or closed halfway raises.
BROKEN = (OSError, asyncio.IncompleteReadError)
# The server closes a silent connection after 20 s. A request that crossed with that would fail.
LONGEST_IDLE_SECONDS = 15
# The server writes the names in lower case.
HEADER = re.compile(r"\n([^:]+): ([^\r]*)")
STATUS_DIGITS = slice(len("HTTP/1.1 "), len("HTTP/1.1 200"))

CONTINUATION_FRAME = 0x0
TEXT_FRAME = 0x1
CLOSE_FRAME = 0x8
PING_FRAME = 0x9
PONG_FRAME = 0xA


class Unexpected(Exception):
    """An answer that a client which keeps the rules should never get."""


@dataclass(slots=True)
class Answer:
    status: int
    headers: dict[str, str]
    body: bytes
    # The head and the body, as they were sent.
    size: int

    def text(self) -> bytes:
        is_compressed = self.headers.get("content-encoding") == "gzip"
        return zlib.decompress(self.body, wbits=31) if is_compressed else self.body

    def json(self) -> Any:
        return json.decode(self.text())


def request_head(method: str, path: str, headers: dict[str, str]) -> bytes:
    lines = "".join([f"{name}: {value}\r\n" for name, value in headers.items()])
    return f"{method} {path} HTTP/1.1\r\nhost: {HOST}\r\n{lines}\r\n".encode()


def request(
    method: str, path: str, body: Json | None = None, headers: dict[str, str] | None = None
) -> bytes:
    text = b"" if body is None else json.encode(body)
    return request_head(method, path, {**(headers or {}), "content-length": str(len(text))}) + text


SOCKET_HANDSHAKE = request_head(
    "GET",
    "/ws",
    {
        "connection": "Upgrade",
        "upgrade": "websocket",
        "sec-websocket-version": "13",
        "sec-websocket-key": "AAAAAAAAAAAAAAAAAAAAAA==",
    },
)


def parse_answer(received: bytes) -> Answer | None:
    """The answer at the start of these bytes, or None if only a part of it has come."""
    head_end = received.find(b"\r\n\r\n")
    if head_end < 0:
        return None
    head = received[:head_end].decode()
    headers = dict(HEADER.findall(head))
    start = head_end + 4
    if headers.get("transfer-encoding") == "chunked":
        body = join_chunks(received, start)
    else:
        end = start + int(headers.get("content-length", 0))
        body = received[start:end] if end <= len(received) else None
    if body is None:
        return None
    return Answer(int(head[STATUS_DIGITS]), headers, body, start + len(body))


def join_chunks(received: bytes, start: int) -> bytes | None:
    chunks: list[bytes] = []
    while (line_end := received.find(b"\r\n", start)) >= 0:
        length = int(received[start:line_end], 16)
        end = line_end + 2 + length
        start = end + 2
        if length == 0 and start <= len(received):
            return b"".join(chunks)
        chunks.append(received[end - length : end])
    return None


async def read_answer(reader: asyncio.StreamReader) -> Answer:
    """For a caller that breaks the rules, and so writes to a stream of its own."""
    received = b""
    while (answer := parse_answer(received)) is None:
        more = await reader.read(2**20)
        if not more:
            raise ConnectionResetError("the server closed the connection")
        received += more
    return answer


class Connection(asyncio.Protocol):
    """It carries one request at a time. A protocol takes far less CPU than a stream would."""

    transport: asyncio.Transport

    def __init__(self) -> None:
        self.received = b""
        self.answer: asyncio.Future[Answer] | None = None
        self.answered_at = 0.0

    async def connect(self, port: int) -> None:
        await asyncio.get_running_loop().create_connection(lambda: self, HOST, port)

    async def send_request(self, message: bytes) -> Answer:
        if self.transport.is_closing():
            raise ConnectionResetError("the server closed the connection")
        self.answer = asyncio.Future()
        try:
            self.transport.write(message)
            return await self.answer
        except BaseException:
            self.transport.abort()
            raise
        finally:
            self.answer = None

    def is_usable(self) -> bool:
        is_recent = time.monotonic() < self.answered_at + LONGEST_IDLE_SECONDS
        return is_recent and not self.transport.is_closing()

    def close(self) -> None:
        self.transport.close()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)

    def data_received(self, data: bytes) -> None:
        self.received += data
        if self.answer and not self.answer.done() and (answer := parse_answer(self.received)):
            self.received = b""
            self.answered_at = time.monotonic()
            self.answer.set_result(answer)

    def connection_lost(self, _: Exception | None) -> None:
        if self.answer and not self.answer.done():
            self.answer.set_exception(ConnectionResetError("the server closed the connection"))


class Http:
    """One caller's connections. As in a browser, a request opens another if none is free."""

    def __init__(self, port: int) -> None:
        self.port = port
        self.free: list[Connection] = []

    async def send(self, message: bytes) -> Answer:
        while self.free and not self.free[-1].is_usable():
            self.free.pop().close()
        if self.free:
            connection = self.free.pop()
        else:
            connection = Connection()
            await connection.connect(self.port)
        answer = await connection.send_request(message)
        if answer.headers.get("connection") == "close":
            connection.close()
        else:
            self.free.append(connection)
        return answer

    async def call(self, method: str, path: str, body: Json | None = None, token: str = "") -> Any:
        """For setting things up: it waits out a busy server, and any other refusal is an error."""
        headers = {"authorization": f"Bearer {token}"} if token else {}
        message = request(method, path, body, headers)
        for _ in range(30):
            answer = await self.send(message)
            if answer.status != 503:
                break
            await asyncio.sleep(1)
        assert answer.status < 300, (method, path, answer)
        return answer.json() if answer.body else None

    def close(self) -> None:
        while self.free:
            self.free.pop().close()


def frame(kind: int, payload: bytes, is_final: bool = True) -> bytes:
    if len(payload) < 126:
        length = bytes([0x80 | len(payload)])
    else:
        length = b"\xfe" + len(payload).to_bytes(2, "big")
    first = 0x80 | kind if is_final else kind
    # A mask of zeros leaves the payload as it is.
    return bytes([first]) + length + bytes(4) + payload


class Socket(Connection):
    """A WebSocket. It hands each text to `take_text`, and the server sends each in one frame."""

    def __init__(self) -> None:
        super().__init__()
        self.take_text: Callable[[bytes], None] | None = None
        # Its result is why: the connection broke, or `take_text` raised.
        self.ended: asyncio.Future[Exception] = asyncio.Future()

    @staticmethod
    async def open(port: int) -> "Socket":
        socket = Socket()
        await socket.connect(port)
        answer = await socket.send_request(SOCKET_HANDSHAKE)
        if answer.status != 101:
            socket.close()
            raise ConnectionRefusedError(f"the socket was refused with {answer.status}")
        return socket

    def send(self, message: Json) -> None:
        self.send_frame(TEXT_FRAME, json.encode(message))

    def send_frame(self, kind: int, payload: bytes) -> None:
        if not self.transport.is_closing():
            self.transport.write(frame(kind, payload))

    def data_received(self, data: bytes) -> None:
        if self.answer:
            super().data_received(data)
            return
        try:
            self.received = self.take_frames(self.received + data)
        except Exception as error:
            self.end(error)

    def take_frames(self, received: bytes) -> bytes:
        """Gives what is left after the whole frames."""
        while len(received) >= 2:
            length = received[1]
            start = 2
            if length >= 126:
                start = 4 if length == 126 else 10
                length = int.from_bytes(received[2:start], "big")
            end = start + length
            if len(received) < end:
                break
            kind = received[0] & 0x0F
            if kind == TEXT_FRAME and self.take_text:
                self.take_text(received[start:end])
            elif kind == PING_FRAME:
                self.send_frame(PONG_FRAME, received[start:end])
            elif kind == CLOSE_FRAME:
                self.close()
            received = received[end:]
        return received

    def connection_lost(self, error: Exception | None) -> None:
        super().connection_lost(error)
        self.end(ConnectionResetError("the server closed the socket"))

    def end(self, cause: Exception) -> None:
        self.close()
        if not self.ended.done():
            self.ended.set_result(cause)
