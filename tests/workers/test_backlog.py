"""In a backlog, new work holds up neither results in hand nor runs whose job was lost."""

import threading
from contextlib import contextmanager
from datetime import timedelta
from types import SimpleNamespace
from uuid import UUID, uuid4

import pytest

from approvals.engine import waking
from approvals.workers import database
from approvals.workers.pool import ThreadWorker
from tests.support.processes import wait_for


@pytest.fixture
def queues(redis_server, settings):
    return waking.queues_on(waking.queue_at(settings.REDIS_URL).connection)


def sweep(*due):
    waking.wake_unless_queued(dict.fromkeys(due, timedelta(seconds=9)))


def taken(queues, count):
    """By a real worker's listener."""
    run_ids = []
    threads = SimpleNamespace(start=lambda run_id, _: run_ids.append(UUID(run_id)))
    first = queues.announced
    worker = ThreadWorker(list(queues), connection=first.connection, serializer=first.serializer)
    for _ in range(count):
        worker._take_job(threads)
    return run_ids


def test_a_run_without_a_job_does_not_wait_behind_a_backlog_of_new_work(queues):
    backlog, lapsed = [uuid4() for _ in range(20)], uuid4()
    waking.announce(due=backlog)
    sweep(*backlog, lapsed)
    assert taken(queues, 3) == [backlog[0], lapsed, backlog[1]]


def test_an_approval_does_not_wait_behind_a_flood_of_timers(queues):
    timers, approved = [uuid4() for _ in range(20)], [uuid4(), uuid4()]
    sweep(*timers)
    waking.announce(due=approved)
    assert taken(queues, 5) == [approved[0], timers[0], approved[1], timers[1], timers[2]]


def test_a_run_that_waits_longer_than_its_mark_lasts_keeps_its_one_place(queues):
    runs, client = [uuid4(), uuid4()], queues.announced.connection
    waking.announce(due=runs)
    client.delete(*client.keys("oversight:queued:*"))
    sweep(*runs)
    assert [queue.count for queue in queues] == [2, 0]

    taken(queues, 1)
    sweep(*runs)
    assert [queue.count for queue in queues] == [1, 0]


@contextmanager
def long_line():
    go_on = threading.Event()

    def take_a_turn():
        with database.in_line(is_new_job=True):
            go_on.wait()

    threads = [threading.Thread(target=take_a_turn) for _ in range(database.SHORT_LINE)]
    try:
        for thread in threads:
            thread.start()
        wait_for(lambda: len(database._in_line) == database.SHORT_LINE, "the line to form")
        yield
    finally:
        go_on.set()
        for thread in threads:
            thread.join()


@pytest.mark.parametrize(("patience", "gets_in"), [(60, False), (0.01, True)])
def test_new_work_waits_for_a_short_line_but_not_for_ever(monkeypatch, patience, gets_in):
    monkeypatch.setattr(database, "MAX_WAIT_FOR_SHORT_LINE_SECONDS", patience)
    newcomer = threading.Thread(target=database.wait_for_short_line)
    with long_line():
        newcomer.start()
        newcomer.join(30 if gets_in else 0.1)
        assert newcomer.is_alive() != gets_in
    newcomer.join(30)
    assert not newcomer.is_alive()
