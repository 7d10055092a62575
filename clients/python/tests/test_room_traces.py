"""The traces that every client library must pass, through a real `AsyncSeat`."""

import asyncio

import pytest
from fakes import ROOM_TRACES, FakeLink
from virtual_time import now, run, settle

from minefield import Refused
from minefield._rooms.frames import Closed

pytestmark = pytest.mark.usefixtures("no_jitter")


def ask(seat, action, **fields):
    if action == "queue":
        return seat.want_bots(fields["bots"])
    if "remove" in fields:
        return seat.remove(fields["remove"])
    method = {"join": "take_seat", "rename": "renew_name"}.get(action, action)
    return getattr(seat, method)(**fields)


async def follow(trace):
    link = FakeLink(trace.get("polls", False))
    seat = link.seat(trace["entry"], trace.get("or_watch", False))
    requests = []
    failures = []
    refused_inputs = []

    async def wait_until_ended():
        while True:
            try:
                await seat.wait(lambda view: False)
            except Refused as error:
                if seat._session.ended:
                    raise
                failures.append(error)

    waiting = asyncio.create_task(wait_until_ended())
    leaving = None

    def ending():
        if not waiting.done():
            return None
        code = waiting.exception().code
        has_left = leaving and leaving.done() and leaving.exception() is None
        return "left" if has_left else code

    def latest_refusal():
        errors = [task.exception() for task in requests if task.done() and task.exception()]
        errors += failures
        return errors[-1].code if errors else None

    for step in trace["steps"]:
        if step.get("suspended"):
            asyncio.get_running_loop().now = step["at"] / 1000
        await asyncio.sleep(step["at"] / 1000 - now())
        for _ in range(step.get("times", 1)):
            if "play" in step:
                seat.play(step["play"])
            elif "request" in step:
                requests.append(asyncio.create_task(ask(seat, **step["request"])))
                if step["request"]["action"] == "leave":
                    leaving = requests[-1]
            elif "view" in step:
                seat._session.link.arrive(
                    {**ROOM_TRACES["view"], **step["view"], "server_time": step["at"]}
                )
            elif "frame" in step:
                seat._session.link.arrive(step["frame"])
            elif "closed" in step:
                seat._session.link.arrive(Closed())
            else:
                assert set(step) <= {"at", "sent", "state", "suspended"}, "an unknown event"
        await settle()

        assert link.sent == step.get("sent", []), step
        link.sent.clear()
        refused_inputs += [[each.input, each.code] for each in seat.take_refusals()]
        session = seat._session
        state = {
            "pending": len(session.inputs.pending),
            "version": session.view and session.view.version,
            "watching": seat.watching,
            "polls": session.link.polls,
            "refused": latest_refusal(),
            "refused_inputs": refused_inputs,
            "ended": ending(),
        }
        assert step.get("state", {}).items() <= state.items(), step
    await seat.aclose()
    await asyncio.gather(waiting, *requests, return_exceptions=True)


@pytest.mark.parametrize("trace", ROOM_TRACES["traces"], ids=lambda trace: trace["name"])
def test_trace(trace):
    run(follow(trace))
