"""Telling workers and waiting agents, through Redis, that a run is worth a look.

Nothing depends on it: whatever is due is also found by the sweeper.
"""

import logging
import time
from collections.abc import Callable, Collection, Mapping
from datetime import timedelta
from functools import lru_cache
from typing import TypeVar
from uuid import UUID

import django_rq
import redis
from django.conf import settings
from redis.backoff import NoBackoff
from redis.retry import Retry
from rq import Queue
from rq.job import Job

logger = logging.getLogger(__name__)

QUEUE = "oversight"
CHANGES_CHANNEL = "oversight:changes"
LOOK_AT_RUN = "approvals.workers.jobs.look_at_run"
TIMEOUT_SECONDS = 0.5
REST_AFTER_FAILURE_SECONDS = 1.0
QUEUED_MARK_SECONDS = 5
JOB_KEPT_SECONDS = 3600
LOST_AFTER = timedelta(seconds=2)

Answer = TypeVar("Answer")

_failed_at: dict[str, float] = {}  # by URL, until it answers again


def try_redis(ask: Callable[[Queue], Answer]) -> Answer | None:
    """None if Redis fails. It is then left alone for a moment, since one that hangs costs time."""
    url = settings.REDIS_URL
    if time.monotonic() < _failed_at.get(url, -1e9) + REST_AFTER_FAILURE_SECONDS:
        return None
    try:
        answer = ask(queue_at(url))
    except (redis.RedisError, OSError) as error:
        if url not in _failed_at:
            logger.warning("Redis cannot be used, so work is found in PostgreSQL alone: %s", error)
        _failed_at[url] = time.monotonic()
        return None
    if _failed_at.pop(url, None):
        logger.info("Redis answers again")
    return answer


def announce(*, changed: Collection[UUID] = (), due: Collection[UUID] = ()) -> bool:
    """False if it fails. It never raises, since the change is committed already."""
    return not (changed or due) or try_redis(lambda queue: _send(queue, changed, due)) is not None


def wake_unless_queued(overdue_by: Mapping[UUID, timedelta]) -> bool:
    """For the sweeper, which sees the same runs again while workers are busy. False if it fails."""

    def wake(queue: Queue) -> bool:
        marks = queue.connection.mget([_queued_mark(run_id) for run_id in overdue_by])
        # A job may have died with its worker. While others wait in the queue, there is no telling.
        patience = timedelta.max if any(marks) and queue.count else LOST_AFTER
        due = zip(overdue_by.items(), marks, strict=True)
        if unqueued := [run_id for (run_id, late), mark in due if not mark or late > patience]:
            _send(queue, (), unqueued)
        return True

    return bool(try_redis(wake))


def take_off_queue(job: Job) -> None:
    keys = job.key, _queued_mark(job.args[0])
    # RQ's list of jobs in hand goes whole: nothing reads it, and a killed worker's would stay.
    try_redis(lambda queue: queue.connection.delete(*keys, queue.intermediate_queue_key))


@lru_cache(maxsize=4)
def queue_at(url: str) -> Queue:
    # Left to itself, django-rq would open a new pool of connections each time, with no timeouts.
    return django_rq.get_queue(QUEUE, connection=connect(url, TIMEOUT_SECONDS))


def connect(url: str, timeout_seconds: float) -> redis.Redis:
    # One retry replaces a pooled connection that a restart of Redis has broken.
    return redis.Redis.from_url(
        url,
        socket_timeout=timeout_seconds,
        socket_connect_timeout=timeout_seconds,
        retry=Retry(NoBackoff(), 1),
        max_connections=10_000,
    )


def _send(queue: Queue, changed: Collection[UUID], due: Collection[UUID]) -> list[object]:
    jobs = [
        Queue.prepare_data(LOOK_AT_RUN, (str(run_id),), timeout=-1, ttl=JOB_KEPT_SECONDS)
        for run_id in due
    ]
    with queue.connection.pipeline(transaction=bool(jobs)) as pipeline:
        for run_id in due:
            pipeline.set(_queued_mark(run_id), 1, ex=QUEUED_MARK_SECONDS)
        if jobs:
            queue.enqueue_many(jobs, pipeline=pipeline)
        for run_id in changed:
            pipeline.publish(CHANGES_CHANNEL, str(run_id))
        return pipeline.execute()


def _queued_mark(run_id: UUID | str) -> str:
    return f"oversight:queued:{run_id}"
