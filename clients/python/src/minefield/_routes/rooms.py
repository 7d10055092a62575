from collections.abc import Iterable
from datetime import datetime
from typing import Literal

from minefield._models.generated import CreatedRoom, ListedRoom
from minefield._models.parse import Json
from minefield._models.rooms import RoomBot, RoomGame, RoomView, Size, parse_view
from minefield._routes.base import (
    AnyPlayer,
    BaseRoutes,
    Order,
    given,
    ids_of,
    path_segment,
    query_of,
    time_text,
)
from minefield._transport.pages import Pages, Source
from minefield._transport.polling import RoomPoller
from minefield._transport.requests import Operation, read, read_json


class RoomRoutes(BaseRoutes):
    def create_room(
        self,
        game: RoomGame,
        mode: Literal["private", "solo"] = "private",
        *,
        setup: Json | None = None,
        size: Size | None = None,
        bots: Iterable[RoomBot] = (),
        players: Iterable[AnyPlayer] | None = None,
        first_to: int | None = None,
        show_by: datetime | None = None,
        idempotency_key: str | None = None,
    ) -> Operation[str]:
        """Returns the room's id, for `join`.

        With `players` it is a match, whose seats are kept for them. It ends after `first_to` wins,
        and whoever has not come by `show_by` loses.
        """
        body = given(
            game=game,
            mode=mode,
            setup=setup,
            size=size,
            bots=list(bots) or None,
            players=ids_of(players),
            first_to=first_to,
            show_by=time_text(show_by),
        )
        response = yield from self._post_with_key("/rooms", body, idempotency_key)
        return read(CreatedRoom, response).room

    def list_rooms(
        self, *, order: Order = "newest", page_size: int | None = None
    ) -> Pages[ListedRoom]:
        """The matches that the player made or has a kept seat in. A key gets all that keys made."""
        query = query_of(order=order, limit=page_size)
        return Pages(self._get, f"/rooms?{query}", ListedRoom)

    def get_room(self, room: str, *, watch: bool = False) -> Operation[RoomView]:
        """With `watch`, a watcher's view, in any phase."""
        query = "?watch=true" if watch else ""
        response = yield from self._send("GET", f"/rooms/{path_segment(room)}{query}")
        return parse_view(read_json(response), response.status_code)

    def poll_room(self, room: str, *, every: float = 1.0) -> Source[RoomView]:
        """A watcher's view whenever the room has changed, for as long as you iterate.

        It asks `every` so many seconds, which also records the room's deadlines.
        """
        return RoomPoller(lambda: self.get_room(room, watch=True), every)

    def send_message(self, /, action: str, **fields: object) -> Operation[RoomView]:
        """One message over HTTPS. `join` and `queue` are the easier way to play."""
        body = {"action": action, **fields}
        response = yield from self._send("POST", "/rooms/messages", body, repeatable=True)
        return parse_view(read_json(response), response.status_code)
