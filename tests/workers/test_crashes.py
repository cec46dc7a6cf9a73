"""Real web servers, RQ workers and Redis, stopped at the worst moment."""

import signal

import pytest
from django.db import connection, transaction

from approvals import models
from approvals.services.runs.steps import step_decide
from tests.support.catalogs import ALLOW_ALL, BLIND, charge, email, payout, refund, ship
from tests.support.processes import wait_for

# A lease is this plus five seconds, and these tests wait one out.
QUICK = {"shop": {"timeout": "3s"}}


def test_a_worker_killed_after_the_provider_committed_causes_no_second_effect(live, shop):
    keyless = {"idempotency": None, **BLIND}
    live.apply(rules=[ALLOW_ALL], connections=QUICK, refund_order=keyless)
    routes = ["POST /charges", "POST /payouts", "POST /refunds"]
    holds = [shop.faults.hold(route, committed=True) for route in routes]
    worker = live.start_worker()
    with_keys, with_lookup, with_neither = map(live.agent.start, [charge(), payout(), refund()])
    for hold in holds:
        hold.wait_until_arrived()
    worker.kill()

    live.start_worker()
    assert with_keys.read(wait=60)["status"] == with_lookup.read(wait=60)["status"] == "completed"
    assert with_neither.step("refund", wait=60)["status"] == "unknown"
    assert [len(shop.requests(route)) for route in routes] == [2, 1, 1]
    assert [len(shop.effects(kind)) for kind in ("charges", "payouts", "refunds")] == [1, 1, 1]


def test_a_worker_that_is_asked_to_stop_finishes_its_call_and_starts_no_other(live, shop):
    live.apply(rules=[ALLOW_ALL])
    hold = shop.faults.hold("POST /charges")
    worker = live.start_worker()
    run = live.agent.start(charge(), ship())
    hold.wait_until_arrived()
    worker.send_signal(signal.SIGTERM)
    wait_for(lambda: not models.WorkerHeartbeat.objects.exists(), "the worker to sign off")
    hold.release()
    assert worker.wait() == 0
    assert run.steps == {"charge": "succeeded", "ship": "ready"}


def test_waiting_requests_outlive_a_restart_of_everything(own_redis, live, shop):
    live.apply(rules=[{"name": "timed", "then": "ask", "expires": "4h"}])
    worker = live.start_worker()
    runs = [live.agent.start(refund(str(order))) for order in range(5)]

    def queue():
        return [(one["url"], one["expires_at"]) for one in live.operator.get("/approvals")["items"]]

    before = queue()
    for process in (worker, live.web):
        process.kill()
    own_redis.stop()
    live.start_web()
    assert queue() == before

    # Approving needs no Redis, and a worker finds the work once Redis is back, empty.
    live.start_worker()
    for run in runs * 2:
        live.operator.on(run).approve("refund")
    own_redis.start()
    assert [run.read(wait=60)["status"] for run in runs] == ["completed"] * 5
    assert len(shop.requests("POST /refunds")) == 5


def test_a_rollback_outlives_a_restart_of_everything(own_redis, live, shop):
    live.apply(rules=[ALLOW_ALL], connections=QUICK)
    worker = live.start_worker()
    run = live.agent.start(charge(), ship(), email())
    assert run.read(wait=60)["status"] == "completed"
    hold = shop.faults.hold("POST /shipments/{id}/cancel", committed=True)
    live.support.on(run).do("compensate")
    hold.wait_until_arrived()
    for process in (worker, live.web):
        process.kill()
    own_redis.stop()
    hold.release()

    own_redis.start()
    live.start_web()
    live.start_worker()
    assert run.read(wait=60)["status"] == "compensated"
    (cancellation,), (refunded,) = shop.effects("cancellations"), shop.effects("refunds")
    assert cancellation["created_at"] < refunded["created_at"]
    assert (run.remaining, len(shop.mailbox)) == ({"email": "irreversible"}, 1)


@pytest.mark.parametrize("commits", [True, False])
def test_nothing_is_sent_before_an_approval_commits(live, shop, commits):
    live.start_worker()
    run, witness = live.agent.start(refund()), live.agent.start(charge())
    operator = models.User.objects.get(username="olga").as_actor()
    with transaction.atomic():
        step_decide(operator, run.id, "refund", "approve", 1)
        # The workers are awake and sweeping: they finish another run meanwhile.
        live.operator.on(witness).approve("charge")
        assert witness.read(wait=60)["status"] == "completed"
        assert shop.requests("POST /refunds") == []
        transaction.set_rollback(not commits)
    assert run.read(wait=60 if commits else 1)["status"] == ("completed" if commits else "running")
    assert len(shop.requests("POST /refunds")) == commits


def test_a_result_survives_the_loss_of_every_database_connection(live, shop):
    live.apply(rules=[ALLOW_ALL], pay_out=BLIND)
    hold = shop.faults.hold("POST /payouts", committed=True)
    live.start_worker()
    run = live.agent.start(payout())
    hold.wait_until_arrived()
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
            "WHERE datname = current_database() AND pid <> pg_backend_pid()"
        )
    hold.release()
    assert run.read(wait=60)["status"] == "completed"


def test_a_provider_that_hangs_leaves_threads_for_the_others(live, shop):
    live.apply(rules=[ALLOW_ALL])
    hold = shop.faults.hold("POST /shipments", times=None)
    live.start_worker(threads=3)
    stalled = []
    for order in range(6):
        stalled.append(live.agent.start(ship(str(order))))
        hold.wait_until_arrived(min(order + 1, 2))
    assert live.agent.start(email()).read(wait=60)["status"] == "completed"
    assert hold.arrived == 2
    hold.release()
    assert {run.read(wait=20)["status"] for run in stalled} == {"completed"}
