from dataclasses import dataclass, field

from minefield._models import generated
from minefield._models.generated import RoomPlayer, RoomResult
from minefield._models.parse import Json, keep_unknown_fields, parse

RoomBot = generated.RoomBot
RoomGame = generated.RoomGame
Size = generated.RoomSize


@dataclass(frozen=True, kw_only=True)
class RoomView(generated.RoomView):
    """A room as a seat or a watcher sees it. Times are ms since 1970.

    The game's own fields are attributes too, and are in `extra`.
    """

    id: generated.MessageId | None = field(default=None, compare=False)
    """The id of the message that this view answers."""

    @property
    def me(self) -> RoomPlayer | None:
        return next((player for player in self.players if player.seat == self.you), None)

    def __str__(self) -> str:
        names = ", ".join(player.name for player in self.players)
        lines = [f"{name}: {value}" for name, value in self.extra.items()]
        return "\n".join([*lines, f"{self.phase}: {names}"])


@dataclass(frozen=True, kw_only=True)
class RaceOrChasePlayer(RoomPlayer, generated.RaceOrChasePlayerFields):
    """A player of Race or Chase."""


@dataclass(frozen=True, kw_only=True)
class RaceOrChaseResult(RoomResult, generated.RaceOrChaseTotals):
    """The result of a round of Race or Chase."""


@dataclass(frozen=True, kw_only=True)
class RaceOrChaseView(RoomView, generated.RaceOrChaseFields):
    """A view of Race or Chase, whose fields are typed. It prints as a board."""

    # A list's type cannot be narrowed, since it could be changed. Nothing changes this one.
    players: list[RaceOrChasePlayer]  # type: ignore[assignment]
    result: RaceOrChaseResult | None
    last_result: RaceOrChaseResult | None

    def __str__(self) -> str:
        scores = ", ".join(f"{player.name} {player.score}" for player in self.players)
        return _draw(self.board, f"{self.phase}: {scores}")


@dataclass(frozen=True, kw_only=True)
class CoopPlayer(RoomPlayer, generated.CoopPlayerFields):
    """A player of Co-op."""


@dataclass(frozen=True, kw_only=True)
class CoopView(RoomView, generated.CoopFields):
    """A view of Co-op, whose fields are typed. It prints as a board."""

    players: list[CoopPlayer]  # type: ignore[assignment]

    def __str__(self) -> str:
        scores = ", ".join(f"{player.name} {player.score}" for player in self.players)
        return _draw(self.board, f"{self.phase}, lives {self.lives}: {scores}")


@dataclass(frozen=True, kw_only=True)
class SprintPlayer(RoomPlayer, generated.SprintPlayerFields):
    """A player of Sprint."""


@dataclass(frozen=True, kw_only=True)
class SprintResult(RoomResult, generated.SprintTotals):
    """The result of a round of Sprint."""


@dataclass(frozen=True, kw_only=True)
class SprintView(RoomView, generated.SprintFields):
    """A view of Sprint, whose fields are typed. It prints as a board."""

    players: list[SprintPlayer]  # type: ignore[assignment]
    result: SprintResult | None
    last_result: SprintResult | None

    def __str__(self) -> str:
        progress = ", ".join(f"{player.name} {player.progress}%" for player in self.players)
        return _draw(self.board, f"{self.phase}: {progress}")


_TYPED_VIEWS: dict[str, type[RoomView]] = {
    "race": RaceOrChaseView,
    "chase": RaceOrChaseView,
    "coop": CoopView,
    "sprint": SprintView,
}


def _draw(board: list[str] | None, caption: str) -> str:
    rows = [" ".join(row) for row in board or []]
    return "\n".join([*rows, caption])


def is_in_round(view: RoomView) -> bool:
    """Whether the player has a round to lose."""
    return view.phase in ("countdown", "playing") and view.me is not None and not view.me.gave_up


def waits_in_public(view: RoomView) -> bool:
    """Such a lobby may keep no seat for a connection that has gone, so the way back is to queue."""
    return view.mode == "public" and view.phase == "lobby"


def has_free_seat(view: RoomView) -> bool:
    """Whether one is free between rounds. In a round none comes free, even where newcomers join."""
    is_open = view.mode == "private" and view.phase in ("lobby", "finished")
    is_over = view.match is not None and view.match.over
    return is_open and not is_over and len(view.players) < view.seats


def parse_view(data: Json, status: int | None = None) -> RoomView:
    """Another game's `board` or `score` could be anything, so it is left as it came."""
    game = str(data.get("game")) if isinstance(data, dict) else ""
    return parse(_TYPED_VIEWS.get(game, RoomView), data, status)


keep_unknown_fields(RoomView, RoomPlayer, RoomResult)
keep_unknown_fields(RaceOrChaseView, RaceOrChasePlayer, RaceOrChaseResult)
keep_unknown_fields(CoopView, CoopPlayer)
keep_unknown_fields(SprintView, SprintPlayer, SprintResult)
