"""Lists, which the server gives a page at a time."""

from collections import deque
from collections.abc import Callable
from typing import Generic, Protocol, TypeVar

import httpx

from minefield._errors import MinefieldError
from minefield._models.parse import parse
from minefield._transport.requests import Operation, not_minefield, read_json

Entry = TypeVar("Entry")
Entry_co = TypeVar("Entry_co", covariant=True)
_MAX_PAGES = 100_000


class Source(Protocol[Entry_co]):
    """What a client turns into an iterator."""

    def next_entry(self) -> Operation[Entry_co | None]:
        """Returns None at the end."""


class Pages(Generic[Entry]):
    """A place in a list. It stays where it is when a fetch fails or is cancelled."""

    def __init__(
        self,
        get: Callable[[str], Operation[httpx.Response]],
        path: str,
        model: type[Entry],
        field: str | None = None,
    ) -> None:
        """`field` names the list in a page that is an object."""
        self._field = field
        self._get = get
        self._model = model
        self._next_path: str | None = path
        self._entries: deque[object] = deque()
        self._pages_fetched = 0

    def next_entry(self) -> Operation[Entry | None]:
        """Returns None at the end. A page is fetched when the one before is used up."""
        while not self._entries:
            path = self._next_path
            if path is None:
                return None
            # Anything but a path would take the token to another host.
            leads_elsewhere = not path.startswith("/") or path.startswith("//")
            if leads_elsewhere or self._pages_fetched >= _MAX_PAGES:
                message = "the list's links lead elsewhere, or never end"
                raise MinefieldError(200, "bad_response", message)
            response = yield from self._get(path)
            # Another task may have fetched this page meanwhile.
            if self._next_path == path:
                self._entries.extend(self._entries_of(response))
                self._next_path = response.links.get("next", {}).get("url")
                self._pages_fetched += 1
        return parse(self._model, self._entries.popleft(), 200)

    def _entries_of(self, response: httpx.Response) -> list[object]:
        page = read_json(response)
        entries = page.get(self._field) if isinstance(page, dict) else page
        if not isinstance(entries, list):
            raise not_minefield(response)
        return entries
