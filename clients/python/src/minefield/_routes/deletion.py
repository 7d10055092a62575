"""Deleting a player, which takes several requests and ends the token that asks for it."""

from collections.abc import Callable

import httpx

from minefield._errors import MinefieldError, OutcomeUnknown, Refused
from minefield._routes.identity import Identity
from minefield._transport.requests import (
    Operation,
    Pause,
    Request,
    authorization,
    retry_after,
    send_with_retries,
    with_kind,
)

# Each deletes up to 1,000 items.
_MAX_REQUESTS = 200


def delete_player(identity: Identity, retries: int) -> Operation[None]:
    begun = identity.deletion_begun
    if not begun:
        # A token that was signed out before would get the same 401 as one whose player is now gone.
        identity.deletion_begun = yield from _is_signed_in(identity, retries)

    def note_begun() -> None:
        nonlocal begun
        begun = identity.deletion_begun = True

    try:
        is_done = yield from _repeat(lambda: _send("DELETE", identity, retries), note_begun)
    except MinefieldError as error:
        if not begun and not isinstance(error, OutcomeUnknown):
            identity.deletion_begun = False
            raise
        if identity.deletion_begun and error.code == "unauthorized":
            return
        raise with_kind(error, OutcomeUnknown) from error.__cause__
    if not is_done:
        raise _unfinished()


def remove_player(send: Callable[[], Operation[httpx.Response]]) -> Operation[None]:
    """The same with a key, which outlives the player, and then finds nobody."""
    begun = False

    def note_begun() -> None:
        nonlocal begun
        begun = True

    try:
        is_done = yield from _repeat(send, note_begun)
    except MinefieldError as error:
        if not begun and not isinstance(error, OutcomeUnknown):
            raise
        if error.code == "not_found":
            return
        raise with_kind(error, OutcomeUnknown) from error.__cause__
    if not is_done:
        raise _unfinished()


def _repeat(
    send: Callable[[], Operation[httpx.Response]], on_answer: Callable[[], None]
) -> Operation[bool]:
    """Asks again while more is left. Tells whether the deletion is complete."""
    for _ in range(_MAX_REQUESTS):
        response = yield from send()
        on_answer()
        if response.status_code == httpx.codes.NO_CONTENT:
            return True
        if seconds := retry_after(response):
            yield Pause(seconds)
    return False


def _unfinished() -> OutcomeUnknown:
    message = "the deletion has begun, but more is left; ask for it again"
    return OutcomeUnknown(httpx.codes.ACCEPTED, "outcome_unknown", message)


def _is_signed_in(identity: Identity, retries: int) -> Operation[bool]:
    try:
        yield from _send("GET", identity, retries)
    except Refused as error:
        if error.code != "unauthorized":
            raise
        return False
    return True


def _send(method: str, identity: Identity, retries: int) -> Operation[httpx.Response]:
    request = Request(method, "/players/me", headers=authorization(identity.token))
    return send_with_retries(lambda: request, retries, repeatable=True)
