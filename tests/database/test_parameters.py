"""Whatever defaults the database has, Oversight gets what it relies on, or the doctor says so."""

import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection, transaction

from approvals.engine import changes
from approvals.models.sql import query
from approvals.selectors.audit.chains import snapshot
from approvals.workers.calls import perform
from oversight import doctor
from oversight.database import hazards, parameters
from oversight.database.direct import connect_directly
from tests.support.catalogs import ALLOW_ALL, BLIND, charge, payout
from tests.support.commands import oversight
from tests.support.oversight import Site
from tests.support.processes import wait_for
from tests.support.work import work_hand_in, work_lease

CONTRARY = {
    "default_transaction_isolation": "serializable",
    "default_transaction_deferrable": "on",
    "synchronous_commit": "off",
    "statement_timeout": "41s",
    "lock_timeout": "42s",
    "idle_in_transaction_session_timeout": "43s",
    "idle_session_timeout": "44s",
    "DateStyle": "SQL, DMY",
    "IntervalStyle": "iso_8601",
    "TimeZone": "Asia/Kathmandu",
    "client_encoding": "LATIN1",
    "standard_conforming_strings": "off",
    "extra_float_digits": "-10",
    "bytea_output": "escape",
    "array_nulls": "off",
    "transform_null_equals": "on",
    "quote_all_identifiers": "on",
    "gin_fuzzy_search_limit": "1",
    "exit_on_error": "on",
    "jit": "on",
}
VALUES = (
    datetime(2031, 2, 3, 4, 5, 6, 7, tzinfo=UTC),
    timedelta(days=2, microseconds=1),
    0.1 + 0.2,
    "Zoë \\n '✓",
    b"\\\x00\xff",
    ["a", None],
)
ECHO = "SELECT %s::timestamptz, %s::interval, %s::float8, %s::text, %s::bytea, %s::text[]"


def by_django(statement, values):
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return cursor.fetchall()


def directly(statement, values):
    with connect_directly() as database:
        return database.execute(statement, values).fetchall()


EVERY_DOOR = (by_django, transaction.atomic(by_django), query, transaction.atomic(query), directly)


def shown(door, *names):
    return dict(door("SELECT n, current_setting(n) FROM unnest(%s::text[]) AS n", [list(names)]))


def test_every_statement_gets_the_parameters_and_its_own_values_back(way, arrive):
    way.set_defaults(**CONTRARY)
    arrive()
    wanted = {**parameters.ALWAYS, "transaction_isolation": "read committed"}
    assert set(parameters.ALWAYS) < set(CONTRARY)
    for door in EVERY_DOOR:
        assert shown(door, *wanted) == wanted
        assert door(ECHO, VALUES) == [VALUES]
    with snapshot():
        assert query("SHOW transaction_isolation") == [("repeatable read",)]


def test_a_run_completes_and_verifies_under_contrary_defaults(way, arrive, committing_site, shop):
    way.set_defaults(**CONTRARY)
    arrive()
    run = committing_site.agent.start(charge(note="Zoë \\n '✓"))
    committing_site.approve(run, "charge")
    assert run.status == "completed"
    assert [effect["note"] for effect in shop.effects("charges")] == ["Zoë \\n '✓"]
    assert oversight("audit", "verify").status == 0


def test_a_stronger_commit_stays_and_serving_bounds_the_waits(way, arrive):
    way.set_defaults(synchronous_commit="remote_apply")
    arrive()
    way.serve()
    wanted = {**parameters.WHILE_SERVING, "synchronous_commit": "remote_apply"}
    assert [shown(door, *wanted) for door in EVERY_DOOR] == [wanted] * len(EVERY_DOOR)


@pytest.mark.parametrize("is_set", [True, False], ids=["set", "control"])
def test_runs_that_start_at_once_pay_once_under_repeatable_read(
    way, arrive, committing_site, shop, monkeypatch, is_set
):
    if not is_set:
        monkeypatch.setattr(parameters, "OF_A_SESSION", {})
        monkeypatch.setattr(parameters, "OF_A_TRANSACTION", {})
    way.set_defaults(default_transaction_isolation="repeatable read")
    arrive()
    committing_site.apply(rules=[ALLOW_ALL])
    runs = [committing_site.agent.start(payout()) for _ in range(3)]
    waiting = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"
    first, commit = threading.Lock(), changes.commit

    def commit_once_the_others_wait(*arguments):
        if first.acquire(blocking=False):
            wait_for(lambda: way.admin.execute(waiting).fetchone() == (2,), "the others to wait")
        commit(*arguments)

    def look(run):
        try:
            if call := work_lease(run.id):
                work_hand_in(call, perform(call), wants_more=False)
        finally:
            connection.close()

    monkeypatch.setattr(changes, "commit", commit_once_the_others_wait)
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(look, runs))
    committing_site.work()
    assert len(shop.effects("payouts")) == (1 if is_set else 3)


def test_a_crash_forgets_no_attempt_though_commits_are_asynchronous_by_default(
    way, shop, clock, monkeypatch
):
    way.move_to_own_server()
    oversight("migrate")
    site = Site(shop, clock)
    site.apply(rules=[ALLOW_ALL], pay_out=BLIND)
    way.set_defaults(synchronous_commit="off")

    def starts():
        return way.server.log_file.read_text().count("ready to accept connections")

    def crash_during_a_payout(order):
        run, before = site.agent.start(payout(order)), starts()
        query("CHECKPOINT")
        ((writer,),) = query("SELECT pid FROM pg_stat_activity WHERE backend_type = 'walwriter'")
        os.kill(writer, signal.SIGSTOP)  # It would write what was committed a moment later.
        try:
            perform(work_lease(run.id))
        finally:
            os.kill(writer, signal.SIGKILL)  # The server takes that as a crash, and recovers.
        wait_for(lambda: starts() > before, "the server to recover")
        way.reconnect()
        site.wait("2m")
        return run.steps["payout"], sum(e["order_id"] == order for e in shop.effects("payouts"))

    assert crash_during_a_payout("1") == ("unknown", 1)
    monkeypatch.delitem(parameters.ALWAYS, "synchronous_commit")  # the control
    way.reconnect()
    assert crash_during_a_payout("2") == ("succeeded", 2)


def test_a_frozen_database_is_left_alone_until_it_is_opened(way, committing_site, client):
    way.set_defaults(default_transaction_read_only="on")
    refused = committing_site.agent.post("/runs", key="one", steps=[charge()], expect=503)
    assert refused["code"] == "unavailable"
    ready = client.get("/readyz")
    assert (ready.status_code, ready.json()) == (503, {"status": "database read-only"})
    way.admin.execute(f"ALTER DATABASE {way.name} RESET ALL")
    wait_for(lambda: client.get("/readyz").status_code == 200 or connection.close())
    committing_site.agent.post("/runs", key="one", steps=[charge()], expect=201)


def complaints(level):
    found = [one for one in doctor.examine_database() if one.subject == "PostgreSQL"]
    return [one.text.partition(",")[0] for one in found if one.level == level]


def test_the_doctor_fails_on_what_a_session_cannot_or_must_not_set(way, monkeypatch):
    assert (complaints("FAIL"), complaints("warn")) == ([], ["fsync is off", "autovacuum is off"])
    monkeypatch.setattr(hazards, "THROWAWAY", "another name")
    way.move_to_own_server()
    way.admin.execute("CREATE DATABASE old ENCODING LATIN1 LOCALE 'C' TEMPLATE template0")
    way.switch_to("old")
    query("CREATE UNLOGGED TABLE approvals_attempt ()")
    contrary = {
        "full_page_writes": "off",
        "zero_damaged_pages": "on",
        "ignore_checksum_failure": "on",
        "session_replication_role": "replica",
        "default_transaction_read_only": "on",
    }
    for name, value in {**contrary, "autovacuum": "off"}.items():
        way.admin.execute(f"ALTER SYSTEM SET {name} = {value}")
    way.admin.execute("SELECT pg_reload_conf()")
    wait_for(lambda: complaints("warn") == ["autovacuum is off"])
    assert set(complaints("FAIL")) == {
        "fsync is off",
        "server_encoding is LATIN1",
        "The table approvals_attempt is unlogged",
        *(f"{name} is {value}" for name, value in contrary.items()),
    }
