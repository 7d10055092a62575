"""What the launch-day crowd does. docs/reference/cost.md describes it in words."""

import argparse
import asyncio
import random
import time
from collections.abc import Awaitable, Callable
from functools import partial

from bench.harness import Json
from bench.harness.clients import Http, Unexpected
from bench.load.classic_player import ClassicPlayer
from bench.load.room_player import RoomPlayer
from bench.load.visitor import CrowdRecord, Visitor

# After this long, on average, a player goes and a newcomer signs up in their place.
VISIT_SECONDS = 600
PRESETS = {"beginner": 5, "intermediate": 3, "expert": 2}
BOARDS = [*PRESETS, "race", "chase", "daily"]
LEVELS = ["easy", "medium", "hard"]
TICTACTOE_POLL_SECONDS = 1.0


async def sign_up(visitor: Visitor) -> None:
    visitor.token = ""
    visitor.preflighted.clear()
    await visitor.ask("GET", "/info")
    player = await visitor.ask("POST", "/players")
    visitor.player = player["id"]
    visitor.token = player["token"]
    if visitor.chance(0.3):
        await visitor.ask("PATCH", "/players/me", {"name": f"Guest {visitor.rng.randrange(10**6)}"})
    if visitor.chance(0.1):
        code = await visitor.ask("POST", "/players/me/codes", {"kind": "recovery"})
        await visitor.ask("POST", "/players/sign-in", {"code": code["code"]})


async def classic(visitor: Visitor, ranked: bool) -> None:
    [preset] = visitor.rng.choices(list(PRESETS), list(PRESETS.values()))
    settings: Json = {"preset": preset, "ranked": ranked, "no_guess": visitor.chance(0.25)}
    if ranked and visitor.chance(0.1):
        await visitor.ask("GET", "/challenges/daily")
        settings = {"challenge": "daily"}
    created = await visitor.ask("POST", f"/users/{visitor.player}/games", settings)
    player = ClassicPlayer(visitor, created, hint_share=0 if ranked else 0.3)
    state = await player.play()
    if created["challenge"]:
        await visitor.ask("GET", "/leaderboards/daily")
    elif state == "lost":
        # The page says by itself whether a loss was bad luck.
        await visitor.ask("GET", f"{player.path}/review")
    elif visitor.chance(0.1):
        shared = await visitor.ask("POST", f"{player.path}/share")
        await visitor.ask("GET", f"/replays/{shared['replay']}")
    elif ranked and visitor.chance(0.5):
        await visitor.ask("GET", f"/leaderboards/{preset}")
    await visitor.pause(5)


async def play_tictactoe(visitor: Visitor, game_id: str, side: str) -> None:
    path = f"/game?id={game_id}"
    marked: list[int] = []

    async def is_kept(http: Http) -> bool:
        board = (await http.call("GET", path))["board"]
        return all(board[location] == side for location in marked)

    visitor.record.checks.append(is_kept)
    while (game := await visitor.ask("GET", path))["gameOver"] == "false":
        if game["nextTurn"] != side:
            await asyncio.sleep(TICTACTOE_POLL_SECONDS)
            continue
        await visitor.pause(2.5)
        location = visitor.rng.choice([at for at, mark in enumerate(game["board"]) if mark == "-"])
        move = {"gameId": game_id, "player": side, "location": location}
        # The page looks once more, in case another tab has moved.
        await visitor.ask("GET", path)
        await visitor.ask("POST", "/game/move", move, kind="move")
        marked.append(location)
    await visitor.pause(8)


async def tictactoe_with_bot(visitor: Visitor) -> None:
    created = await visitor.ask("POST", "/game/create", {"bot": "medium"})
    await play_tictactoe(visitor, created["id"], "X")


async def tictactoe_as_host(visitor: Visitor) -> None:
    created = await visitor.ask("POST", "/game/create", {})
    visitor.record.invitations.put_nowait({"gameId": created["id"], "invite": created["invite"]})
    await play_tictactoe(visitor, created["id"], "X")


async def tictactoe_as_guest(visitor: Visitor) -> None:
    invitation = await visitor.record.invitations.get()
    await visitor.ask("POST", "/game/join", invitation)
    await play_tictactoe(visitor, invitation["gameId"], "O")


async def round_with_people(visitor: Visitor, game: str) -> None:
    view = await RoomPlayer(visitor, game, {"action": "queue", "game": game, "bots": True}).play()
    if view.get("result"):
        await visitor.ask("GET", "/players/me/matches?order=newest&limit=5")
    await visitor.pause(8)


async def round_with_bots(visitor: Visitor, game: str) -> None:
    bots = visitor.rng.choices(LEVELS, k=1 if game == "race" else 3)
    created = await visitor.ask("POST", "/rooms", {"game": game, "bots": bots})
    await RoomPlayer(visitor, game, {"action": "join", "room": created["room"]}).play()
    await visitor.pause(8)


async def browse(visitor: Visitor) -> None:
    """One page: a leaderboard and perhaps a profile from it, the home page, or past games."""
    [page] = visitor.rng.choices(["leaderboard", "home", "history"], [5, 3, 2])
    if page == "leaderboard":
        board = await visitor.ask("GET", f"/leaderboards/{visitor.rng.choice(BOARDS)}")
        if board["entries"] and visitor.chance(0.4):
            await visitor.pause(8)
            await visitor.ask("GET", f"/profiles/{visitor.rng.choice(board['entries'])['player']}")
    elif page == "home":
        await visitor.ask("GET", f"/profiles/{visitor.player}")
        for name in ("daily", "beginner"):
            await visitor.ask("GET", f"/leaderboards/{name}?limit=1")
    else:
        await visitor.ask("GET", f"/users/{visitor.player}/games?order=newest&limit=15")
    await visitor.pause(15)


async def idle(visitor: Visitor) -> None:
    """An open page sends nothing."""
    await visitor.pause(30)


Activity = Callable[[Visitor], Awaitable[None]]

# How many of each 50 players online do what.
PLAYERS_BY_ACTIVITY: dict[Activity, int] = {
    partial(classic, ranked=True): 11,
    partial(classic, ranked=False): 10,
    tictactoe_with_bot: 2,
    tictactoe_as_host: 1,
    tictactoe_as_guest: 1,
    partial(round_with_people, game="race"): 4,
    partial(round_with_bots, game="race"): 3,
    partial(round_with_people, game="chase"): 4,
    partial(round_with_bots, game="chase"): 2,
    browse: 5,
    idle: 7,
}
ROLES = [activity for activity, count in PLAYERS_BY_ACTIVITY.items() for _ in range(count)]


def crowd_size(text: str) -> int:
    """For an option of a benchmark."""
    if int(text) <= 0 or int(text) % len(ROLES):
        raise argparse.ArgumentTypeError(f"the crowd needs players in multiples of {len(ROLES)}")
    return int(text)


class Crowd:
    def __init__(self, port: int) -> None:
        self.port = port
        self.record = CrowdRecord()
        self.players: list[asyncio.Task[None]] = []

    def grow(self, size: int, seconds: float) -> None:
        """The newcomers arrive at random within that time."""
        for nth in range(len(self.players), size):
            self.players.append(asyncio.create_task(self.visit(nth, seconds)))

    async def shrink(self, size: int) -> None:
        """The latest to come all leave at once."""
        leavers = self.players[size:]
        del self.players[size:]
        for leaver in leavers:
            leaver.cancel()
        for outcome in await asyncio.gather(*leavers, return_exceptions=True):
            if isinstance(outcome, Exception):
                raise outcome

    async def visit(self, nth: int, arrival_seconds: float) -> None:
        visitor = Visitor(self.port, self.record, random.Random(nth))
        activity = ROLES[nth % len(ROLES)]
        await asyncio.sleep(visitor.rng.uniform(0, arrival_seconds))
        leaves_at = time.monotonic()
        try:
            while True:
                try:
                    if time.monotonic() >= leaves_at:
                        await sign_up(visitor)
                        leaves_at += visitor.rng.expovariate(1 / VISIT_SECONDS)
                    await activity(visitor)
                except Unexpected as fault:
                    self.record.faults[str(fault)] += 1
                    visitor.leave()
                    await visitor.pause(5)
        finally:
            visitor.leave()

    async def check_moves(self) -> bool:
        """Sends everyone home, and reads each game back. Returns whether all was well."""
        await self.shrink(0)
        checks = iter(self.record.checks)
        http = Http(self.port)

        async def count_losses() -> int:
            return sum([not await is_kept(http) for is_kept in checks])

        losses = sum(await asyncio.gather(*(count_losses() for _ in range(8))))
        http.close()
        print(
            f"{self.record.acknowledged_moves()} moves were acknowledged in "
            f"{len(self.record.checks)} games, of which {losses} have lost any"
        )
        print(f"Unexpected answers: {dict(self.record.faults) or 'none'}")
        return losses == 0 and not self.record.faults
