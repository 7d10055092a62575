"""Ranked games, challenges and what they leave behind."""

import time
from itertools import product

import pytest
from conftest import serving

from minefield import GameChallenge, GameStanding, Move, Rating, Refused

# No beginner board has so high a 3BV that a win after this many seconds is too fast to be listed.
HUMAN_TIME = 4


def win(client, game):
    """Wins a board that needs no guess, with no hint."""
    with client.open_moves(game) as queue:
        while not queue.game.is_over:
            position = str(queue.game).replace(" ", "").splitlines()
            risks = client.analyze_position(position, 10).probabilities
            for row, column in product(range(9), repeat=2):
                if risks[row][column] == 0:
                    queue.reveal(row, column)
            assert queue.pending
            queue.flush()
    return queue.game


def lose(client, challenge):
    moves = [Move("reveal", row, column) for row, column in product(range(16), repeat=2)]
    return client.play_moves(client.create_game(challenge=challenge), moves)


def test_a_ranked_win_reaches_the_leaderboard_and_the_profile_with_a_public_replay(connect):
    with serving("--memory", "--port", "0") as (_, url):
        client = connect(url)
        ada = client.create_player("Ada")
        game = client.reveal_cell(client.create_game("beginner", no_guess=True, ranked=True), 4, 4)
        time.sleep(HUMAN_TIME)
        game = win(client, game)
        assert game.ranked
        assert game.standing == GameStanding(listed=True, reason=None, rank=1, personal_best=True)

        board = client.get_leaderboard("beginner-no-guess")
        assert board.entries == [board.me]
        assert (board.me.time_ms, board.me.at) == (game.stats.time_ms, game.ended_at)
        assert client.share_replay(game) == board.me.replay

        visitor = client.for_player()
        replay = visitor.get_shared_replay(board.me.replay)
        assert (replay.name, replay.stats, replay.mines) == ("Ada", game.stats, game.mines)
        assert replay.moves == client.get_replay(game).moves
        profile = visitor.get_profile(ada)
        assert profile.classic["beginner-no-guess"].recent_ms == [game.stats.time_ms]
        assert profile.ratings["race"] == Rating(rating=1500, games=0, provisional=True)
        assert profile.classic["beginner-no-guess"].best_replay == board.me.replay


def test_a_lost_attempt_on_a_shared_board_is_over_but_shows_no_mines(client):
    client.create_player()
    challenge = client.create_challenge("intermediate", hours=1, same_board=True)
    game = lose(client, challenge)
    assert (game.is_over, game.mines, game.stats) == (True, None, None)
    assert game.challenge == GameChallenge(
        board=1, boards=1, id=challenge.id, closes_at=challenge.closes_at, same_board=True
    )
    assert str(game).count("*") == 1
    assert client.get_challenge(challenge).game == game.id
    with pytest.raises(Refused, match="challenge_open"):
        client.share_replay(game)
    # It shows more once the challenge closes, under the same version.
    assert client.refresh_game(game) is not game


def test_a_leaderboard_is_listed_across_pages_and_can_be_around_the_player(client):
    client.create_player()
    challenge = client.create_challenge("intermediate")
    rivals = {}
    for rival in (client.for_player() for _ in range(3)):
        rivals[rival.create_player().id] = rival
        lose(rival, challenge)
    entries = list(client.list_leaderboard(challenge, page_size=2))
    assert [(entry.rank, entry.won) for entry in entries] == [(1, False), (2, False), (3, False)]
    last = rivals[entries[2].player]
    assert last.get_leaderboard(challenge, around="me", limit=1).entries == entries[2:]
    assert client.get_leaderboard("expert", period="week").period == "week"


def test_a_lost_answer_is_followed_by_the_same_challenge(client, network):
    client.create_player()
    network.faults = ["lost"]
    made = client.create_challenge("beginner")
    [key] = {sent.headers["Idempotency-Key"] for sent in network.requests[1:]}
    assert client.create_challenge("beginner", idempotency_key=key).id == made.id


def test_a_finished_round_is_a_match(client):
    player = client.create_player()
    room = client.create_room("chase", "solo")
    with client.join(room) as seat:
        started = seat.wait(lambda view: view.phase == "playing")
        seat.leave()
    [match] = client.list_matches()
    assert (match.room, match.rated, match.rating) == (room, False, None)
    assert match.standings[0].player == player.id
    assert round(match.at.timestamp() * 1000) >= started.starts_at


@pytest.mark.parametrize("text", ["../info", "..", "expert?limit=1", "daily#top", "100%"])
def test_a_name_in_a_path_stays_one_segment(client, text):
    for method in ("get_leaderboard", "get_profile", "get_challenge", "get_shared_replay"):
        with pytest.raises(Refused, match="not_found"):
            getattr(client, method)(text)
