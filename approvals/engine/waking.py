"""Telling workers and waiting agents, through Redis, that a run is worth a look.

Nothing depends on it: whatever is due is also found by the sweeper.
"""

import logging
import time
from collections.abc import Callable, Collection, Mapping
from datetime import timedelta
from functools import lru_cache
from itertools import chain
from secrets import token_hex
from typing import NamedTuple, TypeVar
from uuid import UUID

import django_rq
import redis
from django.conf import settings
from redis.backoff import NoBackoff
from redis.client import Pipeline
from redis.retry import Retry
from rq import Queue
from rq.job import Job

logger = logging.getLogger(__name__)

QUEUE = "oversight"
SWEPT_QUEUE = "oversight-swept"
CHANGES_CHANNEL = "oversight:changes"
LOOK_AT_RUN = "approvals.workers.jobs.look_at_run"
TIMEOUT_SECONDS = 0.5
REST_AFTER_FAILURE_SECONDS = 1.0
QUEUED_MARK_SECONDS = 5
JOB_KEPT_SECONDS = 3600
MAX_JOBS_READ = 1000  # A run that is further back is queued again when its mark has gone.
LOST_AFTER = timedelta(seconds=2)

Answer = TypeVar("Answer")

_failed_at: dict[str, float] = {}  # by URL, until it answers again


class Queues(NamedTuple):
    """Workers take from them in turn. Neither a flood of new work nor of timers stops the other."""

    announced: Queue
    swept: Queue  # Runs whose time came or whose job was lost. They may have waited out a lease.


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
        queues = queues_on(queue.connection)
        marks = queue.connection.mget([_queued_mark(run_id) for run_id in overdue_by])
        # A job may have died with its worker. While others wait in a queue, there is no telling.
        patience = timedelta.max if any(marks) and any(one.count for one in queues) else LOST_AFTER
        due = zip(overdue_by.items(), marks, strict=True)
        if unmarked := [run_id for (run_id, late), mark in due if not mark or late > patience]:
            job_ids = chain.from_iterable(one.get_job_ids(0, MAX_JOBS_READ) for one in queues)
            in_line = set(map(run_of, job_ids))
            unqueued = [run_id for run_id in unmarked if str(run_id) not in in_line]
            with queue.connection.pipeline() as pipeline:
                # Those in line too, or each would seem lost from when a worker takes it.
                _mark(pipeline, unmarked)
                _enqueue(queues.swept, pipeline, unqueued)
                pipeline.execute()
        return True

    return bool(try_redis(wake))


def run_of(job_id: str) -> str:
    return job_id.partition("_")[0]


def take_off_queue(job_id: str) -> None:
    keys = Job.key_for(job_id), _queued_mark(run_of(job_id))
    try_redis(lambda queue: queue.connection.delete(*keys))


@lru_cache(maxsize=4)
def queue_at(url: str) -> Queue:
    # Left to itself, django-rq would open a new pool of connections each time, with no timeouts.
    return queues_on(connect(url, TIMEOUT_SECONDS)).announced


def queues_on(connection: redis.Redis) -> Queues:
    return Queues(
        *(django_rq.get_queue(one, connection=connection) for one in (QUEUE, SWEPT_QUEUE))
    )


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
    with queue.connection.pipeline(transaction=bool(due)) as pipeline:
        _mark(pipeline, due)
        _enqueue(queue, pipeline, due)
        for run_id in changed:
            pipeline.publish(CHANGES_CHANNEL, str(run_id))
        return pipeline.execute()


def _enqueue(queue: Queue, pipeline: Pipeline, due: Collection[UUID]) -> None:
    jobs = [
        Queue.prepare_data(
            LOOK_AT_RUN,
            (str(run_id),),
            job_id=f"{run_id}_{token_hex(4)}",
            timeout=-1,
            ttl=JOB_KEPT_SECONDS,
        )
        for run_id in due
    ]
    if jobs:
        queue.enqueue_many(jobs, pipeline=pipeline)


def _mark(pipeline: Pipeline, due: Collection[UUID]) -> None:
    for run_id in due:
        pipeline.set(_queued_mark(run_id), 1, ex=QUEUED_MARK_SECONDS)


def _queued_mark(run_id: UUID | str) -> str:
    return f"oversight:queued:{run_id}"
