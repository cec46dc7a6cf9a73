import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.utils import timezone

from approvals import models
from approvals.engine import leases
from approvals.services.notifying.reminders import reminder_send, reminders_take
from approvals.services.operations import chores
from approvals.workers.chores import shared
from tests.notifications.channels import log, mail
from tests.support.catalogs import charge
from tests.support.processes import PATIENCE_SECONDS

MINUTE = timedelta(minutes=1)
ROWS = models.SharedChore.objects


def add(name="work", due_in=timedelta(0)):
    ROWS.create(name=name, due_at=timezone.now() + due_in)


def take():
    return leases.take(ROWS.all(), MINUTE)


def by_another_worker(task):
    def and_hang_up():
        try:
            return task()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool:
        return pool.submit(and_hang_up).result(PATIENCE_SECONDS)


def test_what_is_due_is_taken_once_and_the_oldest_first(db):
    for name, minutes in {"later": 1, "new": -1, "old": -2}.items():
        add(name, minutes * MINUTE)
    ROWS.create(name="finished")
    assert [row.name for row in leases.take_each(ROWS.all(), MINUTE, 9)] == ["old", "new"]


@pytest.mark.parametrize(("locking", "holders"), [(True, 1), (False, 2)], ids=["locked", "control"])
def test_workers_that_race_for_a_row_do_not_both_get_it(
    transactional_db, monkeypatch, locking, holders
):
    add()
    grant, taken = leases.grant, []

    def let_another_in_first(*arguments):
        if threading.current_thread() is threading.main_thread():
            taken.append(by_another_worker(take))
        return grant(*arguments)

    monkeypatch.setattr(leases, "grant", let_another_in_first)
    if not locking:
        monkeypatch.setattr(leases, "_unclaimed", lambda rows: rows)
    taken.append(take())
    assert sum(map(bool, taken)) == holders


def test_a_lapsed_lease_is_taken_over_and_its_late_holder_overwrites_nothing(db, clock):
    add()
    late = take()
    clock.shift(MINUTE)
    holder = take()
    assert not leases.extend(late, MINUTE)
    assert not leases.hand_back(late, due_at=None)
    assert ROWS.values_list("lease", "due_at").get() == (holder.lease, holder.due_at)
    assert leases.hand_back(holder, due_at=None)
    clock.shift(MINUTE)
    assert take() is None


def test_long_work_keeps_its_lease_and_a_successor_goes_on_from_its_progress(db, clock):
    now, rows = timezone.now(), models.Delivery.objects.all()
    rows.create(payload={"page": 0}, created_at=now, due_at=now)
    row = leases.take(rows, MINUTE)
    for page in (1, 2, 3):
        clock.shift(MINUTE / 2)
        assert leases.take(rows, MINUTE) is None
        assert leases.extend(row, MINUTE, payload={"page": page})
    clock.shift(MINUTE)
    assert leases.take(rows, MINUTE).payload == {"page": 3}


def test_nobody_takes_over_while_a_page_is_being_stored(transactional_db, clock):
    add()
    row = take()
    with transaction.atomic():
        assert leases.extend(row, MINUTE)
        clock.shift(2 * MINUTE)
        assert by_another_worker(take) is None
    assert by_another_worker(take)


def test_one_worker_does_a_shared_chore_each_time_that_it_comes_round(db, clock):
    done = []

    def ask(worker, meanwhile=lambda: None):
        shared("tidy", lambda: (done.append(worker), meanwhile()), 3600).do_if_due()

    ask("first", meanwhile=lambda: ask("while it works"))
    ask("too soon")
    clock.shift(timedelta(hours=1))
    ask("failing", meanwhile=lambda: 1 / 0)
    clock.shift(chores.LEASE)
    ask("too soon")
    clock.shift(timedelta(hours=1))
    ask("frozen", meanwhile=lambda: (clock.shift(chores.LEASE), ask("successor")))
    assert done == ["first", "failing", "frozen", "successor"]


def test_the_reminder_of_a_frozen_worker_is_sent_by_another_and_only_once(site):
    site.apply(notify=[mail(to="desk@example.com", after="1h")])
    site.agent.start(charge())
    site.skip("1h")
    (late,) = reminders_take(9)
    site.skip("1m")
    (taken_over,) = reminders_take(9)
    reminder_send(late)
    assert log() == []
    reminder_send(taken_over)
    assert len(log()) == 1
