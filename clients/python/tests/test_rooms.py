"""Whole games on real sockets. They take as long as their countdowns and their play."""

import runpy
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import pytest
from conftest import ROOT, serving

from minefield import Client, CoopView, Refused, SprintView

EXAMPLES = ROOT / "clients/python/examples"


@pytest.fixture(autouse=True)
def waits():
    """Here pauses take their time."""


def example_bot(name):
    return runpy.run_path(str(EXAMPLES / f"{name}_bot.py"))["play"]


def run_bots(game, url, count, meanwhile=None):
    play = example_bot(game)
    with ThreadPoolExecutor() as pool, ExitStack() as stack:
        clients = [stack.enter_context(Client(url, retries=8)) for _ in range(count)]
        for client in clients:
            client.create_player()
        seats = [stack.enter_context(client.queue(game)) for client in clients]
        games = pool.map(play, clients, seats, timeout=300)
        if meanwhile:
            meanwhile(clients[0], seats[0].view.room)
        ends = list(games)
    assert all((end.result, end.board) == (ends[0].result, ends[0].board) for end in ends)
    return ends[0]


def test_two_bots_finish_a_race_although_the_server_is_killed_in_the_middle(tmp_path):
    with ExitStack() as servers:
        server, url = servers.enter_context(serving("--data", tmp_path, "--port", "0"))

        def restart(client, room):
            while client.get_room(room).mines_left > 85:
                pass
            server.kill()
            server.wait()
            servers.enter_context(serving("--data", tmp_path, "--port", url.split(":")[-1]))
            assert client.get_room(room).phase == "playing"

        end = run_bots("race", url, 2, restart)
    assert (end.result.reason, end.result.standings[0].score) == ("score", 50)
    assert [player.mistakes for player in end.players] == [0, 0]
    assert end.result.mines_flagged == sum(player.score for player in end.players)


def test_four_bots_finish_a_public_chase(url):
    end = run_bots("chase", url, 4)
    assert end.result.reason in ("cleared", "all_dead") and len(end.result.standings) == 4
    assert all(player.mistakes == 0 for player in end.players)


def test_a_bot_joins_a_coop_in_mid_round_and_clears_it_despite_wrong_flags(url, client):
    client.create_player("Ada")
    room = client.create_room("coop", setup={"preset": "beginner", "lives": 1})
    with client.join(room) as host, Client(url) as guest:
        host.start()
        board = host.wait(lambda view: view.phase == "playing").board
        covered = [divmod(cell, 9) for cell, symbol in enumerate("".join(board)) if symbol == "."]
        for row, column in covered:
            host.flag(row, column)
        host.unflag(*covered[0])
        host.point(2, 5)
        view = host.flush()
        assert (view.me.flags, view.me.position) == (len(covered) - 1, (2, 5))
        guest.create_player("Bob")
        with guest.join(room) as seat:
            end = example_bot("coop_or_sprint")(guest, seat)
    assert isinstance(end, CoopView) and end.result.reason == "cleared"
    assert str(end).endswith(f"finished, lives 1: Ada 0, Bob {len(covered) - 10}")


def test_two_bots_finish_a_sprint(url, client):
    client.create_player("Ada")
    room = client.create_room("sprint", setup={"preset": "beginner"})
    with Client(url) as guest, ThreadPoolExecutor() as pool:
        guest.create_player("Bob")
        with client.join(room) as first, guest.join(room) as second:
            first.start()
            end, _ = pool.map(example_bot("coop_or_sprint"), [client, guest], [first, second])
    assert isinstance(end, SprintView) and str(end).endswith("finished: Ada 100%, Bob 100%")
    assert end.result.finished_ms[:2] == [player.finished_ms for player in end.players]


def test_a_race_does_not_take_the_lifting_of_a_flag_for_a_flag(client):
    client.create_player()
    with client.join(client.create_room("race")) as seat, pytest.raises(ValueError, match="lifted"):
        seat.unflag(0, 0)


def test_a_bot_runs_as_a_script(url, client, monkeypatch, capsys):
    client.create_player("Ada")
    room = client.create_room("race")
    monkeypatch.setattr(sys, "argv", ["race_bot.py", room, "--url", url])
    with client.join(room, polling=True) as seat, ThreadPoolExecutor() as pool:
        bot = pool.submit(runpy.run_path, str(EXAMPLES / "race_bot.py"), run_name="__main__")
        seat.wait(lambda view: view.players[-1].score > 0, timeout=60)
        seat.leave()
        bot.result(timeout=60)
    assert "finished: Ada 0, " in capsys.readouterr().out


def test_a_lobby_refusals_and_being_replaced(url, client):
    client.create_player("Ada")
    with pytest.raises(Refused, match="not_found"):
        client.join("bbbbbbbbbb")
    room = client.create_room("chase")
    with client.join(room) as first, Client(url) as guest:
        with pytest.raises(Refused, match="not_enough_players"):
            first.start()
        guest.create_player("Bob")
        with guest.join(room) as second:
            assert second.start("small").mines_total == 22
            second.step("up")
            assert second.position == (9, 14)
            assert (second.flush().ack, second.position) == (1, (0, 14))
        with client.join(room), pytest.raises(Refused, match="replaced"):
            first.wait(lambda view: False, timeout=60)


def test_a_seat_that_polls_keeps_its_inputs_behind_a_captive_portal(client, network):
    client.create_player()
    with client.join(client.create_room("chase", "solo"), polling=True) as seat:
        network.faults = [httpx.Response(200, text="<html>"), httpx.Response(403, text="<html>")]
        seat.step("up")
        assert seat.flush().ack == 1


@pytest.mark.parametrize("polling", [False, True])
def test_a_host_whose_seat_was_freed_sits_down_again(client, polling):
    client.create_player("Ada")
    room = client.create_room("chase")
    with client.join(room, polling=polling) as seat:
        freed = client.send_message("leave", room=room, round=1)
        assert freed.players == []
        again = seat.wait(lambda view: view.version > freed.version, timeout=60)
        assert again.me.name == "Ada"
        seat.leave()
    assert client.get_room(room).players == []
