from collections.abc import Iterable
from datetime import datetime
from typing import Literal

from minefield._models.generated import Challenge, LeaderboardEntry, Match, Period, Profile
from minefield._models.minesweeper import Preset
from minefield._models.results import Leaderboard
from minefield._routes.base import (
    AnyPlayer,
    BaseRoutes,
    Order,
    given,
    id_of,
    ids_of,
    path_segment,
    query_of,
    time_text,
)
from minefield._transport.pages import Pages
from minefield._transport.requests import Operation, read


class ResultRoutes(BaseRoutes):
    def get_leaderboard(
        self,
        board: Challenge | str,
        *,
        period: Period = "all",
        limit: int | None = None,
        around: Literal["me"] | None = None,
    ) -> Operation[Leaderboard]:
        """The top of a board, or the player's neighbours, with the player's own entry.

        `board` is a preset, also with "-no-guess"; a rated game's name; a challenge, or "daily".
        """
        query = query_of(period=period, limit=limit, around=around)
        return self._get_model(Leaderboard, f"{_leaderboard_path(board)}?{query}")

    def list_leaderboard(
        self, board: Challenge | str, *, period: Period = "all", page_size: int | None = None
    ) -> Pages[LeaderboardEntry]:
        """All of a board's entries, the best first. Pages are fetched as they are needed."""
        query = query_of(period=period, limit=page_size)
        return Pages(self._get, f"{_leaderboard_path(board)}?{query}", LeaderboardEntry, "entries")

    def get_profile(self, player: AnyPlayer) -> Operation[Profile]:
        return self._get_model(Profile, f"/profiles/{path_segment(id_of(player))}")

    def list_matches(
        self, *, order: Order = "oldest", page_size: int | None = None
    ) -> Pages[Match]:
        """The player's finished rounds of every room game, by default the oldest first."""
        query = query_of(order=order, limit=page_size)
        return Pages(self._get, f"/players/me/matches?{query}", Match)

    def create_challenge(
        self,
        preset: Preset,
        *,
        hours: int | None = None,
        same_board: bool | None = None,
        title: str | None = None,
        opens_at: datetime | None = None,
        closes_at: datetime | None = None,
        boards: int | None = None,
        entrants: Iterable[AnyPlayer] | None = None,
        idempotency_key: str | None = None,
    ) -> Operation[Challenge]:
        """It is open for 24 `hours` by default, and `create_game` gives an attempt.

        Each entrant gets a board of their own, of the same difficulty, unless `same_board` is true.
        With `entrants`, nobody else may enter.
        """
        body = given(
            preset=preset,
            hours=hours,
            same_board=same_board,
            title=title,
            opens_at=time_text(opens_at),
            closes_at=time_text(closes_at),
            boards=boards,
            entrants=ids_of(entrants),
        )
        response = yield from self._post_with_key("/challenges", body, idempotency_key)
        return read(Challenge, response)

    def get_challenge(self, challenge: Challenge | str) -> Operation[Challenge]:
        """The id "daily" stands for today's."""
        return self._get_model(Challenge, _challenge_path(challenge))

    def list_challenges(
        self, *, order: Order = "oldest", page_size: int | None = None
    ) -> Pages[Challenge]:
        """Those that the player made, is named in, or entered. A key gets all that keys made."""
        query = query_of(order=order, limit=page_size)
        return Pages(self._get, f"/challenges?{query}", Challenge)

    def update_challenge(
        self,
        challenge: Challenge | str,
        *,
        title: str | None = None,
        opens_at: datetime | None = None,
        closes_at: datetime | None = None,
        entrants: Iterable[AnyPlayer] | Literal["anyone"] | None = None,
        closed: bool = False,
    ) -> Operation[Challenge]:
        """What is not given stays as it is. An empty `title` clears it, and `closed` closes now."""
        body = given(
            title=title,
            opens_at=time_text(opens_at),
            closes_at=time_text(closes_at),
            closed=closed or None,
        )
        if entrants is not None:
            body["entrants"] = None if entrants == "anyone" else ids_of(entrants)
        response = yield from self._send("PATCH", _challenge_path(challenge), body, repeatable=True)
        return read(Challenge, response)


def _challenge_path(challenge: Challenge | str) -> str:
    return f"/challenges/{path_segment(id_of(challenge))}"


def _leaderboard_path(board: Challenge | str) -> str:
    return f"/leaderboards/{path_segment(id_of(board))}"
