"""The database of version 1 must migrate, read as it did, and go on from where it stood."""

from collections import Counter
from pathlib import Path

import pytest

from approvals.models import User
from approvals.saga.vocabulary import RunStatus, StepStatus
from tests.compatibility.stored import (
    as_far_as,
    facts_of,
    opened,
    steps_as_asked,
    take_up_the_first_runs,
    verify_record,
)

STORED = Path(__file__).parent / "v1"
FACTS = facts_of(STORED)


@pytest.fixture
def stored(transactional_db, postgres_server, clock, tmp_path, monkeypatch):
    with opened(STORED, FACTS, postgres_server, clock, tmp_path, monkeypatch) as site:
        yield site


def test_it_holds_every_status_and_reads_as_it_did(stored, client):
    runs = FACTS["runs"]
    assert {run["status"] for run in runs.values()} == set(RunStatus)
    assert {step["status"] for run in runs.values() for step in run["steps"]} == set(StepStatus)
    client.force_login(User.objects.get(username=stored.manager.name))
    for key, then in runs.items():
        now = stored.run(key).read()
        # The clock runs while a run works.
        assert as_far_as(now, then) | {"used": None} == then | {"used": None}
        assert client.get(now["url"]).status_code == 200
    found = stored.support.get("/runs", q="half_approved")["items"]
    assert [run["key"] for run in found] == ["half_approved"]
    verify_record(STORED)


def test_every_run_goes_on_and_nothing_is_sent_twice(stored):
    shop, run = stored.shop, stored.run
    take_up_the_first_runs(stored)

    undone = dict.fromkeys(("completed", "compensated", "compensating"), "compensated")
    ended = {"rejected": "cancelled", "expired": "cancelled", "marked_done": "marked_done"}
    expected = dict.fromkeys(FACTS["runs"], "completed") | undone | ended
    assert {key: run(key).status for key in FACTS["runs"]} == expected

    def orders(kind):
        return Counter(effect["order_id"] for effect in shop.effects(kind))

    charged = [*undone, "budget", "half_approved", "accepted", "killed", "ready"]
    assert orders("charges") == Counter(charged)
    assert orders("refunds") == Counter(list(undone))
    assert orders("shipments") == Counter(["completed", "budget", "question", "ready"])
    assert (orders("payouts"), orders("tickets")) == ({"unknown": 1}, {"partial": 1})
    assert (len(shop.effects("notifications")), len(shop.mailbox)) == (1, 1)
    verify_record(STORED)


def test_an_agent_that_asks_again_gets_what_it_asked_for_then(stored):
    then = FACTS["runs"]["completed"]
    steps = steps_as_asked(then)
    assert stored.agent.post("/runs", key="completed", steps=steps, expect=200)["id"] == then["id"]
    again = stored.agent.post("/runs", key="again", steps=steps[1:], expect=201)
    assert again["steps"][0]["status"] == "needs_approval"  # as a duplicate of the stored one
