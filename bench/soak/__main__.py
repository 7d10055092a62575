"""Mixed load on every part, while the database fails or the server is killed."""

import random
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import ExitStack
from functools import partial

from bench.harness.processes import memory_mb, new_parser
from bench.soak import coop_and_sprint, http_games, room_games
from bench.soak.faults import faults_are_over, tally, unreliable_client
from bench.soak.ledger import Ledger
from bench.soak.server import Server, judge_memory

TICK_SECONDS = 0.25
# The games that are in progress at the end get this long.
LAST_GAMES_SECONDS = 1_200


def activities(ledger: Ledger) -> list[Callable[[], object]]:
    """The same few players rank, race and chase at once, so their results contend."""
    ada, bob, cy, dee, eve, fay, gil, watcher = (ledger.new_account() for _ in range(8))
    hal, ida, jo, kit, lou = (ledger.new_account() for _ in range(5))

    def private_rounds() -> None:
        room_games.private_round("race", gil, watcher, room_games.play)
        room_games.private_round("chase", gil, watcher, room_games.play)
        room_games.private_round("sprint", gil, watcher, coop_and_sprint.play_sprint)

    return [
        partial(http_games.toggles, ada),
        partial(http_games.numbered_toggles, bob),
        partial(http_games.tictactoe, cy),
        partial(http_games.ranked, ada),
        partial(http_games.ranked, ada),
        partial(http_games.challenge, [ada, bob, cy]),
        partial(http_games.account_life, ledger),
        partial(room_games.public_round, "race", [ada, bob], room_games.play),
        partial(room_games.public_round, "chase", [cy, dee, eve, fay], room_games.play),
        partial(room_games.public_round, "sprint", [hal, ida], coop_and_sprint.play_sprint),
        partial(coop_and_sprint.coop_round, [jo, kit], lou, watcher),
        private_rounds,
    ]


def soak(
    ledger: Ledger, server: Server, minutes: int, cores: float, kill_times: list[float]
) -> list[float]:
    """Returns the server's memory at each minute. Games in progress are then played out."""
    memory: list[float] = []
    stop = threading.Event()
    is_within_budget = threading.Event()

    def repeat(activity: Callable[[], object]) -> None:
        while is_within_budget.wait() and not stop.is_set():
            activity()

    everything = activities(ledger)
    # Nothing waits for the pool after a failure: its threads end once the server is gone.
    pool = ThreadPoolExecutor(len(everything))
    players = [pool.submit(repeat, activity) for activity in everything]
    began = time.monotonic()
    cpu_before = server.cpu_seconds_with_soak()
    try:
        while len(memory) < minutes and not any(player.done() for player in players):
            time.sleep(TICK_SECONDS)
            seconds = time.monotonic() - began
            cores_used = (server.cpu_seconds_with_soak() - cpu_before) / seconds
            if cores_used <= cores:
                is_within_budget.set()
            else:
                is_within_budget.clear()
            if seconds >= 60 * (len(memory) + 1):
                memory.append(memory_mb(server.process.pid, "VmRSS"))
                used = f"{memory[-1]:.1f} MB resident, {cores_used:.2f} cores so far"
                print(f"Minute {len(memory)}: {used}", flush=True)
            if kill_times and seconds >= kill_times[0]:
                kill_times = kill_times[1:]
                server.kill_and_start()
    finally:
        stop.set()
        is_within_budget.set()
    done, stalled = wait(players, LAST_GAMES_SECONDS, FIRST_EXCEPTION)
    for player in done:
        player.result()
    assert not stalled, [everything[players.index(player)] for player in stalled]
    return memory


def main() -> int:
    parser = new_parser(__doc__)
    parser.add_argument("--minutes", type=int, default=10)
    parser.add_argument(
        "--database",
        choices=["proxy", "embedded"],
        default="proxy",
        help="behind a proxy that injects faults, or in the server's process as by default",
    )
    parser.add_argument("--kills", type=int, default=0, help="how often the server gets SIGKILL")
    parser.add_argument("--seed", type=int, default=0, help="of the moments of the kills")
    parser.add_argument(
        "--cores",
        type=float,
        default=0.5,
        help="no game starts while the soak and its servers have used more, on average",
    )
    options = parser.parse_args()
    if options.minutes < 1 or options.cores <= 0:
        parser.error("--minutes and --cores must be above 0")
    if not 0 <= options.kills <= 6 * options.minutes:
        parser.error("--kills must be from 0 to six for each minute, or clients would give up")
    # One in each equal part of the run.
    rng = random.Random(options.seed)
    parts = [(nth + rng.random()) / options.kills for nth in range(options.kills)]
    kill_times = [part * options.minutes * 60 for part in parts]

    with ExitStack() as stack:
        server = Server(options.binary, stack, has_proxy=options.database == "proxy")
        ledger = Ledger(stack.enter_context(unreliable_client(server.process.url)))
        memory = soak(ledger, server, options.minutes, options.cores, kill_times)
        faults_are_over.set()
        ledger.check()
    print("No acknowledged move was lost, and each result counts once:")
    for name, count in sorted(tally.items()):
        print(f"  {count} {name}")
    print("The server's memory by the minute, in MB:", " ".join(f"{mb:.1f}" for mb in memory))
    return int(not judge_memory([] if options.kills else memory))


if __name__ == "__main__":
    sys.exit(main())
