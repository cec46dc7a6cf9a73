import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from django.db import connection

from approvals.services.notifying import deliveries
from tests.notifications.channels import hook, log, mail
from tests.support.catalogs import charge
from tests.support.processes import wait_for


def test_a_hanging_mail_server_holds_up_nothing_and_is_visibly_retried(live, shop, receiver):
    notify = [mail(to="desk@example.com"), hook()]
    live.apply(notify=notify, connections={**receiver.connections(), "mail": {"timeout": "10m"}})
    hanging = shop.mail.hang(times=None)
    live.start_worker(threads=1)
    runs = [live.agent.start(charge(str(order))) for order in range(4)]
    hanging.wait_until_arrived(3, timeout_s=60)

    # The mail server has not said a word, and every other part of the work goes on.
    runs.append(live.agent.start(charge("later")))
    assert len(live.operator.get("/approvals")["items"]) == 5
    live.approve(runs[0], "charge")
    live.until(runs[0], "charge", "succeeded")
    wait_for(lambda: len(receiver.events) == 5)
    assert [one.status for one in log(channel="mail")] == ["sending"] * 3 + ["pending"] * 2
    assert shop.mailbox == []


def test_a_try_that_times_out_is_shown_and_repeated(live, shop):
    live.apply(notify=[mail(to="desk@example.com")], connections={"mail": {"timeout": "1s"}})
    shop.mail.hang(times=None)
    live.start_worker()
    live.agent.start(charge())
    (waiting,) = wait_for(lambda: log(status="pending", tries__gte=1))
    assert waiting.last_error == "Not sent: timed out"
    assert waiting.due_at > waiting.first_tried_at
    shop.mail.clear()
    wait_for(lambda: log(status="sent", tries__gte=2))
    assert [one["subject"] for one in shop.mailbox] == [
        "Approval needed: Charge order 1042 ($84.00)"
    ]


def test_a_killed_worker_loses_nothing(live, receiver):
    live.apply(notify=[hook()], connections=receiver.connections(timeout="10m"))
    receiver.open.clear()
    worker = live.start_worker()
    live.agent.start(charge())
    wait_for(lambda: receiver.requests)
    worker.kill()
    receiver.open.set()
    (leased,) = log(status="sending")
    leased.due_at = leased.created_at  # as it will be in ten minutes
    leased.save()

    live.start_worker()
    wait_for(lambda: log(status="sent"))
    first, second = receiver.hooks
    assert first.headers["webhook-id"] == second.headers["webhook-id"]


def test_workers_that_race_for_a_message_do_not_both_get_it(committing_site, receiver, monkeypatch):
    committing_site.apply(notify=[hook()], connections=receiver.connections())
    assert deliveries.parcel_lease("hook") is None
    committing_site.agent.start(charge())
    both_found_it, lease = threading.Barrier(2), deliveries._lease

    def slow_lease(*arguments):
        with suppress(threading.BrokenBarrierError):
            both_found_it.wait(0.5)
        return lease(*arguments)

    def take(_):
        try:
            return deliveries.parcel_lease("hook")
        finally:
            connection.close()

    monkeypatch.setattr(deliveries, "_lease", slow_lease)
    with ThreadPoolExecutor(2) as pool:
        assert sorted(map(bool, pool.map(take, range(2)))) == [False, True]
