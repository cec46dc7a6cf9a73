"""Telling workers and waiting agents, through Redis, that a run is worth a look.

Nothing depends on it: whatever is due is also found by the sweeper.
"""

import logging
import time
from collections.abc import Collection, Mapping
from datetime import timedelta
from functools import lru_cache
from uuid import UUID

import redis
from django.conf import settings
from redis.backoff import NoBackoff
from redis.retry import Retry
from rq import Queue
from rq.job import Job
from rq.serializers import JSONSerializer

logger = logging.getLogger(__name__)

QUEUE = "oversight"
CHANGES_CHANNEL = "oversight:changes"
LOOK_AT_RUN = "approvals.workers.jobs.look_at_run"
TIMEOUT_SECONDS = 0.5
REST_AFTER_FAILURE_SECONDS = 1.0
QUEUED_MARK_SECONDS = 5
JOB_KEPT_SECONDS = 3600
LOST_AFTER = timedelta(seconds=2)

_failed_at: dict[str, float] = {}


def announce(*, changed: Collection[UUID] = (), due: Collection[UUID] = ()) -> None:
    """Never raises, since the change that it announces is committed already."""
    url = settings.REDIS_URL
    resting = time.monotonic() < _failed_at.get(url, -1e9) + REST_AFTER_FAILURE_SECONDS
    if resting or not (changed or due):
        return
    try:
        _send(queue_at(url), changed, due)
    except (redis.RedisError, OSError) as error:
        _failed_at[url] = time.monotonic()
        logger.warning("Redis cannot be reached, so workers will find this later: %s", error)


def wake_unless_queued(overdue_by: Mapping[UUID, timedelta]) -> None:
    """For the sweeper, which sees the same due runs again and again while workers are busy."""
    queue = queue_at(settings.REDIS_URL)
    marks = queue.connection.mget([_queued_mark(run_id) for run_id in overdue_by])
    # A job may have died with its worker. While others wait in the queue, there is no telling.
    patience = timedelta.max if any(marks) and queue.count else LOST_AFTER
    due = zip(overdue_by.items(), marks, strict=True)
    if unqueued := [run_id for (run_id, late), mark in due if not mark or late > patience]:
        _send(queue, (), unqueued)


def take_off_queue(job: Job, queue: Queue) -> None:
    # RQ's list of jobs in hand goes whole: nothing reads it, and a killed worker's would stay.
    queue.connection.delete(job.key, _queued_mark(job.args[0]), queue.intermediate_queue_key)


@lru_cache(maxsize=4)
def queue_at(url: str) -> Queue:
    return Queue(QUEUE, connection=connect(url, TIMEOUT_SECONDS), serializer=JSONSerializer)


def connect(url: str, timeout_seconds: float) -> redis.Redis:
    # One retry replaces a pooled connection that a restart of Redis has broken.
    return redis.Redis.from_url(
        url,
        socket_timeout=timeout_seconds,
        socket_connect_timeout=timeout_seconds,
        retry=Retry(NoBackoff(), 1),
        max_connections=10_000,
    )


def _send(queue: Queue, changed: Collection[UUID], due: Collection[UUID]) -> None:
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
        pipeline.execute()


def _queued_mark(run_id: UUID | str) -> str:
    return f"oversight:queued:{run_id}"
