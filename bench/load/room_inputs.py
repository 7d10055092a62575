"""What a person does next in a Race or a Chase."""

import random
from collections import deque
from functools import cache

from bench.harness import Json
from bench.load.deduce import COVERED, Finding, covered_cells, deduce

DIRECTIONS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
# Of the guesses in a Chase, those made with a step and not with a flag.
RASH_SHARE = 0.1


def race_inputs(view: Json, rng: random.Random) -> list[Json]:
    board = "".join(view["board"])
    columns = len(view["board"][0])
    findings = deduce(board, columns) or [Finding(rng.choice(covered_cells(board)), is_mine=False)]
    return [
        {
            "do": "flag" if finding.is_mine else "reveal",
            "row": finding.cell // columns,
            "column": finding.cell % columns,
        }
        for finding in rng.sample(findings, min(len(findings), 4))
    ]


def chase_inputs(view: Json, rng: random.Random) -> list[Json]:
    """The way to the nearest cell that is proved, or else to the nearest that is covered."""
    rows = view["board"]
    columns = len(rows[0])
    board = "".join(rows)
    is_mine = dict(deduce(board, columns))
    me = next(player for player in view["players"] if player["seat"] == view["you"])
    # A vanished player does not see where they are, and presses a key all the same.
    aimless = [{"do": "step", "direction": "up", "from": [0, 0]}]
    if me["position"] is None:
        return aimless

    start = me["position"][0] * columns + me["position"][1]
    # For each cell that has been reached, the cell and the direction of the step onto it.
    came_by: dict[int, tuple[int, str] | None] = {start: None}

    def walk_and(actions: list[str], here: int, direction: str) -> list[Json]:
        acts = [(action, here, direction) for action in actions]
        while earlier := came_by[here]:
            here, direction = earlier
            acts.insert(0, ("step", here, direction))
        return [{"do": do, "direction": way, "from": divmod(at, columns)} for do, at, way in acts]

    exits = exits_of_cells(len(rows), columns)
    edge = deque([start])
    guess: list[Json] = []
    while edge and (is_mine or not guess):
        here = edge.popleft()
        for direction, cell in exits[here]:
            if cell in came_by:
                continue
            if cell in is_mine:
                return walk_and(["flag" if is_mine[cell] else "step"], here, direction)
            if board[cell] == COVERED:
                if not guess:
                    # A flag that is right blocks the step after it.
                    probe = ["step"] if rng.random() < RASH_SHARE else ["flag", "step"]
                    guess = walk_and(probe, here, direction)
            elif board[cell] not in "abcd":
                came_by[cell] = (here, direction)
                edge.append(cell)
    return guess or aimless


@cache
def exits_of_cells(rows: int, columns: int) -> list[list[tuple[str, int]]]:
    """For each cell, each direction that stays on the board, with the cell that it leads to."""
    return [
        [
            (direction, (row + down) * columns + column + right)
            for direction, (down, right) in DIRECTIONS.items()
            if 0 <= row + down < rows and 0 <= column + right < columns
        ]
        for row in range(rows)
        for column in range(columns)
    ]
