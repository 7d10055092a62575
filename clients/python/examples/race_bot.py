"""Plays one round of Race by asking /analysis. Run it twice, or give it a room to join."""

import argparse
import re

from minefield import Client, RoomView, Seat


def play(client: Client, seat: Seat) -> RoomView:
    view = seat.wait(lambda view: view.phase in ("playing", "finished"))
    while view.phase == "playing" and view.board and view.mines_total:
        position = [re.sub("[a-dA-D]", ".", row) for row in view.board]
        chances = client.analyze_position(position, view.mines_total).probabilities
        covered = [
            (row, column)
            for row, text in enumerate(view.board)
            for column, symbol in enumerate(text)
            if symbol == "."
        ]
        # The board needs no guess, so there is always a certain mine or a safe cell.
        mines = [(row, column) for row, column in covered if chances[row][column] == 1]
        safe = [(row, column) for row, column in covered if chances[row][column] == 0]
        for row, column in mines:
            seat.flag(row, column)
        for row, column in safe[:4]:
            seat.reveal(row, column)
        view = seat.flush()
    return view


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("room", nargs="?", help="without one, it queues")
    parser.add_argument("--url", default="http://127.0.0.1:3000")
    args = parser.parse_args()
    with Client(args.url) as client:
        client.create_player()
        with client.join(args.room) if args.room else client.queue("race") as seat:
            print(play(client, seat))


if __name__ == "__main__":
    main()
