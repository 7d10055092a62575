"""How a key follows the feed or a room. It has no socket, so it asks again and again."""

from collections import deque
from collections.abc import Callable

from minefield._errors import Unavailable
from minefield._models.operator import Event, EventPage
from minefield._models.rooms import RoomView
from minefield._transport.backoff import Backoff, jittered
from minefield._transport.requests import Operation, Pause, T

_FIRST_RETRY = 0.5


class FeedReader:
    """A place in the feed. It stays where it is when a fetch fails or is cancelled."""

    def __init__(
        self, get_page: Callable[[str | None], Operation[EventPage]], after: str | None, gap: float
    ) -> None:
        self.cursor = after
        self._get_page = get_page
        self._gap = gap
        self._next = after
        self._unread: deque[Event] = deque()

    def next_entry(self) -> Operation[Event]:
        while not self._unread:
            yield from self._read_page()
        event = self._unread.popleft()
        self.cursor = event.id if self._unread else self._next
        return event

    def _read_page(self) -> Operation[None]:
        after = self._next
        page = yield from _until_answered(lambda: self._get_page(after))
        # Another task may have fetched this page meanwhile.
        if self._next != after:
            return
        self._unread.extend(page.events)
        self._next = page.next
        if not page.events:
            self.cursor = page.next
            yield Pause(self._gap)


class RoomPoller:
    """Gives each version of a room that it sees, once."""

    def __init__(self, get_view: Callable[[], Operation[RoomView]], gap: float) -> None:
        self._get_view = get_view
        self._gap = gap
        self._version = 0

    def next_entry(self) -> Operation[RoomView]:
        while True:
            if self._version:
                yield Pause(self._gap)
            view = yield from _until_answered(self._get_view)
            if view.version > self._version:
                self._version = view.version
                return view


def _until_answered(ask: Callable[[], Operation[T]]) -> Operation[T]:
    """Outlasts every failure that may pass. Any other, such as a revoked key, is raised."""
    backoff = Backoff(_FIRST_RETRY)
    while True:
        try:
            return (yield from ask())
        except Unavailable as error:
            yield Pause(max(backoff.next_wait(), jittered(error.retry_after)))
