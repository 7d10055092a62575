"""The soak's Co-op and Sprint. Each player sets off a mine on purpose, and then plays well."""

import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from bench.harness import Json
from bench.soak import room_games
from bench.soak.faults import tally
from bench.soak.ledger import Account
from bench.soak.room_games import BOTS, LONGEST_ROUND
from minefield import CoopView, RoomView, Seat, SprintPlayer, SprintView

LIVES = 9
FLAGS = "abcdefgh"


def count_revealed(view: RoomView) -> int:
    return sum(symbol.isdigit() for symbol in "".join(view.board))


def set_off_a_mine(account: Account, seat: Seat) -> int:
    """Returns the explosions that it caused: 0 if it knows no mine, or another was quicker."""
    view = seat.wait(lambda view: view.phase in ("playing", "finished"), LONGEST_ROUND)
    if view.phase == "finished":
        return 0
    certain = BOTS[view.game]["certain_cells"](account.client, view)
    mines = [cell for cell, is_mine in certain.items() if is_mine]
    covered = [(row, column) for row, column in mines if view.board[row][column] == "."]
    if not covered:
        return 0
    row, column = random.choice(covered)
    seat.reveal(row, column)
    view = seat.flush(LONGEST_ROUND)
    assert view.you is not None and view.board[row][column] != ".", view
    return int(view.board[row][column] == FLAGS[view.you].upper())


def play(account: Account, seat: Seat, explosions: int) -> RoomView:
    """Each input is counted once, and each flag and reveal shows on the last board."""
    inputs: list[Json] = []
    ack_before = seat.view.ack
    line_up = seat.play

    def record(body: Json) -> None:
        inputs.append(body)
        line_up(body)

    seat.play = record  # type: ignore[method-assign, assignment]
    end = room_games.play(account, seat)
    assert end.result and end.you is not None
    assert end.ack == ack_before + len(inputs), (end, inputs)
    assert "".join(end.board).count(FLAGS[end.you].upper()) == explosions, end
    # The round may have ended before the last inputs came.
    for body in inputs[: -BOTS[end.game]["CELLS_AT_ONCE"]]:
        symbol = end.board[body["row"]][body["column"]]
        assert symbol.isalpha() if body["do"] == "flag" else symbol.isdigit(), (body, end)
        tally[f"{body['do']}s that stand in {end.game}"] += 1
    return end


def play_sprint(account: Account, seat: Seat) -> RoomView:
    def has_thawed(view: RoomView) -> bool:
        assert isinstance(view.me, SprintPlayer)
        return view.phase == "finished" or view.server_time >= (view.me.frozen_until or 0)

    explosions = set_off_a_mine(account, seat)
    seat.wait(has_thawed, LONGEST_ROUND)
    end = play(account, seat, explosions)
    assert isinstance(end, SprintView) and end.result and end.me and end.mines_total
    safe_cells = len("".join(end.board or [])) - end.mines_total
    assert end.me.progress == count_revealed(end) * 100 // safe_cells, end
    times = [end.result.finished_ms[standing.seat] for standing in end.result.standings]
    finished = sorted(time for time in times if time is not None)
    assert times[: len(finished)] == finished, end.result
    return end


def check_coop(end: RoomView, opening: int, explosions: int) -> None:
    """The players' figures add up to the board, and to the lives that are left."""
    assert isinstance(end, CoopView) and end.result and end.result.reason == "cleared", end
    board = "".join(end.board or [])
    # Those who have left since the end are in the standings, but no longer among the players.
    scores = [standing.score for standing in end.result.standings]
    assert sum(scores) == count_revealed(end) - opening, end
    assert sum(symbol.isupper() for symbol in board) == explosions, (end, explosions)
    assert end.lives == LIVES - explosions, (end, explosions)
    for player in end.players:
        assert player.flags == board.count(FLAGS[player.seat]), end
        assert player.lives_lost == board.count(FLAGS[player.seat].upper()), end
    assert {standing.place for standing in end.result.standings} == {1}, end.result


def coop_round(first: list[Account], latecomer: Account, watcher: Account) -> None:
    """With one of the server's bots, a watcher, and a friend who joins once lives are lost."""
    room = first[0].client.create_room("coop", setup={"lives": LIVES}, bots=["hard"])
    accounts = [*first, latecomer]
    with ThreadPoolExecutor() as pool, ExitStack() as stack:
        watched = room_games.watch(watcher, room, stack)
        seats = [stack.enter_context(account.client.join(room)) for account in first]
        start = seats[0].start()
        opening = count_revealed(start) - sum(player.score for player in start.players)
        explosions = list(pool.map(set_off_a_mine, first, seats))
        seats.append(stack.enter_context(latecomer.client.join(room)))
        assert seats[-1].view.phase == "playing", seats[-1].view
        explosions.append(set_off_a_mine(latecomer, seats[-1]))
        ends = [*pool.map(play, accounts, seats, explosions), watched.result()]
    room_games.assert_same_results(ends)
    for end in ends:
        check_coop(end, opening, sum(explosions))
    tally["rounds of coop with a latecomer"] += 1
