"""A provider repeats its own credential wherever it can. Oversight must not."""

import json
import re

import httpx
import pytest

from approvals import models
from tests.notifications.channels import Receiver, chat, hook, mail
from tests.pages.visitors import Visitor
from tests.support.catalogs import charge, payout, refund
from tests.support.commands import oversight, tables_that_hold
from tests.support.processes import wait_for

SECRET = "planted-0f3c9a7e51b84d26"
EVENTS = ("approval.requested", "step.settled", "escalation.opened", "run.ended")


def every_page(visitor):
    seen, pending = {}, ["/runs", "/audit", "/notifications"]
    while pending:
        if (path := pending.pop()) not in seen:
            reply = visitor.client.get(path, follow=True)
            seen[path] = reply.getvalue().decode()
            pending += re.findall(r'href="(/(?!static/)[^"#?]*(?:\?full)?)', seen[path])
    return seen


@pytest.fixture
def shop(shop, monkeypatch):
    """Set up before the web server starts, which inherits the environment."""
    shop.token = SECRET
    monkeypatch.setenv("SHOP_TOKEN", SECRET)
    monkeypatch.setenv("OVERSIGHT_LOG_LEVEL", "debug")
    monkeypatch.setenv("OVERSIGHT_METRICS_TOKEN", "scraper")
    return shop


@pytest.mark.parametrize("written", [SECRET, {"env": "SHOP_TOKEN"}], ids=["literal", "env"])
def test_a_secret_that_the_provider_echoes_appears_nowhere(live, shop, written):
    echo = {"id": f"ch_{SECRET}", SECRET: [SECRET], "error": {"message": f"Bad Bearer {SECRET}"}}
    shop.faults.answer("POST /charges", 200, body={**echo, "status": "settled"})
    shop.faults.answer("POST /refunds", 400, body={**echo, "status": SECRET})
    shop.faults.answer("POST /payouts", 500, body=echo)
    shop.faults.answer("GET /payouts", 500, body=echo, times=None)

    with Receiver() as receiver:
        live.apply(
            connections={**receiver.connections(), "shop": {"auth": {"bearer": written}}},
            notify=[mail("escalation.opened", {"role": "manager"}), chat("escalation.opened")]
            + [hook(event) for event in EVENTS],
        )
        worker = live.start_worker()
        steps = (charge(), refund(), payout())
        runs = [live.agent.start(step, on_failure="escalate") for step in steps]
        for run, step in zip(runs, steps, strict=True):
            live.approve(run, step["key"])
        assert [run.read(wait=60)["status"] for run in runs] == ["completed", *["escalated"] * 2]
        wait_for(lambda: not models.Delivery.objects.exclude(due_at=None).exists())

    live.add_person("root", "manager", "admin")
    scraper = {"Authorization": "Bearer scraper"}
    places = {
        **every_page(Visitor("root")),
        **{path: live.manager.get(path) for path in ("/runs", "/events", "/actions")},
        "metrics": httpx.get(f"{live.web.url}/metrics", headers=scraper, trust_env=False).text,
        "export": oversight("audit", "export").output,
        "logs": worker.log + live.web.log,
        "posts": [one.body.decode() for one in receiver.requests],
        "mail": shop.mailbox,
    }
    places = {name: json.dumps(shown, default=str) for name, shown in places.items()}
    assert [name for name, text in places.items() if SECRET in text] == []
    for reached in (runs[1].path, "/audit/export.csv", "/events", "export", "posts", "mail"):
        assert "[secret]" in places[reached], reached
    assert "oversight_workers 1" in places["metrics"]
    # Workers need a secret that the catalog spells out, so that one place has it.
    assert tables_that_hold(SECRET) == ({"catalogversion"} if written == SECRET else set())
