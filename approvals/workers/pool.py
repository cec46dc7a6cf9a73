"""One worker process: RQ workers on threads, since they mostly wait for providers."""

import logging
import threading
import time
from contextlib import suppress
from threading import Thread
from typing import Any

import redis
from django.conf import settings
from rq import Queue, SimpleWorker
from rq.exceptions import DequeueTimeout, StopRequested
from rq.job import Job
from rq.serializers import JSONSerializer

from approvals.engine import waking
from approvals.workers import jobs
from approvals.workers.bulkhead import bulkhead
from approvals.workers.couriers import keep_delivering
from approvals.workers.sweeper import keep_house, keep_sweeping

logger = logging.getLogger(__name__)

DEQUEUE_SECONDS = 1
RECONNECT_SECONDS = 0.5
REDIS_TIMEOUT_SECONDS = 15
WORKER_TTL_SECONDS = 20

# One idle thread asks Redis for a job, and the others wait here at no cost.
_listening = threading.Lock()


class ThreadWorker(SimpleWorker):
    """Takes its order to stop from the process, not from signals or from Redis."""

    _next_heartbeat = 0.0

    def _install_signal_handlers(self) -> None:
        pass

    def subscribe(self) -> None:
        pass

    def execute_job(self, job: Job, queue: Queue) -> None:
        """Without RQ's registries and results: a lost job is found again from PostgreSQL."""
        # Never the function that the job names, or whoever can write to Redis could run code.
        jobs.look_at_run(*job.args)
        with suppress(redis.RedisError):
            waking.take_off_queue(job, queue)

    def heartbeat(self, timeout: int | None = None, pipeline: Any = None) -> None:
        if time.monotonic() > self._next_heartbeat:
            self._next_heartbeat = time.monotonic() + WORKER_TTL_SECONDS
            super().heartbeat(timeout, pipeline)

    def check_for_suspension(self, burst: bool) -> None:
        pass  # Pauses do that.

    def dequeue_job_and_maintain_ttl(
        self, timeout: int | None, max_idle_time: int | None = None
    ) -> tuple[Job, Queue] | None:
        with _listening:
            while not jobs.stopping.is_set():
                try:
                    self.heartbeat()
                    return Queue.dequeue_any(
                        self.queues,
                        DEQUEUE_SECONDS,
                        connection=self.connection,
                        serializer=self.serializer,
                    )
                except DequeueTimeout:
                    continue
                except redis.RedisError:
                    break
        raise StopRequested


def work(threads: int, stop: threading.Event) -> None:
    """Work until `stop` is set, then let the calls in flight finish."""
    jobs.stopping.clear()
    bulkhead.threads = threads
    # One client for all, or each thread in turn would have to find out that Redis has moved.
    connection = waking.connect(settings.REDIS_URL, REDIS_TIMEOUT_SECONDS)
    pool = [
        *(
            Thread(target=_keep_working, args=(connection,), name=f"worker-{n}")
            for n in range(threads)
        ),
        Thread(target=keep_delivering, args=(jobs.stopping,), name="outbox"),
        Thread(target=keep_house, args=(jobs.stopping,), name="housekeeper"),
    ]
    for thread in pool:
        thread.start()
    try:
        keep_sweeping(threads, stop)
    finally:
        jobs.stopping.set()
        for thread in pool:
            thread.join()
        connection.close()


def _keep_working(connection: redis.Redis) -> None:
    """RQ's worker quits when Redis goes away, so a new one follows it."""
    while not jobs.stopping.is_set():
        try:
            worker = ThreadWorker(
                [waking.QUEUE],
                connection=connection,
                serializer=JSONSerializer,
                worker_ttl=WORKER_TTL_SECONDS,
                log_job_description=False,
            )
            worker.work(logging_level="WARNING")
        except (redis.RedisError, OSError) as error:
            logger.debug("Waiting for Redis: %s", error)  # The sweeper says it, once.
        jobs.stopping.wait(RECONNECT_SECONDS)
