"""What a key is shown. `repr` leaves the secrets out, so that they get into no log."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from minefield._models import generated
from minefield._models.parse import Json, parse, parse_with


@dataclass(frozen=True, kw_only=True)
class CreatedSignIn(generated.CreatedSignIn):
    code: str = field(repr=False)
    """Whoever has it can become the player. It works once."""


@dataclass(frozen=True, kw_only=True)
class SiteSettings(generated.SiteSettings):
    webhook_secret: str | None = field(default=None, repr=False)
    """Only in the answer to a change that sets `webhook_url`."""


@dataclass(frozen=True, kw_only=True)
class UnknownEvent:
    """An event of a type that a newer server has added."""

    id: str
    type: str
    at: datetime
    data: dict[str, Any]


Event = generated.Event | UnknownEvent

_EVENT_MODELS: dict[str, type[Event]] = {
    "game.finished": generated.GameFinishedEvent,
    "round.started": generated.RoundStartedEvent,
    "round.finished": generated.RoundFinishedEvent,
    "match.finished": generated.MatchFinishedEvent,
    "report.created": generated.ReportCreatedEvent,
    "result.held": generated.ResultHeldEvent,
    "operator.acted": generated.OperatorActedEvent,
}


@dataclass(frozen=True, kw_only=True)
class EventPage(generated.EventPage):
    events: list[Event]  # type: ignore[assignment]


def parse_event(data: Json) -> Event:
    """Reads an event's JSON, such as the body of a post to the webhook."""
    kind = str(data.get("type")) if isinstance(data, dict) else ""
    return parse(_EVENT_MODELS.get(kind, UnknownEvent), data)


parse_with(Event, parse_event)
