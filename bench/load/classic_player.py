"""A person who plays a game of Minesweeper, with numbered moves as the web client sends them."""

import math
import re
import time

import orjson

from bench.harness import Json
from bench.harness.clients import Http, Unexpected
from bench.load.deduce import COVERED, Finding, covered_cells, deduce
from bench.load.visitor import Visitor, resumed, sleep_until

SECONDS_A_CLICK = 0.8
# A flag goes with the next reveal, or after this long.
FLAG_DELAY = 1.0
NULL_AS_COVERED = bytes.maketrans(b"n", COVERED.encode())


def board_text(game: Json, flags: list[Finding]) -> str:
    """The board of a game in play, with flags that the server has not seen yet."""
    # Taking the punctuation out of the counts' JSON is far quicker than a loop over the cells.
    counts = orjson.dumps(game["counts"]).translate(NULL_AS_COVERED, b"[],ul")
    symbols = bytearray(counts)
    squares = "".join(map("".join, game["board"]))
    for flagged in re.finditer("X", squares):
        symbols[flagged.start()] = ord("X")
    for flag in flags:
        symbols[flag.cell] = ord("X")
    return symbols.decode()


class ClassicPlayer:
    """Clicks fall due at a person's pace whatever the server does. Late ones go together."""

    def __init__(self, visitor: Visitor, game: Json, hint_share: float) -> None:
        self.visitor = visitor
        self.token = visitor.token
        self.game = game
        self.path = f"/users/{visitor.player}/games/{game['id']}"
        self.columns: int = game["settings"]["columns"]
        # The share of the times that they are stuck in which they ask for a hint.
        self.hint_share = hint_share
        self.planned: list[Finding] = []
        self.unsent: list[Finding] = []
        self.acknowledged: list[Finding] = []
        self.last_batch = 0
        self.click_at = time.monotonic()

    async def play(self) -> Json:
        """Gives the finished game."""
        self.visitor.record.checks.append(self.is_kept)
        flags_due = math.inf
        while self.game["state"] in ("new", "ongoing"):
            await sleep_until(min(self.click_at, flags_due))
            due: list[float] = []
            while self.click_at <= time.monotonic():
                click = await self.next_click()
                if click is None:
                    flags_due = min(flags_due, self.click_at)
                    break
                self.unsent.append(click)
                if click.is_mine:
                    flags_due = min(flags_due, self.click_at + FLAG_DELAY)
                else:
                    due.append(self.click_at)
                self.click_at += self.visitor.gap(SECONDS_A_CLICK)
            if due or flags_due <= time.monotonic():
                await self.send(due or [flags_due])
                flags_due = math.inf
        return self.game

    async def next_click(self) -> Finding | None:
        """None if they must first see what their last clicks did."""
        while self.planned:
            click = self.planned.pop()
            if self.square(self.game, click) == "e":
                return click
        if any(not click.is_mine for click in self.unsent):
            return None
        self.click_at = resumed(self.click_at)
        board = board_text(self.game, self.unsent)
        self.planned = deduce(board, self.columns)
        if self.planned:
            return self.planned.pop()
        if self.game["state"] == "ongoing" and self.visitor.chance(self.hint_share):
            hint = (await self.visitor.ask("POST", f"{self.path}/hint"))["hint"]
            return Finding(hint["row"] * self.columns + hint["column"], is_mine=False)
        return Finding(self.visitor.rng.choice(covered_cells(board)), is_mine=False)

    async def send(self, due: list[float]) -> None:
        waits = [self.visitor.begin_wait("move", at) for at in due]
        moves = []
        for click in self.unsent:
            row, column = divmod(click.cell, self.columns)
            action: Json = {"action": "mark", "flagged": True}
            if not click.is_mine:
                action = {"action": "reveal"}
            moves.append({**action, "row": row, "column": column, "ago_ms": 0})
        batch = {"client": "launch", "seq": len(self.acknowledged) + 1, "moves": moves}
        game = await self.visitor.deliver("PUT", f"{self.path}/actions/batch", batch)
        for wait in waits:
            wait.end()
        if game["ack"] != len(self.acknowledged) + len(moves):
            raise Unexpected("an ack that is not the last move's number")
        self.game = game
        self.acknowledged += self.unsent
        self.last_batch = len(moves)
        self.unsent = []

    def square(self, game: Json, click: Finding) -> str:
        row, column = divmod(click.cell, self.columns)
        square: str = game["board"][row][column]
        return square

    async def is_kept(self, http: Http) -> bool:
        stored = await http.call("GET", self.path, token=self.token)
        clicks = self.acknowledged
        if self.game["state"] in ("won", "lost"):
            if stored["board"] != self.game["board"]:
                return False
            # Those after the end of a game are acknowledged, and do nothing.
            clicks = clicks[: -self.last_batch]
        shown = all(self.square(stored, click) == "EX"[click.is_mine] for click in clicks)
        return shown and stored["version"] >= self.game["version"]
