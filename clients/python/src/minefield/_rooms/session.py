"""The client's half of the room protocol, as docs/reference/rooms.md gives it.

One message is under way at a time, and is sent again until the answer with its id arrives.
"""

import math
from collections.abc import Callable
from typing import Generic, TypeVar

from minefield._errors import MinefieldError, Refused, Unavailable
from minefield._models.parse import Json
from minefield._models.rooms import (
    RoomView,
    has_free_seat,
    is_in_round,
    parse_view,
    waits_in_public,
)
from minefield._rooms.frames import Link
from minefield._rooms.inputs import Inputs, RefusedInput
from minefield._rooms.sender import RoomRequest, Sender

L = TypeVar("L", bound=Link)

# What a session sends of its own accord.
_ENTER = RoomRequest("enter")
_PLAY = RoomRequest("play")
_SYNC = RoomRequest("sync")

_PLAY_GAP = 0.1
# A little under the bots' tick of 250 ms, so that a wait that ends late can catch up.
_SYNC_GAP = 0.24
_KEEP_ALIVE_GAP = 10.0
_POLL_GAP = 0.5
# How long a game waits for an absent player, unless it says otherwise. No view tells that.
_HURRY_FOR = 60.0

_NEEDS_SEAT = {"start", "again", "configure"}
_TURNED_AWAY = {"rate_limited", "throttled", "busy"}
_MAY_PASS = _TURNED_AWAY | {"outcome_unknown", "internal", "gateway_error", "timeout", "connection"}
_NO_SEAT = {"room_full", "already_started", "not_seated"}
# These refuse one message. Any other refusal but `game_error` ends the player's stay in the room.
_KEEPS_PLACE = _NO_SEAT | {"wrong_phase", "not_enough_players", "invalid_input"}
# After these reasons, no seat in the room will ever be this player's.
_NEVER_SEATED = {"seat_not_kept", "removed"}


class Session(Generic[L]):
    """A seat's or a watcher's state. Call `advance` after anything happens, and when it says."""

    def __init__(
        self, entry: Json, link: L, polling_link: L, clock: Callable[[], float], or_watch: bool
    ) -> None:
        """`entry` is the first `join`, `queue` or `watch`.

        With `or_watch`, a player who gets no seat watches until there is one.
        """
        self.entry = dict(entry)
        self.link = link
        self.links = (link, polling_link)
        self.clock = clock
        self.view: RoomView | None = None
        self.inputs = Inputs()
        self.requests: list[RoomRequest] = []
        """What the player has asked for, the oldest first."""
        self.entered = False
        """Whether this connection has its seat, or its place as a watcher."""
        self.watching: bool = entry["action"] == "watch"
        """Whether this is a watcher, or on its way in as one."""
        self.last_failure: MinefieldError | None = None
        """The latest failure that everyone who waits must hear of, though the seat goes on."""
        self.ended: Refused | None = None
        """Why the seat is gone for good."""
        self._or_watch = or_watch
        self._sender = Sender()
        self._wake_at = math.inf
        self._played_at = -math.inf
        self._synced_at = -math.inf
        self._no_sync_until = -math.inf
        """After a `sync` has met a fault in the game, the next one is only a keep-alive."""

    def ask(self, request: RoomRequest) -> None:
        """Has it sent for as long as it is in `requests`."""
        request.round = self.view.round if self.view else None
        self.requests.append(request)
        self._refuse_what_needs_a_seat()

    def withdraw(self, request: RoomRequest) -> None:
        if request in self.requests:
            self.requests.remove(request)
        if request is self._sender.request:
            self._sender.request = None

    def reconnect(self) -> None:
        """Hangs up if the connection has not closed by itself, and enters again on another."""
        self.link.disconnect()
        self._enter_again()
        self._sender.connection_lost(self.clock())

    def end(self, reason: str = "the seat was given up") -> None:
        self.ended = self.ended or Refused(None, "not_seated", reason)

    def advance(self) -> float:
        """Sends whatever is due, and returns the time at which to call it next."""
        sender = self._sender
        now = self.clock()
        if now >= sender.give_up_at:
            self._give_up()
            return now
        if now >= sender.dead_at:
            self.reconnect()
        if self._is_leaving() and self._has_nothing_to_leave():
            self.end()
            return now
        request, first_at = self._next()
        if now >= sender.due_at(request, first_at):
            if request is _PLAY:
                self._played_at = now
            if request is _SYNC:
                self._synced_at = now
            self.link.send({**self._message_for(request), "id": sender.send(request, now)})
            sender.blocked_until(self.clock())
        return min(sender.due_at(request, first_at), sender.dead_at, sender.give_up_at)

    def receive(self, frame: Json) -> None:
        if self.ended:
            return
        answered = self._sender.request if frame.get("id") == self._sender.id else None
        if "type" not in frame:
            # The gateway has turned a message away.
            self._sender.turned_away()
        elif frame["type"] == "room":
            self._take_view(parse_view(frame), answered)
        elif frame["type"] == "error":
            self._take_error(frame, answered)
        self._refuse_what_needs_a_seat()

    def _next(self) -> tuple[RoomRequest, float]:
        """The most urgent thing to send, and when it is first due."""
        if not self.entered:
            return _ENTER, -math.inf
        if self.requests:
            return self.requests[0], -math.inf
        if self.inputs.pending:
            return _PLAY, self._played_at + _PLAY_GAP
        wake_at = max(self._wake_at, self._synced_at + _SYNC_GAP)
        quiet_until = self._sender.sent_at + (_POLL_GAP if self.link.polls else _KEEP_ALIVE_GAP)
        return _SYNC, max(min(wake_at, quiet_until), self._no_sync_until)

    def _message_for(self, request: RoomRequest) -> Json:
        view = self.view
        # A room does not remember who watches it over HTTPS, so such a watcher polls by entering.
        polls_by_entering = request is _SYNC and self.watching and self.link.polls
        if view is None or request.action == "enter" or polls_by_entering:
            return self._entry_message()
        message = {"action": request.action, "room": view.room}
        if request.action in ("sync", "join"):
            return message
        if request is _PLAY:
            inputs = self.inputs.next_batch()
            return {**message, "round": view.round, "seq": view.ack + 1, "inputs": inputs}
        return {**message, "round": request.round, **request.fields}

    def _entry_message(self) -> Json:
        view = self.view
        if view is None:
            return {**self.entry, "action": "watch"} if self.watching else self.entry
        if waits_in_public(view) and not self.watching and not self._is_leaving():
            return {"action": "queue", "game": view.game, "bots": self.entry.get("bots", False)}
        return {"action": "watch" if self.watching else "join", "room": view.room}

    def _is_leaving(self) -> bool:
        return any(request.action == "leave" for request in self.requests)

    def _has_nothing_to_leave(self) -> bool:
        if self.entered:
            # Over HTTPS, a watcher's `leave` would give up the player's seat on another device.
            return self.watching and self.link.polls and self.requests[0].action == "leave"
        # With no seat to return to, entering would be the opposite of leaving.
        return self.view is None or self.watching

    def _enter_again(self) -> None:
        view = self.view
        if not self.entered or view is None:
            return
        self.entered = False
        self._sender.request = None
        self._sender.hurry_until = self.clock() + (_HURRY_FOR if is_in_round(view) else 0)

    def _give_up(self) -> None:
        """Fails every wait that is under way. The next one starts afresh, with the inputs kept."""
        self.last_failure = Unavailable(None, "connection", "the room does not answer")
        self.reconnect()
        self.withdraw(_ENTER)
        self._sender.end_silence()

    def _refuse_what_needs_a_seat(self) -> None:
        for request in list(self.requests):
            if self.watching and request.action in _NEEDS_SEAT:
                request.refusal = no_seat()
                self.withdraw(request)

    def _take_view(self, view: RoomView, answered: RoomRequest | None) -> None:
        """`answered` is None for a push, and for a late answer."""
        self._sender.end_silence()
        if self.view and self.view.room == view.room:
            is_outdated = view.version < self.view.version
        else:
            is_outdated = self.entered and not answered
        # A late copy of `watch` can take this connection out of its seat.
        is_unseated = view.you is None and not self.watching and not self._is_leaving()
        if not is_outdated and not is_unseated:
            self._show(view)
        # Only `ack` settles inputs: the server leaves those beyond a seat's rate unapplied.
        if answered and answered is not _PLAY:
            self._take_answer(view, answered)
        if not is_outdated and is_unseated:
            self._enter_again()

    def _show(self, view: RoomView) -> None:
        old = self.view
        if old is None or (old.room, old.round) != (view.room, view.round) or view.you is None:
            self.inputs.remove_all()
            self.withdraw(_PLAY)
        elif view.ack > old.ack:
            self._settle_inputs(view, first_seq=old.ack + 1)
        self.view = view
        self.watching = view.you is None
        wake_in = math.inf if view.wake_at is None else (view.wake_at - view.server_time) / 1000
        self._wake_at = self.clock() + wake_in
        if self.watching and self._or_watch and not self.requests and has_free_seat(view):
            self.ask(RoomRequest("join"))

    def _settle_inputs(self, view: RoomView, first_seq: int) -> None:
        settled = self.inputs.remove(view.ack + 1 - first_seq)
        self.withdraw(_PLAY)
        for seq, input in enumerate(settled, first_seq):
            if view.refused and view.refused.seq == seq:
                self.inputs.refused.append(RefusedInput(input, view.refused.code))

    def _take_answer(self, view: RoomView, request: RoomRequest) -> None:
        if _must_repeat(request, view):
            request.round = view.round
            self._sender.request = None
            return
        self.withdraw(request)
        if request is _ENTER:
            self.entered = True
        if request.action == "leave":
            self.end()

    def _take_error(self, frame: Json, answered: RoomRequest | None) -> None:
        code = frame["code"]
        is_game_error = frame.get("reason") == "game_error"
        # Once the server has answered, what is not from it is a passing obstacle, such as a portal.
        if (code in _MAY_PASS and not is_game_error) or (self.view and frame.get("foreign")):
            self._sender.pause(frame.get("retry_after") or 0, self.clock())
            if code in _TURNED_AWAY:
                self._sender.turned_away()
            return
        self._sender.end_silence()
        is_of_other_room = self.view and frame.get("room") not in (None, self.view.room)
        if is_of_other_room or ("id" in frame and not answered):
            return
        details = frame["message"], frame.get("reason"), frame.get("params")
        refusal = Refused(frame.get("status"), code, *details)
        if code == "not_seated" and self._is_leaving():
            self.end()
        elif answered is _ENTER:
            self._take_refusal_of_entry(refusal)
        elif answered and is_game_error:
            self._take_game_error(refusal, answered)
        elif code == "not_seated" and not (answered and answered.action == "join"):
            self._enter_again()
        elif answered and answered is not _SYNC and self._keeps_place(refusal):
            self._take_refusal(refusal, answered)
        else:
            self.ended = refusal
        if refusal.reason in _NEVER_SEATED:
            self._or_watch = False

    def _keeps_place(self, refusal: Refused) -> bool:
        # A watcher who once was removed is only refused a seat.
        if refusal.reason == "removed":
            return self.watching
        return refusal.code in _KEEPS_PLACE or refusal.reason == "not_the_maker"

    def _take_game_error(self, refusal: Refused, request: RoomRequest) -> None:
        if request is _SYNC:
            self._no_sync_until = self.clock() + _KEEP_ALIVE_GAP
        # A watcher who waits for a seat would ask again with each view.
        if request.action == "join":
            self._or_watch = False
        if request.action == "leave":
            self.ended = refusal
        else:
            self._take_refusal(refusal, request)

    def _take_refusal(self, refusal: Refused, request: RoomRequest) -> None:
        self.withdraw(request)
        if request is _PLAY:
            is_in_lobby = refusal.code == "wrong_phase"
            dropped = self.inputs.remove_all() if is_in_lobby else self.inputs.drop_faulty()
            self.inputs.dropped.extend(dropped)
            if dropped:
                self.last_failure = refusal
        elif request is _SYNC:
            self.last_failure = refusal
        else:
            request.refusal = refusal

    def _take_refusal_of_entry(self, refusal: Refused) -> None:
        self.withdraw(_ENTER)
        if self.watching and refusal.code == "room_full" and not self.link.polls:
            self.link.disconnect()
            _, self.link = self.links
        elif not self.watching and self._or_watch and refusal.code in _NO_SEAT:
            self.watching = True
            self.inputs.remove_all()
        else:
            self.ended = refusal


def no_seat() -> Refused:
    return Refused(None, "not_seated", "a watcher has no seat")


def _must_repeat(request: RoomRequest, answer: RoomView) -> bool:
    """The server ignores a message that names an earlier round, so such a one goes again.

    But `again` may have begun the later round itself, and a call-off is for its own round alone.
    """
    if answer.me is None or request.round == answer.round:
        return False
    if request.action == "again":
        return bool(request.fields["ready"]) and not answer.me.ready
    return request.action == "leave" or request.action in _NEEDS_SEAT
