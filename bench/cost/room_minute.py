"""What a minute in a full room uses, as `python -m bench.load.rooms --save` has counted it."""

import json
from pathlib import Path

from bench.cost.prices import Amounts
from bench.cost.template import read_throttles
from bench.cost.typical_bill import billed_usage
from bench.harness import Json

ROOM_MINUTE_FILE = Path(__file__).with_name("room_minute.json")


def read_saved() -> dict[str, Json]:
    """By the game's name."""
    saved: dict[str, Json] = json.loads(ROOM_MINUTE_FILE.read_text())
    return saved


def save(game: str, counted: Json) -> None:
    saved = read_saved() | {game: counted}
    ROOM_MINUTE_FILE.write_text(json.dumps(saved, indent=2, sort_keys=True) + "\n")


def billed(counted: Json) -> Amounts:
    return billed_usage(counted["totals"], counted["invocations"], read_throttles().routes)
