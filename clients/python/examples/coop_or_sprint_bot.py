"""Plays one round of Co-op or Sprint by asking /analysis. Without a room, it queues for Sprint."""

import argparse
import random
import re

from minefield import Client, RoomView, Seat, SprintPlayer

CELLS_AT_ONCE = 8


def certain_cells(client: Client, view: RoomView) -> dict[tuple[int, int], bool]:
    """Whether each cell that is certain has a mine. A flag is only an opinion, so none counts."""
    position = [re.sub("[a-hA-H]", ".", row) for row in view.board]
    chances = client.analyze_position(position, view.mines_total).probabilities
    return {
        (row, column): chance == 1
        for row, line in enumerate(chances)
        for column, chance in enumerate(line)
        if chance in (0, 1)
    }


def act(client: Client, seat: Seat) -> None:
    board = seat.view.board
    to_do = [
        (row, column, is_mine)
        for (row, column), is_mine in certain_cells(client, seat.view).items()
        if board[row][column] == "." or (board[row][column].islower() and not is_mine)
    ]
    if not to_do:
        raise RuntimeError("the board needs no guess, but /analysis is sure of no cell")
    # At random, so that friends seldom take the same cells.
    for row, column, is_mine in random.sample(to_do, min(len(to_do), CELLS_AT_ONCE)):
        if is_mine:
            seat.flag(row, column)
            continue
        if board[row][column] != ".":
            seat.unflag(row, column)
        seat.reveal(row, column)


def has_finished(view: RoomView) -> bool:
    return isinstance(view.me, SprintPlayer) and view.me.finished_ms is not None


def play(client: Client, seat: Seat) -> RoomView:
    view = seat.wait(lambda view: view.phase in ("playing", "finished"))
    while view.phase == "playing" and not has_finished(view):
        act(client, seat)
        view = seat.flush()
    return seat.wait(lambda view: view.phase != "playing")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("room", nargs="?", help="someone else must start its round")
    parser.add_argument("--url", default="http://127.0.0.1:3000")
    args = parser.parse_args()
    with Client(args.url) as client:
        client.create_player()
        with client.join(args.room) if args.room else client.queue("sprint") as seat:
            print(play(client, seat))


if __name__ == "__main__":
    main()
