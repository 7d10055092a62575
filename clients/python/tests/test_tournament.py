"""The organiser's example program, with its members played by bots."""

import os
import re
import runpy
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta, timezone

import pytest
from conftest import ROOT

from minefield import Client, Move, Refused

EXAMPLES = ROOT / "clients/python/examples"
play_race = runpy.run_path(EXAMPLES / "race_bot.py")["play"]

# Ada tops the cup but misses her semi-final, Bob wins his Races, and Eve comes fifth.
BOARDS_WON = {"Ada": 3, "Bob": 2, "Cy": 1, "Dee": 1, "Eve": 0}
# A quicker win could be too fast to be listed.
SECONDS_A_BOARD = 3


def win_board(client, game):
    time.sleep(SECONDS_A_BOARD)
    while not game.is_over:
        chances = client.analyze_position(game.counts, game.settings.bombs_number).probabilities
        cells = [divmod(index, 9) for index in range(81)]
        safe = [Move("reveal", row, column) for row, column in cells if chances[row][column] == 0]
        game = client.play_moves(game, safe)


def lose_board(client, game):
    client.play_moves(game, [Move("reveal", *divmod(index, 9)) for index in range(81)])


def play_cup(client, cup, wins):
    challenge = client.get_challenge(cup)
    time.sleep(max(0, challenge.opens_at.timestamp() - challenge.server_time / 1000) + 0.1)
    for board in range(challenge.boards):
        play = win_board if board < wins else lose_board
        play(client, client.create_game(challenge=cup))


def play_match(client, name, room):
    with client.join(room) as seat:
        if name == "Bob":
            play_race(client, seat)
        elif not seat.wait(lambda view: view.phase == "playing" or view.match.over).match.over:
            seat.chord(0, 0)
        seat.wait(lambda view: view.match.over)


def reason_of(refused_call, *args, **kwargs):
    with pytest.raises(Refused) as refusal:
        refused_call(*args, **kwargs)
    return refusal.value.reason


def test_the_example_crowns_the_member_who_wins_the_final(keyed_server, tmp_path):
    url = keyed_server.url
    members = tmp_path / "members.csv"
    members.write_text("".join(f"forum-{name},{name}\n" for name in BOARDS_WON))
    opens_at = datetime.now(timezone.utc) + timedelta(seconds=3)
    command = [sys.executable, "-u", EXAMPLES / "tournament.py", members, opens_at.isoformat()]
    command += ["--url", url, "--minutes", "4", "--grace", "15"]
    env = os.environ | {"MINEFIELD_KEY": keyed_server.new_key("organiser")}
    printed = []
    clients = {}
    bots = []
    with (
        Client(url) as pool,
        ThreadPoolExecutor(len(BOARDS_WON)) as threads,
        subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as organiser,
    ):
        try:
            outsider = pool.for_player()
            outsider.create_player("Ada")
            for line in organiser.stdout:
                printed.append(line.strip())
                if link := re.match(r"To forum-(\w+) alone: .*/sign-in/(.+)\?.*/(\w+)$", line):
                    name, code, cup = link.groups()
                    clients[name] = pool.for_player()
                    clients[name].sign_in(code)
                    bots.append(threads.submit(play_cup, clients[name], cup, BOARDS_WON[name]))
                    assert reason_of(outsider.create_game, challenge=cup) == "not_an_entrant"
                if match := re.search(r": (\w+) against (\w+), .*/(\w+)$", line):
                    *pair, room = match.groups()
                    assert reason_of(outsider.join, room) == "seat_not_kept"
                    for name in set(pair) - {"Ada"}:
                        bots.append(threads.submit(play_match, clients[name], name, room))
                for bot in bots:
                    assert not bot.done() or bot.result() is None
        except BaseException:
            organiser.kill()
            raise
    assert [bot.result() for bot in bots] == [None] * 10
    assert organiser.returncode == 0

    for name, wins in BOARDS_WON.items():
        outcomes = [line.split()[1] for line in printed if line.startswith(f"{name} ")]
        assert outcomes == ["won"] * wins + ["lost"] * (3 - wins)
    text = "\n".join(printed)
    [adas_opponent] = re.findall(r"semi-final: Ada against (Cy|Dee),", text)
    assert sorted(re.findall(r"semi-final was won by (\w+)", text)) == ["Bob", adas_opponent]
    assert printed[-2:] == ["The final was won by Bob", "The champion is Bob"]
