"""Requests, free of I/O: errors of every shape, and retries where they are safe."""

import json
import random
from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

import httpx

from minefield._errors import MinefieldError, OutcomeUnknown, Refused, Unavailable
from minefield._models.parse import Json, Model, parse

# What the gateway answers by itself has no code.
_GATEWAY_CODES = {403: "forbidden", 404: "not_found", 413: "too_large", 429: "throttled"}
_NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, httpx.PoolTimeout)
# Refusals that a request's own earlier copy can cause, or that may have begun since it was applied.
_SILENT_ON_EARLIER_COPY = {
    "version_mismatch",
    "game_over",
    "not_found",
    "unauthorized",
    "banned",
    "paused",
}
_LONGEST_JITTER = 10.0
_LONGEST_RETRY_AFTER = 60


@dataclass(frozen=True)
class Request:
    """The step of sending one request, once. Its outcome is an `Answer`."""

    method: str
    path: str
    body: Json | None = field(default=None, repr=False)
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)


@dataclass(frozen=True)
class Pause:
    """The step of letting time pass."""

    seconds: float


T = TypeVar("T")
Answer = httpx.Response | httpx.RequestError
Operation = Generator[Request | Pause, Any, T]


def send_with_retries(
    make_request: Callable[[], Request], retries: int, *, repeatable: bool
) -> Operation[httpx.Response]:
    """Returns a successful response, or raises a `MinefieldError`.

    A request is `repeatable` if applying it twice is the same as applying it once.
    """
    # Whether an attempt so far may have been applied.
    in_doubt = False
    attempt = 0
    while True:
        request = make_request()
        writes = request.method != "GET"
        answer: Answer = yield request
        if isinstance(answer, httpx.Response) and _is_success(answer, request):
            return answer
        error = error_of(answer)
        if isinstance(error, Refused):
            if in_doubt and writes and error.code in _SILENT_ON_EARLIER_COPY:
                raise with_kind(error, OutcomeUnknown)
            raise error
        if isinstance(error, OutcomeUnknown):
            in_doubt = True
        if attempt >= retries or (in_doubt and not repeatable):
            raise with_kind(error, OutcomeUnknown if in_doubt and writes else Unavailable)
        yield _pause_after(answer, attempt)
        attempt += 1


def _pause_after(failure: Answer, attempt: int) -> Pause:
    jitter = random.uniform(0, 0.25 * 2 ** min(attempt, 6))
    return Pause(retry_after(failure) + min(jitter, _LONGEST_JITTER))


def authorization(token: str | None) -> dict[str, str]:
    return {} if token is None else {"Authorization": f"Bearer {token}"}


def read(model: type[Model], response: httpx.Response) -> Model:
    return parse(model, read_json(response), response.status_code)


def read_json(response: httpx.Response) -> Any:
    try:
        return response.json()
    except ValueError as cause:
        raise not_minefield(response) from cause


def not_minefield(response: httpx.Response) -> MinefieldError:
    message = f"{response.url.host} did not answer as expected; is it a Minefield server?"
    return MinefieldError(response.status_code, "bad_response", message)


def error_of(answer: Answer) -> MinefieldError:
    """What an unsuccessful attempt means by itself, whatever came before it."""
    if isinstance(answer, httpx.RequestError):
        return _network_error(answer)
    fields = _fields(answer)
    status = answer.status_code
    code = str(fields.get("code") or _GATEWAY_CODES.get(status, "gateway_error"))
    message = str(fields.get("message") or fields.get("error") or answer.reason_phrase)
    kind = _kind_of(status, code, fields.get("reason"))
    error = kind(status, code, message, fields.get("reason"), fields.get("params"))
    error.retry_after = retry_after(answer)
    return error


def _kind_of(status: int, code: str, reason: object) -> type[MinefieldError]:
    # A fault in a game's rules stores nothing, and comes back with the same message.
    if reason == "game_error":
        return Refused
    # A pause lasts until the operator ends it, so it is for the caller to ask again.
    if code == "paused":
        return Refused
    if status == 429 or code == "busy":
        return Unavailable
    return OutcomeUnknown if status >= 500 else Refused


def is_foreign(failure: Answer) -> bool:
    """Whether something other than the API said so, such as a gateway or a captive portal."""
    return isinstance(failure, httpx.RequestError) or "code" not in _fields(failure)


def retry_after(answer: Answer) -> int:
    """The seconds that the server asked to be left alone for, or 0."""
    if isinstance(answer, httpx.RequestError):
        return 0
    seconds = answer.headers.get("Retry-After", "")
    if not seconds.isdecimal():
        return 0
    return int(min(float(seconds), _LONGEST_RETRY_AFTER))


def _fields(response: httpx.Response) -> Json:
    try:
        body = json.loads(response.content)
    except ValueError:
        return {}
    return body if isinstance(body, dict) else {}


def _is_success(response: httpx.Response, request: Request) -> bool:
    if response.status_code == httpx.codes.NOT_MODIFIED:
        return "If-None-Match" in request.headers
    return response.is_success


def _network_error(cause: httpx.RequestError) -> MinefieldError:
    code = "timeout" if isinstance(cause, httpx.TimeoutException) else "connection"
    kind = Unavailable if isinstance(cause, _NEVER_SENT) else OutcomeUnknown
    error = kind(None, code, str(cause) or type(cause).__name__)
    error.__cause__ = cause
    return error


def with_kind(error: MinefieldError, kind: type[MinefieldError]) -> MinefieldError:
    converted = kind(error.status, error.code, error.message, error.reason, error.params)
    converted.retry_after = error.retry_after
    converted.__cause__ = error.__cause__
    return converted
