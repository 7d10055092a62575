"""Plays one round of Chase: walks to the nearest cell that /analysis is sure of, and acts on it."""

import argparse
import re
from collections import deque

from minefield import DIRECTIONS, Client, Direction, RoomView, Seat

Cell = tuple[int, int]


def reachable(board: list[str], start: Cell) -> dict[Cell, list[Direction]]:
    """The covered cells that can be walked up to, the nearest first, each with its way."""
    ways: dict[Cell, list[Direction]] = {start: []}
    edge = deque([start])
    while edge:
        here = edge.popleft()
        for direction, (down, right) in DIRECTIONS.items():
            row = here[0] + down
            column = here[1] + right
            cell = (row, column)
            on_board = 0 <= row < len(board) and 0 <= column < len(board[0])
            if on_board and cell not in ways:
                ways[cell] = [*ways[here], direction]
                if board[row][column] not in ".abcd":
                    edge.append(cell)
    return {cell: way for cell, way in ways.items() if way and board[cell[0]][cell[1]] == "."}


def act(client: Client, seat: Seat, board: list[str], mines: int, here: Cell) -> bool:
    """Lines up the way to one covered cell, and the act on it. False if none can be reached."""
    position = [re.sub("[a-dA-D]", ".", row) for row in board]
    chances = client.analyze_position(position, mines).probabilities
    ways = reachable(board, here)
    options = [(chances[row][column] or 0, way) for (row, column), way in ways.items()]
    if not options:
        return False
    certain = [(chance, way) for chance, way in options if chance in (0, 1)]
    # Where nothing is certain, it risks a step on the safest cell.
    chance, way = certain[0] if certain else min(options, key=lambda option: option[0])
    for direction in way[:-1]:
        seat.step(direction)
    if chance == 1:
        seat.flag_towards(way[-1])
    else:
        seat.step(way[-1])
    return True


def next_view(seat: Seat) -> RoomView:
    known = seat.view
    return seat.wait(lambda view: view != known)


def play(client: Client, seat: Seat) -> RoomView:
    view = seat.wait(lambda view: view.phase in ("playing", "finished"))
    while view.phase == "playing" and view.board and view.mines_total and view.me:
        here = seat.position
        can_act = view.me.alive and not view.me.frozen_until
        if here and can_act and act(client, seat, view.board, view.mines_total, here):
            view = seat.flush()
        else:
            view = next_view(seat)
    return view


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("room", nargs="?", help="without one, it queues")
    parser.add_argument("--url", default="http://127.0.0.1:3000")
    args = parser.parse_args()
    with Client(args.url) as client:
        client.create_player()
        with client.join(args.room) if args.room else client.queue("chase") as seat:
            print(play(client, seat))


if __name__ == "__main__":
    main()
