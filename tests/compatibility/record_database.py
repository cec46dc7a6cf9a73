"""Writes the stored database of a release. What was released is never written again.

RELEASE=v2 bin/test tests/compatibility/record_database.py

Until it is released, delete its folder to record it again.
"""

import json
import os
import re
import socket
import subprocess
from pathlib import Path

import pytest
from django.db import connection
from django.utils import timezone

from approvals.saga.vocabulary import RunStatus, StepStatus
from approvals.services.overview.figures import figures_rebuild
from approvals.workers.calls import perform
from oversight.demo.shop import Shop
from oversight.embedded.programs import postgres_client
from tests.compatibility.stored import empty_for_no_reason, rows_in
from tests.compatibility.stories import Company
from tests.slack.conftest import slack  # noqa: F401 - a fixture
from tests.support.catalogs import charge, email, label, payout, refund, ship, ticket
from tests.support.commands import oversight
from tests.support.shop import announced
from tests.support.work import work_lease

# What differs between versions of PostgreSQL, or is meant for psql alone.
NOT_PORTABLE = re.compile(r"^(--|\\|SET |SELECT pg_catalog.set_config).*\n|^\n", re.M)
LISTS = ("/discrepancies", "/observations", "/pauses", "/reconciliations", "/rewinds")


@pytest.fixture
def folder():
    made = Path(__file__).parent / os.environ["RELEASE"]
    assert not (made / "database.sql").exists(), f"{made} has its database already."
    made.mkdir(exist_ok=True)
    (made / "shop.jsonl").unlink(missing_ok=True)
    return made


@pytest.fixture
def shop(folder, monkeypatch):
    with Shop(path=folder / "shop.jsonl") as running:
        yield announced(running, monkeypatch)


@pytest.fixture
def depot_is_down(monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("DEPOT_URL", f"http://127.0.0.1:{closed.getsockname()[1]}")
        yield


@pytest.mark.usefixtures("depot_is_down")
def test_record(committing_site, shop, slack, folder, postgres_server):  # noqa: F811
    site = committing_site
    company = Company(site, slack)
    _end_runs(site, shop)
    company.make_history()
    _halt_runs(site, shop)
    company.leave_work_waiting()
    _leave_runs_under_way(site, shop)
    company.leave_reconciliations_under_way()
    figures_rebuild()

    runs = company.auditor.get("/runs", limit=100)["items"]
    assert {run["status"] for run in runs} == set(RunStatus)
    assert {step["status"] for run in runs for step in run["steps"]} == set(StepStatus)
    assert empty_for_no_reason(rows_in(connection)) == []
    (folder / "checkpoint.jsonl").write_text(oversight("audit", "checkpoint").output)
    facts = {
        "at": timezone.now().isoformat(),
        "keys": {caller.name: caller.key for caller in company.callers},
        "runs": {run["key"]: run for run in runs},
        "replies": {path: company.auditor.get(path) for path in LISTS},
        **company.handed_out,
    }
    (folder / "site.json").write_text(json.dumps(facts, indent=1) + "\n")
    url = postgres_server.url_of(connection.settings_dict["NAME"])
    program = postgres_client("pg_dump", connection.pg_version // 10_000)
    options = ["--no-owner", "--no-privileges", "--rows-per-insert=1000"]
    dump = subprocess.run([program, *options, url], check=True, capture_output=True, text=True)
    (folder / "database.sql").write_text(NOT_PORTABLE.sub("", dump.stdout))


def _start(site, key, *makers, **more):
    """Each run is about an order of its own name."""
    return site.agent.start(*(make(key) for make in makers), key=key, **more)


def _end_runs(site, shop):
    site.approve(_start(site, "completed", charge, ship), "charge")
    shop.faults.decline("POST /shipments", order_id="compensated")
    site.approve(_start(site, "compensated", charge, ship), "charge")
    site.operator.on(_start(site, "rejected", charge, ship)).reject("charge")
    site.operator.on(_start(site, "marked_done", refund)).do("mark-done", note="Paid by hand.")
    _start(site, "expired", charge)
    site.wait("2m")


def _halt_runs(site, shop):
    shop.faults.drop("POST /payouts", committed=True)
    site.approve(_start(site, "unknown", payout, email), "payout")
    shop.faults.fail_notification()
    _start(site, "partial", ticket)
    site.approve(_start(site, "budget", charge, ship, budget={"steps": 1}), "charge")
    asking = _start(site, "question", task="steps_verified")
    asking.do("escalate", reason="Which carrier?", options=["post", "courier"], key="carrier")


def _leave_runs_under_way(site, shop):
    half_approved = site.agent.start(charge("half_approved", 250_000), key="half_approved")
    site.operator.on(half_approved).approve("charge")
    site.approve(_start(site, "unclaimed", label), "label")

    shop.faults.pending("POST /charges", order_id="accepted")
    site.approve(_start(site, "accepted", charge), "charge")
    compensating = _start(site, "compensating", charge)
    site.approve(compensating, "charge")
    killed, ready = _start(site, "killed", charge), _start(site, "ready", charge, ship)
    site.work()

    # No worker looks from here on.
    site.operator.on(killed).approve("charge")
    perform(work_lease(killed.id))
    site.operator.on(ready).approve("charge")
    site.support.on(compensating).do("compensate", note="The customer has cancelled.")
