"""The clients that hold an operator's key."""

import httpx

from minefield._client.asynchronous import AsyncConnection, AsyncEntries, awaiting
from minefield._client.blocking import Connection, Entries, blocking
from minefield._models.operator import Event
from minefield._routes import Routes
from minefield._transport.http import AsyncHttp, Http
from minefield._transport.polling import FeedReader


class EventFeed(Entries[Event]):
    """The events in order, each once. A loop that is left can be begun again."""

    def __init__(self, http: Http, reader: FeedReader) -> None:
        super().__init__(http, reader)
        self._reader = reader

    @property
    def cursor(self) -> str | None:
        """The `after` with which another feed goes on from here."""
        return self._reader.cursor


class Operator(Connection):
    """One method for each route that a key can call, as far as its role allows."""

    def __init__(
        self,
        url: str = "http://127.0.0.1:3000",
        *,
        key: str,
        timeout: float = 30.0,
        retries: int = 3,
        transport: httpx.BaseTransport | None = None,
    ) -> None:
        super().__init__(Routes(key, None, retries), url, timeout, transport)

    get_key = blocking(Routes.get_key)
    create_sign_in = blocking(Routes.create_sign_in)
    find_players = blocking(Routes.find_players)
    create_player_code = blocking(Routes.create_player_code)
    remove_player = blocking(Routes.remove_player)

    get_settings = blocking(Routes.get_settings)
    update_settings = blocking(Routes.update_settings)
    list_events = blocking(Routes.list_events)
    list_audit = blocking(Routes.list_audit)
    get_status = blocking(Routes.get_status)

    get_queue = blocking(Routes.get_queue)
    dismiss_report = blocking(Routes.dismiss_report)
    inspect_replay = blocking(Routes.inspect_replay)
    ban_player = blocking(Routes.ban_player)
    unban_player = blocking(Routes.unban_player)
    set_player_name = blocking(Routes.set_player_name)
    list_player_results = blocking(Routes.list_player_results)
    approve_result = blocking(Routes.approve_result)
    strike_result = blocking(Routes.strike_result)
    unstrike_result = blocking(Routes.unstrike_result)
    strike_board = blocking(Routes.strike_board)
    end_room = blocking(Routes.end_room)

    def follow_events(self, after: str | None = None, *, every: float = 1.0) -> EventFeed:
        """Follows the feed for as long as you iterate, through any outage.

        `after` is as in `list_events`. With nothing new, it asks `every` so many seconds.
        """
        return EventFeed(self._http, FeedReader(self._routes.list_events, after, every))


class AsyncEventFeed(AsyncEntries[Event]):
    """`EventFeed` for `async for`."""

    def __init__(self, http: AsyncHttp, reader: FeedReader) -> None:
        super().__init__(http, reader)
        self._reader = reader

    @property
    def cursor(self) -> str | None:
        """The `after` with which another feed goes on from here."""
        return self._reader.cursor


class AsyncOperator(AsyncConnection):
    """`Operator` for asyncio: the same arguments and methods, awaited."""

    def __init__(
        self,
        url: str = "http://127.0.0.1:3000",
        *,
        key: str,
        timeout: float = 30.0,
        retries: int = 3,
        transport: httpx.AsyncBaseTransport | None = None,
    ) -> None:
        super().__init__(Routes(key, None, retries), url, timeout, transport)

    get_key = awaiting(Routes.get_key)
    create_sign_in = awaiting(Routes.create_sign_in)
    find_players = awaiting(Routes.find_players)
    create_player_code = awaiting(Routes.create_player_code)
    remove_player = awaiting(Routes.remove_player)

    get_settings = awaiting(Routes.get_settings)
    update_settings = awaiting(Routes.update_settings)
    list_events = awaiting(Routes.list_events)
    list_audit = awaiting(Routes.list_audit)
    get_status = awaiting(Routes.get_status)

    get_queue = awaiting(Routes.get_queue)
    dismiss_report = awaiting(Routes.dismiss_report)
    inspect_replay = awaiting(Routes.inspect_replay)
    ban_player = awaiting(Routes.ban_player)
    unban_player = awaiting(Routes.unban_player)
    set_player_name = awaiting(Routes.set_player_name)
    list_player_results = awaiting(Routes.list_player_results)
    approve_result = awaiting(Routes.approve_result)
    strike_result = awaiting(Routes.strike_result)
    unstrike_result = awaiting(Routes.unstrike_result)
    strike_board = awaiting(Routes.strike_board)
    end_room = awaiting(Routes.end_room)

    def follow_events(self, after: str | None = None, *, every: float = 1.0) -> AsyncEventFeed:
        """Follows the feed for as long as you iterate, through any outage.

        `after` is as in `list_events`. With nothing new, it asks `every` so many seconds.
        """
        return AsyncEventFeed(self._http, FeedReader(self._routes.list_events, after, every))
