"""A person who plays a game of Minesweeper, with numbered moves as the web client sends them."""

import math
import re
import time

from msgspec import Raw, Struct, json

from bench.harness import Json
from bench.harness.clients import Http, Unexpected
from bench.load.deduce import COVERED, Finding, covered_cells, deduce
from bench.load.visitor import Visitor, resumed, sleep_until

SECONDS_A_CLICK = 0.8
# A flag goes with the next reveal, or after this long.
FLAG_DELAY = 1.0
FLAG = re.compile("X")
NULL_AS_COVERED = bytes.maketrans(b"n", COVERED.encode())


class Game(Struct):
    """Its grids stay JSON, because taking the punctuation out is far quicker than making lists."""

    state: str
    version: int
    board: Raw
    counts: Raw
    ack: int | None = None

    def squares(self) -> str:
        """A letter for each cell, in reading order."""
        return bytes(self.board).translate(None, b'[],"').decode()

    def known_cells(self, unsent_flags: list[Finding]) -> str:
        """The board of a game in play, as `deduce` reads it."""
        symbols = bytearray(self.counts).translate(NULL_AS_COVERED, b"[],ul")
        for flagged in FLAG.finditer(self.squares()):
            symbols[flagged.start()] = ord("X")
        for flag in unsent_flags:
            symbols[flag.cell] = ord("X")
        return symbols.decode()


GAME_DECODER = json.Decoder(Game)


def as_game(answer: Json) -> Game:
    return GAME_DECODER.decode(json.encode(answer))


class ClassicPlayer:
    """Clicks fall due at a person's pace whatever the server does. Late ones go together."""

    def __init__(self, visitor: Visitor, game: Json, hint_share: float) -> None:
        self.visitor = visitor
        self.token = visitor.token
        self.game = as_game(game)
        self.path = f"/users/{visitor.player}/games/{game['id']}"
        self.columns: int = game["settings"]["columns"]
        # The share of the times that they are stuck in which they ask for a hint.
        self.hint_share = hint_share
        self.planned: list[Finding] = []
        self.unsent: list[Finding] = []
        self.acknowledged: list[Finding] = []
        self.last_batch = 0
        self.click_at = time.monotonic()

    async def play(self) -> str:
        """Gives the state in which the game ended."""
        self.visitor.record.checks.append(self.is_kept)
        flags_due = math.inf
        while self.game.state in ("new", "ongoing"):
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
        return self.game.state

    async def next_click(self) -> Finding | None:
        """None if they must first see what their last clicks did."""
        squares = self.game.squares() if self.planned else ""
        while self.planned:
            click = self.planned.pop()
            if squares[click.cell] == "e":
                return click
        if any(not click.is_mine for click in self.unsent):
            return None
        self.click_at = resumed(self.click_at)
        board = self.game.known_cells(self.unsent)
        self.planned = deduce(board, self.columns)
        if self.planned:
            return self.planned.pop()
        if self.game.state == "ongoing" and self.visitor.chance(self.hint_share):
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
        text = await self.visitor.deliver("PUT", f"{self.path}/actions/batch", batch)
        for wait in waits:
            wait.end()
        game = GAME_DECODER.decode(text)
        if game.ack != len(self.acknowledged) + len(moves):
            raise Unexpected("an ack that is not the last move's number")
        self.game = game
        self.acknowledged += self.unsent
        self.last_batch = len(moves)
        self.unsent = []

    async def is_kept(self, http: Http) -> bool:
        stored = as_game(await http.call("GET", self.path, token=self.token))
        squares = stored.squares()
        clicks = self.acknowledged
        if self.game.state in ("won", "lost"):
            if squares != self.game.squares():
                return False
            # Those after the end of a game are acknowledged, and do nothing.
            clicks = clicks[: -self.last_batch]
        shown = all(squares[click.cell] == "EX"[click.is_mine] for click in clicks)
        return shown and stored.version >= self.game.version
