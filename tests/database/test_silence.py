"""Open connections go silent while new ones work, as in a failover."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import OperationalError, connection, transaction

from approvals.engine import locks
from approvals.models.sql import query
from oversight.database import silence
from oversight.database.direct import connect_directly
from oversight.database.sessions import Session
from tests.support.catalogs import ALLOW_ALL, BLIND, payout
from tests.support.oversight import Live
from tests.support.processes import wait_for

LOCKS = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'"
WAITING = "SELECT count(*) FROM pg_locks WHERE NOT granted"


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(silence, "ASK_EVERY_SECONDS", 0.1)
    monkeypatch.setattr(silence.Watched, "patience_seconds", 0.6)


def test_a_silent_transaction_fails_and_its_locks_are_let_go(way, arrive, impatient):
    arrive()
    relay = way.add_relay()

    @transaction.atomic
    def lock_and_go_on():
        locks.take("one")
        relay.silence()
        query("SELECT 1")

    with pytest.raises(OperationalError, match="silent"):
        lock_and_go_on()
    wait_for(lambda: way.admin.execute(LOCKS).fetchone() == (0,), "the lock to be let go")
    assert query("SELECT 1") == [(1,)]


def test_one_silent_connection_is_enough_to_replace_them_all(way, impatient, client):
    relay = way.add_relay()
    query("SELECT 1")
    connection.close()
    pooled = [connection.pool.getconn() for _ in range(12)]
    processes = [each.info.backend_pid for each in pooled]
    for each in pooled:
        each.answered_at = 0
        connection.pool.putconn(each)
    relay.silence()
    ready = client.get("/readyz")
    assert (ready.status_code, ready.json()) == (503, {"status": "database unreachable"})
    assert client.get("/readyz").status_code == 200
    wait_for(lambda: relay.still_in_use() == 0, "every silent connection to be closed")
    left = "SELECT count(*) FROM pg_stat_activity WHERE pid = ANY(%s)"
    wait_for(lambda: way.admin.execute(left, [processes]).fetchone() == (0,), "them to end")


def test_a_connection_outside_the_pool_has_a_deadline_too(way, impatient):
    relay = way.add_relay()
    with connect_directly() as database:
        relay.silence()
        with pytest.raises(silence.Silent):
            database.execute("SELECT 1")


def test_long_work_outlasts_the_deadline(way, arrive, impatient, monkeypatch):
    arrive()
    answers, ask = [], Session._is_at_work

    def note(session):
        answers.append(ask(session))
        return answers[-1]

    def wait_for_the_lock():
        try:
            return query("SELECT 7 FROM pg_advisory_xact_lock(7)")
        finally:
            connection.close()

    monkeypatch.setattr(Session, "_is_at_work", note)
    way.admin.execute("SELECT pg_advisory_lock(7)")
    with ThreadPoolExecutor(1) as pool:
        work = pool.submit(wait_for_the_lock)
        # Twice the patience, as no two questions are closer than a tenth of a second.
        wait_for(lambda: answers.count(True) > 12 or work.done())
        way.admin.execute("SELECT pg_advisory_unlock_all()")
        assert work.result() == [(7,)]


def test_web_and_workers_get_over_it_and_nothing_is_sent_twice(way, shop, processes):
    live = Live(shop, processes)
    live.apply(rules=[ALLOW_ALL], pay_out=BLIND)
    relay = way.add_relay()
    live.web = processes.web(env=way.env)
    processes.worker(env=way.env)
    hold = shop.faults.hold("POST /payouts", committed=True)
    with live.http, ThreadPoolExecutor(1) as pool:
        in_flight = live.agent.start(payout("1"))
        hold.wait_until_arrived()
        with way.admin.transaction():
            way.admin.execute("LOCK TABLE approvals_run IN SHARE MODE")
            request = {"key": "second", "steps": [payout("2")]}
            cut_off = pool.submit(live.agent.post, "/runs", expect=503, **request)
            wait_for(lambda: way.admin.execute(WAITING).fetchone() != (0,), "it to hold its locks")
            relay.silence()
        hold.release()
        assert cut_off.result()["code"] == "unavailable"
        again = live.agent.start(payout("2"), key="second")
        assert {run.read(wait=60)["status"] for run in (in_flight, again)} == {"completed"}
    assert sorted(effect["order_id"] for effect in shop.effects("payouts")) == ["1", "2"]
