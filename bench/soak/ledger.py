"""What the soak's players have done, and the check that the server's results count it once."""

from collections import Counter
from dataclasses import dataclass, field

from bench.soak.faults import retry, tally
from minefield import Client, Game, LeaderboardEntry, Match, Profile, Refused, RoomView

FIRST_RATING = 1500
RECENT_TIMES = 20
FASTEST_BBBV_A_SECOND = 15
WORLD_CLASS_BBBV_A_SECOND = 5
RATED_GAMES = ("race", "chase", "sprint")
TIMED_BOARDS = ("beginner", "beginner-no-guess")


@dataclass
class Account:
    client: Client
    id: str
    created_games: list[str] = field(default_factory=list)
    # Each game that was created as ranked, as its last move's answer showed it.
    ranked_games: list[Game] = field(default_factory=list)
    attempts: list[Game] = field(default_factory=list)
    last_views: list[RoomView] = field(default_factory=list)


@dataclass
class Ledger:
    nobody: Client
    accounts: list[Account] = field(default_factory=list)
    deleted: list[Account] = field(default_factory=list)

    def new_account(self) -> Account:
        client = self.nobody.for_player()
        account = Account(client, retry(client.create_player).id)
        self.accounts.append(account)
        return account

    def check(self) -> None:
        # The profiles come first: reading a game would settle it, and hide that they had not.
        profiles = [account.client.get_profile(account.id) for account in self.accounts]
        names = {*TIMED_BOARDS, *RATED_GAMES}
        for account in self.accounts + self.deleted:
            names |= {game.challenge.id for game in account.attempts if game.challenge}
        boards = {name: self.entries(name) for name in names}
        for account, profile in zip(self.accounts, profiles, strict=True):
            own = {name: entries.pop(account.id, None) for name, entries in boards.items()}
            listed = [game.id for game in account.client.list_games()]
            assert sorted(listed) == sorted(account.created_games), "a game was made twice, or lost"
            for board in TIMED_BOARDS:
                check_times(account, profile, board, own.pop(board))
            matches = list(account.client.list_matches())
            check_matches(account, matches)
            for game in RATED_GAMES:
                check_rating(matches, profile, game, own.pop(game))
            check_attempts(account, own)
        assert not any(boards.values()), f"entries of deleted or unknown players: {boards}"
        for account in self.deleted:
            check_gone(self.nobody, account)

    def entries(self, board: str) -> dict[str, LeaderboardEntry]:
        entries = list(self.nobody.list_leaderboard(board))
        assert max(Counter(entry.player for entry in entries).values(), default=1) == 1, entries
        return {entry.player: entry for entry in entries}


def board_of(game: Game) -> str:
    return "beginner-no-guess" if game.settings.no_guess else "beginner"


def check_times(
    account: Account, profile: Profile, board: str, entry: LeaderboardEntry | None
) -> None:
    games = [game for game in account.ranked_games if board_of(game) == board]
    wins = [game for game in games if game.ranked and game.state == "won"]
    times = []
    for win in wins:
        stored = account.client.get_game(win)
        assert stored.standing and stored.stats and stored.stats == win.stats, stored
        if stored.standing.listed:
            times.append(stored.stats.time_ms)
    record = profile.classic[board]
    assert (record.played, record.won) == (len(games), len(wins)), (record, len(games), len(wins))
    # A game that was settled late may stand out of order, and so displace another than the oldest.
    assert len(record.recent_ms) == min(len(times), RECENT_TIMES), (record, times)
    assert Counter(record.recent_ms) <= Counter(times), (record, times)
    best = min(times, default=None)
    assert record.best_ms == best, (record, times)
    assert (entry and entry.time_ms) == best, (entry, times)
    if entry:
        assert entry.replay
        replay = account.client.get_shared_replay(entry.replay)
        assert replay.stats and replay.stats.time_ms == best
    tally["ranked games checked"] += len(games)


def check_matches(account: Account, matches: list[Match]) -> None:
    # A private Race may start again before its player has left. Nobody follows that round.
    matches = [match for match in matches if match.round == 1]
    counted = [view for view in account.last_views if view.result and not view.result.void]
    views = {(view.room, view.round): view for view in counted}
    assert sorted((match.room, match.round) for match in matches) == sorted(views), matches
    for match in matches:
        view = views[match.room, match.round]
        assert view.result and match.standings == view.result.standings, (match, view.result)
        has_bots = any(standing.bot for standing in match.standings)
        [own] = [standing for standing in match.standings if standing.player == account.id]
        assert match.rated == (view.mode == "public" and not has_bots and own.played), match
    tally["matches checked"] += len(matches)


def check_rating(
    matches: list[Match], profile: Profile, game: str, entry: LeaderboardEntry | None
) -> None:
    rated = [match for match in matches if match.rated and match.game == game]
    points = FIRST_RATING + sum(match.rating_change or 0 for match in rated)
    rating = profile.ratings[game]
    assert (rating.rating, rating.games) == (points, len(rated)), (rating, rated)
    if not rating.provisional:
        assert entry and (entry.rating, entry.games) == (points, len(rated)), (entry, rated)
    else:
        assert entry is None, entry
    tally["rated matches checked"] += len(rated)


def is_too_fast(game: Game) -> bool:
    """Whether its speed keeps an attempt off its leaderboard, for good or until it is approved."""
    if game.state != "won":
        return False
    assert game.stats, game
    is_beginner = game.settings.rows == 9
    limit = FASTEST_BBBV_A_SECOND if is_beginner else WORLD_CLASS_BBBV_A_SECOND
    return game.stats.bbbv * 1000 > limit * game.stats.time_ms


def check_attempts(account: Account, entries: dict[str, LeaderboardEntry | None]) -> None:
    fair = [game for game in account.attempts if not is_too_fast(game)]
    played = {game.challenge.id: game.state == "won" for game in fair if game.challenge}
    listed = {challenge: entry.won for challenge, entry in entries.items() if entry}
    assert listed == played, listed.items() ^ played.items()
    tally["attempts checked"] += len(played)


def check_gone(nobody: Client, account: Account) -> None:
    try:
        profile = nobody.get_profile(account.id)
    except Refused as refusal:
        assert refusal.code == "not_found", refusal
    else:
        raise AssertionError(f"a deleted player has a profile: {profile}")
    tally["deletions checked"] += 1
