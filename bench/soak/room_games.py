"""The soak's rounds in rooms, which the Python client's example bots play."""

import runpy
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace

from bench.harness import ROOT, Json
from bench.soak.faults import tally
from bench.soak.ledger import Account
from minefield import Client, RaceOrChasePlayer, RoomView, Seat

EXAMPLES = ROOT / "clients/python/examples"
BOT_NAMES = {"race": "race", "chase": "chase", "coop": "coop_or_sprint", "sprint": "coop_or_sprint"}
BOTS = {game: runpy.run_path(str(EXAMPLES / f"{name}_bot.py")) for game, name in BOT_NAMES.items()}
PRIVATE_SETUPS: dict[str, Json] = {"chase": {"size": "small"}, "sprint": {"preset": "beginner"}}
LONGEST_ROUND = 900

Play = Callable[[Account, Seat], RoomView]


def first_round(view: RoomView) -> RoomView:
    """A private Race starts again by itself, and a player who is held up sees only that round."""
    return view if view.round == 1 else replace(view, round=1, result=view.last_result)


def check_each_flush(seat: Seat) -> None:
    """No acknowledged view may show what a later one has lost."""
    latest = seat.view
    flush = seat.flush

    def checked_flush(timeout: float | None = None) -> RoomView:
        nonlocal latest
        # A server that has lost an input takes no later one, so the wait must have an end.
        view = flush(timeout or LONGEST_ROUND)
        if latest.board and view.board and latest.round == view.round:
            pairs = zip("".join(latest.board), "".join(view.board), strict=True)
            assert view.ack >= latest.ack, (latest, view)
            assert all(was in (".", now) for was, now in pairs), (latest, view)
        latest = view
        return view

    seat.flush = checked_flush  # type: ignore[method-assign]


def play(account: Account, seat: Seat) -> RoomView:
    """The rest of the round. The player then leaves."""
    check_each_flush(seat)
    bot: Callable[[Client, Seat], RoomView] = BOTS[seat.view.game]["play"]
    bot(account.client, seat)
    end = first_round(seat.flush())
    seat.leave()
    assert end.result and end.me, end
    # Every flag was on a certain mine, so an input that went astray would be a mistake.
    assert not isinstance(end.me, RaceOrChasePlayer) or end.me.mistakes == 0, end
    account.last_views.append(end)
    tally[f"inputs in {end.game}"] += end.ack
    return end


def assert_same_results(ends: list[RoomView]) -> None:
    results = {end.room: end.result for end in ends}
    assert all(end.result == results[end.room] for end in ends), ends


def public_round(game: str, accounts: list[Account], play: Play) -> None:
    """It is rated, unless faults part the players for so long that bots come."""

    def queue_and_play(account: Account) -> RoomView:
        with account.client.queue(game, bots=True) as seat:
            return play(account, seat)

    with ThreadPoolExecutor() as pool:
        assert_same_results(list(pool.map(queue_and_play, accounts)))


def watch(watcher: Account, room: str, stack: ExitStack) -> Future[RoomView]:
    """Gives the view at which the watcher learns the result."""

    def is_over(view: RoomView) -> bool:
        if view.game == "sprint" and view.phase != "finished":
            assert view.board is None, f"a watcher sees a player's board: {view}"
        return bool(first_round(view).result)

    pool = stack.enter_context(ThreadPoolExecutor())
    # It closes before the pool waits, which ends the wait after a player's failure.
    place = stack.enter_context(watcher.client.watch(room))
    return pool.submit(lambda: first_round(place.wait(is_over, LONGEST_ROUND)))


def private_round(game: str, account: Account, watcher: Account, play: Play) -> None:
    """With one of the server's bots, and a watcher."""
    room = account.client.create_room(game, setup=PRIVATE_SETUPS.get(game), bots=["hard"])
    with ExitStack() as stack:
        watched = watch(watcher, room, stack)
        seat = stack.enter_context(account.client.join(room))
        if seat.view.phase == "lobby":
            seat.start()
        assert_same_results([play(account, seat), watched.result()])
    tally["watched rounds with a bot"] += 1
