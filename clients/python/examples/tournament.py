"""Holds a cup of three boards for a community's members, and plays off its top four in Race."""

import argparse
import csv
import os
import time
from datetime import datetime, timedelta, timezone

from minefield import GameFinishedEvent, MatchFinishedEvent, Operator

BOARDS = 3

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("members", type=argparse.FileType(encoding="utf-8-sig"), help="CSV: id,name")
parser.add_argument("opens_at", type=datetime.fromisoformat, help="such as 2030-05-04T20:00+02:00")
parser.add_argument("--minutes", type=float, default=30, help="how long the cup is open")
parser.add_argument("--grace", type=float, default=300, help="the seconds to come to a match")
parser.add_argument("--url", required=True, help="the API's address")
parser.add_argument("--site", help="the web client's address, if it is another")
args = parser.parse_args()
site = args.site or args.url
operator = Operator(args.url, key=os.environ["MINEFIELD_KEY"], retries=10)
cursor = operator.list_events("now").next

# The same member id always gives the same player, and only those players can enter.
sign_ins = {row[0]: operator.create_sign_in(*row) for row in csv.reader(args.members) if row}
names = {sign_in.player.id: sign_in.player.name for sign_in in sign_ins.values()}
closes_at = args.opens_at + timedelta(minutes=args.minutes)
cup = operator.create_challenge(
    "beginner",
    title="Members' cup",
    boards=BOARDS,
    entrants=names,
    opens_at=args.opens_at,
    closes_at=closes_at,
)
for member, sign_in in sign_ins.items():
    print(f"To {member} alone: {site}/#/sign-in/{sign_in.code}?next=/challenge/{cup.id}")

boards_left = BOARDS * len(names)
unannounced: dict[str, str] = {}  # Each match's title, by its room


def announce_results() -> None:
    """Waits a second, and then tells what is new in the feed."""
    global cursor, boards_left
    time.sleep(1)
    page = operator.list_events(cursor)
    cursor = page.next
    for event in page.events:
        if isinstance(event, GameFinishedEvent) and event.data.challenge == cup.id:
            boards_left -= 1
            outcome = "won" if event.data.won else "lost"
            print(
                f"{event.data.player.name} {outcome} a board in {event.data.time_ms / 1000:.1f} s"
            )
        elif isinstance(event, MatchFinishedEvent) and event.data.room in unannounced:
            winner = event.data.winner.name if event.data.winner else "nobody"
            print(f"{unannounced.pop(event.data.room)} was won by {winner}")


def play_off(title: str, pairs: list[list[str]]) -> list[str]:
    """Plays the matches side by side, and returns who goes on. One without an opponent does."""
    through = [pair[0] for pair in pairs if len(pair) == 1]
    show_by = datetime.now(timezone.utc) + timedelta(seconds=args.grace)
    rooms = []
    for pair in pairs:
        if len(pair) == 2:
            room = operator.create_room("race", players=pair, show_by=show_by)
            print(f"{title}: {names[pair[0]]} against {names[pair[1]]}, {site}/#/room/{room}")
            unannounced[room] = title
            rooms.append(room)
    for room in rooms:
        # The server has no timers, so a no-show loses only when someone asks for the room.
        while (match := operator.get_room(room).match) and not match.over:
            announce_results()
        if match and match.winner:
            through.append(match.winner)
    return through


while boards_left and datetime.now(timezone.utc) < closes_at:
    announce_results()
operator.update_challenge(cup, closed=True)
top = [entry.player for entry in operator.get_leaderboard(cup, limit=4).entries]
finalists = play_off("A semi-final", [top[:1] + top[3:], top[1:3]])
champions = play_off("The final", [finalists])
while unannounced:
    announce_results()
print(f"The champion is {names[champions[0]]}" if champions else "There is no champion")
