"""Runs that share a transaction keep every promise that runs in separate ones do."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from uuid import UUID, uuid4

import pytest
from django.db import OperationalError, connection, transaction
from django.utils import timezone

from approvals import models
from approvals.engine import changes, convoys, loading, locks
from approvals.models.sql import query
from approvals.models.writes import Writes
from approvals.saga.flow import progress
from approvals.services.work import Look, work_together
from approvals.workers import convoys as gathering
from approvals.workers import jobs
from approvals.workers.bulkhead import Bulkhead
from tests.support.catalogs import ALLOW_ALL, charge, refund, ship
from tests.support.processes import wait_for
from tests.support.races import both_ways

WAITING_FOR_A_LOCK = """
    SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'advisory'
"""


@pytest.fixture
def together(site, monkeypatch, locked):
    """The control does not notice that two members want one lock."""

    def lock(world, names):
        return True

    site.apply(rules=[ALLOW_ALL])
    if not locked:
        monkeypatch.setattr(convoys._MemberWorld, "_lock", lock)
    return lambda runs: site.look_together(*(run.id for run in runs))


def looks_at(*runs):
    return [Look(UUID(run.id)) for run in runs]


@both_ways
def test_equal_requests_in_one_convoy_make_one_effect(site, shop, together, locked):
    together([site.agent.start(refund()) for _ in range(4)])
    held = models.Step.objects.filter(status="needs_approval").count()
    assert (len(shop.effects("refunds")), held) == ((1, 3) if locked else (4, 0))


@both_ways
def test_equal_requests_whose_turn_comes_in_one_convoy_make_one_effect(
    site, shop, together, locked
):
    together([site.agent.start(ship(str(order)), refund()) for order in range(3)])
    assert len(shop.effects("refunds")) == (1 if locked else 3)


@both_ways
def test_a_request_that_a_result_makes_equal_to_another_is_held(site, shop, together, locked):
    site.apply(rules=[ALLOW_ALL], ship={"identifiers": {"order": '"1042"'}, "verify": None})
    late = refund({"$from": "ship.identifiers.order"})
    together([site.agent.start(ship("1"), late), site.agent.start(ship("2"), refund("1042"))])
    assert len(shop.effects("refunds")) == (1 if locked else 2)


@both_ways
def test_a_rate_limit_holds_within_a_convoy(site, shop, together, locked):
    site.apply(ship={"rate_limit": {"count": 2, "per": "1h"}})
    together([site.agent.start(ship(str(order))) for order in range(6)])
    assert len(shop.effects("shipments")) == (2 if locked else 6)


def test_a_cap_on_recent_holds_within_a_convoy(site, shop):
    runs = [site.agent.start(ship(str(order))) for order in range(6)]
    site.apply(rules=[{"name": "cap", "when": "recent.day.count > 3", "then": "deny"}])
    site.look_together(*(run.id for run in runs))
    together = len(shop.effects("shipments"))

    site.apply()
    other = site.add_agent("other")
    runs = [other.start(ship(f"alone {order}")) for order in range(6)]
    site.apply(rules=[{"name": "cap", "when": "recent.day.count > 3", "then": "deny"}])
    site.work()
    assert 0 < together == len(shop.effects("shipments")) - together < 6


@pytest.mark.parametrize(("amount", "sent"), [(1, 8), (500, 1)])
def test_the_volume_guard_stops_a_burst_within_a_convoy(site, shop, amount, sent):
    site.apply(rules=[ALLOW_ALL], guards={"unusual_volume": {"factor": 2, "at_least": 4}})
    site.skip(f"{61 - timezone.now().minute}m")  # So that the usual refunds share one hour.
    site.look_together(*(site.agent.start(refund(f"usual {n}", 100)).id for n in range(4)))
    site.skip("1d")
    site.look_together(*(site.agent.start(refund(f"burst {n}", amount)).id for n in range(12)))
    assert len(shop.effects("refunds")) == 4 + sent


def test_a_resource_lock_has_one_holder_within_a_convoy(site, shop):
    site.apply(rules=[ALLOW_ALL], charge_card={"lock": "ledger"})
    shop.faults.pending("POST /charges", times=None)
    site.look_together(*(site.agent.start(charge(str(order))).id for order in range(4)))
    assert len(shop.effects("charges")) == 1


def test_a_held_connection_gets_one_try_from_a_whole_convoy(site, shop, monkeypatch):
    monkeypatch.setenv("SHOP_TOKEN", "revoked")
    runs = [site.agent.start(ship(str(order))) for order in range(4)]
    site.look(runs[0].id)
    site.skip("6s")
    before = len(shop.requests("POST /shipments"))
    site.look_together(*(run.id for run in runs))
    assert len(shop.requests("POST /shipments")) == before + 1


def test_long_runs_are_left_behind(site):
    long = site.agent.start(*(ship(str(n), key=f"s{n}") for n in range(12)))
    short = site.agent.start(*(ship(f"short {n}", key=f"s{n}") for n in range(11)))
    assert set(work_together(looks_at(long, short))) == {UUID(short.id)}


@contextmanager
def held_by_another(holding):
    is_held, go_on = threading.Event(), threading.Event()

    def hold():
        with holding():
            is_held.set()
            go_on.wait()
        connection.close()

    with ThreadPoolExecutor(1) as pool:
        pool.submit(hold)
        try:
            assert is_held.wait(30)
            yield
        finally:
            go_on.set()


@contextmanager
def holding_lock(name):
    with transaction.atomic():
        locks.take(name)
        yield


def test_a_convoy_leaves_behind_a_run_that_is_being_changed(committing_site):
    busy, free = map(committing_site.agent.start, (ship("1"), ship("2")))
    with held_by_another(lambda: changes.locked(busy.id)):
        assert set(work_together(looks_at(busy, free))) == {UUID(free.id)}
    assert (busy.steps, free.steps) == ({"ship": "ready"}, {"ship": "running"})


@pytest.fixture
def limited_and_free(committing_site):
    limit = {"rate_limit": {"count": 9, "per": "1h"}}
    committing_site.apply(rules=[ALLOW_ALL], refund_order=limit)
    return [committing_site.agent.start(step) for step in (refund(), ship())]


def test_a_convoy_leaves_behind_a_run_whose_busy_lock_it_did_not_foresee(
    limited_and_free, monkeypatch
):
    limited, free = limited_and_free
    monkeypatch.setattr(convoys, "_upcoming", lambda run: [])
    with held_by_another(lambda: holding_lock("rate refund_order")):
        assert set(work_together(looks_at(limited, free))) == {UUID(free.id)}
    assert (limited.steps, free.steps) == ({"refund": "ready"}, {"ship": "running"})


def test_a_convoy_waits_its_turn_at_a_busy_lock(limited_and_free, monkeypatch):
    def work():
        try:
            return work_together(looks_at(*limited_and_free))
        finally:
            connection.close()

    patient = loading._statement_for_short_runs("0").replace("250ms", "1min")
    monkeypatch.setattr(loading, "_statement_for_short_runs", lambda patience: patient)
    with ThreadPoolExecutor(1) as pool:
        with held_by_another(lambda: holding_lock("rate refund_order")):
            leased = pool.submit(work)
            wait_for(lambda: query(WAITING_FOR_A_LOCK), "the convoy to wait")
        assert set(leased.result()) == {UUID(run.id) for run in limited_and_free}


def test_a_convoy_gives_up_on_a_lock_that_stays_busy(limited_and_free):
    with (
        held_by_another(lambda: holding_lock("rate refund_order")),
        pytest.raises(OperationalError, match="lock timeout"),
    ):
        work_together(looks_at(*limited_and_free))
    assert [run.steps for run in limited_and_free] == [{"refund": "ready"}, {"ship": "ready"}]


@pytest.fixture
def one_convoy(committing_site, monkeypatch):
    """A worker's threads look at the runs, and their first looks all share a convoy."""

    def look(*runs):
        monkeypatch.setattr(jobs, "convoys", gathering.Convoys())
        jobs.convoys._driving = gathering.CONVOYS_AT_ONCE
        with ThreadPoolExecutor(len(runs)) as pool:
            looked = pool.map(jobs.look_at_run, [run.id for run in runs])
            wait_for(lambda: len(jobs.convoys._waiting) == len(runs), "all to wait")
            jobs.convoys._drive()
            list(looked)

    monkeypatch.setattr(gathering, "MAX_WAIT_FOR_TURN_SECONDS", 60)
    monkeypatch.setattr(jobs.bulkhead, "threads", 16)
    return look


def test_a_run_that_raises_takes_no_other_with_it(committing_site, shop, one_convoy, monkeypatch):
    runs = [committing_site.agent.start(ship(str(order))) for order in range(3)]

    def advance(run, world, real=progress.advance):
        assert str(run.id) != runs[1].id
        real(run, world)

    monkeypatch.setattr(progress, "advance", advance)
    one_convoy(*runs)
    assert [run.status for run in runs] == ["completed", "running", "completed"]
    assert len(shop.requests("POST /shipments")) == 2
    assert list(models.Run.objects.filter(faults=1).values_list("id", flat=True)) == [
        UUID(runs[1].id)
    ]


def test_when_every_convoy_fails_each_run_goes_alone(
    committing_site, shop, one_convoy, monkeypatch
):
    def flush(writes, real=Writes.flush):
        real(writes)
        if threading.current_thread().name.startswith(("convoy", "MainThread")):
            raise OperationalError("lock timeout")

    runs = [committing_site.agent.start(ship(str(order))) for order in range(3)]
    with monkeypatch.context() as patch:
        patch.setattr(Writes, "flush", flush)
        one_convoy(*runs)
    assert {run.status for run in runs} == {"completed"}
    assert len(shop.requests("POST /shipments")) == 3


def test_a_look_does_not_wait_for_ever_behind_convoys_that_are_held_up(monkeypatch):
    monkeypatch.setattr(gathering, "MAX_WAIT_FOR_TURN_SECONDS", 0.01)
    line = gathering.Convoys()
    line._driving = gathering.CONVOYS_AT_ONCE
    assert line.join(Look(uuid4())) == {}
    assert line._next_members() == []


def test_calls_that_are_leased_together_cannot_overfill_a_lane():
    bulkhead = Bulkhead()
    bulkhead.threads, bulkhead.wake = 16, lambda run_ids: None
    offers = [bulkhead.offering(uuid4()) for _ in range(16)]
    admitted = [offer.__enter__().admits("shop") for offer in offers]
    assert admitted == [True] * 14 + [False] * 2


def test_a_lane_that_was_booked_for_no_call_is_passed_on(site, shop, monkeypatch):
    site.apply(rules=[ALLOW_ALL])
    paused, free = site.agent.start(refund()), site.agent.start(ship())
    site.manager.post("/pauses", action="refund_order", note="Not now.")
    bulkhead, woken = Bulkhead(), []
    bulkhead.threads, bulkhead.wake = 2, woken.extend
    monkeypatch.setattr(jobs, "bulkhead", bulkhead)

    def work_alone(look, real=jobs.work_alone):
        assignment = real(look)
        if str(look.run_id) == paused.id:
            jobs.look_at_run(free.id)  # While the lane's only place is booked.
        return assignment

    monkeypatch.setattr(jobs, "work_alone", work_alone)
    jobs.look_at_run(paused.id)
    assert not shop.effects("shipments")
    for run_id in woken:
        jobs.look_at_run(str(run_id))
    assert len(shop.effects("shipments")) == 1
