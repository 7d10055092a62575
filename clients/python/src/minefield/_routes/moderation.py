from datetime import datetime

from minefield._errors import OutcomeUnknown
from minefield._models.generated import (
    InspectedReplay,
    Member,
    PlayerResult,
    PlayerResults,
    Queue,
    ReportAbout,
    StruckBoard,
)
from minefield._routes.base import AnyPlayer, BaseRoutes, given, id_of, path_segment, time_text
from minefield._routes.operator import player_path
from minefield._transport.requests import Operation, read


class ModerationRoutes(BaseRoutes):
    def create_report(
        self, player: AnyPlayer, about: ReportAbout, replay: str | None = None
    ) -> Operation[None]:
        """Tells the moderators of another player's name, or of their cheating."""
        body = given(player=id_of(player), about=about, replay=replay)
        yield from self._send("POST", "/reports", body, repeatable=True)

    def get_queue(self) -> Operation[Queue]:
        """The reports and the held results, the most suspect first."""
        return self._get_model(Queue, "/operator/queue")

    def dismiss_report(self, report: str) -> Operation[None]:
        """`report` is the id of its entry in the queue."""
        path = f"/operator/reports/{path_segment(report)}"
        try:
            yield from self._send("DELETE", path, repeatable=True)
        except OutcomeUnknown as error:
            if error.code != "not_found":
                raise

    def inspect_replay(self, replay: str) -> Operation[InspectedReplay]:
        return self._get_model(InspectedReplay, f"/operator/replays/{path_segment(replay)}")

    def ban_player(
        self, player: AnyPlayer, reason: str, *, until: datetime | None = None
    ) -> Operation[Member]:
        body = given(reason=reason, until=time_text(until))
        response = yield from self._send("PUT", f"{player_path(player)}/ban", body, repeatable=True)
        return read(Member, response)

    def unban_player(self, player: AnyPlayer) -> Operation[Member]:
        response = yield from self._send("DELETE", f"{player_path(player)}/ban", repeatable=True)
        return read(Member, response)

    def set_player_name(
        self, player: AnyPlayer, name: str, *, lock: bool = False, reason: str | None = None
    ) -> Operation[Member]:
        """With `lock`, the player cannot change it."""
        path = f"{player_path(player)}/name"
        body = given(name=name, lock=lock, reason=reason)
        response = yield from self._send("PUT", path, body, repeatable=True)
        return read(Member, response)

    def list_player_results(self, player: AnyPlayer) -> Operation[list[PlayerResult]]:
        """Their latest results, the newest first."""
        answer = yield from self._get_model(PlayerResults, f"{player_path(player)}/results")
        return answer.results

    def approve_result(self, replay: str, reason: str | None = None) -> Operation[None]:
        path = f"{_result_path(replay)}/approval"
        yield from self._send("PUT", path, given(reason=reason), repeatable=True)

    def strike_result(self, replay: str, reason: str) -> Operation[None]:
        """The player's next best result takes its place. It also rejects a held result."""
        path = f"{_result_path(replay)}/strike"
        yield from self._send("PUT", path, {"reason": reason}, repeatable=True)

    def unstrike_result(self, replay: str) -> Operation[None]:
        yield from self._send("DELETE", f"{_result_path(replay)}/strike", repeatable=True)

    def strike_board(self, player: AnyPlayer, board: str, reason: str) -> Operation[StruckBoard]:
        """Strikes all of a player's results from one leaderboard, of times or of ratings."""
        body = {"board": board, "reason": reason}
        response = yield from self._send("POST", f"{player_path(player)}/strikes", body)
        return read(StruckBoard, response)

    def end_room(self, room: str, reason: str | None = None) -> Operation[None]:
        """A match is then over with no winner."""
        path = f"/operator/rooms/{path_segment(room)}/end"
        yield from self._send("POST", path, given(reason=reason), repeatable=True)


def _result_path(replay: str) -> str:
    return f"/operator/results/{path_segment(replay)}"
