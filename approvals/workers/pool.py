"""One worker process: an RQ worker that hands its jobs to threads, since they mostly wait."""

import logging
import threading
import time
from contextlib import suppress
from functools import partial
from threading import Thread
from typing import Any, NoReturn

import redis
from django.conf import settings
from django.core.management import CommandError
from django_rq.workers import get_worker_class
from rq import Queue, SimpleWorker
from rq.exceptions import DequeueTimeout
from rq.worker_registration import register

from approvals.engine import waking
from approvals.workers import jobs
from approvals.workers.bulkhead import bulkhead
from approvals.workers.convoys import Convoys
from approvals.workers.couriers import keep_delivering
from approvals.workers.database import wait_for_short_line
from approvals.workers.reconciling import keep_reconciling
from approvals.workers.rewinding import keep_rewinding
from approvals.workers.slack.sockets import keep_listening_to_slack
from approvals.workers.sweeper import keep_house, keep_sweeping
from approvals.workers.threads import Threads

logger = logging.getLogger(__name__)

DEQUEUE_SECONDS = 1
RECONNECT_SECONDS = 0.5
REDIS_TIMEOUT_SECONDS = 15
WORKER_TTL_SECONDS = 20


class ThreadWorker(SimpleWorker):
    """Takes nothing from Redis but the id of a run, or whoever can write there could run code."""

    def work(self, *args: Any, **options: Any) -> NoReturn:
        """RQ's own loop also tidies registries, and calls the callbacks that it finds in them."""
        raise CommandError("RQ's own worker would run what Redis names. Use `oversight worker`.")

    def feed(self, threads: Threads) -> None:
        """Until the process stops or Redis fails."""
        self.register_birth()  # type: ignore[no-untyped-call]
        try:
            while not jobs.stopping.is_set():
                self.heartbeat()
                register(self)  # Redis may have been emptied.
                until = time.monotonic() + WORKER_TTL_SECONDS
                while time.monotonic() < until and not jobs.stopping.is_set():
                    if threads.wait_for_room(DEQUEUE_SECONDS):
                        wait_for_short_line()
                        self._take_job(threads)
        finally:
            self.register_death()  # type: ignore[no-untyped-call]

    def _take_job(self, threads: Threads) -> None:
        """Without RQ's registries and results: a lost job is found again from PostgreSQL."""
        with suppress(DequeueTimeout):
            keys = [queue.key for queue in self.queues]
            key, job_id = map(bytes.decode, Queue.lpop(keys, DEQUEUE_SECONDS, self.connection))
            self.queues.sort(key=lambda one: one.key == key)  # The other is next.
            threads.start(waking.run_of(job_id), partial(_do_job, job_id))


def _do_job(job_id: str) -> None:
    jobs.look_at_run(waking.run_of(job_id))
    waking.take_off_queue(job_id)


def work(thread_count: int, stop: threading.Event) -> None:
    """Work until `stop` is set, then let the calls in flight finish."""
    jobs.stopping.clear()
    threads, jobs.convoys = Threads(thread_count), Convoys()
    bulkhead.threads, bulkhead.wake = thread_count, threads.wake
    # A daemon, so that a Redis that hangs cannot keep the process from ending.
    listener = Thread(target=_keep_listening, args=(threads,), name="rq", daemon=True)
    pool = [
        Thread(target=keep_delivering, args=(jobs.stopping,), name="outbox"),
        Thread(target=keep_house, args=(jobs.stopping,), name="housekeeper"),
        Thread(target=keep_reconciling, args=(jobs.stopping,), name="bookkeeper"),
        Thread(target=keep_rewinding, args=(jobs.stopping,), name="rewinder"),
        Thread(target=keep_listening_to_slack, args=(jobs.stopping,), name="switchboard"),
    ]
    for thread in (listener, *pool):
        thread.start()
    try:
        keep_sweeping(threads, stop)
    finally:
        threads.finish()
        jobs.convoys = None
        for thread in pool:
            thread.join()
        listener.join(2 * DEQUEUE_SECONDS)


def _keep_listening(threads: Threads) -> None:
    with waking.connect(settings.REDIS_URL, REDIS_TIMEOUT_SECONDS) as connection:
        queues = waking.queues_on(connection)
        while not jobs.stopping.is_set():
            try:
                # Without a serializer of its own, a worker unpickles, whatever its queue says.
                get_worker_class()(  # type: ignore[no-untyped-call]
                    list(queues),
                    connection=connection,
                    serializer=queues.announced.serializer,
                    worker_ttl=WORKER_TTL_SECONDS,
                ).feed(threads)
            except (redis.RedisError, OSError) as error:
                logger.debug("Waiting for Redis: %s", error)  # `try_redis` says it, once.
                jobs.stopping.wait(RECONNECT_SECONDS)
            except Exception as error:
                logger.warning("Dropped a job that cannot be read: %s", type(error).__name__)
                jobs.stopping.wait(RECONNECT_SECONDS)
