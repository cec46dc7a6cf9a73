"""What a developer meets in a first script."""

import asyncio
import socket
import subprocess
import sys

import pytest

from oversight_client import AsyncOversight, Oversight, Unauthenticated

WAITS = """
import contextlib, sys
from oversight_client import Oversight, Pending

@Oversight(wait=0.1).gate(identity=["order_id"])
def refund(order_id: str) -> None: ...

with contextlib.suppress(Pending):
    refund(sys.argv[1])
"""


def test_a_function_with_no_body_yet_replays_its_none(server, agent, oversight, order):
    @oversight.gate(identity=["order_id"])
    def routine_refund(order_id: str) -> dict: ...

    assert [routine_refund(order), routine_refund(order)] == [None, None]
    assert [step["attempts"] for step in server.steps(agent)] == [1]


def test_a_script_without_logging_says_where_to_decide(server, agent, order):
    script = subprocess.run([sys.executable, "-c", WAITS, order], capture_output=True, text=True)
    assert (script.returncode, script.stdout) == (0, "")
    assert f"waiting for a person: {server.queue(agent)[0]['url']}" in script.stderr


def test_a_wrong_key_names_its_setting(agent):
    with Oversight(key="wrong") as client, pytest.raises(Unauthenticated, match="OVERSIGHT_KEY"):
        client.actions()


def test_an_oversight_on_this_machine_is_not_reached_through_a_proxy(agent, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        monkeypatch.setenv("no_proxy", "")
        with Oversight(attempts=1) as client:
            assert client.actions()
        assert asyncio.run(AsyncOversight(attempts=1).actions())


def test_a_gated_function_can_be_asked_for_with_a_reason(oversight, order):
    @oversight.gate(identity=["order_id"])
    def routine_book(order_id: str) -> str:
        return f"booked {order_id}"

    with oversight.run("ticket") as run:
        step = run.step("routine_book", {"order_id": order}, reason="It is urgent.")
    assert (step.reason, step.result) == ("It is urgent.", f"booked {order}")
