"""The scenarios of tournaments, matches, reports, and the routes that need a key."""

import asyncio

from bench.cost.recorder import LONGEST_NAME, Recorder

MOST_BOARDS = 10
MOST_ENTRANTS = 1_000
# A player who names more invites nobody.
MOST_INVITED = 32
MOST_KEPT_SEATS = 8
# The feed holds its newest events back for 10 s.
FEED_DELAY_SECONDS = 11
LONGEST_TITLE = "💣" * 80
REASON = {"reason": "Played by a program"}


async def tournaments(recorder: Recorder) -> None:
    """A player's costliest are those that invite the most, and those that name the most."""
    invited = [(await recorder.sign_up())["id"] for _ in range(MOST_INVITED)]
    named = [f"p_{number:032x}" for number in range(MOST_ENTRANTS)]
    await recorder.sign_up()
    settings = {"preset": "expert", "boards": MOST_BOARDS, "same_board": True}
    body = settings | {"title": LONGEST_TITLE, "entrants": invited}
    await recorder.measure("POST", "/challenges", body)
    other = await recorder.prepare("POST", "/challenges", {"preset": "beginner"})
    path = f"/challenges/{other['id']}"
    for entrants in (invited, named):
        await recorder.measure("PATCH", path, {"entrants": entrants})
    await recorder.measure("GET", path)

    match = {"game": "sprint", "setup": {"preset": "giant"}, "players": invited[:MOST_KEPT_SEATS]}
    room = (await recorder.measure("POST", "/rooms", match))["room"]
    await recorder.use_key()
    await recorder.measure("POST", f"/operator/rooms/{room}/end", REASON)


async def operators(recorder: Recorder) -> None:
    """One member with one result. Whoever has no key gets only a refusal from these routes."""
    member = await recorder.sign_up()
    board = (await recorder.prepare("POST", "/challenges", {"preset": "beginner"}))["id"]
    game = await recorder.prepare("POST", recorder.games, {"challenge": board})
    moves = [{"action": "reveal", "row": cell // 9, "column": cell % 9} for cell in range(81)]
    await recorder.prepare("PUT", f"{recorder.games}/{game['id']}/actions/batch", {"moves": moves})
    replay = (await recorder.prepare("GET", f"/leaderboards/{board}"))["me"]["replay"]
    # The size of a replay of a random board would differ from run to run.
    layout = {"rows": 16, "columns": 30, "mines": [[0, column] for column in range(30)]}
    known = f"{recorder.games}/{(await recorder.prepare('POST', recorder.games, layout))['id']}"
    await recorder.prepare("PUT", f"{known}/actions/reveal", {"row": 15, "column": 0})
    shared = (await recorder.prepare("POST", f"{known}/share"))["replay"]
    await recorder.sign_up()
    report = {"player": member["id"], "about": "cheating", "replay": replay}
    await recorder.measure("POST", "/reports", report)

    await recorder.use_key()
    await asyncio.sleep(FEED_DELAY_SECONDS)
    for path in ("key", "settings", "events", "audit", "status", f"replays/{shared}"):
        await recorder.measure("GET", f"/operator/{path}")
    [entry] = (await recorder.measure("GET", "/operator/queue"))["entries"]
    await recorder.measure("DELETE", f"/operator/reports/{entry['id']}")
    await recorder.measure("PATCH", "/operator/settings", {"banner": LONGEST_TITLE})
    sign_in = {"external_id": "1815", "name": LONGEST_NAME}
    await recorder.measure("POST", "/operator/sign-ins", sign_in)
    await recorder.measure("GET", "/operator/players?external_id=1815")

    player = f"/operator/players/{member['id']}"
    await recorder.measure("GET", f"{player}/results")
    await recorder.measure("PUT", f"/operator/results/{replay}/strike", REASON)
    await recorder.measure("DELETE", f"/operator/results/{replay}/strike")
    await recorder.measure("POST", f"{player}/strikes", {"board": board, **REASON})
    await recorder.measure("PUT", f"{player}/name", {"name": "Ada", "lock": True})
    await recorder.measure("POST", f"{player}/codes", REASON)
    await recorder.measure("PUT", f"{player}/ban", REASON)
    await recorder.measure("DELETE", f"{player}/ban")
    await recorder.measure("DELETE", player)
