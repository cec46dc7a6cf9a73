"""Opening the database that a release has stored, as an upgrade would."""

import json
import shutil
from contextlib import contextmanager
from datetime import datetime
from functools import cache
from hashlib import sha256
from itertools import count
from pathlib import Path

import psycopg
from django.contrib.contenttypes.models import ContentType
from django.db import connection

from oversight.database.migrating import is_migrated
from oversight.demo.shop import Shop
from tests.support.commands import oversight
from tests.support.oversight import Caller, RunHandle, Site
from tests.support.shop import announced

# Why a recording may have no row in a table.
MAY_BE_EMPTY = {
    "approvals_connectionrest": "It lasts as long as a provider's Retry-After.",
    "approvals_formreceipt": "It lasts as long as a double click.",
    "approvals_nudge": "It lasts until another transaction commits.",
    "approvals_signincounter": "It is a cache.",
    "approvals_slackseat": "It lasts as long as a worker.",
    "approvals_workerheartbeat": "It lasts as long as a worker.",
    **dict.fromkeys(
        ("auth_group", "auth_group_permissions", "account_emailconfirmation"),
        "A library makes it, and Oversight does not use it.",
    ),
    **dict.fromkeys(
        ("socialaccount_socialapp", "socialaccount_socialtoken"),
        "Single sign-on is set up in the environment, and keeps no tokens.",
    ),
    **dict.fromkeys(
        ("account_emailaddress", "socialaccount_socialaccount", "mfa_authenticator"),
        "django-allauth fills and migrates it.",
    ),
}


def facts_of(folder):
    return json.loads((folder / "site.json").read_text())


class StoredSite(Site):
    def __init__(self, shop, clock, facts, rows):
        self.shop, self._clock, self.facts, self.numbers = shop, clock, facts, count(1)
        self.rows = rows  # how many each table had before it was migrated
        self.callers = {name: Caller(self, name, key) for name, key in facts["keys"].items()}
        self.agent, self.operator, self.support, self.manager, *_ = self.callers.values()

    def run(self, key, caller=None):
        return RunHandle(caller or self.manager, self.facts["runs"][key]["id"])


def rows_in(database):
    with database.cursor() as cursor:
        cursor.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
        counts = (f"SELECT '{table}', count(*) FROM {table}" for (table,) in cursor.fetchall())
        cursor.execute(" UNION ALL ".join(counts))
        return dict(cursor.fetchall())


def empty_for_no_reason(rows):
    return sorted(table for table in rows if not rows[table] and table not in MAY_BE_EMPTY)


def _switch_to(name):
    connection.close()
    connection.close_pool()
    connection.settings_dict["NAME"] = name
    ContentType.objects.clear_cache()


@contextmanager
def _using(name):
    usual = connection.settings_dict["NAME"]
    _switch_to(name)
    try:
        yield
    finally:
        _switch_to(usual)


def _create(postgres_server, name, template="template1"):
    with psycopg.connect(postgres_server.url, autocommit=True) as server:
        server.execute(f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")
        server.execute(f"CREATE DATABASE {name} TEMPLATE {template}")


@cache
def _migrated(postgres_server, dump):
    """Migrating takes seconds, so each dump is migrated once, and each test gets a copy."""
    name = f"stored_{sha256(dump.encode()).hexdigest()[:12]}"
    _create(postgres_server, name)
    with psycopg.connect(postgres_server.url_of(name)) as database:
        database.execute(dump)
        rows = rows_in(database)
    with _using(name):
        assert oversight("migrate").status == 0
        assert is_migrated()
    return name, rows


@contextmanager
def opened(folder, facts, postgres_server, clock, tmp_path, monkeypatch):
    clock.move_to(datetime.fromisoformat(facts["at"]))
    template, rows = _migrated(postgres_server, (folder / "database.sql").read_text())
    _create(postgres_server, "stored", template)
    with _using("stored"), Shop(path=Path(shutil.copy(folder / "shop.jsonl", tmp_path))) as shop:
        yield StoredSite(announced(shop, monkeypatch), clock, facts, rows)


def as_far_as(now, then):
    """`now` without the fields that were added since, and without wording, which may improve."""
    if isinstance(then, dict) and isinstance(now, dict):
        kept = {name: as_far_as(now[name], then[name]) for name in then if name in now}
        return kept | {name: then[name] for name in ("message",) if name in kept}
    if isinstance(then, list) and isinstance(now, list) and len(now) == len(then):
        return list(map(as_far_as, now, then))
    return now


def verify_record(folder):
    ran = oversight("audit", "verify", "--checkpoint", folder / "checkpoint.jsonl")
    assert ran.status == 0, ran.output


def steps_as_asked(run):
    return [
        {"action": step["action"], "key": step["key"], "args": step["requested_args"]}
        for step in run["steps"]
    ]


def take_up_the_first_runs(stored):
    """Those that every recording has had since version 1."""
    shop, run = stored.shop, stored.run
    shop.settle(shop.effects("charges", order_id="accepted")[0]["id"])
    run("half_approved").approve("charge")
    run("unclaimed", stored.agent).do("claim", "label", claim_id="one")
    run("unclaimed", stored.agent).do("report", "label", claim_id="one", outcome="succeeded")
    run("unknown").do("resolve", "payout", outcome="succeeded", note="It is on the statement.")
    run("partial").do("complete", "ticket", note="Tell the customer.")
    run("budget").do("resume", budget={"steps": 2}, note="One more.")
    question = stored.facts["runs"]["question"]["escalations"][0]
    stored.operator.post(f"/escalations/{question['id']}/answer", answer="post")
    run("question", stored.agent).add({"action": "ship", "args": {"order_id": "question"}})
    run("question", stored.agent).do("finish", stop="done")
    run("completed").do("compensate", note="Returned.")
    stored.wait("30s")
    stored.approve(run("unknown"), "email")
