"""What one number at a time proves, which is how most people play, and costs next to nothing.

A board is one text in reading order: a digit, `.` for a covered cell, or a letter for a known mine.
"""

import re
from functools import cache
from typing import NamedTuple

COVERED = "."
MINES = "*abcdABCDX"
# See `telling_numbers`. With these, every cell's code fits in a byte.
COVERED_WEIGHT = 20
MISSING_OFFSET = 9


def byte_table(values: dict[str, int]) -> bytes:
    return bytes(values.get(chr(byte), 0) for byte in range(256))


IS_COVERED = byte_table({COVERED: 1})
IS_MINE = byte_table(dict.fromkeys(MINES, 1))
IS_NUMBER = byte_table(dict.fromkeys("12345678", 0xFF))
OFFSET_NUMBER = bytes(MISSING_OFFSET + n for n in byte_table({str(n): n for n in range(1, 9)}))
# By a number's code: `s` if its covered neighbours are all safe, and `m` if they are all mines.
PROOFS = byte_table(
    {
        chr(covered * COVERED_WEIGHT + MISSING_OFFSET + missing): ord("m" if missing else "s")
        for covered in range(1, 9)
        for missing in (0, covered)
    }
)
PROOF = re.compile(b"[sm]")


class Finding(NamedTuple):
    cell: int
    is_mine: bool


@cache
def neighbours(rows: int, columns: int) -> list[list[int]]:
    return [
        [
            near_row * columns + near_column
            for near_row in range(max(row - 1, 0), min(row + 2, rows))
            for near_column in range(max(column - 1, 0), min(column + 2, columns))
            if (near_row, near_column) != (row, column)
        ]
        for row in range(rows)
        for column in range(columns)
    ]


@cache
def all_but_column(column: int, rows: int, columns: int) -> int:
    row = bytes(0 if other == column else 0xFF for other in range(columns))
    return int.from_bytes(row * rows, "little")


def telling_numbers(board: bytes, columns: int) -> bytes:
    """For each cell, its entry of `PROOFS`.

    A loop over the cells would be the crowd's largest cost. So each quantity is one long integer
    with a byte for each cell, and a shift by a byte or a row brings every cell's neighbour to it.
    """
    rows = len(board) // columns

    def layer(table: bytes) -> int:
        return int.from_bytes(board.translate(table), "little")

    def sum_around(cells: int) -> int:
        from_left = (cells << 8) & all_but_column(0, rows, columns)
        from_right = (cells >> 8) & all_but_column(columns - 1, rows, columns)
        in_row = from_left + cells + from_right
        return (in_row << 8 * columns) + in_row + (in_row >> 8 * columns)

    missing = layer(OFFSET_NUMBER) - sum_around(layer(IS_MINE))
    codes = sum_around(layer(IS_COVERED)) * COVERED_WEIGHT + missing
    return (codes & layer(IS_NUMBER)).to_bytes(len(board), "little").translate(PROOFS)


def deduce(board: str, columns: int) -> list[Finding]:
    around = neighbours(len(board) // columns, columns)
    is_mine: dict[int, bool] = {}
    for proof in PROOF.finditer(telling_numbers(board.encode(), columns)):
        are_mines = proof[0] == b"m"
        for cell in around[proof.start()]:
            if board[cell] == COVERED:
                is_mine[cell] = are_mines
    return list(map(Finding._make, is_mine.items()))


def covered_cells(board: str) -> list[int]:
    return [cell for cell, symbol in enumerate(board) if symbol == COVERED]
